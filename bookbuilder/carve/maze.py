"""A maze is a mesh and which of its sides are open. A forest is one that is still being joined up.

One maze *repeats* another if it has the same walls, mirrored or turned, whatever its ends; or if both are single roads
along nearly the same curve.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from math import fsum
from typing import NamedTuple

from bookbuilder.base.geometry import Point, distance
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh

# How far apart two roads must lie, in shares of the land's width. Each repeat lets the next road lie nearer, and each
# new road asks more of the next. So roads differ as much as a few draws can make them, and a series does not run out.
_APART, _LEAST_APART, _NEARER, _FURTHER = 0.17, 0.01, 0.96, 1.2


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


@lru_cache(maxsize=8)
def _weights(mesh: Mesh) -> list[int]:
    """A number for each side that no turn or mirror changes."""
    depths = mesh.depths
    return [(depths[a] + depths[b] + 3) ** 7 for _, _, a, b, _ in mesh.sides]


def quick_digest(maze: Maze) -> int:
    """A number that repeats share, and other mazes seldom do."""
    return sum(compress(_weights(maze.mesh), maze.doors))


def fingerprint(maze: Maze) -> int:
    """A number that repeats share, and other mazes all but never do. It is not to be stored.

    It uses no coordinates. Each cell is named after its sides and the names beyond them, again and again, until that
    tells no more cells apart.
    """
    mesh, states = maze.mesh, bytearray(maze.doors)
    for a, under, b in maze.tunnels:
        states[mesh.side_between[a, under]] = states[mesh.side_between[b, under]] = 2
    beyond = [[(states[n], sum(mesh.parted[n]) - cell) for n in own] for cell, own in enumerate(mesh.sides_round)]
    names, distinct = dict.fromkeys(range(len(mesh)), 1), -1
    while distinct < (distinct := len(set(names.values()))):
        names = {
            cell: hash((name, *sorted([(state, names.get(other, 0)) for state, other in beyond[cell]])))
            for cell, name in names.items()
        }
    return hash(tuple(sorted(names.values())))


class SeenMazes:
    """The mazes of a series so far. Costly comparisons are made only between mazes that look alike."""

    def __init__(self) -> None:
        self._unsorted: dict[tuple[int, int], list[Maze]] = {}  # by their numbers of sides and doors
        self._alike: dict[tuple[int, int, int], list[Maze]] = {}  # by those and their quick digest
        self._prints: set[int] = set()
        self._curves: list[list[Point]] = []
        self._apart = _APART

    def remember(self, maze: Maze, road: list[Point] | None = None) -> None:
        """Remembers a maze. One that is a single road is known by the points along that."""
        if road:
            self._curves.append(road)
        else:
            self._unsorted.setdefault((len(maze.doors), maze.doors.count(1)), []).append(maze)

    def _has_road(self, curve: list[Point], apart: float) -> bool:
        # The mean distance between two crayons that follow two roads, from either end.
        gaps = (fsum(map(distance, way, other)) / len(way) for other in self._curves for way in (curve, curve[::-1]))
        return any(gap < apart for gap in gaps)

    def _admit_road(self, curve: list[Point]) -> bool:
        if self._has_road(curve, self._apart):
            self._apart = max(_NEARER * self._apart, _LEAST_APART)
            return False
        self._curves.append(curve)
        self._apart = min(_FURTHER * self._apart, _APART)
        return True

    def has(self, maze: Maze, its_digest: int, road: list[Point] | None = None) -> bool:
        """Whether a maze is a repeat. `its_digest` is its quick digest."""
        if road:
            return self._has_road(road, _LEAST_APART)
        counts = (len(maze.doors), maze.doors.count(1))
        for earlier in self._unsorted.pop(counts, []):
            self._alike.setdefault((*counts, quick_digest(earlier)), []).append(earlier)
        if (look := (*counts, its_digest)) not in self._alike:
            return False
        self._prints.update(map(fingerprint, self._alike[look]))
        self._alike[look] = []
        return fingerprint(maze) in self._prints

    def admit(self, maze: Maze, its_digest: int, road: list[Point] | None = None) -> bool:
        """Whether a maze is new, in which case it is remembered. `its_digest` is its quick digest."""
        if road:
            return self._admit_road(road)
        if self.has(maze, its_digest):
            return False
        self._alike.setdefault((len(maze.doors), maze.doors.count(1), its_digest), []).append(maze)
        return True
