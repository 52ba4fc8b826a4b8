"""Bridges: makes any perfect maze cross over itself, and keeps it perfect."""

from functools import lru_cache

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import distance
from bookbuilder.carve.forest import Forest
from bookbuilder.carve.maze import Tunnel
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of

CELLS_PER_BRIDGE = 9  # of those that are large enough to be one


@lru_cache(maxsize=8)
def _roomy(mesh: Mesh) -> list[bool]:
    return [0.6 * mesh.road < mesh.clearance(cell) < 0.75 * UNIT for cell in range(len(mesh))]


@lru_cache(maxsize=8)
def _crossings(mesh: Mesh) -> list[list[Passage]]:
    """For each cell, the pairs of neighbours that a road can join by running straight across it."""
    roomy = _roomy(mesh)

    def is_straight(a: int, cell: int, b: int) -> bool:
        if not (roomy[a] and roomy[b]) or any(mesh.side_between.get((cell, end), -1) in crooked for end in (a, b)):
            return False
        (x0, y0), (x, y), (x1, y1) = (mesh.centers[n] for n in (a, cell, b))
        aside = abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / distance((x0, y0), (x1, y1))
        return aside < UNIT / 50 or bool(mesh.ring_through(cell, a) and mesh.ring_through(cell, b))

    crooked, found = mesh.crooked | {-1}, []
    for cell, around in enumerate(mesh.sides_round):
        others = [mesh.sides[side].cell + mesh.sides[side].other - cell for side in around]
        crossable = roomy[cell] and len(others) % 2 == 0 and OUTSIDE not in others
        opposite = zip(others, others[len(others) // 2 :]) if crossable else ()
        found.append([(a, b) for a, b in opposite if is_straight(a, cell, b)])
    return found


def weave(mesh: Mesh, passages: list[Passage], dice: Dice) -> tuple[list[Passage], tuple[Tunnel, ...]]:
    """Crossings are laid first, then as much of the maze as makes no loop. Tunnels are not among the passages."""
    links, crossings = links_of(len(mesh), passages), _crossings(mesh)
    barred = {mesh.sides[side].a for side in mesh.rim}
    barred.update(side.a for side in mesh.sides if side.other == mesh.room)
    forest, tunnels = Forest(len(mesh)), list[Tunnel]()
    most = sum(_roomy(mesh)) / CELLS_PER_BRIDGE
    for cell in dice.shuffled(range(len(mesh) - mesh.has_room)):
        # Crossings that share no corner can always be walked round.
        if not barred.isdisjoint(mesh.cells[cell].corners) or len(ways := crossings[cell]) < 2:
            continue
        # The way that is most open already goes on top, so that the algorithm's texture survives.
        over, under, *_ = sorted(dice.shuffled(ways), key=lambda way: -sum(end in links[cell] for end in way))
        if len({forest.root(end) for end in (*over, *under)}) == 4:
            forest.grow([(over[0], cell), (cell, over[1]), under])
            tunnels.append(Tunnel(under[0], cell, under[1]))
            barred.update(mesh.cells[cell].corners)
            if len(tunnels) >= most:
                break
    bridges = {tunnel.under for tunnel in tunnels}
    rest = dice.shuffled(passages) + dice.shuffled(mesh.pairs)
    rest.sort(key=lambda pair: mesh.room in pair)
    forest.grow(pair for pair in rest if bridges.isdisjoint(pair))
    buried = {(a, b) for a, _, b in tunnels}
    return [pair for pair in forest.passages if pair not in buried], tuple(sorted(tunnels))
