"""The search for a maze of a given level.

A *try* carves a maze, designs its route and grades it. A *round* is many tries at one size of mesh, and if none of
them will do, the next round has a larger or smaller mesh. The best try at the level is accepted at once if it is
flawless, and otherwise once the search has run out of patience for a better one.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import floor
from statistics import fmean, median
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.mesh.walks import links_of
from bookbuilder.puzzles.levels.carving import Carving, LaidMesh, LastStep, MeshMaker, carve
from bookbuilder.puzzles.levels.designing import RouteDesigner
from bookbuilder.puzzles.levels.requirements import Grade, Requirements, rating_for, requirements_for, usual_cells
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import rating_of, score_between
from bookbuilder.puzzles.recipe import Recipe

# All that tunes the search. *Work* is a count of the cells looked at, which stands in for time and is exact.
_MOST_WORK = 5_000_000  # in a search: two or three seconds
_WORK_IF_OTHERS = 900  # that most, for each cell, while a shape has another way to hold the maze
_WORK_OF_A_TRY = 2  # for each cell, beside the designing of its route
_WORK_TO_FINISH = 150  # for each cell of a try that is accepted
_CELLS_IN_A_ROUND = 9000  # carved in all, so a round on a small mesh has more tries
_TRIES_ON_A_MESH = 12  # before it is laid anew; a round has from one mesh to ten
_PATIENCE = 0.5  # the share of a round that is spent on looking for a flawless maze
_PATIENCE_IF_GIVEN = 0.3  # that share in a given shape or size, where there may be no flawless maze
_PATIENCE_IF_VIEW_SETS_SIZE = 0.1  # and in a view such as a scene, whose meshes are slow to lay
_FAR_OFF = 0.3  # of the effort: a round in which no try comes so near is in vain
_FIRST_LOOK = 0.3  # the share of such a round after which it is ended
_ROUNDS_IN_VAIN = 12  # in a row, after which the search gives up
_RESIZING = 0.2  # the share of its cells that a mesh gains or loses between rounds
_REPEATS_BY_CHANCE = 4  # a maze that has repeated others more often is running out of new ones
_OTHER_SIZES = (1.2, 1.45, 1.75, 2.1, 0.8)  # times the usual cells: such a maze tries these in turn
_MOST_CHANGES_OF_ENDS = 8  # in a try with `ends: longest`, where a new route may make another pair the longest
_WALKS_FOR_A_GUESS = 20  # at the effort of a maze with loops; only an accepted one is rated in full

_CAN_HINDER = ("weave", "shape", "loops", "ends", "grid", "algorithm")  # keys of a chapter, the likeliest first


class _Try(NamedTuple):
    carving: Carving
    ends: tuple[End, End]
    grade: Grade
    required: Requirements
    last_step: LastStep | None  # which its view has yet to take

    @property
    def miss(self) -> float:
        return self.required.miss(self.grade.score.effort)

    @property
    def shortfall(self) -> float:
        return self.required.shortfall(self.grade)

    @property
    def rank(self) -> tuple[float, float, float]:
        """Its place among the tries that are at the level. The lowest is the best."""
        return self.shortfall, self.required.blemish(self.grade), -self.grade.reach

    def puzzle(self) -> Puzzle:
        return self.carving.puzzle(*self.ends, self.grade.score)


class _Search:
    """The search among the meshes of one maker."""

    def __init__(self, recipe: Recipe, target: float, mesh_maker: MeshMaker, dice: Dice) -> None:
        self.recipe, self.target, self.mesh_maker, self.dice = recipe, target, mesh_maker, dice
        self.work = 0
        self.cells = 1  # of the last mesh
        self.misses = 0  # tries in a row that were not at the level
        self.gains = [1 + recipe.loops / 2]  # how many times its effort each maze had once its loops were opened

    def accepted(self, repeats: int, most_work: float) -> Iterator[_Try]:
        """Yields the try that will do. If the caller cannot use it, the search goes on for another."""
        is_given = self.recipe.shape or self.recipe.size
        growth, patience = 1.0, _PATIENCE_IF_GIVEN if is_given else _PATIENCE
        if repeats > _REPEATS_BY_CHANCE:
            growth, patience = _OTHER_SIZES[repeats % len(_OTHER_SIZES)], 0
        elif views.laying(self.recipe.view).sets_size:
            patience = _PATIENCE_IF_VIEW_SETS_SIZE
        best: _Try | None = None
        in_vain = 0
        while in_vain < _ROUNDS_IN_VAIN and self.work < most_work:
            tried = []
            for spent, latest in self._round(growth, most_work):
                tried.append(latest)
                if latest.required.is_at_level(latest.grade) and (not best or latest.rank < best.rank):
                    best = latest
                # A level's promises are given up early only in a given shape or size, which may not allow them.
                will_do = best and spent >= patience and (is_given or not best.shortfall)
                if best and (will_do or best.required.is_flawless(best.grade)):
                    yield best
                    best = None
                    self.work += _WORK_TO_FINISH * self.cells
            in_vain = 0 if any(one.miss < _FAR_OFF for one in tried) else in_vain + 1
            growth *= _resizing(tried)
        if best:
            yield best

    def _round(self, growth: float, most_work: float) -> Iterator[tuple[float, _Try]]:
        """Yields the tries at one size, each with the share of the round that has been spent."""
        spent, is_near = 0.0, False
        while spent < 1 and self.work < most_work and (laid := self.mesh_maker(growth, self.dice)):
            self.cells = len(laid.mesh)
            for _ in range(_TRIES_ON_A_MESH):
                spent += 1 / clamped(_CELLS_IN_A_ROUND / self.cells, _TRIES_ON_A_MESH, 10 * _TRIES_ON_A_MESH)
                if self.work < most_work and (latest := self._try(laid)):
                    is_near |= latest.miss < _FAR_OFF
                    yield spent, latest
                if spent > _FIRST_LOOK and not is_near:
                    return

    def _try(self, laid: LaidMesh) -> _Try | None:
        """Carves a maze, designs its route and opens its loops. None if the mesh has no room for what is asked."""
        recipe, dice = self.recipe, self.dice
        self.work += _WORK_OF_A_TRY * self.cells
        if not (carving := carve(recipe, laid, dice)):
            return None
        required = requirements_for(self.target, carving.mesh)
        # The longer the level is missed, the more it counts against all else.
        ideal = required.ideal(1 / fmean(self.gains), 1 + self.misses**2 / 6, views.laying(recipe.view).is_eased)
        designer = RouteDesigner(carving.mesh, carving.fixed_cells, laid.stops, ideal, dice)
        ends = carving.ends(dice)
        for _ in range(_MOST_CHANGES_OF_ENDS):
            designed_for = ends
            links, grade = designer.designed(carving.links, ends[0].cell, ends[1].cell)
            carving = carving.relinked(links)
            if recipe.ends != "longest" or (ends := carving.ends(dice)) == designed_for:
                break
        self.work += designer.work
        if recipe.loops or ends != designed_for:
            carving = carving.with_its_loops(dice, keeping=(designed_for[0].cell, designed_for[1].cell))
            ends = carving.ends(dice) if recipe.ends == "longest" else ends
            score = score_between(carving.links, carving.mesh.centers, ends[0].cell, ends[1].cell, _WALKS_FOR_A_GUESS)
            self.gains.append(score.effort / grade.score.effort)
            grade = required.grade(score)
        self.misses = 0 if required.is_at_level(grade) else self.misses + 1
        return _Try(carving, ends, grade, required, laid.last_step)


def _resizing(tried: list[_Try]) -> float:
    """How many times its cells the next round's mesh should have.

    A mesh is too large if its routes are too much work, or are at the level but come near too little of it.
    """
    if not tried:
        is_too_large = False
    elif median(one.miss for one in tried):
        is_too_large = median(one.grade.score.effort - one.required.effort for one in tried) > 0
    else:
        is_too_large = median(one.grade.reach - one.required.reach for one in tried) < 0
    return 1 - _RESIZING if is_too_large else 1 + _RESIZING


def _finished(tried: _Try, target: float) -> tuple[float, Puzzle] | None:
    """The shortfall and the puzzle of a try, after its last step and rated in full. None if it has left its level."""
    if not tried.last_step and not tried.carving.has_loops:
        return tried.shortfall, tried.puzzle()
    if tried.last_step and tried.carving.recipe.loops and not tried.carving.has_loops:
        return None  # a small scene may have had no room for a loop
    if not (puzzle := tried.last_step(tried.puzzle()) if tried.last_step else tried.puzzle()):
        return None
    mesh, required = puzzle.mesh, requirements_for(target, puzzle.mesh)
    score = score_between(links_of(len(mesh), puzzle.passages), mesh.centers, puzzle.start.cell, puzzle.finish.cell)
    if not required.is_at_level(grade := required.grade(score)):
        return None
    return required.shortfall(grade), replace(puzzle, rating=rating_of(score.effort))


def _searches(recipe: Recipe, target: float, dice: Dice, repeats: int) -> Iterator[Iterator[_Try]]:
    """Yields the accepted tries of each way to lay the recipe's mesh, the best way first. Then it refuses."""
    mesh_makers = views.laying(recipe.view).mesh_makers(recipe)
    for mesh_maker in mesh_makers:
        most_work = _MOST_WORK if mesh_maker is mesh_makers[-1] else _WORK_IF_OTHERS * usual_cells(target)
        latest = _Search(recipe, target, mesh_maker, dice)
        yield latest.accepted(repeats, most_work)
    raise _out_of_reach(recipe, target, latest.cells)


