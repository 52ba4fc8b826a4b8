"""Fills a sketch with the cells of a grid, round its clearings and plots; or with rings round one plot."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from math import floor, pi, sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, between, clamped, cosine_at, distance, heading, turn_at
from bookbuilder.base.lines import Arc, Curve, point_along
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Cell, Corner, Layout, corner_at, edges, sides_of
from bookbuilder.mesh.grids import GRIDS, RingSizes
from bookbuilder.views.scenic.land import CORNER
from bookbuilder.views.walled.sketch import Sketch

ROUND = "circle"
_SAMPLE = 9  # columns and rows
_BENT = 0.1 * UNIT  # a side that strays further from a straight line would stand in the way
_SLANT = 0.6  # a cosine: a way that meets its door at a flatter angle would graze the end of a wall
_TALLER = 1.16  # a cell is so many times as high as its grid has it, since a front face hides some of its floor
_BY_WALL = 0.28  # in cells: from the middle of a wall to a clearing
_ENOUGH = 0.94  # of the cells that are asked for
_ENOUGH_IN_RINGS = 0.84, 4  # that share, less so many: one ring more makes all the others narrower
_ROUND_PLOT = 0.55  # the radius of a round plot, against the side of a square one
_LEAST_PLOT = 20  # millimeters: a smaller one has no room for a picture
# The cells in a ring. They grow by a half or a third, and not twofold, so that none is much wider than its way.
_IN_A_RING = (6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192)
_TURN = 1152  # steps round a ring, which each of those divides
_WIDER = (0.62, 0.72, 0.82, 0.9, 0.96, 1.02, 1.15, 1.3)  # tried for the width of a cell, against that of its ring
_BY_RING, _ROUND_GOAL = 0.16, 1.5  # from the middle of a wall to a clearing: in cells; and millimeters more in the hub
_ROUNDING = 3  # units, by which whole corners may shorten a side
_HUB = 0.8  # the radius of a plot that holds no goal, against half the side of a clearing


class WalledFilling(NamedTuple):
    """The cells that fill a sketch, in the mesh's units."""

    layout: Layout
    millimeter: float
    plots: tuple[Box, ...]
    least_door: float  # a shorter side is always a wall


@cache
def can_be_walled(grid: str) -> bool:
    """Whether a grid's cells are so plain that a way can run straight from the center of each to its doors."""
    lay = GRIDS[grid].lay
    if not lay or isinstance(GRIDS[grid].sizes, RingSizes):
        return grid == ROUND
    layout = lay(_SAMPLE, _SAMPLE, Dice())
    for a, b, cell, other, curve in sides_of(layout):
        middle, center = between(a, b, 0.5), layout.cells[cell].center
        strays = (distance(point_along(a, b, curve, share), between(a, b, share)) for share in (0.25, 0.5, 0.75))
        if isinstance(curve, Arc) or max(strays) > _BENT or turn_at(a, b, center) <= 0:
            return False
        if other != OUTSIDE and abs(cosine_at(middle, a, center)) > _SLANT:
            return False
    return layout.doorways is None


def _scaled(box: Box, scale: float) -> Box:
    return Box(*(edge * scale for edge in box))


def _stretched(layout: Layout, bounds: Box) -> tuple[Layout, float]:
    """A layout made to fill those bounds, which are in millimeters, and how many units a millimeter then is."""
    whole = Box.around(corner for cell in layout.cells for corner in cell.corners)
    across, up = whole.width / bounds.width, whole.height / bounds.height
    scale = min(across, up)  # so a cell is only ever made smaller, and the proof knows how far it reaches
    scale = max(scale, max(across, up) / _TALLER)

    def moved(p: Corner) -> Corner:
        x, y = bounds.left + (p[0] - whole.left) / across, bounds.bottom + (p[1] - whole.bottom) / up
        return round(scale * x), round(scale * y)

    cells = [Cell(row, moved(center), tuple(map(moved, corners))) for row, center, corners in layout.cells]
    curves: dict[tuple[Corner, Corner], Curve] = {
        (moved(a), moved(b)): type(curve)(tuple(map(moved, curve.points)))
        for (a, b), curve in layout.curves.items()
        if not isinstance(curve, Arc)
    }
    return Layout(cells, curves), scale


