"""A maze as its walls: a line along each side that is no door."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, combinations, compress, pairwise, zip_longest
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

from bookbuilder.art.paths import PathData, combined, segment, strokes
from bookbuilder.base.geometry import Box, Point, Transform, between, cosine_at, distance
from bookbuilder.base.lines import Arc, chains, ways_of
from bookbuilder.catalog.colors import grey
from bookbuilder.diagrams.answer import Shading, route_lines, shading, side_curves
from bookbuilder.diagrams.backdrop import Backdrop, Gap, SteppedBackdrop, backdrop, gap_at, outer_wall
from bookbuilder.diagrams.style import WALL_ROUNDING, Pen, Style, StyleInput
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, Side
from bookbuilder.mesh.mesh import MOSAIC, Mesh

_TOO_FINE_FOR_BENDS = 1000  # sharp squares: a bold line's round joins then look the same, at a quarter of the data
_BURR = 0.2 * UNIT
_FLIP = bytes.maketrans(b"\0\1", b"\1\0")

# For the dots across a door. They are too pale to be taken for a wall.
_DOT_INK = grey(0.32)
_DOT, _LEAST_DOT, _DOT_PITCH = 0.62, 1.2, 2.2  # of a wall's weight; points; and dots' widths from one to the next

# For walls that flow.
_PULLS = (0.5, 0.3, 0.12)  # toward the middle of a corner's neighbours; the first that keeps the ways clear is made
_ROUNDS = 2
_FARTHEST = 0.17 * UNIT  # that a corner moves
_KEPT_CLEAR = 0.8  # of the least opening, round the center of each cell
_RUNS_ON = -0.3  # the cosine of the sharpest bend that a wall makes where another branches off

_Corners = tuple[Corner, Corner]


def _runs_on_to(corner: Corner, ways: list[Corner], door_ends: list[Corner]) -> _Corners | None:
    """The two neighbours that one curve joins by way of a corner. It must not bend into a narrow door."""
    x, y = corner
    if not (pair := min(combinations(ways, 2), key=lambda pair: cosine_at(corner, *pair), default=None)):
        return None
    dx, dy = pair[0][0] + pair[1][0] - 2 * x, pair[0][1] + pair[1][1] - 2 * y
    narrows = any((a - x) * dx + (b - y) * dy > 0 for a, b in door_ends)
    return pair if not narrows and (len(ways) == 2 or cosine_at(corner, *pair) < _RUNS_ON) else None


def _taut(through: dict[Corner, _Corners], hubs: dict[Corner, list[Corner]], clear: float) -> dict[Corner, Point]:
    """The place of each corner once it is pulled toward its two neighbours, but kept `clear` of its cells' centers."""
    at: dict[Corner, Point] = {corner: corner for corner in hubs}

    def pulled(corner: Corner, a: Corner, b: Corner) -> Point:
        for moved in (between(at[corner], between(at[a], at[b], 0.5), pull) for pull in _PULLS):
            is_clear = all(distance(moved, hub) >= min(clear, distance(corner, hub)) for hub in hubs[corner])
            if is_clear and distance(moved, corner) <= _FARTHEST:
                return moved
        return at[corner]

    for _ in range(_ROUNDS):
        at |= {corner: pulled(corner, *pair) for corner, pair in through.items()}
    return at


def _parabolas(line: list[Point], is_ring: bool) -> tuple[str, list[Point]]:
    """The steps and points of parabolas from the middle of each stretch to the middle of the next."""
    line = line + line[1:2] * is_ring
    middles = [between(p, q, 0.5) for p, q in pairwise(line)]
    bends = zip(middles, line[1:], middles[1:])
    points = [p for a, corner, b in bends for p in (between(a, corner, 2 / 3), between(b, corner, 2 / 3), b)]
    if is_ring:
        return "m" + "c" * (len(line) - 2), [middles[0], *points]
    return "ml" + "c" * (len(line) - 2) + "l", [line[0], middles[0], *points, line[-1]]


