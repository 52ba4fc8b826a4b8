"""The search for a level: generate a maze with a designed route, grade it, and accept it or go again."""

from itertools import count
from math import floor, inf
from statistics import fmean, median

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.puzzles.levels.attempt import Attempt, attempt, confirmed, finished
from bookbuilder.puzzles.levels.carving import carve
from bookbuilder.puzzles.levels.course import LaidMesh, LastStep, MeshMaker
from bookbuilder.puzzles.levels.sizing import rating_for, usual_cells
from bookbuilder.puzzles.levels.standard import GOOD_REACH
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe

_MOST_WORK = 5_000_000  # cells looked at: two or three seconds
_WORK_IF_OTHERS = 900  # the same for each cell, where another design is left to try
_MOST_ROUNDS, _MOST_ROUNDS_IF_NEAR = 12, 100
_CELLS_IN_A_ROUND, _TRIES_IN_A_ROUND = 9000, (12, 120)  # carved at one size; and the fewest and most tries
# The share of a round after which it puts up with a reach that is only enough, and with a blemish.
_FOR_REACH, _FOR_BLEMISH = 0.4, 0.9
_FOR_BEGINNERS, _FOR_GIVEN = 0.05, 0.3  # the same for reach below `easy`; and for all, in a given shape or size
_FAR_OFF, _HOPELESS = 0.1, 0.3  # from the effort: a round, or the whole search, that comes no nearer is given up
_SMALLER, _LARGER = 0.8, 1.2
_REPEATS_BY_CHANCE, _OTHER_SIZES = 4, (1.2, 1.45, 1.75, 2.1, 0.8)
_TRIES_ON_A_MESH, _WORK_TO_LAY = 12, 60  # where each is laid anew; for each of its cells
_WORK_TO_FINISH = 150  # for each cell
_RECENT = 5  # tries that show what loops add to the effort


class _Search:
    def __init__(
        self, recipe: Recipe, target: float, mesh_maker: MeshMaker, dice: Dice, repeats: int, finishes: bool
    ) -> None:
        self.finishes = finishes  # whether it takes a mesh's last step itself
        self.recipe, self.target, self.mesh_maker, self.dice = recipe, target, mesh_maker, dice
        # A tiny mesh soon runs out of good mazes. Then other sizes are tried, and the best is not waited for.
        self.is_running_out = repeats > _REPEATS_BY_CHANCE
        self.first_growth = _OTHER_SIZES[repeats % len(_OTHER_SIZES)] if self.is_running_out else 1
        self.is_sized_by_view = views.laying(recipe.view).sets_size
        self.best: Attempt | None = None
        self.last_step: LastStep | None = None  # that the best has yet to take
        self.flawed: Attempt | None = None  # the best that has taken it
        self.misses: list[float] = []
        self.gains = [1 + recipe.loops / 2]
        self.work = self.most_work = 0.0
        self.cells = 1  # of the last mesh

    def run(self, most_work: float) -> Attempt | None:
        growth, self.most_work = self.first_growth, most_work
        for done in range(1, _MOST_ROUNDS_IF_NEAR):
            if (failed := self._round(growth)) is None or self.work > self.most_work:
                break
            # Where the size is given, as it all but is in some views, nothing but luck can help.
            is_near = (self.recipe.size or self.is_sized_by_view) and min(self.misses, default=inf) < _HOPELESS
            if done >= _MOST_ROUNDS and not is_near:
                break
            growth *= _resizing(failed)
        self._finish()
        return self.best or self.flawed

    def _finish(self) -> bool:
        """Takes the best through its mesh's last step, which is costly, and says whether it is still as good."""
        if self.best and self.last_step and self.finishes:
            tried, self.work = self.best, self.work + _WORK_TO_FINISH * self.cells
            final = finished(tried, self.last_step, self.target)
            final = final if final and final.is_at_level else None
            self.flawed = min(filter(None, (self.flawed, final)), key=lambda one: one.rank, default=None)
            self.best, self.last_step = final if final and final.rank[0] <= tried.rank[0] else None, None
        return bool(self.best)

    def _round(self, growth: float) -> list[Attempt] | None:
        """The tries that failed at one size. None as soon as the best will do."""
        failed, spent = list[Attempt](), 0.0
        for tries in count():
            if spent >= 1 or self.work > self.most_work:
                break
            if tries % _TRIES_ON_A_MESH == 0:
                laid = self._laid(growth)
            if not laid:
                break
            failed += filter(None, [self._try(laid)])
            spent = (tries + 1) / clamped(_CELLS_IN_A_ROUND / self.cells, *_TRIES_IN_A_ROUND)
            if self.best and spent >= self._patience_for(self.best) and self._finish():
                return None
            if spent > _FOR_GIVEN and all(one.miss > _FAR_OFF for one in failed):
                break
        return failed

    def _laid(self, growth: float) -> LaidMesh | None:
        if laid := self.mesh_maker(growth, self.dice):
            self.cells = len(laid.mesh)
            self.work += _WORK_TO_LAY * self.cells * laid.mesh.is_fitted
        return laid

    def _try(self, laid: LaidMesh) -> Attempt | None:
        if not (carving := carve(self.recipe, laid, self.dice)):
            self.work += self.cells
            return None
        aim = 1 / fmean(self.gains[-_RECENT:]) if self.recipe.loops else 1
        # While none has reached the level, that counts for ever more against all else.
        insistence = 1 if self.best else 1 + len(self.misses) * len(self.misses) / 6
        latest = attempt(carving, self.target, aim, insistence, self.dice)
        if not self.best or latest.rank < self.best.rank:
            latest = confirmed(latest)
            if latest.is_at_level:
                self.best, self.last_step = latest, laid.last_step
        self.misses.append(latest.miss)
        self.gains.append(latest.gain)
        self.work += latest.work
        return latest

    def _patience_for(self, best: Attempt) -> float:
        shortfall, blemish, _ = best.rank
        for_reach = (best.grade.reach < GOOD_REACH) * (_FOR_REACH if self.target >= 2 else _FOR_BEGINNERS)
        if self.is_sized_by_view:
            return inf if shortfall else min(for_reach + _FOR_BEGINNERS * bool(blemish), 2 * _FOR_BEGINNERS)
        needed = inf if shortfall else _FOR_BLEMISH if blemish else for_reach
        is_given = self.recipe.shape or self.recipe.size
        if self.is_running_out and (is_given or not shortfall):
            return 0
        return min(needed, _FOR_GIVEN) if is_given else needed


