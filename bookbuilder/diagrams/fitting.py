"""Fits a maze in its frame together with the markers at its ends."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, along, clamped
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.diagrams.markers import Marker, MarkerPlacer, arrow_at, enclosing, in_room, marker_of, moved_clear
from bookbuilder.diagrams.style import Gate

_MOST_TRIES = 60  # at a smaller scale
_LABEL, _LABEL_IN_ANSWER = 3, 1.25  # its size, in lengths of an arrow's head and in sizes of a star
_BETWEEN_LABELS, _LEAST_LABEL = 3, 5  # points
_SHRUNK = 0.88  # of their size, while labels crowd each other

# For pictures in the rows above and below a maze.
_GAP = 3  # points, between a picture and the wall
# In lengths of an arrow's head: how high its shaft runs, and the room that it takes; its least run, and its gap.
_SHAFT, _LANE, _RUN, _SHORT_OF = 2.7, 3.7, 2.8, 0.45
_OUT = 0.6  # of its size: how far the first picture stands out past the maze's side, to leave the heading more
_STEEP, _AT_EDGE = 0.45, 0.1  # how far an opening must face up or down; how near the edge it is, of the maze's height


class Fit(NamedTuple):
    at: Transform  # from the diagram's units to the page
    markers: tuple[Marker, ...]  # in points, from the origin of `at`
    arrow: float  # the length of an arrowhead


class PictureRow(NamedTuple):
    """The row above or below a maze, which a picture shares with a heading or a footer."""

    left: float  # its picture stays between these two
    right: float
    taken: float  # the height that words need, over the arrow


class PictureSizes(NamedTuple):
    least: float
    most: float  # they grow into the height that the maze cannot use
    arrow: float  # the length of its head


def _largest(
    diagram: Diagram, frame: Box, wall: float, arrow: float, place: Callable[[Box, list[Gate]], tuple[Marker, ...]]
) -> Fit:
    """The largest fit. `place` gives the markers for the maze's box and gates at each scale that is tried."""
    bounds = diagram.bounds
    scale = min(max(frame.width - wall, 1) / bounds.width, max(frame.height - wall, 1) / bounds.height)
    for turn in range(_MOST_TRIES):
        maze = Transform(scale).box(bounds)
        markers = place(maze, [gate.scaled(scale) for gate in diagram.gates])
        whole = enclosing([maze.inset(-wall / 2), *(box for m in markers for box in (m.extent(arrow), m.word) if box)])
        over = max((whole.width - frame.width) / maze.width, (whole.height - frame.height) / maze.height)
        if over < 1e-6:
            break
        scale *= max(1 - over - 0.001 * turn, 0.5)
    # The maze itself is centered, as far as its markers let it be.
    dx = clamped(frame.center[0] - maze.center[0], frame.left - whole.left, frame.right - whole.right)
    dy = clamped(frame.center[1] - maze.center[1], frame.bottom - whole.bottom, frame.top - whole.top)
    return Fit(Transform(scale, dx, dy), markers, arrow)


def _labels_must_shrink(fitted: Fit) -> bool:
    labelled = [one.extent(fitted.arrow) for one in fitted.markers if one.label and one.box.width > _LEAST_LABEL]
    return any(one.gap_to(other) < _BETWEEN_LABELS for one, other in combinations(labelled, 2) if one != other)


def fit(
    diagram: Diagram, frame: Box, arrow: float, pictures: float = 0, wall: float = 6, words: tuple[Point, ...] = ()
) -> Fit:
    """Fits a puzzle. With `arrow` 0 the ends are unmarked; `pictures` is their size, or 0.

    `wall` is the heaviest that the walls may be. `words` are the sizes of those for start and finish, if any.
    Where the ends have labels, those take the place of both pictures and words.
    """
    if diagram.gates[0].label:
        pictures, words = _LABEL * arrow, ()

    def place(maze: Box, gates: list[Gate]) -> tuple[Marker, ...]:
        placer = MarkerPlacer(maze, bool(diagram.shape), frame, wall, arrow, pictures, words)
        return placer.markers(gates) if arrow else ()

    fitted = _largest(diagram, frame, wall, arrow, place)
    return fit(diagram, frame, _SHRUNK * arrow, wall=wall) if _labels_must_shrink(fitted) else fitted


def fit_answer(diagram: Diagram, frame: Box, symbol: float, wall: float) -> Fit:
    """Fits an answer. It has no arrows: a route runs on to a dot and a star of that size, or to its labels."""
    size = _LABEL_IN_ANSWER * symbol if diagram.gates[0].label else symbol

    def marker(gate: Gate) -> Marker:
        if not gate.outward:
            return in_room(gate, wall, 1.5 * size)
        box = Box.at(along(gate.point, gate.outward, 0.55 * size + wall / 2), size)
        return marker_of(gate, moved_clear(box, gate.outward, gate.beyond, wall))

    fitted = _largest(diagram, frame, wall, 0, lambda _maze, gates: tuple(map(marker, gates)))
    return fit_answer(diagram, frame, _SHRUNK * symbol, wall) if _labels_must_shrink(fitted) else fitted


