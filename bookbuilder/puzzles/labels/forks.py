"""Wrong ways for a quiz. The route hardly changes, and the rest of the maze is carved anew, as a few deep branches.

A maze as it comes has forks side by side, most of them shallow, and a question takes three cells. A route may also
shut in a nook: a dead end that is too short for a wrong answer's way, and that right answers keep nobody out of.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.maze import Tunnel, doors_of
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of, parts_of
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import SIGHT
from bookbuilder.puzzles.twists import hung_from_start

_MOST_LEFT_OUT = 4  # cells of the route, by one change
_WHIM = 1.6  # in free neighbours: how far a branch may stray from the snuggest cell, which leaves the fewest forks
_LESS_WHIM = 0.5  # the same, where there are hardly any spare questions for forks
_CUL_DE_SAC = 2.5  # what a cell with no free neighbour counts as: it would end the branch
_TWIG = 3  # cells: the fewest in a way that is made to leave a branch
_Bridges = dict[Tunnel, list[int]]  # each with the cells over it
_GAPS = (3, 2)  # steps between forks: as a rule, and at the least


def _shut_in(onward: list[list[int]], route: list[int]) -> set[int]:
    parts = parts_of(onward, set(range(len(onward))).difference(route))
    return {cell for part in parts if len(part) <= SIGHT for cell in part}


def _changes(ways: list[list[int]], route: list[int], shut: set[int], fixed: set[int]) -> Iterator[list[int]]:
    """Routes that take in cells that are shut in, or leave out cells beside them."""
    beside, free = {other for cell in shut for other in ways[cell]}, shut - fixed
    for at, first in enumerate(route):
        detours = [[first]]
        for detour in detours:
            detours += [[*detour, cell] for cell in ways[detour[-1]] if cell in free and cell not in detour]
            for end, last in enumerate(route[at + 1 : at + 2 + _MOST_LEFT_OUT], at + 1):
                left_out = route[at + 1 : end]
                is_of_use = len(detour) > 1 or not beside.isdisjoint(left_out)
                if is_of_use and last in ways[detour[-1]] and fixed.isdisjoint(left_out):
                    yield route[:at] + detour + route[end:]


def rerouted(ways: list[list[int]], ties: list[list[int]], route: list[int]) -> list[int]:
    """The route, changed so that it shuts in fewer nooks. Cells that a bridge `ties` stay on it or off it."""
    onward = [its_ways + its_ties for its_ways, its_ties in zip(ways, ties)]
    fixed = {cell for cell, its_ties in enumerate(ties) if its_ties}
    while shut := _shut_in(onward, route):
        better = (other for other in _changes(ways, route, shut, fixed) if len(_shut_in(onward, other)) < len(shut))
        if not (changed := next(better, None)):
            break
        route = changed
    return route


class Fork(NamedTuple):
    cell: int
    ways: list[int]  # the first cell of each onward way: the route's, or else the deepest, comes first
    depth: int  # of the second of them
    turnoff: int  # the last cell of the route on the way to it

    @property
    def is_on_route(self) -> bool:
        return self.cell == self.turnoff

    @property
    def matters(self) -> bool:
        """Whether it offers a wrong way that cannot be seen through."""
        return self.depth > SIGHT


def forks_of(maze: Puzzle) -> list[Fork]:
    """A maze's forks, each before those that it leads to."""
    route, parent, order = hung_from_start(maze)
    depth, onward, on_route = [1] * len(parent), [list[int]() for _ in parent], set(route)
    for cell in order[:0:-1]:
        depth[parent[cell]] = max(depth[parent[cell]], depth[cell] + 1)
        onward[parent[cell]].append(cell)
    onward[route[-1]].append(route[-1])  # the way out
    found, turnoffs = [], list(range(len(parent)))
    for cell in order:
        if cell not in on_route:
            turnoffs[cell] = turnoffs[parent[cell]]
        if len(onward[cell]) > 1:
            ways = sorted(onward[cell], key=lambda way: (way not in on_route, -depth[way]))
            found.append(Fork(cell, ways, depth[ways[1]], turnoffs[cell]))
    return found


def _bridges(maze: Puzzle, route: list[int]) -> _Bridges | None:
    """The bridges that no wrong way starts with. None if the route needs another."""
    links, on_route = links_of(len(maze.mesh), maze.passages), set(route)
    steps, kept = {frozenset(pair) for pair in pairwise(route)}, {}
    for tunnel in maze.maze.tunnels:
        pairs = [{tunnel.a, tunnel.b}, *({tunnel.under, cell} for cell in links[tunnel.under])]
        if all(pair in steps or on_route.isdisjoint(pair) for pair in pairs):
            kept[tunnel] = links[tunnel.under]
        elif pairs[0] in steps:
            return None
    return kept if kept or not maze.maze.tunnels else None


