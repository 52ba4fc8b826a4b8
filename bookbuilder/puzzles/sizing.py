"""The mesh for a level. No algorithm has a say in it, so a level always looks like itself."""

from functools import lru_cache
from itertools import product
from math import inf, sqrt

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, distance
from bookbuilder.base.limits import CELLS
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.cut import cells_to_show, corner_of, cut, size_to_hold
from bookbuilder.mesh.grid import Rings, Size
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import laid
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.reach import NEAR, NEXT_CELL
from bookbuilder.puzzles.rating import effort_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

_CELLS_FOR_EFFORT = 2.5
_FEWEST_FOR_EFFORT = 1.65  # with fewer, little but the route is left
_LOOPS_SAVE = 0.35  # of the cells, at most: a pencil enters more of a maze with fewer dead ends
_SURELY_WIDE = 200  # cells; any larger one is wide enough for a route to reach over
# The openings across and down a page's frame, by the level that must fit it: Letter in large print, 6x9, and A4,
# each beside the gutter of a long book.
_PAPER = {4: (34.2, 34.2), 5: (53.5, 72.0), 6: (81.0, 99.0)}
_LETTER = 86.5, 99.0  # a shape of any level has all of that page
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
    return laid(grid, (9, 9), Dice()).narrowest / UNIT


def _fits(grid: str, size: Size, paper: tuple[float, float], scale: float = 1) -> bool:
    (width, height), opening = GRIDS[grid].sizes.extent(size), narrowest(grid)
    return width <= scale * opening * paper[0] and height <= scale * opening * paper[1]


def _paper_for(target: float) -> tuple[tuple[float, float], float]:
    """Between two levels, it grows as the mazes do."""
    level = min(level for level in _PAPER if level >= min(target, max(_PAPER)))
    return _PAPER[level], sqrt(effort_of(target) / effort_of(level)) if level > min(_PAPER) else 1


@lru_cache(maxsize=1024)
def _lets_a_route_reach(grid: str, size: Size) -> bool:
    """In a smaller mesh, nothing beyond the next cell is near a route, and no short route comes near most cells."""
    if GRIDS[grid].sizes.cells_in(size) > _SURELY_WIDE:
        return True
    box = Box.around(cell.center for cell in GRIDS[grid].lay(*size, Dice()).cells)
    return NEAR * distance(box[:2], box[2:]) >= NEXT_CELL


@lru_cache(maxsize=256)
def level_size(grid: str, proportions: str, target: float, growth: float = 1) -> Size:
    """The nearest to the usual cells and the frame's proportions, of those that fit the paper that the level must."""
    sizes, aspect, cells = GRIDS[grid].sizes, ASPECTS[proportions], growth * usual_cells(target)
    paper, scale = _paper_for(target)
    scale *= max(growth / _OUTGROWS_PAPER, 1) if proportions == "portrait" else inf
    most = paper[0] * paper[1] * (scale * narrowest(grid)) ** 2 / sizes.area
    columns, rows = sizes.size_for(min(cells, most), aspect)

    def misfit(size: Size) -> tuple[bool, bool, float]:
        (width, height), count = sizes.extent(size), sizes.cells_in(size)
        odd_aspect = 0 if isinstance(sizes, Rings) else abs(width / height / aspect - 1)
        odd_count = max(2 * (count / cells - 1), 1 - count / cells)  # too many make a short route's reach harder
        odd = odd_count + odd_aspect * (_ASPECT_WEIGHT if cells < most else 1 / _ASPECT_WEIGHT)
        return not _fits(grid, size, paper, scale), target >= 2 and not _lets_a_route_reach(grid, size), odd

    across, down = (range(max(2, n - 1 - n // 6), n + 2) for n in (columns, rows))
    return min((size for size in product(across, down) if not sizes.refusal(size)), key=misfit)


def sized_mesh(recipe: Recipe, size: Size, dice: Dice) -> Mesh | None:
    whole = laid(recipe.grid, size, dice)
    if not recipe.shape:
        return whole
    shaped = cut(whole, recipe.shape, False)
    return shaped if shaped and len(shaped) >= cells_to_show(recipe.shape) else cut(whole, recipe.shape, True)


def _shape_size(recipe: Recipe, cells: float) -> Size:
    assert recipe.shape
    return size_to_hold(recipe.shape, GRIDS[recipe.grid].sizes, cells, cells < cells_to_show(recipe.shape))


def _shape_cells(recipe: Recipe, target: float, growth: float) -> float:
    """Fewer than asked for, where a thin shape would not fit its page otherwise."""
    cells = wanted = growth * usual_cells(target)
    while not _fits(recipe.grid, _shape_size(recipe, cells), _LETTER):
        cells *= 0.96
        if cells < _FEWEST_FOR_EFFORT * effort_of(target) or growth > _OUTGROWS_PAPER:
            return wanted
    return cells


def _for_loops(recipe: Recipe) -> float:
    return 1 - _LOOPS_SAVE * sqrt(recipe.loops)


def level_extent(recipe: Recipe, target: float) -> tuple[float, float]:
    """The usual width and height of the grid, in units."""
    growth = _for_loops(recipe)
    if recipe.shape:
        return GRIDS[recipe.grid].sizes.extent(_shape_size(recipe, _shape_cells(recipe, target, growth)))
    return GRIDS[recipe.grid].sizes.extent(level_size(recipe.grid, recipe.proportions, target, growth))


def level_mesh(recipe: Recipe, target: float, growth: float, in_part: bool, dice: Dice) -> Mesh | None:
    """With `growth` times the usual cells. With `in_part`, they fill only some of the shape."""
    growth *= _for_loops(recipe)
    if recipe.size or not recipe.shape:
        return sized_mesh(recipe, recipe.size or level_size(recipe.grid, recipe.proportions, target, growth), dice)
    cells, to_show = _shape_cells(recipe, target, growth), cells_to_show(recipe.shape)
    held = max(cells, to_show / 4) if in_part else cells
    size = _shape_size(recipe, held)
    if GRIDS[recipe.grid].sizes.cells_in(size) > 2 * CELLS:
        return None
    mesh = cut(laid(recipe.grid, size, dice), recipe.shape, held < to_show)
    return mesh and corner_of(mesh, round(cells)) if in_part else mesh
