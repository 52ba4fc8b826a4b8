"""Cells as polygons with whole-number corners, the sides that they make, and outlines. y runs up."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, between, distance
from bookbuilder.base.lines import Curve, Polyline

UNIT = 1000  # about how far apart the centers of neighbours are
AMPLE_OPENING = 0.95 * UNIT  # a narrower gap in a heavy outline looks like a slit
OUTSIDE = -1  # stands for the cell beyond a side of the rim

Corner = tuple[int, int]
Passage = tuple[int, int]  # two cells
Outline = tuple[tuple[Corner, ...], ...]  # closed loops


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
