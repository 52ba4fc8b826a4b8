"""Packs a layout into a few bytes, as docs/editions.md describes: each point is an offset from its best guess."""

import zlib
from collections.abc import Iterable, Iterator

from bookbuilder.base.lines import Arc, Curve, Polyline, Spline
from bookbuilder.mesh.cells import Cell, Corner, Layout, doorways_along, sides_of

_ARC = 1  # a side's count: 0 is straight, more than 1 counts a spline's points, and below 0 a polyline's
_MOST_BYTES = 50_000_000  # far more than the most cells that a maze may have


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
