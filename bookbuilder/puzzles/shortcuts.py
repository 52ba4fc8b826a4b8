"""The walls of a perfect maze that would give it a second way, for the kinds that open some and then bar them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.walks import RootedTree
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.trees import way_back

_SMALLEST_RING = 5  # cells: a shorter loop looks like a hall


class Shortcut(NamedTuple):
    """A wall whose opening would give a second way between two places on the route."""

    wall: Passage  # first the cell that is nearer the start
    leaves: int
    rejoins: int
    cells: list[int]  # off the route, in order

    @property
    def saving(self) -> int:
        """In steps. It may be the longer way."""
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
