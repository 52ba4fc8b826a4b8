r"""Triangles. The first cell of the first row points down.

\0 /\2 /
 \/1 \/
"""

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Layout, cell_at
from bookbuilder.mesh.grids import Grid, RowSizes

_DOWN, _UP = ((500, 289), (-500, 289), (0, -578)), ((0, 578), (-500, -289), (500, -289))


def lay(columns: int, rows: int, _dice: Dice) -> Layout:
    cells = []
    for row in range(rows):
        for column in range(columns):
            corners, drop = (_UP, 578) if (row + column) % 2 else (_DOWN, 289)
            cells.append(cell_at(row, 500 * column, -867 * row - drop, corners))
    return Layout(cells)


GRID = Grid(
    "Triangles: three ways out, and sharp turns.",
    lay,
    RowSizes(column=0.5, row=0.867, area=0.4335),
    road=360,
    takes_bridges=False,
    least_fitted=(540, 560),
    is_tiling=True,
    also_called=("triangular",),
    rank=3,
)
