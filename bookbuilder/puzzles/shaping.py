"""The course for a shape: which design it takes, and how many cells. It needs shapely, so it is imported late."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.lettering import lines_of, row_of, runs_leftward
from bookbuilder.art.shapes import Shape
from bookbuilder.art.sources import artwork
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import clamped
from bookbuilder.base.limits import CELLS
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.fitting.fit import fitted
from bookbuilder.mesh.fitting.in_letters import in_letters
from bookbuilder.mesh.fitting.round_letters import round_letters
from bookbuilder.mesh.fitting.site import Design, Site, in_figure
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.course import Course
from bookbuilder.puzzles.papers import FEWEST_FOR_EFFORT, LETTER, Paper, paper_for, paper_for_name
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

_AMPLE_FOR_EFFORT = 1.9  # cells; a shape gives up no more than that to fit a paper smaller than Letter
_ONE_ROW = 10  # letters
_PROBE = 3000  # cells that any design suits
# A tiling is laid over a shape in only a few ways, so that mazes share the work. Tiny ones need more, to differ.
_WAYS, _WAYS_IF_TINY, _TINY = 3, 48, 130
_TRIES = 4
_NEAR_END = 1.6 * UNIT


@lru_cache(maxsize=64)
def designs(shape: Shape, proportions: str) -> list[Design]:
    """The best first."""
    if shape.kind != "text":
        art = artwork(shape)
        return [in_figure(art, art.body), *[in_figure(art, art.silhouette)] * (art.body.area < art.silhouette.area - 1)]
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
    fits: bool  # its page


def _site(design: Design, grid: str, cells: float, opening: int) -> Site | None:
    return design(cells * GRIDS[grid].sizes.area * UNIT * UNIT, opening)


@lru_cache(maxsize=256)
def _extent(design: Design, grid: str) -> tuple[float, float] | None:
    """The width and height that one cell would have, in units: they grow with the root of the cells."""
    site = _site(design, grid, _PROBE, GRIDS[grid].least_fitted[0])
    return (site.bounds.width / sqrt(_PROBE), site.bounds.height / sqrt(_PROBE)) if site else None


def _scale(recipe: Recipe, design: Design, target: float, cells: float) -> Scale | None:
    """Where the paper is short, the ways along the outline get wider first, and then the cells fewer."""
    assert recipe.shape
    if not (extent := _extent(design, recipe.grid)):
        return None
    (usual, widest), effort = GRIDS[recipe.grid].least_fitted, effort_of(target)
    is_name = recipe.shape.kind == "text"
    papers: list[tuple[Paper, float]] = [(paper_for(target), _AMPLE_FOR_EFFORT)]
    papers.append((paper_for_name(target) if is_name else LETTER, FEWEST_FOR_EFFORT))
    for paper, fewest in papers[is_name and target < 4 :]:
        paper = paper if recipe.proportions == "portrait" else paper[::-1]
        needed = sqrt(cells) * max(extent[0] / paper[0], extent[1] / paper[1])
        opening = round(clamped(needed, usual, widest), -1)
        if (most := cells * min(1, (opening + 5) / needed) ** 2) >= min(cells, fewest * effort):
            return Scale(round(most), int(opening), True)
    return Scale(round(cells), widest, False)


def designs_for(recipe: Recipe, target: float, cells: float) -> list[Design]:
    """In the order to try them. A figure gives up its drawn parts only if it could not be printed with them."""
    assert recipe.shape
    scales = {one: _scale(recipe, one, target, cells) for one in designs(recipe.shape, recipe.proportions)}
    return sorted((one for one in scales if scales[one]), key=lambda one: not (scales[one] or Scale(0, 0, False)).fits)


def level_extent(recipe: Recipe, target: float, cells: float) -> tuple[float, float]:
    """Its usual width and height, in openings."""
    design = designs_for(recipe, target, cells)[0]
    extent, scale = _extent(design, recipe.grid), _scale(recipe, design, target, cells)
    assert extent and scale
    return extent[0] * sqrt(scale.cells) / scale.opening, extent[1] * sqrt(scale.cells) / scale.opening


def _ends_near(mesh: Mesh, place: BaseGeometry) -> tuple[End, ...]:
    sides = [side for side in mesh.rim if mesh.can_open(side)]
    gaps = shapely.distance(shapely.points([mesh.middle(side) for side in sides]), place).tolist()
    most = min(gaps) + (_NEAR_END if isinstance(place, Point) else UNIT / 10)
    return tuple(End(mesh.sides[side].cell, side) for side, gap in zip(sides, gaps) if gap <= most)


@lru_cache(maxsize=64)
def _course(design: Design, grid: str, cells: int, opening: int, has_room: bool, way: int) -> Course | None:
    if cells > CELLS or not (site := _site(design, grid, cells, opening)):
        return None
    goal = site.ends[1].centroid if site.ends else Point(site.bounds.center)
    if not (mesh := fitted(grid, site, Dice(way), opening, goal if has_room else None)):
        return None
    centers = shapely.points(mesh.centers[: mesh.room])
    stops = tuple(dict.fromkeys(int(shapely.distance(centers, stop).argmin()) for stop in site.stops))
    starts, finishes = [_ends_near(mesh, place) for place in site.ends] or [(), ()]
    return Course(mesh, starts, finishes, stops)


def _any_course(recipe: Recipe, design: Design, cells: int, opening: int, dice: Dice) -> Course | None:
    ways = 1 << 40 if not GRIDS[recipe.grid].is_tiling else _WAYS_IF_TINY if cells < _TINY else _WAYS
    first, has_room = dice.below(ways), recipe.ends == "center"
    tries = (_course(design, recipe.grid, cells, opening, has_room, first + n) for n in range(_TRIES))
    return next(filter(None, tries), None)


def level_course(recipe: Recipe, design: Design, target: float, cells: float, dice: Dice) -> Course | None:
    scale = _scale(recipe, design, target, cells)
    return _any_course(recipe, design, scale.cells, scale.opening, dice) if scale else None


def sized_course(recipe: Recipe, design: Design, size: tuple[int, int], dice: Dice) -> Course | None:
    """The shape is as large as a whole grid of that size would hold."""
    assert recipe.shape
    if not (extent := _extent(design, recipe.grid)):
        return None
    grid = GRIDS[recipe.grid]
    width, height = (UNIT * side for side in grid.sizes.extent(size))
    # A name may have been turned, or framed.
    root = (
        max(width, height) / max(extent) if recipe.shape.kind == "text" else min(width / extent[0], height / extent[1])
    )
    return _any_course(recipe, design, max(round(root * root), 1), grid.least_fitted[0], dice)
