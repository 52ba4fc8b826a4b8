"""How a line runs from one point to another, where it is not straight."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from math import fsum
from typing import NamedTuple, TypeVar

from bookbuilder.base.geometry import Point, between, distance

P = TypeVar("P", bound=Hashable)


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


def on_cubic(points: Sequence[Point], share: float) -> Point:
    """Or on a straight line, if there are only two points."""
    if len(points) == 2:
        return between(points[0], points[1], share)
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = points
    return _blend(x0, x1, x2, x3, share), _blend(y0, y1, y2, y3, share)


def _blend(a: float, b: float, c: float, d: float, share: float) -> float:
    """By de Casteljau's steps."""
    a, b, c = a + (b - a) * share, b + (c - b) * share, c + (d - c) * share
    a, b = a + (b - a) * share, b + (c - b) * share
    return a + (b - a) * share


class Spline(NamedTuple):
    """Cubic curves end to end: two handles, then a joint and two more handles for each further curve."""

    points: tuple[tuple[int, int], ...]

    def at(self, a: Point, b: Point, share: float) -> Point:
        pieces = (len(self.points) + 1) // 3
        piece = min(int(share * pieces), pieces - 1)
        return on_cubic([a, *self.points, b][3 * piece : 3 * piece + 4], share * pieces - piece)

    def reversed(self) -> "Spline":
        return Spline(self.points[::-1])


class Polyline(NamedTuple):
    """Straight steps through these points. Where they follow an outline, they are too short to be seen."""

    points: tuple[tuple[int, int], ...]

    def at(self, a: Point, b: Point, share: float) -> Point:
        steps = [(p, q, distance(p, q)) for p, q in pairwise([a, *self.points, b])]
        left = share * fsum(length for _, _, length in steps)
        for p, q, length in steps:
            if left < length:
                return between(p, q, left / length)
            left -= length
        return b

    def reversed(self) -> "Polyline":
        return Polyline(self.points[::-1])


Curve = Arc | Spline | Polyline


class Leg(NamedTuple):
    """One stretch of a line: where it ends, and how it gets there."""

    end: Point
    curve: Curve | None = None


def point_along(a: Point, b: Point, curve: Curve | None, share: float) -> Point:
    return curve.at(a, b, share) if curve else between(a, b, share)


def ways_of(segments: Iterable[tuple[P, P]]) -> dict[P, list[P]]:
    """For each point, those that a segment joins it to."""
    ways: dict[P, list[P]] = {}
    for a, b in segments:
        ways.setdefault(a, []).append(b)
        ways.setdefault(b, []).append(a)
    return ways


def chains(segments: Sequence[tuple[P, P]]) -> list[list[P]]:
    """Segments end to end, broken wherever three or more meet. A ring ends where it starts."""
    ways = ways_of(segments)
    stops = {point: onward for point, onward in ways.items() if len(onward) != 2}
    found = []
    for first, rest in (*stops.items(), *ways.items()):
        while rest:
            points, point, onward = [first], first, rest
            while onward:
                last, point = point, onward.pop()
                points.append(point)
                (onward := ways[point]).remove(last)
                if point in stops:
                    break
            found.append(points)
    return found
