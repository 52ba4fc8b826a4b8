"""A maze is a mesh and which of its sides are open. A forest is one that is still being joined up."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh


class Tunnel(NamedTuple):
    """A passage from cell `a` to cell `b` that runs under a third."""

    a: int
    under: int
    b: int


@dataclass(frozen=True)
class Maze:
    mesh: Mesh
    doors: bytes  # for each side, 1 where a passage goes through it
    tunnels: tuple[Tunnel, ...] = ()
    algorithm: str = ""

    @property
    def passages(self) -> list[Passage]:
        """The pairs of joined cells. A tunnel joins the cells at its two mouths."""
        return [*compress(self.mesh.parted, self.doors), *((a, b) for a, _, b in self.tunnels)]

    @property
    def bridges(self) -> dict[Passage, int]:
        """For a step through a tunnel, either way, the cell that it passes under."""
        return {step: cell for a, cell, b in self.tunnels for step in ((a, b), (b, a))}


def doors_of(mesh: Mesh, passages: Iterable[Passage]) -> bytes:
    doors = bytearray(len(mesh.sides))
    for side in map(mesh.side_between.__getitem__, passages):
        doors[side] = 1
    return bytes(doors)


class Forest:
    """Passages that never form a loop. Cells that they join have the same root."""

    def __init__(self, cells: int) -> None:
        self._parent = list(range(cells))
        self._size = [1] * cells
        self.passages: list[Passage] = []

    def root(self, cell: int) -> int:
        parent = self._parent
        while parent[cell] != cell:
            parent[cell] = cell = parent[parent[cell]]
        return cell

    def grow(self, offered: Iterable[Passage]) -> "Forest":
        """Takes, in order, each passage that joins two sets."""
        root, parent, size = self.root, self._parent, self._size
        for pair in offered:
            if (one := root(pair[0])) != (other := root(pair[1])):
                if size[one] > size[other]:
                    one, other = other, one
                parent[one] = other
                size[other] += size[one]
                self.passages.append(pair)
        return self
