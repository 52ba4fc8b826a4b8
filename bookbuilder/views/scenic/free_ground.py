"""The ground that nothing stands on yet, as a grid of *dots* that are the bits of one integer.

A *spot* is the number of a dot's bit.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from PIL import Image, ImageDraw

from bookbuilder.base.geometry import Box, Point, along, convex_hull, heading

Dots = int
"""A set of dots. A dot's bit is its row times the length of a row, plus its column."""

_WIDEST = 864  # dots; a wider frame is used only in its middle
_GUARD = 160  # bits at the end of each row are never free, so that no shape reaches round into the next
_ROWS_BY = 64  # bits. The shorter the rows, the quicker every step; and frames of about one width share footprints


class _Footprint(NamedTuple):
    """The dots under a convex shape."""

    first: int  # its first bit, from that of the shape's middle
    bits: Dots  # from that one
    # For every other row, its first bit and how many, the shortest first. That halves a search, and anything that
    # reaches into a row between is within the margin that things keep round them.
    probes: tuple[tuple[int, int], ...]


@lru_cache(maxsize=1024)
def _with_margin(hull: tuple[Point, ...]) -> list[tuple[Point, Point]]:
    """A hull's corners with an octagon round it, whatever their sizes: each as one of its own, and a way out."""
    ways = [heading(n / 8) for n in range(8)]
    sums = {along(corner, way, 1): (corner, way) for corner in hull for way in ways}
    return [sums[corner] for corner in convex_hull(sums)]


