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
    takes_bridges: bool = True,
) -> list[Refusal]:
    """What a recipe asks that its view cannot give. The view has those grids and kinds."""
    asked = {
        "shape": recipe.shape and "a shape",
        "hidden": recipe.hidden and "a hidden picture",
        "size": recipe.size and "a size",
        "grid": recipe.grid not in grids and f"the {recipe.grid} grid",
        "ends": recipe.ends == "longest" and "ends: longest",
        "weave": recipe.weave and not takes_bridges and "bridges",
        "puzzle": recipe.puzzle.kind not in (PLAIN, *kinds) and f"puzzle: {recipe.puzzle.kind}",
    }
    has = {
        "grid": f" This one has {', '.join(grids)}." * (len(grids) > 2),
        "puzzle": f" This one has {', '.join(kinds)}.",
    }
    remedy = "Remove it, or write view: mixed, which gives each maze a view that can have its keys."
    return [
        Refusal(f"the view {recipe.view} cannot have {what}", remedy + has.get(key, ""), (key,))
        for key, what in asked.items()
        if what
    ]
