"""A lacing: one strand between two ends, and any number of rings, that share no cell.

It is changed by chains. A chain starts at a cell that lacks a passage, and hands that lack on, by opening and closing
passages in turn, until it meets another. It may take in a free cell or let one go, at that cell's price.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.mesh.cells import Passage

_STEP = 12  # the price of each step of a chain, which keeps the search near its start
_RESTARTS = 1

Step = tuple[int, int, tuple[Passage, ...]]
"""The cell that lacks a passage after it, its price, and the sides that it opens or closes."""


class Limits(NamedTuple):
    price: int
    cells: int  # that the search may look at


class Lacing:
    def __init__(self, ways: dict[int, list[int]], worth: dict[int, int], strand: list[int]) -> None:
        """A cell's `worth` is what it is worth to have it laced; it may be less than nothing."""
        self.ways, self.worth, self.ends = ways, worth, (strand[0], strand[-1])
        self.links: dict[int, list[int]] = {cell: [] for cell in ways}
        self.switch(list(pairwise(strand)))

    def switch(self, sides: list[Passage]) -> None:
        """Opens those that are closed, and closes the others. To do it again undoes it."""
        for a, b in sides:
            if b in self.links[a]:
                self.links[a].remove(b)
                self.links[b].remove(a)
            else:
                self.links[a].append(b)
                self.links[b].append(a)

    def followed(self, first: int) -> list[int]:
        """The strand from one of its ends, or a ring from any of its cells."""
        links, cells = self.links, [first]
        last, cell = first, links[first][0]
        while cell != first:
            cells.append(cell)
            if len(around := links[cell]) < 2:
                break
            last, cell = cell, around[around[0] == last]
        return cells

    def pieces(self) -> list[list[int]]:
        """The strand, and then the rings."""
        found, seen = list[list[int]](), set[int]()
        for cell in (self.ends[0], *self.ways):
            if cell not in seen and self.links[cell]:
                found.append(self.followed(cell))
                seen.update(found[-1])
        return found

    def steps(self, cell: int, last: int) -> Iterator[Step]:
        """From a cell that a chain has just reached from `last`, if the chain's sides are not yet switched."""
        links, worth = self.links, self.worth
        own = links[cell]
        for other in self.ways[cell]:
            if other in own:
                if other != last and (last in own or last == -1) and other not in self.ends:
                    yield other, max(worth[cell], 0), ((cell, other),)
            elif theirs := links[other]:
                for beyond in theirs:
                    yield beyond, 0, ((cell, other), (other, beyond))
            else:
                yield other, max(-worth[other], 0), ((cell, other),)

    def chain(self, begun: list[Passage], first: int, goal: int, limits: Limits) -> list[Passage]:
        """The cheapest that goes on from the sides that it has `begun` with, which leave `first` and `goal` one short.

        It is all the sides to switch, those too, or none.
        """
        self.switch(begun)
        rest = self._search(first, goal, limits, _RESTARTS)
        self.switch(begun)
        return [] if rest is None else begun + rest

    def _search(self, first: int, goal: int, limits: Limits, restarts: int) -> list[Passage] | None:
        """By Dijkstra's method, which takes no heed of what the chain has switched so far."""
        came: dict[int, tuple[int, Step]] = {}
        queue: list[tuple[int, int, int, Step]] = [(0, 0, -1, (first, 0, ()))]
        while queue and len(came) < limits.cells:
            length, price, before, step = heappop(queue)
            if (cell := step[0]) in came:
                continue
            came[cell] = before, step
            if goal in self.ways[cell] and goal not in self.links[cell]:
                steps = [step]
                while before != -1:
                    before, earlier = came[before]
                    steps.append(earlier)
                if (sides := self._closed(steps[::-1], goal, limits, restarts)) is not None:
                    return sides
            last = step[2][-1][0] if step[2] else -1
            for step in self.steps(cell, last):
                if step[0] not in came and step[0] != goal and price + step[1] <= limits.price:
                    heappush(queue, (length + step[1] + _STEP, price + step[1], cell, step))
        return None

    def _closed(self, steps: list[Step], goal: int, limits: Limits, restarts: int) -> list[Passage] | None:
        """A chain that turns round at a cell that it takes in or lets go mostly treads on itself on the way back.

        Then the way there is switched, and the way back is sought anew.
        """
        whole = [side for _, _, sides in steps for side in sides] + [(steps[-1][0], goal)]
        if self._is_sound(whole):
            return whole
        turn = next((place for place, (_, _, sides) in enumerate(steps) if len(sides) == 1), 0)
        there = [side for _, _, sides in steps[: turn + 1] for side in sides]
        cell, price, _ = steps[turn]
        if not turn or not restarts or not self._is_sound(there, (cell, goal)):
            return None
        self.switch(there)
        back = self._search(cell, goal, limits._replace(price=limits.price - price), restarts - 1)
        self.switch(there)
        return None if back is None else there + back

    def _is_sound(self, sides: list[Passage], short: tuple[int, ...] = ()) -> bool:
        """Whether every cell would have both its passages or none, but for those that are one `short`."""
        self.switch(sides)
        cells = (cell for side in sides for cell in side)
        is_sound = all(len(self.links[cell]) + (cell in short) + (cell in self.ends) in (0, 2) for cell in cells)
        self.switch(sides)
        return is_sound
