"""Which view a maze gets where its chapter names none, or says `mixed`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from bookbuilder import views
from bookbuilder.puzzles.kinds import KINDS, at_nearest_level, refusals_of
from bookbuilder.puzzles.puzzle import BARE
from bookbuilder.puzzles.recipe import Recipe

MIXED = "mixed"
VIEW_OF_A_SCENE, VIEW_OF_A_SHAPE = "roads", "shaped"  # the second, if it has a scene too
VIEWS_TO_CHOOSE = [name for name in views.VIEWS if all(name != kind.view for kind in KINDS.values())]


def usual_view(recipe: Recipe, has_scene: bool) -> str:
    """The view of a maze whose chapter names none."""
    if not has_scene:
        return BARE
    return VIEW_OF_A_SHAPE if recipe.shape or KINDS[recipe.kind].fills_grid else VIEW_OF_A_SCENE


def _miss(recipe: Recipe) -> float:
    """How far from its level a recipe's view and kind would put it."""
    return abs((at_nearest_level(recipe).target or 0) - (recipe.target or 0))


@lru_cache(maxsize=4096)
def views_to_mix(recipe: Recipe, has_scene: bool) -> Sequence[str]:
    """The views that can show a recipe as near to its level as any can. If none can, a plain maze, in any scene."""

    if own := KINDS[recipe.kind].view:
        return [own]

    def is_offered(name: str) -> bool:
        laying = views.laying(name)
        return laying.has_scene and laying.is_mixed and (has_scene or recipe.is_first or not laying.needs_scene)

    offered = (replace(recipe, view=name) for name in views.VIEWS if not recipe.shape and is_offered(name))
    misses = {one.view: _miss(one) for one in offered if not refusals_of(one)}
    least = min([*misses.values(), _miss(replace(recipe, view=BARE))])
    return [name for name in misses if misses[name] == least] or [VIEW_OF_A_SHAPE if has_scene else BARE]


def view_in_turn(names: Sequence[str], turn: int, shunned: Collection[str] = ()) -> str:
    """The view whose turn it is, or the next one that is not shunned."""
    count = len(names)
    first = turn + turn // count * (count > 2)  # out of step with a chapter's other lists, so that each view comes
    ordered = [names[(first + step) % count] for step in range(count)]
    return next((name for name in ordered if name not in shunned), ordered[0])