def _reaches_into(cell: Cell, middle: Point, half: float) -> bool:
    """Whether a cell reaches into a clearing. Four-sided cells leave it a rectangle, and others a round hole."""
    if distance(cell.center, middle) > 1.5 * half + 1.5 * UNIT:
        return False
    if len(cell.corners) == 4:
        return Box.around(cell.corners).overlaps(Box.at(middle, 2 * half))
    points = [cell.center, *cell.corners, *(between(a, b, 0.5) for a, b in edges(cell.corners))]
    return min(distance(point, middle) for point in points) < CORNER * half


def _cleared(sketch: Sketch, layout: Layout, mm: float, least_door: float) -> WalledFilling:
    """What the clearings, the plots and the cut corners leave of a layout."""
    bounds, half = _scaled(sketch.bounds, mm), sketch.clearing * mm + _BY_WALL * UNIT
    ends, (middle_x, middle_y) = [(x * mm, y * mm) for x, y in sketch.ends], bounds.center
    reach = (bounds.width + bounds.height) / 2 - sketch.cut * mm

    def is_kept(cell: Cell) -> bool:
        x, y = cell.center
        is_cut_off = abs(x - middle_x) + abs(y - middle_y) > reach
        return not is_cut_off and not any(_reaches_into(cell, end, half) for end in ends)

    cells, plots = list(filter(is_kept, layout.cells)), []
    for wanted in sketch.plots:
        inside, plot = _plot(cells, _scaled(wanted, mm))
        if min(plot.width, plot.height) > _LEAST_PLOT * mm:
            cells = [cell for cell in cells if cell not in inside]
            plots.append(plot)
    return WalledFilling(layout._replace(cells=cells), mm, tuple(plots), least_door)


def _plot(cells: list[Cell], wanted: Box) -> tuple[list[Cell], Box]:
    """The cells that make a plot near that box, and its bounds. It is set on a corner, so that it comes out even."""
    if len(cells[0].corners) == 4:
        x, y = min((cell.corners[0] for cell in cells), key=partial(distance, wanted[:2]))
        box = wanted.moved(x - wanted.left, y - wanted.bottom)
        inside = [cell for cell in cells if box.overlaps(Box.at(cell.center, 0))]
        return inside, Box.around([(x, y), *(corner for cell in inside for corner in cell.corners)])
    middle = min((cell.corners[0] for cell in cells), key=partial(distance, wanted.center))
    radius = _ROUND_PLOT * wanted.width
    inside = [cell for cell in cells if middle in cell.corners or distance(cell.center, middle) < radius]
    reach = max(distance(corner, middle) for cell in inside for corner in cell.corners)
    return inside, Box.at(middle, 2 * reach)


def tiled(grid: str, sketch: Sketch, count: float, dice: Dice) -> WalledFilling:
    """A sketch filled with about so many cells of a grid, as large as they can be."""
    lay, sizes, bounds = GRIDS[grid].lay, GRIDS[grid].sizes, sketch.bounds
    assert lay
    taken = 4 * sketch.clearing * sketch.clearing + sum(round(plot.width * plot.height) for plot in sketch.plots)
    area = bounds.width * bounds.height - taken - sketch.cut * sketch.cut
    columns = max(floor(bounds.width / sqrt(area / count / sizes.area / _TALLER) / sizes.column), sizes.fewest, 2)
    while True:
        rows = max(round(columns * sizes.column * bounds.height / bounds.width / _TALLER / sizes.row), 2)
        filling = _cleared(sketch, *_stretched(lay(columns, rows, dice), bounds), GRIDS[grid].least_door)
        if len(filling.layout.cells) >= _ENOUGH * count:
            return filling
        columns += 1


