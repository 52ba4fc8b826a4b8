"""Lays the platforms on a slanted lattice, lifts them by storeys, and leaves room for two yards and some plots.

The page is ruled in columns and rows. Platforms stand where the sum of those is even, so each has four neighbours:
one column aside, and one row up or down.
"""

from collections.abc import Iterator
from functools import partial
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, between, clamped, distance
from bookbuilder.mesh.cells import UNIT, Corner, corner_at
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.levels.requirements import share_for_loops
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.scenic.land import CORNER, Land, cells_off_bridges
from bookbuilder.views.scenic.lattice import Mouth, Site, beside, lattice_mesh
from bookbuilder.views.scenic.levels import row_at_level
from bookbuilder.views.scenic.refusals import KINDS_IN_SCENES, refusals_in_scene
from bookbuilder.views.terraces.measures import (
    ACROSS,
    BELOW_CLEARING,
    LANE,
    SLANT,
    STOREY,
    UP,
    WITH_EDGES,
    YARD,
    reach_of,
    reach_to,
    wall_depth,
    yard_under,
)


class _TerraceLevel(NamedTuple):
    """What changes from level to level. Lengths are millimeters of a Letter page."""

    road: float  # the least width of a way
    kind_road: float  # that in a puzzle with a rule, whose example and blanks make it print smaller
    clearing: float  # half the side of the room for the hero
    skyline: float  # what the towers at the back have to themselves
    rows: float  # from one storey to the next
    plots: float  # how many, beside the bay at the front
    plot: float  # the reach of one
    cells: float  # in the mesh, for each that a pencil is to pass through


_LEVELS = {
    2: _TerraceLevel(7.8, 8.8, 20, 24, 5, 1, 18, 2.1),
    3: _TerraceLevel(5.6, 6.3, 18.5, 25, 5.5, 2, 18, 1.85),
    4: _TerraceLevel(3.9, 4.4, 16, 23, 6, 2, 17, 1.75),
    5: _TerraceLevel(3.2, 3.2, 13.5, 19, 8, 2, 14, 1.55),
}
_LANDS = {"portrait": (182, 210), "square": (182, 150), "landscape": (240, 120)}  # millimeters
# On each land, against a portrait one: the size of ways, yards and plots; and the height of the skyline.
_SHARES = {"portrait": (1, 1), "square": (0.845, 1), "landscape": (0.92, 0.48)}
_MARGIN, _SHORE = 2.5, 4  # millimeters: beside the outermost platforms, and before the feet of the foremost
_BAYS = 1.1, 1.3  # at the front and the back, in reaches of a plot
_UNDER_WAYS = 10  # millimeters: about what the foremost walls take
_CELLS_PER_BRIDGE = 14, 30  # in a plain maze, and in a kind, whose tokens and forks must keep off the bridges
_ROAD = 0.44, 0.6  # the least and the most of a lane that is way
_UNBUILT = 5.5  # squares of half a clearing's side, that a yard and its picture take from the platforms
_UPHILL = 0.67  # how often the start is at the front
_TURNING = 0.3  # how often the edge of a storey turns
_LEAST_ROWS = 4  # between two storeys: a stair then never leads straight into another
_BY_YARD = 0.75  # of the usual gap between two ways
_OVER_PICTURE = 3.5  # millimeters of wall that show between a picture and a way behind it
_MOUTH = 0.1 * UNIT  # from a yard's edge, along its way
_DOOR = 4.2  # millimeters from a yard's corner to the middle of its way, which leaves room for the arrow
_BETWEEN_GAPS = 5 * ACROSS  # which leaves room for two ways
_IN_BAYS = 1.5  # plots' worth of ground
_JOINED = 0.96  # the least share of the platforms that the ways must reach
_ATTEMPTS = 40

_Gap = tuple[Corner, int]
"""The middle and the reach of a diamond that has no platforms."""


def _level(recipe: Recipe) -> _TerraceLevel:
    """The measures for a recipe's level, which may lie between two, and for its kind and its land."""
    level = _TerraceLevel(*row_at_level(list(_LEVELS.values()), recipe.target or 0, min(_LEVELS)))
    if recipe.kind != PLAIN:
        level = level._replace(road=level.kind_road)
    scale, sky = _SHARES[recipe.proportions]
    level = level._replace(skyline=sky * level.skyline)
    return level._replace(road=scale * level.road, clearing=scale * level.clearing, plot=scale * level.plot)


