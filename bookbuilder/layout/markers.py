"""Fits a maze in its frame together with the arrows and pictures at its ends."""

from math import copysign
from typing import NamedTuple

from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.config.assets import Pair
from bookbuilder.geometry import Box, Point, Transform, along, distance
from bookbuilder.layout import paths
from bookbuilder.layout.figure import Figure, Gate
from bookbuilder.layout.look import Look
from bookbuilder.layout.maze_marks import THINNEST
from bookbuilder.layout.pictures import picture
from bookbuilder.marks import Mark, Path, Stroke, mirrored
from bookbuilder.maze.tilings import UNIT


class Marker(NamedTuple):
    """In points, with the maze scaled but not yet moved."""

    gate: Point
    outward: Point | None
    box: Box  # for the picture, dot or star
    toward: Point | None = None  # where the arrow bends, the way to its picture


class _Sizes(NamedTuple):
    wall: float
    arrow: float
    picture: float
    frame_width: float


class Fit(NamedTuple):
    at: Transform
    markers: tuple[Marker, ...]
    arrow: float  # the length of an arrowhead


def fit(figure: Figure, frame: Box, arrow: float, pictures: float = 0, wall: float = 6) -> Fit:
    """The largest that fits. With `arrow` 0 the ends are unmarked; `pictures` is their size, or 0.

    `wall` is the heaviest that the walls may be.
    """
    bounds = figure.bounds
    scale = min(max(frame.width - wall, 1) / bounds.width, max(frame.height - wall, 1) / bounds.height)
    for turn in range(60):
        maze = Transform(scale).box(bounds)
        markers = _markers(figure, scale, _Sizes(wall, arrow, pictures, frame.width)) if arrow else ()
        boxes = [
            maze.inset(-wall / 2),
            *(m.box for m in markers),
            *(Box.at(along(m.gate, m.outward, arrow), 1.4 * arrow) for m in markers if m.outward),
        ]
        whole = Box.around(corner for box in boxes for corner in (box[:2], box[2:]))
        over = max((whole.width - frame.width) / maze.width, (whole.height - frame.height) / maze.height)
        if over < 1e-6:
            break
        scale *= max(1 - over - 0.001 * turn, 0.5)
    # The maze itself is centered, as far as its markers let it be.
    dx = min(max(frame.center[0] - maze.center[0], frame.left - whole.left), frame.right - whole.right)
    dy = min(max(frame.center[1] - maze.center[1], frame.bottom - whole.bottom), frame.top - whole.top)
    return Fit(Transform(scale, dx, dy), markers, arrow)


def _markers(figure: Figure, scale: float, sizes: _Sizes) -> tuple[Marker, Marker]:
    start, finish = (_marker(figure, gate, scale, sizes) for gate in (figure.start, figure.finish))
    if not finish.outward or start.outward != finish.outward:
        return start, finish
    # The longest route often ends beside its start.
    gap = distance(start.gate, finish.gate)
    if sizes.picture and gap < 2 * sizes.picture + 8 * sizes.arrow:
        return _marker(figure, figure.start, scale, sizes, finish.gate), _marker(
            figure, figure.finish, scale, sizes, start.gate
        )
    if gap < 2 * sizes.arrow:
        return start, finish._replace(box=finish.box.moved(*along((0, 0), finish.outward, 2 * sizes.arrow)))
    return start, finish


