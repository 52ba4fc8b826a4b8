"""Joins segments into pen strokes, with true arcs and rounded corners. Units are a grid's."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import atan2, hypot, tan

from bookbuilder.geometry import Point, between

Radius = Callable[[Point, Point], float] | None
"""The radius, about the origin, of the way between two points, or 0 if it is straight. None if all are."""


def chains(segments: Sequence[tuple[Point, Point]]) -> list[list[Point]]:
    """Segments end to end, broken wherever three or more meet. A ring ends where it starts."""
    ways: dict[Point, list[Point]] = {}
    for a, b in segments:
        ways.setdefault(a, []).append(b)
        ways.setdefault(b, []).append(a)
    stops = {point: onward for point, onward in ways.items() if len(onward) != 2}
    found = []
    for first, rest in (*stops.items(), *ways.items()):
        while rest:
            chain, point, onward = [first], first, rest
            while onward:
                last, point = point, onward.pop()
                chain.append(point)
                (onward := ways[point]).remove(last)
                if point in stops:
                    break
            found.append(chain)
    return found


def toward(a: Point, b: Point, share: float, radius: float) -> Point:
    x, y = between(a, b, share)
    stretch = radius / hypot(x, y) if radius else 1
    return x * stretch, y * stretch


def step(a: Point, b: Point, radius: float) -> str:
    """The pen's move from one point to the next."""
    if not radius:
        return f"{round(b[0])} {round(b[1])} l"
    k = 4 / 3 * tan(atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]) / 4)
    handles = (a[0] - k * a[1], a[1] + k * a[0], b[0] + k * b[1], b[1] - k * b[0])
    return "{} {} {} {} {} {} c".format(*map(round, (*handles, *b)))


def _without_straight_joints(points: Sequence[Point], radius: Radius) -> list[Point]:
    kept = [a := points[0]]
    for b, c in pairwise(points[1:]):
        ux, uy, vx, vy = b[0] - a[0], b[1] - a[1], c[0] - b[0], c[1] - b[1]
        if abs(ux * vy - uy * vx) > 0.004 * (ux * vx + uy * vy) or (radius and (radius(a, b) or radius(a, c))):
            kept.append(a := b)
    return [*kept, points[-1]]


def stroke(points: Sequence[Point], radius: Radius = None, rounding: float = 0, pull: float = 0.6) -> str:
    """Each corner is rounded from `rounding` before it; `pull` is how far the curve leans into it."""
    if points[0] == points[-1]:  # start a ring along a side, so that every corner is a joint
        middle = toward(points[0], points[1], 0.5, radius(points[0], points[1]) if radius else 0)
        points = [middle, *points[1:], middle]
    pen = points[0]
    data = [f"{round(pen[0])} {round(pen[1])} m"]
    points = _without_straight_joints(points, radius)
    radii = [radius(a, b) for a, b in pairwise(points)] if radius else [0] * (len(points) - 1)
    for last, corner, following, before, after in zip(points, points[1:], points[2:], radii, radii[1:]):
        if not rounding or (before and after):
            data.append(step(pen, corner, before))
            pen = corner
            continue
        x, y = corner
        ux, uy, vx, vy = last[0] - x, last[1] - y, following[0] - x, following[1] - y
        back, on = hypot(ux, uy), hypot(vx, vy)
        reach = min(rounding, back / 2, on / 2)
        x0, y0 = (
            toward(corner, last, reach / back, before) if before else (x + ux * reach / back, y + uy * reach / back)
        )
        x3, y3 = toward(corner, following, reach / on, after) if after else (x + vx * reach / on, y + vy * reach / on)
        if abs(pen[0] - x0) + abs(pen[1] - y0) > 1:
            data.append(step(pen, (x0, y0), before))
        handles = (
            f"{round(x0 + (x - x0) * pull)} {round(y0 + (y - y0) * pull)} "
            f"{round(x3 + (x - x3) * pull)} {round(y3 + (y - y3) * pull)}"
        )
        data.append(f"{handles} {round(x3)} {round(y3)} c")
        pen = (x3, y3)
    data.append(step(pen, points[-1], radii[-1]))
    return " ".join(data)


def strokes(segments: Sequence[tuple[Point, Point]], radius: Radius = None, rounding: float = 0) -> str:
    if radius or rounding:
        return " ".join([stroke(chain, radius, rounding) for chain in chains(segments)])
    data = []
    for chain in chains(segments):
        move = "m"
        for x, y in chain:
            data.append(f"{x} {y} {move}")
            move = "l"
        if chain[0] == chain[-1]:
            data.append("h")
    return " ".join(data)