def _resizing(failed: list[Attempt]) -> float:
    """A mesh is too large if its routes are too much work, or cannot come near enough of it."""
    if not failed:
        return _LARGER
    if median(one.miss for one in failed):
        effort = median(one.grade.score.effort / one.standard.effort for one in failed)
        return clamped(1 / effort, _SMALLER * _SMALLER, _SMALLER) if effort > 1 else _LARGER
    return _SMALLER if median(one.grade.reach - one.standard.reach for one in failed) < 0 else _LARGER


def _searched(
    recipe: Recipe, target: float, dice: Dice, repeats: int, finishes: bool
) -> tuple[Puzzle, LastStep | None]:
    cells = 1
    for mesh_maker in (every := views.laying(recipe.view).mesh_makers(recipe)):
        latest = _Search(recipe, target, mesh_maker, dice, repeats, finishes)
        if found := latest.run(_MOST_WORK if mesh_maker is every[-1] else _WORK_IF_OTHERS * usual_cells(target)):
            return found.puzzle(), latest.last_step
        cells = latest.cells
    raise _out_of_reach(recipe, target, cells)


def search(recipe: Recipe, target: float, dice: Dice, repeats: int) -> Puzzle:
    return _searched(recipe, target, dice, repeats, finishes=True)[0]


def unfinished(recipe: Recipe, target: float, dice: Dice, repeats: int) -> tuple[Puzzle, LastStep | None]:
    """With the last step that its course has, for a kind to take once it has added its own."""
    return _searched(recipe, target, dice, repeats, finishes=False)


def _out_of_reach(recipe: Recipe, target: float, cells: int) -> Refusal:
    if not recipe.size:
        if views.laying(recipe.view).sets_size:
            cause = f"no maze with these settings reached difficulty {target:g}"
            return Refusal(cause, "Use another difficulty, or remove weave, loops or ends.", ("difficulty",))
        key, name = ("shape", recipe.shape.label) if recipe.shape else ("grid", recipe.grid)
        cause = f"no maze with {key} {name} reached difficulty {target:g}"
        return Refusal(cause, f"{'Raise' if target < 4 else 'Lower'} the difficulty, or use another {key}.", (key,))
    suited = floor(10 * rating_for(cells)) / 10
    can_change = 1 <= suited <= 6 and abs(suited - target) > 0.15
    remedy = f"Remove size, or write difficulty: {suited:g}, which suits it." if can_change else "Remove size."
    shape = f" in {recipe.shape.label}" if recipe.shape else ""
    cause = f"{recipe.algorithm} on the {recipe.grid} grid{shape} cannot reach difficulty {target:g} at this size"
    return Refusal(cause, remedy, ("difficulty",))
