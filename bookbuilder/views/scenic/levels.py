"""Reads a view's table of measures, which has an entry for each whole level, at any level between."""

from collections.abc import Sequence

from bookbuilder.base.geometry import clamped


def at_level(values: Sequence[float], target: float, first: int = 1) -> float:
    """The value at a level, from those at the whole levels from `first` up. Beyond them, it is the nearest one."""
    last = first + len(values) - 1
    target = clamped(target, first, last)
    below = min(int(target), last - 1)
    low, high = values[below - first : below - first + 2]
    return low + (target - below) * (high - low)


def row_at_level(rows: Sequence[Sequence[float]], target: float, first: int = 1) -> list[float]:
    """Each value of a row at a level, from the rows of the whole levels from `first` up."""
    return [at_level(column, target, first) for column in zip(*rows)]
