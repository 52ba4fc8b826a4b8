"""How a line runs from one point to another, where it is not straight."""

from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Point, between, distance


class Arc(NamedTuple):
    """The short way round a center that both points are equally far from."""

    center: tuple[int, int]

    def onto(self, p: Point, like: Point) -> Point:
        """The point in the direction of `p` that is as far out as `like`."""
        x, y = self.center
        stretch = distance(like, self.center) / distance(p, self.center)
        return x + (p[0] - x) * stretch, y + (p[1] - y) * stretch

    def at(self, a: Point, b: Point, share: float) -> Point:
        return self.onto(between(a, b, share), a)

    def reversed(self) -> "Arc":
        return self


class Spline(NamedTuple):
    """Cubic curves end to end: two handles, then a joint and two more handles for each further curve."""

    points: tuple[tuple[int, int], ...]

    def at(self, a: Point, b: Point, share: float) -> Point:
        pieces = (len(self.points) + 1) // 3
        piece = min(int(share * pieces), pieces - 1)
        points = [a, *self.points, b][3 * piece : 3 * piece + 4]
        while len(points) > 1:
            points = [between(p, q, share * pieces - piece) for p, q in pairwise(points)]
        return points[0]

    def reversed(self) -> "Spline":
        return Spline(self.points[::-1])


Curve = Arc | Spline


class Leg(NamedTuple):
    """One stretch of a line: where it ends, and how it gets there."""

    end: Point
    curve: Curve | None = None


def point_along(a: Point, b: Point, curve: Curve | None, share: float) -> Point:
    return curve.at(a, b, share) if curve else between(a, b, share)
