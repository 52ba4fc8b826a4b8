"""Fills a site with the cells of a grid, round its clearings and courts; or with rings round one court."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from math import floor, pi, sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, between, distance, heading, turn_at
from bookbuilder.base.lines import Arc, Curve
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout, corner_at, edges
from bookbuilder.mesh.grids import GRIDS, RingSizes
from bookbuilder.views.scenic.land import CORNER
from bookbuilder.views.walled.sites import Site

ROUND = "circle"
_SAMPLE = 9  # columns and rows
_BENT = 0.1 * UNIT  # a side or a corner that strays further from a straight line would stand in the way
_TALLER = 1.16  # a cell is so many times as high as its grid has it, since a front face hides some of its floor
_BY_WALL = 0.28  # in cells: from the middle of a wall to a clearing
_ENOUGH, _ENOUGH_IN_RINGS = 0.94, 0.88  # of the cells that are asked for
_LEAST_COURT = 20  # millimeters: a smaller one has no room for a picture
# The cells in a ring. They grow by a half or a third, and not twofold, so that none is much wider than its way.
_IN_A_RING = (6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192)
_TURN = 1152  # steps round a ring, which each of those divides
_RING_CELL = 0.95  # the least width of a cell, against that of its ring
_WIDER = (1, 1.12, 1.25, 1.4)
_HUB = 0.8  # the radius of a court that holds no goal, against half the side of a clearing


class Plot(NamedTuple):
    """Cells on a site, in the mesh's units."""

    layout: Layout
    millimeter: float
    courts: tuple[Box, ...]
    least_door: float  # a shorter side is always a wall


@cache
def can_be_walled(grid: str) -> bool:
    """Whether a grid's cells are so plain that a way can run straight from the center of each to its doors."""
    lay = GRIDS[grid].lay
    if not lay or isinstance(GRIDS[grid].sizes, RingSizes):
        return grid == ROUND
    cells, curves, doorways = lay(_SAMPLE, _SAMPLE, Dice())
    corners = (trio for cell in cells for ring in [cell.corners * 2] for trio in zip(ring, ring[1:], ring[2:]))
    return (
        doorways is None
        and all(turn_at(a, b, c) > -_BENT * distance(a, c) for a, b, c in corners)
        and all(
            not isinstance(curve, Arc) and distance(curve.at(a, b, share), between(a, b, share)) < _BENT
            for (a, b), curve in curves.items()
            for share in (0.25, 0.5, 0.75)
        )
    )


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
    """Whether a cell reaches into a clearing. Four-sided cells leave it a rectangle, and others a round bay."""
    if distance(cell.center, middle) > 1.5 * half + 1.5 * UNIT:
        return False
    if len(cell.corners) == 4:
        return Box.around(cell.corners).overlaps(Box.at(middle, 2 * half))
    points = [cell.center, *cell.corners, *(between(a, b, 0.5) for a, b in edges(cell.corners))]
    return min(distance(point, middle) for point in points) < CORNER * half


def _with_bays(site: Site, layout: Layout, mm: float, least_door: float) -> Plot:
    """What the clearings, the courts and the cut corners leave of a layout."""
    bounds, half = _scaled(site.bounds, mm), site.clearing * mm + _BY_WALL * UNIT
    ends, (middle_x, middle_y) = [(x * mm, y * mm) for x, y in site.ends], bounds.center
    reach = (bounds.width + bounds.height) / 2 - site.cut * mm

    def is_kept(cell: Cell) -> bool:
        x, y = cell.center
        is_cut_off = abs(x - middle_x) + abs(y - middle_y) > reach
        return not is_cut_off and not any(_reaches_into(cell, end, half) for end in ends)

    cells, courts = list(filter(is_kept, layout.cells)), []
    for wanted in (_scaled(court, mm) for court in site.courts):
        # It starts at a corner of a cell, so that rounding to whole cells leaves it nearly square.
        near = min((cell.corners[0] for cell in layout.cells), key=partial(distance, wanted[:2]))
        box = wanted.moved(near[0] - wanted.left, near[1] - wanted.bottom)
        inside = [cell for cell in cells if box.overlaps(Box.at(cell.center, 0))]
        court = Box.around(corner for cell in inside for corner in cell.corners) if inside else Box(0, 0, 0, 0)
        if min(court.width, court.height) > _LEAST_COURT * mm:
            cells = [cell for cell in cells if cell not in inside]
            courts.append(court)
    return Plot(layout._replace(cells=cells), mm, tuple(courts), least_door)


