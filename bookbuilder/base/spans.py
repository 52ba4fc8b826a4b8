"""Whole numbers in short."""

from collections.abc import Iterable
from itertools import groupby


def spans(numbers: Iterable[int]) -> list[list[int]]:
    """The first and the last of each stretch that counts up by one."""
    stretches = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [[run[0][1], run[-1][1]] for run in stretches]
