"""Where sheets lie in a picture: fanned behind a cover, in rows, or side by side."""

from math import ceil, cos, radians, sin
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform

_WIDE = 1.1  # the least width of a wide page, to a height of 1
_ROW_GAP = 0.07  # of a page's shorter side
_COVER_TILT = 2  # degrees
# From one page of a spread to the next: across in widths, down in heights, and in degrees.
_UPRIGHT_STEP, _WIDE_STEP, _STEP_TILT = (0.5, -0.04), (0.3, -0.4), 5
_SPREADS = {1: (0.5,), 2: (-0.6, 0.6), 3: (-1, 0, 1)}  # how far aside each of so many pages is fanned


class _Fan(NamedTuple):
    """A cover and the pages behind it, in shares of their room."""

    cover_width: float  # at most
    page: tuple[float, float]  # the most width and height of a page
    # Across, down and degrees, from the front to the back. The first few must look well alone.
    pages: tuple[tuple[float, float, float], ...]


_UPRIGHT_FAN = _Fan(
    cover_width=0.66,
    page=(0.37, 0.62),
    pages=((0.775, 0.33, -6), (0.735, 0.665, -11), (0.68, 0.305, -2), (0.6, 0.3, 1), (0.63, 0.69, -5)),
)
_WIDE_FAN = _Fan(
    cover_width=0.7,
    page=(0.44, 0.46),
    pages=((0.765, 0.29, -7), (0.77, 0.7, -10), (0.26, 0.25, 5), (0.52, 0.23, -1), (0.76, 0.5, -8)),
)
_LONE_PAGE = _Fan(cover_width=0, page=(0.56, 0.86), pages=((0.68, 0.42, -6),))


class SheetPlace(NamedTuple):
    """How one sheet lies. Lengths are those of a page whose middle is at the origin."""

    center: Point
    degrees: float = 0  # anticlockwise
    scale: float = 1

    def point(self, p: Point) -> Point:
        c, s = self.scale * cos(radians(self.degrees)), self.scale * sin(radians(self.degrees))
        return self.center[0] + c * p[0] - s * p[1], self.center[1] + s * p[0] + c * p[1]

    def corners(self, page: Box) -> list[Point]:
        return list(map(self.point, Box.at((0, 0), page.width, page.height).corners))

    def mirrored(self, x: float) -> "SheetPlace":
        return SheetPlace((2 * x - self.center[0], self.center[1]), -self.degrees, self.scale)


def _is_wide(page: Box) -> bool:
    return page.width > _WIDE * page.height


def fitted(page: Box, places: list[SheetPlace], room: Box) -> list[SheetPlace]:
    """The places, scaled together so that their sheets are as large as the room allows."""
    at = Transform.fitting(Box.around(corner for place in places for corner in place.corners(page)), room)
    return [SheetPlace(at.point(place.center), place.degrees, place.scale * at.scale) for place in places]


def _largest(page: Box, width: float, height: float) -> float:
    return min(width / page.width, height / page.height)


def fanned(page: Box, count: int, room: Box) -> list[SheetPlace]:
    """Places for a large cover and for up to five of so many pages behind it, from the front to the back."""
    fan = _WIDE_FAN if _is_wide(page) else _UPRIGHT_FAN
    scale = _largest(page, fan.cover_width * room.width, room.height)
    middle = room.bottom + scale * page.height / 2 if fan is _WIDE_FAN else room.center[1]
    places = [SheetPlace((room.left + scale * page.width / 2, middle), _COVER_TILT, scale)]
    fan = _LONE_PAGE if count == 1 else fan
    scale = _largest(page, fan.page[0] * room.width, fan.page[1] * room.height)
    for across, down, degrees in fan.pages[:count]:
        places.append(SheetPlace((room.left + across * room.width, room.top - down * room.height), degrees, scale))
    return fitted(page, places, room)


def spread(page: Box, count: int, cover_room: Box, room: Box) -> list[SheetPlace]:
    """Places for a cover in one room, and for up to three of so many pages in a fan in another."""
    turns = _SPREADS[min(count, 2 if _is_wide(page) else 3)]
    across, down = _WIDE_STEP if _is_wide(page) else _UPRIGHT_STEP
    pages = [SheetPlace((across * turn * page.width, -down * turn * page.height), -_STEP_TILT * turn) for turn in turns]
    return fitted(page, [SheetPlace((0, 0), _COVER_TILT)], cover_room) + fitted(page, pages, room)


def side_by_side(page: Box) -> list[SheetPlace]:
    """Places for two pages, as large as a square lets them be with only their margins overlapping."""
    if _is_wide(page):
        x, y = 0.11 * page.width, 0.525 * page.height
    else:
        x, y = 0.485 * page.width, max(0.92 * page.width - 0.52 * page.height, 0)
    return [SheetPlace((-x, y), degrees=2.5), SheetPlace((x, -y), degrees=-2.5)]


def in_rows(page: Box, count: int) -> list[SheetPlace]:
    """Places for so many pages, in as many columns as leaves them largest."""
    gap = _ROW_GAP * min(page.width, page.height)
    width, height = page.width + gap, page.height + gap
    across = min(range(1, count + 1), key=lambda n: max(n * width, ceil(count / n) * height))
    rows = [min(across, count - first) for first in range(0, count, across)]
    centers = (((n - (row - 1) / 2) * width, -down * height) for down, row in enumerate(rows) for n in range(row))
    return list(map(SheetPlace, centers))
