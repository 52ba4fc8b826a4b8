"""A door opens once its key has been passed, and steps may be retraced.

The maze stays perfect, and each key lies behind the door of the one before, so there is one shortest walk.
"""

from collections.abc import Hashable
from dataclasses import replace

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import KAPPA, Box, Transform, along, heading
from bookbuilder.mesh.mesh import Patch
from bookbuilder.mesh.walks import RootedTree, flood, links_of
from bookbuilder.puzzles.kind import Demo, Kind, Phrase, count_option, options_of, usual_refusals
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.rating import unseen_cells
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import HUES, Role, Sign, SignOutline, disc
from bookbuilder.puzzles.solver import Rule
from bookbuilder.puzzles.twists import Twist, cells_beyond, hung_from_start, places_for_tokens, totals_beyond, way_back

_USUAL = 3
_LOWEST_LEVELS = {1: 2, 2: 2, 3: 2.4, 4: 2.8, 5: 3, 6: 3}  # by the number of keys
_LEAST_TRIP = 2  # cells from a key to any way that is needed without it
_FEWEST_SHAPES = 4  # to choose from; the later ones are used only where they are needed
_WORK = 3  # cells of effort for each key
_SEARCHING = 0.5  # the chance of trying a wrong turn, with no goal to head for


_HALF_HEART = ((14, 98), (96, 100), (96, 32), (96, -12), (44, -46), (0, -94))  # the right one, from its notch down
_SHAPES = {
    "circle": disc((0, 0), 86),
    "triangle": SignOutline([(0, 98), (-100, -74), (100, -74)]),
    "square": SignOutline(Box.at((0, 0), 148).corners),
    "star": SignOutline([along((0, -8), heading(0.25 + n / 10), 51.7 if n % 2 else 110) for n in range(10)]),
    "diamond": SignOutline([(0, 102), (-76, 0), (0, -102), (76, 0)]),
    "heart": SignOutline([(0, 50), *((-x, y) for x, y in _HALF_HEART), *_HALF_HEART[-2::-1], (0, 50)], "cccc"),
}
_BOW, _ON_DOOR, _EYES = Transform(0.57, 0, 42), Transform(0.56, 0, -4), {"triangle": -18, "star": -8, "heart": 2}
_TEETH = [(11, -92), (40, -92), (40, -74), (24, -74), (24, -62), (40, -62), (40, -44), (11, -44)]
_BLADE = SignOutline([(-11, 30), (-11, -90), (-4, -98), (4, -98), *_TEETH, (11, 30)])
_JAMB = [(75, -95), (75, 20), (75, 20 + 75 * KAPPA), (75 * KAPPA, 95)]
_ARCH = SignOutline([*_JAMB, (0, 95), *((-x, y) for x, y in _JAMB[::-1])], "lccl")
_KEYS = [Sign([_SHAPES[s].placed(_BOW), _BLADE], [disc(_BOW.point((0, _EYES.get(s, 0))), 11)]) for s in _SHAPES]
_DOORS = [Sign([_ARCH], [shape.placed(_ON_DOOR)], corner=(75, 95)) for shape in _SHAPES.values()]
KEY = Role("key", "sign", _KEYS, list(_SHAPES), HUES, is_numbered=True)
DOOR = Role("door", "sign", _DOORS, KEY.texts, HUES)


def _door(places: list[int], hung: RootedTree, cells: list[int], left: int, dice: Dice) -> int:
    """The place for a door that closes off about an even share of those cells, with so many left to set."""
    behind = totals_beyond(hung.parent, cells, [1] * len(hung.parent))
    share = len(cells) / (left + 1) * (0.6 + 0.8 * dice.random())
    return min(places, key=lambda cell: abs(behind[cell] - share))


def _key(places: list[int], hung: RootedTree, trips: list[int], needs_doors: bool, dice: Dice) -> int:
    """The place for a key: after a long trip, and far from the start if more doors must stand before it."""
    depths = {cell: len(way_back(hung, cell, hung.route[:1])) if needs_doors else 0 for cell in places}
    return max(places, key=lambda cell: (2 * trips[cell] + depths[cell]) * (0.4 + dice.random()))


def _twist(recipe: Recipe, maze: Puzzle, dice: Dice) -> Puzzle | None:
    """Sets doors and keys from the last door back to the first key. Each door is on the way to what follows it."""
    count, hung, free = options_of(recipe, int), hung_from_start(maze), places_for_tokens(maze)
    links = links_of(len(maze.mesh), maze.passages)
    shapes = dice.shuffled(KEY.texts[: max(count, _FEWEST_SHAPES)])
    needed, open_cells, goal = list[int](), hung.order, maze.finish.cell
    tokens: list[Token] = []
    for left, shape in zip(range(count, 0, -1), shapes):
        way = way_back(hung, goal, hung.route[:1])[::-1]
        needed += way
        trips = flood(links, needed)
        suits_key = [len(ways) == 1 and cell in free and trips[cell] >= _LEAST_TRIP for cell, ways in enumerate(links)]
        nooks = totals_beyond(hung.parent, open_cells, list(map(int, suits_key)))
        in_corridor = (cell for cell in way[2:-1] if cell in free and len(links[cell]) == 2)
        # A door must leave a nook before it for each key that is still to be laid.
        if not (doors := [cell for cell in in_corridor if nooks[maze.start.cell] - nooks[cell] >= left]):
            return None
        door = _door(doors, hung, open_cells, left, dice)
        closed_off = cells_beyond(hung.parent, open_cells, door)
        open_cells = [cell for cell in open_cells if cell not in closed_off]
        goal = _key([cell for cell in open_cells if nooks[cell] and len(links[cell]) == 1], hung, trips, left > 1, dice)
        tokens += (DOOR.at(door, shape), KEY.at(goal, shape))
        free -= {door, goal, *links[door], *links[goal]}
    return replace(maze, tokens=tuple(sorted(tokens)))


def rule(puzzle: Puzzle) -> Rule:
    keys, doors = KEY.texts_in(puzzle), DOOR.texts_in(puzzle)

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


KIND = Kind(
    f"Fetch each key before its door. You may go back. {{keys: {_USUAL}}}",
    Twist(_twist, 0.5, effort, rule, smaller=1).make,
    options=count_option("keys", 1, len(_SHAPES), _USUAL),
    offers={"keys": [_USUAL]},
    refusals=usual_refusals,
    levels=(2, 5),
    suits=lambda recipe, level: level >= _LOWEST_LEVELS[options_of(recipe, int)],
    rule=rule,
    says=lambda _puzzle: Phrase("rule_keys"),
    roles=[KEY, DOOR],
    example=Demo(Patch(4, 3), (0, 1, 5, 4, 8, 4, 5, 6, 2, 3), [(6, 10, 9), (10, 11, 7)], [KEY.at(8), DOOR.at(2)]),
)