def _flowing(mesh: Mesh, walls: Sequence[Side], fixed: set[Corner]) -> PathData:
    """Walls as long curves with branches, pulled taut so that cells become even corridors. `fixed` corners stay."""
    segments, hubs = list[_Corners](), dict[Corner, list[Corner]]()
    for wall in walls:
        segments += pairwise(points := wall.points)
        for point in points:
            hubs.setdefault(point, []).extend(mesh.centers[n] for n in (wall.cell, wall.other) if n != OUTSIDE)
    solid, ample = set(walls), mesh.narrowest + _FARTHEST
    doors = ways_of(side[:2] for side in mesh.sides if side not in solid and side.width < ample)
    ways = ways_of(segments) | ways_of(side[:2] for side in walls if side.other == OUTSIDE)  # the rim is one curve
    pairs = {corner: _runs_on_to(corner, ways[corner], doors.get(corner, [])) for corner in ways if corner not in fixed}
    through = {corner: pair for corner, pair in pairs.items() if pair}
    at = _taut(through, hubs, _KEPT_CLEAR * mesh.narrowest)

    def node(corner: Corner, toward: Corner) -> _Corners:
        """The node of a wall at a corner. One that ends there has a node of its own."""
        return corner, corner if toward in through.get(corner, ()) else toward

    def place(corner: Corner, toward: Corner) -> Point:
        if corner == toward or corner not in through:
            return at[corner]
        a, b = through[corner]
        return between(at[corner], between(at[a], at[b], 0.5), 1 / 4)  # on the curve that it branches off

    lines = chains([(node(a, b), node(b, a)) for a, b in segments])
    curves = [_parabolas([place(*each) for each in line], line[0] == line[-1]) for line in lines]
    numbers = chain.from_iterable(point for _, points in curves for point in points)
    return PathData("".join(steps for steps, _ in curves), tuple(map(round, numbers)))


