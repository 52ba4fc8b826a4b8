"""The pixels under one maze, each sorted into a tone and found by the mesh's own coordinates."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, sqrt
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image, ImageChops

from bookbuilder.base.geometry import Box, Point, Transform

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PAPER, ROUTE, WALL = range(3)
# As PDFium shows them: black ink is 0 to 35, routes are up to 135, an answer's walls 148 to 165, and tints 170 up.
IN_A_PUZZLE = [WALL if grey < 46 else ROUTE if grey < 163 else PAPER for grey in range(256)]
IN_AN_ANSWER = [ROUTE if grey < 141 else WALL if grey < 215 else PAPER for grey in range(256)]
# In a picture a way is pale, and whatever is darker is ink: its edges, a thing on it, or a dark ground.
IN_A_PICTURE = [WALL if grey < 160 else PAPER for grey in range(256)]
ANY_INK = [WALL if grey < 215 else PAPER for grey in range(256)]

_PALEST_WALL = 141
_MIDDLE, _ROWS = 0.76, 3  # walls' ink is looked for in this share of a maze, in one of so many rows
_RIVAL = 0.6  # of the edges that the commonest ink has


def _with_colored_walls(maze: Image.Image) -> list[int]:
    """The tone of each grey in a puzzle. Its walls may have a color: they are the dark ink with the most edges."""
    middle = Box.at((maze.width / 2, maze.height / 2), _MIDDLE * maze.width, _MIDDLE * maze.height)
    rows = maze.resize((ceil(middle.width), ceil(middle.height / _ROWS)), Image.Resampling.NEAREST, middle)
    edges = rows.histogram(ImageChops.difference(rows, ImageChops.offset(rows, 1, 0)))[:_PALEST_WALL]
    inks = {grey for grey, count in enumerate(edges) if count > _RIVAL * max(edges)}
    return [WALL if grey in inks else tone for grey, tone in enumerate(IN_A_PUZZLE)]


class Wall(NamedTuple):
    points: Sequence[complex]
    leeway: Sequence[complex]  # for each point, how far to either side the ink may lie


class Way(NamedTuple):
    """A line that a pencil can follow from one cell toward another."""

    cell: int
    other: int
    points: Sequence[complex]
    tunnel: bool = False  # it ends in the middle of a bridge, and so crosses one edge


class Disc(NamedTuple):
    middle: complex
    radius: float


@lru_cache(maxsize=8192)
def _slant(dx: int, dy: int, width: int) -> Callable[[memoryview], Iterable[int]]:
    """Picks the pixels of a slanting line from rows of `width`, which begin at the upper left of its box."""
    count, way = abs(dx) + dy, 1 if dx > 0 else -1
    rows = ((2 * dy * n + count) // (2 * count) for n in range(count + 1))
    return itemgetter(*(row * width + way * (n - row) - min(dx, 0) for n, row in enumerate(rows)))


@lru_cache(maxsize=256)
def _rows_of_disc(reach: int, width: int) -> list[tuple[int, int]]:
    """Where each row of a disc begins and ends, in pixels from its middle. The nearest come first."""
    rows = ((dy * width, int(sqrt(reach * reach - dy * dy))) for dy in sorted(range(-reach, reach + 1), key=abs))
    return [(row - dx, row + dx + 1) for row, dx in rows]


class Tones:
    def __init__(self, page: Image.Image, size: Point, at: Transform, area: Box, tone_of_grey: list[int]) -> None:
        """Reads that area of a page whose `size` is in points. What lies off the page reads as paper."""
        across, down = page.width / size[0], page.height / size[1]
        box = at.box(area)
        left, top = floor(box.left * across), floor((size[1] - box.top) * down)
        right, bottom = ceil(box.right * across), ceil((size[1] - box.bottom) * down)
        inside = max(left, 0), max(top, 0), min(right, page.width), min(bottom, page.height)
        # Of a round width, so that mazes share the offsets of their slanting lines.
        picture = Image.new("L", (ceil((right - left) / 256) * 256, bottom - top), PAPER)
        if inside[0] < inside[2] and inside[1] < inside[3]:
            part = page.crop(inside)
            table = _with_colored_walls(part) if tone_of_grey is IN_A_PUZZLE else tone_of_grey
            picture.paste(part.point(table), (inside[0] - left, inside[1] - top))
        self._data, self._width = bytearray(picture.tobytes()), picture.width
        self._view = memoryview(self._data)
        self._across, self._down = at.scale * across, at.scale * down
        self._left, self._top = at.dx * across - left, (size[1] - at.dy) * down - top

    def _index(self, p: complex) -> int:
        return int(self._top - p.imag * self._down) * self._width + int(self._left + p.real * self._across)

    @property
    def pixel(self) -> float:
        """The width of a pixel, in the mesh's units."""
        return 1 / self._across

    @property
    def pixels(self) -> "NDArray[np.uint8]":
        """All the tones, row by row from the top."""
        import numpy as np

        return np.frombuffer(self._data, np.uint8).reshape(-1, self._width)

    def indexes(self, points: "NDArray[np.complex128]") -> "NDArray[np.intp]":
        """Where each point, or the nearest to it that has a tone, comes among all the pixels."""
        columns = (self._left + points.real * self._across).astype(int).clip(0, self._width - 1)
        rows = (self._top - points.imag * self._down).astype(int).clip(0, len(self._data) // self._width - 1)
        indexes: NDArray[np.intp] = rows * self._width + columns
        return indexes

    def clear(self, discs: Sequence[Disc]) -> None:
        """Makes those discs read as paper from now on."""
        for disc in discs:
            middle = self._index(disc.middle)
            for first, last in _rows_of_disc(round(disc.radius * self._across), self._width):
                self._data[middle + first : middle + last] = bytes([PAPER]) * (last - first)

    def not_wall(self, points: Iterable[complex]) -> list[int]:
        """The indexes of the points that have no wall on the very spot."""
        data, width = self._data, self._width
        left, top, across, down = self._left, self._top, self._across, self._down
        pixels = [data[int(top - p.imag * down) * width + int(left + p.real * across)] for p in points]
        return [n for n, tone in enumerate(pixels) if tone != WALL]

    def gaps(self, wall: Wall) -> list[int]:
        """The indexes of a wall's points that have no wall within their leeway."""
        points, leeway = wall
        return [n for n in self.not_wall(points) if WALL not in self.line(points[n] - leeway[n], points[n] + leeway[n])]

    def line(self, start: complex, end: complex) -> bytes:
        """Every pixel on the way, with no diagonal step, so that not even a hairline is stepped over."""
        left, top, across, down, width = self._left, self._top, self._across, self._down, self._width
        x0, y0 = int(left + start.real * across), int(top - start.imag * down)
        x1, y1 = int(left + end.real * across), int(top - end.imag * down)
        backward = (y1, x1) < (y0, x0)
        if backward:
            x0, y0, x1, y1 = x1, y1, x0, y0
        first, dx, dy = y0 * width + x0, x1 - x0, y1 - y0
        if not dx or not dy:
            tones = bytes(self._data[first : first + dy * width + dx + 1 : width if dy else 1])
        else:
            tones = bytes(_slant(dx, dy, width)(self._view[first + min(dx, 0) :]))
        return tones[::-1] if backward else tones

    def lacking(self, tones: Sequence[int], lines: Sequence[tuple[complex, complex]]) -> list[bool]:
        """For each line, whether it has none of those tones. It reads the pixels that `line` does, for all at once."""
        import numpy as np

        ends = np.array(lines, complex).reshape(-1, 2)
        x = (self._left + ends.real * self._across).astype(np.int32)
        y = (self._top - ends.imag * self._down).astype(np.int32)
        dx, dy = np.diff(x), np.diff(y)
        first = (y * self._width + x).min(axis=1, keepdims=True)  # the upper end, or else the left
        dx, dy = np.where(dy, dx * np.sign(dy), abs(dx)), abs(dy)
        count = abs(dx) + dy
        n = np.minimum(np.arange(count.max(initial=0) + 1, dtype=np.int32), count)
        rows = (2 * dy * n + count) // np.maximum(2 * count, 1)
        pixels = first + rows * self._width + np.sign(dx) * (n - rows)
        seen = np.frombuffer(self._data, np.uint8).take(pixels, mode="wrap")
        found = np.any([seen == tone for tone in tones], axis=(0, 2))
        return list((~found).tolist())

    def along(self, points: Sequence[complex]) -> bytes:
        return b"".join([self.line(p, q) for p, q in pairwise(points)])

    def near(self, p: complex, radius: float, tone: int) -> bool:
        middle, find = self._index(p), self._data.find
        rows = _rows_of_disc(round(radius * self._across), self._width)
        return any(find(tone, middle + first, middle + last) >= 0 for first, last in rows)
