"""A mesh: cells as small integers, who neighbours whom, and the side between each pair."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import takewhile
from math import sqrt
from operator import itemgetter
from typing import Any, NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, distance, turn_at
from bookbuilder.base.lines import Arc, Polyline, Spline, point_along
from bookbuilder.mesh.cells import (
    OUTSIDE,
    UNIT,
    Cell,
    Corner,
    Layout,
    Outline,
    Passage,
    Side,
    doorways_along,
    edges,
    is_inside,
    merged_cell,
    sides_of,
    unpacked,
)
from bookbuilder.mesh.grids import GRIDS, Flow
from bookbuilder.mesh.walks import flood, links_of

MOSAIC = "mosaic"  # stands for the grid of a mesh whose cells follow a hidden picture

_MESHES_KEPT, _CELLS_KEPT = 12, 15_000  # so many keep their tables in memory: whichever is more
_LEEWAY, _FITTED_LEEWAY = 70, 10  # by which a way may miss a door's middle; a fitted door may have no width to spare


class Patch(NamedTuple):
    """Some of a tiling: its size, the cells that a shape leaves out, and those that are merged into a room."""

    columns: int
    rows: int
    omitted: frozenset[int] = frozenset()
    room: frozenset[int] = frozenset()

    def layout(self, grid: str) -> Layout:
        lay = GRIDS[grid].lay
        assert lay, "only a tiling is known by its name"
        every, curves, _ = lay(self.columns, self.rows, Dice())
        gone = self.omitted | self.room
        cells = [cell for number, cell in enumerate(every) if number not in gone]
        if self.room:
            cells.append(merged_cell([every[number] for number in sorted(self.room)]))
        return Layout(cells, curves)


@dataclass(frozen=True)
class Mesh:
    """Only the fields of a mesh are stored or sent, and they are small. Its tables are worked out on demand."""

    grid: str  # the name of the grid that laid it
    source: Patch | bytes  # some of that grid's tiling, or any layout, packed
    road: int  # the width of its paths, where they are drawn as roads
    least_door: int = 0  # a shorter side is always a wall, and no way is narrower
    has_room: bool = False  # the last cell is the room for the goal
    is_shaped: bool = False
    outline: Outline = ()  # of the figure or the letters that are drawn with it
    canvas: tuple[int, ...] = ()  # the left, bottom and side of the square that its figure's artwork lies on
    land: tuple[int, ...] = ()  # what its view keeps with it, such as the size of the ground that it lies on

    def __len__(self) -> int:
        return len(self.centers)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def layout(self) -> Layout:
        layout = unpacked(self.source) if isinstance(self.source, bytes) else self.source.layout(self.grid)
        _evict_old_tables(self, len(layout.cells))
        return layout

    @cached_property
    def cells(self) -> Sequence[Cell]:
        return self.layout.cells

    @cached_property
    def centers(self) -> list[Corner]:
        return [cell.center for cell in self.cells]

    @cached_property
    def room(self) -> int | None:
        return len(self) - 1 if self.has_room else None

    @cached_property
    def sides(self) -> list[Side]:
        return sides_of(self.layout)

    @cached_property
    def parted(self) -> list[Passage]:
        """For each side, the cells that it parts."""
        return [(cell, other) for _, _, cell, other, _ in self.sides]

    @property
    def flow(self) -> Flow:
        return GRIDS[self.grid].flow if self.grid in GRIDS and not self.is_stepped else "never"

    @cached_property
    def is_fitted(self) -> bool:
        """Whether its cells were cut from an area, so that its rim is that area's edge."""
        return self.layout.doorways is not None

    @property
    def is_stepped(self) -> bool:
        """Whether it is whole cells of a tiling that stand well inside an outline, as 0.1.0 made them."""
        return bool(self.outline) and isinstance(self.source, Patch)

    @cached_property
    def goes_round_outline(self) -> bool:
        """Whether its cells lie round a figure or the letters of a name, and not in them."""
        some = self.centers[:: 1 + len(self) // 5]
        return bool(self.outline) and not any(is_inside(self.outline, center) for center in some)

    @cached_property
    def _doorways(self) -> list[Corner | None]:
        return doorways_along(self.layout, self.sides)

    def can_open(self, side: int) -> bool:
        return bool(self._doorways[side]) if self.is_fitted else self.sides[side].width >= self.least_door

    @cached_property
    def side_between(self) -> dict[Passage, int]:
        """The side that can be a door between two cells, either way round. Of several, it is the first wide enough."""
        doors: dict[Passage, int] = {}
        for number, (_, _, cell, other, _) in enumerate(self.sides):
            if other != OUTSIDE and (cell, other) not in doors and (not self.least_door or self.can_open(number)):
                doors[cell, other] = doors[other, cell] = number
        return doors

    @cached_property
    def pairs(self) -> list[Passage]:
        """The pairs of cells that a door could join, each one way round only."""
        return list(self.side_between)[::2]

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """For each cell, those that a door could join it to."""
        return links_of(len(self), self.pairs)

    @cached_property
    def sides_round(self) -> list[list[int]]:
        """Each cell's sides, anticlockwise."""
        numbers = {ends: n for n, side in enumerate(self.sides) for ends in ((side.a, side.b), (side.b, side.a))}
        return [[numbers[edge] for edge in edges(cell.corners) if edge in numbers] for cell in self.cells]

    @cached_property
    def cells_at(self) -> dict[Corner, list[int]]:
        """The cells that meet at each corner, the room aside."""
        meeting: dict[Corner, list[int]] = {}
        for number, cell in enumerate(self.cells[: self.room]):
            for corner in cell.corners:
                meeting.setdefault(corner, []).append(number)
        return meeting

    @cached_property
    def rim(self) -> list[int]:
        """The sides with no cell beyond them, those of holes included."""
        return [number for number, side in enumerate(self.sides) if side.other == OUTSIDE]

    @cached_property
    def rim_points(self) -> list[Point]:
        points: list[Point] = [p for n in self.rim for p in (self.sides[n].a, self.middle(n))]
        for a, b, _, _, curve in map(self.sides.__getitem__, self.rim):
            if isinstance(curve, Spline):
                points += (curve.at(a, b, eighths / 8) for eighths in range(8))
            elif isinstance(curve, Polyline):
                points += curve.points
        return points

    @cached_property
    def bounds(self) -> Box:
        return Box.around(self.rim_points)

    @cached_property
    def depths(self) -> list[int]:
        """Each cell's steps from the rim."""
        return flood(self.neighbours, (self.sides[n].cell for n in self.rim))

    @cached_property
    def narrowest(self) -> float:
        """The least width of a door or an opening."""
        return self.least_door or sqrt(min({(a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for a, b, _, _, _ in self.sides}))

    @cached_property
    def is_ruled(self) -> bool:
        """Whether its sides are those of squared paper."""
        return all(
            not (curve or a[0] % UNIT or a[1] % UNIT) and abs(a[0] - b[0]) + abs(a[1] - b[1]) == UNIT
            for a, b, _, _, curve in self.sides
        )

    @cached_property
    def stretch(self) -> float:
        """How many times as wide as high its cells are, if they are squares that were drawn out. Else 1."""
        if self.grid != "square" or isinstance(self.source, Patch) or self.is_fitted or self.land:
            return 1
        return Box.around(self.cells[0].corners).width / UNIT

    @cached_property
    def rectangle(self) -> tuple[int, int] | None:
        """Its columns and rows, if it is a whole rectangle of squares."""
        if not self.is_ruled or self.has_room:
            return None
        columns, rows = round(self.bounds.width / UNIT), round(self.bounds.height / UNIT)
        return (columns, rows) if columns * rows == len(self) else None

    @cached_property
    def pivots(self) -> dict[int, Arc]:
        """The cells that lie along a ring, each with that ring's arc."""
        sides = self.sides if self.layout.curves else ()
        return {cell: arc for _, _, one, other, arc in sides if isinstance(arc, Arc) for cell in (one, other)}

    @cached_property
    def is_disc(self) -> bool:
        return not self.is_shaped and all(isinstance(self.sides[n].curve, Arc) for n in self.rim)

    @cached_property
    def crooked(self) -> frozenset[int]:
        """The doors that the plain way from center to center would miss the middle of, and those of the room."""
        if isinstance(self.source, Patch):  # a tiling's own doors are all straight, and measuring each would be slow
            by_room = self.neighbours[-1] if self.has_room else ()
            return frozenset(self.side_between[cell, len(self) - 1] for cell in by_room)
        return frozenset(self.side_between[a, b] for a, b in self.pairs if b == self.room or self._misses_door(a, b))

    def _misses_door(self, cell: int, other: int) -> bool:
        door = self.side_between[cell, other]
        if isinstance(self.sides[door].curve, Arc) or self.ring_through(cell, other):
            return False
        a, b, leeway = self.centers[cell], self.centers[other], _FITTED_LEEWAY if self.is_fitted else _LEEWAY
        return abs(turn_at(a, b, self.middle(door))) > leeway * distance(a, b)

    def ring_through(self, cell: int, other: int) -> Arc | None:
        """The arc from one center to the other, if both lie on one ring."""
        if not (arc := self.pivots.get(cell)):
            return None
        gap = distance(self.centers[cell], arc.center) - distance(self.centers[other], arc.center)
        return arc if abs(gap) < UNIT / 100 else None

    def middle(self, side: int) -> Point:
        """The point where a way through a side crosses it."""
        a, b, _, _, curve = self.sides[side]
        return (self.is_fitted and self._doorways[side]) or point_along(a, b, curve, 0.5)

    def normal(self, side: int) -> Point:
        """The unit vector through a side, away from its `cell`."""
        a, b, _, _, _ = self.sides[side]
        length = distance(a, b)
        return (b[1] - a[1]) / length, (a[0] - b[0]) / length

    def clearance(self, cell: int) -> float:
        """The distance from a cell's center to the middle of its nearest side."""
        return min(distance(self.centers[cell], self.middle(side)) for side in self.sides_round[cell])

    @property
    def first_clearance(self) -> float:
        """The clearance of cell 0. Its sides are the first, so no table of every cell's sides is needed."""
        own = takewhile(lambda side: self.sides[side].cell == 0, range(len(self.sides)))
        return min(distance(self.centers[0], self.middle(side)) for side in own)

    @cached_property
    def clearances(self) -> list[float]:
        return list(map(self.clearance, range(len(self))))


_with_tables: deque[tuple[Mesh, int]] = deque()


def _evict_old_tables(mesh: Mesh, cells: int) -> None:
    """Notes that a mesh has tables, and lets older meshes drop theirs.

    Tables take a kilobyte or two a cell, and a book may have thousands of meshes.
    """
    _with_tables.append((mesh, cells))
    while len(_with_tables) > _MESHES_KEPT and sum(map(itemgetter(1), _with_tables)) > _CELLS_KEPT:
        oldest = vars(_with_tables.popleft()[0])
        for table in oldest.keys() - {field.name for field in fields(Mesh)}:
            del oldest[table]


@lru_cache(maxsize=256)
def interned(mesh: Mesh) -> Mesh:
    """One object for all equal meshes, so that their tables are worked out once."""
    return mesh


def _unpickled(*values: Any) -> Mesh:
    return interned(Mesh(*values))
