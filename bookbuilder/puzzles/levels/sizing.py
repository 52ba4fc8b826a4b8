"""The size of mesh for a level. No algorithm has a say in it, so a level always looks like itself.

Each level must fit a certain paper. A *page limit* is how many of the narrowest openings that a page's frame has room
for, across and down.
"""

from functools import cache, lru_cache
from itertools import product
from math import inf, sqrt

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grid import RingSizes, Size
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.puzzles.levels.requirements import NEXT_CELL, near_radius
from bookbuilder.puzzles.rating import effort_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

PageLimit = tuple[float, float]

LETTER = 86.5, 99.0
# By level: Letter in large print, 6x9, and A4, each beside the gutter of a long book.
_PAGE_LIMITS = {4: (34.2, 34.2), 5: (53.5, 72.0), 6: (81.0, 99.0)}
_OUTGROWS_PAGE = 1.5  # a search must ask for so many times the usual cells before it gets a mesh that will not fit
_CELLS_FOR_EFFORT = 2.5
_LOOPS_SAVE = 0.35  # of the cells, at most: a pencil enters more of a maze with fewer dead ends
_SURELY_WIDE = 200  # cells; any larger mesh is wide enough for a route to reach over
_ASPECT_WEIGHT = 1.5  # against the number of cells, in choosing a size; the other way round where paper is short


def page_limit(target: float) -> PageLimit:
    """The limit of a level. Between two levels, it grows as the mazes do."""
    level = min(level for level in _PAGE_LIMITS if level >= min(target, max(_PAGE_LIMITS)))
    scale = sqrt(effort_of(target) / effort_of(level)) if level > min(_PAGE_LIMITS) else 1
    return scale * _PAGE_LIMITS[level][0], scale * _PAGE_LIMITS[level][1]


def usual_cells(target: float) -> float:
    return _CELLS_FOR_EFFORT * effort_of(target)


def rating_for(cells: float) -> float:
    """The level that usually has so many cells."""
    return rating_of(cells / _CELLS_FOR_EFFORT)


@cache
def narrowest(grid: str) -> float:
    """A grid's narrowest opening, in units."""
    return (grid_mesh(grid, (9, 9), Dice()).narrowest if GRIDS[grid].lay else GRIDS[grid].least_fitted[1]) / UNIT


@lru_cache(maxsize=1024)
def _lets_a_route_reach(grid: str, size: Size) -> bool:
    """Whether a route's neighbours count as near it. In a smaller mesh, no short route comes near most cells."""
    if GRIDS[grid].sizes.cells_in(size) > _SURELY_WIDE:
        return True
    lay = GRIDS[grid].lay or GRIDS["square"].lay
    assert lay
    return near_radius(cell.center for cell in lay(*size, Dice()).cells) >= NEXT_CELL


@lru_cache(maxsize=256)
def level_size(grid: str, proportions: str, target: float, growth: float = 1) -> Size:
    """The size nearest to `growth` times the usual cells and to the frame's proportions, within the page limit."""
    sizes, aspect, cells = GRIDS[grid].sizes, ASPECTS[proportions], growth * usual_cells(target)
    scale = narrowest(grid) * max(growth / _OUTGROWS_PAGE, 1) if proportions == "portrait" else inf
    widest, highest = (scale * openings for openings in page_limit(target))
    most = widest * highest / sizes.area
    columns, rows = sizes.size_for(min(cells, most), aspect)

    def misfit(size: Size) -> tuple[bool, bool, float]:
        (width, height), count = sizes.extent(size), sizes.cells_in(size)
        odd_aspect = 0 if isinstance(sizes, RingSizes) else abs(width / height / aspect - 1)
        odd_count = max(2 * (count / cells - 1), 1 - count / cells)  # too many make a short route's reach harder
        odd = odd_count + odd_aspect * (_ASPECT_WEIGHT if cells < most else 1 / _ASPECT_WEIGHT)
        return width > widest or height > highest, target >= 2 and not _lets_a_route_reach(grid, size), odd

    across, down = (range(max(2, n - 1 - n // 6), n + 2) for n in (columns, rows))
    return min((size for size in product(across, down) if not sizes.refusal(size)), key=misfit)


def share_for_loops(recipe: Recipe) -> float:
    """The share of the usual cells that a maze needs, since loops add to its effort."""
    return 1 - _LOOPS_SAVE * sqrt(recipe.loops)
