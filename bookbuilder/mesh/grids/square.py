"""Squares."""

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Layout, cell_at
from bookbuilder.mesh.grids import Grid, RowSizes

_CORNERS = ((500, 500), (-500, 500), (-500, -500), (500, -500))


def lay(columns: int, rows: int, _dice: Dice) -> Layout:
    places = ((row, column) for row in range(rows) for column in range(columns))
    return Layout([cell_at(row, 1000 * column + 500, -1000 * row - 500, _CORNERS) for row, column in places])


GRID = Grid(
    "Square cells: four ways out of each.",
    lay,
    RowSizes(column=1, row=1, area=1),
    road=680,
    least_fitted=(660, 880),
    is_tiling=True,
    also_called=("rectangle", "rectangular"),
    rank=1,
)
