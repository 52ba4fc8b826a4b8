"""Chooses how many cells a hidden picture has, and how large its frame is."""

from math import ceil, sqrt

from bookbuilder.art.artwork import closed, opened
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Point, clamped
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grids import GRIDS, Size
from bookbuilder.puzzles.hiding.framing import MARGIN
from bookbuilder.puzzles.hiding.parts import DOOR
from bookbuilder.puzzles.hiding.silhouettes import Silhouette
from bookbuilder.puzzles.levels.requirements import page_limit
from bookbuilder.puzzles.rating import LEVELS, effort_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

_FEWEST_CELLS = 22
_USUAL_WIDTH = 1.6  # cells across a picture's average limb or stroke: a route can then go out along it and come back
_UNSEEN = 0.02  # of the root of a picture's area: finer detail does not count toward the cells that it needs
_SMALLEST_SIZE = 48  # cells
_ON_A_FULL_PAGE = (
    0.6  # the share of a picture's least cells that will do where more would not fit the paper that a level must fit
)
_SMALL_PAGE_LEVEL = 5  # the one that must fit 6x9. Lower ones must fit in large print, unless the picture needs more
_EFFORT_FOR_CELL = 1.08  # of the picture, with the wrong turns round it
_USUAL_LEVEL, _CLEAR = 3, 0.5  # with none asked: at least this, and so far above the picture's lowest
_ROOMIER = 1.07  # a frame, than its picture and margins, so that the picture need not be in its middle
_MOST_STRETCH = 1.2  # of a frame, toward the proportions of its page
_COARSE = 16 * UNIT  # up to this width or height, a size is counted in cells


def least_cells(silhouette: Silhouette) -> float:
    """The fewest cells in which a picture can be recognised."""
    radius = _UNSEEN * sqrt(silhouette.shaded.area)
    plain = opened(closed(silhouette.shaded, radius), radius) or silhouette.shaded
    return max(round(_USUAL_WIDTH * _USUAL_WIDTH * plain.length * plain.length / plain.area / 4), _FEWEST_CELLS)


def level_for(recipe: Recipe, silhouette: Silhouette) -> float | None:
    """The level nearest the recipe's at which its picture can be recognised. None if its size alone decides."""
    lowest = min(ceil(10 * rating_of(_EFFORT_FOR_CELL * least_cells(silhouette))) / 10, len(LEVELS))
    if recipe.target is not None:
        return max(recipe.target, lowest)
    return None if recipe.size else clamped(lowest + _CLEAR, _USUAL_LEVEL, len(LEVELS))


def _extent_of(size: Size, grid: str) -> Point:
    """The frame of a size. A large one has fewer cells than its grid, so that its ways print as wide as squares do."""
    width, height = (UNIT * side for side in GRIDS[grid].sizes.extent(size))
    shrink = clamped(_COARSE / max(width, height), DOOR / UNIT, 1)
    return width * shrink, height * shrink


def _held_by(extent: Point, posed: Silhouette) -> float:
    """The most cells that a picture can have in a frame."""
    bounds = Box(*posed.shaded.bounds)
    scale = max(min((extent[0] - 2 * MARGIN) / bounds.width, (extent[1] - 2 * MARGIN) / bounds.height), 0)
    return scale * scale


def _too_small(recipe: Recipe, posed: Silhouette) -> Refusal:
    assert recipe.hidden
    sizes, least = GRIDS[recipe.grid].sizes, least_cells(posed)
    bounds, cells = Box(*posed.shaded.bounds), least + _SMALLEST_SIZE
    while _held_by(_extent_of(size := sizes.size_for(cells, bounds.width / bounds.height), recipe.grid), posed) < least:
        cells *= 1.1
    remedy = f"Remove size, or make it {sizes.spelled(size)} or more."
    return Refusal(f"this size is too small to show the hidden picture {recipe.hidden.label}", remedy, ("size",))


def _page(recipe: Recipe, level: float) -> Point:
    """The largest frame that prints on the paper which a level must fit."""
    across, down = (DOOR * openings for openings in page_limit(level))
    return (down, across) if recipe.proportions == "landscape" else (across, down)


def scale_for(recipe: Recipe, posed: Silhouette, level: float | None) -> tuple[float, Point]:
    """The cells of a posed picture, and the width and height of its frame."""
    least = least_cells(posed)
    cells = level and max(effort_of(level) / _EFFORT_FOR_CELL, least)
    if recipe.size:
        if GRIDS[recipe.grid].sizes.cells_in(recipe.size) < max(least, _SMALLEST_SIZE):
            raise _too_small(recipe, posed)
        most = _held_by(extent := _extent_of(recipe.size, recipe.grid), posed)
        return max(min(cells or most, most), _ON_A_FULL_PAGE * least, _FEWEST_CELLS), extent
    assert cells and level
    page = _page(recipe, level)
    if _held_by(page, posed) < least:
        page = _page(recipe, max(level, _SMALL_PAGE_LEVEL))
    cells = min(cells, max(_held_by(page, posed), _ON_A_FULL_PAGE * least))
    bounds, aspect = Box(*posed.shaded.bounds), ASPECTS[recipe.proportions]
    width, height = (_ROOMIER * side * sqrt(cells) + 2 * MARGIN for side in (bounds.width, bounds.height))
    return cells, (
        min(clamped(height * aspect, width, _MOST_STRETCH * width), page[0]),
        min(clamped(width / aspect, height, _MOST_STRETCH * height), page[1]),
    )
