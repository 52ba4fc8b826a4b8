"""The groups of cells that hang together."""

from collections.abc import Iterable


def parts_of(ways: list[list[int]], cells: Iterable[int]) -> list[list[int]]:
    """Of those cells alone. Each part starts at its lowest cell, and they come in that order."""
    left, parts = set(cells), []
    for first in sorted(left):
        if first in left:
            left.remove(first)
            parts.append(part := [first])
            for cell in part:
                for other in ways[cell]:
                    if other in left:
                        left.remove(other)
                        part.append(other)
    return parts
