"""The smoothest curve through some points."""

from collections.abc import Sequence
from itertools import pairwise

from bookbuilder.base.geometry import Point, distance

Cubic = tuple[Point, Point, Point, Point]


def _slopes(points: list[complex], lengths: list[float]) -> list[complex]:
    """Those of the natural spline: its curvature never jumps, and is nought at both ends."""
    chords = [(b - a) / length for (a, b), length in zip(pairwise(points), lengths)]
    rows = [(0.0, 2.0, 1.0, 3 * chords[0])]
    rows += (
        (after, 2 * (before + after), before, 3 * (after * into + before * out))
        for (before, after), (into, out) in zip(pairwise(lengths), pairwise(chords))
    )
    rows.append((1, 2, 0, 3 * chords[-1]))
    swept = [(0.0, 0j)]
    for below, own, above, value in rows:
        pivot = own - below * swept[-1][0]
        swept.append((above / pivot, (value - below * swept[-1][1]) / pivot))
    slopes = [0j]
    for share, value in swept[:0:-1]:
        slopes.append(value - share * slopes[-1])
    return slopes[:0:-1]


def cubics_through(points: Sequence[Point]) -> list[Cubic]:
    """One from each point to the next. No two in a row may be the same."""
    lengths = [distance(a, b) for a, b in pairwise(points)]
    slopes = _slopes([complex(*p) for p in points], lengths)
    return [
        (a, (a[0] + out.real * third, a[1] + out.imag * third), (b[0] - into.real * third, b[1] - into.imag * third), b)
        for (a, b), (out, into), length in zip(pairwise(points), pairwise(slopes), lengths)
        for third in [length / 3]
    ]
