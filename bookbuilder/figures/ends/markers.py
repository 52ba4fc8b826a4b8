"""Fits a maze in its frame together with the arrows and pictures at its ends."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, along, distance
from bookbuilder.figures.ends.arrows import Arrow, arrow
from bookbuilder.figures.ends.keeping_clear import stepped_clear, touches
from bookbuilder.figures.ends.words import legend_under, word_beside
from bookbuilder.figures.figure import Figure
from bookbuilder.figures.ways import Gate

# In lengths of an arrow's head: from an opening to a bare word, a dot or star, and the side of a picture.
_TO_WORD, _TO_SYMBOL, _TO_PICTURE = 2.3, 3.1, 2.8
_SYMBOL, _SHORT_OF = 1.7, (0.4, 0.95)  # its size; how far from it a shaft ends, and a tip from a star's middle
_BESIDE_ARROW = 0.75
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
    sizes = _Sizes(wall, arrow, pictures, frame, words)
    return _largest(figure, frame, wall, arrow, lambda scale: _markers(figure, scale, sizes) if arrow else ())


def fit_answer(figure: Figure, frame: Box, symbol: float, wall: float) -> Fit:
    """It has no arrows: its route runs on to a dot and a star of that size."""

    def markers(scale: float) -> tuple[Marker, ...]:
        start, finish = (_route_end(gate, scale, symbol, wall) for gate in (figure.start, figure.finish))
        return start, finish._replace(is_finish=True)

    return _largest(figure, frame, wall, 0, markers)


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
    figure: Figure, frame: Box, wall: float, arrow: float, markers_at: Callable[[float], tuple[Marker, ...]]
) -> Fit:
    bounds = figure.bounds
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


def _markers(figure: Figure, scale: float, sizes: _Sizes) -> tuple[Marker, ...]:
    mouth = along(Transform(scale).point(figure.finish.point), figure.finish.outward or (0, 0), sizes.arrow)
    start = _marker(figure, figure.start, False, scale, sizes, Box.at(mouth, sizes.arrow))
    placed = [start, _marker(figure, figure.finish, True, scale, sizes, start.extent(sizes.arrow))]
    for number, size in enumerate(sizes.words):
        taken = [placed[1 - number].extent(sizes.arrow), *(marker.word for marker in placed if marker.word)]
        if (marker := placed[number]).outward:
            word = word_beside(
                figure, scale, (figure.start, figure.finish)[number], marker.extent(sizes.arrow), size, taken
            )
        else:
            word = legend_under(figure, scale, size, taken)
        placed[number] = marker._replace(word=word)
    return tuple(placed)


def _places(point: Point, outward: Point, is_finish: bool, sizes: _Sizes, dots: list[Point]) -> Iterator[Marker]:
    """Straight ahead; and for a picture also beside the arrow, which leaves more of the page to the maze."""
    wall, head, picture, _, words = sizes
    size = picture or (0 if words else _SYMBOL * head)
    spread = abs(outward[0]) + abs(outward[1])  # of an upright square, along a slanting way

    def marker(center: Point, toward: Point, short_of: float) -> Marker:
        gap = wall / 2 + (_ROUND_PICTURE if picture else head / 3)
        box = stepped_clear(Box.at(center, size), outward, dots, gap)
        far = along(box.center, toward, -short_of)
        return Marker(point, outward, box, arrow(point, outward, far, toward, head, is_finish), is_finish)

    if not picture:
        ahead = _TO_SYMBOL * head + wall / 4 if size else _TO_WORD * head
        for further in (0, 2 * head):  # a recorded maze may end beside its start
            yield marker(along(point, outward, ahead + further), outward, _SHORT_OF[is_finish] * head * bool(size))
        return
    to_edge = size / 2 / max(map(abs, outward)) + _SHORT_OF[0] * head
    for toward in ((outward[1], -outward[0]), (-outward[1], outward[0])):
        center = along(point, outward, spread * size / 2 + wall + 2)
        center = along(center, toward, to_edge + _TO_PICTURE * head)
        if distance((beside := marker(center, toward, to_edge)).box.center, center) < size / 2:
            yield beside
    yield marker(along(point, outward, to_edge + _TO_WORD * head), outward, to_edge)


def _marker(figure: Figure, gate: Gate, is_finish: bool, scale: float, sizes: _Sizes, taken: Box) -> Marker:
    """It keeps off the room that the other end has `taken`."""
    if not gate.outward:
        return in_room(gate, scale, sizes.wall, 1.4 * sizes.picture or 4 * sizes.arrow)
    point, dots, maze = Transform(scale).point(gate.point), _dots(gate, scale), Transform(scale).box(figure.bounds)
    gap, size = _BESIDE_ARROW * sizes.arrow + sizes.wall / 2, max(sizes.frame.width, sizes.frame.height)
    whole = [corner for box in (maze, taken) for corner in (box[:2], box[2:])]

    def cost(marker: Marker) -> tuple[bool, bool, float]:
        assert marker.arrow
        extent = marker.extent(sizes.arrow)
        line = [p for p in marker.arrow.points(gap) if distance(p, point) > 2 * gap] if dots else []
        needed = Box.around([*whole, extent[:2], extent[2:]])
        over = max(needed.width / sizes.frame.width, needed.height / sizes.frame.height)
        pushed = max(abs(marker.box.center[0] - maze.center[0]) + (marker.box.width - sizes.frame.width) / 2, 0)
        aside = (
            _PUSHED * pushed
            + _FAR * distance(marker.box.center, point)
            + _OFF_CENTER * distance(marker.box.center, maze.center)
        )
        return bool(line) and touches(line, dots, gap), marker.box.overlaps(taken), over + aside / size

    places = _places(point, gate.outward, is_finish, sizes, dots)
    nearest = next(places)
    if not (sizes.picture or dots or nearest.box.overlaps(taken)):  # as in most plain mazes: further off is no better
        return nearest
    return min((nearest, *places), key=cost)
