"""Cells as polygons with whole-number corners, the sides that they make, and outlines. y runs up.

A layout of cells is packed into a few bytes as docs/editions.md describes: each point is an offset from its best guess.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, between, distance
from bookbuilder.base.lines import Arc, Curve, Polyline, Spline

UNIT = 1000  # about how far apart the centers of neighbours are
AMPLE_OPENING = 0.95 * UNIT  # a narrower gap in a heavy outline looks like a slit
OUTSIDE = -1  # stands for the cell beyond a side of the rim

Corner = tuple[int, int]
Passage = tuple[int, int]  # two cells
Outline = tuple[tuple[Corner, ...], ...]  # closed loops

_ARC = 1  # a side's count: 0 is straight, more than 1 counts a spline's points, and below 0 a polyline's
_MOST_BYTES = 50_000_000  # far more than the most cells that a maze may have


class Cell(NamedTuple):
    row: int  # for algorithms that work row by row; it never falls from one cell to the next
    center: Corner
    corners: tuple[Corner, ...]  # anticlockwise; neighbours have the very same corners along the sides that they share


class Layout(NamedTuple):
    """The cells that a grid lays, before it is known which of them are neighbours."""

    cells: Sequence[Cell]
    curves: Mapping[tuple[Corner, Corner], Curve] = {}  # of the sides that are not straight, either way round
    # If given, only these sides can ever be open; each with the point that a way through it crosses it at.
    doorways: Mapping[tuple[Corner, Corner], Corner] | None = None


class Side(NamedTuple):
    """A side runs from corner `a` to corner `b`, with `cell` on its left and `other` on its right."""

    a: Corner
    b: Corner
    cell: int
    other: int
    curve: Curve | None = None

    @property
    def width(self) -> float:
        return distance(self.a, self.b)

    @property
    def points(self) -> list[Corner]:
        """Its two corners, and between them the bends of a side that follows an outline."""
        return [self.a, *(self.curve.points if isinstance(self.curve, Polyline) else ()), self.b]


def corner_at(p: Point) -> Corner:
    return round(p[0]), round(p[1])


def cell_at(row: int, x: int, y: int, offsets: tuple[Corner, ...]) -> Cell:
    return Cell(row, (x, y), tuple([(x + dx, y + dy) for dx, dy in offsets]))


def edges(corners: tuple[Corner, ...]) -> Iterable[tuple[Corner, Corner]]:
    return zip(corners, corners[1:] + corners[:1])


def sides_of(layout: Layout) -> list[Side]:
    """The sides in the order they are first met, going round each cell in turn. That is part of the edition format."""
    met: dict[tuple[Corner, Corner], list[int]] = {}  # the cells on the left and on the right
    for cell, (_, _, corners) in enumerate(layout.cells):
        for a, b in edges(corners):
            if owners := met.get((b, a)):
                owners[1] = cell
            else:
                met[a, b] = [cell, OUTSIDE]
    side, curves = Side._make, layout.curves

    def curve(a: Corner, b: Corner) -> Curve | None:
        return curves.get((a, b)) or (back.reversed() if (back := curves.get((b, a))) else None)

    return [
        side((a, b, cell, other, curve(a, b) if curves else None))
        for (a, b), (cell, other) in met.items()
        if cell != other
    ]


def loops_of(directed: Iterable[tuple[Corner, Corner]]) -> list[list[Corner]]:
    """Joins the edges of an area end to end. Each loop ends where it starts."""
    onward: dict[Corner, list[Corner]] = {}
    for a, b in directed:
        onward.setdefault(a, []).append(b)
    loops = []
    for first in onward:
        while onward[first]:
            loop = [first, onward[first].pop()]
            while loop[-1] != first:
                loop.append(onward[loop[-1]].pop())
            loops.append(loop)
    return loops


def corners_of(directed: Iterable[tuple[Corner, Corner]]) -> tuple[Corner, ...]:
    """The corners of the cell with those edges. Any further loop hangs from the first by a seam that is no side."""
    main, *others = loops_of(directed)
    return tuple(main + [corner for loop in others for corner in (*loop, main[0])])[:-1]


def merged_cell(cells: Sequence[Cell]) -> Cell:
    center = corner_at(Box.around(cell.center for cell in cells).center)
    rim = (side[:2] for side in sides_of(Layout(cells)) if side.other == OUTSIDE)
    return Cell(cells[0].row, center, corners_of(rim))


def doorways_along(layout: Layout, sides: Iterable[Side]) -> list[Corner | None]:
    """For each side, the point where a way crosses it, or None if it has no doorway."""
    found = layout.doorways or {}
    return [found.get((a, b)) or found.get((b, a)) for a, b, _, _, _ in sides]


def _ray_hits(outline: Outline, p: Point, outward: Point) -> list[float]:
    """The distances at which a ray from `p` meets the outline."""
    hits = []
    for loop in outline:
        sideways = [(x - p[0]) * outward[1] - (y - p[1]) * outward[0] for x, y in loop]
        for i, (a, b) in enumerate(pairwise([loop[-1], *loop])):
            if (sideways[i - 1] > 0) != (sideways[i] > 0):
                x, y = between(a, b, sideways[i - 1] / (sideways[i - 1] - sideways[i]))
                hits.append((x - p[0]) * outward[0] + (y - p[1]) * outward[1])
    return [hit for hit in hits if hit > 0]


def way_out(outline: Outline, p: Point, outward: Point) -> float:
    """How far a ray goes before it has left all of the shape behind."""
    return max(_ray_hits(outline, p, outward), default=0)


def is_inside(outline: Outline, p: Point) -> bool:
    return len(_ray_hits(outline, p, (1, 0))) % 2 == 1


def _to_varints(numbers: Iterable[int]) -> bytearray:
    """Writes numbers at seven bits a byte, the lowest first, with the sign in the very lowest."""
    data = bytearray()
    for number in numbers:
        number = 2 * number if number >= 0 else -2 * number - 1
        while number >= 0x80:
            data.append(number & 0x7F | 0x80)
            number >>= 7
        data.append(number)
    return data


def _from_varints(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            yield -(number + 1) // 2 if number % 2 else number // 2
            number = shift = 0


def _evenly(a: Corner, b: Corner, count: int) -> list[Corner]:
    """Where a spline's points would lie if it were straight."""
    return [
        (a[0] + (b[0] - a[0]) * n // (count + 1), a[1] + (b[1] - a[1]) * n // (count + 1)) for n in range(1, count + 1)
    ]


def packed(layout: Layout) -> bytes:
    counts, offsets = [len(layout.cells)], list[int]()  # kept apart, because like numbers compress better together
    met: dict[Corner, int] = {}
    last = Cell(0, (0, 0), ())
    for cell in layout.cells:
        counts += (cell.row - last.row, len(cell.corners))
        offsets += (cell.center[0] - last.center[0], cell.center[1] - last.center[1])
        for corner in cell.corners:
            counts.append(len(met) - met.get(corner, len(met)))
            if corner not in met:
                met[corner] = len(met)
                offsets += (corner[0] - cell.center[0], corner[1] - cell.center[1])
        last = cell
    for a, b, _, _, curve in (sides := sides_of(layout)):
        if isinstance(curve, Arc):
            counts.append(_ARC)
            offsets += curve.center
        elif curve:
            points = curve.points
            counts.append(-len(points) if isinstance(curve, Polyline) else len(points))
            for point, even in zip(points, _evenly(a, b, len(points))):
                offsets += (point[0] - even[0], point[1] - even[1])
        else:
            counts.append(0)
    for side, doorway in zip(sides, doorways_along(layout, sides)) if layout.doorways is not None else ():
        counts.append(bool(doorway))
        if doorway:
            [(x, y)] = _evenly(side.a, side.b, 1)
            offsets += (doorway[0] - x, doorway[1] - y)
    return zlib.compress(_to_varints([len(counts), *counts, *offsets]), 9)


def unpacked(data: bytes) -> Layout:
    """The layout that was packed. Bad data raises ValueError, LookupError, StopIteration or zlib.error."""
    length, *numbers = _from_varints(zlib.decompressobj().decompress(data, _MOST_BYTES))
    counts, offsets = iter(numbers[:length]), iter(numbers[length:])

    def moved(p: Corner) -> Corner:
        return p[0] + next(offsets), p[1] + next(offsets)

    cells, met = list[Cell](), list[Corner]()
    row, center = 0, (0, 0)
    for _ in range(next(counts)):
        row, center, corners = row + next(counts), moved(center), []
        for _ in range(next(counts)):
            if not (back := next(counts)):
                met.append(moved(center))
            corners.append(met[-back or -1])
        cells.append(Cell(row, center, tuple(corners)))
    curves: dict[tuple[Corner, Corner], Curve] = {}
    for a, b, _, _, _ in (sides := sides_of(Layout(cells))):
        if (count := next(counts)) == _ARC:
            curves[a, b] = Arc(moved((0, 0)))
        elif count:
            points = tuple([moved(even) for even in _evenly(a, b, abs(count))])
            curves[a, b] = Spline(points) if count > 0 else Polyline(points)
    if not (flags := list(counts)):
        return Layout(cells, curves)
    can_open = (side for side, flag in zip(sides, flags, strict=True) if flag)
    return Layout(cells, curves, {(a, b): moved(_evenly(a, b, 1)[0]) for a, b, _, _, _ in can_open})
