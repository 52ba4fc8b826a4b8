"""A perfect maze as a tree that hangs from its start."""

from collections.abc import Container

from bookbuilder.mesh.walks import RootedTree, hang, links_of
from bookbuilder.puzzles.puzzle import Puzzle


def hung_from_start(puzzle: Puzzle) -> RootedTree:
    return hang(links_of(len(puzzle.mesh), puzzle.passages), puzzle.start.cell, puzzle.finish.cell)


def way_back(hung: RootedTree, cell: int, goals: Container[int]) -> list[int]:
    """From a cell toward the start, up to and including the first of the goals."""
    cells = [cell]
    while cells[-1] not in goals:
        cells.append(hung.parent[cells[-1]])
    return cells


def totals_beyond(parent: list[int], order: list[int], own: list[int]) -> list[int]:
    """For each cell in the order, its own number and those of all such cells that it leads to."""
    totals = list(own)
    for cell in order[:0:-1]:
        totals[parent[cell]] += totals[cell]
    return totals


def cells_beyond(parent: list[int], order: list[int], first: int) -> set[int]:
    """A cell, and all in the order that it leads to."""
    found = {first}
    for cell in order:
        if parent[cell] in found:
            found.add(cell)
    return found
