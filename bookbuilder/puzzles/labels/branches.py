"""The wrong ways of a quiz, which are to look like the right one for as far as a child looks ahead.

Each gets a start that cannot be seen through, and they take turns to grow until every cell is taken. Then walls are
moved, one at a time, so that each is about as long as what is left of the route, ends toward the finish, and comes to a
fork of its own about as soon as the route does.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import fsum, inf
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import clamped
from bookbuilder.carve.maze import doors_of
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.labels.forks import LEAST_GAP, Ground, WayOff
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import SIGHT

_MOVES = 40  # tried for each cell
_SLACK = 12  # how much worse the first moves may make things; the last may not at all
_MOST_TURNED = 8  # cells that one move hangs the other way round
_VYING = 4  # ways before the finish that are to outrun the right one. Each earlier one would have to be longer still
# How a wrong way's faults weigh. By its depth in cells, if it is short:
_BY_DEPTH = {4: 20, 5: 4, 6: 1}
_NO_FORK, _ONE_MORE_FORK, _BARE_STUB, _BARE_FORK = 14, 1.5, 4, 14  # the last two have no room for a question
_SHORT_ARM, _FORK_MISPLACED = 1.2, 3  # an answer in a dead end; each step that a fork comes too soon or late
_SHORTER, _ASTRAY = 20, 0.3  # the share that it lacks of the route that is left; each step from its end to the finish
_OUTRUN, _HOPELESS = 2, 7  # each cell that one of the last ways lacks, up to so many
_BEATEN = 9  # for one of those that is no longer than the right way, and again if it is shorter


class Wanted(NamedTuple):
    least_depth: int  # of every wrong way, in cells
    forking: int  # how many of them can have a question of their own


def _sprouts(
    ground: Ground, route: list[int], mouths: list[WayOff], depth: int, dice: Dice
) -> dict[int, list[int]] | None:
    """By its first cell, a start of that depth for each wrong way. None if they cannot all have one."""
    barred = {*route, *(mouth.first for mouth in mouths), *(cell for cell, ties in enumerate(ground.ties) if ties)}
    starts = {}
    for _, first in mouths:
        ways = [[first]]
        for _ in range(depth - 1):
            onward = ((way, cell) for way in ways for cell in ground.ways[way[-1]])
            ways = [[*way, cell] for way, cell in onward if cell not in barred and cell not in way]
        starts[first] = dice.shuffled(ways)
    found = dict[int, list[int]]()
    while starts:  # the way with the least choice takes the cells that the others want least
        first = min(starts, key=lambda one: len(starts[one]))
        if not (own := starts.pop(first)):
            return None
        wanted = Counter([cell for ways in starts.values() for way in ways for cell in way])
        found[first] = min(own, key=lambda way: sum(map(wanted.__getitem__, way)))
        is_free = set(found[first]).isdisjoint
        starts = {other: list(filter(is_free, ways)) for other, ways in starts.items()}
    return found


class _Growth:
    """A tree of all the cells. A way is known by its first cell."""

    def __init__(self, ground: Ground, route: list[int], mouths: list[WayOff], wanted: Wanted, dice: Dice) -> None:
        self.ground, self.dice, self.route, self.least_depth = ground, dice, route, wanted.least_depth
        self.parent = dict(zip(route, [route[0], *route]))
        self.onward: list[list[int]] = [[] for _ in ground.ways]  # off the route
        self.way_of: dict[int, int] = {}
        gaps = [b - a for a, b in pairwise([*(mouth.at for mouth in mouths), len(route) - 1])]
        # The steps to each way's own fork. The last needs none, since the right way has no more questions either.
        forking = dice.shuffled(mouth.first for mouth in mouths[:-1])[: wanted.forking]
        # It aims a step short, since a way that misses its aim nearly always forks later.
        self.runs = dict(zip(forking, dice.shuffled(max(gap - 1, LEAST_GAP) for gap in gaps[:-1])))
        # From the finish back: a way, and the steps from its fork to the next or to the finish.
        self.last_ways = [(mouth.first, gap) for mouth, gap in zip(mouths, gaps)][::-1][:_VYING]
        self.left = {first: len(route) - 1 - at for at, first in mouths}  # of the route, at each way's fork
        self.to_finish = flood(ground.mesh.neighbours, route[-1:])

    def grow(self, mouths: list[WayOff], sprouts: dict[int, list[int]]) -> None:
        for at, first in mouths:
            for parent, cell in pairwise([self.route[at], *sprouts[first]]):
                self._join(cell, parent, first)
        self._spread(list(sprouts.values()))

    def _join(self, cell: int, parent: int, way: int) -> list[int]:
        self.parent[cell], self.way_of[cell] = parent, way
        self.onward[parent].append(cell)
        tied = (tie for tie in self.ground.ties[cell] if tie not in self.parent)
        return [cell, *(more for tie in tied for more in self._join(tie, cell, way))]

    def _spread(self, stacks: list[list[int]]) -> None:
        """The ways take turns to grow by a cell. One that is stuck goes back."""
        while stacks := [stack for stack in stacks if stack]:
            for stack in stacks:
                while stack and not (free := [cell for cell in self.ground.ways[stack[-1]] if cell not in self.parent]):
                    stack.pop()
                if stack:
                    stack += self._join(self.dice.choice(free), stack[-1], self.way_of[stack[-1]])

    def hang_nooks(self, asking: set[int]) -> bool:
        """Joins the cells that no wrong way can reach to the route, away from its questions. False if one cannot be."""
        for part in self.ground.parts_beside(list(self.parent)):
            doors = [(cell, other) for cell in part for other in self.ground.ways[cell] if other in self.parent]
            if not (doors := [door for door in doors if door[1] not in asking]):
                return False
            cell, other = self.dice.choice(doors)
            self._spread([self._join(cell, other, cell)])
        return True

    def _cells(self, first: int) -> list[int]:
        cells = [first]
        for cell in cells:
            cells += self.onward[cell]
        return cells

    def _depth(self, cell: int) -> int:
        depth = 1
        while len(onward := self.onward[cell]) == 1:
            cell, depth = onward[0], depth + 1
        return depth + max(map(self._depth, onward), default=0)

    def _survey(self, way: int) -> tuple[float, int]:
        """How much a wrong way gives itself away, and its depth."""
        places, onward, run = self.ground.places, self.onward, self.runs.get(way)
        total, has_fork, deepest, tip, arms = 0.0, False, 0, way, [(way, 1)]
        for answer, depth in arms:
            cell = answer
            while len(ways := onward[cell]) == 1:
                cell, depth = ways[0], depth + 1
            if not ways:
                if depth > deepest:
                    deepest, tip = depth, cell
                continue
            arms += [(other, depth + 1) for other in ways]
            second = sorted(map(self._depth, ways))[-2]
            if cell == answer or len(ways) > 2 or cell not in places or not places.issuperset(ways):
                total += _BARE_FORK if second > SIGHT or cell == way else _BARE_STUB * (len(ways) - 1)
            elif has_fork or not run:
                total += _ONE_MORE_FORK + _SHORT_ARM * (second == 1) + _BARE_STUB * (second > SIGHT)
            else:
                total, has_fork = total + _SHORT_ARM * (second == 1) + _FORK_MISPLACED * min(abs(depth - run), 4), True
        total += inf if deepest < self.least_depth else _BY_DEPTH.get(deepest, 0)
        total += _SHORTER * max(1 - deepest / self.left[way], 0) + _ASTRAY * self.to_finish[tip]
        return total + _NO_FORK * bool(run and not has_fork), deepest

    def _total(self, surveys: dict[int, tuple[float, int]]) -> float:
        """The faults of all the ways, and of the last ones for being outrun by all that lies beyond their forks."""
        total, beyond = fsum([faults for faults, _ in surveys.values()]), 0
        for way, gap in self.last_ways:
            right, wrong = beyond + gap, surveys[way][1]
            total += _OUTRUN * clamped(right + 1 - wrong, 0, _HOPELESS) + _BEATEN * ((wrong <= right) + (wrong < right))
            beyond = max(right, wrong)
        return total

    def _rehang(self, chain: list[int], parent: int) -> None:
        """Cuts off the last of a chain of cells, each the parent of the one before, and hangs the first elsewhere."""
        for cell in chain:
            self.onward[self.parent[cell]].remove(cell)
            self.onward[parent].append(cell)
            self.parent[cell], parent = parent, cell

    def improve(self) -> None:
        """Moves walls while that does little harm, and less and less."""
        ways, parent, way_of, random = self.ground.ways, self.parent, self.way_of, self.dice.random
        faults = {way: self._survey(way) for way in self.left}
        total = self._total(faults)
        cells = [cell for cell, way in way_of.items() if way in faults]
        walls = [(a, b) for a in cells if a not in faults for b in ways[a] if way_of.get(b) in faults]
        moves = _MOVES * len(cells) if walls else 0
        for left in range(moves, 0, -1):
            cell, to = walls[int(random() * len(walls))]
            if parent[cell] == to or parent[to] == cell:
                continue
            chain = [cell]
            for _ in range(int(random() * random() * _MOST_TURNED)):
                if parent[chain[-1]] not in faults:
                    chain.append(parent[chain[-1]])
            was, moved = parent[chain[-1]], self._cells(chain[-1])
            if to in moved or was in self.ground.ties[chain[-1]]:
                continue
            self._rehang(chain, to)
            after = faults | {way: self._survey(way) for way in {way_of[cell], way_of[to]}}
            if (changed := self._total(after)) <= total + _SLACK * random() * left / moves:
                faults, total = after, changed
                way_of.update(dict.fromkeys(moved, way_of[to]))
            else:
                self._rehang(chain[::-1], was)


def with_wrong_ways(
    maze: Puzzle, ground: Ground, route: list[int], mouths: list[WayOff], wanted: Wanted, dice: Dice
) -> Puzzle | None:
    """The maze with that route and a wrong way from each mouth. None if they have no room."""
    if not (sprouts := _sprouts(ground, route, mouths, wanted.least_depth, dice)):
        return None
    growth = _Growth(ground, route, mouths, wanted, dice)
    growth.grow(mouths, sprouts)
    if not growth.hang_nooks({route[mouth.at] for mouth in mouths}):
        return None
    growth.improve()
    tunnels = links_of(len(maze.mesh), ((a, b) for a, _, b in ground.tunnels))
    passages = [
        (cell, parent) for cell, parent in growth.parent.items() if cell != parent and parent not in tunnels[cell]
    ]
    walled = replace(maze.maze, doors=doors_of(maze.mesh, passages), tunnels=ground.tunnels)
    return replace(maze, maze=walled)
