"""The words for start and finish, in a theme that has them. Each is on a white plate at its clearing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from bookbuilder.base.geometry import Box, Point, between, distance
from bookbuilder.catalog.colors import BLACK, WHITE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.views.scenic.page import ScenePage

_HEIGHT, _SIDES, _CORNER, _RIM = 1.4, 0.35, 0.35, 0.07  # of a plate, in sizes of its type
# In half sides of a clearing, from its middle: to the near edge of a plate, and sideways to a plate's middle.
_GAPS = [step / 10 for step in range(8, -4, -1)]
_SHIFTS = (0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6)
_ABOVE, _ASIDE = 0.15, 0.3  # what a place above the middle costs, and each half side of a shift: as so much less gap
_FROM_SIGN = 2  # points
_FROM_WAY = 0.75  # in widths of a way, from its middle: so its edge shows too


def _dotted(line: Sequence[Point], spacing: float) -> Iterator[Point]:
    for a, b in pairwise(line):
        steps = 1 + int(distance(a, b) / spacing)
        yield from (between(a, b, step / steps) for step in range(steps + 1))


def _kept_clear(page: ScenePage, ends: Sequence[Mark]) -> list[Box]:
    """Boxes over the ways and the tokens, and over the arrow, dot and star among the marks of the ends."""
    ways = page.ways
    ways_in = ([mouth.point, between(mouth.point, at, 0.5)] for mouth, at in zip(ways.mouths, ways.land.clearings))
    dots = (dot for line in (*ways.runs, *ways_in) for dot in _dotted(line, ways.width))
    pads = (Box.at(spot.center, 2 * spot.room) for spot in page.entry.diagram.tokens.spots)
    pointers = (mark for mark in ends if isinstance(mark, Path) and mark.fill == page.pointer)
    corners = (mark.at.point(point) for mark in pointers for point in paths.points_of(mark.data.numbers))
    signs = (Box.at(page.at.inverse.point(corner), 2 * _FROM_SIGN / page.at.scale) for corner in corners)
    return [*(Box.at(dot, 2 * _FROM_WAY * ways.width) for dot in dots), *pads, *signs]


def _plates(page: ScenePage, words: Sequence[str], taken: Sequence[Box]) -> list[Box]:
    """The plates of those two words, in the mesh's units; or none, unless both have room.

    Each is as far from the middle of its clearing as it can be without hiding a way, so that it hides little of what
    stands there.
    """
    tag, half, frame = page.design.type.tag, page.land.clearing, page.frame
    places = sorted(product(_GAPS, (-1, 1), _SHIFTS), key=lambda p: _ABOVE * (p[1] > 0) + _ASIDE * abs(p[2]) - p[0])
    plates = list[Box]()
    for word, (x, y) in zip(words, page.land.clearings):
        width, height = (tag.width(word) + 2 * _SIDES * tag.size) / page.at.scale, _HEIGHT * tag.size / page.at.scale
        reach = Box.at((x, y), 2 * half + width, 2 * (half + height))
        near = [*filter(reach.overlaps, taken), *plates]
        boxes = (
            Box.at((x + shift * half, y + up * (gap * half + height / 2)), width, height) for gap, up, shift in places
        )
        inside = (box for box in boxes if Box.around(box.corners + frame.corners) == frame)
        if not (plate := next((box for box in inside if not any(map(box.overlaps, near))), None)):
            return []
        plates.append(plate)
    return plates


def with_words(page: ScenePage, ends: list[Mark]) -> list[Mark]:
    """The marks of a page's ends, and their words unless it is an answer.

    A plate has a dark rim, since it may lie across that of its clearing.
    """
    design, marks = page.design, list(ends)
    if page.look.quiet or not design.theme.maze_page.end_words:
        return marks
    tag, words = design.type.tag, (design.words["start"], design.words["finish"])
    for word, box in zip(words, map(page.at.box, _plates(page, words, _kept_clear(page, ends)))):
        marks.append(Path(paths.rounded(box, _CORNER * tag.size), WHITE, Stroke(BLACK, _RIM * tag.size)))
        marks += tag.label(word, box)
    return marks
