"""Bands that follow the outline inward, each cut across into cells."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.grid import Grid, Rows

if TYPE_CHECKING:
    from shapely import LineString, Polygon


def divide(area: "Polygon", dice: Dice) -> "Sequence[LineString]":
    from bookbuilder.mesh.fitting.bands import cut_bands

    return cut_bands(area, dice)


GRID = Grid(
    "Corridors that follow the outline.",
    None,
    Rows(1, 1, 1.06, fewest=3),
    road=500,
    least_fitted=(600, 640),
    divide=divide,
    also_called=("contours",),
    rank=10,
)
