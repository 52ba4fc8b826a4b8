"""One round cell, then ring after ring, each anticlockwise from the east."""

from itertools import pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import heading
from bookbuilder.base.lines import Arc
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout, edges
from bookbuilder.mesh.grids import Grid, RingSizes

_ROUND_THE_MIDDLE = Arc((0, 0))
_GIRTH = 6283  # of a circle of radius UNIT
_WIDEST_CELL = 1450  # a ring splits once its cells would be so wide


def _at(radius: float, turns: float) -> Corner:
    x, y = heading(turns)
    return round(x * radius * UNIT), round(y * radius * UNIT)


def lay(_columns: int, rings: int, _dice: Dice) -> Layout:
    counts = [1, 6]
    for ring in range(2, rings):
        counts.append(counts[-1] * (2 if _GIRTH * ring >= _WIDEST_CELL * counts[-1] else 1))
    counts.append(counts[-1])
    circles = [tuple(_at(ring, k / counts[ring]) for k in range(counts[ring])) for ring in range(1, rings + 1)]
    cells = [Cell(0, (0, 0), circles[0])]
    for ring, (inner, outer) in enumerate(pairwise(circles), 1):
        count, split = len(inner), len(outer) // len(inner)
        for k in range(count):
            rim = [outer[(k * split + step) % len(outer)] for step in range(split + 1)]
            cells.append(Cell(ring, _at(ring + 0.5, (k + 0.5) / count), (inner[k], *rim, inner[(k + 1) % count])))
    return Layout(cells, {edge: _ROUND_THE_MIDDLE for circle in circles for edge in edges(circle)})


GRID = Grid(
    "Rings that split, so that cells stay even.",
    lay,
    RingSizes(column=1, row=1, area=1.12),
    road=540,
    least_fitted=(620, 700),
    is_tiling=True,
    also_called=("circular", "round"),
    rank=4,
)
