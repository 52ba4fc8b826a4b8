"""Voronoi cells, evened out by Lloyd's method. The walls are drawn as flowing curves."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.grid import Grid, Rows

if TYPE_CHECKING:
    from shapely import LineString, Polygon


def divide(area: "Polygon", dice: Dice) -> "Sequence[LineString]":
    from bookbuilder.mesh.fitting.voronoi import relaxed_cells

    return relaxed_cells(area, dice)


GRID = Grid(
    "Uneven cells with flowing walls, like coral.",
    None,
    Rows(1, 1, 1, fewest=3),
    road=500,
    least_fitted=(600, 630),
    divide=divide,
    flow="always",
    also_called=("voronoi",),
    rank=9,
)
