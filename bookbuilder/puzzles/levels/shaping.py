"""Lays a mesh in a shape: which site holds the maze, and in how many cells. It needs shapely, so is imported late."""

from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from bookbuilder import views
from bookbuilder.art.sources import artwork_for_maze, lines_of, row_of, runs_leftward
from bookbuilder.art.subjects import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.base.limits import CELLS
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.fitting import fitted_mesh
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.sites import Site, SiteMaker, in_figure, in_letters, round_figure, round_letters
from bookbuilder.mesh.walks import flood
from bookbuilder.puzzles.ends import ample, cheapest, every_opening
from bookbuilder.puzzles.levels.carving import LaidMesh, MeshMaker
from bookbuilder.puzzles.levels.requirements import LETTER, page_limit, share_for_loops, usual_cells
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.rating import effort_of, level_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

# Cells for each unit of effort: a shape keeps the first to fit its level's page, and the second to fit Letter.
_AMPLE_CELLS, _FEWEST_CELLS = 1.9, 1.65
_OPENING_STEP = 10  # openings are rounded up to this, so that mazes share meshes
_OPENING_IN_A_NAME = (10, 6, 4, 3, 2.4, 2.2)  # millimeters on Letter, by level
_OPENING_OF_LIMITS = 2  # millimeters: the opening that a page limit counts
_BESIDE_PICTURES = 0.86  # of the frame: what a name's pictures leave of it, at worst
_LETTER_FOR_LABEL = 82.0, 99.0  # the frame round a name is square, and its markers may need a little of its width
_HARD = 4  # up to that level, a name keeps its wide ways
_ONE_ROW = 10  # letters
_PROBE = 3000  # cells that any site suits

# A tiling is laid over a shape in only a few ways, so that mazes share the work. Tiny ones need more, to differ.
_WAYS, _WAYS_IF_TINY, _WAYS_IF_NO_TILING = 3, 48, 1 << 40
_TINY = 130  # cells
_WAYS_TRIED = 4
_NEAR_END = 1.6 * UNIT  # how much further from a point than the nearest opening another may be
_AS_FAR = 2  # cells by which an end may fall short of the farthest


@lru_cache(maxsize=64)
def _site_makers(shape: Shape, proportions: str, on_plaque: bool) -> list[SiteMaker]:
    """The ways in which a shape can hold a maze, the best first."""
    if shape.kind != "text":
        art = artwork_for_maze(shape)
        return in_figure(art) + ([round_figure(art)] if art.has_face or not art.body else [])
    aspect, leftward = ASPECTS[proportions], runs_leftward(shape.name)
    whole, rows = [row_of(shape.name, shape.font)], [row_of(line, shape.font) for line in lines_of(shape.name)]
    found = [in_letters(rows, aspect, leftward)]
    if len(rows) == 2:
        found.append(round_letters(rows, aspect, leftward, apart=True, on_plaque=on_plaque))
    together = whole if len(whole[0]) <= _ONE_ROW else rows
    found.append(round_letters(together, aspect, leftward, apart=False, on_plaque=on_plaque))
    return list(filter(None, found))


@lru_cache(maxsize=32)
def _site(maker: SiteMaker, grid: str, cells: float, opening: int) -> Site | None:
    return maker(cells * GRIDS[grid].sizes.area * UNIT * UNIT, opening)


@lru_cache(maxsize=256)
def _bounds(maker: SiteMaker, grid: str, cells: int) -> Box | None:
    site = _site(maker, grid, cells, GRIDS[grid].least_fitted[0])
    return site.bounds if site else None


class _ShapeScale(NamedTuple):
    cells: int
    opening: int


def _scale(recipe: Recipe, maker: SiteMaker, target: float, growth: float = 1) -> _ShapeScale | None:
    """How a site is laid at a level. Where paper is short, its outer ways get wider first, and then its cells fewer."""
    assert recipe.shape
    cells = growth * share_for_loops(recipe) * usual_cells(target)
    if not (bounds := _bounds(maker, recipe.grid, round(cells))):
        return None
    is_last = maker is _site_makers(recipe.shape, recipe.proportions, views.laying(recipe.view).has_scene)[-1]
    limits = [page_limit(target), LETTER]
    if recipe.shape.is_name:
        share = _BESIDE_PICTURES * _OPENING_OF_LIMITS / _OPENING_IN_A_NAME[level_of(target) - 1]
        limits = [(share * LETTER[0], share * LETTER[1])] + [_LETTER_FOR_LABEL] * (target > _HARD and is_last)
    usual, widest = GRIDS[recipe.grid].least_fitted
    for limit, fewest in zip(limits, (_AMPLE_CELLS, _FEWEST_CELLS)):
        across, down = limit if recipe.proportions == "portrait" else limit[::-1]
        needed = max(bounds.width / across, bounds.height / down)
        opening = _OPENING_STEP * ceil(clamped(needed, usual, widest) / _OPENING_STEP)
        shrink = min(opening / needed, 1)
        if shrink == 1 or cells * shrink * shrink >= fewest * effort_of(target):
            return _ShapeScale(round(cells * shrink * shrink), opening)
    # Only the last way to hold the maze may outgrow its page, which the plan will then report.
    return _ShapeScale(round(cells), widest) if is_last else None


