"""The five tilings, as polygons with whole-number corners.

Cell order, corner order and coordinates are part of the edition format (docs/editions.md): never change them.
Corners run anticlockwise, and neighbouring centers are about UNIT apart.
"""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from bookbuilder.geometry import heading

UNIT = 1000
Corner = tuple[int, int]


class Tile(NamedTuple):
    row: int
    center: Corner
    corners: tuple[Corner, ...]


def _tile(row: int, x: int, y: int, offsets: tuple[Corner, ...]) -> Tile:
    return Tile(row, (x, y), tuple([(x + dx, y + dy) for dx, dy in offsets]))


def squares(columns: int, rows: int) -> Iterator[Tile]:
    offsets = ((500, 500), (-500, 500), (-500, -500), (500, -500))
    for row in range(rows):
        for column in range(columns):
            yield _tile(row, 1000 * column + 500, -1000 * row - 500, offsets)


def hexagons(columns: int, rows: int) -> Iterator[Tile]:
    #  __    __
    # /0 \__/2 \    Flat on top; odd columns hang half a cell lower.
    # \__/1 \__/
    offsets = ((289, 500), (-289, 500), (-578, 0), (-289, -500), (289, -500), (578, 0))
    for row in range(rows):
        for column in range(columns):
            yield _tile(row, 867 * column, -1000 * row - 500 * (column % 2), offsets)


def triangles(columns: int, rows: int) -> Iterator[Tile]:
    # \0 /\2 /      The first cell of the first row points down.
    #  \/1 \/
    down, up = ((500, 289), (-500, 289), (0, -578)), ((0, 578), (-500, -289), (500, -289))
    for row in range(rows):
        for column in range(columns):
            offsets, drop = (up, 578) if (row + column) % 2 else (down, 289)
            yield _tile(row, 500 * column, -867 * row - drop, offsets)


def octagons(columns: int, rows: int) -> Iterator[Tile]:
    # A row is its octagons, then the small tilted squares under the gaps between them.
    half = ((207, 500), (-207, 500), (-500, 207), (-500, -207))
    octagon = half + tuple((-x, -y) for x, y in half)
    square = ((0, 293), (-293, 0), (0, -293), (293, 0))
    for row in range(rows):
        for column in range(columns):
            yield _tile(row, 1000 * column, -1000 * row, octagon)
        for column in range(columns - 1 if row < rows - 1 else 0):
            yield _tile(row, 1000 * column + 500, -1000 * row - 500, square)


def rings(_columns: int, rows: int) -> Iterator[Tile]:
    # One round cell, then ring after ring, each anticlockwise from the east.
    def at(radius: float, turns: float) -> Corner:
        x, y = heading(turns)
        return round(x * radius * UNIT), round(y * radius * UNIT)

    counts = [1, 6]
    for ring in range(2, rows):  # a ring splits once its cells would be 1.45 wide
        counts.append(counts[-1] * (2 if 6283 * ring >= 1450 * counts[-1] else 1))
    counts.append(counts[-1])
    inner = [at(1, k / 6) for k in range(6)]
    yield Tile(0, (0, 0), tuple(inner))
    for ring in range(1, rows):
        count, next_count = counts[ring], counts[ring + 1]
        outer = [at(ring + 1, k / next_count) for k in range(next_count)]
        split = next_count // count
        for k in range(count):
            rim = [outer[(k * split + step) % next_count] for step in range(split + 1)]
            yield Tile(ring, at(ring + 0.5, (k + 0.5) / count), (inner[k], *rim, inner[(k + 1) % count]))
        inner = outer


class Tiling(NamedTuple):
    tiles: Callable[[int, int], Iterator[Tile]]
    about: str
    pitch: tuple[float, float]  # a column's width and a row's height, in units
    area: float  # of an average cell, in square units
    turns: int  # the rotations that map the tiling onto itself
    lane: float  # the width of a woven path, in units; 0 where no path runs straight across a cell
    polar: bool = False

    def size_for(self, cells: float, aspect: float) -> tuple[int, int]:
        """Columns and rows for about so many cells, `aspect` times as wide as high."""
        if self.polar:
            rows = max(2, round(sqrt(cells * self.area / 3.1416)))
            return rows, rows
        rows = max(2, round(sqrt(cells * self.area / aspect) / self.pitch[1]))
        return max(2, round(rows * self.pitch[1] * aspect / self.pitch[0])), rows

    def cells_in(self, columns: int, rows: int) -> float:
        """About how many cells a size has."""
        return (3.1416 * rows * rows if self.polar else columns * rows * self.pitch[0] * self.pitch[1]) / self.area


TILINGS = {
    "square": Tiling(squares, "Square cells: four ways out of each.", (1, 1), 1, 4, 0.68),
    "hexagon": Tiling(hexagons, "A honeycomb: six ways out of each cell.", (0.867, 1), 0.867, 6, 0.56),
    "triangle": Tiling(triangles, "Triangles: three ways out, and sharp turns.", (0.5, 0.867), 0.4335, 6, 0),
    "circle": Tiling(rings, "Rings that split, so that cells stay even.", (1, 1), 1.12, 6, 0.54, polar=True),
    "octagon": Tiling(octagons, "Octagons with small squares between.", (1, 1), 0.5, 4, 0.36),
}
