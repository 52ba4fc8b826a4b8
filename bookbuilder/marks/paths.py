"""Path data, and small figures made of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from bookbuilder.base.geometry import Box, Point, along, heading
from bookbuilder.base.lines.splines import Cubic
from bookbuilder.typeset.fonts import Contour

KAPPA = 0.5523  # the handle that makes a cubic curve a quarter circle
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


def polylines(runs: Iterable[Sequence[Sequence[float]]], ending: str = "") -> PathData:
    """Through points that are whole numbers already. With the `ending` "h", each is closed."""
    every = list(runs)
    steps = "".join("m" + "l" * (len(run) - 1) + ending for run in every)
    return PathData(steps, tuple(chain.from_iterable(chain.from_iterable(every))))


def points_of(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def curve(start: Point, one: Point, two: Point, end: Point) -> PathData:
    return _through("mc", (start, one, two, end))


def cubics(runs: Iterable[Sequence[Cubic]], ending: str = "") -> PathData:
    """Each run of curves end to end, in whole numbers."""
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
    steps, numbers = [], list[float]()
    for contour in contours:
        numbers += (pen := contour[0][0])
        for segment in contour[1:]:
            (x, y), (cx, cy), (ex, ey) = pen, segment[0], (pen := segment[-1])
            handles = ((x + 2 * cx) / 3, (y + 2 * cy) / 3, (ex + 2 * cx) / 3, (ey + 2 * cy) / 3)
            numbers += (*handles, ex, ey) if len(segment) == 2 else chain.from_iterable(segment)
        steps.append("m" + "".join("c" if len(segment) > 1 else "l" for segment in contour[1:]) + "h")
    return PathData("".join(steps), tuple(map(round, numbers)))
