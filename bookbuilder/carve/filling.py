"""A route that visits every cell of an area, or all but the cheapest.

The area is filled with rings, which are then spliced into the route. Where that cannot be done, as when the cells
of a checkerboard are not half black, cells are given up or taken in where that shows least.
"""

from collections.abc import Iterable, Set
from itertools import islice, pairwise
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.forest import Forest
from bookbuilder.carve.lacing import Lacing, Limits
from bookbuilder.mesh.cells import Passage

NOTICED = 100  # the worth of a cell at the very edge, which could as well be in as out
VITAL = 15 * NOTICED  # that of one deep inside, which would be a white speck; and against one that must stay white
_PLAIN = 4 * NOTICED  # that of one on a straight edge
_LOPSIDED = 10 * NOTICED  # the price of a cell that differs from its mirror image
_NEARBY, _FAR = 30, 3000  # cells that a search looks at; and fewer for a cell of little worth
# Offered in turn for a splice. For nothing, rings are also reshaped, which may bring a splice within reach.
_PRICES = (0, *(price for times in (2, 5, 12, 40) for price in (0, 0, times * NOTICED)))
_SPLICE_TRIES, _SPLICE_CELLS = 16, 80  # for each ring and price
_WIDEST_GAP = 2  # free cells between a ring and the piece that it is spliced to
_FIRST_STEPS = 3  # tried for a chain that takes a cell in
_ROUNDS = 5


class _ChainStart(NamedTuple):
    sides: list[Passage]
    first: int
    goal: int
    price: int


def filling(lacing: Lacing, mirror: dict[int, int], dice: Dice) -> list[int]:
    """From one end of the lacing's strand to the other: the best of a few rounds."""
    worth, routes, tried = dict(lacing.worth), list[list[int]](), set[tuple[int, int]]()
    cells = dice.shuffled(cell for cell in lacing.ways if cell not in lacing.ends)
    _mend(lacing, cells, _NEARBY, 0)
    for _ in range(_ROUNDS):
        # A search that failed will mostly fail again, and is slow.
        untried = [c for c in _wrong(lacing, cells) if lacing.worth[c] >= VITAL or (c, lacing.worth[c]) not in tried]
        tried.update((cell, lacing.worth[cell]) for cell in untried)
        _mend(lacing, sorted(untried, key=lambda cell: -abs(lacing.worth[cell])), _FAR, 1)
        _splice(lacing, dice)
        routes.append(lacing.followed(lacing.ends[0]))
        wrong = _wrong(lacing, cells)
        if not _mirror_changes(lacing, wrong, mirror) and all(worth[cell] < _PLAIN for cell in wrong):
            break
    return min(routes, key=lambda route: fault(set(route[1:-1]), worth.items(), mirror))


def fault(shaded: Set[int], worths: Iterable[tuple[int, int]], mirror: dict[int, int]) -> int:
    """The worth of the cells in which a route departs from its picture, and a price for each that is lopsided."""
    wrong = sum(abs(worth) for cell, worth in worths if (worth > 0) != (cell in shaded))
    return wrong + _LOPSIDED * sum(mirror.get(cell, cell) not in shaded for cell in shaded)


def _wrong(lacing: Lacing, cells: list[int]) -> list[int]:
    return [cell for cell in cells if bool(lacing.links[cell]) != (lacing.worth[cell] > 0)]


def _mirror_changes(lacing: Lacing, wrong: list[int], mirror: dict[int, int]) -> bool:
    """Where one side of a symmetric picture had to give way, the other is asked to follow. Whether any is."""
    pairs = [(cell, mirror[cell]) for cell in wrong if mirror.get(cell) in lacing.links]
    lopsided = [(cell, image) for cell, image in pairs if bool(lacing.links[cell]) != bool(lacing.links[image])]
    for cell, image in lopsided:
        if abs(lacing.worth[cell]) <= _PLAIN:
            lacing.worth[cell] = lacing.worth[image] = _PLAIN if lacing.links[cell] else -_PLAIN
    return bool(lopsided)


def _mend(lacing: Lacing, cells: list[int], reach: int, share: int) -> None:
    """Takes in each that is wanted and lets go each that is not, for up to that `share` of its worth."""
    for cell in cells:
        worth, links = lacing.worth[cell], lacing.links[cell]
        limits = Limits(share * (abs(worth) - 1), min(reach, 2 * abs(worth)))
        if worth > 0 and not links:
            chains = (
                lacing.chain(list(sides), onward, cell, limits._replace(price=limits.price - price))
                for onward, price, sides in sorted(lacing.steps(cell, cell), key=lambda step: step[1])
                if price <= limits.price
            )
            lacing.switch(next(filter(None, islice(chains, _FIRST_STEPS)), []))
        elif worth < 0 and links:
            one, other = links
            lacing.switch(lacing.chain([(cell, other), (cell, one)], one, other, limits))


def _splice(lacing: Lacing, dice: Dice) -> None:
    """Leaves no ring: one that costs more to splice than it is worth is given up."""
    for price in _PRICES:
        _splice_side_by_side(lacing, dice)
        if len(pieces := lacing.pieces()) == 1:
            return
        for cell in [ring[0] for ring in sorted(pieces[1:], key=len)]:
            ring = next((ring for ring in pieces[1:] if cell in ring), [])
            if ring and _splice_by_chain(lacing, ring, len(pieces), price, dice):
                pieces = lacing.pieces()
    for ring in lacing.pieces()[1:]:
        lacing.switch(_round(ring))


def _round(ring: list[int]) -> list[Passage]:
    return list(pairwise([*ring, ring[0]]))


def _splice_side_by_side(lacing: Lacing, dice: Dice) -> None:
    """Nearly all rings run beside another piece somewhere, and two passages across join them."""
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
    """Whether the lacing has changed."""
    most = min(most, max(sum(lacing.worth[cell] for cell in ring), 0))
    for sides, first, goal, price in dice.shuffled(_crossings(lacing, ring, most))[:_SPLICE_TRIES]:
        if chain := lacing.chain(sides, first, goal, Limits(most - price, _SPLICE_CELLS)):
            lacing.switch(chain)
            left = len(lacing.pieces())
            if left < pieces or (left == pieces and not most):
                return True
            lacing.switch(chain)
    return False


def _crossings(lacing: Lacing, ring: list[int], most: int) -> list[_ChainStart]:
    """The ways to break a ring and lead one of its ends into another piece."""
    own, found = set(ring), list[_ChainStart]()
    onward = [_ChainStart([(a, b)], b, a, 0) for side in _round(ring) for a, b in (side, side[::-1])]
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
