"""Joins segments into pen strokes, with true arcs and rounded corners. Units are a grid's."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import atan2, hypot, tan

from bookbuilder.geometry import Point, between, distance

Radius = Callable[[Point, Point], float]
"""The radius, about the origin, of the way between two points; 0 if it is straight."""


def straight(_a: Point, _b: Point) -> float:
    return 0


def chains(segments: Sequence[tuple[Point, Point]]) -> list[list[Point]]:
    """Segments end to end, broken wherever three or more meet. A ring ends where it starts."""
    ways: defaultdict[Point, list[Point]] = defaultdict(list)
    for a, b in segments:
        ways[a].append(b)
        ways[b].append(a)
    stops = {point for point, onward in ways.items() if len(onward) != 2}
    found = []
    for first in sorted(ways, key=lambda point: point not in stops):
        while ways[first]:
            chain = [first]
            while len(chain) == 1 or (chain[-1] not in stops and chain[-1] != first):
                chain.append(ways[chain[-1]].pop())
                ways[chain[-1]].remove(chain[-2])
            found.append(chain)
    return found


def toward(a: Point, b: Point, share: float, radius: float) -> Point:
    x, y = between(a, b, share)
    stretch = radius / hypot(x, y) if radius else 1
    return x * stretch, y * stretch


def _to(a: Point, b: Point, radius: float) -> str:
    if not radius:
        return f"{b[0]:.0f} {b[1]:.0f} l"
    k = 4 / 3 * tan(atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]) / 4)
    return f"{a[0] - k * a[1]:.0f} {a[1] + k * a[0]:.0f} {b[0] + k * b[1]:.0f} {b[1] - k * b[0]:.0f} {b[0]:.0f} {b[1]:.0f} c"


def _without_straight_joints(points: Sequence[Point], radius: Radius) -> list[Point]:
    kept = [points[0]]
    for b, c in pairwise(points[1:]):
        a = kept[-1]
        ux, uy, vx, vy = b[0] - a[0], b[1] - a[1], c[0] - b[0], c[1] - b[1]
        if abs(ux * vy - uy * vx) > 0.004 * (ux * vx + uy * vy) or radius(a, b):
            kept.append(b)
    return [*kept, points[-1]]


def stroke(points: Sequence[Point], radius: Radius = straight, rounding: float = 0, pull: float = 0.6) -> str:
    """Each corner is rounded from `rounding` before it; `pull` is how far the curve leans into it."""
    if points[0] == points[-1]:  # start a ring along a side, so that every corner is a joint
        middle = toward(points[0], points[1], 0.5, radius(points[0], points[1]))
        points = [middle, *points[1:], middle]
    points = _without_straight_joints(points, radius)
    radii = [radius(a, b) for a, b in pairwise(points)]
    pen = points[0]
    data = [f"{pen[0]:.0f} {pen[1]:.0f} m"]
    for last, corner, following, before, after in zip(points, points[1:], points[2:], radii, radii[1:]):
        if not rounding or (before and after):
            data.append(_to(pen, corner, before))
            pen = corner
            continue
        back, on = distance(last, corner), distance(corner, following)
        reach = min(rounding, back / 2, on / 2)
        start, end = toward(corner, last, reach / back, before), toward(corner, following, reach / on, after)
        if distance(pen, start) > 1:
            data.append(_to(pen, start, before))
        (x1, y1), (x2, y2) = between(start, corner, pull), between(end, corner, pull)
        data.append(f"{x1:.0f} {y1:.0f} {x2:.0f} {y2:.0f} {end[0]:.0f} {end[1]:.0f} c")
        pen = end
    data.append(_to(pen, points[-1], radii[-1]))
    return " ".join(data)


def strokes(segments: Sequence[tuple[Point, Point]], radius: Radius = straight, rounding: float = 0) -> str:
    return " ".join([stroke(chain, radius, rounding) for chain in chains(segments)])
