"""Tells whether two mazes have the same walls, mirrored or turned, whatever their ends."""

from functools import lru_cache
from hashlib import sha256
from itertools import compress

from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.symmetry import canonical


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


class Seen:
    """The mazes of a series so far. Costly comparisons are made only between mazes that look alike."""

    def __init__(self) -> None:
        self._unsorted: dict[tuple[int, int], list[Maze]] = {}
        self._alike: dict[tuple[int, int, int], list[Maze]] = {}
        self._prints: set[bytes] = set()

    def remember(self, maze: Maze) -> None:
        self._unsorted.setdefault((len(maze.doors), maze.doors.count(1)), []).append(maze)

    def admit(self, maze: Maze, its_digest: int) -> bool:
        """Remembers a maze, unless it is a repeat."""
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
