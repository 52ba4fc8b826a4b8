"""Ways through a graph of cells."""

from collections.abc import Iterable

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


def only_route(links: list[list[int]], start: int, finish: int) -> list[int]:
    """The route through a perfect maze. Empty if there is none."""
    onward = [-1] * len(links)
    onward[finish], stack = finish, [finish]
    while stack and onward[start] < 0:
        cell = stack.pop()
        for other in links[cell]:
            if onward[other] < 0:
                onward[other] = cell
                stack.append(other)
    route = [start] if onward[start] >= 0 else []
    while route and route[-1] != finish:
        route.append(onward[route[-1]])
    return route


def shortest_route(ways: list[list[int]], start: int, finish: int) -> list[int]:
    steps = flood(ways, [finish])
    return downhill(ways, steps, start) if steps[start] >= 0 else []


def downhill(ways: list[list[int]], steps: list[int], cell: int) -> list[int]:
    """From a cell to the nearest source of a flood."""
    route = [cell]
    while steps[cell] > 0:
        cell = min(other for other in ways[cell] if steps[other] == steps[cell] - 1)
        route.append(cell)
    return route
