"""A maze as its walls: a line along each side that is no door."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import chain, compress, zip_longest
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Transform, distance
from bookbuilder.base.lines import Arc
from bookbuilder.diagrams.answer import route_line, side_curves
from bookbuilder.diagrams.flowing import flowing
from bookbuilder.diagrams.pen import WALL_ROUNDING, Pen
from bookbuilder.diagrams.shading import Shading, shading
from bookbuilder.diagrams.shaped.backdrop import Backdrop, backdrop
from bookbuilder.diagrams.shaped.gaps import Gap, gap_at, outer_wall
from bookbuilder.diagrams.shaped.stepped import SteppedBackdrop
from bookbuilder.diagrams.style import Style, StyleInput
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.marks.paths import PathData, segment, strokes
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, Side
from bookbuilder.mesh.mesh import Mesh

_TOO_FINE_FOR_BENDS = 1000  # sharp squares: a bold line's round joins then look the same, at a quarter of the data
_BURR = 0.2 * UNIT
_FLIP = bytes.maketrans(b"\0\1", b"\1\0")


class _Ruled(NamedTuple):
    """The sides of squared paper line by line, with a break after each line."""

    reorder: Callable[[bytes], tuple[int, ...]]  # from flags by side, and one more for the breaks
    corners: list[Corner]  # where each side starts; and for a break, where its line ends


@lru_cache(maxsize=4)
def _ruled(mesh: Mesh, unit: int) -> _Ruled:
    sides = [(min(a, b), max(a, b), number) for number, (a, b, _, _, _) in enumerate(mesh.sides)]
    upright = sorted((a, b, number) for a, b, number in sides if a[0] == b[0])
    level = sorted(((a, b, number) for a, b, number in sides if a[0] != b[0]), key=lambda side: side[0][::-1])
    order: list[tuple[Corner, int]] = []
    for parallel in (upright, level):
        for (a, b, number), following in zip_longest(parallel, parallel[1:]):
            order.append((a, number))
            if not following or following[0] != b:
                order.append((b, len(sides)))
    return _Ruled(itemgetter(*(number for _, number in order)), [(x // unit, y // unit) for (x, y), _ in order])


def _ends_of_runs(mesh: Mesh, solid: bytes | bytearray, unit: int) -> list[Corner]:
    """Of each straight run of walls, the first corner and the last. They lie wherever a flag differs from the last."""
    reorder, corners = _ruled(mesh, unit)
    flags = int.from_bytes(reorder(bytes(solid) + b"\0"))
    return list(compress(corners, (flags ^ flags >> 8).to_bytes(len(corners))))


@lru_cache(maxsize=4)
def _at_right_angles(mesh: Mesh) -> bool:
    """Such walls make clean corners with square ends alone; others must be joined up."""

    def is_spoke(side: Side) -> bool:
        arc = mesh.pivots.get(side.cell)
        return bool(arc and not side.curve and distance(arc.onto(side.a, side.b), side.b) < UNIT / 100)

    return mesh.is_ruled or all(isinstance(side.curve, Arc) or is_spoke(side) for side in mesh.sides)


@lru_cache(maxsize=4)
def _one_by_one(mesh: Mesh) -> list[PathData]:
    return [segment(a, b, curve) for a, b, _, _, curve in mesh.sides]


def _without_burrs(walls: list[Side], rim: list[Side]) -> list[Side]:
    """Such a stub divides nothing."""
    ends, on_rim = Counter(end for side in walls for end in side[:2]), {end for side in rim for end in side[:2]}
    short = [side for side in walls if side.width < _BURR and not side.curve]
    burrs = {
        side for side in short for a, b in (side[:2], side[1::-1]) if a in on_rim and b not in on_rim and ends[b] == 1
    }
    return [side for side in walls if side not in burrs] if burrs else walls


def _lines(mesh: Mesh, solid: bytes | bytearray, rounding: float, unit: int, gaps: list[Gap]) -> PathData:
    if mesh.is_ruled:
        ends = _ends_of_runs(mesh, solid, unit)
        if rounding:
            return strokes(list(zip(ends[::2], ends[1::2])), {}, rounding)
        return PathData("ml" * (len(ends) // 2), tuple(chain.from_iterable(ends)))
    if not rounding and _at_right_angles(mesh):
        return paths.combined(compress(_one_by_one(mesh), solid))
    walls, rim = list(compress(mesh.sides, solid)), list[Side]()
    if mesh.is_fitted:  # its rim is an outline, and keeps its corners
        rim = [side for side in walls if side.other == OUTSIDE]
        walls = _without_burrs([side for side in walls if side.other != OUTSIDE], rim)
    curves, drawn = side_curves(mesh), outer_wall(rim, gaps)
    outer = strokes([side[:2] for side in drawn], {side[:2]: side.curve for side in drawn if side.curve})
    if mesh.flow == "always" or (mesh.flow == "if rounded" and rounding):
        return outer + flowing(mesh, walls, {corner for side in rim for corner in side[:2]})
    return outer + strokes([side[:2] for side in walls], curves, rounding)


class Walls(NamedTuple):
    open: PathData
    closed: PathData  # with no openings
    unit: int  # of those two; sharp squares are written in whole cells, which makes for a much smaller file
    square_ends: bool
    bounds: Box
    opening: float
    answer: PathData | Shading
    backdrop: Backdrop | SteppedBackdrop | None
    round_joins: bool

    def marks(self, at: Transform, pen: Pen, closed: bool) -> list[Mark]:
        wall = pen._replace(rounded=pen.rounded or self.round_joins).for_walls(self.square_ends)
        marks = self.backdrop.marks(at, pen, closed) if self.backdrop else []
        if isinstance(self.answer, Shading):
            marks += self.answer.marks(at, pen)
        elif pen.route:
            marks.append(Path(self.answer, stroke=pen.for_route(self.opening * at.scale), at=at))
        shared = None if closed else Transform(1 / self.unit).box(self.bounds.inset(-2 * UNIT))
        scaled = at._replace(scale=at.scale * self.unit)
        return [*marks, Path(self.closed if closed else self.open, stroke=wall, at=scaled, shared=shared)]


def linework(given: StyleInput) -> Walls:
    mesh, rounding = given.puzzle.mesh, WALL_ROUNDING * given.puzzle.mesh.narrowest * given.rounded
    unit = UNIT if mesh.is_ruled and not rounding else 1
    bend = 0 if unit == UNIT and len(mesh) > _TOO_FINE_FOR_BENDS else UNIT / 2
    solid = given.puzzle.maze.doors.translate(_FLIP)
    opened = bytearray(solid)
    for side in given.openings:
        opened[side] = 0
    gaps = [gap_at(given.puzzle.maze, side) for side in given.openings] if mesh.outline else []
    return Walls(
        open=_lines(mesh, opened, rounding, unit, gaps),
        closed=_lines(mesh, solid, rounding, unit, []) if given.closed else PathData(),
        unit=unit,
        square_ends=not rounding and _at_right_angles(mesh),
        bounds=mesh.bounds,
        opening=mesh.narrowest,
        answer=shading(given) if given.shades_answer else route_line(given, bend, True),
        backdrop=backdrop(mesh, given.shape, gaps, rounding) if mesh.outline else None,
        round_joins=mesh.is_fitted,
    )


def _elbow_room(mesh: Mesh) -> float:
    """Hexagons and octagons are roomier than their openings."""
    return sqrt(mesh.narrowest * min(UNIT, 1.7 * mesh.narrowest))


STYLE = Style("A line for each wall.", linework, lambda mesh: mesh.narrowest, _elbow_room)
