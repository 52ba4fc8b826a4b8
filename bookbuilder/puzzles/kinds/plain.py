"""Find the way from start to finish."""

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.puzzles.kind import Kind
from bookbuilder.puzzles.levels.carving import carve
from bookbuilder.puzzles.levels.search import search
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe

_TRIES = 4


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    laying = views.laying(recipe.view)
    if recipe.target is not None:
        return laying.without_search(recipe, dice, repeats) or search(recipe, recipe.target, dice, repeats)
    assert recipe.size, "a recipe has a target or a size"
    meshes = (laid for mesh_maker in laying.mesh_makers(recipe) for _ in range(_TRIES) if (laid := mesh_maker(1, dice)))
    if not (carving := next(filter(None, (carve(recipe, laid, dice) for laid in meshes)), None)):
        needs = {"its shape": recipe.shape, "a room": recipe.ends == "center", "a bridge": recipe.weave}
        cause = "this size is too small for " + (" and ".join(name for name in needs if needs[name]) or "this grid")
        raise Refusal(cause, "Choose a larger size, or a difficulty instead.", ("size",))
    carving = carving.with_its_loops(dice)
    return carving.puzzle(*carving.ends(dice))


KIND = Kind("Find the way from start to finish.", make)
