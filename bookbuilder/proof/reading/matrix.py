"""PDF's coordinates: matrices and boxes."""

from collections.abc import Iterable
from typing import NamedTuple

from bookbuilder.base.geometry import Box


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @classmethod
    def of(cls, numbers: Iterable[float]) -> "Matrix":
        a, b, c, d, e, f = map(float, numbers)
        return cls(a, b, c, d, e, f)

    def __matmul__(self, then: "Matrix") -> "Matrix":
        a, b, c, d, e, f = then
        return Matrix(
            self.a * a + self.b * c,
            self.a * b + self.b * d,
            self.c * a + self.d * c,
            self.c * b + self.d * d,
            self.e * a + self.f * c + e,
            self.e * b + self.f * d + f,
        )

    def box(self, box: Box) -> Box:
        a, b, c, d, e, f = self
        return Box.around((x * a + y * c + e, x * b + y * d + f) for x, y in box.corners)


def rectangle(numbers: Iterable[float]) -> Box:
    """A PDF box may name any two opposite corners."""
    x0, y0, x1, y1 = map(float, numbers)
    return Box.around([(x0, y0), (x1, y1)])


def overhang(box: Box, frame: Box) -> float:
    """The furthest that a box sticks out of a frame; zero or less if it lies within."""
    return max(frame.left - box.left, frame.bottom - box.bottom, box.right - frame.right, box.top - frame.top)
