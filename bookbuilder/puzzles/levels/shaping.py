"""The course for a shape: which design it takes, and how many cells. It needs shapely, so it is imported late."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.lettering import lines_of, row_of, runs_leftward
from bookbuilder.art.shapes import Shape
from bookbuilder.art.sources import artwork_for_maze
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.base.limits import CELLS
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.fitting.fit import fitted_mesh
from bookbuilder.mesh.fitting.name_sites import in_letters, round_letters
from bookbuilder.mesh.fitting.site import Site, SiteMaker, in_figure, round_figure
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import flood
from bookbuilder.puzzles.levels.course import LaidMesh
from bookbuilder.puzzles.levels.papers import (
    FEWEST_FOR_EFFORT,
    LETTER,
    LETTER_FOR_LABEL,
    Paper,
    paper_for,
    paper_for_name,
)
from bookbuilder.puzzles.openings import ample, cheapest, every_opening
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

_AMPLE_FOR_EFFORT = 1.9  # cells; a shape gives up no more than that to fit a paper smaller than Letter
_HARD = 4  # up to that level, a name keeps its wide ways
_ONE_ROW = 10  # letters
_PROBE = 3000  # cells that any design suits
# A tiling is laid over a shape in only a few ways, so that mazes share the work. Tiny ones need more, to differ.
_WAYS, _WAYS_IF_TINY, _WAYS_IF_NO_TILING = 3, 48, 1 << 40
_TINY = 130  # cells
_TRIES = 4
_OPENING_STEP = 10
_NEAR_END = 1.6 * UNIT  # how much further from a point than the nearest opening another may be
_AS_FAR = 2  # cells by which an end may fall short of the farthest


@lru_cache(maxsize=64)
def designs(shape: Shape, proportions: str) -> list[SiteMaker]:
    """The best first."""
    if shape.kind != "text":
        art = artwork_for_maze(shape)
        return in_figure(art) + ([round_figure(art)] if art.has_face or not art.body else [])
    aspect, leftward = ASPECTS[proportions], runs_leftward(shape.name)
    whole, rows = [row_of(shape.name, shape.font)], [row_of(line, shape.font) for line in lines_of(shape.name)]
    found = [in_letters(rows, aspect, leftward)]
    if len(rows) == 2:
        found.append(round_letters(rows, aspect, leftward, apart=True))
    found.append(round_letters(whole if len(whole[0]) <= _ONE_ROW else rows, aspect, leftward, apart=False))
    return [design for design in found if design]


class Scale(NamedTuple):
    cells: int
    opening: int
    extent: tuple[float, float]  # its width and height, in openings
    fits: bool  # its page


@lru_cache(maxsize=32)
def _site(design: SiteMaker, grid: str, cells: float, opening: int) -> Site | None:
    return design(cells * GRIDS[grid].sizes.area * UNIT * UNIT, opening)


@lru_cache(maxsize=256)
def _bounds(design: SiteMaker, grid: str, cells: int) -> Box | None:
    site = _site(design, grid, cells, GRIDS[grid].least_fitted[0])
    return site.bounds if site else None


def _papers(recipe: Recipe, design: SiteMaker, target: float) -> list[tuple[Paper, float]]:
    """Those to try, each with the fewest cells that it is worth."""
    assert recipe.shape
    ample, fewest = (share * effort_of(target) for share in (_AMPLE_FOR_EFFORT, FEWEST_FOR_EFFORT))
    if not recipe.shape.is_name:
        return [(paper_for(target), ample), (LETTER, fewest)]
    if target > _HARD and _is_last(recipe, design):
        return [(paper_for_name(target), ample), (LETTER_FOR_LABEL, fewest)]
    return [(paper_for_name(target), ample)]


def _is_last(recipe: Recipe, design: SiteMaker) -> bool:
    assert recipe.shape
    return design is designs(recipe.shape, recipe.proportions)[-1]


def _scale(recipe: Recipe, design: SiteMaker, target: float, cells: float) -> Scale | None:
    """Where the paper is short, the ways along the outline get wider first, and then the cells fewer."""
    if not (bounds := _bounds(design, recipe.grid, round(cells))):
        return None
    usual, widest = GRIDS[recipe.grid].least_fitted
    for paper, fewest in _papers(recipe, design, target):
        across, down = paper if recipe.proportions == "portrait" else paper[::-1]
        needed = max(bounds.width / across, bounds.height / down)
        opening = _OPENING_STEP * ceil(clamped(needed, usual, widest) / _OPENING_STEP)
        shrink = min(opening / needed, 1)
        if shrink == 1 or cells * shrink * shrink >= fewest:
            extent = bounds.width * shrink / opening, bounds.height * shrink / opening
            return Scale(round(cells * shrink * shrink), opening, extent, True)
    return Scale(round(cells), widest, (bounds.width / widest, bounds.height / widest), False)


def designs_for(recipe: Recipe, target: float, cells: float) -> list[SiteMaker]:
    """In the order to try them. A figure gives up its drawn parts only if it could not be printed with them."""
    assert recipe.shape
    every = designs(recipe.shape, recipe.proportions)
    return [one for one in every if (scale := _scale(recipe, one, target, cells)) and scale.fits] or every[-1:]


def level_extent(recipe: Recipe, target: float, cells: float) -> tuple[float, float]:
    scale = _scale(recipe, designs_for(recipe, target, cells)[0], target, cells)
    return scale.extent if scale else (0, 0)


def _ends_near(mesh: Mesh, place: BaseGeometry, proportions: str) -> list[End]:
    ends = every_opening(mesh)
    gaps = shapely.distance(shapely.points([mesh.middle(end.side or 0) for end in ends]), place).tolist()
    most = min(gaps) + (_NEAR_END if isinstance(place, Point) else UNIT / 10)
    return cheapest(mesh, ample(mesh, [end for end, gap in zip(ends, gaps) if gap <= most], 2), proportions, 1)


def _farthest(mesh: Mesh, ends: list[End], others: list[End]) -> tuple[End, ...]:
    """So that the route runs through the whole of its first letter and its last."""
    steps = flood(mesh.neighbours, [others[0].cell])
    most = max(steps[end.cell] for end in ends)
    return tuple(end for end in ends if steps[end.cell] >= most - _AS_FAR)


def _stops(mesh: Mesh, places: tuple[Point, ...]) -> tuple[int, ...]:
    """Never in a nook, which a route could not leave again."""
    cells = [cell for cell, around in enumerate(mesh.neighbours[: mesh.room]) if len(around) > 2] or [0]
    centers = shapely.points([mesh.centers[cell] for cell in cells])
    return tuple(dict.fromkeys(cells[shapely.distance(centers, place).argmin()] for place in places))


@lru_cache(maxsize=512)
def _laid(
    design: SiteMaker, grid: str, proportions: str, cells: int, opening: int, has_room: bool, way: int
) -> LaidMesh | None:
    if cells > CELLS or not (site := _site(design, grid, cells, opening)):
        return None
    goal = (site.ends[1] if site.ends else site.body).centroid
    if not (mesh := fitted_mesh(grid, site, Dice(way), opening, goal if has_room else None)):
        return None
    if not site.ends:
        return LaidMesh(mesh)
    starts, finishes = (_ends_near(mesh, place, proportions) for place in site.ends)
    return LaidMesh(
        mesh, _farthest(mesh, starts, finishes), _farthest(mesh, finishes, starts), _stops(mesh, site.stops)
    )


def _any_course(recipe: Recipe, design: SiteMaker, cells: int, opening: int, dice: Dice) -> LaidMesh | None:
    ways = _WAYS_IF_NO_TILING
    if GRIDS[recipe.grid].is_tiling:
        ways = _WAYS_IF_TINY if cells < _TINY else _WAYS
    first, has_room = dice.below(ways), recipe.ends == "center"
    tries = (_laid(design, recipe.grid, recipe.proportions, cells, opening, has_room, first + n) for n in range(_TRIES))
    return next(filter(None, tries), None)


def level_mesh(recipe: Recipe, design: SiteMaker, target: float, cells: float, dice: Dice) -> LaidMesh | None:
    scale = _scale(recipe, design, target, cells)
    if not scale or not (scale.fits or _is_last(recipe, design)):  # another design can still be printed
        return None
    return _any_course(recipe, design, scale.cells, scale.opening, dice)


def sized_mesh(recipe: Recipe, design: SiteMaker, size: tuple[int, int], dice: Dice) -> LaidMesh | None:
    """The shape is as large as a whole grid of that size would hold."""
    assert recipe.shape
    if not (bounds := _bounds(design, recipe.grid, _PROBE)):
        return None
    grid = GRIDS[recipe.grid]
    width, height = (UNIT * side for side in grid.sizes.extent(size))
    if recipe.shape.is_name:  # it may have been turned, or framed
        scale = max(width, height) / max(bounds.width, bounds.height)
    else:
        scale = min(width / bounds.width, height / bounds.height)
    return _any_course(recipe, design, ceil(_PROBE * scale * scale), grid.least_fitted[0], dice)
