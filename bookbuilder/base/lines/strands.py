"""Lays a walk that retraces its steps as strands side by side, so that the eye can follow it."""

from collections.abc import Sequence
from functools import cmp_to_key
from itertools import pairwise
from math import atan2, pi

from bookbuilder.base.geometry import Point, along, direction, distance

_JOG = 0.22  # of a step: where a strand begins to change its lane on a straight
_TURNED_BACK, _STRAIGHT = -0.9, 0.75  # cosines


def _turn(a: Point, b: Point, c: Point) -> float:
    """In radians, to the left."""
    (ux, uy), (vx, vy) = direction(a, b), direction(b, c)
    return pi if a == c else atan2(ux * vy - uy * vx, ux * vx + uy * vy)


def _parting(one: Sequence[Point], two: Sequence[Point]) -> float:
    """Of two walks that set out together: above nought if the first leaves the second on its right."""
    for n in range(2, min(len(one), len(two))):
        if one[n] != two[n]:
            return _turn(one[n - 2], one[n - 1], one[n]) - _turn(one[n - 2], one[n - 1], two[n])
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
    """The most times that it takes any one step, either way."""
    times: dict[frozenset[object], int] = {}
    for step in map(frozenset, pairwise(walk)):
        times[step] = times.get(step, 0) + 1
    return max(times.values(), default=1)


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
            moved += (along(end, u, -_JOG * distance(a, b)), along(start, v, _JOG * distance(b, c)))
        elif before == after:
            moved.append(along(b, (-uy - vy, ux + vx), before / (1 + cosine)))
        else:  # where the two lanes meet
            moved.append(along(end, u, (before * cosine - after) / (ux * vy - uy * vx)))
    return [*moved, points[-1]]
