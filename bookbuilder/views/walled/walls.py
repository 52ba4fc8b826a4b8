"""The lines that a maze's walls stand on, and places along them. Points are complex numbers, in the mesh's units."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, starmap
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import clamped, cosine_at
from bookbuilder.base.lines import ways_of
from bookbuilder.diagrams.answer import side_curves
from bookbuilder.mesh.cells import Corner, Side, loops_of
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.walled.measures import measures_of, open_sides

_STRAIGHT = -0.85  # the cosine of a corner
_OVER_SQUARE_JOINT, _OVER_JOINT = 0.46, 0.36  # in tops: how far a slab reaches past a square joint, and any other
_NUDGE = 0.05  # of a side: the step over which its direction is measured


class Station(NamedTuple):
    """A place on a wall."""

    at: complex
    way: complex  # a unit vector along the wall, that never points left

    @property
    def front(self) -> complex:
        """The unit vector across the wall, toward the viewer."""
        return -1j * self.way


def xy(p: complex) -> Corner:
    return round(p.real), round(p.imag)


def station_on(side: Side, share: float) -> Station:
    a, b = complex(*side.a), complex(*side.b)
    at, way = a + (b - a) * share, b - a
    if curve := side.curve:
        shares = (clamped(share + step, 0, 1) for step in (-_NUDGE, 0, _NUDGE))
        before, on, after = (complex(*curve.at(side.a, side.b, each)) for each in shares)
        at, way = on + way * (share - clamped(share, 0, 1)), after - before if after != before else way
    return Station(at, way / abs(way) * (1 if way.real >= 0 else -1))


class WallLines:
    def __init__(self, puzzle: Puzzle) -> None:
        self.mesh = mesh = puzzle.mesh
        self.measures = measures_of(mesh)
        self.opened = opened = open_sides(puzzle)
        self.sides = [side for number, side in enumerate(mesh.sides) if number not in opened]
        self.gates = [mesh.sides[end.side or 0] for end in puzzle.ends]
        self.curves = side_curves(mesh)
        self.onward = ways_of(side[:2] for side in self.sides)
        # Where loops leave a corner with no wall, a post keeps its ways apart.
        self.posts = [corner for corner in mesh.cells_at if corner not in self.onward]

    @cached_property
    def path(self) -> PathData:
        posts = paths.polylines([(x, y), (x + 1, y)] for x, y in self.posts)
        return paths.strokes([side[:2] for side in self.sides], self.curves) + posts

    @cached_property
    def rims(self) -> list[list[Corner]]:
        """The corners round the maze, anticlockwise, and round each plot, clockwise."""
        return loops_of(self.mesh.sides[side][:2] for side in self.mesh.rim)

    @cached_property
    def are_ruled(self) -> bool:
        """Whether all walls run straight across or up the page, and so can have square ends and corners."""
        return all(not curve and (a[0] == b[0] or a[1] == b[1]) for a, b, _, _, curve in self.sides)

    @cached_property
    def corners(self) -> list[Station]:
        """Both ends of every wall, and the posts."""
        ends = {corner: (side, share) for side in self.sides for share, corner in enumerate(side[:2])}
        return [station_on(*end) for end in ends.values()] + [Station(complex(*post), 1) for post in self.posts]

    def _runs_on(self, corner: Corner) -> bool:
        others = self.onward.get(corner, [])
        return len(others) == 2 and cosine_at(corner, *others) < _STRAIGHT

    @cached_property
    def run_ons(self) -> list[Station]:
        """The corners at which a wall just runs straight on."""
        return [corner for corner in self.corners if self._runs_on(xy(corner.at))]

    @cached_property
    def joints(self) -> list[Station]:
        """The corners at which a wall ends, bends or forks."""
        return [corner for corner in self.corners if not self._runs_on(xy(corner.at))]

    def _steps(self, side: Side, apart: float) -> int:
        return max(round(side.width / (apart * self.measures.top)), 1)

    def stations(self, apart: float, phase: float = 0.5) -> Iterator[Station]:
        """Yields places about so many tops apart. The first on a side is `phase` steps along it; none is a corner."""
        for side in self.sides:
            steps = self._steps(side, apart)
            yield from (station_on(side, (step + phase) / steps) for step in range(not phase, steps))

    def slabs(self, length: float, covers_joints: bool) -> Iterator[tuple[Station, Station]]:
        """Yields the two ends of each slab. They are about so many tops long, and at most one covers a joint."""
        top, covered = self.measures.top, set(() if covers_joints else self.onward)
        for side in sorted(self.sides, key=lambda side: abs(side.a[1] - side.b[1])):
            over = [0 if self._runs_on(end) else -1 if end in covered else 1 for end in side[:2]]
            covered.update(side[:2])
            before, after = (
                way * top * (_OVER_SQUARE_JOINT if self.are_ruled else _OVER_JOINT) / side.width for way in over
            )
            steps = max(round(side.width * (1 + before + after) / (length * top)), 1)
            shares = (-before + (1 + before + after) * step / steps for step in range(steps + 1))
            yield from pairwise(station_on(side, share) for share in shares)
        for at in starmap(complex, self.posts * covers_joints):
            yield Station(at - _OVER_JOINT * top, 1), Station(at + _OVER_JOINT * top, 1)
