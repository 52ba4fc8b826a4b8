"""Enter no cell with an obstacle.

Every passage that is added leads into an obstacle, so the maze's own route stays the only way.
"""

from dataclasses import replace
from math import sqrt

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import distance
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.kind import Kind, Saying, usual_refusals
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule
from bookbuilder.puzzles.twists import (
    Shortcut,
    Twist,
    effort_along,
    hung_from_start,
    places_for_tokens,
    shortcuts,
    twisted,
    with_passages,
)

_FEWEST, _CELLS_FOR_EACH = 3, 40
_LIKING_FOR_FAR = (2, 2, -3)  # an easy maze has little effort to spare for long wrong turns
_TEMPTING = 8  # steps saved; if more counted, all the obstacles would gather where the route comes back
_APART = 0.45  # of the distance between obstacles that were spread evenly
_WORK = 0.5  # cells of effort for each obstacle


def _obstacles(puzzle: Puzzle) -> set[int]:
    return {token.cell for token in puzzle.tokens}


def _twist(maze: Puzzle, dice: Dice) -> Puzzle | None:
    hung, at = hung_from_start(maze), maze.mesh.centers
    free, wanted = places_for_tokens(maze) - set(hung.route), _FEWEST + len(maze.mesh) // _CELLS_FOR_EACH
    apart = _APART * UNIT * sqrt(len(at) / wanted)
    # The best tempt: they save many steps, and their obstacle is not met at once.
    far = dice.choice(_LIKING_FOR_FAR)
    ranked = sorted(
        shortcuts(maze, hung),
        key=lambda cut: -(min(cut.saving, _TEMPTING) + far * min(len(cut.cells), 5)) * dice.random(),
    )
    chosen, cut_off = dict[int, Shortcut](), set[int]()
    for cut in sorted(ranked, key=lambda cut: cut.saving <= 0):
        if len(chosen) < wanted and cut_off.isdisjoint(cut.wall) and (cells := [c for c in cut.wall if c in free]):
            if any(cell in chosen for cell in cut.cells):
                continue
            chosen[obstacle := cells[-1]] = cut
            free = {cell for cell in free if distance(at[cell], at[obstacle]) > apart}
            cut_off.update(cut.cells)
    if len(chosen) < _FEWEST or not any(cut.saving > 0 for cut in chosen.values()):
        return None
    tokens = tuple(Token(cell, "obstacle", "") for cell in sorted(chosen))
    return replace(with_passages(maze, [cut.wall for cut in chosen.values()]), tokens=tokens)


def rule(puzzle: Puzzle) -> Rule:
    barred = _obstacles(puzzle)
    return Rule((), lambda state, cell: None if cell in barred else state, lambda _state: True)


def effort(puzzle: Puzzle, way: list[int]) -> float:
    return effort_along(puzzle, way, _obstacles(puzzle)) + _WORK * len(puzzle.tokens)


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    return twisted(recipe, Twist(_twist, effort, rule, 0.86), dice, repeats)


KIND = Kind(
    "Go round every obstacle. The short cuts are all blocked.",
    make,
    refusals=lambda recipe: usual_refusals(recipe, (2, 4)),
    rule=rule,
    says=lambda _puzzle: Saying("rule_avoid"),
)
