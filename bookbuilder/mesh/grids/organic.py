"""Voronoi cells, evened out by Lloyd's method. The walls are drawn as flowing curves."""

from typing import TYPE_CHECKING

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.grids import Grid, RowSizes

if TYPE_CHECKING:
    from shapely import LineString, Polygon


def divide(area: "Polygon", dice: Dice) -> "list[LineString]":
    from bookbuilder.mesh.fitting import organic_lines

    return organic_lines(area, dice)


GRID = Grid(
    "Uneven cells with flowing walls, like coral.",
    lay=None,
    sizes=RowSizes(column=1, row=1, area=1, fewest=3),
    road=500,
    least_fitted=(600, 630),
    divide=divide,
    flow="always",
    also_called=("voronoi",),
    rank=9,
)
