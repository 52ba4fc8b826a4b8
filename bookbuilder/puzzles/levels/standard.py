"""What a level asks of a route, and how far one falls short of it. docs/difficulty.md has the table."""

from typing import NamedTuple

from bookbuilder.carve.exchanges import creep_along
from bookbuilder.mesh.reach import Surroundings
from bookbuilder.puzzles.rating import Score, effort_of, level_of

LEAST_REACH, GOOD_REACH = 0.805, 0.88
_SAMPLING_ERROR = 0.035  # of a reach that is measured on some of the cells
_FALSE_TRAILS = {3: 1, 4: 3, 5: 6, 6: 6}  # by level
_LEEWAY = 0.08  # a tenth of a level is 0.087 of the effort down, and 0.096 up
_IDEAL_LEEWAY, _IDEAL_REACH = 0.05, 0.9

# How faults weigh against each other while a route is designed.
_EFFORT, _REACH, _LENGTH, _CREEP = 3, 6, 4, 0.6
BRANCH = 0.2  # for each fork or false trail that is lacking


class Grade(NamedTuple):
    score: Score
    reach: float
    creep: int


def graded(score: Score, around: Surroundings) -> Grade:
    return Grade(score, around.reach(score.route), sum(creep_along(score.route, around.at_wall)))


class Standard(NamedTuple):
    effort: float
    leeway: float  # a share of the effort
    reach: float
    false_trails: int
    longest: float  # cells on the route
    deep_forks: int
    creep: float
    effort_weight: float = _EFFORT

    def ideal(self, aim: float, insistence: float) -> "Standard":
        """A little more than will do, for `aim` times the effort, which counts `insistence` times as much."""
        weight = insistence * _EFFORT
        return self._replace(effort=aim * self.effort, leeway=_IDEAL_LEEWAY, reach=_IDEAL_REACH, effort_weight=weight)

    def miss(self, effort: float) -> float:
        """How far an effort lies beyond the leeway."""
        return max(abs(effort / self.effort - 1) - self.leeway, 0)

    def foreseen(self, length: int, reach: float, creep: int) -> float:
        """The faults that are known of an exchange before it is made."""
        total = _REACH * (self.reach - reach) if reach < self.reach else 0
        if length > self.longest:
            total += BRANCH / 2 + _LENGTH * (length / self.longest - 1)
        if creep > self.creep:  # where it is hopeless, as in a thin shape, it counts only so much
            total += _CREEP * (1 - self.creep / creep)
        return total

    def shortfall(self, grade: Grade) -> float:
        """In what a level promises, but for the effort."""
        score = grade.score
        lacking = max(2 - score.forks, 0) + max(self.false_trails - score.false_trails, 0)
        return self.foreseen(len(score.route), grade.reach, 0) + BRANCH * lacking

    def blemish(self, grade: Grade) -> float:
        """In what a very small maze cannot always have."""
        return self.foreseen(0, 1, grade.creep) + BRANCH * max(self.deep_forks - grade.score.deep_forks, 0)

    def cost(self, grade: Grade) -> float:
        return self.shortfall(grade) + self.blemish(grade) + self.effort_weight * self.miss(grade.score.effort)


def route_share(target: float) -> float:
    """The most of a maze's cells that its route may take."""
    return 0.5 if level_of(target) > 2 else 1


def standard_for(target: float, around: Surroundings) -> Standard:
    level, cells, at_wall = level_of(target), len(around.near), sum(around.at_wall)
    return Standard(
        effort=effort_of(target),
        leeway=_LEEWAY,
        reach=(LEAST_REACH + _SAMPLING_ERROR * (around.counted < cells)) * (target >= 2),
        false_trails=_FALSE_TRAILS.get(level, 0),
        longest=route_share(target) * cells,
        deep_forks=min(level, 2),
        creep=0.65 * at_wall + at_wall * at_wall / 400,  # that of one run along half a side
    )
