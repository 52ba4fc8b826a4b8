"""The keys and the kinds of puzzle that have no meaning in a view that lays its own cells."""

from collections.abc import Sequence

from bookbuilder.base.errors import Refusal
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.recipe import Recipe

KINDS_IN_SCENES = ("avoid", "collect", "keys", "message", "quiz")  # that each can show, beside plain mazes


def refusals_in_scene(
    recipe: Recipe,
    grids: Sequence[str] = ("square",),
    kinds: Sequence[str] = KINDS_IN_SCENES,
    takes: Sequence[str] = ("weave",),
) -> list[Refusal]:
    """What a recipe asks that its view cannot give. The view has those grids and kinds, and `takes` those keys."""
    asked = {
        "shape": recipe.shape,
        "hidden": recipe.hidden,
        "size": recipe.size,
        "grid": recipe.grid not in grids,
        "ends": recipe.ends == "longest",
        "weave": recipe.weave,
    }
    works = ", ".join(["difficulty", "algorithm", *takes, "loops", *["grid: " + " or ".join(grids)] * (len(grids) > 1)])
    remedy = f"Remove it, or choose another view. This one takes {works}, and ends: corners or center."
    found = [
        Refusal(f"the view {recipe.view} lays its own ways, so it cannot have this {key}", remedy, (key,))
        for key, value in asked.items()
        if value and key not in takes
    ]
    if recipe.puzzle.kind not in (PLAIN, *kinds):
        remedy = f"Choose another view, or one of these puzzles: {', '.join(kinds)}."
        found.append(Refusal(f"the view {recipe.view} cannot show puzzle: {recipe.puzzle.kind}", remedy, ("puzzle",)))
    return found
