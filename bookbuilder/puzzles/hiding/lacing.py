"""Finds a route that visits every cell of an area, or all but the cheapest.

The area is covered by a *lacing*: one strand between two ends, and any number of rings, that share no cell. The rings
are then spliced into the strand. Where that cannot be done, as when the cells of a checkerboard are not half black,
cells are given up or taken in where that shows least.

A lacing is changed by *chains*. A chain starts at a cell that lacks a passage, and hands that lack on, by opening and
closing passages in turn, until it meets another. It may take in a free cell or let one go, at that cell's price.
"""

from collections.abc import Iterable, Iterator, Set
from heapq import heappop, heappush
from itertools import islice, pairwise
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.maze import Forest
from bookbuilder.mesh.cells import Passage

EDGE_WORTH = 100  # of a cell at the very edge, which could as well be in as out
VITAL_WORTH = 15 * EDGE_WORTH  # of one deep inside, which would be a white speck; and against one that must stay white
_PLAIN_WORTH = 4 * EDGE_WORTH  # of one on a straight edge
_LOPSIDED_PRICE = 10 * EDGE_WORTH  # of a cell that differs from its mirror image
_STEP_PRICE = 12  # of each step of a chain, which keeps the search near its start
# Offered in turn for a splice. For nothing, rings are also reshaped, which may bring a splice within reach.
_SPLICE_PRICES = (0, *(price for times in (2, 5, 12, 40) for price in (0, 0, times * EDGE_WORTH)))

_NEARBY, _FAR, _SPLICE_CELLS = 30, 3000, 80  # the most cells that a search looks at: at first, later, and for a splice
_SPLICE_TRIES = 16  # for each ring and price
_WIDEST_GAP = 2  # free cells between a ring and the piece that it is spliced to
_FIRST_STEPS = 3  # so many are tried for a chain that takes a cell in
_ROUNDS = 5

ChainStep = tuple[int, int, tuple[Passage, ...]]
"""The cell that lacks a passage after the step, the step's price, and the sides that it opens or closes."""


class Lacing:
    def __init__(self, ways: dict[int, list[int]], worth: dict[int, int], strand: list[int]) -> None:
        """A cell's `worth` is what it is worth to have it laced, and is negative if it is better left out."""
        self.ways, self.worth, self.ends = ways, worth, (strand[0], strand[-1])
        self.links: dict[int, list[int]] = {cell: [] for cell in ways}
        self.switch(list(pairwise(strand)))

    def switch(self, sides: list[Passage]) -> None:
        """Opens those sides that are closed, and closes the others. To do it again undoes it."""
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

    def steps(self, cell: int, last: int) -> Iterator[ChainStep]:
        """The steps on from a cell that a chain has just reached from `last`, if its sides are not yet switched."""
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

    def chain(self, begun: list[Passage], first: int, goal: int, most: int, reach: int) -> list[Passage]:
        """The cheapest chain that goes on from the sides it has `begun` with, which leave `first` and `goal` one short.

        It is given as all the sides to switch, those too. It is empty if there is none for a price up to `most`, among
        the `reach` cells that are looked at. Dijkstra's method finds it, heedless of what it has switched so far.
        """
        self.switch(begun)
        reached, found = set[int](), list[Passage]()
        queue: list[tuple[int, int, int, tuple[Passage, ...]]] = [(0, 0, first, ())]
        while queue and len(reached) < reach and not found:
            length, price, cell, sides = heappop(queue)
            if cell in reached:
                continue
            reached.add(cell)
            if goal in self.ways[cell] and goal not in self.links[cell] and self._is_sound([*sides, (cell, goal)]):
                found = [*begun, *sides, (cell, goal)]
            for onward, cost, more in self.steps(cell, sides[-1][0] if sides else -1):
                if onward not in reached and onward != goal and price + cost <= most:
                    heappush(queue, (length + cost + _STEP_PRICE, price + cost, onward, sides + more))
        self.switch(begun)
        return found

    def _is_sound(self, sides: list[Passage]) -> bool:
        """Whether, with those sides switched, every cell would have both its passages or none."""
        self.switch(sides)
        is_sound = all(len(self.links[cell]) + (cell in self.ends) in (0, 2) for side in sides for cell in side)
        self.switch(sides)
        return is_sound


class _ChainStart(NamedTuple):
    sides: list[Passage]
    first: int
    goal: int
    price: int


def filling_route(lacing: Lacing, mirror: dict[int, int], dice: Dice) -> list[int]:
    """The best route of a few rounds, from one end of the lacing's strand to the other."""
    worth, routes, tried = dict(lacing.worth), list[list[int]](), set[tuple[int, int]]()
    cells = dice.shuffled(cell for cell in lacing.ways if cell not in lacing.ends)
    _mend(lacing, cells, _NEARBY, 0)
    for _ in range(_ROUNDS):
        # A search that failed will mostly fail again, and is slow.
        untried = [cell for cell in _wrong_cells(lacing, cells) if (cell, lacing.worth[cell]) not in tried]
        tried.update((cell, lacing.worth[cell]) for cell in untried if lacing.worth[cell] < VITAL_WORTH)
        _mend(lacing, sorted(untried, key=lambda cell: -abs(lacing.worth[cell])), _FAR, 1)
        _splice(lacing, dice)
        routes.append(lacing.followed(lacing.ends[0]))
        wrong = _wrong_cells(lacing, cells)
        if not _mirror_changes(lacing, wrong, mirror) and all(worth[cell] < _PLAIN_WORTH for cell in wrong):
            break
    return min(routes, key=lambda route: fault_of(set(route[1:-1]), worth.items(), mirror))


