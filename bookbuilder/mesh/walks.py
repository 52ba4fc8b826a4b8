"""Ways through a graph of cells."""

from collections.abc import Callable, Iterable, Iterator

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


def depth_first(ways: list[list[int]], start: int, random: Callable[[], float]) -> Iterator[list[int]]:
    """Yields its own stack on entering each further cell: the way there from the start.

    Over a mesh's neighbours it carves a maze; over a maze's links it solves one.
    """
    fresh = [True] * len(ways)
    fresh[start] = False
    stack = [start]
    while stack:
        options = []
        for other in ways[stack[-1]]:
            if fresh[other]:
                options.append(other)
        if options:
            cell = options[int(random() * len(options))] if len(options) > 1 else options[0]
            fresh[cell] = False
            stack.append(cell)
            yield stack
        else:
            stack.pop()


def only_route(links: list[list[int]], start: int, finish: int) -> list[int]:
    """The route through a perfect maze. Empty if there is none."""
    return next((stack for stack in depth_first(links, start, lambda: 0) if stack[-1] == finish), [])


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
