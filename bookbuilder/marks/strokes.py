"""Joins segments into pen strokes, with true curves and rounded corners. Their points are rounded to whole units."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from math import atan2, hypot, tan

from bookbuilder.base.geometry import Point
from bookbuilder.base.lines.curves import Arc, Curve, Polyline, Spline, chains, point_along
from bookbuilder.marks.paths import PathData

Curves = Mapping[tuple[Point, Point], Curve]
"""Of the segments that are not straight, each under one of its two directions."""

PULL = 0.6  # how far the curve of a rounded corner leans into it


def curves_along(points: Sequence[Point], curves: Curves) -> list[Curve | None]:
    if not curves:
        return [None] * (len(points) - 1)
    return [curves.get((a, b)) or ((back := curves.get((b, a))) and back.reversed()) for a, b in pairwise(points)]


def _handles(a: Point, b: Point, curve: Curve) -> tuple[float, ...]:
    """The x and y of all points of a curve's steps, but the first and the last."""
    if not isinstance(curve, Arc):
        return tuple(chain.from_iterable(curve.points))
    cx, cy = curve.center
    ax, ay, bx, by = a[0] - cx, a[1] - cy, b[0] - cx, b[1] - cy
    k = 4 / 3 * tan(atan2(ax * by - ay * bx, ax * bx + ay * by) / 4)
    return a[0] - k * ay, a[1] + k * ax, b[0] + k * by, b[1] - k * bx


def _steps(curve: Curve, handles: tuple[float, ...]) -> str:
    return "l" * (len(handles) // 2 + 1) if isinstance(curve, Polyline) else "c" * ((len(handles) + 2) // 6)


class Tracer:
    """Gathers strokes into one path."""

    def __init__(self, rounding: float = 0, pull: float = PULL) -> None:
        """Each corner is rounded from `rounding` before it."""
        self._rounding, self._pull = rounding, pull
        self._steps: list[str] = []
        self._numbers: list[float] = []

    def path(self) -> PathData:
        return PathData("".join(self._steps), tuple(map(round, self._numbers)))

    def close(self) -> None:
        self._steps.append("h")

    def _step(self, a: Point, b: Point, curve: Curve | None) -> None:
        if curve:
            self._numbers += (handles := _handles(a, b, curve))
            self._steps.append(_steps(curve, handles))
        else:
            self._steps.append("l")
        self._numbers += b

    def stroke(self, points: Sequence[Point], curves: Sequence[Curve | None]) -> None:
        """`curves` has one entry for each step from a point to the next."""
        if points[0] == points[-1] and not isinstance(curves[0], Spline | Polyline):
            # A ring starts along a side, so that every corner is a joint.
            middle = point_along(points[0], points[1], curves[0], 0.5)
            points, curves = [middle, *points[1:], middle], [*curves, curves[0]]
        steps, numbers, rounding, pull = self._steps, self._numbers, self._rounding, self._pull
        steps.append("m")
        numbers += (pen := points[0])
        points, curves = _without_straight_joints(points, curves)
        if not rounding and not any(curves):
            steps.append("l" * len(curves))
            numbers += chain.from_iterable(points[1:])
            return
        for last, corner, following, before, after in zip(points, points[1:], points[2:], curves, curves[1:]):
            flows = (before or after) and ((before and after) or not isinstance(before or after, Arc))
            if flows or not rounding:
                self._step(pen, corner, before)
                pen = corner
                continue
            x, y = corner
            ux, uy, vx, vy = last[0] - x, last[1] - y, following[0] - x, following[1] - y
            back, on = hypot(ux, uy), hypot(vx, vy)
            reach = min(rounding, back / 2, on / 2)
            x0, y0 = (
                before.at(last, corner, 1 - reach / back) if before else (x + ux * reach / back, y + uy * reach / back)
            )
            x3, y3 = after.at(corner, following, reach / on) if after else (x + vx * reach / on, y + vy * reach / on)
            if abs(pen[0] - x0) + abs(pen[1] - y0) > 1:
                self._step(pen, (x0, y0), before)
            steps.append("c")
            numbers += (x0 + (x - x0) * pull, y0 + (y - y0) * pull, x3 + (x - x3) * pull, y3 + (y - y3) * pull, x3, y3)
            pen = (x3, y3)
        self._step(pen, points[-1], curves[-1])


def _without_straight_joints(
    points: Sequence[Point], curves: Sequence[Curve | None]
) -> tuple[list[Point], list[Curve | None]]:
    kept, kept_curves = [a := points[0]], []
    for b, c, before, after in zip(points[1:], points[2:], curves, curves[1:]):
        ux, uy, vx, vy = b[0] - a[0], b[1] - a[1], c[0] - b[0], c[1] - b[1]
        if before or after or abs(ux * vy - uy * vx) > 0.004 * (ux * vx + uy * vy):
            kept.append(a := b)
            kept_curves.append(before)
    return [*kept, points[-1]], [*kept_curves, curves[-1]]


def segment(a: tuple[int, int], b: tuple[int, int], curve: Curve | None) -> PathData:
    if not curve:
        return PathData("ml", a + b)
    handles = _handles(a, b, curve)
    return PathData("m" + _steps(curve, handles), (*a, *map(round, handles), *b))


def strokes(segments: Sequence[tuple[Point, Point]], curves: Curves, rounding: float = 0) -> PathData:
    found = chains(segments)
    if not curves and not rounding:
        steps = "".join(["m" + "l" * (len(points) - 1) + "h" * (points[0] == points[-1]) for points in found])
        return PathData(steps, tuple(map(round, chain.from_iterable(chain.from_iterable(found)))))
    tracer = Tracer(rounding)
    for points in found:
        tracer.stroke(points, curves_along(points, curves))
    return tracer.path()


def area(loops: Iterable[Sequence[Point]], curves: Curves, rounding: float = 0) -> PathData:
    """From loops that end where they start."""
    tracer = Tracer(rounding)
    for loop in loops:
        tracer.stroke(loop, curves_along(loop, curves))
        tracer.close()
    return tracer.path()
