"""Designs the route of a perfect maze: makes the most promising exchange, until the route meets its standard."""

from collections.abc import Collection, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.exchanges import Exchange, exchanged, exchanges, place_to_close
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.reach import Surroundings
from bookbuilder.mesh.walks import RootedTree, hang
from bookbuilder.puzzles.levels.standard import BRANCH, Grade, Standard, graded
from bookbuilder.puzzles.rating import SIGHT, perfect_score, unseen_cells

_MOST_WORK = 1_500_000  # cells looked at
_TRIES = 6  # exchanges that may fail to help, in a round, before the route is left as it is
_STRAYING = 0.45  # the usual chance that a pencil tries a side branch
_SEEN = 2 * SIGHT  # cells of a stretch that is cut in two
_WHIM = 0.25  # how much chance has a say among good exchanges, so that routes differ

Links = list[list[int]]


class Sketch(NamedTuple):
    links: Links
    hung: RootedTree
    unseen: list[int]
    grade: Grade
    cost: float


class Designer:
    def __init__(
        self,
        mesh: Mesh,
        around: Surroundings,
        fixed: Collection[int],
        stops: Collection[int],
        ideal: Standard,
        dice: Dice,
    ) -> None:
        """The sides of a `fixed` cell stay as they are, and the `stops` stay on the route."""
        self.stops = frozenset(stops)
        self.mesh, self.around, self.fixed, self.ideal, self.dice = mesh, around, fixed, ideal, dice
        self.walls = [(a, b) for a, b in mesh.pairs if a not in fixed and b not in fixed] if fixed else mesh.pairs
        self.work = 0  # cells looked at

    def designed(self, links: Links, ends: tuple[int, int]) -> Sketch:
        sketch = self._sketch(links, ends)
        while sketch.cost and self.work < _MOST_WORK:
            proposals = islice(self._proposals(sketch), _TRIES)
            trials = (self._sketch(exchanged(sketch.links, moves), ends) for moves in proposals)
            if not (better := next((trial for trial in trials if trial.cost < sketch.cost), None)):
                break
            sketch = better
        return sketch

    def _sketch(self, links: Links, ends: tuple[int, int]) -> Sketch:
        self.work += len(links)
        hung = hang(links, *ends)
        unseen = unseen_cells(hung)
        grade = graded(perfect_score(links, self.mesh.centers, hung.route, unseen), self.around)
        return Sketch(links, hung, unseen, grade, self.ideal.cost(grade))

    def _proposals(self, sketch: Sketch) -> Iterator[list[tuple[Passage, Passage]]]:
        """The best first. Where no single exchange adds enough, the first is several that do not overlap."""
        self.work += 2 * len(sketch.links)
        ranked = self._ranked(sketch)
        if len(several := self._together(sketch, ranked)) > 1:
            yield [move for exchange in several if (move := self._move(sketch, exchange))]
        spent: set[int] = set()  # if an exchange fails, so would others through the same branches
        for _, _, exchange in ranked:
            if spent.isdisjoint(exchange[2:4]) and (move := self._move(sketch, exchange)):
                spent.update(exchange[2:4])
                yield [move]

    def _ranked(self, sketch: Sketch) -> list[tuple[float, float, Exchange]]:
        """Those that promise a gain, the most first. Each comes with its rank and the effort that it should add."""
        ideal, random, (score, reach, creep) = self.ideal, self.dice.random, sketch.grade
        length, effort, faults, wanted = len(score.route), score.effort, ideal.foreseen, ideal.effort
        now = faults(length, reach, creep) + ideal.effort_weight * abs(effort / wanted - 1)
        lacks_trails = score.false_trails < ideal.false_trails or score.deep_forks < ideal.deep_forks
        ranked, stops_before = [], list(accumulate(map(self.stops.__contains__, sketch.hung.route), initial=0))
        weight, has_stops = ideal.effort_weight, bool(self.stops)
        for exchange in exchanges(sketch.hung, self.around, self.walls):
            _, _, leaves, rejoins, detour, reach, creep = exchange
            if has_stops and stops_before[rejoins] > stops_before[leaves + 1]:
                continue
            dropped = rejoins - leaves - 1
            # The old way becomes wrong turns, and the detour ceases to be.
            strays = (dropped if dropped > _SEEN else _SEEN) - (detour if detour > _SEEN else _SEEN)
            added = detour - dropped + _STRAYING * strays
            miss = weight * abs((effort + added) / wanted - 1.0)
            trail = BRANCH if lacks_trails and dropped > _SEEN + 1 else 0.0
            if now - miss + trail <= 0.0:  # as with most, whatever their other faults
                continue
            if (gain := now - faults(length + detour - dropped, reach, creep) - miss + trail) > 0.0:
                ranked.append((gain * (_WHIM * random() - 1.0), added, exchange))
        return sorted(ranked)

    def _together(self, sketch: Sketch, ranked: list[tuple[float, float, Exchange]]) -> list[Exchange]:
        """Good ones that add no more than the effort lacks. It takes exact turns to gain reach, so that comes first."""
        lacking, chosen = self.ideal.effort - sketch.grade.score.effort, list[Exchange]()
        if sketch.grade.reach < self.ideal.reach:
            return []
        for _, added, exchange in ranked[: len(ranked) // 3]:
            leaves, rejoins = exchange[2:4]
            is_apart = all(rejoins < other[2] or other[3] < leaves for other in chosen)
            if is_apart and ranked[0][1] / 3 < added < lacking and self._move(sketch, exchange):
                chosen.append(exchange)
                lacking -= added
        return chosen

    def _can_close(self, a: int, b: int) -> bool:
        """A tunnel has no side of its own."""
        return a not in self.fixed and b not in self.fixed and (a, b) in self.mesh.side_between

    def _move(self, sketch: Sketch, exchange: Exchange) -> tuple[Passage, Passage] | None:
        a, b, leaves, rejoins = exchange[:4]
        old_way = sketch.hung.route[leaves : rejoins + 1]
        weights = [0, *(1 + sum(map(sketch.unseen.__getitem__, sketch.links[cell])) for cell in old_way[1:-1])]
        closed = place_to_close(old_way, weights, self._can_close)
        return closed and ((a, b), closed)
