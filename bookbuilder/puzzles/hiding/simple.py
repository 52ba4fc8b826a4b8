"""The simple pictures: shapes that have a pixel picture, drawn square by square, and so fit in a small maze."""

from functools import cache
from math import ceil

from bookbuilder.art import emoji
from bookbuilder.art.shapes import GEOMETRIC_SHAPES, Shape
from bookbuilder.base.dice import Dice
from bookbuilder.catalog.pixel_pictures import PixelPicture, pixel_pictures
from bookbuilder.mesh.grid import Size
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.puzzles.hiding.lacing import VITAL_WORTH
from bookbuilder.puzzles.hiding.picture_maze import TOLERANCE, Stencil
from bookbuilder.puzzles.rating import effort_of, rating_of

SQUARED_GRIDS = ("square", "wavy")  # their cells are in rows and columns
_BEYOND_PICTURE = 6  # the least effort that the ways in and out and a wrong turn add
_WRONG_TURNS = 0.45  # the most effort that can be counted on for each cell outside the picture


@cache
def _names() -> dict[Shape, str]:
    def shape(name: str) -> Shape:
        if name in GEOMETRIC_SHAPES:
            return Shape("figure", name)
        return Shape("text", name) if len(name) == 1 else Shape("emoji", emoji.names()[name])

    return {shape(name): name for name in pixel_pictures()}


def pictures_of(shape: Shape, grid: str) -> tuple[PixelPicture, ...]:
    """The pixel pictures of a shape that a grid can show, the smallest first."""
    return pixel_pictures().get(_names().get(shape, ""), ()) if grid in SQUARED_GRIDS else ()


def least_level(pixels: PixelPicture) -> float:
    return ceil(10 * (rating_of(len(pixels.squares) + _BEYOND_PICTURE) - TOLERANCE)) / 10


def simple_pictures() -> dict[str, float]:
    """Each name, letter and digit that has a pixel picture, with the least difficulty that it can be hidden at."""
    return {name: least_level(pictures[0]) for name, pictures in pixel_pictures().items()}


def fits(pixels: PixelPicture, size: Size) -> bool:
    return all(taken + 2 <= side for side, taken in zip(size, pixels.size))


def size_for(pixels: PixelPicture, level: float, aspect: float) -> Size:
    """The size that leaves a margin of one cell, and more where the level needs more wrong turns."""
    (columns, rows), cells = (side + 2 for side in pixels.size), len(pixels.squares)
    while cells + _WRONG_TURNS * (columns * rows - cells) < effort_of(level):
        columns, rows = (columns + 1, rows) if columns < aspect * rows else (columns, rows + 1)
    return columns, rows


def stencil(pixels: PixelPicture, grid: str, size: Size, dice: Dice) -> Stencil:
    mesh = grid_mesh(grid, size, dice)
    left, top = ((side - taken) // 2 for side, taken in zip(size, pixels.size))
    cells = {(top + y) * size[0] + left + x for x, y in pixels.squares}
    return Stencil(mesh, [VITAL_WORTH if cell in cells else -VITAL_WORTH for cell in range(len(mesh))], {})
