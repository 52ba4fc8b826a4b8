"""Makes outlines compact: a few cubic curves in place of many short steps, and a hull of a few corners.

The curves are fitted after Schneider (Graphics Gems, 1990): cut at the corners, fit each stretch by least squares
between given end directions, and halve it at its worst point until it fits. Their points are complex numbers.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.subjects import Curves
from bookbuilder.base.geometry import Box, Point, convex_hull, turn_at

Points = NDArray[np.complex128]

_CORNER = 0.75  # the least turn at a corner, in radians, between the chords on either side of it
_CHORD = 4  # the length of those chords
_LONGEST_STEP = 9  # between the points that a curve is fitted to
_RULED = 70  # a step this long stays straight: a curve through it would wobble
_ROUNDS = 5  # of fitting one curve
_HOPELESS = 12  # tolerances: with a worse miss, more rounds will not help
_HULL_CORNERS = 16


def curves(lines: Iterable[LineString], tolerance: float) -> Curves:
    """Lines and rings as curves that stray no further than `tolerance`. Very short ones are left out."""
    steps, numbers = "", list[int]()
    for line in lines:
        if line.length < 2 * _CHORD:
            continue
        start, *rest = _fitted(line, tolerance)
        if line.is_closed and len(rest[-1]) == 1:  # closing draws that line
            rest.pop()
        steps += "m" + "".join("l" if len(step) == 1 else "c" for step in rest) + "h" * line.is_closed
        numbers += (round(value) for step in (start, *rest) for point in step for value in (point.real, point.imag))
    return Curves(steps, tuple(numbers))


def _fitted(line: LineString, tolerance: float) -> list[list[complex]]:
    """A line's start, and then the points of each step: one for a straight line, and three for a curve."""
    simple = line.simplify(tolerance / 8)
    points = _points(simple.segmentize(_LONGEST_STEP))
    onward, inward = _directions(points, line.is_closed)
    turns = np.abs(np.angle(onward * inward.conjugate()))
    if line.is_closed:  # begin at its sharpest corner
        order = (np.arange(len(points)) + turns.argmax()) % (len(points) - 1)
        points, onward, inward, turns = points[order], onward[order], inward[order], turns[order]
    else:
        turns[[0, -1]] = np.pi
    joints = _points(simple)
    ruled = np.abs(np.diff(joints)) > _RULED
    ends_of_ruled = np.flatnonzero(np.isin(points, [joints[:-1][ruled], joints[1:][ruled]])).tolist()
    cuts = {0, len(points) - 1, *ends_of_ruled}
    for n in (np.flatnonzero(turns[1:-1] > _CORNER) + 1).tolist():  # a corner turns no less than any point near it
        nearby = slice(max(n - 4, 0), n + 5)
        if turns[n] >= turns[nearby][np.abs(points[nearby] - points[n]) < _CHORD].max():
            cuts.add(n)
    # Wherever there is no corner, one curve leaves a point the way that the last came in.
    smooth = np.array([n not in cuts or turn <= _CORNER for n, turn in enumerate(turns)])
    both = (onward + inward) / (np.abs(onward + inward) + 1e-9)
    onward, inward = np.where(smooth, both, onward), np.where(smooth, both, inward)
    stretches = (slice(start, end + 1) for start, end in pairwise(sorted(cuts)))
    return [[points[0]], *(step for s in stretches for step in _steps(points[s], onward[s], inward[s], tolerance))]


def _points(line: BaseGeometry) -> Points:
    return np.asarray(shapely.get_coordinates(line) @ np.array([1, 1j]))


def _directions(points: Points, is_ring: bool) -> tuple[Points, Points]:
    """The unit vectors along a chord from each point, and along a chord to it."""
    along = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
    places = ((along + way) % along[-1] if is_ring else along + way for way in (_CHORD, -_CHORD))
    ahead, behind = (np.interp(place, along, points) for place in places)
    onward, inward = ahead - points, points - behind
    return onward / (np.abs(onward) + 1e-9), inward / (np.abs(inward) + 1e-9)


