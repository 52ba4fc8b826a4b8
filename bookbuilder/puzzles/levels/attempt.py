"""One try at a level: a carving with its route designed and its loops opened, and the grade that it gets."""

from itertools import pairwise
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.reach import NEXT_CELL, Surroundings, surroundings
from bookbuilder.puzzles.levels.carving import Carving
from bookbuilder.puzzles.levels.course import LastStep
from bookbuilder.puzzles.levels.design import Designer
from bookbuilder.puzzles.levels.looped import WALKS
from bookbuilder.puzzles.levels.standard import Grade, Standard, graded, standard_for
from bookbuilder.puzzles.puzzle import End, Puzzle

_MOST_CHANGES_OF_ENDS = 8
_LEFT_WHEN_EASED = 0.82  # of its cells, once its shortest dead ends are dropped
_FLOODS = 10  # that it takes, roughly, to find the longest route
# With loops, the effort is first guessed from a few walks. Each guess is taken to be within a share of the truth.
_GUESSES = ((10, 0.1), (40, 0.02), (WALKS, 0))


class Attempt(NamedTuple):
    carving: Carving
    ends: tuple[End, End]
    grade: Grade
    standard: Standard
    gain: float  # its effort, as a multiple of that of the perfect maze that was designed
    work: float  # cells looked at

    @property
    def miss(self) -> float:
        return self.standard.miss(self.grade.score.effort)

    @property
    def is_at_level(self) -> bool:
        return not self.miss and self.grade.score.forks >= 2

    @property
    def rank(self) -> tuple[float, float, float]:
        """The lower, the better."""
        return self.standard.shortfall(self.grade), self.standard.blemish(self.grade), -self.grade.reach

    def puzzle(self) -> Puzzle:
        return self.carving.puzzle(*self.ends, self.grade.score)


def _around(mesh: Mesh, target: float) -> Surroundings:
    return surroundings(mesh, NEXT_CELL if target < 2 else 0)  # or nothing would be near a beginner's route


def attempt(carving: Carving, target: float, aim: float, insistence: float, dice: Dice) -> Attempt:
    """The route is designed for `aim` times the effort, since loops add to it."""
    mesh, is_longest = carving.mesh, carving.recipe.ends == "longest"
    around = _around(mesh, target)
    standard, ends = standard_for(target, around), carving.ends(dice)
    ideal = standard.ideal(aim, insistence)
    if views.laying(carving.recipe.view).is_eased:
        ideal = ideal._replace(longest=_LEFT_WHEN_EASED * ideal.longest)
    designer = Designer(mesh, around, carving.fixed_cells, carving.stops, ideal, dice)
    for _ in range(_MOST_CHANGES_OF_ENDS):  # a new route may leave another pair of ends with the longest
        cells = ends[0].cell, ends[1].cell
        sketch = designer.designed(carving.links, cells)
        carving, designed_for = carving.relinked(sketch.links), ends
        if is_longest:
            ends = carving.ends(dice)
            designer.work += _FLOODS * len(mesh)
        if ends == designed_for:
            break
    grade, work = sketch.grade, designer.work
    if carving.recipe.loops or ends != designed_for:
        carving = carving.with_its_loops(dice, cells)
        ends = carving.ends(dice) if is_longest else ends
        grade = graded(carving.score(*ends, _GUESSES[0][0]), around)
        work += _FLOODS * len(mesh) + 2 * _GUESSES[0][0] * int(grade.score.effort)
    return Attempt(carving, ends, grade, standard, grade.score.effort / sketch.grade.score.effort, work)


def confirmed(tried: Attempt) -> Attempt:
    """With its true effort, unless a guess already shows that it is not at its level."""
    for (_, error), (walks, _) in pairwise(_GUESSES):
        if not tried.carving.has_loops or tried.miss > error:
            break
        score = tried.carving.score(*tried.ends, walks)
        tried = tried._replace(grade=tried.grade._replace(score=score), work=tried.work + 2 * walks * score.effort)
    return tried


def finished(tried: Attempt, last_step: LastStep, target: float) -> Attempt | None:
    """Graded anew, as it will be printed."""
    lacks_loops = tried.carving.recipe.loops and not tried.carving.has_loops  # a small scene may have no room for one
    if lacks_loops or not (puzzle := last_step(tried.puzzle())):
        return None
    maze, ends, around = puzzle.maze, (puzzle.start, puzzle.finish), _around(puzzle.mesh, target)
    passages = [pair for pair in maze.mesh.pairs if maze.doors[maze.mesh.side_between[pair]]]
    carving = Carving(tried.carving.recipe, maze.mesh, passages, maze.tunnels)
    grade = graded(carving.score(*ends), around)._replace(creep=tried.grade.creep)
    standard = standard_for(target, around)._replace(creep=tried.standard.creep)
    return tried._replace(carving=carving, ends=ends, grade=grade, standard=standard)
