"""A drill as a puzzle: its line cut into cells, with one on each corner and on each crossing."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, pairwise, product, starmap
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import MM, Point, along, between, clamped, direction, distance
from bookbuilder.base.lines import length_of
from bookbuilder.carve.maze import Maze, Tunnel, doors_of
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.recipe import NARROWEST_ROAD, Recipe, Road
from bookbuilder.views.roads.drills.lines import LAYOUTS, DrillSizes, MiddleLine, on_land
from bookbuilder.views.scenic.land import ONE_ROAD, Land, in_units, land_of

# Millimeters. Each land is about as large as it prints on Letter paper: a landscape one, at two to a page.
_LANDS = {"portrait": (182, 192), "square": (182, 135), "landscape": (182, 86)}
_CLEARING = {"portrait": 17, "square": 16, "landscape": 14}  # half its side, for a narrow road
_CLEARING_BY_ROAD = 0.6, 8  # and for a wide one: road widths, plus millimeters
# The spacings to try, likewise. The first leaves a road its true width on a page of 6 by 9 inches.
_SPACINGS = ((1.58, 5.5), (1.42, 5.5), (1.33, 5), (1.27, 3.5), (1.22, 2.5))
_JITTER = 0.05  # of a spacing and a clearing, so that no two drills are the very same
_THREAD, _LEAST_LENGTH = 11, 1.4  # a road narrower than the first is, if it can be, so many widths of its land long
_LEAST_DRAWN = 6  # the width of a road in an answer or on a cover, which are smaller than the page
_HARDEST, _EASIEST_WIDTH = 0.45, 21  # the rating of the narrowest road; and the width that is rated 0
# In spacings.
_CELL, _LEAST_CELL = 0.5, 0.25  # the usual length of a cell, and the least
_DOOR, _CLEAR = 0.3, 0.38  # the width of a side between two cells; a step from a mouth or a crossing
_WIDEST = 0.82  # a wider road would all but touch itself
_THOUSANDTHS = 1000


class Drill(NamedTuple):
    """What a drill's land remembers, after its composition and shore. The order is part of the edition format."""

    microns: int  # the road's true width
    widest: int  # in the mesh's units: the most that its line has room for
    is_sharp: int

    @property
    def points(self) -> float:
        """The road's true width in points."""
        return self.microns / _THOUSANDTHS * MM


def drill_of(mesh: Mesh) -> Drill | None:
    own = land_of(mesh).own[2:] if mesh.grid == ONE_ROAD else ()
    return Drill(*own) if own else None


def _at(piece: list[Point], distances: Iterable[float]) -> Iterator[Point]:
    """The points at those distances along a line."""
    gone = [0.0, *accumulate(starmap(distance, pairwise(piece)))]
    for way in distances:
        n = bisect_left(gone, way)
        yield between(piece[n - 1], piece[n], (way - gone[n - 1]) / (gone[n] - gone[n - 1]))


def _steps(line: MiddleLine, spacing: float) -> list[Point]:
    """Doorways, and between each two a cell's center. Each corner and each crossing is a center.

    The center next to a mouth stands clear of the arrow, and that next to a crossing clear of the bridge.
    """
    points, last = line.points, len(line.points) - 1
    times = Counter(points)
    stops = [n for n, p in enumerate(points) if line.is_sharp or times[p] > 1 or n in (0, last)]
    steps, clear = points[:1], _CLEAR * spacing
    for a, b in pairwise(stops):
        length = length_of(piece := points[a : b + 1])
        # From each end of the piece: the steps up to the first center that is free to lie anywhere.
        head, tail = ([clear] if n in (0, last) else [] if line.is_sharp else [clear, 2 * clear] for n in (a, b))
        first, free = max(head, default=0), length - max(head, default=0) - max(tail, default=0)
        if free < _LEAST_CELL * spacing:
            count = len(head + tail) or 2
            distances = [length * n / count for n in range(1, count)]
        else:
            count = 2 * max(round(free / (_CELL * spacing)), 1)
            distances = [*head, *(first + free * n / count for n in range(1, count)), *(length - n for n in tail[::-1])]
        steps += (*_at(piece, distances), piece[-1])
    return steps


