"""Path data: simple outlines, and segments joined into pen strokes with true curves and rounded corners."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from math import atan2, hypot, tan

from bookbuilder.base.geometry import KAPPA, Box, Point, along, heading
from bookbuilder.base.lines import Arc, Cubic, Curve, Polyline, Spline, chains, point_along
from bookbuilder.typeset.fonts import Contour

Curves = Mapping[tuple[Point, Point], Curve]
"""The curve of each segment that is not straight, under one of the segment's two directions."""

_PULL = 0.6  # how far the curve of a rounded corner leans into it
_STRAIGHT = 0.004  # radians; a joint that turns less is no corner
POINTS = {"m": 1, "l": 1, "c": 3, "h": 0}


@dataclass(frozen=True, slots=True)
class PathData:
    """Steps that move, draw a line, draw a cubic curve or close (see POINTS), and the x and y of all their points."""

    steps: str = ""
    numbers: tuple[float, ...] = ()
    is_whole: bool = True  # if not, they count to two decimal places

    def __bool__(self) -> bool:
        return bool(self.steps)

    def __add__(self, other: "PathData") -> "PathData":
        return combined((self, other))


CLOSE = PathData("h")


def combined(parts: Iterable[PathData]) -> PathData:
    every = list(parts)
    numbers = tuple(chain.from_iterable(part.numbers for part in every))
    return PathData("".join(part.steps for part in every), numbers, all(part.is_whole for part in every))


def _through(steps: str, points: Iterable[Point]) -> PathData:
    return PathData(steps, tuple(chain.from_iterable(points)), False)


def line(*points: Point) -> PathData:
    return _through("m" + "l" * (len(points) - 1), points)


def polygon(points: Iterable[Point]) -> PathData:
    return line(*points) + CLOSE


def lines(runs: Iterable[Iterable[Point]]) -> PathData:
    return combined(line(*run) for run in runs)


def boxes(some: Iterable[Box]) -> PathData:
    return combined(polygon(box.corners) for box in some)


def polylines(runs: Iterable[Sequence[Sequence[float]]], ending: str = "") -> PathData:
    """A line through each run of points, which are whole numbers already. The `ending` "h" closes each."""
    every = list(runs)
    steps = "".join("m" + "l" * (len(run) - 1) + ending for run in every)
    return PathData(steps, tuple(chain.from_iterable(chain.from_iterable(every))))


