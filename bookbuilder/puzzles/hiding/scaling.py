"""How many cells a picture needs if it is taken from a shape's outline, and the maze that holds them."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil, sqrt
from typing import NamedTuple

import shapely

from bookbuilder.art.shapes import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, clamped, distance
from bookbuilder.base.limits import CELLS
from bookbuilder.carve.picture import Stencil
from bookbuilder.catalog.pixel_pictures import PixelPicture
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grid import Rows, Size
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import laid
from bookbuilder.puzzles.hiding.outline import Inked, inked, smoothed
from bookbuilder.puzzles.hiding.sampling import sampled


class _Need(NamedTuple):
    """The cells in which a picture reads well."""

    for_intricacy: float  # which is its perimeter squared over its area: 13 for a disc
    fewest: int
    most: int


_NEEDS = {"figure": _Need(15, 320, 500), "text": _Need(6, 240, CELLS // 8)}
_DRAWINGS_NEED = _Need(16, 500, 1000)  # emoji and images
_STILL_READS, _WORDS_READ, _BARELY_READS = 0.55, 0.33, 0.18  # shares of that need
_FEWEST = 80
_ENLARGED = 1.55  # times its own cells, are the fewest in which a simple drawing can be sampled anew
_FOR_TRIANGLES = 1.5  # where a cell has three ways out, a route can follow only a blunt outline
_WRONG_TURNS = 0.27  # the usual effort for each cell outside the picture

# Lengths are cells.
_MARGIN, _NARROW_MARGIN, _SMALL_PICTURE = 2.0, 1.0, 200  # the last is an area, below which the margin is narrow
_USUAL_SIDE = 44  # the most that a maze is across unasked, words aside
_OPENINGS_ACROSS = 52  # as many as a 6x9 page holds
_TALLER = 1.2  # than it is wide, is the frame of an upright page
# A scale, a narrowing and a rise. The narrowing tilts edges of 45 degrees, which a route on squares fills worst.
_SHIFTS = [(scale, *rest) for scale in (1, 0.98, 0.96, 0.94) for rest in ((1, 0), (0.9, 0.35), (0.95, -0.3))]
_CELLS_TO_TRY = 2600  # in all the shifts of one picture


class Scaling(NamedTuple):
    """One shape on one grid. Its methods take and give the cells of the picture."""

    inked: Inked
    is_text: bool
    grid: str
    frame: Box  # what a whole grid takes up if it holds the shape
    area: float
    need: float

    @property
    def sizes(self) -> Rows:
        return GRIDS[self.grid].sizes

    @property
    def least(self) -> float:
        """At which it can be recognised."""
        return _STILL_READS * self.need

    @property
    def least_in_a_size(self) -> float:
        """Who gives a size gets the benefit of the doubt."""
        return max(_FEWEST, _BARELY_READS * self.need)

    def usual(self, sideways: bool) -> float:
        """At which it reads well, as far as a page allows."""
        across = _OPENINGS_ACROSS * _sample_of(self.grid)[1]
        across = across if self.is_text else min(across, _USUAL_SIDE * sqrt(self.sizes.area))
        most = self._within(across - 2 * self._margin(self.need), across * (1 if sideways else _TALLER) - 2 * _MARGIN)
        return clamped(most, _WORDS_READ * self.need if self.is_text else self.least_in_a_size, self.need)

    def _margin(self, cells: float) -> float:
        return (_NARROW_MARGIN if cells < _SMALL_PICTURE else _MARGIN) * sqrt(self.sizes.area)

    def _within(self, width: float, height: float) -> float:
        scale = max(min(width / self.frame.width, height / self.frame.height), 0)
        return scale * scale * self.area / self.sizes.area

    def _scale(self, cells: float) -> float:
        return sqrt(cells * self.sizes.area / self.area)

    def size_for(self, cells: float) -> Size:
        scale, margins = self._scale(cells), 2 * self._margin(cells)
        width, height = self.frame.width * scale + margins, self.frame.height * scale + margins
        # A disc's extent is two rings for each of its size.
        column, row = (side / 100 for side in self.sizes.extent((100, 100)))
        return ceil(width / column), ceil(height / row)

    def held_by(self, size: Size) -> float:
        margins = 2 * _NARROW_MARGIN * max(sqrt(self.sizes.area), self.sizes.row)
        return self._within(*(side - margins for side in self.sizes.extent(size)))

    def effort(self, cells: float, size: Size | None = None) -> float:
        """A guess."""
        return cells + _WRONG_TURNS * max(self.sizes.cells_in(size or self.size_for(cells)) - cells, 0)

    def cells_for(self, effort: float, size: Size | None) -> float:
        cells = min(max(effort, self.least), self.held_by(size) if size else CELLS)
        while cells > self.least and self.effort(cells, size) > effort:
            cells *= 0.98
        return cells

    def stencils(self, cells: float, size: Size | None, dice: Dice) -> Iterator[Stencil]:
        """How a picture falls on the cells decides how well a route can fill it, so a small one is tried a few ways."""
        mesh = laid(self.grid, size or self.size_for(cells), dice)
        scale, cell = UNIT * self._scale(cells), UNIT * sqrt(self.sizes.area)
        for share, narrowing, rise in _SHIFTS[: max(3, int(_CELLS_TO_TRY / cells))]:
            yield sampled(mesh, self.inked, share * scale, narrowing, rise * cell)


@cache
def _sample_of(grid: str) -> tuple[int, float]:
    """The most ways out of a cell, and the narrowest opening in cells."""
    mesh = laid(grid, (6, 6), Dice())
    return max(map(len, mesh.neighbours)), mesh.narrowest / UNIT


@lru_cache(maxsize=32)
def scaling_of(shape: Shape, grid: str) -> Scaling:
    shaded, features, *_ = picture = inked(shape)
    edge = shaded.length + features.length / 2
    factor, fewest, most = _NEEDS.get(shape.kind, _DRAWINGS_NEED)
    need = clamped(round(factor * edge * edge / shaded.area), fewest, most)
    return _scaling(picture, shape.kind == "text", grid, need * (_FOR_TRIANGLES if _sample_of(grid)[0] < 4 else 1))


@lru_cache(maxsize=32)
def enlargement(drawing: PixelPicture, grid: str) -> Scaling:
    """For the levels between a simple drawing's own and those at which its shape's outline reads."""
    return _scaling(smoothed(drawing), False, grid, _ENLARGED * len(drawing.squares) / _STILL_READS)


def _scaling(picture: Inked, is_text: bool, grid: str, need: float) -> Scaling:
    bounds, hull = Box(*picture.shaded.bounds), shapely.get_coordinates(picture.shaded.convex_hull).tolist()
    frame, _ = GRIDS[grid].sizes.frame(bounds, max(distance(p, bounds.center) for p in hull))
    return Scaling(picture, is_text, grid, frame, round(picture.shaded.area), need)