@lru_cache(maxsize=4)
def _ruled(mesh: Mesh, unit: int) -> tuple[Callable[[bytes], tuple[int, ...]], list[Corner]]:
    """Orders the sides of squared paper line by line, with a break after each line.

    It gives a getter for the sides' flags, and one more for a break, in that order, and each one's first corner.
    """
    sides = [(a, b, n) if a < b else (b, a, n) for n, (a, b, _, _, _) in enumerate(mesh.sides)]
    upright = sorted((a, b, number) for a, b, number in sides if a[0] == b[0])
    level = sorted(((a, b, number) for a, b, number in sides if a[0] != b[0]), key=lambda side: side[0][::-1])
    order: list[tuple[Corner, int]] = []
    for parallel in (upright, level):
        for (a, b, number), following in zip_longest(parallel, parallel[1:]):
            order.append((a, number))
            if not following or following[0] != b:
                order.append((b, len(sides)))
    return itemgetter(*(number for _, number in order)), [(x // unit, y // unit) for (x, y), _ in order]


def _ends_of_runs(mesh: Mesh, solid: bytes | bytearray, unit: int) -> list[Corner]:
    """Of each straight run of walls, the first corner and the last. They lie wherever a flag differs from the last."""
    reorder, corners = _ruled(mesh, unit)
    flags = int.from_bytes(reorder(bytes(solid) + b"\0"))
    return list(compress(corners, (flags ^ flags >> 8).to_bytes(len(corners))))


@lru_cache(maxsize=4)
def _at_right_angles(mesh: Mesh) -> bool:
    """Whether its walls make clean corners with square ends alone. Others must be joined up."""

    def is_spoke(side: Side) -> bool:
        arc = mesh.pivots.get(side.cell)
        return bool(arc and not side.curve and distance(arc.onto(side.a, side.b), side.b) < UNIT / 100)

    return mesh.is_ruled or all(isinstance(side.curve, Arc) or is_spoke(side) for side in mesh.sides)


@lru_cache(maxsize=4)
def _one_by_one(mesh: Mesh) -> list[PathData]:
    return [segment(a, b, curve) for a, b, _, _, curve in mesh.sides]


def _without_burrs(walls: list[Side], rim: list[Side]) -> list[Side]:
    """The walls without any stub that stands out from the rim and divides nothing."""
    ends, on_rim = Counter(end for side in walls for end in side[:2]), {end for side in rim for end in side[:2]}
    short = [side for side in walls if side.width < _BURR and not side.curve]
    either_way = ((side, a, b) for side in short for a, b in (side[:2], side[1::-1]))
    burrs = {side for side, a, b in either_way if a in on_rim and b not in on_rim and ends[b] == 1}
    return [side for side in walls if side not in burrs] if burrs else walls


def _lines(mesh: Mesh, solid: bytes | bytearray, rounding: float, unit: int, gaps: list[Gap]) -> PathData:
    if mesh.is_ruled:
        ends = _ends_of_runs(mesh, solid, unit)
        if rounding:
            return strokes(list(zip(ends[::2], ends[1::2])), {}, rounding)
        return PathData("ml" * (len(ends) // 2), tuple(chain.from_iterable(ends)))
    if not rounding and _at_right_angles(mesh):
        return combined(compress(_one_by_one(mesh), solid))
    walls, rim = list(compress(mesh.sides, solid)), list[Side]()
    if mesh.is_fitted:  # its rim is an outline, and keeps its corners
        rim = [side for side in walls if side.other == OUTSIDE]
        walls = _without_burrs([side for side in walls if side.other != OUTSIDE], rim)
    drawn = list(outer_wall(rim, gaps))
    outer = strokes([side[:2] for side in drawn], {side[:2]: side.curve for side in drawn if side.curve})
    if mesh.flow == "always" or (mesh.flow == "if rounded" and rounding):
        return outer + _flowing(mesh, walls, {corner for side in rim for corner in side[:2]})
    return outer + strokes([side[:2] for side in walls], side_curves(mesh), rounding)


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
    thresholds: PathData  # dotted lines across the doors, where the reader must see each cell to shade it

    def marks(self, at: Transform, pen: Pen, closed: bool) -> list[Mark]:
        wall = pen.for_walls(self.square_ends, self.round_joins)
        marks = self.backdrop.marks(at, pen, closed) if self.backdrop else []
        if isinstance(self.answer, Shading):
            marks += self.answer.marks(at, pen)
        elif pen.route:
            marks.append(Path(self.answer, stroke=pen.for_route(self.opening * at.scale), at=at))
        if self.thresholds and not pen.route:
            dot = max(_DOT * pen.weight, _LEAST_DOT)
            marks.append(Path(self.thresholds, stroke=Stroke(_DOT_INK, dot, dash=(0, _DOT_PITCH * dot)), at=at))
        shared = None if closed else Transform(1 / self.unit).box(self.bounds.inset(-2 * UNIT))
        scaled = at._replace(scale=at.scale * self.unit)
        return [*marks, Path(self.closed if closed else self.open, stroke=wall, at=scaled, shared=shared)]


def linework(given: StyleInput) -> Walls:
    maze, mesh = given.puzzle.maze, given.puzzle.mesh
    rounding = WALL_ROUNDING * mesh.narrowest * given.rounded
    unit = UNIT if mesh.is_ruled and not rounding else 1
    bend = 0 if unit == UNIT and len(mesh) > _TOO_FINE_FOR_BENDS else UNIT / 2
    openings = [end.side for end in given.puzzle.ends if end.side is not None]
    opened = bytearray(solid := maze.doors.translate(_FLIP))
    for side in openings:
        opened[side] = 0
    gaps = [gap_at(maze, side) for side in openings] if mesh.outline else []
    doors = [side[:2] for side, is_wall in zip(mesh.sides, opened) if not is_wall] if mesh.grid == MOSAIC else []
    return Walls(
        open=_lines(mesh, opened, rounding, unit, gaps),
        closed=_lines(mesh, solid, rounding, unit, []) if given.closed else PathData(),
        unit=unit,
        square_ends=not rounding and _at_right_angles(mesh),
        bounds=mesh.bounds,
        opening=mesh.narrowest,
        answer=shading(given) if given.shades_answer else route_lines(given, bend, squarely=True),
        backdrop=backdrop(mesh, given.shape, gaps, given.rounded) if mesh.outline else None,
        round_joins=mesh.is_fitted,
        thresholds=strokes(doors, side_curves(mesh)) if doors else PathData(),
    )


def _elbow_room(mesh: Mesh) -> float:
    """How wide the ways feel: hexagons and octagons are roomier than their openings."""
    return sqrt(mesh.narrowest * min(UNIT, 1.7 * mesh.narrowest))


STYLE = Style("A line for each wall.", linework, lambda mesh: mesh.narrowest, _elbow_room)
