"""Tells whether two mazes have the same walls, mirrored or turned, whatever their ends."""

from hashlib import sha256
from itertools import compress

from bookbuilder.geometry import Point, heading
from bookbuilder.maze.maze import Maze

# Every center of a tiling is a whole number of these steps from every other.
_LATTICE = {"square": (1000, 1000), "octagon": (500, 500), "hexagon": (867, 500), "triangle": (500, 289)}


def glance(maze: Maze) -> int:
    """A quick number that repeats share, and other mazes seldom do."""
    grid = maze.grid
    depths = grid.depths
    total = 0
    for _, _, a, b in compress(grid.sides, maze.doors):
        total += (depths[a] + depths[b] + 3) ** 7
    return total


def _images(maze: Maze) -> list[list[Point]]:
    """The cells' centers in whole numbers, under every symmetry of the tiling."""
    grid = maze.grid
    if grid.tiling.polar:
        # Centers are rounded, so each image is snapped back to the center that it stands for.
        whole = [tile.center for tile in grid.tiling.tiles(0, grid.floor.rows)]
        snap = {(x // 100 + i, y // 100 + j): (x, y) for x, y in whole for i in (-1, 0, 1) for j in (-1, 0, 1)}
        images: list[list[Point]] = []
        for cos, sin in (heading(turn / 6) for turn in range(6)):
            turned = [(x * cos - y * sin, x * sin + y * cos) for x, y in grid.centers[: len(grid.tiles)]]
            images += [[snap[int(x // 100), int(flip * y // 100)] for x, y in turned] for flip in (1, -1)]
        return images
    (step_x, step_y), (x0, y0) = _LATTICE[grid.floor.tiling], grid.centers[0]
    points: list[Point] = [(2 * (x - x0) // step_x, 2 * (y - y0) // step_y) for x, y in grid.centers[: len(grid.tiles)]]
    images = []
    for _ in range(grid.tiling.turns):
        if grid.tiling.turns == 4:
            points = [(-y, x) for x, y in points]
        else:
            points = [((x - y) // 2, (3 * x + y) // 2) for x, y in points]
        images += [points, [(-x, y) for x, y in points]]
    return [[(x - left, y - low) for x, y in image] for image in images for left, low in [min(image)]]


def fingerprint(maze: Maze) -> bytes:
    """Equal for repeats, and only for them."""
    passages = maze.passages
    forms = []
    for image in _images(maze):
        image.append((0.5, 0.5))  # stands for the room
        forms.append(sorted(sorted((image[a], image[b])) for a, b in passages))
    return sha256(repr(min(forms)).encode()).digest()


class Seen:
    """The mazes of a series so far. Costly comparisons are made only between mazes that look alike."""

    def __init__(self) -> None:
        self._unsorted: dict[tuple[str, int], list[Maze]] = {}
        self._alike: dict[tuple[str, int, int], list[Maze]] = {}
        self._prints: set[tuple[str, bytes]] = set()

    def remember(self, maze: Maze) -> None:
        self._unsorted.setdefault((maze.floor.tiling, maze.doors.count(1)), []).append(maze)

    def admit(self, maze: Maze, its_glance: int) -> bool:
        """Remembers a maze, unless it is a repeat."""
        kind = (maze.floor.tiling, maze.doors.count(1))
        for earlier in self._unsorted.pop(kind, []):
            self._alike.setdefault((*kind, glance(earlier)), []).append(earlier)
        look = (*kind, its_glance)
        if look not in self._alike:
            self._alike[look] = [maze]
            return True
        self._prints.update((kind[0], fingerprint(earlier)) for earlier in self._alike[look])
        self._alike[look] = []
        before = len(self._prints)
        self._prints.add((kind[0], fingerprint(maze)))
        return len(self._prints) > before