@lru_cache(maxsize=4096)
def _footprint(hull: tuple[Point, ...], size: float, margin: float, pitch: int) -> _Footprint:
    """The dots under a hull and its margin. Lengths are dots."""
    corners = [(x * size + dx * margin, y * size + dy * margin) for (x, y), (dx, dy) in _with_margin(hull)]
    across: dict[int, list[float]] = defaultdict(list)  # by row, where the outline runs in it
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        across[round(y0)].append(x0)
        for row in range(round(min(y0, y1)), round(max(y0, y1))):
            across[row].append(x := x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0))
            across[row + 1].append(x)
    ends = [(row, round(min(xs)), round(max(xs))) for row, xs in sorted(across.items())]
    runs = [(row * pitch + left, right - left + 1) for row, left, right in ends]
    first, bits = runs[0][0], bytearray((runs[-1][0] - runs[0][0] + pitch) // 8 + 2)
    for start, count in runs:  # as bytes, since a sum would copy all the rows before for each
        byte, bit = divmod(start - first, 8)
        length = (bit + count + 7) // 8
        bits[byte : byte + length] = (((1 << count) - 1) << bit).to_bytes(length, "little")
    probes = sorted({*runs[::2], runs[-1]}, key=lambda run: run[::-1])
    return _Footprint(first, int.from_bytes(bits, "little"), tuple(probes))


def _moved(bits: Dots, by: int) -> Dots:
    return bits << by if by > 0 else bits >> -by


@lru_cache(maxsize=256)
def _block(columns: int, rows: int, pitch: int) -> Dots:
    return int.from_bytes(((1 << min(columns, pitch)) - 1).to_bytes(pitch // 8, "little") * rows, "little")


class FreeGround:
    """The dots that nothing stands on yet. They lie the same on the land, whatever the frame."""

    def __init__(self, frame: Box, dot: float) -> None:
        self.dot = dot
        spare = max(frame.width / dot - _WIDEST, 0) / 2
        self._left, self._bottom = ceil(frame.left / dot + spare), ceil(frame.bottom / dot)
        columns, rows = floor(frame.right / dot - spare) - self._left, floor(frame.top / dot) - self._bottom
        self._size = max(columns, 0), max(rows, 0)  # margins may leave nothing of a low sky
        self._pitch = _ROWS_BY * ceil((self._size[0] + _GUARD) / _ROWS_BY)
        self.free: Dots = _block(*self._size, self._pitch)

    def _place(self, p: Point) -> Point:
        return p[0] / self.dot - self._left, p[1] / self.dot - self._bottom

    def spot(self, p: Point) -> int:
        x, y = self._place(p)
        return floor(y) * self._pitch + floor(x)

    def point(self, spot: int) -> Point:
        row, column = divmod(spot, self._pitch)
        return (column + self._left + 0.5) * self.dot, (row + self._bottom + 0.5) * self.dot

    def within(self, box: Box) -> Dots:
        (left, bottom), (right, top) = self._place(box[:2]), self._place(box[2:])
        left, bottom = ceil(max(left, 0)), ceil(max(bottom, 0))
        columns, rows = max(min(floor(right), self._pitch) - left, 0), max(floor(top) - bottom, 0)
        return _block(columns, rows, self._pitch) << (bottom * self._pitch + left)

    def take_lines(self, lines: Iterable[Sequence[Point]], width: float, areas: Iterable[Sequence[Point]]) -> None:
        mask = Image.new("1", (self._pitch, self._size[1]))
        draw, radius = ImageDraw.Draw(mask), width / self.dot / 2
        for line in lines:
            points = list(map(self._place, line))
            draw.line(points, 1, floor(2 * radius))
            for x, y in points:
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), 1)
        for area in areas:
            draw.polygon(list(map(self._place, area)), 1)
        self.free &= ~int.from_bytes(mask.tobytes("raw", "1;R"), "little")

    def footprint(self, hull: tuple[Point, ...], size: float, margin: float = 0) -> _Footprint:
        return _footprint(hull, ceil(size / self.dot), round(2 * margin / self.dot) / 2, self._pitch)

    def first_fit(self, shape: _Footprint, spots: Sequence[int]) -> int | None:
        """The first place for a shape, of spots that lie close together. Only their rows are looked at."""
        low = min(spots) + shape.first
        near = _moved(self.free, -low) & (1 << max(spots) - min(spots) + shape.bits.bit_length()) - 1
        return next((spot for spot in spots if near >> spot + shape.first - low & shape.bits == shape.bits), None)

    def take(self, shape: _Footprint, spot: int) -> None:
        self.free ^= self.free & _moved(shape.bits, spot + shape.first)

    def places_for(self, shape: _Footprint, among: Dots = -1) -> Dots:
        """The spots where all of a shape is on free dots, and `among` those."""
        starts, length = self.free & among, 1  # of free runs of that length
        found = starts
        for first, count in shape.probes:
            while length < count:
                step = min(length, count - length)
                starts, length = starts & starts >> step, length + step
            if not (found := found & _moved(starts, -first)):
                break
        return found

    def square(self, spot: int, reach: int) -> Dots:
        """The dots within reach of one, across and up."""
        row, column = divmod(spot, self._pitch)
        if column >= self._pitch - _GUARD // 2:  # it lies to the left of the frame
            row, column = row + 1, column - self._pitch
        left, right = max(column - reach, 0), min(column + reach + 1, self._pitch)
        return _moved(_block(max(right - left, 0), 2 * reach + 1, self._pitch), (row - reach) * self._pitch + left)

    def innermost(self, spots: Dots, most: int = 40) -> Dots:
        """The spots that are farthest from any other dot, or at least `most` dots from it."""
        for _ in range(most):
            if not (inner := spots & spots << 1 & spots >> 1 & spots << self._pitch & spots >> self._pitch):
                break
            spots = inner
        return spots

    def nearest(self, spots: Dots, spot: int, most: int = _WIDEST + _GUARD) -> int | None:
        """Roughly the nearest of the spots to one, if any is no more than `most` dots off."""
        below = max(spot // self._pitch - most, 0) * self._pitch  # without those rows, each look is quicker
        if not (spots := spots >> below & self.square(spot - below, most)):
            return None
        reach = 0
        while reach <= most:
            if found := spots & self.square(spot - below, reach):
                return below + found.bit_length() - 1
            reach += 1 + reach // 3
        return None
