"""A grid of free-form cells, as a file in mesh/grids/ would define one: bricks, jostled, with every side curved."""

from bookbuilder.base.lines import Spline
from bookbuilder.mesh.cells import Cell, Layout, edges
from bookbuilder.mesh.grids import Grid, RowSizes


def lay(columns, rows, dice):
    moved = {}

    def corner(x, y):
        return moved.setdefault((x, y), (x + dice.below(120) - 60, y + dice.below(120) - 60))

    # Every other row is laid a little to the side, which makes many sides too short for a door.
    cells = []
    for row in range(rows):
        for column in range(columns):
            left, top = 1000 * column + 250 * (row % 2), -1000 * row
            xs = (left, left + (750 if row % 2 else 250), left + 1000)
            corners = [corner(x, top) for x in xs[::-1]] + [corner(x, top - 1000) for x in xs]
            cells.append(Cell(row, (left + 470 + dice.below(60), top - 470 - dice.below(60)), tuple(corners)))
    curves = {}
    for a, b in (edge for cell in cells for edge in edges(cell.corners)):
        if (b, a) not in curves:
            thirds = (((a[0] * (3 - n) + b[0] * n) // 3, (a[1] * (3 - n) + b[1] * n) // 3) for n in (1, 2))
            curves[a, b] = Spline(tuple((x + dice.below(140) - 70, y + dice.below(140) - 70) for x, y in thirds))
    return Layout(cells, curves)


GRID = Grid("Jostled bricks.", lay, RowSizes(1, 1, 1), road=480, least_door=500, takes_bridges=False)