def _layout(steps: list[Point], door: float, scale: float) -> tuple[Layout, list[int]]:
    """The cells along those steps, and the one that each center is in. A crossing's belongs to its second pass."""
    centers, doors = steps[1::2], steps[::2]
    ways = [direction(a, b) for a, b in pairwise([steps[0], *centers, steps[-1]])]
    sides = [
        [in_units(along(p, (y, -x), side * door / 2), scale) for side in (1, -1)] for p, (x, y) in zip(doors, ways)
    ]
    last_pass = {center: n for n, center in enumerate(centers)}
    for under, center in enumerate(centers):
        if (over := last_pass[center]) != under:  # its four sides are the doorways of both passes
            (right, left), (far_right, far_left) = sides[over : over + 2]
            from_right = ways[over][0] * ways[under][1] > ways[over][1] * ways[under][0]
            flanks = [[far_right, right], [far_left, left]] if from_right else [[left, far_left], [right, far_right]]
            sides[under : under + 2] = flanks
    own = sorted(last_pass.values())
    cells = [Cell(0, in_units(centers[n], scale), (sides[n][0], *sides[n + 1], sides[n][1])) for n in own]
    doorways: dict[tuple[Corner, Corner], Corner] = {(a, b): in_units(p, scale) for (a, b), p in zip(sides, doors)}
    numbers = {centers[n]: number for number, n in enumerate(own)}
    return Layout(cells, {}, doorways), [numbers[center] for center in centers]


def _puzzle(road: Road, sizes: DrillSizes, line: MiddleLine, start: Point, finish: Point) -> Puzzle:
    scale = UNIT / (_CELL * sizes.spacing)
    layout, passed = _layout(_steps(line, sizes.spacing), _DOOR * sizes.spacing, scale)
    drill = Drill(round(_THOUSANDTHS * road.width), round(_WIDEST * sizes.spacing * scale), int(line.is_sharp))
    size, ends = in_units(sizes[:2], scale), (in_units(start, scale), in_units(finish, scale))
    land = Land(*size, *ends, round(sizes.clearing * scale), round(_THOUSANDTHS * scale), (0, 0, *drill))
    mesh = land.mesh(ONE_ROAD, layout, max(road.width, _LEAST_DRAWN) * scale)
    threes = zip(passed, passed[1:], passed[2:])
    tunnels = tuple(Tunnel(*three) for three in threes if three[1] > three[2])
    maze = Maze(mesh, doors_of(mesh, [(a, b) for a, b in pairwise(passed) if b == a + 1]), tunnels, ONE_ROAD)
    first, last = (End(mesh.sides[side].cell, side) for side in mesh.rim if mesh.can_open(side))
    narrowness = clamped((_EASIEST_WIDTH - road.width) / (_EASIEST_WIDTH - NARROWEST_ROAD), 0, 1)
    return Puzzle(maze, first, last, round(_HARDEST * narrowness, 3))


class _Laid(NamedTuple):
    sizes: DrillSizes
    line: MiddleLine
    start: Point  # the middle of its clearing
    finish: Point


def _laid(road: Road, proportions: str, turn: int, jitter: float) -> Iterator[_Laid]:
    """The ways in which a road fits its land: the roomiest first, and of those the layout whose turn it is."""
    layouts = LAYOUTS[road.stroke]
    clearing = max(_CLEARING[proportions], _CLEARING_BY_ROAD[0] * road.width + _CLEARING_BY_ROAD[1])
    clearing *= 1 + _JITTER - jitter
    for (by_road, more), step in product(_SPACINGS, range(len(layouts))):
        sizes = DrillSizes(*_LANDS[proportions], (by_road * road.width + more) * (1 - jitter), clearing)
        if (line := layouts[(turn + step) % len(layouts)](sizes)) and (found := on_land(line, sizes)):
            yield _Laid(sizes, *found)


def _best(road: Road, proportions: str, turn: int, jitter: float) -> _Laid | None:
    """The first of those ways. It passes over one short row, unless that is a wide road on low land."""
    least = _LEAST_LENGTH * _LANDS[proportions][0] * (road.width < _THREAD or proportions != "landscape")
    long = (one for one in _laid(road, proportions, turn, jitter) if length_of(one.line.points) > least)
    return next(chain(long, _laid(road, proportions, turn, jitter)), None)


def drill(recipe: Recipe, road: Road, dice: Dice) -> Puzzle:
    """The puzzle of a recipe with that road."""
    turn, jitter = road.lap + recipe.reroll + recipe.volume - 1, dice.between(0, _JITTER)
    # Whether a road fits at all must not hang on the dice.
    if surest := _best(road, recipe.proportions, turn, _JITTER):
        return _puzzle(road, *(_best(road, recipe.proportions, turn, jitter) or surest))
    widths = range(int(road.width), NARROWEST_ROAD, -1)
    fitting = (n for n in widths if _best(road._replace(width=n), recipe.proportions, turn, _JITTER))
    cause = f"a road of {road.width:g} mm has no room for the stroke {road.stroke} on a page of this shape"
    more_room = ", or put one maze on an upright page" * (recipe.proportions != "portrait")
    remedy = f"Write a width of {next(fitting, NARROWEST_ROAD)}mm or less, or use another stroke{more_room}."
    raise Refusal(cause, remedy, ("road",))