def tiled(grid: str, site: Site, count: float, dice: Dice) -> Plot:
    """The plot with the largest cells of a grid that has about so many of them."""
    lay, sizes, bounds = GRIDS[grid].lay, GRIDS[grid].sizes, site.bounds
    assert lay
    taken = 4 * site.clearing * site.clearing + sum(round(court.width * court.height) for court in site.courts)
    area = bounds.width * bounds.height - taken - site.cut * site.cut
    columns = max(floor(bounds.width / sqrt(area / count / sizes.area / _TALLER) / sizes.column), sizes.fewest, 2)
    while True:
        rows = max(round(columns * sizes.column * bounds.height / bounds.width / _TALLER / sizes.row), 2)
        plot = _with_bays(site, *_stretched(lay(columns, rows, dice), bounds), GRIDS[grid].least_door)
        if len(plot.layout.cells) >= _ENOUGH * count:
            return plot
        columns += 1


def _ring_counts(hub: float, rim: float, rings: int, wider: float) -> list[int]:
    """The cells in each ring: as many as are wide enough at their inner side."""
    pitch = (rim - hub) / rings
    fits = (2 * pi * (hub + ring * pitch) / (wider * _RING_CELL * pitch) for ring in range(rings))
    return [max(count for count in _IN_A_RING if count <= max(most, _IN_A_RING[0])) for most in fits]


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


def ringed(site: Site, count: float, dice: Dice) -> tuple[Plot, Site]:
    """The largest round plot between the clearings, and its site with any goal moved to the plot's middle."""
    bounds, (start, finish) = site.bounds, site.ends
    wall = _BY_WALL * sqrt(bounds.height * bounds.height / 2 / count)
    bay, most, (x, y) = CORNER * site.clearing + wall, min(bounds.width, bounds.height) / 2, bounds.center
    if site.has_goal_inside:  # it can stand further from its one clearing
        y += (bounds.height / 2 - most) * (1 if start[1] < y else -1)
    rim = min(most, *(distance((x, y), end) - bay for end in site.ends[: 2 - site.has_goal_inside]))
    hub = bay if site.has_goal_inside else _HUB * site.clearing
    choices = [(rings, wider) for rings in range(2, round(sqrt(count)) + 1) for wider in _WIDER]
    enough = (one for one in choices if sum(_ring_counts(hub, rim, *one)) >= _ENOUGH_IN_RINGS * count)
    rings = min((rings for rings, _ in enough), default=choices[-1][0])
    counts = min((_ring_counts(hub, rim, rings, wider) for wider in _WIDER), key=lambda some: abs(sum(some) - count))
    mm = UNIT * rings / (rim - hub)
    center = corner_at((x * mm, y * mm))
    cells = list(_ring_cells(center, hub * mm, counts, dice.below(_TURN) / _TURN))
    sides = (side for cell in cells for side in edges(cell.corners))
    arcs = {(a, b): Arc(center) for a, b in sides if abs(distance(a, center) - distance(b, center)) < UNIT / 2}
    courts = () if site.has_goal_inside else (Box.at(center, 2 * hub * mm),)
    least = min(0.97 * _RING_CELL * UNIT, 0.99 * distance(*cells[0].corners[-2:]))
    plot = Plot(Layout(cells, arcs), mm, courts, least)
    return plot, site._replace(ends=(start, (x, y) if site.has_goal_inside else finish))
