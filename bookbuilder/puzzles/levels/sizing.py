"""The mesh for a level. No algorithm has a say in it, so a level always looks like itself."""

from functools import lru_cache
from itertools import product
from math import inf, sqrt

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, distance
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grid import RingSizes, Size
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.mesh.reach import NEAR, NEXT_CELL
from bookbuilder.puzzles.levels.papers import Paper, paper_for
from bookbuilder.puzzles.rating import effort_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

_CELLS_FOR_EFFORT = 2.5
_LOOPS_SAVE = 0.35  # of the cells, at most: a pencil enters more of a maze with fewer dead ends
_SURELY_WIDE = 200  # cells; any larger one is wide enough for a route to reach over
_ASPECT_WEIGHT = 1.5  # against the number of cells, in choosing a size; the other way round where paper is short
_OUTGROWS_PAPER = 1.5  # a search must ask for so many times the usual cells before it gets a mesh that will not fit


def usual_cells(target: float) -> float:
    return _CELLS_FOR_EFFORT * effort_of(target)


def rating_for(cells: float) -> float:
    """The level that usually has so many."""
    return rating_of(cells / _CELLS_FOR_EFFORT)


@lru_cache(maxsize=64)
def narrowest(grid: str) -> float:
    """A grid's narrowest opening, in units."""
    return (grid_mesh(grid, (9, 9), Dice()).narrowest if GRIDS[grid].lay else GRIDS[grid].least_fitted[1]) / UNIT


def _fits(grid: str, size: Size, paper: Paper, scale: float) -> bool:
    (width, height), opening = GRIDS[grid].sizes.extent(size), narrowest(grid)
    return width <= scale * opening * paper[0] and height <= scale * opening * paper[1]


@lru_cache(maxsize=1024)
def _lets_a_route_reach(grid: str, size: Size) -> bool:
    """In a smaller mesh, nothing beyond the next cell is near a route, and no short route comes near most cells."""
    if GRIDS[grid].sizes.cells_in(size) > _SURELY_WIDE:
        return True
    lay = GRIDS[grid].lay or GRIDS["square"].lay
    assert lay
    box = Box.around(cell.center for cell in lay(*size, Dice()).cells)
    return NEAR * distance(box[:2], box[2:]) >= NEXT_CELL


@lru_cache(maxsize=256)
def level_size(grid: str, proportions: str, target: float, growth: float = 1) -> Size:
    """The nearest to the usual cells and the frame's proportions, of those that fit the paper that the level must."""
    sizes, aspect, cells = GRIDS[grid].sizes, ASPECTS[proportions], growth * usual_cells(target)
    paper, scale = paper_for(target), max(growth / _OUTGROWS_PAPER, 1) if proportions == "portrait" else inf
    most = paper[0] * paper[1] * (scale * narrowest(grid)) ** 2 / sizes.area
    columns, rows = sizes.size_for(min(cells, most), aspect)

    def misfit(size: Size) -> tuple[bool, bool, float]:
        (width, height), count = sizes.extent(size), sizes.cells_in(size)
        odd_aspect = 0 if isinstance(sizes, RingSizes) else abs(width / height / aspect - 1)
        odd_count = max(2 * (count / cells - 1), 1 - count / cells)  # too many make a short route's reach harder
        odd = odd_count + odd_aspect * (_ASPECT_WEIGHT if cells < most else 1 / _ASPECT_WEIGHT)
        return not _fits(grid, size, paper, scale), target >= 2 and not _lets_a_route_reach(grid, size), odd

    across, down = (range(max(2, n - 1 - n // 6), n + 2) for n in (columns, rows))
    return min((size for size in product(across, down) if not sizes.refusal(size)), key=misfit)


def share_for_loops(recipe: Recipe) -> float:
    """The share of the usual cells that a maze needs, since loops add to its effort."""
    return 1 - _LOOPS_SAVE * sqrt(recipe.loops)
