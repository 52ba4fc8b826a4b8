"""A maze: a mesh, and which of its sides are open."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh


class Tunnel(NamedTuple):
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
        """Pairs of joined cells. A tunnel joins the cells at its two mouths."""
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