def search(recipe: Recipe, target: float, dice: Dice, repeats: int) -> Puzzle:
    """A puzzle at the level `target`. `repeats` counts its earlier attempts, which repeated other mazes."""
    searches, spoiled = _searches(recipe, target, dice, repeats), list[tuple[float, Puzzle]]()
    while not spoiled:
        for tried in next(searches):
            if finished := _finished(tried, target):
                if finished[0] <= tried.shortfall:
                    return finished[1]
                spoiled.append(finished)
    return min(spoiled, key=lambda finished: finished[0])[1]


def unfinished(recipe: Recipe, target: float, dice: Dice, repeats: int) -> tuple[Puzzle, LastStep | None]:
    """A puzzle with no loops at that level, and its view's last step, which a kind takes after adding its own."""
    tried = next(tried for accepted in _searches(recipe, target, dice, repeats) for tried in accepted)
    return tried.puzzle(), tried.last_step


def not_made(recipe: Recipe) -> Refusal:
    """The refusal of a recipe with no size. Other levels are tried before it is shown, so it names no level."""
    usual = Recipe("")
    keys = [key for key in _CAN_HINDER if getattr(recipe, key) != getattr(usual, key)] or ["puzzle"]
    remedy = f"Remove {' and '.join(keys)}." + " One of them may be enough." * (len(keys) > 1)
    return Refusal(f"no {recipe.kind} maze with these settings could be made at or near its level", remedy, (keys[0],))


def _out_of_reach(recipe: Recipe, target: float, cells: int) -> Refusal:
    if not recipe.size:
        return not_made(recipe)
    suited = floor(10 * rating_for(cells)) / 10
    can_change = 1 <= suited <= 6 and abs(suited - target) > 0.15
    remedy = f"Remove size, or write difficulty: {suited:g}, which suits it." if can_change else "Remove size."
    shape = f" in {recipe.shape.label}" if recipe.shape else ""
    cause = f"{recipe.algorithm} on the {recipe.grid} grid{shape} cannot reach difficulty {target:g} at this size"
    return Refusal(cause, remedy, ("difficulty",))
