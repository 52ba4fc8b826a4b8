"""A route that visits every cell of an area, or all but the cheapest.

The area is covered with rings, which are then spliced into the route. Where that cannot be done, as when the cells
of a checkerboard are not half black, cells are given up or taken in where that shows least.
"""

from collections.abc import Iterable, Set
from itertools import islice, pairwise
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.cover import Covering, Limits
from bookbuilder.carve.forest import Forest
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
_OPENINGS, _ROUNDS = 3, 5


class _Opening(NamedTuple):
    """The start of a chain."""

    sides: list[Passage]
    first: int
    goal: int
    price: int


def filling(cover: Covering, mirror: dict[int, int], dice: Dice) -> list[int]:
    """From one end of the cover's strand to the other: the best of a few rounds."""
    worth, routes, tried = dict(cover.worth), list[list[int]](), set[tuple[int, int]]()
    cells = dice.shuffled(cell for cell in cover.ways if cell not in cover.ends)
    _mend(cover, cells, _NEARBY, 0)
    for _ in range(_ROUNDS):
        # A search that failed will mostly fail again, and is slow.
        untried = [c for c in _wrong(cover, cells) if cover.worth[c] >= VITAL or (c, cover.worth[c]) not in tried]
        tried.update((cell, cover.worth[cell]) for cell in untried)
        _mend(cover, sorted(untried, key=lambda cell: -abs(cover.worth[cell])), _FAR, 1)
        _splice(cover, dice)
        routes.append(cover.followed(cover.ends[0]))
        wrong = _wrong(cover, cells)
        if not _mirror_changes(cover, wrong, mirror) and all(worth[cell] < _PLAIN for cell in wrong):
            break
    return min(routes, key=lambda route: fault(set(route[1:-1]), worth.items(), mirror))


def fault(covered: Set[int], worths: Iterable[tuple[int, int]], mirror: dict[int, int]) -> int:
    """The worth of the cells in which a route departs from its picture, and a price for each that is lopsided."""
    wrong = sum(abs(worth) for cell, worth in worths if (worth > 0) != (cell in covered))
    return wrong + _LOPSIDED * sum(mirror.get(cell, cell) not in covered for cell in covered)


def _wrong(cover: Covering, cells: list[int]) -> list[int]:
    return [cell for cell in cells if bool(cover.links[cell]) != (cover.worth[cell] > 0)]


def _mirror_changes(cover: Covering, wrong: list[int], mirror: dict[int, int]) -> bool:
    """Where one side of a symmetric picture had to give way, the other is asked to follow. Whether any is."""
    pairs = [(cell, mirror[cell]) for cell in wrong if mirror.get(cell) in cover.links]
    lopsided = [(cell, image) for cell, image in pairs if bool(cover.links[cell]) != bool(cover.links[image])]
    for cell, image in lopsided:
        if abs(cover.worth[cell]) <= _PLAIN:
            cover.worth[cell] = cover.worth[image] = _PLAIN if cover.links[cell] else -_PLAIN
    return bool(lopsided)


def _mend(cover: Covering, cells: list[int], reach: int, share: int) -> None:
    """Takes in each that is wanted and lets go each that is not, for up to that `share` of its worth."""
    for cell in cells:
        worth, links = cover.worth[cell], cover.links[cell]
        limits = Limits(share * (abs(worth) - 1), min(reach, 2 * abs(worth)))
        if worth > 0 and not links:
            chains = (
                cover.chain(list(sides), onward, cell, limits._replace(price=limits.price - price))
                for onward, price, sides in sorted(cover.steps(cell, cell), key=lambda step: step[1])
                if price <= limits.price
            )
            cover.switch(next(filter(None, islice(chains, _OPENINGS)), []))
        elif worth < 0 and links:
            one, other = links
            cover.switch(cover.chain([(cell, other), (cell, one)], one, other, limits))


def _splice(cover: Covering, dice: Dice) -> None:
    """Leaves no ring: one that costs more to splice than it is worth is given up."""
    for price in _PRICES:
        _splice_side_by_side(cover, dice)
        if len(pieces := cover.pieces()) == 1:
            return
        for cell in [ring[0] for ring in sorted(pieces[1:], key=len)]:
            ring = next((ring for ring in pieces[1:] if cell in ring), [])
            if ring and _splice_by_chain(cover, ring, len(pieces), price, dice):
                pieces = cover.pieces()
    for ring in cover.pieces()[1:]:
        cover.switch(_round(ring))


def _round(ring: list[int]) -> list[Passage]:
    return list(pairwise([*ring, ring[0]]))


def _splice_side_by_side(cover: Covering, dice: Dice) -> None:
    """Nearly all rings run beside another piece somewhere, and two passages across join them."""
    pieces, links, ways = cover.pieces(), cover.links, cover.ways
    piece_of = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    joined = Forest(len(pieces))
    for a in dice.shuffled(cell for ring in pieces[1:] for cell in ring):
        for b in ways[a]:
            if links[b] and joined.root(piece_of[a]) != joined.root(piece_of[b]):
                for c, d in [(c, d) for c in links[a] for d in links[b] if d in ways[c]][:1]:
                    cover.switch([(a, c), (b, d), (a, b), (c, d)])
                    joined.grow([(piece_of[a], piece_of[b])])


def _splice_by_chain(cover: Covering, ring: list[int], pieces: int, most: int, dice: Dice) -> bool:
    """Whether the cover has changed."""
    most = min(most, max(sum(cover.worth[cell] for cell in ring), 0))
    for sides, first, goal, price in dice.shuffled(_crossings(cover, ring, most))[:_SPLICE_TRIES]:
        if chain := cover.chain(sides, first, goal, Limits(most - price, _SPLICE_CELLS)):
            cover.switch(chain)
            left = len(cover.pieces())
            if left < pieces or (left == pieces and not most):
                return True
            cover.switch(chain)
    return False


def _crossings(cover: Covering, ring: list[int], most: int) -> list[_Opening]:
    """The ways to break a ring and lead one of its ends into another piece."""
    own, found = set(ring), list[_Opening]()
    onward = [_Opening([(a, b)], b, a, 0) for side in _round(ring) for a, b in (side, side[::-1])]
    for _ in range(_WIDEST_GAP + 1):
        further = [
            _Opening([*sides, *more], cell, goal, price + cost)
            for sides, last, goal, price in onward
            for cell, cost, more in cover.steps(last, last)
            if cell not in own and price + cost <= most and all(cell not in side for side in sides)
        ]
        found += [opening for opening in further if cover.links[opening.first]]
        onward = [opening for opening in further if not cover.links[opening.first]]
    return found
