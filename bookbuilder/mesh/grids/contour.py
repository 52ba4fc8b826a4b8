"""Bands that follow the outline inward, each cut across into cells."""

from typing import TYPE_CHECKING

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.grids import Grid, RowSizes

if TYPE_CHECKING:
    from shapely import LineString, Polygon


def divide(area: "Polygon", dice: Dice) -> "list[LineString]":
    from bookbuilder.mesh.fitting import contour_lines

    return contour_lines(area, dice)


GRID = Grid(
    "Corridors that follow the outline.",
    lay=None,
    sizes=RowSizes(column=1, row=1, area=1.06, fewest=3),
    road=500,
    least_fitted=(600, 640),
    divide=divide,
    also_called=("contours",),
    rank=10,
)
