"""Lays tangled lines with the crossings that their level asks for, between two rows of ends."""

from itertools import combinations, islice
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.puzzles.kind import options_of
from bookbuilder.puzzles.kinds.match import crossings_for, lines_for, rating_with
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.scenic.land import Land, in_units
from bookbuilder.views.scenic.levels import at_level
from bookbuilder.views.scenic.refusals import refusals_in_scene
from bookbuilder.views.strings.measures import CLEAR


class _Ground(NamedTuple):
    """The land for one of the proportions, in millimeters of a Letter page."""

    width: float
    height: float
    hero: float  # from the edge to the middle of a start's tag
    goal: float
    tag: float  # its radius


_GROUNDS = {
    "portrait": _Ground(182, 198, 32, 30, 5.5),
    "square": _Ground(182, 142, 37, 26, 5.5),
    "landscape": _Ground(228, 116, 40, 27, 6),
}
_MILLIMETER = 200  # units
_MARGIN = 2  # millimeters between the lines and the land's edge
_ACROSS = (8.7, 9.9, 11.3, 13.2, 15.8)  # by level from 0: spacings along the side of a square as large as the field
_WIDTHS = (0.29, 0.24, 0.21, 0.2, 0.205)  # of a line, in spacings, likewise
_LEAD = 0.55  # spacings from the middle of a tag to the field
_STUB = 2.6  # millimeters of a line that are seen by its tag, before another may pass over it
_OF_CROSSINGS = 0.55  # the most that the order of the finishes may force. The others are left for loops
_COMPARED = (3, 2, 2, 1.4, 1)  # tangles, by level from 0. A few lines fill a page well only by luck
_TRIES = 300
# Heroes and goals that a line suits, by whether it runs down the page.
_PAIRS = {
    False: (("kite-flyer", "diamond-kite"), ("balloon-holder", "party-balloon")),
    True: (("angler", "leaping-fish"), ("dog-walker", "dog")),
}


def _runs_down(recipe: Recipe) -> bool:
    return recipe.place % 2 == 0


def _finishes(count: int, crossings: int, dice: Dice) -> list[int]:
    """For each line, the place of its finish. None is straight across from its start.

    But of three, one may be: or the first answer would give the others away.
    """
    while True:
        order = dice.shuffled(range(count))
        forced = sum(a > b for a, b in combinations(order, 2))
        if sum(n == place for n, place in enumerate(order)) <= (count == 3) and forced <= _OF_CROSSINGS * crossings:
            return order


def _rows(recipe: Recipe, count: int) -> tuple[list[Point], list[Point], Point]:
    """The places of the starts and of the finishes, in reading order, and the way from those to these."""
    width, height, hero, goal, _ = _GROUNDS[recipe.proportions]
    shares = [(n + 0.5) / count for n in range(count)]
    if recipe.sideways:
        starts, finishes = ([(x, height * (1 - share)) for share in shares] for x in (hero, width - goal))
        return starts, finishes, (1, 0)
    levels = (height - hero, goal) if _runs_down(recipe) else (hero, height - goal)
    starts, finishes = ([(width * share, y) for share in shares] for y in levels)
    return starts, finishes, (0, -1 if _runs_down(recipe) else 1)


def _tangle(recipe: Recipe, dice: Dice, _repeats: int) -> Puzzle:
    from bookbuilder.views.strings.beads import OVER_EDGE, Field
    from bookbuilder.views.strings.tangling import Tangle, tangled
    from bookbuilder.views.strings.weaving import woven

    ground, level = _GROUNDS[recipe.proportions], recipe.target or 0
    count = options_of(recipe, int) or lines_for(level)
    crossings, (starts, finishes, way) = crossings_for(level), _rows(recipe, count)
    rows, whole = Box.around(starts + finishes), Box(0, 0, ground.width, ground.height).inset(_MARGIN)
    between_rows = Box(*(row if way[n % 2] else edge for n, (row, edge) in enumerate(zip(rows, whole))))
    across, width = (at_level(row, rating_with(crossings[0]), first=0) for row in (_ACROSS, _WIDTHS))
    spacing = sqrt(between_rows.width * between_rows.height) / across
    at, lead = Transform(1 / spacing), max(_LEAD, ground.tag / spacing + OVER_EDGE + width)
    box = at.box(between_rows).inset(*(lead if part else OVER_EDGE + width for part in way))
    field = Field(box, (ground.tag + _STUB) / spacing + OVER_EDGE + (0.5 + CLEAR) * width)
    # A land's two clearings are the first of either row here, which says nothing of the answer.
    points = (in_units(point, _MILLIMETER) for point in (ground[:2], starts[0], finishes[0]))
    land = Land(*next(points), next(points), next(points), round(ground.tag * _MILLIMETER), 1000 * _MILLIMETER)
    orders = (_finishes(count, crossings[-1], dice) for _ in range(_TRIES))
    ends = ([(at.point(start), at.point(finishes[n])) for start, n in zip(starts, order)] for order in orders)
    found = filter(None, (tangled(Tangle(pairs, way, field, crossings), dice) for pairs in ends))
    if not (some := list(islice(found, round(at_level(_COMPARED, level, first=0))))):
        raise Refusal("no tangle of these lines was found", "Reroll this maze, or use fewer lines.", ("puzzle",))
    _, beads = min(some, key=itemgetter(0))
    maze, (first, *more) = woven(beads, spacing * _MILLIMETER, land, width * spacing * _MILLIMETER)
    return Puzzle(maze, *first, rating_with(len(maze.tunnels)), more_ends=tuple(more))


def _refusals(recipe: Recipe) -> list[Refusal]:
    """Those of any scene, but the remedy is not another view."""
    found = refusals_in_scene(recipe, kinds=(recipe.puzzle.kind,))
    name = f"puzzle: {recipe.puzzle.kind}"
    return [Refusal(one.cause.replace(f"the view {recipe.view}", name), "Remove it.", one.key) for one in found]


LAYING = Laying(
    about="Tangled lines between two rows of pictures.",
    mesh_makers=lambda _recipe: [],
    token_cells=lambda puzzle: {end.cell for end in puzzle.ends},
    refusals=_refusals,
    easiest=lambda _recipe: 0,
    has_scene=True,
    is_mixed=False,
    without_search=_tangle,
    pairs=lambda recipe: _PAIRS[_runs_down(recipe)],
    sets_size=True,
    seconds=0.1,
)
