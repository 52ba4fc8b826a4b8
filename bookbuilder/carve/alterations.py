"""What can be done to a perfect maze once it is carved: give it a room, bridges, stops on its route, or loops."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import cosine_at, distance
from bookbuilder.carve.maze import Forest, Tunnel
from bookbuilder.mesh.cells import UNIT, Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import flood, hang, links_of

_CELLS_PER_BRIDGE = 9  # of those that are large enough to be one
_CELLS_PER_EASED_BRIDGE = 24
_LEAST_CLEARANCE, _MOST_CLEARANCE = 0.6, 0.75 * UNIT  # of a bridge's cell; the first is in widths of a road
_RAMP = 0.86 * UNIT  # to the next cell, so that no bend or fork begins on the bridge
_STRAIGHT, _NEARLY_STRAIGHT = -0.999, -0.95  # cosines of a road across a cell: in a tiling, and elsewhere
_CAN_BE_EASED = -0.7  # that cosine in a scene, whose roads are straightened afterwards
_SHARPEST = (0.4, 0.72)  # cosines of the angle at which roads cross: if they bend, and if they do not

# What is put up with, in turn, while too few dead ends are open: a hall, then a short cut of that share of the route.
_CONCESSIONS = ((False, 0), (True, 0), (True, 0.08))


def _room_last(mesh: Mesh, pairs: list[Passage]) -> list[Passage]:
    """The pairs with the room's last, so that a forest that is offered them gives the room only one door."""
    return sorted(pairs, key=lambda pair: mesh.room in pair)


def clear_room(plain: Mesh, passages: list[Passage], mesh: Mesh, dice: Dice) -> list[Passage]:
    """Carries a maze over to the same mesh with a room. What ran through the room is rejoined, and it gets one door."""
    cell_at_center = {center: cell for cell, center in enumerate(mesh.centers[: mesh.room])}
    moved = [(cell_at_center.get(plain.centers[a]), cell_at_center.get(plain.centers[b])) for a, b in passages]
    forest = Forest(len(mesh)).grow((a, b) for a, b in moved if a is not None and b is not None)
    return forest.grow(_room_last(mesh, dice.shuffled(mesh.pairs))).passages


@lru_cache(maxsize=8)
def _can_be_bridge(mesh: Mesh) -> list[bool]:
    return [_LEAST_CLEARANCE * mesh.road < clearance < _MOST_CLEARANCE for clearance in mesh.clearances]


def _cosine(mesh: Mesh, a: int, cell: int, b: int) -> float:
    """The cosine of the angle that two neighbours make at a cell."""
    return cosine_at(mesh.centers[cell], mesh.centers[a], mesh.centers[b])


@lru_cache(maxsize=8)
def _crossings(mesh: Mesh, is_eased: bool) -> list[list[Passage]]:
    """For each cell, the pairs of neighbours that a road can join by running straight across it."""
    roomy, found = _can_be_bridge(mesh), []
    if is_eased:
        straight, ramp = _CAN_BE_EASED, 0.0
    elif isinstance(mesh.source, bytes):
        straight, ramp = _NEARLY_STRAIGHT, _RAMP
    else:
        straight, ramp = _STRAIGHT, 0.0

    def is_straight(a: int, cell: int, b: int) -> bool:
        return _cosine(mesh, a, cell, b) < straight or bool(mesh.ring_through(cell, a) and mesh.ring_through(cell, b))

    for cell, around in enumerate(mesh.neighbours):
        others = [other for other in around if roomy[other] and mesh.side_between[cell, other] not in mesh.crooked]
        others = [other for other in others if distance(mesh.centers[cell], mesh.centers[other]) >= ramp]
        found.append([(a, b) for a, b in combinations(others, 2) if roomy[cell] and is_straight(a, cell, b)])
    return found


def weave(
    mesh: Mesh,
    passages: list[Passage],
    dice: Dice,
    spared: Collection[int] = (),
    is_eased: bool = False,
    cells_per_bridge: int = 0,
) -> tuple[list[Passage], tuple[Tunnel, ...]]:
    """Makes a perfect maze cross over itself, and keeps it perfect. Tunnels are not among the passages.

    Crossings are laid first, then as much of the old maze as makes no loop. `is_eased` if its ways will be moved
    into curves, which straightens a crooked crossing.
    """
    links, crossings = links_of(len(mesh), passages), _crossings(mesh, is_eased)
    barred = {mesh.sides[side].a for side in mesh.rim}
    barred.update(side.a for side in mesh.sides if side.other == mesh.room)
    barred.update(corner for cell in spared for corner in mesh.cells[cell].corners)
    forest, tunnels = Forest(len(mesh)), list[Tunnel]()
    usual = _CELLS_PER_EASED_BRIDGE if is_eased else _CELLS_PER_BRIDGE
    most = sum(_can_be_bridge(mesh)) / (cells_per_bridge or usual)
    for cell in dice.shuffled(range(len(mesh) - mesh.has_room)):
        # Crossings that share no corner can always be walked round.
        if not barred.isdisjoint(mesh.cells[cell].corners) or len(ways := crossings[cell]) < 2:
            continue
        # The way that is most open already goes on top, so that the algorithm's texture survives.
        over, under, *_ = sorted(dice.shuffled(ways), key=lambda way: -sum(end in links[cell] for end in way))
        is_regular = all(_cosine(mesh, a, cell, b) < _STRAIGHT for a, b in (over, under))
        sharpest = _SHARPEST[is_regular or is_eased]
        is_square = all(_cosine(mesh, a, cell, b) < sharpest for a in over for b in under)
        if is_square and len({forest.root(end) for end in (*over, *under)}) == 4:
            forest.grow([(over[0], cell), (cell, over[1]), under])
            tunnels.append(Tunnel(under[0], cell, under[1]))
            barred.update(mesh.cells[cell].corners)
            if len(tunnels) >= most:
                break
    bridges = {tunnel.under for tunnel in tunnels}
    rest = _room_last(mesh, dice.shuffled(passages) + dice.shuffled(mesh.pairs))
    if is_eased:  # a road that came straight back under itself would curl too tightly
        curls = {frozenset(pair) for cell in bridges for pair in combinations(mesh.neighbours[cell], 2)}
        rest.sort(key=lambda pair: frozenset(pair) in curls)
    forest.grow(pair for pair in rest if bridges.isdisjoint(pair))
    if len(forest.passages) < len(mesh) - 1:  # among uneven cells, a bridge may wall one in
        return passages, ()
    buried = {(a, b) for a, _, b in tunnels}
    return [pair for pair in forest.passages if pair not in buried], tuple(sorted(tunnels))