def _marker(figure: Figure, gate: Gate, scale: float, sizes: _Sizes, shunned: Point | None = None) -> Marker:
    wall, arrow, size, width = sizes
    point, outward = Transform(scale).point(gate.point), gate.outward
    if not outward:
        room = gate.clearance * scale - wall / 4
        return Marker(point, None, Box.at(point, min(1.25 * room, 1.4 * size or 4 * arrow)))
    if not size:
        return Marker(point, outward, Box.at(along(point, outward, 3.1 * arrow + wall / 4), 1.7 * arrow))

    # The picture stands beside the arrow, not beyond it, which leaves more of the page to the maze.
    axis = int(abs(outward[0]) > abs(outward[1]))  # along the wall
    offset, slant = point[axis] - scale * figure.bounds.center[axis], outward[axis]
    has_room = abs(offset) + size + 3.2 * arrow < (scale * figure.bounds.height if axis else width) / 2
    way = point[axis] - shunned[axis] if shunned else slant if abs(slant) > 0.2 and has_room else -offset
    usual = _beside(figure, scale, sizes, Marker(point, outward, Box.at(point, 0)), axis, way)
    if shunned or not has_room:
        return usual
    other = _beside(figure, scale, sizes, usual, axis, -way)  # a leaf or an ear may be in the way on one side
    return other if distance(point, other.box.center) + size / 3 < distance(point, usual.box.center) else usual


def _beside(figure: Figure, scale: float, sizes: _Sizes, marker: Marker, axis: int, way: float) -> Marker:
    """With its picture to one side along an axis, stepped out until no wall is behind it or its arrow."""
    assert marker.outward
    wall, arrow, size, _ = sizes
    aside, ahead = copysign(1, way), copysign(1, marker.outward[1 - axis])
    toward, out = ((0.0, aside), (ahead, 0.0)) if axis else ((aside, 0.0), (0.0, ahead))
    center = along(along(marker.gate, out, size / 2 + wall + 2), toward, size / 2 + 3.2 * arrow)
    reach = size / 2 + wall / 2 + 4
    for p in figure.rim:
        beside = aside * (p[axis] * scale - center[axis])
        behind_picture = abs(beside) < reach + UNIT / 2 * scale
        if behind_picture or -size / 2 - 2.5 * arrow < beside < 0:
            overlap = ahead * (p[1 - axis] * scale - center[1 - axis]) + (reach if behind_picture else arrow + wall)
            center = along(center, out, max(overlap, 0))
    return marker._replace(box=Box.at(center, size), toward=toward)


def marker_marks(look: Look, fitted: Fit, pair: Pair | None, ink: Ink = BLACK) -> list[Mark]:
    """An arrow in from a dot or the first picture, and an arrow out to a star or the second."""
    marks: list[Mark] = []
    head, (_, dx, dy) = fitted.arrow, fitted.at
    shaft = Stroke(ink, max(THINNEST, 0.24 * head))
    for is_finish, (gate, outward, box, toward) in enumerate(fitted.markers):
        box = box.moved(dx, dy)
        if pair:
            drawn = picture(look, pair.finish if is_finish else pair.start, box)
            # Most of the font's creatures look left: turn the first to look at its arrow.
            turn = not is_finish and box.center[0] < gate[0] + dx and isinstance(pair.start, str)
            marks += [mirrored(drawn, box.center[0])] if turn else drawn
        else:
            symbol = paths.star(box.center, box.width / 2) if is_finish else paths.circle(box.center, 0.3 * box.width)
            marks.append(Path(symbol, ink))
        if not outward:
            continue
        near = along((gate[0] + dx, gate[1] + dy), outward, 0.3 * head)
        if toward:
            far, onward = along(box.center, toward, -box.width / 2 - 0.4 * head), toward
        else:
            far, onward = along(box.center, outward, -(0.95 if is_finish else 0.4) * head), outward
        if is_finish:
            marks.append(Path(paths.arrowhead(far, onward, head), ink))
            far = along(far, onward, -0.9 * head)
        else:
            marks.append(Path(paths.arrowhead(near, (-outward[0], -outward[1]), head), ink))
            near = along(near, outward, 0.9 * head)
        rise = (far[0] - near[0]) * outward[0] + (far[1] - near[1]) * outward[1]
        run = (far[0] - near[0]) * onward[0] + (far[1] - near[1]) * onward[1]
        marks.append(
            Path(paths.curve(near, along(near, outward, 0.6 * rise), along(far, onward, -0.6 * run), far), stroke=shaft)
        )
    return marks
