"""The words for start and finish, in a theme that has them. Each is on a white plate at its clearing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import hypot

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Point, between, distance
from bookbuilder.catalog.colors import BLACK, WHITE
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke, Text
from bookbuilder.views.scenic.ends import arrow_marks, start_arrow
from bookbuilder.views.scenic.page import ScenePage

_HEIGHT, _SIDES, _CORNER, _RIM = 1.4, 0.35, 0.35, 0.07  # of a plate, in sizes of its type
_GAPS = [step / 10 for step in range(8, -2, -1)]  # in half sides of a clearing, from its middle to a plate
# The directions from there, across and up, and what each costs: as much as so much less gap.
_DIRECTIONS = {(0, -1): 0, (0, 1): 0.15, (1, -1): 0.25, (-1, -1): 0.25, (1, 1): 0.3, (-1, 1): 0.3}
_FROM_WAY = 0.75  # in widths of a way, from its middle: so its edge shows too
_MOST_VERGE = 2  # millimeters of a Letter page: that is enough for the edge of the widest


def _dotted(line: Sequence[Point], spacing: float) -> Iterator[Point]:
    for a, b in pairwise(line):
        steps = 1 + int(distance(a, b) / spacing)
        yield from (between(a, b, step / steps) for step in range(steps + 1))


def _kept_clear(page: ScenePage) -> list[Box]:
    """Boxes over the ways, the arrow and the tokens."""
    ways = page.ways
    ways_in = ([mouth.point, between(mouth.point, at, 0.5)] for mouth, at in zip(ways.mouths, ways.land.clearings))
    dots = (dot for line in (*ways.runs, *ways_in) for dot in _dotted(line, ways.width / 2))
    pads = (Box.at(spot.center, 2 * spot.room) for spot in page.entry.diagram.tokens.spots)
    reach = min(_FROM_WAY * ways.width, ways.width / 2 + _MOST_VERGE * ways.land.millimeter)
    return [*(Box.at(dot, 2 * reach) for dot in dots), *pads, Box.around(start_arrow(ways))]


def _middles(page: ScenePage, ends: Sequence[Mark]) -> list[Point]:
    """The middles of the pictures, or of the dot and the star among those marks, which a view may put elsewhere."""
    arrow, (start, finish) = arrow_marks(page), page.land.clearings
    signs = (mark for mark in ends if isinstance(mark, Path) and mark.fill == page.pointer and mark not in arrow)
    corners = [page.at.inverse.point(mark.at.point(p)) for mark in signs for p in paths.points_of(mark.data.numbers)]
    parted = ([p for p in corners if distance(p, a) < distance(p, b)] for a, b in ((start, finish), (finish, start)))
    return [Box.around(own).center if own and not page.pair else at for own, at in zip(parted, (start, finish))]


def _places(plate: Box, half_side: float) -> Iterator[Box]:
    """Places round the middle of a clearing for a plate that lies there, the outermost first."""
    for gap, (across, up) in sorted(product(_GAPS, _DIRECTIONS), key=lambda one: _DIRECTIONS[one[1]] - one[0]):
        further = gap * half_side / hypot(across, up)
        yield plate.moved(across * (further + plate.width / 2), up * (further + plate.height / 2))


def _plates(page: ScenePage, words: Sequence[str], ends: Sequence[Mark]) -> list[Box]:
    """The plates of those two words, in the mesh's units; or none, unless both have room.

    Each hides no way, and as little as it can of what stands in its clearing.
    """
    tag, frame, taken, plates = page.design.type.tag, page.frame, _kept_clear(page), list[Box]()
    for word, middle in zip(words, _middles(page, ends)):
        width, height = tag.width(word) + 2 * _SIDES * tag.size, _HEIGHT * tag.size
        places = list(_places(Box.at(middle, width / page.at.scale, height / page.at.scale), page.land.clearing))
        reach = Box.around(corner for box in places for corner in box.corners)
        near = [*filter(reach.overlaps, taken), *plates]
        inside = (box for box in places if Box.around(box.corners + frame.corners) == frame)
        if not (plate := next((box for box in inside if not any(map(box.overlaps, near))), None)):
            return []
        plates.append(plate)
    return plates


def has_words(page: ScenePage) -> bool:
    """Whether its theme gives a page's ends their words."""
    measures = page.design.theme.maze_page
    return measures.end_words or (measures.first_end_words and page.entry.order.is_among_first)


def with_words(page: ScenePage, ends: list[Mark]) -> list[Mark]:
    """The marks of a page's ends, and their words unless it is an answer or they are words themselves.

    A plate has a dark rim, since it may lie across that of its clearing.
    """
    design, marks = page.design, list(ends)
    if page.look.quiet or any(isinstance(mark, Text) for mark in ends) or not has_words(page):
        return marks
    tag, words = design.type.tag, (design.words["start"], design.words["finish"])
    for word, box in zip(words, map(page.at.box, _plates(page, words, ends))):
        marks.append(Path(paths.rounded(box, _CORNER * tag.size), WHITE, Stroke(BLACK, max(_RIM * tag.size, THINNEST))))
        marks += tag.label(word, box)
    return marks