def _steps(points: Points, onward: Points, inward: Points, tolerance: float) -> Iterator[list[complex]]:
    """The steps for a stretch with no corner. `onward` and `inward` are its directions from and to each point."""
    if len(points) < 3 or _is_straight(points, tolerance / 2):
        yield [complex(points[-1])]
        return
    curve, worst = _cubic(points, complex(onward[0]), -complex(inward[-1]), tolerance)
    if curve:
        yield curve
        return
    for half in (slice(worst + 1), slice(worst, None)):
        yield from _steps(points[half], onward[half], inward[half], tolerance)


def _is_straight(points: Points, tolerance: float) -> bool:
    chord = complex(points[-1] - points[0])
    turned = (points - points[0]) * (chord / abs(chord)).conjugate() if chord else 1j * np.abs(points - points[0])
    along, aside = turned.real, np.abs(turned.imag)
    return bool(aside.max() < tolerance and -tolerance < along.min() and along.max() < abs(chord) + tolerance)


def _cubic(points: Points, leaving: complex, back: complex, tolerance: float) -> tuple[list[complex], int]:
    """The handles and end of a curve that fits; or, if none does, no points and the index of the worst miss.

    `leaving` leads from the start to its handle, and `back` from the end to its own.
    """
    start, end = complex(points[0]), complex(points[-1])
    t = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
    length, lean = t[-1], (leaving * back.conjugate()).real
    t /= length
    for _ in range(_ROUNDS):
        s = 1 - t
        one, two = 3 * s * s * t, 3 * s * t * t
        rest = points - start * (s**3 + one) - end * (two + t**3)
        # The normal equations, for the lengths of the two handles.
        a, b, c = one @ one, lean * (one @ two), two @ two
        p, q = (one @ rest * leaving.conjugate()).real, (two @ rest * back.conjugate()).real
        det = a * c - b * b
        near, far = ((p * c - q * b) / det, (q * a - p * b) / det) if det > 1e-9 else (0, 0)
        if not (0 < near < length and 0 < far < length):
            near = far = length / 3
        first, second = start + near * leaving, end + far * back
        misses = rest - one * near * leaving - two * far * back
        worst = int(np.abs(misses).argmax())
        if abs(misses[worst]) < tolerance:
            return [first, second, end], 0
        if abs(misses[worst]) > _HOPELESS * tolerance:
            break
        # Each point slides along the curve, to where it is nearest.
        speed = 3 * (s * s * (first - start) + 2 * s * t * (second - first) + t * t * (end - second))
        t = np.clip(t + (misses * speed.conjugate()).real / (np.abs(speed) ** 2 + 1e-9), 0, 1)
    return [], min(max(worst, 1), len(points) - 2)


def hull_of(area: BaseGeometry) -> tuple[Point, ...]:
    """A few corners round an area, for packing it among other things: convex, anticlockwise, with its bounds."""
    points = shapely.get_coordinates(area.convex_hull).round().astype(int).tolist()
    bounds = Box.around(corners := list(convex_hull((x, y) for x, y in points)))
    while (count := len(corners)) > _HULL_CORNERS:
        around = [*corners, *corners[:3]]
        fours = zip(corners, around[1:], around[2:], around[3:])
        (_, meeting), n = min((_without_side(*four, bounds), n) for n, four in enumerate(fours))
        corners = [meeting, *(corners[(n + k) % count] for k in range(3, count + 1))]
    return tuple((round(x, 1), round(y, 1)) for x, y in corners)


def _without_side(a: Point, b: Point, c: Point, d: Point, bounds: Box) -> tuple[float, Point]:
    """The area gained by drawing ab and dc on until they meet, and where they do."""
    if (across := turn_at(a, b, d) - turn_at(a, b, c)) <= 0:
        return inf, b
    share = turn_at(a, b, c) / across
    x, y = c[0] + (c[0] - d[0]) * share, c[1] + (c[1] - d[1]) * share
    inside = bounds.left <= x <= bounds.right and bounds.bottom <= y <= bounds.top
    return (turn_at(b, (x, y), c) if inside else inf), (x, y)
