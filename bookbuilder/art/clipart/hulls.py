"""A few corners round a picture, for packing it among other things."""

from collections.abc import Iterable
from math import inf

from bookbuilder.base.geometry import Box, Point

MOST_CORNERS = 16


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _half(points: Iterable[Point]) -> list[Point]:
    chain: list[Point] = []
    for point in points:
        while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
            chain.pop()
        chain.append(point)
    return chain[:-1]


def _without_side(a: Point, b: Point, c: Point, d: Point, bounds: Box) -> tuple[float, Point]:
    """The area gained by drawing ab and dc on until they meet, and where they do."""
    if (across := _turn(a, b, d) - _turn(a, b, c)) <= 0:
        return inf, b
    share = _turn(a, b, c) / across
    x, y = c[0] + (c[0] - d[0]) * share, c[1] + (c[1] - d[1]) * share
    inside = bounds.left <= x <= bounds.right and bounds.bottom <= y <= bounds.top
    return (_turn(b, (x, y), c) if inside else inf), (x, y)


def hull_of(points: Iterable[Point]) -> tuple[Point, ...]:
    """Convex and anticlockwise, with the same bounds as the points."""
    ordered = sorted(set(points))
    corners, bounds = _half(ordered) + _half(reversed(ordered)), Box.around(ordered)
    while (count := len(corners)) > MOST_CORNERS:
        around = [*corners, *corners[:3]]
        (_, meeting), n = min(
            (_without_side(a, b, c, d, bounds), n) for n in range(count) for a, b, c, d in [around[n : n + 4]]
        )
        corners = [meeting, *(corners[(n + k) % count] for k in range(3, count + 1))]
    return tuple((round(x, 1), round(y, 1)) for x, y in corners)
