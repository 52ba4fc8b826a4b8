"""Where the sheets lie in a square picture. Lengths are those of a page, whose middle is at the origin."""

from math import ceil, cos, radians, sin
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point

_GAP = 0.07  # of a page's shorter side


class _Fan(NamedTuple):
    """Of the pages behind a cover. A pair's place is across in widths, up in heights, and its turn in degrees."""

    scale: float
    middle: float  # how far up the odd one lies
    pair: tuple[float, float, float]  # where there is one
    pairs: tuple[tuple[float, float, float], ...]  # and where there are two


_UPRIGHT = _Fan(0.76, 0.68, (0.55, 0.42, 14), ((0.37, 0.58, 11), (0.6, 0.14, 20)))
_WIDE = _Fan(0.72, 1.02, (0.42, 0.66, 9), ((0.36, 0.92, 9), (0.46, 0.42, 15)))


class Lie(NamedTuple):
    """How one sheet lies."""

    center: Point
    degrees: float = 0  # anticlockwise
    scale: float = 1

    def point(self, p: Point) -> Point:
        c, s = self.scale * cos(radians(self.degrees)), self.scale * sin(radians(self.degrees))
        return self.center[0] + c * p[0] - s * p[1], self.center[1] + s * p[0] + c * p[1]

    def mirrored(self) -> "Lie":
        return Lie((-self.center[0], self.center[1]), -self.degrees, self.scale)


def _is_wide(page: Box) -> bool:
    return page.width > 1.1 * page.height


def fanned(page: Box, count: int) -> list[Lie]:
    """The cover, and then as many of so many pages as spread out well behind it, from the front to the back."""
    if count == 1:
        return [Lie((-0.3 * page.width, -0.22 * page.height), 3), Lie((0.36 * page.width, 0.3 * page.height), -5, 0.92)]
    scale, middle, pair, pairs = _WIDE if _is_wide(page) else _UPRIGHT
    lies = [] if count in (2, 4) else [Lie((0, middle * page.height), 0, scale)]
    for across, up, degrees in pairs if count > 3 else [pair]:
        right = Lie((across * page.width, up * page.height), -degrees, scale)
        lies += (right.mirrored(), right)
    return [Lie((0, 0)), *lies]


def side_by_side(page: Box) -> list[Lie]:
    """Two, as large as a square lets them be with only their margins overlapping."""
    if _is_wide(page):
        x, y = 0.11 * page.width, 0.525 * page.height
    else:
        x, y = 0.485 * page.width, max(0.92 * page.width - 0.52 * page.height, 0)
    return [Lie((-x, y), 2.5), Lie((x, -y), -2.5)]


def in_rows(page: Box, count: int) -> list[Lie]:
    """In as many columns as leaves them largest."""
    gap = _GAP * min(page.width, page.height)
    width, height = page.width + gap, page.height + gap
    across = min(range(1, count + 1), key=lambda n: max(n * width, ceil(count / n) * height))
    rows = [min(across, count - first) for first in range(0, count, across)]
    return [Lie(((n - (row - 1) / 2) * width, -down * height)) for down, row in enumerate(rows) for n in range(row)]
