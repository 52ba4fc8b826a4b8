"""Measures of a route, with none of the product's code."""

import math
from itertools import pairwise

import numpy as np
from graphs import links

from bookbuilder.puzzles.kinds import solution


def reach(puzzle):
    at = np.array(puzzle.mesh.centers, float)
    radius = math.hypot(*np.ptp(at, axis=0)) / 8
    is_near = np.zeros(len(at), bool)
    route = at[solution(puzzle)]
    for part in np.split(route, range(64, len(route), 64)):
        rest = np.flatnonzero(~is_near)
        across, up = at[rest, :1] - part[:, 0], at[rest, 1:] - part[:, 1]
        is_near[rest] = np.sqrt((across * across + up * up).min(axis=1)) <= radius
    return float(is_near.mean())


def false_trails(puzzle):
    at, route, ways = puzzle.mesh.centers, solution(puzzle), links(puzzle.passages)
    on_route = set(route)

    def is_deep(*trail):
        return len(trail) > 3 or any(is_deep(*trail, cell) for cell in set(ways[trail[-1]]) - on_route - set(trail))

    def toward_the_end_of(route):
        def gap(cell):
            return math.dist(at[cell], at[route[-1]])

        branches = ((first, onward) for cell, onward in pairwise(route) for first in set(ways[cell]) - on_route)
        return sum(gap(first) < gap(onward) and is_deep(first) for first, onward in branches)

    return min(toward_the_end_of(route), toward_the_end_of(route[::-1]))
