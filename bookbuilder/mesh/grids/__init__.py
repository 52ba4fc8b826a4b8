"""What a grid is: how it lays its cells, and what sizes it comes in.

Each file here defines a GRID, and a config calls it by the file's name.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, pi, sqrt
from typing import TYPE_CHECKING, Literal, NamedTuple

from bookbuilder.base.bundled import discovered
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box
from bookbuilder.mesh.cells import UNIT, Layout

if TYPE_CHECKING:
    from shapely import LineString, Polygon

Size = tuple[int, int]  # columns and rows
Flow = Literal["never", "if rounded", "always"]  # when walls are drawn as long curves, not corner by corner


@dataclass(frozen=True)
class RowSizes:
    """The sizes of a grid that fills a rectangle. Lengths are in units of UNIT."""

    column: float  # the width of one
    row: float  # the height of one
    area: float  # of an average cell
    lost_at_edge: float = 0  # cells that are missing, for each column and row
    fewest: int = 1  # the least number of columns, and of rows

    def size_for(self, cells: float, aspect: float) -> Size:
        """The size that has about so many cells, and is `aspect` times as wide as high."""
        rows = max(2, round(sqrt(cells * self.area / aspect) / self.row))
        return max(2, round(rows * self.row * aspect / self.column)), rows

    def cells_in(self, size: Size) -> float:
        return size[0] * size[1] * self.column * self.row / self.area - self.lost_at_edge * (size[0] + size[1] - 1)

    def extent(self, size: Size) -> tuple[float, float]:
        return size[0] * self.column, size[1] * self.row

    def covering(self, width: float, height: float) -> Size:
        """The size that covers a rectangle, with two cells to spare all round."""
        return ceil((width + 4) / self.column), ceil((height + 4) / self.row)

    def frame(self, bounds: Box, _radius: float) -> tuple[Box, float]:
        """The box that a whole grid takes up if it holds a shape, and its area."""
        return bounds, bounds.width * bounds.height

    def spelled(self, size: Size) -> str:
        return "{}x{}".format(*size)

    def refusal(self, size: Size) -> Refusal | None:
        # Where columns are this narrow, a cell touches only one of those above and below it.
        if size[0] * size[1] < 2 or (size[0] < 2 and self.column <= 0.5) or min(size) < self.fewest:
            return Refusal("this size is too small to be a maze", "Use {0}x{0} or more.".format(max(self.fewest, 2)))
        return None


class RingSizes(RowSizes):
    """The sizes of a grid that fills a disc. A size is its number of rings, twice."""

    def size_for(self, cells: float, aspect: float) -> Size:
        rings = max(2, round(sqrt(cells * self.area / pi)))
        return rings, rings

    def cells_in(self, size: Size) -> float:
        return pi * size[1] * size[1] / self.area

    def extent(self, size: Size) -> tuple[float, float]:
        return 2 * size[1], 2 * size[1]

    def covering(self, width: float, height: float) -> Size:
        rings = ceil(sqrt(width * width + height * height) / 2) + 2
        return rings, rings

    def frame(self, bounds: Box, radius: float) -> tuple[Box, float]:
        return Box.at(bounds.center, 2 * radius), pi * radius * radius

    def spelled(self, size: Size) -> str:
        return str(size[1])

    def refusal(self, size: Size) -> Refusal | None:
        if size[0] != size[1]:
            return Refusal("a circle's size is its number of rings", f"Write one number, such as size: {min(size)}.")
        return super().refusal(size)


class Grid(NamedTuple):
    about: str
    lay: Callable[[int, int, Dice], Layout] | None  # makes the cells for so many columns and rows
    sizes: RowSizes
    road: int  # the width of its paths, where they are drawn as roads
    least_door: int = 0  # a shorter side is always a wall, and no way is narrower
    least_fitted: tuple[int, int] = (560, 560)  # that least where an outline cuts it: usually, and if paper is short
    fitted_road: int = UNIT  # the widest road where an outline cuts it, if its roads pass close by its corners
    # For a grid that follows an outline, in place of `lay`: the lines that divide an area into cells.
    divide: "Callable[[Polygon, Dice], Sequence[LineString]] | None" = None
    flow: Flow = "never"
    takes_bridges: bool = True  # whether a path can run straight across a cell
    # A tiling never rolls the dice, and editions store only its name and size: its cells must never change.
    is_tiling: bool = False
    also_called: tuple[str, ...] = ()
    rank: int = 100  # its place in lists


# This comes last, since the files that it loads import what is above.
GRIDS: dict[str, Grid] = dict(sorted(discovered(__name__, "GRID").items(), key=lambda named: named[1].rank))
