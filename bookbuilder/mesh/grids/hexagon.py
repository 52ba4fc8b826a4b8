r"""Hexagons, flat on top. Odd columns hang half a cell lower.

 __    __
/0 \__/2 \
\__/1 \__/
"""

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Layout, cell_at
from bookbuilder.mesh.grids import Grid, RowSizes

_CORNERS = ((289, 500), (-289, 500), (-578, 0), (-289, -500), (289, -500), (578, 0))


def lay(columns: int, rows: int, _dice: Dice) -> Layout:
    places = ((row, column) for row in range(rows) for column in range(columns))
    return Layout([cell_at(row, 867 * column, -1000 * row - 500 * (column % 2), _CORNERS) for row, column in places])


GRID = Grid(
    "A honeycomb: six ways out of each cell.",
    lay,
    RowSizes(column=0.867, row=1, area=0.867),
    road=560,
    least_fitted=(550, 570),
    flow="if rounded",
    is_tiling=True,
    also_called=("hex", "hexagonal"),
    rank=2,
)
