"""Bricks. Every other row starts and ends with half of one.

|_0_|_1_|
|2|_3_|4|
"""

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Cell, Layout
from bookbuilder.mesh.grids import Grid, RowSizes

_HALF, _HEIGHT = 680, 740  # half the length of a brick, and its height


def lay(columns: int, rows: int, _dice: Dice) -> Layout:
    cells = []
    for row in range(rows):
        top, bottom = -_HEIGHT * row, -_HEIGHT * (row + 1)
        for first in range(-(row % 2), 2 * columns, 2):
            xs = [_HALF * half for half in range(max(first, 0), min(first + 2, 2 * columns) + 1)]
            corners = (*((x, top) for x in reversed(xs)), *((x, bottom) for x in xs))
            cells.append(Cell(row, ((xs[0] + xs[-1]) // 2, (top + bottom) // 2), corners))
    return Layout(cells)


GRID = Grid(
    "Bricks in staggered rows.",
    lay,
    RowSizes(column=1.36, row=0.74, area=1.0064),
    road=470,
    fitted_road=400,
    least_fitted=(620, 660),
    is_tiling=True,
    also_called=("bricks",),
    rank=6,
)
