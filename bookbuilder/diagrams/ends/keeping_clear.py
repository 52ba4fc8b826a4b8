"""Keeps what stands beside a maze clear of all that is drawn."""

from collections.abc import Iterable
from math import inf

from bookbuilder.base.geometry import Box, Point, along


def _span(offset: float, half: float, speed: float) -> tuple[float, float]:
    """When a point is within so much of something that moves along one axis."""
    if abs(speed) < 1e-6:
        return (-inf, inf) if abs(offset) < half else (inf, -inf)
    one, other = (offset - half) / speed, (offset + half) / speed
    return (one, other) if one < other else (other, one)


def stepped_clear(box: Box, way: Point, dots: Iterable[Point], gap: float) -> Box:
    """Moved along that `way` to the first place where no dot is within the `gap` of it."""
    (x, y), wide, high, blocked = box.center, box.width / 2 + gap, box.height / 2 + gap, []
    (dx, dy), beside = way, wide * abs(way[1]) + high * abs(way[0])
    for a, b in [(a, b) for a, b in dots if abs((a - x) * dy - (b - y) * dx) <= beside]:  # the rest it passes by
        (x0, x1), (y0, y1) = _span(a - x, wide, dx), _span(b - y, high, dy)
        if max(x0, y0) < min(x1, y1):
            blocked.append((max(x0, y0), min(x1, y1)))
    out = 0.0
    for first, last in sorted(blocked):
        if first >= out:
            break
        out = max(out, last)
    return box.moved(*along((0, 0), way, out))


def touches(line: list[Point], dots: Iterable[Point], gap: float) -> bool:
    """For a line of points that are about a `gap` apart."""
    left, bottom, right, top = Box.around(line).inset(-gap)
    near = [(a, b) for a, b in dots if left < a < right and bottom < b < top]
    return any((a - x) * (a - x) + (b - y) * (b - y) < gap * gap for a, b in near for x, y in line)