class _Growth:
    def __init__(self, mesh: Mesh, route: list[int], bridges: _Bridges, whim: float, dice: Dice) -> None:
        self.whim, self.dice = whim, dice
        ties = [(a, b) for a, _, b in bridges]
        ties += [(tunnel.under, cell) for tunnel, over in bridges.items() for cell in over]
        fixed = {mesh.room, *(tunnel.under for tunnel in bridges)}
        self.tied = links_of(len(mesh), ties)  # by a bridge, so that they join the maze together
        self.ways = links_of(len(mesh), (pair for pair in mesh.pairs if fixed.isdisjoint(pair)))
        self.route = rerouted(self.ways, self.tied, route)
        self.parent = dict(zip(self.route, [route[0], *self.route]))
        self.forks: list[int] = []  # places on the route
        self.branches: list[list[int]] = []  # the cells of each, as they joined it

    def _free(self, cell: int) -> list[int]:
        return [other for other in self.ways[cell] if other not in self.parent]

    def _join(self, cell: int, parent: int) -> list[int]:
        self.parent[cell] = parent
        return [cell, *(more for tie in self.tied[cell] if tie not in self.parent for more in self._join(tie, cell))]

    def _extend(self, branch: list[int], cell: int) -> bool:
        if free := self._free(cell):
            room = {other: (len(self._free(other)) or _CUL_DE_SAC) + self.whim * self.dice.random() for other in free}
            branch += self._join(min(free, key=room.__getitem__), cell)
        return bool(free)

    def regions(self) -> list[list[int]]:
        """The parts that the route cuts the other cells into."""
        onward = [ways + ties for ways, ties in zip(self.ways, self.tied)]
        return parts_of(onward, (cell for cell in range(len(onward)) if cell not in self.parent))

    def _sprout(self, fork: int, first: int, fewest: int, most: int) -> bool:
        """Grows a new way from a cell, and says whether there was room for it."""
        if first in self.parent or self.tied[first]:
            return False
        cells = self._join(first, fork)
        while len(cells) < most and self._extend(cells, cells[-1]):
            pass
        if len(cells) < fewest:
            for cell in cells:
                del self.parent[cell]
            return False
        self.branches.append(cells)
        return True

    def branch(self, at: int, first: int, gap: int) -> bool:
        """Starts a wrong way at a place on the route, and says whether it could be made deep."""
        is_apart = all(abs(at - other) >= gap for other in self.forks)
        if is_made := is_apart and self._sprout(self.route[at], first, SIGHT + 1, SIGHT + 2):
            self.forks.append(at)
        return is_made

    def add_twigs(self, count: int) -> None:
        """Up to so many branches fork in their turn, as soon after their answer as the route might."""
        for cells in self.dice.shuffled(self.branches):
            mouths = ((fork, first) for fork in cells[2:-2] for first in self._free(fork) if not self.tied[fork])
            if count and any(self._sprout(*mouth, _TWIG, _TWIG) for mouth in mouths):
                count -= 1

    def spread(self) -> None:
        """The branches take turns to grow. One that is stuck goes back, but does not fork at its answer."""
        stacks = [cells[1:] for cells in self.branches]
        while stacks := [stack for stack in stacks if stack]:
            for stack in [stack for stack in stacks if self._free(stack[-1])] or stacks:
                while stack and not self._extend(stack, stack[-1]):
                    stack.pop()

    def hang_the_rest(self) -> bool:
        """Joins the cells that are left as stubs, away from the route and the answers where that can be."""
        asking, on_route = {self.route[at] for at in self.forks}, set(self.route)
        answers = {self.route[at + 1] for at in self.forks} | {cells[0] for cells in self.branches}
        for region in self.regions():
            doors = [(cell, other) for cell in region for other in self.ways[cell] if other in self.parent]
            if not (doors := [door for door in self.dice.shuffled(doors) if door[1] not in asking]):
                return False
            stack = self._join(*min(doors, key=lambda door: (door[1] in on_route, door[1] in answers)))
            while stack:
                if not self._extend(stack, stack[-1]):
                    stack.pop()
        return True


def rebranched(maze: Puzzle, places: set[int], count: int, spare: int, dice: Dice) -> Puzzle | None:
    """The maze with about `count` deep wrong ways, whose forks and first cells are among the places.

    They fork more where there are `spare` questions for that.
    """
    route = hung_from_start(maze).route
    if (bridges := _bridges(maze, route)) is None:
        return None
    growth = _Growth(maze.mesh, route, bridges, _WHIM if spare > 1 else _LESS_WHIM, dice)
    route = growth.route
    beat = (len(route) - 2) / count  # steps between forks that are spread evenly
    regions = sorted((region for region in growth.regions() if len(region) > SIGHT), key=len)
    if len(regions) > count + spare:  # each needs a question
        return None
    mouths = [
        (at, first)
        for at, pair in enumerate(pairwise(route))
        for first in growth.ways[pair[0]]
        if places.issuperset((*pair, first))
    ]
    mouths.sort(key=lambda mouth: abs((mouth[0] - 0.5) % beat - beat / 2) + dice.random())
    for region in regions:
        own = [mouth for mouth in mouths if mouth[1] in region]
        if not any(growth.branch(*mouth, gap) for gap in _GAPS for mouth in own):
            return None
    for gap in (max(int(beat), _GAPS[0]), *_GAPS):
        for mouth in mouths:
            if len(growth.forks) < count:
                growth.branch(*mouth, gap)
    growth.add_twigs(spare // 2)
    growth.spread()
    if not growth.hang_the_rest():
        return None
    tunnels = {frozenset((a, b)) for a, _, b in bridges}
    passages = [pair for pair in growth.parent.items() if pair[0] != pair[1] and frozenset(pair) not in tunnels]
    return replace(maze, maze=replace(maze.maze, doors=doors_of(maze.mesh, passages), tunnels=tuple(bridges)))
