"""A route may shut in a few cells. They would be a nook: a dead end that is too short to be a wrong answer's way.

A nook has no question, so right answers would not keep a reader out of it. A small change of the route mostly opens it.
"""

from collections.abc import Iterator

from bookbuilder.mesh.walks import parts_of
from bookbuilder.puzzles.rating import SIGHT

_MOST_LEFT_OUT = 4  # cells of the route, by one change


def _shut_in(onward: list[list[int]], route: list[int]) -> set[int]:
    parts = parts_of(onward, set(range(len(onward))).difference(route))
    return {cell for part in parts if len(part) <= SIGHT for cell in part}


def _detours(ways: list[list[int]], first: int, cells: set[int]) -> list[list[int]]:
    """All that start at a cell and go on among those cells, or not at all."""
    found = [[first]]
    for detour in found:
        found += [[*detour, cell] for cell in ways[detour[-1]] if cell in cells and cell not in detour]
    return found


def _changes(ways: list[list[int]], route: list[int], shut: set[int], fixed: set[int]) -> Iterator[list[int]]:
    """Routes that take in cells that are shut in, or leave out cells beside them."""
    beside = {other for cell in shut for other in ways[cell]}
    for at, first in enumerate(route):
        for detour in _detours(ways, first, shut - fixed):
            for end, last in enumerate(route[at + 1 : at + 2 + _MOST_LEFT_OUT], at + 1):
                left_out = route[at + 1 : end]
                is_of_use = len(detour) > 1 or not beside.isdisjoint(left_out)
                if is_of_use and last in ways[detour[-1]] and fixed.isdisjoint(left_out):
                    yield route[:at] + detour + route[end:]


def rerouted(ways: list[list[int]], ties: list[list[int]], route: list[int]) -> list[int]:
    """So that it shuts in fewer cells, change by change. Cells that a bridge `ties` stay on it or off it."""
    onward = [its_ways + its_ties for its_ways, its_ties in zip(ways, ties)]
    fixed = {cell for cell, its_ties in enumerate(ties) if its_ties}
    while shut := _shut_in(onward, route):
        better = (other for other in _changes(ways, route, shut, fixed) if len(_shut_in(onward, other)) < len(shut))
        if not (changed := next(better, None)):
            break
        route = changed
    return route
