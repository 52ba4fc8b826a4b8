"""What the kinds share that have a label in every cell."""

from itertools import product

from bookbuilder.base.errors import Refusal
from bookbuilder.mesh.grids import GRIDS, RingSizes, Size
from bookbuilder.puzzles.kind import usual_refusals
from bookbuilder.puzzles.recipe import Recipe

ROOMY_GRIDS = ("square", "hexagon", "brick", "wavy", "cairo", "organic", "circle")  # all their cells can hold a label


def size_with(grid: str, cells: float, aspect: float, narrowest: int) -> Size:
    """The size that comes nearest to so many cells and that shape, with no fewer columns or rows than `narrowest`."""
    sizes = GRIDS[grid].sizes
    columns, rows = sizes.size_for(cells, aspect)
    if isinstance(sizes, RingSizes):
        rings = rows + (sizes.cells_in((rows, rows)) < cells)  # the count overrates a small disc
        return rings, rings

    def misfit(size: Size) -> float:
        width, height = sizes.extent(size)
        return abs(sizes.cells_in(size) / cells - 1) + abs(width / height / aspect - 1) / 2

    across, down = (range(max(n - 1, narrowest), max(n + 1, narrowest) + 1) for n in (columns, rows))
    return min(product(across, down), key=misfit)


def refusals_of_full_grid(recipe: Recipe) -> list[Refusal]:
    found = usual_refusals(recipe, without=["shape", "weave"])
    if recipe.grid not in ROOMY_GRIDS:
        cause = f"grid: {recipe.grid} has cells that are too cramped for a label in each"
        found.append(Refusal(cause, f"Use one of these grids: {', '.join(ROOMY_GRIDS)}.", ("grid",)))
    if recipe.ends != "edges":
        cause = f"puzzle: {recipe.kind} cannot have ends: {recipe.ends}, since its labels decide where it ends"
        found.append(Refusal(cause, "Remove ends.", ("ends",)))
    return found
