"""The small things that many pages share: folios, running heads, badges, stars, lines to write on."""

from collections.abc import Sequence
from functools import cache

from bookbuilder.catalog.colors import BLACK, MID, WHITE, Ink
from bookbuilder.errors import joined
from bookbuilder.geometry import Box, Point, Transform
from bookbuilder.layout import paths
from bookbuilder.layout.look import Look
from bookbuilder.layout.puzzles import Puzzle
from bookbuilder.layout.slots import bands
from bookbuilder.layout.text import Type
from bookbuilder.marks import Mark, Path, Stroke
from bookbuilder.maze.rating import LEVELS, level_of

RULE = 0.8
_METER = Box.at((0, 0), 600, 100)


def rule(left: float, right: float, y: float, ink: Ink = BLACK, weight: float = RULE) -> Path:
    return Path(paths.line((left, y), (right, y)), stroke=Stroke(ink, weight, "butt"))


def dotted(data: str, ink: Ink, weight: float, spacing: float) -> Path:
    return Path(data, stroke=Stroke(ink, weight, dash=(0.01, spacing)))


def outer_side(look: Look, number: int) -> str:
    return "right" if look.binds_left(number) else "left"


def folio(look: Look, live: Box, number: int) -> list[Mark]:
    return look.tag.label(str(number), bands(look, live).foot, outer_side(look, number))


def running_head(look: Look, live: Box, number: int, section: str) -> list[Mark]:
    """The book's title on the verso, the section's on the recto."""
    box = bands(look, live, answers=True).head
    text = look.note.shortened(section if number % 2 else look.book.title, box.width)
    return look.note.label(text, box, outer_side(look, number))


def badge_width(kind: Type, text: str, diameter: float) -> float:
    return max(diameter, kind.times(0.8).width(text) + 0.3 * diameter)


def badge(kind: Type, text: str, center: Point, diameter: float, ink: Ink) -> list[Mark]:
    """A number in a disc, which stretches for one that is too long."""
    box = Box.at(center, badge_width(kind, text, diameter), diameter)
    return [Path(paths.rounded(box, diameter), ink), *kind.label(text, box.inset(0.12 * diameter, 0), ink=WHITE)]


def level_name(look: Look, rating: float) -> str:
    return look.words[LEVELS[level_of(rating) - 1]]


def level_range(look: Look, some: Sequence[Puzzle]) -> str:
    ratings = [puzzle.maze.rating for puzzle in some]
    return joined(" – ", *dict.fromkeys(level_name(look, rating) for rating in (min(ratings), max(ratings))))


def meter_width(size: float) -> float:
    return len(LEVELS) * size * 1.12


@cache
def _meter_marks(stars: bool, mirrored: bool, level: int) -> tuple[str, str]:
    """Those filled, and all six, in a row 600 long."""
    centers = [tile.center for tile in _METER.tiles(len(LEVELS), 1, 0, mirrored)]
    shapes = [paths.star(center, 43) if stars else paths.circle(center, 30) for center in centers]
    return "".join(shapes[:level]), "".join(shapes)


def meter(look: Look, rating: float, box: Box, ink: Ink) -> list[Mark]:
    """Six stars or dots across the box, as many of them filled as the level."""
    filled, every = _meter_marks(look.is_round, look.right_to_left, level_of(rating))
    at, bounds = Transform(box.width / _METER.width, *box.center), _METER.inset(-50)
    return [Path(filled, ink, at=at, shared=bounds), Path(every, None, Stroke(ink, RULE), at, bounds)]


def write_on(look: Look, kind: Type, phrase: str, box: Box) -> list[Mark]:
    """A word, then a line to write on."""
    word = look.words[phrase]
    label, line = look.split(box, min(kind.width(word) + 1, 0.6 * box.width), 5)
    return [*kind.label(word, label, look.start), rule(line.left, line.right, box.center[1] - 0.42 * kind.size, MID)]


def heading(look: Look, text: str, body: Box) -> tuple[list[Mark], Box]:
    """A page's heading, and the room under it."""
    size = look.heading.size
    marks = look.heading.times(0.85).label(text, body.head(2 * size), ink=look.accent())
    if not look.is_round:
        x, y = body.center[0], body.top - 2.15 * size
        marks.append(rule(x - size, x + size, y, look.accent(), 1.2))
    return marks, body.less(top=(2.2 if look.is_round else 3) * size)
