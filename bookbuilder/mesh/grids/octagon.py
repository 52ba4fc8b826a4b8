"""Octagons. A row is its octagons, then the small tilted squares under the gaps between them."""

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Cell, Layout, cell_at
from bookbuilder.mesh.grids import Grid, RowSizes

_HALF = ((207, 500), (-207, 500), (-500, 207), (-500, -207))
_OCTAGON = _HALF + tuple((-x, -y) for x, y in _HALF)
_SQUARE = ((0, 293), (-293, 0), (0, -293), (293, 0))


def lay(columns: int, rows: int, _dice: Dice) -> Layout:
    cells: list[Cell] = []
    for row in range(rows):
        cells += (cell_at(row, 1000 * column, -1000 * row, _OCTAGON) for column in range(columns))
        if row < rows - 1:
            cells += (cell_at(row, 1000 * column + 500, -1000 * row - 500, _SQUARE) for column in range(columns - 1))
    return Layout(cells)


GRID = Grid(
    "Octagons with small squares between.",
    lay,
    RowSizes(column=1, row=1, area=0.5, lost_at_edge=1),
    road=360,
    least_fitted=(400, 410),
    flow="if rounded",
    is_tiling=True,
    also_called=("octagonal",),
    rank=5,
)
