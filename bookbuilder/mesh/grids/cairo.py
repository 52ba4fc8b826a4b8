r"""Pentagons, as on the streets of Cairo.

The squares of a checkerboard hold a bar each, level and upright in turn, and each end of a bar is tied to the two
nearest corners. Every side between two squares then lies inside one pentagon.

 \ __ /
 /    \
"""

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Cell, Layout, cell_at
from bookbuilder.mesh.grids import Grid, RowSizes

_HALF, _BAR = 708, 378  # half the side of a square, and half a bar: all five sides are then about equal
_OFF = 160  # from the squares' side to the center, toward the pentagon's base
_UP = ((0, _HALF - _BAR), (-_HALF, 0), (-_BAR, -_HALF), (_BAR, -_HALF), (_HALF, 0))


def _pentagon(row: int, x: int, y: int, dx: int, dy: int) -> Cell:
    """The pentagon that lies across the side whose middle is (x, y), pointing toward (dx, dy)."""
    corners = tuple((a * dy + (b + _OFF) * dx, (b + _OFF) * dy - a * dx) for a, b in _UP)
    return cell_at(row, x - _OFF * dx, y - _OFF * dy, corners)


def lay(columns: int, rows: int, _dice: Dice) -> Layout:
    """A row is the pentagons at the right of its squares, then those under them."""
    cells: list[Cell] = []
    for row in range(rows):
        y, ways = -2 * _HALF * row, [1 - 2 * ((row + column) % 2) for column in range(columns)]
        cells += (_pentagon(row, _HALF * (2 * n + 1), y, -way, 0) for n, way in enumerate(ways[:-1]))
        if row < rows - 1:
            cells += (_pentagon(row, _HALF * 2 * n, y - _HALF, 0, -way) for n, way in enumerate(ways))
    return Layout(cells)


GRID = Grid(
    "Pentagons that pair off, as in a Cairo pavement.",
    lay,
    RowSizes(column=1.416, row=1.416, area=1.0025, lost_at_edge=1, fewest=2),
    road=520,
    least_fitted=(640, 720),
    takes_bridges=False,
    is_tiling=True,
    also_called=("pentagon", "pentagons"),
    rank=7,
)
