"""A few corners round a picture, for packing it among other things."""

from collections.abc import Iterable
from math import inf

from bookbuilder.base.geometry import Box, Point, convex_hull, turn_at

MOST_CORNERS = 16


def _without_side(a: Point, b: Point, c: Point, d: Point, bounds: Box) -> tuple[float, Point]:
    """The area gained by drawing ab and dc on until they meet, and where they do."""
    if (across := turn_at(a, b, d) - turn_at(a, b, c)) <= 0:
        return inf, b
    share = turn_at(a, b, c) / across
    x, y = c[0] + (c[0] - d[0]) * share, c[1] + (c[1] - d[1]) * share
    inside = bounds.left <= x <= bounds.right and bounds.bottom <= y <= bounds.top
    return (turn_at(b, (x, y), c) if inside else inf), (x, y)


def hull_of(points: Iterable[Point]) -> tuple[Point, ...]:
    """Convex and anticlockwise, with the same bounds as the points."""
    bounds = Box.around(corners := list(convex_hull(points)))
    while (count := len(corners)) > MOST_CORNERS:
        around = [*corners, *corners[:3]]
        fours = zip(corners, around[1:], around[2:], around[3:])
        (_, meeting), n = min((_without_side(*four, bounds), n) for n, four in enumerate(fours))
        corners = [meeting, *(corners[(n + k) % count] for k in range(3, count + 1))]
    return tuple((round(x, 1), round(y, 1)) for x, y in corners)