def runs_down(diagram: Diagram) -> bool:
    """Whether a maze has one way in, at its top, and any way out at its bottom.

    Shapes and discs are left out: they have room for pictures in their own corners.
    """

    def faces(gate: Gate, edge: float, way: int) -> bool:
        is_at_edge = abs(gate.point[1] - edge) < _AT_EDGE * diagram.bounds.height
        return not gate.outward or (way * gate.outward[1] > _STEEP and is_at_edge)

    if diagram.shape or diagram.is_disc or len(diagram.gates) > 2:
        return False
    start, finish = diagram.gates
    return faces(start, diagram.bounds.top, 1) and faces(finish, diagram.bounds.bottom, -1)


def _picture_x(gate: float, maze: Box, span: Point, size: float, run: float, out: float) -> float:
    """The middle of a picture: in the nearer corner, or so far `out` past it; or else across its arrow."""
    way, reach = 1 if gate > maze.center[0] else -1, run + size / 2
    corner = maze.center[0] + way * max((maze.width - size) / 2 + out, abs(gate - maze.center[0]) + reach)
    corner = clamped(corner, span[0] + size / 2, span[1] - size / 2)
    if way * (corner - gate) > reach - 0.01:
        return corner
    return clamped(gate - way * reach, span[0] + size / 2, span[1] - size / 2)


def _in_row(gate: Gate, maze: Box, span: Point, depth: float, sizes: PictureSizes, wall: float) -> Marker | None:
    """A marker whose picture stands toward a corner of a row so deep. None if its arrow would touch the maze."""
    if not gate.outward:
        return in_room(gate, wall, 1.4 * sizes.least)
    x, head, way = gate.point[0], sizes.arrow, -1 if gate.is_finish else 1
    size, edge = min(depth - _GAP, sizes.most), (maze.top if way > 0 else maze.bottom) + way * wall / 2
    middle = _picture_x(x, maze, span, size, (_RUN + _SHORT_OF) * head, _OUT * size * (way > 0))
    toward, height = 1 if middle > x else -1, edge + way * _SHAFT * head
    arrow = arrow_at(gate, (middle - toward * (size / 2 + _SHORT_OF * head), height), (toward, 0), head)
    (far_x, far_y), (dx, dy) = arrow.shaft[3], gate.outward
    turns_back = (far_x - x) * dx + (far_y - gate.point[1]) * dy < 0  # over the end of a slanting opening's own wall
    if turns_back or arrow.touches(gate, head, wall):
        return None
    beside = marker_of(gate, Box.at((middle, edge + way * (_GAP + size / 2)), size), arrow)
    # In a deep row, a first picture that has no corner stands over its opening, and not in the midst of the words.
    is_in_corner, lane = (middle - x) * (x - maze.center[0]) > 0, (_SHAFT + _SHORT_OF) * head
    size = min(depth - lane, sizes.most)
    middle = clamped(x, span[0] + size / 2, span[1] - size / 2)
    if is_in_corner or size < sizes.least or abs(middle - x) > 0.4 * size or gate.outward != (0, 1):
        return beside
    return marker_of(gate, Box.at((middle, edge + lane + size / 2), size), arrow_at(gate, (x, height), (0, 1), head))


def fit_between(
    diagram: Diagram, room: Box, above: PictureRow, below: PictureRow, pictures: PictureSizes, wall: float
) -> Fit | None:
    """Fits a maze that `runs_down`, with its pictures in the rows above and below it. The room includes both rows."""
    bounds, lane = diagram.bounds, _LANE * pictures.arrow
    top = max(pictures.least + _GAP, above.taken + lane)
    bottom = max(pictures.least + _GAP, below.taken + lane) if diagram.gates[1].outward else below.taken + 2 * _GAP
    height = room.height - top - bottom - wall
    if (scale := min((room.width - wall) / bounds.width, height / bounds.height)) <= 0:
        return None
    spare, maze = (height - scale * bounds.height) / 2, Transform(scale).box(bounds)
    at = Transform(scale, room.center[0] - maze.center[0], room.top - (top + spare) - wall / 2 - maze.top)
    start, finish = (
        _in_row(gate.scaled(scale), maze, (row.left - at.dx, row.right - at.dx), depth + spare, pictures, wall)
        for gate, row, depth in zip(diagram.gates, (above, below), (top, bottom))
    )
    return Fit(at, (start, finish), pictures.arrow) if start and finish else None
