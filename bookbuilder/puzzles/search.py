"""The search for a level: generate a maze with a designed route, grade it, and accept it or go again."""

from math import floor
from statistics import fmean, median

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.puzzles.attempt import Attempt, attempt, confirmed
from bookbuilder.puzzles.carving import carve
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.sizing import level_mesh, rating_for
from bookbuilder.puzzles.standard import GOOD_REACH

_MOST_WORK = 5_000_000  # cells looked at: two or three seconds
_MOST_SIZES = 12
_CELLS_AT_A_SIZE, _TRIES_AT_A_SIZE = 9000, (12, 120)  # carved before another size is tried; the fewest and most tries
# The share of a size's tries after which it puts up with a reach that is only enough, and with a blemish.
_FOR_REACH, _FOR_BLEMISH = 0.4, 0.9
_FOR_BEGINNERS, _FOR_GIVEN = 0.05, 0.3  # the same for reach below `easy`; and for all, in a given shape or size
_FAR_OFF = 0.1  # from the effort; a size that comes no nearer is soon given up
_SMALLER, _LARGER = 0.8, 1.2


class _Search:
    def __init__(self, recipe: Recipe, target: float, in_part: bool, dice: Dice) -> None:
        self.recipe, self.target, self.in_part, self.dice = recipe, target, in_part, dice
        self.best: Attempt | None = None
        self.last: Attempt | None = None
        self.tries, self.work = 0, 0.0

    def run(self) -> Attempt | None:
        growth = 1.0
        for _ in range(_MOST_SIZES):
            if (tried := self._tries(growth)) is None or self.work > _MOST_WORK:
                break
            growth *= _resizing(tried)
        return self.best

    def _tries(self, growth: float) -> list[Attempt] | None:
        """Those that failed at one size. None as soon as the best will do."""
        recipe, tried, patience = self.recipe, list[Attempt](), 0.0
        while patience < 1 and self.work <= _MOST_WORK:
            mesh = level_mesh(recipe, self.target, growth, self.in_part, self.dice)
            if not (carving := carve(recipe, mesh, self.dice)):
                break
            aim = 1 / fmean([1 + recipe.loops / 2, *(one.gain for one in tried)]) if recipe.loops else 1
            # While none has reached the level, the level counts for ever more against all else.
            latest = attempt(carving, self.target, aim, 1 if self.best else 1 + self.tries / 3, self.dice)
            if not self.best or latest.rank < self.best.rank:
                latest = confirmed(latest)
                self.best = latest if latest.is_at_level else self.best
            tried.append(latest)
            self.last, self.tries, self.work = latest, self.tries + 1, self.work + latest.work
            patience = len(tried) / clamped(_CELLS_AT_A_SIZE / len(carving.mesh), *_TRIES_AT_A_SIZE)
            if self.best and patience >= self._patience_for(self.best):
                return None
            if patience > _FOR_GIVEN and all(one.miss > _FAR_OFF for one in tried):
                break
        return tried

    def _patience_for(self, best: Attempt) -> float:
        shortfall, blemish, _ = best.rank
        for_reach = (best.grade.reach < GOOD_REACH) * (_FOR_REACH if self.target >= 2 else _FOR_BEGINNERS)
        needed = float("inf") if shortfall else _FOR_BLEMISH if blemish else for_reach
        return min(needed, _FOR_GIVEN) if self.recipe.shape or self.recipe.size else needed


def _resizing(tried: list[Attempt]) -> float:
    """A mesh is too large if its routes are too much work, or cannot come near enough of it."""
    if not tried:
        return _LARGER
    effort = median(one.grade.score.effort / one.standard.effort for one in tried)
    is_too_large = effort > 1.05 or (
        effort > 0.92 and median(one.grade.reach - one.standard.reach for one in tried) < 0
    )
    return min(_SMALLER, max(1 / effort, 0.5)) if is_too_large else _LARGER


def search(recipe: Recipe, target: float, dice: Dice) -> Puzzle:
    found = (whole := _Search(recipe, target, False, dice)).run()
    if not found and recipe.shape and not recipe.size and target < 4:
        found = _Search(recipe, target, True, dice).run()
    if not found:
        raise _out_of_reach(recipe, target, len(whole.last.carving.mesh) if whole.last else 1)
    return found.puzzle()


def _out_of_reach(recipe: Recipe, target: float, cells: int) -> Refusal:
    if not recipe.size:
        key, name = ("shape", recipe.shape.label) if recipe.shape else ("grid", recipe.grid)
        cause = f"no maze with {key} {name} reached difficulty {target:g}"
        return Refusal(cause, f"Use another difficulty or {key}.", (key,))
    suited = floor(10 * rating_for(cells)) / 10
    can_change = 1 <= suited <= 6 and abs(suited - target) > 0.15
    remedy = f"Remove size, or write difficulty: {suited:g}, which suits it." if can_change else "Remove size."
    return Refusal(f"a maze of this size cannot reach difficulty {target:g}", remedy, ("difficulty",))