class _Rings(NamedTuple):
    narrowest: float  # of their cells, across or along; in millimeters
    counts: list[int]  # of the cells in each


def _rings(hub: float, rim: float, rings: int, wider: float) -> _Rings:
    """Rings with as many cells as are, at their inner side, so many times as wide as a ring."""
    pitch = (rim - hub) / rings
    radii = [hub + ring * pitch for ring in range(rings)]
    fits = (max(2 * pi * radius / (wider * pitch), _IN_A_RING[0]) for radius in radii)
    counts = [max(count for count in _IN_A_RING if count <= most) for most in fits]
    return _Rings(min(pitch, *(2 * radius * heading(0.5 / count)[1] for radius, count in zip(radii, counts))), counts)


def _ring_cells(center: Corner, hub: float, counts: list[int], turned: float) -> Iterator[Cell]:
    """Yields the cells of rings that are UNIT wide, round a hub of that radius."""

    def at(ring: float, step: float) -> Corner:
        return corner_at(along(center, heading(turned + step % _TURN / _TURN), hub + ring * UNIT))

    starts = [range(0, _TURN + 1, _TURN // count) for count in (counts[0], *counts, counts[-1])]
    circles = [sorted({*inner, *outer}) for inner, outer in pairwise(starts)]
    for ring, (inner, outer) in enumerate(pairwise(circles)):
        for first, last in pairwise(starts[ring + 1]):
            corners = [at(ring + 1, step) for step in outer if first <= step <= last]
            corners += [at(ring, step) for step in reversed(inner) if first <= step <= last]
            yield Cell(ring, at(ring + 0.5, (first + last) / 2), tuple(corners))


def ringed(sketch: Sketch, count: float, dice: Dice) -> tuple[WalledFilling, Sketch]:
    """The largest rings of cells between the clearings, and the sketch with any goal moved to their middle."""
    bounds, (start, finish) = sketch.bounds, sketch.ends
    bay = sketch.clearing + _BY_RING * sqrt(bounds.width * bounds.height / count)
    most, (x, y) = min(bounds.width, bounds.height) / 2, bounds.center
    if sketch.has_goal_inside:  # it can stand back from its one clearing
        wanted = sqrt(max((most + bay) * (most + bay) - (start[0] - x) * (start[0] - x), 0)) - abs(start[1] - y)
        y += clamped(wanted, 0, bounds.height / 2 - most) * (1 if start[1] < y else -1)
    rim = min(most, *(distance((x, y), end) - bay for end in sketch.ends[: 2 - sketch.has_goal_inside]))
    hub = bay + _ROUND_GOAL if sketch.has_goal_inside else _HUB * sketch.clearing
    choices = [_rings(hub, rim, rings, wider) for rings in range(2, round(sqrt(count)) + 1) for wider in _WIDER]
    enough = _ENOUGH_IN_RINGS[0] * count - _ENOUGH_IN_RINGS[1]
    narrowest, counts = max(
        choices, key=lambda one: (min(sum(one.counts), enough), one.narrowest, -abs(sum(one.counts) - count))
    )
    mm = UNIT * len(counts) / (rim - hub)
    center = corner_at((x * mm, y * mm))
    cells = list(_ring_cells(center, hub * mm, counts, dice.below(_TURN) / _TURN))
    sides = (side for cell in cells for side in edges(cell.corners))
    arcs = {(a, b): Arc(center) for a, b in sides if abs(distance(a, center) - distance(b, center)) < UNIT / 2}
    plots = () if sketch.has_goal_inside else (Box.at(center, 2 * hub * mm),)
    filling = WalledFilling(Layout(cells, arcs), mm, plots, narrowest * mm - _ROUNDING)
    return filling, sketch._replace(ends=(start, (x, y) if sketch.has_goal_inside else finish))
