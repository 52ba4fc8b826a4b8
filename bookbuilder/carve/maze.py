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
        return [side[2:4] for side in compress(self.mesh.sides, self.doors)] + [(a, b) for a, _, b in self.tunnels]


def doors_of(mesh: Mesh, passages: Iterable[Passage]) -> bytes:
    doors = bytearray(len(mesh.sides))
    for side in map(mesh.side_between.__getitem__, passages):
        doors[side] = 1
    return bytes(doors)
