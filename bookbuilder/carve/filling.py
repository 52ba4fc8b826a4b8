"""A route that visits every cell of an area, or all but the cheapest.

The area is covered with rings, which are then spliced into the route. Where that cannot be done, as when the cells
of a checkerboard are not half black, cells are given up or taken in where that shows least.
"""

from itertools import islice, pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.carve.cover import Cover, Limits
from bookbuilder.carve.forest import Forest
from bookbuilder.mesh.cells import Passage

NOTICED = 100  # the worth of a cell at the very edge, which could as well be in as out
VITAL = 15 * NOTICED  # that of one deep inside, which would be a white speck; and against one that must stay white
LOPSIDED = 8 * NOTICED  # the price of a cell that differs from its mirror image
_NEARBY, _FAR = 30, 700  # cells that a search looks at; and no more than the cell that it is for is worth
_PRICES = (0, 2 * NOTICED, 5 * NOTICED, 12 * NOTICED, 40 * NOTICED)  # offered in turn for a splice
_SPLICE_TRIES, _SPLICE_CELLS = 10, 160  # for each ring and price
_WIDEST_GAP = 2  # free cells between a ring and the piece that it is spliced to
_OPENINGS, _ROUNDS = 3, 5


def filling(cover: Cover, mirror: dict[int, int], dice: Dice) -> list[int]:
    """From one end of the cover's strand to the other. A change to one cell is also made to its `mirror` image."""
    worth, best, least = dict(cover.worth), list[int](), 0
    cells = dice.shuffled(cell for cell in cover.ways if cell not in cover.ends)
    _mend(cover, cells, _NEARBY, 0)
    tried: set[tuple[int, int]] = set()
    for _ in range(_ROUNDS):
        faulty = [(cover.worth[cell], cell) for cell in cells if bool(cover.links[cell]) != (cover.worth[cell] > 0)]
        faulty = sorted((pair for pair in faulty if pair[0] >= VITAL or pair not in tried), key=lambda p: -abs(p[0]))
        tried.update(faulty)
        _mend(cover, [cell for _, cell in faulty], _FAR, 1)
        _splice(cover, dice)
        route = cover.followed(cover.ends[0])
        lopsided = [cell for cell in cells if bool(cover.links[cell]) != bool(cover.links.get(mirror.get(cell, cell)))]
        wrong = [cell for cell in cells if bool(cover.links[cell]) != (worth[cell] > 0)]
        fault = sum(abs(worth[cell]) for cell in wrong) + LOPSIDED * len(lopsided)
        if not best or fault < least:
            best, least = route, fault
        if not lopsided and all(worth[cell] < 4 * NOTICED for cell in wrong):
            break
        for cell in lopsided:
            if cell in wrong and abs(worth[cell]) < 4 * NOTICED and mirror[cell] in worth:
                cover.worth[cell] = cover.worth[mirror[cell]] = 4 * NOTICED * (1 if cover.links[cell] else -1)
    return best


def _mend(cover: Cover, cells: list[int], reach: int, share: int) -> None:
    """Takes in each that is wanted and lets go each that is not, for up to that `share` of its worth."""
    for cell in cells:
        worth, links = cover.worth[cell], cover.links[cell]
        limits = Limits(share * (abs(worth) - 1), min(reach, abs(worth) // 2))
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


def _splice(cover: Cover, dice: Dice) -> None:
    """Leaves no ring: one that costs more to splice than it is worth is given up."""
    for price in _PRICES:
        _splice_side_by_side(cover, dice)
        pieces = cover.pieces()
        for cell in [ring[0] for ring in sorted(pieces[1:], key=len)]:
            ring = next((ring for ring in pieces[1:] if cell in ring), [])
            if ring and _splice_by_chain(cover, ring, len(pieces), price, dice):
                pieces = cover.pieces()
    for ring in cover.pieces()[1:]:
        cover.switch(_round(ring))


def _round(ring: list[int]) -> list[Passage]:
    return list(pairwise([*ring, ring[0]]))


def _splice_side_by_side(cover: Cover, dice: Dice) -> None:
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


def _splice_by_chain(cover: Cover, ring: list[int], pieces: int, most: int, dice: Dice) -> bool:
    own, most = set(ring), min(most, max(sum(cover.worth[cell] for cell in ring), 0))
    openings, onward = [], [([(a, b)], b, a, 0) for side in _round(ring) for a, b in (side, side[::-1])]
    for _ in range(_WIDEST_GAP + 1):
        further = [
            ([*sides, *more], cell, goal, price + cost)
            for sides, last, goal, price in onward
            for cell, cost, more in cover.steps(last, last)
            if cell not in own and price + cost <= most and all(cell not in side for side in sides)
        ]
        openings += [opening for opening in further if cover.links[opening[1]]]
        onward = [opening for opening in further if not cover.links[opening[1]]]
    for sides, first, goal, price in sorted(dice.shuffled(openings), key=lambda opening: opening[3])[:_SPLICE_TRIES]:
        if chain := cover.chain(sides, first, goal, Limits(most - price, _SPLICE_CELLS)):
            cover.switch(chain)
            if len(cover.pieces()) < pieces:
                return True
            cover.switch(chain)
    return False
