"""The geometry of a pose: frames that carry a head, a hand or a foot, and the limbs between them. Here y runs down."""

from math import sqrt
from typing import NamedTuple

from bookbuilder.art.drawings.outlines import smooth
from bookbuilder.art.paths import CLOSE, PathData, points_of
from bookbuilder.base.geometry import Point, between, heading

_ROUND_END, _HEM = 0.66, 0.16  # how far the handles of a stretch's ends stand out, as shares of its width
_STEP = 0.25  # of a limb, between the points that its sides run through


class Frame(NamedTuple):
    """Where an origin lies, and where one step along x and one along y lead."""

    origin: Point
    across: Point
    down: Point

    def _step(self, x: float, y: float) -> Point:
        return x * self.across[0] + y * self.down[0], x * self.across[1] + y * self.down[1]

    def point(self, point: Point) -> Point:
        x, y = self._step(*point)
        return self.origin[0] + x, self.origin[1] + y

    def within(self, origin: Point, degrees: float = 0, way: int = 1, scale: float = 1) -> "Frame":
        """A frame at one of its points, turned clockwise. A `way` of -1 mirrors what is in it."""
        c, s = (scale * number for number in heading(degrees / 360))
        return Frame(self.point(origin), self._step(way * c, way * s), self._step(-s, c))

    def placed(self, data: PathData) -> PathData:
        return PathData(data.steps, tuple(number for point in points_of(data.numbers) for number in self.point(point)))


UPRIGHT = Frame((0, 0), (1, 0), (0, 1))


class Limb(NamedTuple):
    """An arm or a leg: one curve through its three joints."""

    start: Point
    joint: Point
    end: Point

    def _frame(self, share: float, way: int = 1) -> Frame:
        """The frame at a share of its length, whose y runs along it."""
        handle = between(between(self.start, self.end, 0.5), self.joint, 2)
        (ax, ay), (bx, by) = near, far = between(self.start, handle, share), between(handle, self.end, share)
        length = sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))
        u, v = (bx - ax) / length, (by - ay) / length
        return Frame(between(near, far, share), (way * v, -way * u), (u, v))

    def end_frame(self, way: int) -> Frame:
        return self._frame(1, way)

    def stretch(self, first: float, last: float, first_width: float, last_width: float) -> PathData:
        """The outline of a sleeve, a sock or the limb itself, between two shares of its length."""
        steps = max(round((last - first) / _STEP), 1)
        frames = [self._frame(first + (last - first) * step / steps) for step in range(steps + 1)]
        halves = [(first_width + (last_width - first_width) * step / steps) / 2 for step in range(steps + 1)]
        there, back = ([frame.point((way * half, 0)) for frame, half in zip(frames, halves)] for way in (1, -1))
        hem, top = _HEM * last_width, (-_ROUND_END if first == 0 else _HEM) * first_width
        far = *frames[-1].point((halves[-1] / 2, hem)), *frames[-1].point((-halves[-1] / 2, hem)), *back[-1]
        near = *frames[0].point((-halves[0], top)), *frames[0].point((halves[0], top)), *there[0]
        returning = smooth(back[::-1])
        return smooth(there) + PathData(f"c{returning.steps[1:]}c", (*far, *returning.numbers[2:], *near)) + CLOSE
