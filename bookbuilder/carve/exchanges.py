"""Exchanges: open one wall and close one passage, and a perfect maze has another route.

Every cell is on the route or in a branch that hangs from it. Opening a wall between two branches makes a detour, and
closing a passage of the route between their roots leaves the old way as two false trails.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from operator import or_

from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.reach import Surroundings
from bookbuilder.mesh.walks import RootedTree

Move = tuple[Passage, Passage]  # a wall to open, and a passage to close
Exchange = tuple[int, int, int, int, int, float, int]
"""The cells on either side of the wall; the places on the route where the detour leaves and rejoins it; the detour's
cells; and the reach and creep that the route would have. There are too many of them for a named tuple."""


def creep_along(route: Iterable[int], at_wall: list[bool]) -> list[int]:
    """For each cell of a route, how many in a row have kept to the outer wall. Their sum is the route's creep."""
    run = 0
    return [run := run + 1 if at_wall[cell] else 0 for cell in route]


def _branches(hung: RootedTree, around: Surroundings, runs: list[int]) -> tuple[list[int], ...]:
    """For each cell: the place on the route that it hangs from; and the length, near cells and creep of the way."""
    cells, parent, at_wall = len(hung.parent), hung.parent, around.at_wall
    root, length, near, creep = [-1] * cells, [0] * cells, list(around.near), [0] * cells
    run = [0] * cells
    for place, cell in enumerate(hung.route):
        root[cell], run[cell] = place, runs[place]
    for cell in hung.order:
        if root[cell] < 0:
            above = parent[cell]
            root[cell] = root[above]
            length[cell] = length[above] + 1
            near[cell] |= near[above]
            if at_wall[cell]:
                run[cell] = run[above] + 1
            creep[cell] = creep[above] + run[cell]
    return root, length, near, creep


def exchanges(hung: RootedTree, around: Surroundings, walls: Iterable[Passage]) -> Iterator[Exchange]:
    """The exchange for each of the walls that stands between two branches."""
    runs, counted = creep_along(hung.route, around.at_wall), around.counted
    root, length, near, creep = _branches(hung, around, runs)
    on_route = [around.near[cell] for cell in hung.route]
    near_before, near_after = list(accumulate(on_route, or_)), list(accumulate(on_route[::-1], or_))[::-1]
    creep_before, creep_after = list(accumulate(runs)), list(accumulate(runs[::-1]))[::-1]
    parent = hung.parent
    for a, b in walls:
        if (leaves := root[a]) == (rejoins := root[b]):
            continue
        if leaves > rejoins:
            a, b, leaves, rejoins = b, a, rejoins, leaves
        if parent[b] != a:
            reach = (near_before[leaves] | near[a] | near[b] | near_after[rejoins]).bit_count() / counted
            crept = creep_before[leaves] + creep[a] + creep[b] + creep_after[rejoins]
            yield a, b, leaves, rejoins, length[a] + length[b], reach, crept


def place_to_close(old_way: list[int], weights: list[int], can_close: Callable[[int, int], bool]) -> Passage | None:
    """The passage that splits a stretch of route most evenly."""
    half, best, least = sum(weights) / 2, None, float("inf")
    for a, b, so_far in zip(old_way, old_way[1:], accumulate(weights)):
        if abs(so_far - half) < least and can_close(a, b):
            best, least = (a, b), abs(so_far - half)
    return best


def exchanged(links: list[list[int]], moves: Iterable[Move]) -> list[list[int]]:
    """The links after some moves. Those that were given stay as they are."""
    links = list(links)
    for (a, b), (c, d) in moves:
        links[a], links[b] = [*links[a], b], [*links[b], a]
        links[c], links[d] = [n for n in links[c] if n != d], [n for n in links[d] if n != c]
    return links