def _storey_edges(columns: int, rows: int, apart: float, dice: Dice) -> Iterator[list[int]]:
    """Yields zigzag lines across the page, from the front: for each column, the row between two platforms."""
    last = [-columns - columns % 2 - 1]
    widest = 2 * round(apart) - _LEAST_ROWS
    while min(last) < rows:
        line, way = [last[0] + 2 * int(apart / 2 + dice.random())], dice.choice((-1, 1))
        for column in range(1, columns):
            way *= -1 if dice.random() < _TURNING else 1
            if len(last) > 1 and not _LEAST_ROWS <= line[-1] + way - last[column] <= widest + 2:
                way = -way
            line.append(line[-1] + way)
        yield (last := line)


def _platforms(room: Box, columns: int, apart: float, dice: Dice) -> dict[Site, Point]:
    """Where each site is printed, if that is in the room."""
    rows, found = int(room.height / UP) + columns, dict[Site, Point]()
    edges = list(_storey_edges(columns, rows, apart, dice))
    drop = STOREY * sum(line[columns // 2] < 0 for line in edges)
    for column in range(columns):
        for row in range(column % 2 - 2 * columns, rows, 2):
            y = room.bottom + UP * row + STOREY * sum(row > line[column] for line in edges) - drop
            if room.bottom <= y <= room.top:
                site = columns + (row + column) // 2, 2 * columns + (row - column) // 2
                found[site] = round(room.left) + ACROSS * column, round(y)
    return found


def _ends(kind: str, dice: Dice) -> list[Point]:
    """Where the two yards are, in shares of their room across and up."""
    side = dice.below(2)
    if kind == "center":
        return [(side, dice.below(2)), (0.5, 0.5)]
    if kind == "corners":
        return [(0, 1), (1, 0)]
    low, high = dice.choice(((0, 1), (0, 1), (0, 0.6), (0.4, 1)))
    front, back = (abs(side - low), 0), (abs(side - high), 1)
    return [front, back] if dice.random() < _UPHILL else [back, front]


class _Yard(NamedTuple):
    clearing: Corner
    mouth: Mouth


class _BareLand(NamedTuple):
    """A land before its platforms are chosen."""

    box: Box
    mm: float
    road: float
    clearing: int

    def yard(self, centers: dict[Site, Point], where: Point, dice: Dice) -> _Yard:
        """The yard that is nearest to a place. Its way leaves it by the corner that points into the page."""
        reach, aside = YARD * self.clearing, 1 if where[0] < 0.5 or (where[0] == 0.5 and dice.below(2)) else -1
        onward, margin = 1 if where[1] <= 0.5 else -1, _MARGIN * self.mm
        room = self.box.inset(reach + margin / 2, 0).less(
            bottom=SLANT * reach + BELOW_CLEARING * self.clearing + wall_depth(self.mm) + margin / 2,
            top=self.clearing + margin,
        )
        # In steps of the lattice, from the yard's middle to its first platform: along their way, and across it.
        half, platform = reach / (2 * ACROSS), self.road / LANE / 2
        out, off = half + 1 - platform, half - max(_DOOR * self.mm / UNIT, (WITH_EDGES + 0.1) * platform)
        dx, dy = aside * ACROSS * (out + off), onward * UP * (out - off) - BELOW_CLEARING * self.clearing
        ideal = room.left + where[0] * room.width, room.bottom + where[1] * room.height
        clearings = {site: corner_at((x - dx, y - dy)) for site, (x, y) in centers.items()}
        inside = (site for site, at in clearings.items() if room.overlaps(Box.at(at, 0)))
        site = min(inside, key=lambda site: distance(clearings[site], ideal))
        (x, y), back = centers[site], 1 - platform - _MOUTH / UNIT
        step = (-aside - onward) // 2, (aside - onward) // 2
        return _Yard(clearings[site], Mouth(site, step, (x - aside * ACROSS * back, y - onward * UP * back)))

    def is_clear_of(self, yard: _Yard, p: Point) -> bool:
        """Whether a platform there would stand apart from a yard, and be in sight behind its picture."""
        platform, middle = reach_of(self.road), yard_under(yard.clearing, self.clearing)
        if reach_to(middle, p) < YARD * self.clearing + platform + _BY_YARD * 2 * (ACROSS - platform):
            return False
        raised = yard.clearing[0], yard.clearing[1] + _OVER_PICTURE * self.mm
        return p[1] < middle[1] or distance(p, raised) > CORNER * self.clearing + SLANT * platform

    def gaps(self, centers: list[Point], yards: list[_Yard], level: _TerraceLevel, dice: Dice) -> list[_Gap]:
        """A bay at the back, one at the front, and some plots. Each is well away from the yards and the others."""
        reach, whole, found = level.plot * self.mm, Box.around(centers), list[_Gap]()
        within = whole.inset(reach + 2 * ACROSS, SLANT * reach + 3 * UP)
        inner = [(x, y + UP) for x, y in centers if within.overlaps(Box.at((x, y), 0))]
        xs = sorted({x for x, _ in centers if whole.left + reach / 2 < x < whole.right - reach / 2})
        wanted = [([(x, whole.top) for x in xs], _BAYS[1]), ([(x, whole.bottom) for x in xs], _BAYS[0])]
        for places, size in wanted + [(inner, 1)] * round(level.plots):
            taken = [*found, *((yard_under(yard.clearing, self.clearing), YARD * self.clearing) for yard in yards)]
            apart = size * reach + _BETWEEN_GAPS
            free = [p for p in places if all(reach_to(middle, p) > far + apart for middle, far in taken)]
            found += [(corner_at(dice.choice(free)), round(size * reach))] if free else []
        return found


def _columns(level: _TerraceLevel, size: tuple[int, int], cells: float, dice: Dice) -> int:
    """How many columns give about so many cells on a land of that size, but no way too narrow for its level."""
    span, depth = size[0] - 2 * _MARGIN, size[1] - level.skyline - _SHORE - _UNDER_WAYS
    area = span * depth - 2 * _UNBUILT * level.clearing**2 - (level.plots + _IN_BAYS) * 2 * SLANT * level.plot**2
    cell = 2 * (UP + STOREY / level.rows) / ACROSS  # its area, if a column is 1 wide
    column = max(sqrt(area / cells / cell), level.road * ACROSS / (_ROAD[1] * LANE))
    return int(span / column + dice.between(0.3, 0.9))


def _laid(recipe: Recipe, cells: float, dice: Dice) -> LaidMesh | None:
    size = width, height = _LANDS[recipe.proportions]
    level = _level(recipe)
    columns = _columns(level, size, cells, dice)
    mm = ACROSS * columns / (width - 2 * _MARGIN)
    road = clamped(level.road * mm, _ROAD[0] * LANE, _ROAD[1] * LANE)
    ground = _BareLand(Box(0, 0, round(width * mm), round(height * mm)), mm, road, round(level.clearing * mm))
    # A zigzag rim touches its limit only here and there, so the limit is a little generous.
    room = ground.box.inset(_MARGIN * mm + ACROSS / 2, reach_of(road) * SLANT)
    room = room.less(bottom=wall_depth(mm) + _SHORE * mm - UP / 4, top=level.skyline * mm - UP / 2)
    centers = _platforms(room, columns, level.rows, dice)
    yards = [ground.yard(centers, where, dice) for where in _ends(recipe.ends, dice)]
    gaps = ground.gaps(list(centers.values()), yards, level, dice)

    def is_free(p: Point) -> bool:
        in_gap = any(reach_to(middle, p) < reach for middle, reach in gaps)
        return not in_gap and all(ground.is_clear_of(yard, p) for yard in yards)

    start, finish = (yard.mouth for yard in yards)
    free = {site: p for site, p in centers.items() if is_free(p)}
    if any(mouth.site not in free or beside(mouth.site, mouth.step) in free for mouth in (start, finish)):
        return None
    plots = tuple(number for (x, y), reach in gaps if y < room.top - 2 * UP for number in (x, y, reach))
    first, last = (yard.clearing for yard in yards)
    land = Land(round(width * mm), round(height * mm), first, last, ground.clearing, round(1000 * mm), plots)
    laid = lattice_mesh(land, road, free, (start, finish), lambda a, b: is_free(between(free[a], free[b], 0.5)))
    if not laid or len(laid.mesh) < _JOINED * len(free):
        return None
    return laid._replace(cells_per_bridge=_CELLS_PER_BRIDGE[recipe.kind != PLAIN])


def _mesh(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    """A yard may cut off its own way, or a part of the page, so several lands are tried."""
    cells = growth * share_for_loops(recipe) * _level(recipe).cells * effort_of(recipe.target or min(_LEVELS))
    return next(filter(None, (_laid(recipe, cells, dice) for _ in range(_ATTEMPTS))), None)


LAYING = Laying(
    about="Walkways, stairs, towers and bridges in three dimensions.",
    mesh_makers=lambda recipe: [partial(_mesh, recipe)],
    token_cells=cells_off_bridges,
    refusals=partial(refusals_in_scene, kinds=(*KINDS_IN_SCENES, "one-way")),
    easiest=lambda _recipe: min(_LEVELS),
    hardest=lambda _recipe: max(_LEVELS),
    has_scene=True,
    has_line_drawing=True,
    is_on_foot=True,
    weaves=lambda _recipe: True,
    sets_size=True,
    seconds=0.05,
)
