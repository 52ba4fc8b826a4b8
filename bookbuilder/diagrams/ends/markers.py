"""Fits a maze in its frame together with the arrows and pictures at its ends."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, along, direction, distance
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.diagrams.ends.arrows import Arrow, arrow
from bookbuilder.diagrams.ends.keeping_clear import stepped_clear, touches
from bookbuilder.diagrams.ends.words import legend_under, word_beside
from bookbuilder.diagrams.ways import Gate

# In lengths of an arrow's head: from an opening to a bare word, a dot or star, and the side of a picture.
_TO_WORD, _TO_SYMBOL, _TO_PICTURE = 2.3, 3.1, 2.8
_SYMBOL, _SHORT_OF = 1.7, (0.4, 0.95)  # its size; how far from it a shaft ends, and a tip from a star's middle
_BESIDE_ARROW, _BETWEEN_ENDS = 0.75, 0.4
_LONGEST = 12  # in lengths of its head: the most that an arrow grows by, to reach room for a word
_ROUND_PICTURE = 4  # points
# What counts against a place for a picture, beside the page that it costs: its distance from the opening and from the
# maze's middle, and how far it pushes the maze off the middle of the page.
_FAR, _OFF_CENTER, _PUSHED = 0.25, 0.02, 0.7


class Marker(NamedTuple):
    """In points, with the maze scaled but not yet moved."""

    gate: Point
    outward: Point | None
    box: Box  # for the picture, dot or star; only a point where a word takes their place
    arrow: Arrow | None = None
    is_finish: bool = False
    word: Box | None = None

    def extent(self, head: float) -> Box:
        """Without its word."""
        ends = [Box.at(p, 1.5 * head) for p in self.arrow.shaft[::3]] if self.arrow else []
        return Box.around(corner for box in (self.box, *ends) for corner in (box[:2], box[2:]))


class _Sizes(NamedTuple):
    wall: float
    arrow: float
    picture: float
    frame: Box
    words: tuple[Point, ...]

    @property
    def sign(self) -> float:
        """Of the picture, dot or star; 0 where a word takes their place."""
        return self.picture or (0 if self.words else _SYMBOL * self.arrow)


class _Opening(NamedTuple):
    point: Point
    outward: Point
    is_finish: bool
    dots: list[Point]  # what its marker must keep clear of


class Fit(NamedTuple):
    at: Transform
    markers: tuple[Marker, ...]
    arrow: float  # the length of an arrowhead


def fit(
    diagram: Diagram, frame: Box, arrow: float, pictures: float = 0, wall: float = 6, words: tuple[Point, ...] = ()
) -> Fit:
    """The largest that fits. With `arrow` 0 the ends are unmarked; `pictures` is their size, or 0.

    `wall` is the heaviest that the walls may be. `words` are the sizes of those for start and finish, if any.
    """
    sizes = _Sizes(wall, arrow, pictures, frame, words)
    return _largest(diagram, frame, wall, arrow, lambda scale: _markers(diagram, scale, sizes) if arrow else ())


def fit_answer(diagram: Diagram, frame: Box, symbol: float, wall: float) -> Fit:
    """It has no arrows: its route runs on to a dot and a star of that size."""

    def markers(scale: float) -> tuple[Marker, ...]:
        start, finish = (_route_end(gate, scale, symbol, wall) for gate in (diagram.start, diagram.finish))
        return start, finish._replace(is_finish=True)

    return _largest(diagram, frame, wall, 0, markers)


def in_room(gate: Gate, scale: float, wall: float, most: float) -> Marker:
    point = Transform(scale).point(gate.point)
    return Marker(point, None, Box.at(point, min(1.25 * (gate.clearance * scale - wall / 4), most)), is_finish=True)


def _dots(gate: Gate, scale: float) -> list[Point]:
    return [(x * scale, y * scale) for x, y in gate.beyond]


def _route_end(gate: Gate, scale: float, symbol: float, wall: float) -> Marker:
    if not gate.outward:
        return in_room(gate, scale, wall, 1.5 * symbol)
    point = Transform(scale).point(gate.point)
    box = Box.at(along(point, gate.outward, 0.55 * symbol + wall / 2), symbol)
    return Marker(point, gate.outward, stepped_clear(box, gate.outward, _dots(gate, scale), wall))


def _largest(
    diagram: Diagram, frame: Box, wall: float, arrow: float, markers_at: Callable[[float], tuple[Marker, ...]]
) -> Fit:
    bounds = diagram.bounds
    scale = min(max(frame.width - wall, 1) / bounds.width, max(frame.height - wall, 1) / bounds.height)
    for turn in range(60):
        maze, markers = Transform(scale).box(bounds), markers_at(scale)
        boxes = [maze.inset(-wall / 2), *(box for m in markers for box in (m.extent(arrow), m.word) if box)]
        whole = Box.around(corner for box in boxes for corner in (box[:2], box[2:]))
        over = max((whole.width - frame.width) / maze.width, (whole.height - frame.height) / maze.height)
        if over < 1e-6:
            break
        scale *= max(1 - over - 0.001 * turn, 0.5)
    # The maze itself is centered, as far as its markers let it be.
    dx = min(max(frame.center[0] - maze.center[0], frame.left - whole.left), frame.right - whole.right)
    dy = min(max(frame.center[1] - maze.center[1], frame.bottom - whole.bottom), frame.top - whole.top)
    return Fit(Transform(scale, dx, dy), markers, arrow)


def _markers(diagram: Diagram, scale: float, sizes: _Sizes) -> tuple[Marker, ...]:
    mouth = along(Transform(scale).point(diagram.finish.point), diagram.finish.outward or (0, 0), sizes.arrow)
    start = _marker(diagram, diagram.start, False, scale, sizes, Box.at(mouth, sizes.arrow))
    placed = [start, _marker(diagram, diagram.finish, True, scale, sizes, start.extent(sizes.arrow))]
    if _are_in_each_others_way(start, placed[1], sizes):
        placed = [_turned_away(diagram, scale, sizes, one, other) for one, other in (placed, placed[::-1])]
    for number, size in enumerate(sizes.words):
        taken = [placed[1 - number].extent(sizes.arrow), *(marker.word for marker in placed if marker.word)]
        if not (named := _with_word(diagram, scale, sizes, placed[number], size, taken)):
            return _markers(diagram, scale, sizes._replace(words=()))
        placed[number] = named
    return tuple(placed)


def _with_word(
    diagram: Diagram, scale: float, sizes: _Sizes, marker: Marker, size: Point, taken: list[Box]
) -> Marker | None:
    """A word never leaves its marker. Where it has no room, the arrow grows until it has."""
    if not marker.outward:
        return marker._replace(word=legend_under(diagram, scale, size, taken))
    gate, head = diagram.finish if marker.is_finish else diagram.start, sizes.arrow
    opening = _Opening(marker.gate, marker.outward, marker.is_finish, _dots(gate, scale))
    short_of = _to_edge(opening.outward, sizes) * bool(sizes.picture)
    ahead = (along(marker.gate, opening.outward, short_of + (_TO_WORD + n) * head) for n in range(1, _LONGEST))
    longer = (_marker_at(opening, sizes, center, opening.outward, short_of) for center in ahead)
    for one in chain([marker], longer):
        extent, sign = one.extent(head), one.box if one.box.width else Box.at(one.box.center, 1.5 * head)
        if one is not marker and (_is_crossed(one, opening.dots, sizes) or any(map(extent.overlaps, taken))):
            continue
        if word := word_beside(diagram, scale, gate, extent, sign, size, taken):
            return one._replace(word=word)
    return None


def _is_crossed(marker: Marker, dots: list[Point], sizes: _Sizes) -> bool:
    """Whether its arrow would touch what is drawn."""
    assert marker.arrow
    gap = _BESIDE_ARROW * sizes.arrow + sizes.wall / 2
    line = [p for p in marker.arrow.points(gap) if distance(p, marker.gate) > 2 * gap] if dots else []
    return bool(line) and touches(line, dots, gap)


def _are_in_each_others_way(start: Marker, finish: Marker, sizes: _Sizes) -> bool:
    """A recorded maze may end beside its start."""
    if not (start.outward and finish.outward and start.box.width):
        return False
    face_alike = start.outward[0] * finish.outward[0] + start.outward[1] * finish.outward[1] > 0
    room = start.extent(sizes.arrow).inset(-_BETWEEN_ENDS * sizes.arrow)
    return face_alike and room.overlaps(finish.extent(sizes.arrow))


def _turned_away(diagram: Diagram, scale: float, sizes: _Sizes, marker: Marker, other: Marker) -> Marker:
    """A dot or star stays straight ahead where it would else stand outside the frame, and so cost the maze room."""
    assert marker.outward and other.outward
    outward = direction((0, 0), along(marker.outward, other.outward, 1))  # in a notch, their own ways would cross
    dots = _dots(diagram.finish if marker.is_finish else diagram.start, scale)
    toward = max(_sides(outward), key=lambda side: distance(along(marker.gate, side, 1), other.gate))
    opening = _Opening(marker.gate, outward, marker.is_finish, dots)
    turned = _marker_at(opening, sizes, _aside(opening, sizes, toward), toward, _to_edge(outward, sizes))
    ahead = next(_places(opening, sizes))
    frame = Box.at(Transform(scale).point(diagram.bounds.center), sizes.frame.width, sizes.frame.height)
    room = Box.around([*frame.corners, *ahead.extent(sizes.arrow).corners])
    return turned if sizes.picture or room.overlaps(Box.at(turned.box.center, 0)) else ahead


def _sides(outward: Point) -> tuple[Point, Point]:
    return (outward[1], -outward[0]), (-outward[1], outward[0])


def _to_edge(outward: Point, sizes: _Sizes) -> float:
    """From the middle of a picture or symbol to where its arrow ends."""
    return sizes.sign / 2 / max(map(abs, outward)) + _SHORT_OF[0] * sizes.arrow


def _marker_at(opening: _Opening, sizes: _Sizes, center: Point, toward: Point, short_of: float) -> Marker:
    """Or further out, where that place is not free. Its arrow is heading `toward` it."""
    point, outward, is_finish, dots = opening
    gap = sizes.wall / 2 + (_ROUND_PICTURE if sizes.picture else sizes.arrow / 3)
    box = stepped_clear(Box.at(center, sizes.sign), outward, dots, gap)
    far = along(box.center, toward, -short_of)
    return Marker(point, outward, box, arrow(point, outward, far, toward, sizes.arrow, is_finish), is_finish)


def _aside(opening: _Opening, sizes: _Sizes, toward: Point) -> Point:
    """The middle of a picture or symbol that stands to that side of its arrow."""
    spread = abs(opening.outward[0]) + abs(opening.outward[1])  # of an upright square, along a slanting way
    out = max(spread * sizes.sign / 2 + sizes.wall + 2, 0 if sizes.picture else _TO_SYMBOL * sizes.arrow)
    run = _to_edge(opening.outward, sizes) + _TO_PICTURE * sizes.arrow
    return along(along(opening.point, opening.outward, out), toward, run)


def _places(opening: _Opening, sizes: _Sizes) -> Iterator[Marker]:
    """Straight ahead; and for a picture also beside the arrow, which leaves more of the page to the maze."""
    (point, outward, is_finish, _), head, marker = opening, sizes.arrow, partial(_marker_at, opening, sizes)
    if not sizes.picture:
        ahead = _TO_SYMBOL * head + sizes.wall / 4 if sizes.sign else _TO_WORD * head
        short_of = _SHORT_OF[is_finish] * head * bool(sizes.sign)
        for further in (0, 2 * head):
            yield marker(along(point, outward, ahead + further), outward, short_of)
        return
    to_edge = _to_edge(outward, sizes)
    for toward in _sides(outward):
        center = _aside(opening, sizes, toward)
        if distance((beside := marker(center, toward, to_edge)).box.center, center) < sizes.picture / 2:
            yield beside
    yield marker(along(point, outward, to_edge + _TO_WORD * head), outward, to_edge)


def _marker(diagram: Diagram, gate: Gate, is_finish: bool, scale: float, sizes: _Sizes, taken: Box) -> Marker:
    """It keeps off the room that the other end has `taken`."""
    if not gate.outward:
        return in_room(gate, scale, sizes.wall, 1.4 * sizes.picture or 4 * sizes.arrow)
    point, dots, maze = Transform(scale).point(gate.point), _dots(gate, scale), Transform(scale).box(diagram.bounds)
    size = max(sizes.frame.width, sizes.frame.height)
    whole = [corner for box in (maze, taken) for corner in (box[:2], box[2:])]

    def cost(marker: Marker) -> tuple[bool, bool, float]:
        extent = marker.extent(sizes.arrow)
        needed = Box.around([*whole, extent[:2], extent[2:]])
        over = max(needed.width / sizes.frame.width, needed.height / sizes.frame.height)
        pushed = max(abs(marker.box.center[0] - maze.center[0]) + (marker.box.width - sizes.frame.width) / 2, 0)
        aside = (
            _PUSHED * pushed
            + _FAR * distance(marker.box.center, point)
            + _OFF_CENTER * distance(marker.box.center, maze.center)
        )
        return _is_crossed(marker, dots, sizes), marker.box.overlaps(taken), over + aside / size

    places = _places(_Opening(point, gate.outward, is_finish, dots), sizes)
    nearest = next(places)
    if not (sizes.picture or dots or nearest.box.overlaps(taken)):  # as in most plain mazes: further off is no better
        return nearest
    return min((nearest, *places), key=cost)
