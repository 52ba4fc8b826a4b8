"""The route, shaded in, is a picture."""

from dataclasses import replace

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.limits import CELLS
from bookbuilder.carve.picture import hide, picture_route
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import laid
from bookbuilder.mesh.walks import flood
from bookbuilder.puzzles.carving import Carving, plain_passages
from bookbuilder.puzzles.ends import facings, openings
from bookbuilder.puzzles.kind import Kind
from bookbuilder.puzzles.puzzle import PLAIN, Puzzle
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

MARGIN = 2  # cells round the picture
FEWEST_CELLS = 260  # in the picture


def refusals(recipe: Recipe) -> list[Refusal]:
    clashes = {"difficulty": recipe.target, "shape": recipe.shape, "loops": recipe.loops, "weave": recipe.weave}
    others = {"ends": recipe.ends != "edges", "puzzle": recipe.puzzle.kind != PLAIN}
    remedy = "Remove it. With hidden you can set algorithm, grid and size; the rating is measured."
    return [
        Refusal(f"the picture decides a hidden maze, so {key} cannot be set", remedy, (key,))
        for key, value in (clashes | others).items()
        if value
    ]


def make(recipe: Recipe, dice: Dice, _repeats: int) -> Puzzle:
    from bookbuilder.puzzles.hiding.sampling import cells_to_show, covered, size_to_hold  # it imports shapely

    shape, sizes = recipe.hidden, GRIDS[recipe.grid].sizes
    assert shape

    def size_for(cells: float) -> tuple[int, int]:
        return sizes.padded(size_to_hold(shape, sizes, min(cells, CELLS / 4)), MARGIN, ASPECTS[recipe.proportions])

    # Where a cell has only three ways out, a route leaves a fifth of them out, so the picture needs more.
    ways_out = max(map(len, laid(recipe.grid, (4, 4), Dice()).neighbours))
    needed = max(FEWEST_CELLS, cells_to_show(shape)) * (2 if ways_out < 4 else 1)
    size = recipe.size or size_for(needed)
    mesh = laid(recipe.grid, size, dice)
    picture = covered(mesh, shape, MARGIN) if min(size) > 3 * MARGIN else frozenset()
    if len(picture) < max(80, needed / 5):
        remedy = f"Remove size, or make it {sizes.spelled(size_for(needed / 2.5))} or more."
        raise Refusal("this size is too small to show the hidden picture", remedy, ("size",))
    steps = flood(mesh.neighbours, sorted(picture))
    start, finish = (
        min(dice.shuffled(openings(mesh, facing)), key=lambda end: steps[end.cell])
        for facing in facings(recipe.sideways)
    )
    route = picture_route(mesh, picture, start.cell, finish.cell, dice)
    puzzle = Carving(recipe, mesh, hide(mesh, route, plain_passages(recipe, mesh, dice), dice)).puzzle(start, finish)
    return replace(puzzle, rule=f"{steps[start.cell]} {steps[finish.cell]}")


def picture_of(puzzle: Puzzle, route: list[int]) -> frozenset[int]:
    """The route's cells, less the ways in and out. The rule has their lengths; without one, all is picture."""
    way_in, way_out = map(int, puzzle.rule.split() or (0, 0))
    return frozenset(route[way_in : len(route) - way_out])


KIND = Kind(
    "The route draws a picture.", make, refusals=refusals, task="task_hidden", shades_answer=True, has_own_key=True
)
