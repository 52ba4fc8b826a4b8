"""Tells whether two mazes have the same walls, mirrored or turned, whatever their ends; or two roads one curve."""

from functools import lru_cache
from hashlib import sha256
from itertools import compress
from math import fsum

from bookbuilder.base.geometry import Point, distance
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.first.lines import evenly
from bookbuilder.mesh.first.ribbon import ROAD, way_through
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.symmetry import canonical

_STEPS = 11  # along a road, to compare it with another
# Shares of the land's width. Each repeat lets the next road lie nearer, and each new road asks more of the next. So
# roads differ as much as a few draws can make them, and a long series does not run out.
_APART, _LEAST_APART, _NEARER, _FURTHER = 0.17, 0.01, 0.96, 1.2


@lru_cache(maxsize=8)
def _weights(mesh: Mesh) -> list[int]:
    """Of each side. No turn or mirror changes them."""
    depths = mesh.depths
    return [(depths[a] + depths[b] + 3) ** 7 for _, _, a, b, _ in mesh.sides]


def quick_digest(maze: Maze) -> int:
    """A number that repeats share, and other mazes seldom do."""
    return sum(compress(_weights(maze.mesh), maze.doors))


def fingerprint(maze: Maze) -> bytes:
    """Equal for repeats, and only for them."""
    states = bytearray(maze.doors)
    for a, under, b in maze.tunnels:
        states[maze.mesh.side_between[a, under]] = states[maze.mesh.side_between[b, under]] = 2
    return sha256(repr(canonical(maze.mesh, states)).encode()).digest()


def curve_of(mesh: Mesh) -> list[Point]:
    """Of a first maze's road, on land of width 1."""
    assert mesh.land
    return evenly([(x / mesh.land.width, y / mesh.land.width) for x, y in way_through(mesh)], _STEPS)


def how_far_apart(one: list[Point], other: list[Point]) -> float:
    """On average, as two crayons follow them, from whichever ends."""
    return min(fsum(map(distance, one, way)) for way in (other, other[::-1])) / len(one)


class Seen:
    """The mazes of a series so far. Costly comparisons are made only between mazes that look alike."""

    def __init__(self) -> None:
        self._unsorted: dict[tuple[int, int], list[Maze]] = {}
        self._alike: dict[tuple[int, int, int], list[Maze]] = {}
        self._prints: set[bytes] = set()
        self._curves: list[list[Point]] = []
        self._apart = _APART

    def remember(self, maze: Maze) -> None:
        if maze.mesh.grid == ROAD:
            self._curves.append(curve_of(maze.mesh))
        else:
            self._unsorted.setdefault((len(maze.doors), maze.doors.count(1)), []).append(maze)

    def _admit_road(self, curve: list[Point]) -> bool:
        if any(how_far_apart(curve, other) < self._apart for other in self._curves):
            self._apart = max(_NEARER * self._apart, _LEAST_APART)
            return False
        self._curves.append(curve)
        self._apart = min(_FURTHER * self._apart, _APART)
        return True

    def admit(self, maze: Maze, its_digest: int) -> bool:
        """Remembers a maze, unless it is a repeat."""
        if maze.mesh.grid == ROAD:
            return self._admit_road(curve_of(maze.mesh))
        counts = (len(maze.doors), maze.doors.count(1))
        for earlier in self._unsorted.pop(counts, []):
            self._alike.setdefault((*counts, quick_digest(earlier)), []).append(earlier)
        look = (*counts, its_digest)
        if look not in self._alike:
            self._alike[look] = [maze]
            return True
        self._prints.update(map(fingerprint, self._alike[look]))
        self._alike[look] = []
        before = len(self._prints)
        self._prints.add(fingerprint(maze))
        return len(self._prints) > before
