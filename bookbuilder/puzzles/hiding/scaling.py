"""Chooses how large a hidden picture is, and the maze that holds it; or says what to do if none will serve.

A picture is taken from its shape's outline, or else from a pixel picture, enlarged or as it is. Lengths are cells.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

import shapely

from bookbuilder.art.subjects import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, clamped, distance
from bookbuilder.base.limits import CELLS
from bookbuilder.catalog.pictures import PixelPicture
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grids import GRIDS, RowSizes, Size
from bookbuilder.mesh.making import grid_mesh, without_nooks
from bookbuilder.puzzles.hiding.sampling import Silhouette, sampled_stencil, silhouette_of, smoothed
from bookbuilder.puzzles.hiding.stencils import (
    Stencil,
    least_level,
    pixel_pictures_of,
    pixel_stencil,
    size_for_pixels,
)
from bookbuilder.puzzles.levels.requirements import narrowest
from bookbuilder.puzzles.rating import LEVELS, effort_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

# The cells in which a picture reads well: so many times its intricacy, but at least and at most so many.
# Intricacy is its perimeter squared over its area, which is 13 for a disc.
_NEEDS = {"figure": (15, 320, 500), "text": (6, 240, CELLS // 8)}
_OTHERS_NEED = (16, 500, 1000)  # emoji and images
_STILL_READS, _WORDS_READ, _BARELY_READS = 0.55, 0.33, 0.18  # shares of that need
_FEWEST_CELLS = 80
_ENLARGED = 1.55  # times its own cells: the fewest in which a pixel picture can be sampled anew
_OVER_PIXELS = 1.25  # times its least cells: an outline needs so many to read better than a pixel picture
_FOR_TRIANGLES = 1.5  # where a cell has three ways out, a route can follow only a blunt outline
_WRONG_TURNS = 0.27  # the usual effort for each cell outside the picture

_MARGIN, _NARROW_MARGIN = 2.0, 1.0
_SMALL_PICTURE = 200  # cells; a smaller picture has the narrow margin
_USUAL_SIDE = 44  # the most that a maze is across unasked, words aside
_OPENINGS_ACROSS = 52  # as many as a 6x9 page holds
_TALLER = 1.2  # the height of an upright page's frame, against its width
# A scale, a narrowing and a rise. The narrowing tilts edges of 45 degrees, which a route on squares fills worst.
_SHIFTS = [(scale, *rest) for scale in (1, 0.98, 0.96, 0.94) for rest in ((1, 0), (0.9, 0.35), (0.95, -0.3))]
_CELLS_TO_TRY = 2600  # in all the shifts of one picture


class PictureScale(NamedTuple):
    """How one shape scales on one grid. `cells` are always those of the picture, not of the whole maze."""

    silhouette: Silhouette
    is_text: bool
    grid: str
    frame: Box  # what a whole grid takes up if it holds the shape
    area: float  # of the silhouette
    need: float  # the cells in which it reads well

    @property
    def sizes(self) -> RowSizes:
        return GRIDS[self.grid].sizes

    @property
    def least(self) -> float:
        """The fewest cells in which it can be recognised."""
        return _STILL_READS * self.need

    @property
    def least_in_a_size(self) -> float:
        """The fewest cells if the config gives a size, which gets the benefit of the doubt."""
        return max(_FEWEST_CELLS, _BARELY_READS * self.need)

    def usual(self, sideways: bool) -> float:
        """The cells in which it reads well, as far as a page allows."""
        across = _OPENINGS_ACROSS * narrowest(self.grid)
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
        """The most cells that it can have in a maze of that size."""
        margins = 2 * _NARROW_MARGIN * max(sqrt(self.sizes.area), self.sizes.row)
        return self._within(*(side - margins for side in self.sizes.extent(size)))

    def effort(self, cells: float, size: Size | None = None) -> float:
        """A guess at the effort of solving its maze."""
        return cells + _WRONG_TURNS * max(self.sizes.cells_in(size or self.size_for(cells)) - cells, 0)

    @property
    def least_level(self) -> float:
        return min(ceil(10 * rating_of(self.effort(self.least))) / 10, len(LEVELS))

    def cells_for(self, effort: float, size: Size | None) -> float:
        cells = min(max(effort, self.least), self.held_by(size) if size else CELLS)
        while cells > self.least and self.effort(cells, size) > effort:
            cells *= 0.98
        return cells

    def stencils(self, cells: float, size: Size | None, dice: Dice) -> Iterator[Stencil]:
        """The picture in a few slightly different places, since that decides how well a route can fill it."""
        mesh = grid_mesh(self.grid, size or self.size_for(cells), dice)
        if mesh.is_fitted:  # a nook in the picture would stay white
            mesh = without_nooks(mesh)
        scale, cell = UNIT * self._scale(cells), UNIT * sqrt(self.sizes.area)
        for share, narrowing, rise in _SHIFTS[: max(3, int(_CELLS_TO_TRY / cells))]:
            yield sampled_stencil(mesh, self.silhouette, share * scale, narrowing, rise * cell)


@lru_cache(maxsize=32)
def _outline_scale(shape: Shape, grid: str) -> PictureScale:
    shaded, features, *_ = picture = silhouette_of(shape)
    edge = shaded.length + features.length / 2
    factor, fewest, most = _NEEDS.get(shape.kind, _OTHERS_NEED)
    need = clamped(round(factor * edge * edge / shaded.area), fewest, most)
    is_blunt = max(map(len, grid_mesh(grid, (6, 6), Dice()).neighbours)) < 4
    return _scale_of(picture, shape.kind == "text", grid, need * (_FOR_TRIANGLES if is_blunt else 1))


@lru_cache(maxsize=32)
def _enlarged_scale(pixels: PixelPicture, grid: str) -> PictureScale:
    """A pixel picture's scale, for the levels between its own and those at which its shape's outline reads."""
    return _scale_of(smoothed(pixels), False, grid, _ENLARGED * len(pixels.squares) / _STILL_READS)


def _scale_of(picture: Silhouette, is_text: bool, grid: str, need: float) -> PictureScale:
    bounds, hull = Box(*picture.shaded.bounds), shapely.get_coordinates(picture.shaded.convex_hull).tolist()
    frame, _ = GRIDS[grid].sizes.frame(bounds, max(distance(p, bounds.center) for p in hull))
    return PictureScale(picture, is_text, grid, frame, round(picture.shaded.area), need)


def _sampled(scale: PictureScale, fewest: float, recipe: Recipe, level: float, dice: Dice) -> Iterable[Stencil]:
    """The stencils of a silhouette; none if the recipe's size holds under `fewest` cells, or its level is too low."""
    size, target = recipe.size, recipe.target
    if (size and scale.held_by(size) < fewest) or (target is not None and target < scale.least_level):
        return []
    cells = scale.held_by(size) if size and target is None else scale.cells_for(effort_of(level), size)
    return scale.stencils(cells, size, dice)


