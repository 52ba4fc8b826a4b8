"""Mazes whose route fills a picture."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.carve.forest import Forest
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import downhill, flood, shortest_route

SWEEPS = 40
BRANCHING = 0.3  # the share of the route's outer sides that open, so that no long wall traces the picture


def picture_route(mesh: Mesh, picture: frozenset[int], start: int, finish: int, dice: Dice) -> list[int]:
    """A route between two cells that winds through nearly all of the picture's."""
    steps = flood(mesh.neighbours, sorted(picture))
    way_in, way_out = (downhill(mesh.neighbours, steps, cell) for cell in (start, finish))
    within = [[other for other in around if other in picture] for around in mesh.neighbours]
    route = way_in[:-1] + shortest_route(within, way_in[-1], way_out[-1]) + way_out[-2::-1]
    onward = dict(pairwise([*route, -1]))
    rings = [ring for cells in mesh.cells_at.values() if picture.issuperset(cells) and (ring := _ring(mesh, cells))]
    for sweep in range(SWEEPS):
        for ring in dice.shuffled(rings):
            _detour(onward, ring)
        for cell in dice.shuffled(sorted(picture))[: len(picture) // 8 * (sweep > 4)]:
            _rewire(onward, within, cell, dice)
    route = [start]
    while route[-1] != finish:
        route.append(onward[route[-1]])
    return route


def _ring(mesh: Mesh, cells: list[int]) -> list[int]:
    """The cells that meet at a corner, in order round it; none if they do not close."""
    ring = cells[:1]
    while rest := [cell for cell in mesh.neighbours[ring[-1]] if cell in cells and cell not in ring]:
        ring.append(rest[0])
    return ring if len(ring) == len(cells) > 2 and ring[0] in mesh.neighbours[ring[-1]] else []


def _detour(onward: dict[int, int], ring: list[int]) -> None:
    """Where the route passes a corner on one side, sends it round the other, if that is free and no shorter.

    Moves of equal length shift the gaps about until they meet and can be filled.
    """
    taken = [cell for cell in ring if cell in onward]
    if not 2 <= len(taken) < len(ring) or 2 * len(taken) > len(ring) + 2:
        return
    following = [onward[cell] for cell in taken]
    firsts = [cell for cell in taken if cell not in following]
    if len(firsts) != 1:
        return
    at = ring.index(firsts[0])
    order = ring[at + 1 :] + ring[:at]
    if order[0] in onward:
        order.reverse()
    free = len(ring) - len(taken)
    for cell in order[free + 1 :]:
        del onward[cell]
    onward.update(pairwise([firsts[0], *order[: free + 1]]))


def _rewire(onward: dict[int, int], within: list[list[int]], cell: int, dice: Dice) -> None:
    """Pinches a loop off the route and splices it back in elsewhere.

    Detours alone grow long straight fingers, whose grain would show.
    """

    def opposite(a: int) -> list[int]:
        """Cells where the route runs back past the step from `a`."""
        return [c for c in within[onward[a]] if c != a and onward.get(c, -1) in within[a] and onward[c] != onward[a]]

    if onward.get(cell, -1) not in within[cell] or not (others := opposite(cell)):
        return
    other = dice.choice(others)
    onward[cell], onward[other] = onward[other], onward[cell]
    loop = [other]
    while onward[loop[-1]] not in (other, -1):
        loop.append(onward[loop[-1]])
    if onward[loop[-1]] == other:  # else the loop is on the side of `cell`, and this turn is passed
        members = set(loop)
        other, cell = dice.choice([(a, c) for a in loop for c in opposite(a) if c not in members] or [(other, cell)])
    onward[cell], onward[other] = onward[other], onward[cell]


def hide(mesh: Mesh, route: list[int], carved: list[Passage], dice: Dice) -> list[Passage]:
    """Builds a maze round the route.

    The route has few forks, so a patch of short dead ends beside it would give the picture away: corridors
    are laid first, from the algorithm's own passages where they fit.
    """
    forest = Forest(len(mesh))
    ways = [0] * len(mesh)

    def lay(offered: Iterable[Passage], most: int) -> None:
        def fitting() -> Iterator[Passage]:
            for a, b in offered:
                if max(ways[a] - 1, 0) + max(ways[b] - 1, 0) <= most and forest.root(a) != forest.root(b):
                    ways[a] += 1
                    ways[b] += 1
                    yield a, b

        forest.grow(fitting())

    on_route, pairs = set(route), dice.shuffled(mesh.pairs)
    lay(pairwise(route), 0)
    lay((p for p in pairs if (p[0] in on_route) != (p[1] in on_route) and dice.random() < BRANCHING), 1)
    lay(dice.shuffled(carved) + pairs, 0)
    lay(pairs, 1)
    return forest.grow(pairs).passages
