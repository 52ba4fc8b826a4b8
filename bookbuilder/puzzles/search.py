"""The search for a level: pick a size, carve, score a few pairs of ends, and carve again if none is close."""

from collections.abc import Iterator
from math import ceil, floor, sqrt
from statistics import median

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.limits import CELLS
from bookbuilder.mesh.cut import cells_to_show, corner_of, cut, size_to_hold
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import laid
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.carving import Carving, carve
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import Score, effort_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe
from bookbuilder.puzzles.sizes import cells_for

CLOSE, NEAR = 1.05, 1.09  # ratios of effort; 1.096 is a tenth of a level
PATIENCE = 4  # carvings before NEAR will do
FUSSY = 150  # carvings in which two deep forks are asked of even the smallest maze
MOST_CARVINGS, MOST_CELLS_CARVED = 1500, 600_000
FEWEST_CELLS = 12
# How far off the usual effort must be, after so many carvings, to change size. Mazes vary a lot by chance,
# and a chapter looks best in one size, so the table's is trusted for long. It knows nothing of shapes.
MISFIT = (9, 6, 4, 3, 3, 3, 2.5, 2.5, 2.5, 2, 2, 2, 1.7, 1.7, 1.7, 1.7, 1.5, 1.5, 1.5, 1.5, 1.3)
SHAPE_MISFIT = (4, 2.5, 1.9, 1.7, 1.5, 1.4, 1.4, 1.3)
LONGEST = 0.55  # of the usual cells, where the route is the longest there is
QUICK_WALKS = 12


def sized_mesh(recipe: Recipe, size: tuple[int, int], dice: Dice) -> Mesh | None:
    whole = laid(recipe.grid, size, dice)
    if not recipe.shape:
        return whole
    shaped = cut(whole, recipe.shape, False)
    return shaped if shaped and len(shaped) >= cells_to_show(recipe.shape) else cut(whole, recipe.shape, True)


def _mesh_for(recipe: Recipe, cells: float, in_part: bool, dice: Dice) -> Mesh | None:
    sizes = GRIDS[recipe.grid].sizes
    if recipe.size or not recipe.shape:
        return sized_mesh(recipe, recipe.size or sizes.size_for(cells, ASPECTS[recipe.proportions]), dice)
    if in_part:
        whole = _mesh_for(recipe, max(cells, cells_to_show(recipe.shape) / 4), False, dice)
        return whole and corner_of(whole, round(cells))
    outlined = cells < cells_to_show(recipe.shape)
    size = size_to_hold(recipe.shape, sizes, cells, outlined)
    return cut(laid(recipe.grid, size, dice), recipe.shape, outlined) if sizes.cells_in(size) < 2 * CELLS else None


def first_guess(recipe: Recipe, target: float) -> float:
    """The cells that the search starts with, and seldom leaves."""
    share = LONGEST if recipe.ends == "longest" else 1
    return max(share * cells_for(recipe.algorithm, recipe.grid, target), FEWEST_CELLS)


def _off(effort: float, wanted: float) -> float:
    return max(effort / wanted, wanted / effort)


def _trials(carving: Carving, wanted: float, dice: Dice) -> Iterator[tuple[End, End, Score]]:
    for start, finishes in carving.offers(dice):
        for finish, score in zip(finishes, carving.scores(start, finishes, QUICK_WALKS)):
            if carving.has_loops and _off(score.effort, wanted) < 1.15:  # worth measuring properly
                score = next(carving.scores(start, [finish]))
            yield start, finish, score


def search(recipe: Recipe, target: float, dice: Dice, in_part: bool = False) -> Puzzle:
    """With `in_part`, the maze fills only some of its shape."""
    wanted = effort_of(target)
    misfit = SHAPE_MISFIT if recipe.shape else MISFIT
    cells = settled = min(first_guess(recipe, target), CELLS)
    best: tuple[float, Carving, End, End, Score] | None = None
    seen: list[float] = []  # efforts of mazes with choices, for the refusal
    typical: list[float] = []  # efforts at this size
    work = 0
    for tried in range(1, MOST_CARVINGS + 1):
        carving = carve(recipe, _mesh_for(recipe, cells, in_part, dice), dice)
        if not carving:
            if recipe.size or cells >= CELLS:
                break
            cells = settled = min(cells * 1.2, CELLS)
            continue
        deep_forks = 2 if tried <= FUSSY or target >= 2 else 1 if target >= 1.5 else 0
        efforts = []
        for start, finish, score in _trials(carving, wanted, dice):
            efforts.append(score.effort)
            if score.forks >= 2 and score.deep_forks >= deep_forks:
                seen.append(score.effort)
                off = _off(score.effort, wanted)
                if off <= CLOSE:
                    return carving.puzzle(start, finish, score)
                if off <= NEAR and (not best or off < best[0]):
                    best = (off, carving, start, finish, score)
        if best and tried >= PATIENCE:
            return best[1].puzzle(*best[2:])
        typical.append(median(efforts))
        usual = median(typical)
        work += len(carving.mesh) * (5 if carving.has_loops else 1)
        stuck = recipe.size or (cells >= CELLS and usual < wanted)
        hopeless = len(typical) * len(carving.mesh) > 30_000 and not min(typical) / 2 < wanted < max(typical) * 1.5
        if work > MOST_CELLS_CARVED or (stuck and hopeless):
            break
        if tried > FUSSY:  # the sizes of tiny mazes are far apart: try those on either side
            cells = max(settled * (1, 1.4, 0.7, 2)[tried % 4], FEWEST_CELLS)
        elif not stuck and _off(usual, wanted) > misfit[min(len(typical), len(misfit)) - 1]:
            # Effort grows more slowly than the number of cells, but at small sizes one row is a big step.
            ratio = wanted / usual
            ratio = ratio * sqrt(ratio) if cells > 400 else sqrt(ratio) if cells < 60 else ratio
            cells, typical = min(max(cells * min(max(ratio, 0.4), 1.7), FEWEST_CELLS), CELLS), []
            settled = cells
    if best:
        return best[1].puzzle(*best[2:])
    if recipe.shape and not (recipe.size or in_part) and target < 4:
        return search(recipe, target, dice, in_part=True)
    raise _out_of_reach(recipe, target, seen)


def _out_of_reach(recipe: Recipe, target: float, seen: list[float]) -> Refusal:
    what = f"{recipe.algorithm} cannot reach difficulty {target:g} " + ("at this size" if recipe.size else "here")
    other = "remove size" if recipe.size else "use another algorithm, grid or shape"
    if not seen:
        return Refusal(
            f"{what}: its mazes have no choices on their route", f"Raise the difficulty, or {other}.", ("difficulty",)
        )
    # A value that was met often, not once, so that a whole chapter can have it.
    ratings = sorted(map(rating_of, seen))
    low, high = ratings[len(ratings) // 8], ratings[-1 - len(ratings) // 8]
    too_hard = target > median(ratings)
    nearest = min(floor(10 * high), ceil(10 * target) - 1) if too_hard else max(ceil(10 * low), floor(10 * target) + 1)
    remedy = f"The nearest it can do is difficulty: {min(max(nearest, 10), 60) / 10:g}. Use that, or {other}."
    return Refusal(what, remedy, ("difficulty",))