def _exact(pictures: Sequence[PixelPicture], recipe: Recipe, level: float, dice: Dice) -> Iterable[Stencil]:
    """The stencil of the largest pixel picture that suits the level."""
    size, target = recipe.size, recipe.target
    fitting = [one for one in pictures if not size or all(taken + 2 <= side for side, taken in zip(size, one.size))]
    if not (possible := [one for one in fitting if target is None or least_level(one) <= target]):
        return []
    pixels = next((one for one in reversed(possible) if least_level(one) <= level), possible[0])
    size = size or size_for_pixels(pixels, level, ASPECTS[recipe.proportions])
    return [pixel_stencil(pixels, recipe.grid, size, dice)]


def stencils_for(recipe: Recipe, correction: float, dice: Dice) -> Iterable[Stencil]:
    """The stencils to try, for a level that is higher than the recipe's by the `correction`."""
    assert recipe.hidden
    outline = _outline_scale(recipe.hidden, recipe.grid)
    if recipe.target is None and not recipe.size:
        return outline.stencils(outline.usual(recipe.sideways), None, dice)
    level = (len(LEVELS) if recipe.target is None else recipe.target) + correction
    if pictures := pixel_pictures_of(recipe.hidden, recipe.grid):
        clearer = outline._replace(need=_OVER_PIXELS * outline.need)
        enlarged = _enlarged_scale(pictures[-1], recipe.grid)
        found = (
            _sampled(clearer, clearer.least, recipe, level, dice)
            or _sampled(enlarged, enlarged.least, recipe, level, dice)
            or _exact(pictures, recipe, level, dice)
        )
    else:
        found = _sampled(outline, outline.least_in_a_size, recipe, level, dice)
    if not found:
        raise _too_small(recipe.hidden, outline)
    return found


def lowest_level(shape: Shape, grid: str) -> float:
    """The lowest level whose route is long enough for a picture to be recognised."""
    return min([_outline_scale(shape, grid).least_level, *map(least_level, pixel_pictures_of(shape, grid)[:1])])


def _too_small(shape: Shape, outline: PictureScale) -> Refusal:
    smallest = pixel_pictures_of(shape, outline.grid)[:1]
    size = size_for_pixels(smallest[0], 1, 1) if smallest else outline.size_for(outline.least)
    remedy = f"Remove size, or make it {outline.sizes.spelled(size)} or more."
    return Refusal(f"this size is too small to show the hidden picture {shape.label}", remedy, ("size",))
