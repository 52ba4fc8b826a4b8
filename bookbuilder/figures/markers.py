"""Fits a maze in its frame together with the arrows and pictures at its ends."""

from collections.abc import Callable
from math import copysign
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, along, distance
from bookbuilder.figures.figure import Figure
from bookbuilder.figures.ways import Gate
from bookbuilder.figures.words import legend_under, word_beside
from bookbuilder.mesh.cells import UNIT

_SHOULDER = 0.4  # a round symbol can come nearer to what is to one side of it


class Marker(NamedTuple):
    """In points, with the maze scaled but not yet moved."""

    gate: Point
    outward: Point | None
    box: Box  # for the picture, dot or star; only a point where a word takes their place
    toward: Point | None = None  # where the arrow bends, the way to its picture
    is_finish: bool = False
    word: Box | None = None


class _Sizes(NamedTuple):
    wall: float
    arrow: float
    picture: float
    frame_width: float
    words: tuple[Point, ...]


class Fit(NamedTuple):
    at: Transform
    markers: tuple[Marker, ...]
    arrow: float  # the length of an arrowhead


def fit(
    figure: Figure, frame: Box, arrow: float, pictures: float = 0, wall: float = 6, words: tuple[Point, ...] = ()
) -> Fit:
    """The largest that fits. With `arrow` 0 the ends are unmarked; `pictures` is their size, or 0.

    `wall` is the heaviest that the walls may be. `words` are the sizes of those for start and finish, if any.
    """
    sizes = _Sizes(wall, arrow, pictures, frame.width, words)
    return _largest(figure, frame, wall, arrow, lambda scale: _markers(figure, scale, sizes) if arrow else ())


def fit_answer(figure: Figure, frame: Box, symbol: float, wall: float) -> Fit:
    """It has no arrows: its route runs on to a dot and a star of that size."""

    def markers(scale: float) -> tuple[Marker, ...]:
        start, finish = (_route_end(gates[0], scale, symbol, wall) for gates in (figure.starts, figure.finishes))
        return start, finish._replace(is_finish=True)

    return _largest(figure, frame, wall, 0, markers)


def _in_room(gate: Gate, scale: float, wall: float, most: float) -> Marker:
    point = Transform(scale).point(gate.point)
    return Marker(point, None, Box.at(point, min(1.25 * (gate.clearance * scale - wall / 4), most)))


def _route_end(gate: Gate, scale: float, symbol: float, wall: float) -> Marker:
    if not gate.outward:
        return _in_room(gate, scale, wall, 1.5 * symbol)
    point, reach, out = Transform(scale).point(gate.point), 0.55 * symbol + wall / 2, 0.0
    for ahead, aside in gate.beyond:  # it steps out past whatever it would touch
        if aside * scale < reach + UNIT / 4 * scale and ahead * scale < out + 2 * reach:
            out = max(out, ahead * scale - _SHOULDER * aside * scale)
    return Marker(point, gate.outward, Box.at(along(point, gate.outward, out + reach), symbol))


def _largest(
    figure: Figure, frame: Box, wall: float, arrow: float, markers_at: Callable[[float], tuple[Marker, ...]]
) -> Fit:
    bounds = figure.bounds
    scale = min(max(frame.width - wall, 1) / bounds.width, max(frame.height - wall, 1) / bounds.height)
    for turn in range(60):
        maze, markers = Transform(scale).box(bounds), markers_at(scale)
        boxes = [
            maze.inset(-wall / 2),
            *(box for m in markers for box in (m.box, m.word) if box),
            *(Box.at(along(m.gate, m.outward, arrow), 1.4 * arrow) for m in markers if m.outward and arrow),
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


def _markers(figure: Figure, scale: float, sizes: _Sizes) -> tuple[Marker, ...]:
    """The true start and finish first."""
    start, finish = _true_pair(figure, scale, sizes)
    if sizes.words:
        start = _with_word(figure, scale, start, sizes.words[0], [_extent(finish, sizes.arrow)], sizes.arrow)
        taken = [_extent(start, sizes.arrow), start.word or start.box]
        finish = _with_word(figure, scale, finish, sizes.words[1], taken, sizes.arrow)
    starts, finishes = (
        [_marker(figure, gate, scale, sizes) for gate in gates[1:]] for gates in (figure.starts, figure.finishes)
    )
    return start, *(marker._replace(is_finish=True) for marker in (finish, *finishes)), *starts


def _extent(marker: Marker, arrow: float) -> Box:
    head = Box.at(along(marker.gate, marker.outward or (0, 0), arrow), 1.2 * arrow)
    return Box.around([*marker.box.corners, *head.corners])


def _with_word(figure: Figure, scale: float, marker: Marker, size: Point, taken: list[Box], arrow: float) -> Marker:
    if not marker.outward:
        return marker._replace(word=legend_under(figure, scale, size, taken))
    return marker._replace(word=word_beside(figure, scale, _extent(marker, arrow), marker.outward, size, taken))


def _true_pair(figure: Figure, scale: float, sizes: _Sizes) -> tuple[Marker, Marker]:
    first, last = figure.starts[0], figure.finishes[0]
    start, finish = _marker(figure, first, scale, sizes), _marker(figure, last, scale, sizes)
    if not finish.outward or start.outward != finish.outward:
        return start, finish
    # A recorded maze may end beside its start.
    gap = distance(start.gate, finish.gate)
    if sizes.picture and gap < 2 * sizes.picture + 8 * sizes.arrow:
        return _marker(figure, first, scale, sizes, finish.gate), _marker(figure, last, scale, sizes, start.gate)
    if gap < 2 * sizes.arrow:
        return start, finish._replace(box=finish.box.moved(*along((0, 0), finish.outward, 2 * sizes.arrow)))
    return start, finish


def _marker(figure: Figure, gate: Gate, scale: float, sizes: _Sizes, shunned: Point | None = None) -> Marker:
    wall, arrow, size, width, words = sizes
    point, outward = Transform(scale).point(gate.point), gate.outward
    if not outward:
        return _in_room(gate, scale, wall, 1.4 * size or 4 * arrow)
    if not size and words:
        return Marker(point, outward, Box.at(along(point, outward, 2.3 * arrow), 0))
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
    wall, arrow, size, *_ = sizes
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
