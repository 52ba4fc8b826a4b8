"""Fits a maze in its frame together with the arrows and pictures at its ends."""

from typing import NamedTuple

from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.config.assets import Pair
from bookbuilder.geometry import Box, Point, Transform, along
from bookbuilder.layout import paths
from bookbuilder.layout.figure import Figure, Gate
from bookbuilder.layout.look import Look
from bookbuilder.layout.maze_marks import THINNEST
from bookbuilder.layout.pictures import picture
from bookbuilder.marks import Mark, Path, Stroke, mirrored

WALL_ROOM = 3.0  # points kept for half of a wall, unless the user's is heavier


class Marker(NamedTuple):
    """In points, with the maze scaled but not yet moved."""

    gate: Point
    outward: Point | None
    box: Box  # for the picture, dot or star
    toward: Point | None = None  # where the arrow bends, the way to its picture


class Fit(NamedTuple):
    at: Transform
    markers: tuple[Marker, ...]
    arrow: float  # the length of an arrowhead


def fit(figure: Figure, frame: Box, arrow: float, pictures: float = 0, wall: float = 2 * WALL_ROOM) -> Fit:
    """The largest that fits. With `arrow` 0 the ends are unmarked; `pictures` is their size, or 0."""
    bounds = figure.bounds
    scale = min(max(frame.width - wall, 1) / bounds.width, max(frame.height - wall, 1) / bounds.height)
    for turn in range(60):
        maze = Transform(scale).box(bounds)
        gates = (figure.start, figure.finish) if arrow else ()
        markers = tuple(_marker(figure, gate, scale, wall, arrow, pictures, frame.width) for gate in gates)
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


def _marker(
    figure: Figure, gate: Gate, scale: float, wall: float, arrow: float, size: float, width: float
) -> Marker:
    point = Transform(scale).point(gate.point)
    if not gate.outward:
        room = gate.clearance * scale - wall / 4
        return Marker(point, None, Box.at(point, min(1.25 * room, 1.4 * size or 4 * arrow)))
    nx, ny = gate.outward
    if not size:
        return Marker(
            point, gate.outward, Box.at(along(point, gate.outward, 3.1 * arrow + wall / 4), 1.7 * arrow)
        )
    # The picture stands beside the arrow, not beyond it, which leaves more of the page to the maze.
    upright = abs(ny) >= abs(nx)
    out = (0.0, 1.0 if ny > 0 else -1.0) if upright else (1.0 if nx > 0 else -1.0, 0.0)
    axis = 0 if upright else 1
    offset, slant = point[axis] - scale * figure.bounds.center[axis], gate.outward[axis]
    half = (width if upright else scale * figure.bounds.height) / 2
    has_room = abs(offset) + size + 3.2 * arrow < half
    way = slant if abs(slant) > 0.2 and has_room else -offset
    side = 1.0 if way >= 0 else -1.0
    toward = (side, 0.0) if upright else (0.0, side)
    center = along(along(point, out, size / 2 + wall + 2), toward, size / 2 + 3.2 * arrow)
    reach = size / 2 + wall / 2 + 4
    for x, y in figure.rim:  # step out until no wall is behind the picture or its arrow
        ahead = (x * scale - center[0]) * out[0] + (y * scale - center[1]) * out[1]
        aside = (x * scale - center[0]) * toward[0] + (y * scale - center[1]) * toward[1]
        margin = (
            reach
            if abs(aside) < reach + 500 * scale
            else arrow + wall
            if -size / 2 - 2.5 * arrow < aside < 0
            else None
        )
        if margin is not None and ahead > -margin:
            center = along(center, out, ahead + margin)
    return Marker(point, gate.outward, Box.at(center, size), toward)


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
            turn = not is_finish and toward == (-1, 0) and isinstance(pair.start, str)
            marks += [mirrored(drawn, box.center[0])] if turn else drawn
        else:
            symbol = (
                paths.star(box.center, box.width / 2)
                if is_finish
                else paths.circle(box.center, 0.3 * box.width)
            )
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
            Path(
                paths.curve(near, along(near, outward, 0.6 * rise), along(far, onward, -0.6 * run), far),
                stroke=shaft,
            )
        )
    return marks
