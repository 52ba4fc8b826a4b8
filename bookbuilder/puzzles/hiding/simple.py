"""The simple pictures: those that are drawn square by square, and so can be small."""

from functools import cache
from math import ceil

from bookbuilder.art import emoji
from bookbuilder.art.figures import FIGURES
from bookbuilder.art.shapes import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.carve.filling import VITAL
from bookbuilder.carve.picture import Stencil
from bookbuilder.catalog.pixel_pictures import PixelPicture, pixel_pictures
from bookbuilder.mesh.grid import Size
from bookbuilder.mesh.making import laid
from bookbuilder.puzzles.hiding.tuning import TOLERANCE
from bookbuilder.puzzles.rating import effort_of, rating_of

SQUARED_GRIDS = ("square", "wavy")  # their cells are in rows and columns
_BEYOND_PICTURE = 6  # the least effort that the ways in and out and a wrong turn add
_WRONG_TURNS = 0.45  # the most effort that can be counted on for each cell outside the picture


@cache
def _names() -> dict[Shape, str]:
    def shape(name: str) -> Shape:
        if name in FIGURES:
            return Shape("figure", name)
        return Shape("text", name) if len(name) == 1 else Shape("emoji", emoji.names()[name])

    return {shape(name): name for name in pixel_pictures()}


def drawings_of(shape: Shape, grid: str) -> tuple[PixelPicture, ...]:
    """The smallest first."""
    return pixel_pictures().get(_names().get(shape, ""), ()) if grid in SQUARED_GRIDS else ()


def least_level(drawing: PixelPicture) -> float:
    return ceil(10 * (rating_of(len(drawing.squares) + _BEYOND_PICTURE) - TOLERANCE)) / 10


def simple_pictures() -> dict[str, float]:
    """Each name, letter and digit that has a small drawing, with the least difficulty that it can be hidden at."""
    return {name: least_level(drawings[0]) for name, drawings in pixel_pictures().items()}


def fits(drawing: PixelPicture, size: Size) -> bool:
    return all(taken + 2 <= side for side, taken in zip(size, drawing.size))


def size_for(drawing: PixelPicture, level: float, aspect: float) -> Size:
    """A margin of one, and more where the level needs more wrong turns."""
    (columns, rows), cells = (side + 2 for side in drawing.size), len(drawing.squares)
    while cells + _WRONG_TURNS * (columns * rows - cells) < effort_of(level):
        columns, rows = (columns + 1, rows) if columns < aspect * rows else (columns, rows + 1)
    return columns, rows


def stencil(drawing: PixelPicture, grid: str, size: Size, dice: Dice) -> Stencil:
    mesh = laid(grid, size, dice)
    left, top = ((side - taken) // 2 for side, taken in zip(size, drawing.size))
    cells = {(top + y) * size[0] + left + x for x, y in drawing.squares}
    return Stencil(mesh, [VITAL if cell in cells else -VITAL for cell in range(len(mesh))], {})