def points_of(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def fine(data: PathData) -> PathData:
    """The same path, with its fractions kept when it is written."""
    return PathData(data.steps, data.numbers, False)


def mapped(data: PathData, move: Callable[[Point], Point]) -> PathData:
    """A path with each of its points moved."""
    return _through(data.steps, map(move, points_of(data.numbers)))


def curve(start: Point, one: Point, two: Point, end: Point) -> PathData:
    return _through("mc", (start, one, two, end))


def cubics(runs: Iterable[Sequence[Cubic]], ending: str = "") -> PathData:
    """A stroke along each run of curves, in whole numbers. The `ending` "h" closes each."""
    every = list(runs)
    points = (p for run in every for p in (run[0][0], *(p for cubic in run for p in cubic[1:])))
    steps = "".join("m" + "c" * len(run) + ending for run in every)
    return PathData(steps, tuple(map(round, chain.from_iterable(points))))


def rounded(box: Box, radius: float) -> PathData:
    radius = min(radius, box.width / 2, box.height / 2)
    near, points = radius * (1 - KAPPA), list[Point]()
    ways = ((0, 1), (-1, 0), (0, -1), (1, 0))
    for corner, inward, onward in zip(box.corners, ways, (ways[3], *ways)):
        points += (along(corner, inward, radius), along(corner, inward, near))
        points += (along(corner, onward, near), along(corner, onward, radius))
    return _through("mclclclch", points)


def circle(center: Point, radius: float) -> PathData:
    return rounded(Box.at(center, 2 * radius), radius)


def star(center: Point, radius: float, points: int = 5, waist: float = 0.48) -> PathData:
    spokes = range(2 * points)
    return polygon(along(center, heading(0.25 + k / len(spokes)), radius * (waist if k % 2 else 1)) for k in spokes)


def arrowhead(tip: Point, direction: Point, length: float) -> PathData:
    base, across = along(tip, direction, -length), (-direction[1], direction[0])
    return polygon([tip, along(base, across, 0.56 * length), along(base, across, -0.56 * length)])


def glyph(contours: Iterable[Contour]) -> PathData:
    """A glyph's outline, with its quadratic curves raised to cubic ones."""
    steps, numbers = [], list[float]()
    for contour in contours:
        numbers += (pen := contour[0][0])
        for segment in contour[1:]:
            (x, y), (cx, cy), (ex, ey) = pen, segment[0], (pen := segment[-1])
            handles = ((x + 2 * cx) / 3, (y + 2 * cy) / 3, (ex + 2 * cx) / 3, (ey + 2 * cy) / 3)
            numbers += (*handles, ex, ey) if len(segment) == 2 else chain.from_iterable(segment)
        steps.append("m" + "".join("c" if len(segment) > 1 else "l" for segment in contour[1:]) + "h")
    return PathData("".join(steps), tuple(map(round, numbers)))


def _curves_along(points: Sequence[Point], curves: Curves) -> list[Curve | None]:
    if not curves:
        return [None] * (len(points) - 1)
    return [curves.get((a, b)) or ((back := curves.get((b, a))) and back.reversed()) for a, b in pairwise(points)]


def _curved_steps(a: Point, b: Point, curve: Curve) -> tuple[str, tuple[float, ...]]:
    """The steps along a curve from `a` to `b`, and the x and y of all their points but the last."""
    if not isinstance(curve, Arc):
        count = len(curve.points) + 1
        steps = "l" * count if isinstance(curve, Polyline) else "c" * (count // 3)
        return steps, tuple(chain.from_iterable(curve.points))
    cx, cy = curve.center
    ax, ay, bx, by = a[0] - cx, a[1] - cy, b[0] - cx, b[1] - cy
    k = 4 / 3 * tan(atan2(ax * by - ay * bx, ax * bx + ay * by) / 4)
    return "c", (a[0] - k * ay, a[1] + k * ax, b[0] + k * by, b[1] - k * bx)


class Tracer:
    """Gathers strokes into one path of whole numbers. Each corner is rounded from `rounding` before it."""

    def __init__(self, rounding: float = 0, pull: float = _PULL) -> None:
        self._rounding, self._pull = rounding, pull
        self._steps: list[str] = []
        self._numbers: list[float] = []

    def path(self) -> PathData:
        return PathData("".join(self._steps), tuple(map(round, self._numbers)))

    def close(self) -> None:
        self._steps.append("h")

    def _step(self, a: Point, b: Point, curve: Curve | None) -> None:
        steps, handles = _curved_steps(a, b, curve) if curve else ("l", ())
        self._steps.append(steps)
        self._numbers += (*handles, *b)

    def stroke(self, points: Sequence[Point], curves: Sequence[Curve | None]) -> None:
        """Adds a stroke through the points. `curves` has one entry for each step from a point to the next."""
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
            # Only straight sides, or a straight side and an arc, meet in a corner. Other curves flow into each other.
            flows = (before and after) or isinstance(before or after, Spline | Polyline)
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
        if before or after or abs(ux * vy - uy * vx) > _STRAIGHT * (ux * vx + uy * vy):
            kept.append(a := b)
            kept_curves.append(before)
    return [*kept, points[-1]], [*kept_curves, curves[-1]]


def traced(runs: Iterable[Sequence[Point]], rounding: float = 0) -> PathData:
    """A stroke in whole numbers through each run of points, whose corners are rounded from `rounding` before them."""
    tracer = Tracer(rounding)
    for run in runs:
        tracer.stroke(run, [None] * (len(run) - 1))
    return tracer.path()


def segment(a: tuple[int, int], b: tuple[int, int], curve: Curve | None) -> PathData:
    steps, handles = _curved_steps(a, b, curve) if curve else ("l", ())
    return PathData("m" + steps, (*a, *map(round, handles), *b))


def strokes(segments: Sequence[tuple[Point, Point]], curves: Curves, rounding: float = 0) -> PathData:
    """Joins segments that meet into long pen strokes."""
    found = chains(segments)
    if not curves and not rounding:
        steps = "".join(["m" + "l" * (len(points) - 1) + "h" * (points[0] == points[-1]) for points in found])
        return PathData(steps, tuple(map(round, chain.from_iterable(chain.from_iterable(found)))))
    tracer = Tracer(rounding)
    for points in found:
        tracer.stroke(points, _curves_along(points, curves))
    return tracer.path()


def area(loops: Iterable[Sequence[Point]], curves: Curves, rounding: float = 0) -> PathData:
    """A path to be filled, from loops that end where they start."""
    tracer = Tracer(rounding)
    for loop in loops:
        tracer.stroke(loop, _curves_along(loop, curves))
        tracer.close()
    return tracer.path()
