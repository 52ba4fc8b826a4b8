"""Paints a round bay in the walls for each token that is wider than its way."""

from cmath import phase, rect
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import tau

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.cells import UNIT, Corner
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.walled.measures import PAD_RIM, floor_radius
from bookbuilder.views.walled.strokes import Line, WallStroker
from bookbuilder.views.walled.walls import station_on, xy

_STEPS = 64  # round a rim
_NEAR = 1.6 * UNIT  # from a bay's middle to that of any wall that it may cut


def _is_on_wall(tool: WallStroker, point: complex, lines: list[Line]) -> bool:
    """Whether the top or the face of a wall along any of those lines covers a point."""
    half, rise = (tool.top + tool.fine) / 2, tool.face / 2
    if tool.is_square:
        spot = Box.at(xy(point), 2 * half, 2 * (half + rise))
        return any(spot.overlaps(Box.around(map(xy, line))) for line in lines)
    return any(
        abs(on_line - a - (b - a) * clamped(((on_line - a) / (b - a)).real, 0, 1)) < half
        for a, b in lines
        if abs(point - a) < abs(b - a) + half + rise
        for on_line in (point - 1j * rise, point, point + 1j * rise)
    )


def _rim(tool: WallStroker, cell: int, radius: float) -> Iterator[list[Corner]]:
    """Yields the arcs of a bay's rim. It is open from each of its doors round to the walls on either side."""
    walls, mesh = tool.walls, tool.walls.mesh
    center = complex(*mesh.centers[cell])
    near = (side for side in walls.sides if abs(complex(*side.a) + complex(*side.b) - 2 * center) < 2 * _NEAR)
    lines = [line for side in near for line in pairwise(station_on(side, half / 2).at for half in range(3))]
    lines += ((complex(*post), complex(*post) + 1) for post in walls.posts if abs(complex(*post) - center) < _NEAR)
    ring = [center + rect(radius, tau * step / _STEPS) for step in range(_STEPS)]
    is_open = [False] * _STEPS
    for door in walls.opened.intersection(mesh.sides_round[cell]):
        first = round(phase(complex(*mesh.middle(door)) - center) / tau * _STEPS)
        for way in (1, -1):
            for step in range(first, first + way * _STEPS, way):
                if _is_on_wall(tool, ring[(step + way) % _STEPS], lines):
                    break
                is_open[step % _STEPS] = True
    start = is_open.index(True) if any(is_open) else 0
    for is_gap, steps in groupby(range(start, start + _STEPS + 1), key=lambda step: is_open[step % _STEPS]):
        if not is_gap:
            yield [xy(ring[step % _STEPS]) for step in steps]


def bay_marks(tool: WallStroker, surface: Ink) -> list[Mark]:
    page, discs, arcs = tool.page, [], list[list[Corner]]()
    weight = max(PAD_RIM * page.mm, FINE_LINE)
    for spot in page.entry.diagram.tokens.spots:
        if spot.room > floor_radius(tool.walls.mesh, spot.token.cell):
            discs.append(paths.circle(spot.center, radius := spot.room + weight / page.at.scale / 2))
            arcs += _rim(tool, spot.token.cell, radius)
    rims = Path(paths.polylines(arcs), stroke=Stroke(tool.edge, weight), at=page.at)
    return [Path(paths.combined(discs), surface, at=page.at), rims]
