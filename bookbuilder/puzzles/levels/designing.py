"""Designs the route of a perfect maze, by one exchange after another, until it meets its requirements.

Every cell is on the route or in a branch that hangs from it. An *exchange* opens a wall between two branches, which
makes a detour, and closes a passage of the route between their roots, which leaves the old way as two false trails.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, islice
from operator import or_
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import RootedTree, hang
from bookbuilder.puzzles.levels.requirements import BRANCH_WEIGHT, Grade, Requirements, Surroundings, creep_along
from bookbuilder.puzzles.rating import SIGHT, perfect_score, unseen_cells

_MOST_WORK = 1_500_000  # cells looked at
_MOST_FAILURES = 6  # exchanges in a row that do not help, before the route is left as it is
_STRAYING = 0.45  # the usual chance that a pencil tries a side branch
_SEEN = 2 * SIGHT  # the cells that fool nobody, of a stretch that is cut in two
_WHIM = 0.25  # how much chance has a say among good exchanges, so that routes differ

Links = list[list[int]]
Exchange = tuple[Passage, Passage]  # a wall to open, and a passage to close


def exchanged(links: Links, exchanges: Iterable[Exchange]) -> Links:
    """The links after some exchanges. Those that were given stay as they are."""
    links = list(links)
    for (a, b), (c, d) in exchanges:
        links[a], links[b] = [*links[a], b], [*links[b], a]
        links[c], links[d] = [n for n in links[c] if n != d], [n for n in links[d] if n != c]
    return links


def _ways_from_route(hung: RootedTree, around: Surroundings, runs: list[int]) -> tuple[list[int], ...]:
    """For each cell: the place on the route that it hangs from; and the length, near cells and creep of the way."""
    cells, parent, at_wall = len(hung.parent), hung.parent, around.at_wall
    root, length, near, creep, run = [-1] * cells, [0] * cells, list(around.near), [0] * cells, [0] * cells
    for place, cell in enumerate(hung.route):
        root[cell], run[cell] = place, runs[place]
    for cell in hung.order:
        if root[cell] < 0:
            above = parent[cell]
            root[cell] = root[above]
            length[cell] = length[above] + 1
            near[cell] |= near[above]
            if at_wall[cell]:
                run[cell] = run[above] + 1
            creep[cell] = creep[above] + run[cell]
    return root, length, near, creep


class _Draft(NamedTuple):
    links: Links
    hung: RootedTree
    unseen: list[int]
    grade: Grade
    faults: float  # their weight in all


class _Detour(NamedTuple):
    rank: float  # the lowest promises the most
    added: float  # to the effort, at a guess
    wall: Passage
    leaves: int  # the route, at this place
    rejoins: int


class RouteDesigner:
    def __init__(
        self, mesh: Mesh, fixed: Collection[int], stops: Collection[int], ideal: Requirements, dice: Dice
    ) -> None:
        """The sides of a `fixed` cell stay as they are, and the `stops` stay on the route."""
        self.mesh, self.fixed, self.stops, self.ideal, self.dice = mesh, fixed, frozenset(stops), ideal, dice
        self.walls = [(a, b) for a, b in mesh.pairs if a not in fixed and b not in fixed] if fixed else mesh.pairs
        self.work = 0  # cells looked at

    def designed(self, links: Links, start: int, finish: int) -> tuple[Links, Grade]:
        draft = self._draft(links, start, finish)
        while draft.faults and self.work < _MOST_WORK:
            proposals = islice(self._proposals(draft), _MOST_FAILURES)
            trials = (self._draft(exchanged(draft.links, exchanges), start, finish) for exchanges in proposals)
            if not (better := next((trial for trial in trials if trial.faults < draft.faults), None)):
                break
            draft = better
        return draft.links, draft.grade

    def _draft(self, links: Links, start: int, finish: int) -> _Draft:
        self.work += len(links)
        ideal, hung = self.ideal, hang(links, start, finish)
        unseen = unseen_cells(hung)
        grade = ideal.grade(perfect_score(links, self.mesh.centers, hung.route, unseen))
        faults = ideal.shortfall(grade) + ideal.blemish(grade) + ideal.effort_weight * ideal.miss(grade.score.effort)
        return _Draft(links, hung, unseen, grade, faults)

    def _proposals(self, draft: _Draft) -> Iterator[list[Exchange]]:
        """Yields the exchanges to try, the best first. Where no single one adds enough, it begins with several."""
        self.work += 2 * len(draft.links)
        detours = sorted(self._detours(draft))
        if len(several := self._together(draft, detours)) > 1:
            yield several
        spent: set[int] = set()  # if an exchange fails, so would others through the same branches
        for detour in detours:
            if detour.leaves not in spent and detour.rejoins not in spent and (one := self._exchange(draft, detour)):
                spent |= {detour.leaves, detour.rejoins}
                yield [one]

    def _detours(self, draft: _Draft) -> Iterator[_Detour]:
        """Yields the detours that promise fewer faults. Running totals along the route judge each without making it."""
        ideal, around, (route, parent, _), score = self.ideal, self.ideal.around, draft.hung, draft.grade.score
        runs, on_route = creep_along(route, around.at_wall), [around.near[cell] for cell in route]
        root, length, near, creep = _ways_from_route(draft.hung, around, runs)
        near_before, near_after = list(accumulate(on_route, or_)), list(accumulate(on_route[::-1], or_))[::-1]
        creep_before, creep_after = list(accumulate(runs)), list(accumulate(runs[::-1]))[::-1]
        stops_before = list(accumulate(map(self.stops.__contains__, route), initial=0))
        effort, wanted, weight = score.effort, ideal.effort, ideal.effort_weight
        now = ideal.route_faults(len(route), draft.grade.reach, draft.grade.creep) + weight * abs(effort / wanted - 1)
        lacks_trails = score.false_trails < ideal.false_trails or score.deep_forks < ideal.deep_forks
        for a, b in self.walls:
            if (leaves := root[a]) == (rejoins := root[b]):
                continue
            if leaves > rejoins:
                a, b, leaves, rejoins = b, a, rejoins, leaves
            if parent[b] == a or stops_before[rejoins] > stops_before[leaves + 1]:
                continue
            # The old way becomes wrong turns, and the new one ceases to be.
            new, old = length[a] + length[b], rejoins - leaves - 1
            added = new - old + _STRAYING * ((old if old > _SEEN else _SEEN) - (new if new > _SEEN else _SEEN))
            gain = now - weight * abs((effort + added) / wanted - 1)
            if lacks_trails and old > _SEEN + 1:
                gain += BRANCH_WEIGHT
            if gain > 0:  # most are ruled out already
                reach = (near_before[leaves] | near[a] | near[b] | near_after[rejoins]).bit_count() / around.counted
                crept = creep_before[leaves] + creep[a] + creep[b] + creep_after[rejoins]
                if (gain := gain - ideal.route_faults(len(route) + new - old, reach, crept)) > 0:
                    yield _Detour(gain * (_WHIM * self.dice.random() - 1), added, (a, b), leaves, rejoins)

    def _together(self, draft: _Draft, detours: list[_Detour]) -> list[Exchange]:
        """Good exchanges that do not overlap, and together add no more than the effort lacks."""
        if draft.grade.reach < self.ideal.reach:  # it takes exact turns to gain reach, so that comes first
            return []
        lacking, chosen = self.ideal.effort - draft.grade.score.effort, dict[_Detour, Exchange]()
        for detour in detours[: len(detours) // 3]:
            is_apart = all(detour.rejoins < other.leaves or other.rejoins < detour.leaves for other in chosen)
            if is_apart and detours[0].added / 3 < detour.added < lacking and (one := self._exchange(draft, detour)):
                chosen[detour] = one
                lacking -= detour.added
        return list(chosen.values())

    def _exchange(self, draft: _Draft, detour: _Detour) -> Exchange | None:
        """The exchange that makes a detour. It closes the old way where that leaves two false trails of one size."""
        old_way = draft.hung.route[detour.leaves : detour.rejoins + 1]
        sizes = (1 + sum(map(draft.unseen.__getitem__, draft.links[cell])) for cell in old_way[1:-1])
        totals = list(accumulate(sizes, initial=0))
        closable = [
            (abs(2 * total - totals[-1]), (a, b))
            for a, b, total in zip(old_way, old_way[1:], totals)
            if a not in self.fixed and b not in self.fixed and (a, b) in self.mesh.side_between  # a tunnel has no side
        ]
        return (detour.wall, min(closable)[1]) if closable else None
