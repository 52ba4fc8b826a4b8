"""Ways through a graph of cells."""

from collections.abc import Callable, Iterator

from bookbuilder.maze.grid import flood


def depth_first(ways: list[list[int]], start: int, random: Callable[[], float]) -> Iterator[list[int]]:
    """Yields its own stack on entering each further cell: the way there from the start.

    Over a grid's neighbours it carves a maze; over a maze's links it solves one.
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
    """The route through a perfect maze."""
    return next(stack for stack in depth_first(links, start, lambda: 0) if stack[-1] == finish)


def shortest_route(ways: list[list[int]], start: int, finish: int) -> list[int]:
    return downhill(ways, flood(ways, [finish]), start)


def downhill(ways: list[list[int]], steps: list[int], cell: int) -> list[int]:
    """From a cell to the nearest source of a flood."""
    route = [cell]
    while steps[cell] > 0:
        cell = min(other for other in ways[cell] if steps[other] == steps[cell] - 1)
        route.append(cell)
    return route
