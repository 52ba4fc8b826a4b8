"""Bridges: makes any perfect maze cross over itself, and keeps it perfect."""

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import cosine_at, distance
from bookbuilder.carve.forest import Forest
from bookbuilder.carve.maze import Tunnel
from bookbuilder.mesh.cells import UNIT, Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of

CELLS_PER_BRIDGE = 9  # of those that are large enough to be one
_CELLS_PER_BRIDGE_IN_A_SCENE = 24
_RAMP = 0.86 * UNIT  # to the next cell, so that no bend or fork begins on the bridge
_STRAIGHT, _NEARLY_STRAIGHT = -0.999, -0.95  # cosines: in a tiling, and elsewhere
_CAN_BE_EASED = -0.7  # in a scene, whose roads are straightened afterwards
_SHARPEST = (0.4, 0.72)  # between two roads that bend, and two that do not


@lru_cache(maxsize=8)
def _roomy(mesh: Mesh) -> list[bool]:
    return [0.6 * mesh.road < clearance < 0.75 * UNIT for clearance in mesh.clearances]


def _cosine(mesh: Mesh, a: int, cell: int, b: int) -> float:
    """Of the angle that two neighbours make at a cell."""
    return cosine_at(mesh.centers[cell], mesh.centers[a], mesh.centers[b])


@lru_cache(maxsize=8)
def _crossings(mesh: Mesh) -> list[list[Passage]]:
    """For each cell, the pairs of neighbours that a road can join by running straight across it."""
    roomy, found = _roomy(mesh), []
    if mesh.land:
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
    mesh: Mesh, passages: list[Passage], dice: Dice, spared: Collection[int] = ()
) -> tuple[list[Passage], tuple[Tunnel, ...]]:
    """Crossings are laid first, then as much of the maze as makes no loop. Tunnels are not among the passages."""
    links, crossings = links_of(len(mesh), passages), _crossings(mesh)
    barred = {mesh.sides[side].a for side in mesh.rim}
    barred.update(side.a for side in mesh.sides if side.other == mesh.room)
    barred.update(corner for cell in spared for corner in mesh.cells[cell].corners)
    forest, tunnels = Forest(len(mesh)), list[Tunnel]()
    most = sum(_roomy(mesh)) / (_CELLS_PER_BRIDGE_IN_A_SCENE if mesh.land else CELLS_PER_BRIDGE)
    for cell in dice.shuffled(range(len(mesh) - mesh.has_room)):
        # Crossings that share no corner can always be walked round.
        if not barred.isdisjoint(mesh.cells[cell].corners) or len(ways := crossings[cell]) < 2:
            continue
        # The way that is most open already goes on top, so that the algorithm's texture survives.
        over, under, *_ = sorted(dice.shuffled(ways), key=lambda way: -sum(end in links[cell] for end in way))
        is_regular = all(_cosine(mesh, a, cell, b) < _STRAIGHT for a, b in (over, under))
        is_square = all(
            _cosine(mesh, a, cell, b) < _SHARPEST[is_regular or bool(mesh.land)] for a in over for b in under
        )
        if is_square and len({forest.root(end) for end in (*over, *under)}) == 4:
            forest.grow([(over[0], cell), (cell, over[1]), under])
            tunnels.append(Tunnel(under[0], cell, under[1]))
            barred.update(mesh.cells[cell].corners)
            if len(tunnels) >= most:
                break
    bridges = {tunnel.under for tunnel in tunnels}
    rest = dice.shuffled(passages) + dice.shuffled(mesh.pairs)
    rest.sort(key=lambda pair: mesh.room in pair)
    if mesh.land:  # a road that came straight back under itself would curl too tightly
        curls = {frozenset(pair) for cell in bridges for pair in combinations(mesh.neighbours[cell], 2)}
        rest.sort(key=lambda pair: frozenset(pair) in curls)
    forest.grow(pair for pair in rest if bridges.isdisjoint(pair))
    if len(forest.passages) < len(mesh) - 1:  # among uneven cells, a bridge may wall one in
        return passages, ()
    buried = {(a, b) for a, _, b in tunnels}
    return [pair for pair in forest.passages if pair not in buried], tuple(sorted(tunnels))