def _route_by_stops(mesh: Mesh, stops: Sequence[int], barred: set[int], dice: Dice) -> list[int]:
    """A shortest way from each stop to the next that crosses no earlier one. Empty if there is none."""
    ways, route = [dice.shuffled(around) for around in mesh.neighbours], [stops[0]]
    for stop in stops[1:]:
        taken = (barred | {*route, *stops}) - {stop}
        leg = hang([[other for other in around if other not in taken] for around in ways], route[-1], stop).route
        if not leg:
            return []
        route += leg[1:]
    return route


def through_stops(
    mesh: Mesh, stops: Sequence[int], passages: list[Passage], tunnels: Sequence[Tunnel], dice: Dice
) -> list[Passage]:
    """A perfect maze, as like the given one as can be, whose route passes the stops in order. Empty if none does."""
    bridges = {tunnel.under for tunnel in tunnels}
    buried = [(a, b) for a, _, b in tunnels]
    forest = Forest(len(mesh)).grow(buried).grow(pair for pair in passages if not bridges.isdisjoint(pair))
    forest.grow(pairwise(_route_by_stops(mesh, stops, bridges | {len(mesh) - 1} if mesh.has_room else bridges, dice)))
    forest.grow(_room_last(mesh, dice.shuffled(passages)))
    route = hang(links_of(len(mesh), forest.passages), stops[0], stops[-1]).route
    return forest.passages[len(buried) :] if [cell for cell in route if cell in stops] == list(stops) else []


def _update_flood(links: list[list[int]], steps: list[int], passage: Passage) -> None:
    """Corrects the steps of a flood for a new passage."""
    queue = [min(passage, key=steps.__getitem__)]
    for cell in queue:
        for other in links[cell]:
            if steps[other] > steps[cell] + 1:
                steps[other] = steps[cell] + 1
                queue.append(other)


def with_loops(
    mesh: Mesh,
    perfect: list[list[int]],
    fixed: Collection[int],
    share: float,
    dice: Dice,
    keeping: tuple[int, int] | None,
    is_eased: bool,
) -> list[list[int]]:
    """The links of a perfect maze with a share of its dead ends opened.

    No new passage leads into a `fixed` cell, or cuts much off the route between the two cells that it is `keeping`.
    """
    links = [list(ways) for ways in perfect]
    floods = [flood(links, [end]) for end in keeping or ()]
    dead_ends = [cell for cell in range(len(mesh) - mesh.has_room) if len(links[cell]) == 1]
    wanted = max(1, round(share * len(dead_ends)))

    def bares_a_corner(cell: int, other: int) -> bool:
        """Whether it would leave no wall where some cells meet, which looks like a hall and not a loop."""
        for corner in mesh.sides[mesh.side_between[cell, other]][:2]:
            around = mesh.cells_at[corner]
            if len(around) > 2 and sum(b in around for a in around for b in links[a]) == 2 * len(around) - 2:
                return True
        return False

    def can_open(cell: int, other: int, loss: float) -> bool:
        if other in fixed or other in links[cell]:
            return False
        if is_eased and any(other in links[near] for near in links[cell]):  # curves need some ground inside a loop
            return False
        if not keeping:
            return True
        there, back = floods
        return 1 + min(there[cell] + back[other], there[other] + back[cell]) > (1 - loss) * there[keeping[1]]

    for halls_allowed, loss in _CONCESSIONS:
        for cell in dice.shuffled(dead_ends):
            if wanted <= 0 or len(links[cell]) > 1:
                continue
            options = [other for other in mesh.neighbours[cell] if can_open(cell, other, loss)]
            if options := [other for other in options if halls_allowed or not bares_a_corner(cell, other)]:
                other = dice.choice(options)
                wanted -= 1 + (len(links[other]) == 1)
                links[cell].append(other)
                links[other].append(cell)
                for steps in floods:
                    _update_flood(links, steps, (cell, other))
    return links
