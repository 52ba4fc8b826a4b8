"""Fits a maze that is entered at its top, with its pictures toward the corners above and below it.

Each picture leaves the rest of its row free, for a heading or a footer.
"""

from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, clamped, distance
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.diagrams.ends.arrows import arrow
from bookbuilder.diagrams.ends.keeping_clear import touches
from bookbuilder.diagrams.ends.markers import Fit, Marker, in_room
from bookbuilder.diagrams.ways import Gate

_GAP = 3  # points, between a picture and the wall
# In lengths of an arrow's head: how high its shaft runs, and the room that it takes; its least run, and its gap.
_SHAFT, _LANE, _RUN, _SHORT_OF = 2.7, 3.7, 2.8, 0.45
_OUT = 0.6  # of its size: how far the first picture stands out past the maze's side, to leave the heading more
_STEEP, _AT_EDGE = 0.45, 0.1  # how far an opening must face up or down; how near the edge it is, of the maze's height


class PictureRow(NamedTuple):
    """Above or below the maze."""

    left: float  # its picture stays between these two
    right: float
    taken: float  # the height that words need, over the arrow


class PictureSizes(NamedTuple):
    least: float
    most: float  # they grow into the height that the maze cannot use
    arrow: float  # the length of its head


def _faces(diagram: Diagram, gate: Gate, way: int) -> bool:
    edge = diagram.bounds.top if way > 0 else diagram.bounds.bottom
    is_at_edge = abs(gate.point[1] - edge) < _AT_EDGE * diagram.bounds.height
    return bool(gate.outward and way * gate.outward[1] > _STEEP and is_at_edge)


def runs_down(diagram: Diagram) -> bool:
    """Shapes and discs are left out: they have room for pictures in their own corners."""
    if diagram.shape or diagram.is_disc:
        return False
    return _faces(diagram, diagram.start, 1) and (not diagram.finish.outward or _faces(diagram, diagram.finish, -1))


def _middle(gate: float, maze: Box, span: Point, size: float, run: float, out: float) -> float:
    """Of a picture: in the nearer corner, or so far `out` past it; or else on the other side of its arrow."""
    way, reach = 1 if gate > maze.center[0] else -1, run + size / 2
    corner = maze.center[0] + way * max((maze.width - size) / 2 + out, abs(gate - maze.center[0]) + reach)
    corner = clamped(corner, span[0] + size / 2, span[1] - size / 2)
    if way * (corner - gate) > reach - 0.01:
        return corner
    return clamped(gate - way * reach, span[0] + size / 2, span[1] - size / 2)


def _marker(gate: Gate, scale: float, maze: Box, span: Point, size: float, head: float, wall: float) -> Marker | None:
    """None if its arrow would touch the maze."""
    assert gate.outward
    point, way = Transform(scale).point(gate.point), 1 if gate.outward[1] > 0 else -1
    edge = (maze.top if way > 0 else maze.bottom) + way * wall / 2
    x = _middle(point[0], maze, span, size, (_RUN + _SHORT_OF) * head, _OUT * size * (way > 0))
    toward = 1 if x > point[0] else -1
    far = (x - toward * (size / 2 + _SHORT_OF * head), edge + way * _SHAFT * head)
    drawn = arrow(point, gate.outward, far, (toward, 0), head, way < 0)
    clear = 0.75 * head + wall / 2
    line = [p for p in drawn.points(clear) if distance(p, point) > 2 * clear]
    if line and touches(line, map(Transform(scale).point, gate.beyond), clear):
        return None
    return Marker(point, gate.outward, Box.at((x, edge + way * (_GAP + size / 2)), size), drawn, way < 0)


def _overhead(beside: Marker, maze: Box, span: Point, depth: float, sizes: PictureSizes, wall: float) -> Marker:
    """In a deep row, a picture that has no corner stands over its opening, and not in the midst of the words."""
    (x, _), lane = beside.gate, (_SHAFT + _SHORT_OF) * sizes.arrow
    size, is_in_corner = min(depth - lane, sizes.most), (beside.box.center[0] - x) * (x - maze.center[0]) > 0
    middle = clamped(x, span[0] + size / 2, span[1] - size / 2)
    if is_in_corner or size < sizes.least or abs(middle - x) > 0.4 * size or beside.outward != (0, 1):
        return beside
    edge = maze.top + wall / 2
    drawn = arrow(beside.gate, (0, 1), (x, edge + _SHAFT * sizes.arrow), (0, 1), sizes.arrow, False)
    return beside._replace(box=Box.at((middle, edge + lane + size / 2), size), arrow=drawn)


def fit_between(
    diagram: Diagram, room: Box, above: PictureRow, below: PictureRow, pictures: PictureSizes, wall: float
) -> Fit | None:
    """For a figure that `runs_down`. The room includes both rows."""
    start, finish, bounds, lane = diagram.start, diagram.finish, diagram.bounds, _LANE * pictures.arrow
    top = max(pictures.least + _GAP, above.taken + lane)
    bottom = max(pictures.least + _GAP, below.taken + lane) if finish.outward else below.taken + 2 * _GAP
    height = room.height - top - bottom - wall
    if (scale := min((room.width - wall) / bounds.width, height / bounds.height)) <= 0:
        return None
    spare = (height - scale * bounds.height) / 2
    top, bottom = top + spare, bottom + spare
    maze = Transform(scale).box(bounds)
    at = Transform(scale, room.center[0] - maze.center[0], room.top - top - wall / 2 - maze.top)

    def marker(gate: Gate, row: PictureRow, depth: float) -> Marker | None:
        size = min(depth - _GAP, pictures.most)
        if not gate.outward:
            return in_room(gate, scale, wall, 1.4 * pictures.least)
        return _marker(gate, scale, maze, (row.left - at.dx, row.right - at.dx), size, pictures.arrow, wall)

    first, last = marker(start, above, top), marker(finish, below, bottom)
    if not (first and last):
        return None
    first = _overhead(first, maze, (above.left - at.dx, above.right - at.dx), top, pictures, wall)
    return Fit(at, (first, last), pictures.arrow)
