"""Enter no cell with an obstacle.

Every passage that is added leads into an obstacle, so the maze's own route stays the only way.
"""

from dataclasses import replace
from functools import partial
from math import sqrt

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import distance
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Patch
from bookbuilder.puzzles.kind import Demo, Kind, Phrase, usual_refusals
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import Role, Sign, SignOutline
from bookbuilder.puzzles.solver import Rule
from bookbuilder.puzzles.twists import (
    Shortcut,
    Twist,
    hung_from_start,
    places_for_tokens,
    shortcuts,
    usual_effort,
    with_passages,
)

_FEWEST, _FEWEST_FOR_BEGINNERS, _CELLS_FOR_EACH = 3, 2, 40  # obstacles
_LIKING_FOR_FAR = (2, 2, -3)  # an easy maze has little effort to spare for long wrong turns
_TEMPTING = 8  # steps saved; if more counted, all the obstacles would gather where the route comes back
_FAR_ENOUGH = 5  # cells of a shortcut, beyond which more do not count
_APART = 0.45  # of the distance between obstacles that were spread evenly


_ARM = ((33, 0), (84, 51), (51, 84))
_CROSS = SignOutline([(x * c - y * s, x * s + y * c) for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1)) for x, y in _ARM])
OBSTACLE = Role("obstacle", "picture", [Sign([_CROSS])], colors=["red"], pictures="obstacles", least_radius=0.4)


def _rank(cut: Shortcut, liking: int, dice: Dice) -> tuple[bool, float]:
    """The best shortcuts save many steps, and their obstacle is not met at once. Those that save none come last."""
    merit = min(cut.saving, _TEMPTING) + liking * min(len(cut.cells), _FAR_ENOUGH)
    return cut.saving <= 0, -merit * dice.random()


def _twist(recipe: Recipe, maze: Puzzle, dice: Dice) -> Puzzle | None:
    hung, at = hung_from_start(maze), maze.mesh.centers
    free = places_for_tokens(maze) - set(hung.route)
    fewest = _FEWEST_FOR_BEGINNERS if recipe.target and recipe.target < 2 else _FEWEST
    wanted = fewest + len(maze.mesh) // _CELLS_FOR_EACH
    apart = _APART * UNIT * sqrt(len(at) / wanted)
    chosen: dict[int, Shortcut] = {}  # by the cell of its obstacle
    in_use: set[int] = set()
    for cut in sorted(shortcuts(maze, hung), key=partial(_rank, liking=dice.choice(_LIKING_FOR_FAR), dice=dice)):
        places = [cell for cell in cut.wall if cell in free]
        if len(chosen) < wanted and places and in_use.isdisjoint(cut.wall) and chosen.keys().isdisjoint(cut.cells):
            obstacle = places[-1]
            chosen[obstacle] = cut
            free = {cell for cell in free if distance(at[cell], at[obstacle]) > apart}
            in_use.update(cut.cells)
    if len(chosen) < fewest or not any(cut.saving > 0 for cut in chosen.values()):
        return None
    tokens = tuple(map(OBSTACLE.at, sorted(chosen)))
    return replace(with_passages(maze, [cut.wall for cut in chosen.values()]), tokens=tokens)


def rule(puzzle: Puzzle) -> Rule:
    barred = OBSTACLE.texts_in(puzzle)
    return Rule((), lambda state, cell: None if cell in barred else state, lambda _state: True)


KIND = Kind(
    "Go round every obstacle. The short cuts are all blocked.",
    Twist(_twist, 0.86, lambda puzzle, way: usual_effort(puzzle, way, OBSTACLE.texts_in(puzzle)), rule).make,
    refusals=usual_refusals,
    levels=(1, 5),
    rule=rule,
    says=lambda _puzzle: Phrase("rule_avoid"),
    roles=[OBSTACLE],
    example=Demo(Patch(4, 3), (0, 4, 8, 9, 5, 6, 10, 11), [(0, 1, 2, 3, 7, 11)], [OBSTACLE.at(2)]),
)
