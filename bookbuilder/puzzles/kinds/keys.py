"""A door opens once its key has been passed, and steps may be retraced.

The maze stays perfect, and each key lies behind the door of the one before, so there is one shortest walk.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.walks import RootedTree, flood, links_of
from bookbuilder.puzzles.kind import Kind, Phrase, count_option, options_of, usual_refusals
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.rating import unseen_cells
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule
from bookbuilder.puzzles.trees import cells_beyond, hung_from_start, totals_beyond, way_back
from bookbuilder.puzzles.twists import Twist, places_for_tokens, twisted

SHAPES = ("circle", "triangle", "square", "star", "diamond", "heart")
_USUAL = 3
_LEAST_TRIP = 2  # cells from a key to any way that is needed without it
_FEWEST_SHAPES = 4  # to choose from; the later ones are used only where they are needed
_WORK = 3  # cells of effort for each key
_SEARCHING = 0.5  # the chance of trying a wrong turn, with no goal to head for


def _way_to(hung: RootedTree, cell: int) -> list[int]:
    return way_back(hung, cell, hung.order[:1])[::-1]


def _door(places: list[int], hung: RootedTree, cells: list[int], left: int, dice: Dice) -> int:
    """It closes off about an even share of those cells, with so many doors left to set."""
    behind = totals_beyond(hung.parent, cells, [1] * len(hung.parent))
    share = len(cells) / (left + 1) * (0.6 + 0.8 * dice.random())
    return min(places, key=lambda cell: abs(behind[cell] - share))


def _key(places: list[int], hung: RootedTree, trips: list[int], needs_doors: bool, dice: Dice) -> int:
    """At the end of a long trip; and far from the start, if more doors must stand on the way to it."""

    def merit(cell: int) -> float:
        depth = len(_way_to(hung, cell)) if needs_doors else 0
        return (2 * trips[cell] + depth) * (0.4 + dice.random())

    return max(places, key=merit)


def _twist(count: int, maze: Puzzle, dice: Dice) -> Puzzle | None:
    """From the last door back to the first key. Each door stands on the way to what comes after it."""
    hung, free = hung_from_start(maze), places_for_tokens(maze)
    links = links_of(len(maze.mesh), maze.passages)
    shapes = dice.shuffled(SHAPES[: max(count, _FEWEST_SHAPES)])
    needed, open_cells, goal = list(hung.route), hung.order, maze.finish.cell
    tokens: list[Token] = []
    for left, shape in zip(range(count, 0, -1), shapes):
        trips = flood(links, needed)
        suits_key = [len(ways) == 1 and cell in free and trips[cell] >= _LEAST_TRIP for cell, ways in enumerate(links)]
        nooks = totals_beyond(hung.parent, open_cells, list(map(int, suits_key)))
        in_corridor = (cell for cell in _way_to(hung, goal)[2:-1] if cell in free and len(links[cell]) == 2)
        # A door must leave a nook before it for each key that is still to be laid.
        if not (doors := [cell for cell in in_corridor if nooks[maze.start.cell] - nooks[cell] >= left]):
            return None
        door = _door(doors, hung, open_cells, left, dice)
        closed_off = cells_beyond(hung.parent, open_cells, door)
        open_cells = [cell for cell in open_cells if cell not in closed_off]
        goal = _key([cell for cell in open_cells if nooks[cell] and len(links[cell]) == 1], hung, trips, left > 1, dice)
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
    apply = partial(_twist, options_of(recipe, int))
    twist = Twist(apply, effort, plain_share=0.5, rule=rule, remedy="Use fewer keys, or a higher difficulty.")
    return twisted(recipe, twist, dice, repeats)


KIND = Kind(
    f"Fetch each key before its door. You may go back. {{keys: {_USUAL}}}",
    make,
    options=count_option("keys", 1, len(SHAPES), _USUAL),
    refusals=lambda recipe: usual_refusals(recipe, (3, 5)),
    rule=rule,
    says=lambda _puzzle: Phrase("rule_keys"),
)
