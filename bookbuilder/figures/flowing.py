"""Walls as long curves. Each is pulled taut between its ends, which turns a string of cells into an even corridor."""

from collections.abc import Sequence
from itertools import pairwise

from bookbuilder.base.curves import Polyline, chains
from bookbuilder.base.geometry import Point, between, distance
from bookbuilder.marks.paths import PathData
from bookbuilder.marks.strokes import Tracer
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, Side
from bookbuilder.mesh.mesh import Mesh

_PULLS = 2
_FARTHEST = 0.19 * UNIT  # that a corner moves
_KEPT_CLEAR = 0.74  # of the least opening, round the center of each cell
_EVEN = 2 / 3  # the lean that makes a parabola of each bend


def _pulled(at: Point, toward: Point, home: Corner, hubs: list[Corner], clear: float) -> Point:
    for share in (0.5, 0.3, 0.12):
        moved = between(at, toward, share)
        is_clear = all(distance(moved, hub) >= min(clear, distance(home, hub)) for hub in hubs)
        if is_clear and distance(moved, home) <= _FARTHEST:
            return moved
    return at


def flowing(mesh: Mesh, walls: Sequence[Side], fixed: set[Corner]) -> PathData:
    """No wall is pulled off a `fixed` corner."""
    segments, hubs = list[tuple[Corner, Corner]](), dict[Corner, list[Corner]]()
    for a, b, cell, other, curve in walls:
        points = [a, *(curve.points if isinstance(curve, Polyline) else ()), b]
        segments += pairwise(points)
        for point in points:
            hubs.setdefault(point, []).extend(mesh.centers[n] for n in (cell, other) if n != OUTSIDE)
    tracer, clear = Tracer(UNIT, _EVEN), _KEPT_CLEAR * mesh.narrowest
    for whole in chains(segments):
        breaks = [n for n, corner in enumerate(whole[1:-1], 1) if corner in fixed]
        for homes in (whole[first : last + 1] for first, last in pairwise([0, *breaks, len(whole) - 1])):
            line: list[Point] = list(homes)
            for _ in range(_PULLS):
                inner = zip(line, line[1:], line[2:], homes[1:])
                line[1:-1] = [_pulled(at, between(a, b, 0.5), home, hubs[home], clear) for a, at, b, home in inner]
            tracer.stroke(line, [None] * (len(line) - 1))
    return tracer.path()