def _ends_near(mesh: Mesh, place: BaseGeometry, proportions: str) -> list[End]:
    ends = every_opening(mesh)
    gaps = shapely.distance(shapely.points([mesh.middle(end.side or 0) for end in ends]), place).tolist()
    most = min(gaps) + (_NEAR_END if isinstance(place, Point) else UNIT / 10)
    return cheapest(mesh, ample(mesh, [end for end, gap in zip(ends, gaps) if gap <= most], 2), proportions, 1)


def _farthest(mesh: Mesh, ends: list[End], others: list[End]) -> tuple[End, ...]:
    """The ends that are farthest from the others, so that the route runs through all of its first and last letter."""
    steps = flood(mesh.neighbours, [others[0].cell])
    most = max(steps[end.cell] for end in ends)
    return tuple(end for end in ends if steps[end.cell] >= most - _AS_FAR)


def _stops(mesh: Mesh, places: tuple[Point, ...]) -> tuple[int, ...]:
    """The cell nearest to each place, but never one in a nook, which a route could not leave again."""
    cells = [cell for cell, around in enumerate(mesh.neighbours[: mesh.room]) if len(around) > 2] or [0]
    centers = shapely.points([mesh.centers[cell] for cell in cells])
    return tuple(dict.fromkeys(cells[shapely.distance(centers, place).argmin()] for place in places))


@lru_cache(maxsize=512)
def _laid(
    maker: SiteMaker, grid: str, proportions: str, cells: int, opening: int, has_room: bool, way: int
) -> LaidMesh | None:
    if cells > CELLS or not (site := _site(maker, grid, cells, opening)):
        return None
    goal = (site.ends[1] if site.ends else site.body).centroid
    if not (mesh := fitted_mesh(grid, site, Dice(way), opening, goal if has_room else None)):
        return None
    if not site.ends:
        return LaidMesh(mesh)
    starts, finishes = (_ends_near(mesh, place, proportions) for place in site.ends)
    ends = _farthest(mesh, starts, finishes), _farthest(mesh, finishes, starts)
    return LaidMesh(mesh, *ends, _stops(mesh, site.stops))


def _shape_mesh(recipe: Recipe, maker: SiteMaker, growth: float, dice: Dice) -> LaidMesh | None:
    """A mesh in one site, for the recipe's level; or as large as a whole grid of the recipe's size would hold."""
    assert recipe.shape
    grid, has_room = GRIDS[recipe.grid], recipe.ends == "center"
    if recipe.size and (bounds := _bounds(maker, recipe.grid, _PROBE)):
        width, height = (UNIT * side for side in grid.sizes.extent(recipe.size))
        if recipe.shape.is_name:  # it may have been turned, or framed
            times = max(width, height) / bounds.longer_side
        else:
            times = min(width / bounds.width, height / bounds.height)
        cells, opening = ceil(_PROBE * times * times), grid.least_fitted[0]
    elif not recipe.size and (scale := _scale(recipe, maker, recipe.target or 0, growth)):
        cells, opening = scale
    else:
        return None
    first = dice.below(_WAYS_IF_NO_TILING if not grid.is_tiling else _WAYS_IF_TINY if cells < _TINY else _WAYS)
    ways = range(first, first + _WAYS_TRIED)
    meshes = (_laid(maker, recipe.grid, recipe.proportions, cells, opening, has_room, way) for way in ways)
    return next(filter(None, meshes), None)


def shape_mesh_makers(recipe: Recipe) -> list[MeshMaker]:
    """One maker for each way that a shape can hold the maze and be printed, the best first."""
    assert recipe.shape
    *makers, last = _site_makers(recipe.shape, recipe.proportions, views.laying(recipe.view).has_scene)
    printable = [maker for maker in makers if recipe.size or _scale(recipe, maker, recipe.target or 0)]
    return [partial(_shape_mesh, recipe, maker) for maker in (*printable, last)]
