"""Points and boxes. y runs up, as in a PDF."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import pi, sqrt
from typing import NamedTuple

Point = tuple[float, float]

INCH = 72.0
MM = INCH / 25.4
KAPPA = 0.5523  # the handle that makes a cubic curve a quarter circle
_SERIES_TERMS = tuple(map(float, range(32, 0, -1)))


@lru_cache(maxsize=4096)
def heading(turns: float) -> Point:
    """The unit vector so many turns anticlockwise from east.

    By series, because `math.sin` may differ in its last bit between machines and mazes must not.
    """
    angle = (turns - round(turns)) * 2 * pi
    x, y = 1.0, 0.0
    for k in _SERIES_TERMS:
        x, y = 1.0 - y * angle / k, x * angle / k
    return x, y


def clamped(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


def distance(p: Point, q: Point) -> float:
    dx, dy = p[0] - q[0], p[1] - q[1]
    return sqrt(dx * dx + dy * dy)


def cosine_at(corner: Point, p: Point, q: Point) -> float:
    """The cosine of the angle that two points make at a corner."""
    x, y = corner
    return ((p[0] - x) * (q[0] - x) + (p[1] - y) * (q[1] - y)) / distance(p, corner) / distance(q, corner)


def along(p: Point, direction: Point, length: float) -> Point:
    return p[0] + direction[0] * length, p[1] + direction[1] * length


def direction(p: Point, q: Point) -> Point:
    """The unit vector from `p` toward `q`."""
    dx, dy = q[0] - p[0], q[1] - p[1]
    length = sqrt(dx * dx + dy * dy)
    return dx / length, dy / length


def between(p: Point, q: Point, share: float) -> Point:
    return p[0] + (q[0] - p[0]) * share, p[1] + (q[1] - p[1]) * share


def turn_at(a: Point, b: Point, c: Point) -> float:
    """Twice the area of the triangle: positive if the way from `a` through `b` to `c` turns left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def convex_hull(points: Iterable[Point]) -> tuple[Point, ...]:
    """The corners of the hull, anticlockwise."""

    def half(ordered: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in ordered:
            while len(kept) > 1:
                (x0, y0), (x1, y1) = kept[-2], kept[-1]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):  # it turns left
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted(set(points))
    return *half(ordered), *half(reversed(ordered))


def is_in_convex(p: Point, corners: Sequence[Point]) -> bool:
    """Whether a point is inside a convex polygon whose corners run anticlockwise."""
    return all(turn_at(corners[n - 1], corner, p) > 0 for n, corner in enumerate(corners))


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def at(cls, center: Point, width: float, height: float | None = None) -> "Box":
        (x, y), w, h = center, width / 2, (width if height is None else height) / 2
        return cls(x - w, y - h, x + w, y + h)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def center(self) -> Point:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def longer_side(self) -> float:
        return max(self.width, self.height)

    @property
    def corners(self) -> list[Point]:
        left, bottom, right, top = self
        return [(left, bottom), (right, bottom), (right, top), (left, top)]

    def overlaps(self, other: "Box") -> bool:
        left, bottom, right, top = other
        return self.left < right and left < self.right and self.bottom < top and bottom < self.top

    def gap_to(self, other: "Box") -> float:
        across = max(self.left - other.right, other.left - self.right, 0)
        down = max(self.bottom - other.top, other.bottom - self.top, 0)
        return distance((0, 0), (across, down))

    def inset(self, x: float, y: float | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.left + x, self.bottom + y, self.right - x, self.top - y)

    def less(self, left: float = 0, bottom: float = 0, right: float = 0, top: float = 0) -> "Box":
        """The box with so much taken off each side."""
        return Box(self.left + left, self.bottom + bottom, self.right - right, self.top - top)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.left + dx, self.bottom + dy, self.right + dx, self.top + dy)

    def head(self, height: float) -> "Box":
        """The strip of that height along its top."""
        return self._replace(bottom=self.top - height)

    def foot(self, height: float) -> "Box":
        """The strip of that height along its bottom."""
        return self._replace(top=self.bottom + height)

    def band(self, upper: float, lower: float) -> "Box":
        """The part between two shares of the height, counted from the top."""
        return self._replace(top=self.top - upper * self.height, bottom=self.top - lower * self.height)

    def tiles(self, columns: int, rows: int, gap: float, mirrored: bool = False) -> list["Box"]:
        """The box cut into equal parts, in reading order."""
        w, h = (self.width + gap) / columns, (self.height + gap) / rows
        first = Box(self.left, self.top - h + gap, self.left + w - gap, self.top)
        order = range(columns)[:: -1 if mirrored else 1]
        return [first.moved(column * w, -row * h) for row in range(rows) for column in order]


class Transform(NamedTuple):
    """Scales about the origin, then moves."""

    scale: float = 1
    dx: float = 0
    dy: float = 0

    @classmethod
    def fitting(cls, inner: Box, outer: Box) -> "Transform":
        """The transform that centers `inner` in `outer`, as large as fits."""
        scale = min(outer.width / inner.width, outer.height / inner.height)
        (x, y), (to_x, to_y) = inner.center, outer.center
        return cls(scale, to_x - x * scale, to_y - y * scale)

    @property
    def inverse(self) -> "Transform":
        return Transform(1 / self.scale, -self.dx / self.scale, -self.dy / self.scale)

    def point(self, p: Point) -> Point:
        return p[0] * self.scale + self.dx, p[1] * self.scale + self.dy

    def box(self, box: Box) -> Box:
        return Box(*self.point(box[:2]), *self.point(box[2:]))

    def moved(self, dx: float, dy: float) -> "Transform":
        return Transform(self.scale, self.dx + dx, self.dy + dy)
