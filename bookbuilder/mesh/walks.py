"""Walks through a graph of cells, which is given as the list of the cells that each one leads to."""

from collections.abc import Iterable
from typing import NamedTuple

from bookbuilder.mesh.cells import Passage


def flood(ways: list[list[int]], sources: Iterable[int]) -> list[int]:
    """Each cell's steps from the nearest source; -1 where there is no way."""
    steps = [-1] * len(ways)
    queue = list(sources)
    for cell in queue:
        steps[cell] = 0
    for cell in queue:
        further = steps[cell] + 1
        for other in ways[cell]:
            if steps[other] < 0:
                steps[other] = further
                queue.append(other)
    return steps


def links_of(cells: int, passages: Iterable[Passage]) -> list[list[int]]:
    """For each cell, the cells that a passage joins it to."""
    links: list[list[int]] = [[] for _ in range(cells)]
    for a, b in passages:
        links[a].append(b)
        links[b].append(a)
    return links


class RootedTree(NamedTuple):
    """A perfect maze as a tree whose root is its start."""

    route: list[int]
    parent: list[int]  # for each cell, the next toward the start
    order: list[int]  # the cells, each after its parent


def hang(links: list[list[int]], start: int, finish: int) -> RootedTree:
    """Hangs a maze from its start. The route is empty if the finish cannot be reached."""
    parent, order = [-1] * len(links), [start]
    parent[start] = start
    for cell in order:
        for other in links[cell]:
            if parent[other] < 0:
                parent[other] = cell
                order.append(other)
    route = [finish] if parent[finish] >= 0 else []
    while route and route[-1] != start:
        route.append(parent[route[-1]])
    return RootedTree(route[::-1], parent, order)


def shortest_route(ways: list[list[int]], start: int, finish: int) -> list[int]:
    steps = flood(ways, [finish])
    return downhill(ways, steps, start) if steps[start] >= 0 else []


def downhill(ways: list[list[int]], steps: list[int], cell: int) -> list[int]:
    """The way from a cell to the nearest source of a flood."""
    route = [cell]
    while steps[cell] > 0:
        cell = min(other for other in ways[cell] if steps[other] == steps[cell] - 1)
        route.append(cell)
    return route


def parts_of(ways: list[list[int]], cells: Iterable[int]) -> list[list[int]]:
    """The groups of those cells that hang together. Each starts at its lowest cell, and they come in that order."""
    left, parts = set(cells), []
    for first in sorted(left):
        if first in left:
            left.remove(first)
            parts.append(part := [first])
            for cell in part:
                for other in ways[cell]:
                    if other in left:
                        left.remove(other)
                        part.append(other)
    return parts
