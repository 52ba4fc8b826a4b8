"""A grid: cells as small integers, who neighbours whom, and the side between each pair."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from bookbuilder.geometry import Box, Point, distance
from bookbuilder.maze.tilings import TILINGS, UNIT, Corner, Tile

OUTSIDE = -1
Passage = tuple[int, int]


class Floor(NamedTuple):
    """All that makes a grid: a tiling, the tiles that a shape leaves out, and those that form the room."""

    tiling: str
    columns: int
    rows: int
    omitted: frozenset[int] = frozenset()
    room: frozenset[int] = frozenset()


class Side(NamedTuple):
    """From corner `a` to corner `b`, with `cell` on the left."""

    a: Corner
    b: Corner
    cell: int
    other: int


class Grid:
    """Cells keep the tiling's order; a room is one cell, the last. Sides are numbered as first met."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.tiling = TILINGS[floor.tiling]
        every = list(self.tiling.tiles(floor.columns, floor.rows))
        self.tile_numbers = [n for n in range(len(every)) if n not in floor.omitted and n not in floor.room]
        self.tiles: list[Tile] = [every[n] for n in self.tile_numbers]
        self.centers = [tile.center for tile in self.tiles]
        self.room = len(self.tiles) if floor.room else None
        polygons = [(cell, tile.corners) for cell, tile in enumerate(self.tiles)]
        if self.room is not None:
            merged = [every[n] for n in sorted(floor.room)]
            x, y = Box.around(tile.center for tile in merged).center
            self.centers.append((round(x), round(y)))
            polygons += [(self.room, tile.corners) for tile in merged]
        self.sides = _sides(polygons)
        self.neighbours: list[list[int]] = [[] for _ in self.centers]
        # A cell can touch the room along two sides; only the first can be a door.
        self.side_between: dict[Passage, int] = {}
        self.pairs: list[Passage] = []
        for number, (_, _, cell, other) in enumerate(self.sides):
            if other != OUTSIDE and (cell, other) not in self.side_between:
                self.side_between[cell, other] = self.side_between[other, cell] = number
                self.neighbours[cell].append(other)
                self.neighbours[other].append(cell)
                self.pairs.append((cell, other))

    def __len__(self) -> int:
        return len(self.centers)

    @property
    def is_rectangle(self) -> bool:
        return self.floor == Floor("square", self.floor.columns, self.floor.rows)

    @cached_property
    def rim(self) -> list[int]:
        """The sides with no cell beyond them, those of holes included."""
        return [number for number, side in enumerate(self.sides) if side.other == OUTSIDE]

    @cached_property
    def rim_points(self) -> list[Point]:
        return [p for n in self.rim for p in (self.sides[n].a, self.middle(n))]

    @cached_property
    def bounds(self) -> Box:
        return Box.around(self.rim_points)

    @cached_property
    def depths(self) -> list[int]:
        """Each cell's steps from the rim."""
        return flood(self.neighbours, (self.sides[n].cell for n in self.rim))

    @cached_property
    def cells_at(self) -> dict[Corner, list[int]]:
        """The cells that meet at each corner, the room aside."""
        meeting: dict[Corner, list[int]] = {}
        for cell, tile in enumerate(self.tiles):
            for corner in tile.corners:
                meeting.setdefault(corner, []).append(cell)
        return meeting

    @cached_property
    def narrowest(self) -> float:
        """The shortest side, and so the narrowest opening."""
        sides = self.sides if self.tiling.polar else self.sides[:8]
        return min(distance(side.a, side.b) for side in sides)

    def radius(self, a: Point, b: Point) -> float:
        """The radius of the arc from `a` to `b`, or 0 where the way between them is straight."""
        if not self.tiling.polar:
            return 0
        radius = distance(a, (0, 0))
        return radius if abs(radius - distance(b, (0, 0))) < UNIT / 100 else 0

    def middle(self, side: int) -> Point:
        a, b, _, _ = self.sides[side]
        x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
        if radius := self.radius(a, b):
            bulge = radius / distance((x, y), (0, 0))
            return x * bulge, y * bulge
        return x, y

    def normal(self, side: int) -> Point:
        """The unit vector through a side, away from its `cell`."""
        a, b, _, _ = self.sides[side]
        length = distance(a, b)
        return (b[1] - a[1]) / length, (a[0] - b[0]) / length


def _sides(polygons: list[tuple[int, tuple[Corner, ...]]]) -> list[Side]:
    first: dict[tuple[Corner, Corner], int] = {}
    second: dict[tuple[Corner, Corner], int] = {}
    for cell, corners in polygons:
        for a, b in zip(corners, corners[1:] + corners[:1]):
            if (b, a) in first:
                second[b, a] = cell
            else:
                first[a, b] = cell
    return [Side(*ends, cell, other) for ends, cell in first.items() if (other := second.get(ends, OUTSIDE)) != cell]


@lru_cache(maxsize=12)
def grid_of(floor: Floor) -> Grid:
    return Grid(floor)


def flood(ways: list[list[int]], sources: Iterable[int]) -> list[int]:
    """Each cell's steps from the nearest source; -1 where there is no way."""
    steps = [-1] * len(ways)
    queue = list(sources)
    for cell in queue:
        steps[cell] = 0
    for cell in queue:
        further = steps[cell] + 1
        for other in ways[cell]:
            if steps[other] < 0:
                steps[other] = further
                queue.append(other)
    return steps


def links_of(cells: int, passages: Iterable[Passage]) -> list[list[int]]:
    """For each cell, the cells that a passage joins it to."""
    links: list[list[int]] = [[] for _ in range(cells)]
    for a, b in passages:
        links[a].append(b)
        links[b].append(a)
    return links
