"""Measures of a route, with none of the product's code."""

import math
from itertools import pairwise

from graphs import links

from bookbuilder.puzzles.kinds import solution


def reach(puzzle):
    at, route = puzzle.mesh.centers, solution(puzzle)
    radius = math.hypot(*(max(axis) - min(axis) for axis in zip(*at))) / 8
    return sum(any(math.dist(p, at[cell]) <= radius for cell in route) for p in at) / len(at)


def false_trails(puzzle):
    at, route, ways = puzzle.mesh.centers, solution(puzzle), links(puzzle.passages)
    on_route = set(route)

    def is_deep(*trail):
        return len(trail) > 3 or any(is_deep(*trail, cell) for cell in set(ways[trail[-1]]) - on_route - set(trail))

    def toward_the_end_of(route):
        gap = {cell: math.dist(p, at[route[-1]]) for cell, p in enumerate(at)}
        branches = ((first, onward) for cell, onward in pairwise(route) for first in set(ways[cell]) - on_route)
        return sum(gap[first] < gap[onward] and is_deep(first) for first, onward in branches)

    return min(toward_the_end_of(route), toward_the_end_of(route[::-1]))