def fault_of(shaded: Set[int], worths: Iterable[tuple[int, int]], mirror: dict[int, int]) -> int:
    """The worth of the cells in which a route departs from its picture, and a price for each that is lopsided."""
    wrong = sum(abs(worth) for cell, worth in worths if (worth > 0) != (cell in shaded))
    return wrong + _LOPSIDED_PRICE * sum(mirror.get(cell, cell) not in shaded for cell in shaded)


def _wrong_cells(lacing: Lacing, cells: list[int]) -> list[int]:
    """The cells that are laced but not wanted, or wanted but not laced."""
    return [cell for cell in cells if bool(lacing.links[cell]) != (lacing.worth[cell] > 0)]


def _mirror_changes(lacing: Lacing, wrong: list[int], mirror: dict[int, int]) -> bool:
    """Where one side of a symmetric picture had to give way, asks the other to follow. False if none had to."""
    pairs = [(cell, mirror[cell]) for cell in wrong if mirror.get(cell) in lacing.links]
    lopsided = [(cell, image) for cell, image in pairs if bool(lacing.links[cell]) != bool(lacing.links[image])]
    for cell, image in lopsided:
        if abs(lacing.worth[cell]) <= _PLAIN_WORTH:
            lacing.worth[cell] = lacing.worth[image] = _PLAIN_WORTH if lacing.links[cell] else -_PLAIN_WORTH
    return bool(lopsided)


def _mend(lacing: Lacing, cells: list[int], reach: int, share: int) -> None:
    """Takes in each cell that is wanted and lets go each that is not, for up to that `share` of its worth."""
    for cell in cells:
        worth, links = lacing.worth[cell], lacing.links[cell]
        most, looked_at = share * (abs(worth) - 1), min(reach, 2 * abs(worth))
        if worth > 0 and not links:
            chains = (
                lacing.chain(list(sides), onward, cell, most - price, looked_at)
                for onward, price, sides in sorted(lacing.steps(cell, cell), key=lambda step: step[1])
                if price <= most
            )
            lacing.switch(next(filter(None, islice(chains, _FIRST_STEPS)), []))
        elif worth < 0 and links:
            one, other = links
            lacing.switch(lacing.chain([(cell, other), (cell, one)], one, other, most, looked_at))


def _splice(lacing: Lacing, dice: Dice) -> None:
    """Joins every ring to the strand. One that costs more to splice than it is worth is given up."""
    for price in _SPLICE_PRICES:
        _splice_side_by_side(lacing, dice)
        if len(pieces := lacing.pieces()) == 1:
            return
        for cell in [ring[0] for ring in sorted(pieces[1:], key=len)]:
            ring = next((ring for ring in pieces[1:] if cell in ring), [])
            if ring and _splice_by_chain(lacing, ring, len(pieces), price, dice):
                pieces = lacing.pieces()
    for ring in lacing.pieces()[1:]:
        lacing.switch(_sides_round(ring))


def _sides_round(ring: list[int]) -> list[Passage]:
    return list(pairwise([*ring, ring[0]]))


def _splice_side_by_side(lacing: Lacing, dice: Dice) -> None:
    """Joins each ring that runs beside another piece, as nearly all do, by two passages across."""
    pieces, links, ways = lacing.pieces(), lacing.links, lacing.ways
    piece_of = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    joined = Forest(len(pieces))
    for a in dice.shuffled(cell for ring in pieces[1:] for cell in ring):
        for b in ways[a]:
            if not links[b] or joined.root(piece_of[a]) == joined.root(piece_of[b]):
                continue
            if beside := [(c, d) for c in links[a] for d in links[b] if d in ways[c]]:
                c, d = beside[0]
                lacing.switch([(a, c), (b, d), (a, b), (c, d)])
                joined.grow([(piece_of[a], piece_of[b])])


def _splice_by_chain(lacing: Lacing, ring: list[int], pieces: int, most: int, dice: Dice) -> bool:
    """Tries to join a ring to another piece for a price up to `most`. True if the lacing has changed."""
    most = min(most, max(sum(lacing.worth[cell] for cell in ring), 0))
    for sides, first, goal, price in dice.shuffled(_splice_starts(lacing, ring, most))[:_SPLICE_TRIES]:
        if chain := lacing.chain(sides, first, goal, most - price, _SPLICE_CELLS):
            lacing.switch(chain)
            left = len(lacing.pieces())
            if left < pieces or (left == pieces and not most):
                return True
            lacing.switch(chain)
    return False


def _splice_starts(lacing: Lacing, ring: list[int], most: int) -> list[_ChainStart]:
    """The ways to break a ring and lead one of its ends into another piece."""
    own, found = set(ring), list[_ChainStart]()
    onward = [_ChainStart([(a, b)], b, a, 0) for side in _sides_round(ring) for a, b in (side, side[::-1])]
    for _ in range(_WIDEST_GAP + 1):
        further = [
            _ChainStart([*sides, *more], cell, goal, price + cost)
            for sides, last, goal, price in onward
            for cell, cost, more in lacing.steps(last, last)
            if cell not in own and price + cost <= most and all(cell not in side for side in sides)
        ]
        found += [start for start in further if lacing.links[start.first]]
        onward = [start for start in further if not lacing.links[start.first]]
    return found
