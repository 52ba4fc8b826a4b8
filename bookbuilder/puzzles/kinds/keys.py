"""A door opens once its key has been passed, and steps may be retraced.

The maze stays perfect, and each key lies behind the door of the one before, so there is one shortest walk.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from bookbuilder.base.dice import Dice
from bookbuilder.base.words import read_keys, whole
from bookbuilder.mesh.walks import Hung, flood, links_of
from bookbuilder.puzzles.kind import Kind, Saying, usual_refusals
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.rating import unseen_cells
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule
from bookbuilder.puzzles.twists import Twist, hung_from_start, places_for_tokens, twisted

SHAPES = ("circle", "triangle", "square", "star", "diamond", "heart")
_USUAL = 3
_LEAST_TRIP = 2  # cells from a key to any way that is needed without it
_WORK, _SEARCHING = 3, 0.5  # cells of effort for each key; the chance of trying a wrong turn, with no goal to head for


def _options(typed: dict[str, object]) -> Hashable:
    count: int = read_keys(typed, {"keys": whole(1, len(SHAPES))}).get("keys", _USUAL)
    return count


def _way_to(hung: Hung, cell: int) -> list[int]:
    cells = [cell]
    while hung.parent[cells[-1]] != cells[-1]:
        cells.append(hung.parent[cells[-1]])
    return cells[::-1]


def _twist(count: int, maze: Puzzle, dice: Dice) -> Puzzle | None:
    """From the last door back to the first key. Each door stands on the way to what comes after it."""
    hung, free = hung_from_start(maze), places_for_tokens(maze)
    links, shapes = links_of(len(maze.mesh), maze.passages), dice.shuffled(SHAPES[: max(count, 4)])[:count]
    needed, open_cells, goal, tokens = list(hung.route), hung.order, maze.finish.cell, list[Token]()
    for left, shape in zip(range(count, 0, -1), shapes):
        trips, size, tips = flood(links, needed), [1] * len(links), [0] * len(links)
        for cell in open_cells[:0:-1]:
            tips[cell] += len(links[cell]) == 1 and cell in free and trips[cell] >= _LEAST_TRIP
            size[hung.parent[cell]] += size[cell]
            tips[hung.parent[cell]] += tips[cell]
        is_open, every = set(open_cells), tips[maze.start.cell]
        doors = [c for c in _way_to(hung, goal)[2:-1] if c in free and len(links[c]) == 2 and every - tips[c] >= left]
        if not doors:
            return None
        share = len(open_cells) / (left + 1) * (0.6 + 0.8 * dice.random())  # of the maze, for this door to close off
        door = min(doors, key=lambda cell: abs(size[cell] - share))
        is_open.remove(door)
        for cell in open_cells[1:]:
            if hung.parent[cell] not in is_open:
                is_open.discard(cell)
        open_cells = [cell for cell in open_cells if cell in is_open]
        keys = [cell for cell in open_cells if tips[cell] and len(links[cell]) == 1]
        depth = {cell: len(_way_to(hung, cell)) for cell in keys}
        goal = max(keys, key=lambda cell: (2 * trips[cell] + depth[cell] * (left > 1)) * (0.4 + dice.random()))
        tokens += (Token(door, "door", shape), Token(goal, "key", shape))
        free -= {door, goal, *links[door], *links[goal]}
        needed += _way_to(hung, goal)
    return replace(maze, tokens=tuple(sorted(tokens)))


def rule(puzzle: Puzzle) -> Rule:
    keys, doors = ({cell: text for cell, its, text in puzzle.tokens if its == role} for role in ("key", "door"))

    def enter(held: frozenset[str], cell: int) -> Hashable:
        if cell in doors and doors[cell] not in held:
            return None
        return held | {keys[cell]} if cell in keys else held

    return Rule(frozenset(), enter, lambda _held: True)


def effort(puzzle: Puzzle, walk: list[int]) -> float:
    hung, walked = hung_from_start(puzzle), set(walk)
    unseen = unseen_cells(hung)
    wasted = sum(unseen[cell] for cell in hung.order if cell not in walked and hung.parent[cell] in walked)
    return len(walk) + _SEARCHING * wasted + _WORK * len(puzzle.tokens) / 2


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    count = recipe.puzzle.options
    assert isinstance(count, int)
    twist = Twist(partial(_twist, count), effort, rule, 0.5, "Use fewer keys, or a higher difficulty.")
    return twisted(recipe, twist, dice, repeats)


KIND = Kind(
    f"Fetch each key before its door. You may go back. {{keys: {_USUAL}}}",
    make,
    _options,
    lambda recipe: usual_refusals(recipe, (3, 5)),
    rule,
    says=lambda _puzzle: Saying("rule_keys"),
)
