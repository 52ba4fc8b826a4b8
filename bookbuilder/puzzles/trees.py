"""A perfect maze as a tree that hangs from its start, and the walls that would give it a second way."""

from collections.abc import Collection, Container, Iterator
from dataclasses import replace
from typing import NamedTuple

from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.walks import RootedTree, hang, links_of
from bookbuilder.puzzles.puzzle import Puzzle

_SMALLEST_RING = 5  # cells: a shorter loop looks like a hall


def hung_from_start(puzzle: Puzzle) -> RootedTree:
    return hang(links_of(len(puzzle.mesh), puzzle.passages), puzzle.start.cell, puzzle.finish.cell)


def way_back(hung: RootedTree, cell: int, goals: Container[int]) -> list[int]:
    """The cells from one toward the start, up to and including the first of the goals."""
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


class Shortcut(NamedTuple):
    """A wall whose opening would give a second way between two places on the route."""

    wall: Passage  # first the cell that is nearer the start
    leaves: int
    rejoins: int
    cells: list[int]  # off the route, in order

    @property
    def saving(self) -> int:
        """The steps that it saves, which are under nought if it is the longer way."""
        return self.rejoins - self.leaves - len(self.cells) - 1


def shortcuts(puzzle: Puzzle, hung: RootedTree) -> Iterator[Shortcut]:
    mesh, place = puzzle.mesh, {cell: n for n, cell in enumerate(hung.route)}
    fixed = {mesh.room, *(tunnel.under for tunnel in puzzle.maze.tunnels)}
    for pair in mesh.pairs:
        if not puzzle.maze.doors[mesh.side_between[pair]] and fixed.isdisjoint(pair):
            out, back = sorted((way_back(hung, cell, place) for cell in pair), key=lambda cells: place[cells[-1]])
            leaves, rejoins, cells = place[out[-1]], place[back[-1]], out[-2::-1] + back[:-1]
            if leaves < rejoins and rejoins - leaves + 1 + len(cells) >= _SMALLEST_RING:
                yield Shortcut((out[0], back[0]), leaves, rejoins, cells)


def with_passages(puzzle: Puzzle, more: Collection[Passage]) -> Puzzle:
    doors = bytearray(puzzle.maze.doors)
    for pair in more:
        doors[puzzle.mesh.side_between[pair]] = 1
    return replace(puzzle, maze=replace(puzzle.maze, doors=bytes(doors)))
