"""Lines that are more than one straight step: curves, splines, chains of segments, and strands side by side."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cmp_to_key
from itertools import accumulate, pairwise, starmap
from math import atan2, fsum, pi
from typing import NamedTuple, TypeVar

from bookbuilder.base.geometry import Point, along, between, direction, distance

P = TypeVar("P", bound=Hashable)
Cubic = tuple[Point, Point, Point, Point]

_LANE_CHANGE = 0.22  # of a step: where a strand begins to change its lane on a straight
_TURNED_BACK, _STRAIGHT = -0.9, 0.75  # cosines of the turn from one step to the next


def on_cubic(points: Sequence[Point], share: float) -> Point:
    """The point at that share of a cubic curve, or of a straight line if there are only two points."""
    if len(points) == 2:
        return between(points[0], points[1], share)
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = points
    return _blend(x0, x1, x2, x3, share), _blend(y0, y1, y2, y3, share)


def _blend(a: float, b: float, c: float, d: float, share: float) -> float:
    """One coordinate of a point on a cubic, by de Casteljau's steps."""
    a, b, c = a + (b - a) * share, b + (c - b) * share, c + (d - c) * share
    a, b = a + (b - a) * share, b + (c - b) * share
    return a + (b - a) * share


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


def _natural_slopes(points: list[complex], lengths: list[float]) -> list[complex]:
    """The slope at each point of the natural spline, whose curvature never jumps and is zero at both ends."""
    chords = [(b - a) / length for (a, b), length in zip(pairwise(points), lengths)]
    rows = [(0.0, 2.0, 1.0, 3 * chords[0])]
    rows += (
        (after, 2 * (before + after), before, 3 * (after * into + before * out))
        for (before, after), (into, out) in zip(pairwise(lengths), pairwise(chords))
    )
    rows.append((1, 2, 0, 3 * chords[-1]))
    swept = [(0.0, 0j)]
    for below, own, above, value in rows:
        pivot = own - below * swept[-1][0]
        swept.append((above / pivot, (value - below * swept[-1][1]) / pivot))
    slopes = [0j]
    for share, value in swept[:0:-1]:
        slopes.append(value - share * slopes[-1])
    return slopes[:0:-1]


def cubics_through(points: Sequence[Point]) -> list[Cubic]:
    """The smoothest curve through the points, as a cubic from each to the next. No point may repeat the last."""
    lengths = [distance(a, b) for a, b in pairwise(points)]
    slopes = _natural_slopes([complex(*p) for p in points], lengths)
    return [
        (a, (a[0] + out.real * third, a[1] + out.imag * third), (b[0] - into.real * third, b[1] - into.imag * third), b)
        for (a, b), (out, into), length in zip(pairwise(points), pairwise(slopes), lengths)
        for third in [length / 3]
    ]


def _left_turn(a: Point, b: Point, c: Point) -> float:
    """How far the way from `a` through `b` to `c` turns left, in radians."""
    (ux, uy), (vx, vy) = direction(a, b), direction(b, c)
    return pi if a == c else atan2(ux * vy - uy * vx, ux * vx + uy * vy)


def _parting(one: Sequence[Point], two: Sequence[Point]) -> float:
    """Positive if, of two walks that set out together, the first leaves the second on its right."""
    for n in range(2, min(len(one), len(two))):
        if one[n] != two[n]:
            return _left_turn(one[n - 2], one[n - 1], one[n]) - _left_turn(one[n - 2], one[n - 1], two[n])
        if one[n] == one[n - 2]:
            break
    return 0


def _lanes(points: Sequence[Point]) -> list[float]:
    """For each step, how many lanes it lies to its own left. Strands cross only where they must."""
    passes: dict[frozenset[Point], list[int]] = {}
    for n, step in enumerate(pairwise(points)):
        passes.setdefault(frozenset(step), []).append(n)

    def onward(n: int, origin: Point) -> Sequence[Point]:
        return points[n:] if points[n] == origin else points[n + 1 :: -1]

    lanes = [0.0] * (len(points) - 1)
    for steps in passes.values():
        a, b = points[steps[0] : steps[0] + 2]

        def order(m: int, n: int, a: Point = a, b: Point = b) -> int:
            left = _parting(onward(m, a), onward(n, a)) or _parting(onward(n, b), onward(m, b)) or n - m
            return 1 if left > 0 else -1

        for place, n in enumerate(sorted(steps, key=cmp_to_key(order))):
            lanes[n] = (place - (len(steps) - 1) / 2) * (1 if points[n] == a else -1)
    return lanes


def most_strands(walk: Sequence[object]) -> int:
    """The most times that a walk takes any one step, either way."""
    return max(Counter(map(frozenset, pairwise(walk))).values(), default=1)


def side_by_side(points: Sequence[Point], gap: float) -> list[Point]:
    """A line of points, moved aside wherever it runs over itself, so that its strands lie `gap` apart.

    A retraced step must have the very same two points. One that is taken once stays where it is.
    """
    points = [p for n, p in enumerate(points) if not n or p != points[n - 1]]
    offsets = [gap * lane for lane in _lanes(points)]
    moved = [points[0]]
    for a, b, c, before, after in zip(points, points[1:], points[2:], offsets, offsets[1:]):
        (ux, uy), (vx, vy) = u, v = direction(a, b), direction(b, c)
        end, start, cosine = along(b, (-uy, ux), before), along(b, (-vy, vx), after), ux * vx + uy * vy
        if cosine < _TURNED_BACK:
            moved += (end, start)
        elif cosine > _STRAIGHT and before != after:
            moved += (along(end, u, -_LANE_CHANGE * distance(a, b)), along(start, v, _LANE_CHANGE * distance(b, c)))
        elif before == after:
            moved.append(along(b, (-uy - vy, ux + vx), before / (1 + cosine)))
        else:  # where the two lanes meet
            moved.append(along(end, u, (before * cosine - after) / (ux * vy - uy * vx)))
    return [*moved, points[-1]]


def length_of(line: Sequence[Point]) -> float:
    return fsum(starmap(distance, pairwise(line)))


def evenly(line: Sequence[Point], steps: int) -> list[Point]:
    """Returns a line's two ends, and the points that part it into so many equal steps."""
    gone, points = [0.0, *accumulate(starmap(distance, pairwise(line)))], [line[0]]
    for step in range(1, steps):
        at = bisect_left(gone, way := gone[-1] * step / steps)
        points.append(between(line[at - 1], line[at], (way - gone[at - 1]) / (gone[at] - gone[at - 1])))
    return [*points, line[-1]]


def angles(line: Sequence[Point]) -> Iterator[float]:
    """Yields how far a line turns at each inner point, in radians: twice the arcsine of half a chord, by series."""
    chords = starmap(distance, pairwise(starmap(direction, pairwise(line))))
    return (chord * (1.0 + chord * chord * (1 / 24 + chord * chord * 3.0 / 640.0)) for chord in chords)


def turning(line: Sequence[Point]) -> float:
    """Returns how much a line turns, to left and right together, in whole turns."""
    return fsum(angles(line)) / 2 / pi


def is_clear(p: Point, others: Sequence[Point], least: float) -> bool:
    x, y = p
    return all((a - x) * (a - x) + (b - y) * (b - y) >= least * least for a, b in others)
