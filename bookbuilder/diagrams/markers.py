"""Places what marks a maze's ends: an arrow at each, with its dot, star, picture or label, and its word.

Lengths are points, with the maze scaled but not yet moved.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import copysign, inf
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, along, between, direction, distance
from bookbuilder.base.lines import Cubic, length_of, on_cubic
from bookbuilder.diagrams.style import Gate

# In lengths of an arrow's head.
_OFF_THE_WALL, _INTO_HEAD, _ROUND_ARROW = 0.3, 0.9, 1.5  # its gap from an opening; its shaft's overlap; its width
_TO_WORD, _TO_SYMBOL, _TO_PICTURE = 2.3, 3.1, 2.8  # from an opening to a bare word, a dot or star, a picture's side
_SYMBOL, _SHORT_OF = 1.7, (0.4, 0.95)  # a dot's or star's size; how far from it a shaft ends, and a tip from its middle
_BESIDE_ARROW, _BETWEEN_ENDS = 0.75, 0.4  # the paper that is left there
_HALF_HEAD, _BESIDE_HEAD = 0.56, 0.3  # half the width of the head, and the paper that is left beside it
_LONGEST = 12  # the most that an arrow grows by, to reach room for a word

_BEND = 0.6  # how far a shaft leans into its bend
_ROUND_PICTURE = 4  # points
_WORD_GAP, _WORD_REACH = 0.3, 0.6  # of a word's height: the least and the most paper between it and its marker
# What counts against a place for a picture, beside the page that it costs: its distance from the opening and from the
# maze's middle, and how far it pushes the maze off the middle of the page.
_FAR, _OFF_CENTER, _PUSHED = 0.25, 0.02, 0.7


class Arrow(NamedTuple):
    shaft: Cubic  # from the opening out
    tip: Point
    heading: Point

    def touches(self, gate: Gate, head: float, wall: float) -> bool:
        """Whether it would touch anything that is drawn beyond its gate."""
        gap = _BESIDE_ARROW * head + wall / 2
        count = 2 + int(length_of(self.shaft) / gap)
        points = (on_cubic(self.shaft, n / count) for n in range(count + 1))
        line = [p for p in points if distance(p, gate.point) > 2 * gap] if gate.beyond else []
        back = along(self.tip, self.heading, -head)
        barbs = [along(back, side, _HALF_HEAD * head) for side in _sides(self.heading)]
        is_brushed = _is_near(barbs, gate.beyond, _BESIDE_HEAD * head + wall / 2)
        return is_brushed or (bool(line) and _is_near(line, gate.beyond, gap))


class Marker(NamedTuple):
    gate: Point
    outward: Point | None
    box: Box  # for the picture, label, dot or star; only a point where a word takes their place
    arrow: Arrow | None
    is_finish: bool
    label: str
    word: Box | None = None

    def extent(self, head: float) -> Box:
        """The box round its sign and its arrow, but not its word."""
        ends = [Box.at(p, _ROUND_ARROW * head) for p in self.arrow.shaft[::3]] if self.arrow else []
        return enclosing([self.box, *ends])


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes)
    xs, ys = lefts + rights, bottoms + tops
    return Box(min(xs), min(ys), max(xs), max(ys))


def marker_of(gate: Gate, box: Box, arrow: Arrow | None = None) -> Marker:
    return Marker(gate.point, gate.outward, box, arrow, gate.is_finish, gate.label)


def in_room(gate: Gate, wall: float, most: float) -> Marker:
    return marker_of(gate, Box.at(gate.point, min(1.25 * (gate.clearance - wall / 4), most)))


def arrow_at(gate: Gate, far: Point, onward: Point, head: float) -> Arrow:
    """An arrow whose shaft leaves the wall squarely, and is heading `onward` at its `far` end."""
    assert gate.outward
    outward = gate.outward
    near = along(gate.point, outward, _OFF_THE_WALL * head)
    if gate.is_finish:
        tip, heading, far = far, onward, along(far, onward, -_INTO_HEAD * head)
    else:
        tip, heading, near = near, (-outward[0], -outward[1]), along(near, outward, _INTO_HEAD * head)
    rise, run = ((far[0] - near[0]) * dx + (far[1] - near[1]) * dy for dx, dy in (outward, onward))
    lean = max(_BEND * rise, rise - run / 2) if onward != outward else rise / 3
    return Arrow((near, along(near, outward, lean), along(far, onward, -_BEND * run), far), tip, heading)


def _span(offset: float, half: float, speed: float) -> tuple[float, float]:
    """The first and last moment at which a point is within so much of something that moves along one axis."""
    if abs(speed) < 1e-6:
        return (-inf, inf) if abs(offset) < half else (inf, -inf)
    one, other = (offset - half) / speed, (offset + half) / speed
    return (one, other) if one < other else (other, one)


def moved_clear(box: Box, way: Point, dots: Iterable[Point], gap: float) -> Box:
    """The box, moved along that `way` to the first place where no dot is within the `gap` of it."""
    (x, y), wide, high, blocked = box.center, box.width / 2 + gap, box.height / 2 + gap, []
    (dx, dy), beside = way, wide * abs(way[1]) + high * abs(way[0])
    for a, b in [(a, b) for a, b in dots if abs((a - x) * dy - (b - y) * dx) <= beside]:  # the rest it passes by
        (x0, x1), (y0, y1) = _span(a - x, wide, dx), _span(b - y, high, dy)
        if max(x0, y0) < min(x1, y1):
            blocked.append((max(x0, y0), min(x1, y1)))
    out = 0.0
    for first, last in sorted(blocked):
        if first >= out:
            break
        out = max(out, last)
    return box.moved(*along((0, 0), way, out))


def _is_near(line: list[Point], dots: Iterable[Point], gap: float) -> bool:
    """Whether any dot is within the `gap` of a line, whose points are about that far apart."""
    left, bottom, right, top = Box.around(line).inset(-gap)
    near = [(a, b) for a, b in dots if left < a < right and bottom < b < top]
    return any((a - x) * (a - x) + (b - y) * (b - y) < gap * gap for a, b in near for x, y in line)


def _sides(outward: Point) -> tuple[Point, Point]:
    return (outward[1], -outward[0]), (-outward[1], outward[0])


@dataclass(frozen=True)
class MarkerPlacer:
    """Finds the places of a puzzle's markers, for one scale of its maze."""

    maze: Box
    is_shaped: bool
    frame: Box
    wall: float  # the heaviest that the walls may be
    head: float  # the length of an arrow's head
    picture: float  # the size of a picture or label, if the ends have one
    words: tuple[Point, ...]  # the sizes of the words for start and finish, if the ends have them

    @property
    def sign(self) -> float:
        """The size of the picture, label, dot or star; 0 where a word takes their place."""
        return self.picture or (0 if self.words else _SYMBOL * self.head)

    def markers(self, gates: Sequence[Gate]) -> tuple[Marker, ...]:
        """A marker for each gate. It keeps off the markers before it, and off the mouths of the gates after it."""
        taken = [Box.at(along(gate.point, gate.outward or (0, 0), self.head), self.head) for gate in gates]
        placed = []
        for number, gate in enumerate(gates):
            placed.append(self._best(gate, taken[:number] + taken[number + 1 :]))
            taken[number] = placed[-1].extent(self.head)
        if len(gates) == 2 and self._are_in_each_others_way(*placed):
            placed = [self._turned_away(gate, other) for gate, other in (gates, gates[::-1])]
        for number, size in enumerate(self.words):
            taken = [placed[1 - number].extent(self.head), *(marker.word for marker in placed if marker.word)]
            if not (named := self._with_word(gates[number], placed[number], size, taken)):
                return replace(self, words=()).markers(gates)
            placed[number] = named
        return tuple(placed)

    def _to_edge(self, outward: Point) -> float:
        """The distance from the middle of a sign to where its arrow ends."""
        return self.sign / 2 / max(map(abs, outward)) + _SHORT_OF[0] * self.head

    def _at(self, gate: Gate, center: Point, toward: Point, short_of: float) -> Marker:
        """A marker at that center, or further out if it is not free. Its arrow is heading `toward` it."""
        assert gate.outward
        gap = self.wall / 2 + (_ROUND_PICTURE if self.picture else self.head / 3)
        box = moved_clear(Box.at(center, self.sign), gate.outward, gate.beyond, gap)
        return marker_of(gate, box, arrow_at(gate, along(box.center, toward, -short_of), toward, self.head))

    def _aside(self, point: Point, outward: Point, toward: Point) -> Point:
        """The middle of a sign that stands to that side of its arrow."""
        spread = abs(outward[0]) + abs(outward[1])  # of an upright square, along a slanting way
        out = max(spread * self.sign / 2 + self.wall + 2, 0 if self.picture else _TO_SYMBOL * self.head)
        return along(along(point, outward, out), toward, self._to_edge(outward) + _TO_PICTURE * self.head)

    def _places(self, gate: Gate) -> Iterator[Marker]:
        """Markers straight ahead; and for a picture also beside the arrow, which leaves the maze more room."""
        assert gate.outward
        point, outward, head, to_edge = gate.point, gate.outward, self.head, self._to_edge(gate.outward)
        if not self.picture:
            ahead = _TO_SYMBOL * head + self.wall / 4 if self.sign else _TO_WORD * head
            short_of = _SHORT_OF[gate.is_finish] * head * bool(self.sign)
            for further in (0, 2 * head):
                yield self._at(gate, along(point, outward, ahead + further), outward, short_of)
            return
        for toward in () if gate.label else _sides(outward):  # a label there might seem to be the next opening's
            center = self._aside(point, outward, toward)
            if distance((beside := self._at(gate, center, toward, to_edge)).box.center, center) < self.picture / 2:
                yield beside
        yield self._at(gate, along(point, outward, to_edge + _TO_WORD * head), outward, to_edge)

    def _is_crossed(self, marker: Marker, gate: Gate) -> bool:
        return bool(marker.arrow and marker.arrow.touches(gate, self.head, self.wall))

    def _best(self, gate: Gate, taken: list[Box]) -> Marker:
        """The marker that is clear of all that is drawn or `taken`, and costs the maze the least room."""
        if not gate.outward:
            return in_room(gate, self.wall, 1.4 * self.picture or 4 * self.head)

        def cost(marker: Marker) -> tuple[bool, bool, float]:
            needed, center = enclosing([self.maze, *taken, marker.extent(self.head)]), marker.box.center
            over = max(needed.width / self.frame.width, needed.height / self.frame.height)
            pushed = max(abs(center[0] - self.maze.center[0]) + (marker.box.width - self.frame.width) / 2, 0)
            aside = _PUSHED * pushed + _FAR * distance(center, gate.point)
            aside += _OFF_CENTER * distance(center, self.maze.center)
            is_taken = any(map(marker.box.overlaps, taken))
            return self._is_crossed(marker, gate), is_taken, over + aside / self.frame.longer_side

        places = self._places(gate)
        nearest = next(places)
        if not (self.picture or gate.beyond or any(map(nearest.box.overlaps, taken))):
            return nearest  # as in most plain mazes: further off is no better
        return min((nearest, *places), key=cost)

    def _are_in_each_others_way(self, start: Marker, finish: Marker) -> bool:
        """Whether two markers crowd each other, as where a recorded maze ends beside its start."""
        if not (start.outward and finish.outward and start.box.width):
            return False
        face_alike = start.outward[0] * finish.outward[0] + start.outward[1] * finish.outward[1] > 0
        room = start.extent(self.head).inset(-_BETWEEN_ENDS * self.head)
        return face_alike and room.overlaps(finish.extent(self.head))

    def _turned_away(self, gate: Gate, other: Gate) -> Marker:
        """A marker on the side away from the other gate. A dot or star stays ahead if it would leave the frame."""
        assert gate.outward and other.outward
        outward = direction((0, 0), along(gate.outward, other.outward, 1))  # in a notch, their own ways would cross
        gate = gate._replace(outward=outward)
        toward = max(_sides(outward), key=lambda side: distance(along(gate.point, side, 1), other.point))
        turned = self._at(gate, self._aside(gate.point, outward, toward), toward, self._to_edge(outward))
        ahead = next(self._places(gate))
        room = enclosing([Box.at(self.maze.center, self.frame.width, self.frame.height), ahead.extent(self.head)])
        return turned if self.picture or room.overlaps(Box.at(turned.box.center, 0)) else ahead

    def _with_word(self, gate: Gate, marker: Marker, size: Point, taken: list[Box]) -> Marker | None:
        """The marker with a word of that size close by. Where that has no room, the arrow grows until it has."""
        if not (outward := marker.outward):  # a room is too small for a word, which then goes under the maze
            bottom = min(box.bottom for box in (self.maze, *taken))
            return marker._replace(word=Box.at((self.maze.center[0], bottom - (0.5 + _WORD_GAP) * size[1]), *size))
        short_of = self._to_edge(outward) * bool(self.picture)
        ahead = (along(gate.point, outward, short_of + (_TO_WORD + n) * self.head) for n in range(1, _LONGEST))
        longer = (self._at(gate._replace(outward=outward), center, outward, short_of) for center in ahead)
        for one in chain([marker], longer):
            if one is not marker and (self._is_crossed(one, gate) or any(map(one.extent(self.head).overlaps, taken))):
                continue
            if word := self._word_beside(gate, one, size, taken):
                return one._replace(word=word)
        return None

    def _word_beside(self, gate: Gate, marker: Marker, size: Point, taken: list[Box]) -> Box | None:
        """The place beside a marker or past it that adds least to the maze's room, if any is close by its sign.

        The first that is `taken` is the other end's marker.
        """
        assert gate.outward
        (dx, dy), (x, y), gap, extent = gate.outward, gate.point, _WORD_GAP * size[1], marker.extent(self.head)
        sign = marker.box if marker.box.width else Box.at(marker.box.center, _ROUND_ARROW * self.head)
        axis = int(abs(dx) > abs(dy))  # along the wall
        out, across = ((copysign(1, dx), 0), (0, 1)) if axis else ((0, copysign(1, dy)), (1, 0))

        def beside(box: Box, aside: float) -> Box:
            center = along(box.center, across, aside * (((box.width, box.height)[axis] + size[axis]) / 2 + gap))
            ahead = (center[0] - x) * dx + (center[1] - y) * dy - (size[0] * abs(dx) + size[1] * abs(dy)) / 2
            center = along(center, out, max(gap - ahead, 0) / max(abs(dx), abs(dy)))
            return moved_clear(Box.at(center, *size), out, gate.beyond, gap)

        def past(aside: float) -> Box:
            center = along(sign.center, out, ((sign.height, sign.width)[axis] + size[1 - axis]) / 2 + gap / 2)
            return moved_clear(Box.at(along(center, across, aside * size[axis] / 2), *size), out, gate.beyond, gap)

        def belongs(box: Box) -> bool:
            """Whether a word there is near its sign, with no line between, and the other end is further off."""
            steps = 1 + int(distance(sign.center, box.center) / gap)
            return (
                box.gap_to(sign) < min(_WORD_REACH * size[1], box.gap_to(taken[0]))
                and not any(map(box.overlaps, [extent, *taken]))
                and not _is_near([between(sign.center, box.center, n / steps) for n in range(steps)], gate.beyond, gap)
            )

        def cost(box: Box) -> tuple[int, float]:
            whole = enclosing([self.maze, box])
            return round((whole.width + whole.height) / size[1]), abs(box.center[axis] - self.maze.center[axis])

        places = list(filter(belongs, (beside(extent, -1), beside(extent, 1))))
        if self.is_shaped or not places:
            places += filter(belongs, (beside(sign, -1), beside(sign, 1), past(0), past(-0.6), past(0.6)))
        return min(places, key=cost, default=None)
