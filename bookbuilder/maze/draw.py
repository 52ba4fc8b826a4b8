"""From a recipe to its maze."""

from bookbuilder.art.shapes import Shape
from bookbuilder.errors import Refusal
from bookbuilder.limits import CELLS
from bookbuilder.maze.carving import Carving, carve, plain_passages
from bookbuilder.maze.cut import cells_to_show, covered, size_to_hold
from bookbuilder.maze.dice import Dice
from bookbuilder.maze.grid import Floor, grid_of
from bookbuilder.maze.hidden import hide, picture_route
from bookbuilder.maze.maze import Maze
from bookbuilder.maze.recipe import ASPECTS, Recipe
from bookbuilder.maze.search import search, sized_cut
from bookbuilder.maze.tilings import TILINGS

MARGIN = 2  # cells round a hidden picture


def draw(recipe: Recipe, attempt: int = 0) -> Maze:
    """A maze that repeats another takes its next `attempt`."""
    dice = Dice(recipe.key, attempt)
    if recipe.hidden:
        return _hidden(recipe, recipe.hidden, dice)
    if recipe.target is not None:
        return search(recipe, recipe.target, dice)
    assert recipe.size, "a recipe has a target, a size or a picture"
    carving = carve(recipe, sized_cut(recipe, recipe.size), dice)
    if not carving:
        needs = {"its shape": recipe.shape, "a room": recipe.ends == "center", "a bridge": recipe.weave}
        cause = "this size is too small for " + " and ".join(name for name, wanted in needs.items() if wanted)
        raise Refusal(cause, "Choose a larger size, or a difficulty instead.", ("size",))
    start, finishes = carving.offers(dice)[0]
    return carving.maze(start, finishes[0])


def _hidden(recipe: Recipe, shape: Shape, dice: Dice) -> Maze:
    tiling = TILINGS[recipe.grid]

    def size_for(cells: float) -> tuple[int, int]:
        columns, rows = size_to_hold(shape, recipe.grid, min(cells, CELLS / 4))
        if tiling.polar:
            return rows + MARGIN, rows + MARGIN
        width, height = columns * tiling.pitch[0] + 2 * MARGIN, rows * tiling.pitch[1] + 2 * MARGIN
        aspect = ASPECTS[recipe.proportions]
        height = max(height, min(width / aspect, 1.5 * height))
        width = max(width, min(height * aspect, 1.5 * width))
        return round(width / tiling.pitch[0]), round(height / tiling.pitch[1])

    # A route among triangles leaves a fifth of them out, so the picture needs more.
    needed = max(260, cells_to_show(shape)) * (2 if recipe.grid == "triangle" else 1)
    grid = grid_of(Floor(recipe.grid, *(recipe.size or size_for(needed))))
    picture = covered(grid, shape, MARGIN) if min(grid.floor[1:3]) > 3 * MARGIN else frozenset()
    if len(picture) < max(80, needed / 5):
        columns, rows = size_for(needed / 2.5)
        remedy = f"Remove size, or make it {rows if tiling.polar else f'{columns}x{rows}'} or more."
        raise Refusal("this size is too small to show the hidden picture", remedy, ("size",))
    start, finish, route = picture_route(grid, picture, recipe.sideways, dice)
    return Carving(recipe, grid, hide(grid, route, plain_passages(recipe, grid, dice), dice)).maze(start, finish)
