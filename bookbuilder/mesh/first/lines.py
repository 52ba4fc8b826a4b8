"""Measures of a line through some points. Only exact arithmetic is used, since they decide mazes."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, starmap
from math import fsum, pi

from bookbuilder.base.geometry import Point, between, direction, distance


def length_of(line: Sequence[Point]) -> float:
    return fsum(starmap(distance, pairwise(line)))


def evenly(line: Sequence[Point], steps: int) -> list[Point]:
    """Its ends, and points at equal steps between them."""
    gone, points = [0.0, *accumulate(starmap(distance, pairwise(line)))], [line[0]]
    for step in range(1, steps):
        at = bisect_left(gone, way := gone[-1] * step / steps)
        points.append(between(line[at - 1], line[at], (way - gone[at - 1]) / (gone[at] - gone[at - 1])))
    return [*points, line[-1]]


def angles(line: Sequence[Point]) -> Iterator[float]:
    """In radians, at each inner point: twice the arcsine of half a chord, by its series."""
    chords = starmap(distance, pairwise(starmap(direction, pairwise(line))))
    return (chord * (1.0 + chord * chord * (1 / 24 + chord * chord * 3.0 / 640.0)) for chord in chords)


def turning(line: Sequence[Point]) -> float:
    """To left and right together, in whole turns."""
    return fsum(angles(line)) / 2 / pi


def is_clear(p: Point, others: Sequence[Point], least: float) -> bool:
    x, y = p
    return all((a - x) * (a - x) + (b - y) * (b - y) >= least * least for a, b in others)
