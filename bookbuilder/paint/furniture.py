"""What many pages share: ornaments, folios, running heads, footers, badges, meters, lines to write on, and stacks."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData, strokes
from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.catalog.colors import BLACK, MID, WHITE, Ink, grey
from bookbuilder.marks.marks import Group, Mark, Path, Stroke, Text, moved
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import level_name
from bookbuilder.plan.placing.heading import Paragraph
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.placing.tiles import bands, footer_line
from bookbuilder.puzzles.rating import LEVELS

RULE, HEAVY_RULE = 0.8, 1.2  # points
_GAP = 5  # points between a word and the line or meter beside it
_METER, _STAR_RADIUS, _DOT_RADIUS = Box.at((0, 0), 600, 100), 43, 30  # in the units that a meter is stored in
_METER_PITCH = 1.12  # from one star to the next, in sizes of a star
_LINE_DROP = 0.42  # ems from the middle of a word down to the line after it
_NAME_LIFT = 0.26  # ems from a line to the baseline of the name on it: the tail of a g stays clear
_NAME_SQUEEZE = 0.55  # the share of its size that a name shrinks to before it wraps
_NAME_SHARE, _LONG_NAME_SHARE = 0.62, 0.74  # of the width of a worksheet's head
_TITLE_LEADING = 1.2  # type with more leading is text for reading
# Shrinking cannot save a text that is near its smallest size, or has many letters.
_NEAR_SMALLEST, _MANY_LETTERS = 0.6, 200

# The pattern's tile, which repeats both ways, row by row: 1 is a wall right of a cell, 2 a wall above it, 3 both.
# It is fixed so that a reprint has the same ornaments and carves nothing. Each `shift` starts at another cell.
_TILE = """
    301022322102121210211221 033102221130231111112101 302310031212222311103032 230231211030102211110302
    222211111121230230322310 022232311203222111022233 310010112130211211110202 111103223223032231112122
    121130222221222211122221 211211201022302231222213 232123031102121031030230 101101123231223022303221
    032232301023010302122223 030222231022311110302221 303030223101122312230232 031023022232102121102201
    103102301201111103030231 110330232131121111103011 111011022303111232310331 122323222101111220232221
    210030030311111010210213 231303223031212312311202 110230221212230322112130 112223023030302023221223
""".split()  # noqa: SIM905
_RIGHT, _ABOVE = 1, 2
_ROUNDING = 0.36  # of a cell
_EMBLEM_CELLS, _EMBLEM_WEIGHT = 7, 0.14  # cells across, and the walls' share of a cell
_EMBLEM_SHIFT = 3  # so that it does not repeat the border on its page


def rule(left: float, right: float, y: float, ink: Ink = BLACK, weight: float = RULE) -> Path:
    return Path(paths.line((left, y), (right, y)), stroke=Stroke(ink, weight, "butt"))


def dotted(data: PathData, ink: Ink, weight: float, spacing: float) -> Path:
    return Path(data, stroke=Stroke(ink, weight, dash=(0.01, spacing)))


@lru_cache(maxsize=32)
def pattern(
    box: Box, cell: float, ink: Ink, rounded: bool, shift: int = 0, border: int = 0, weight: float = 0.2
) -> Path:
    """Fills the box with a maze-like pattern of cells of about that size; or only a `border` so many cells deep.

    `weight` is the walls' share of a cell.
    """
    columns, rows = max(1, round(box.width / cell)), max(1, round(box.height / cell))
    pen = Stroke(ink, max(1, weight * cell), "round" if rounded else "square", "round" if rounded else "miter")
    inner = box.inset(pen.width / 2)
    across, up = 100 * inner.width / columns, 100 * inner.height / rows

    def point(x: int, y: int) -> Point:
        return round(x * across), round(y * up)

    def shows(x: float, y: float) -> bool:
        return not border or min(x, y, columns - x, rows - y) <= border

    def is_frame(line: int, lines: int, step: int, steps: int) -> bool:
        """Whether a wall on a line, at a step along it, is part of the outer frame or of the border's inner one."""
        inward = min(line, lines - line)
        return inward == 0 or inward == border < min(step, steps - step + 1)

    segments = []
    for y in range(rows + 1):
        for x in range(columns + 1):
            walls = int(_TILE[(y - 1 + 7 * shift) % len(_TILE)][(x - 1 + 5 * shift + shift // len(_TILE)) % len(_TILE)])
            if y and shows(x, y - 0.5) and (walls & _RIGHT or is_frame(x, columns, y, rows)):
                segments.append((point(x, y - 1), point(x, y)))
            if x and shows(x - 0.5, y) and (walls & _ABOVE or is_frame(y, rows, x, columns)):
                segments.append((point(x - 1, y), point(x, y)))
    lines = strokes(segments, {}, rounding=_ROUNDING * across * rounded)
    return Path(lines, stroke=pen, at=Transform(0.01, inner.left, inner.bottom))


def ornament_ink(design: Design, index: int) -> Ink:
    return design.inks.accent(index) if design.inks.in_color else grey(design.theme.ornament.black)


def emblem(design: Design, box: Box, index: int) -> Mark:
    """A small square of the pattern, in the middle of the box."""
    side, ink, rounded = min(box.width, box.height), design.inks.accent(index), design.theme.ornament.rounded
    square = Box.at(box.center, side)
    return pattern(square, side / _EMBLEM_CELLS, ink, rounded, index + _EMBLEM_SHIFT, weight=_EMBLEM_WEIGHT)


def folio(design: Design, live: Box, number: int) -> list[Mark]:
    outer = "right" if design.page.binds_left(number) else "left"
    return design.type.tag.label(str(number), bands(design, live).foot, outer)


def running_head(design: Design, live: Box, number: int, section: str) -> list[Mark]:
    """The book's title on the verso, the section's on the recto."""
    box = bands(design, live, answers=True).head
    text = design.type.note.shortened(section if number % 2 else design.book.title, box.width)
    return design.type.note.label(text, box, "right" if design.page.binds_left(number) else "left")


def paragraph_marks(design: Design, paragraph: Paragraph, chapter: int = 0) -> list[Mark]:
    ink = design.inks.accent(chapter) if paragraph.is_loud else BLACK
    return paragraph.kind.block(paragraph.text, paragraph.box, paragraph.align, ink=ink).marks


def footer_marks(design: Design, live: Box) -> list[Mark]:
    line = footer_line(design, live)
    return paragraph_marks(design, line) if line else []


def badge_width(font: Type, text: str, diameter: float) -> float:
    shrunk, padding = font.times(0.8), 0.3 * diameter
    return max(diameter, shrunk.width(text) + padding)


def badge(font: Type, text: str, center: Point, diameter: float, ink: Ink) -> list[Mark]:
    """A number in a disc, which stretches for one that is too long."""
    box, margin = Box.at(center, badge_width(font, text, diameter), diameter), 0.12 * diameter
    return [Path(paths.rounded(box, diameter), ink), *font.label(text, box.inset(margin, 0), ink=WHITE)]


def room_for_meter(design: Design, room: Box, size: float) -> tuple[Box, Box]:
    """What is left before a meter with stars of that size, and the meter's own box."""
    return design.page.split(room, room.width - min(len(LEVELS) * size * _METER_PITCH, room.width))


def level_in_line(design: Design, slot: Slot, room: Box, size: float) -> list[Mark]:
    """A maze's meter, and before it the level's name if that fits."""
    if slot.entry.order.recipe.road:  # its width says more than a meter would
        return design.type.note.label(level_name(design, slot.entry), room, design.page.end)
    level, (room, box) = slot.entry.level, room_for_meter(design, room, size)
    name = design.words.level(level)
    taken = max((paragraph.box.width for paragraph in slot.paragraphs if paragraph.box.overlaps(room)), default=0)
    has_name = design.type.note.width(name) + 2 * _GAP < room.width - taken
    marks = design.type.note.label(name, room.inset(_GAP, 0), design.page.end) if has_name else []
    return marks + meter(design, level, box, design.inks.accent(slot.entry.chapter))


@cache
def _meter_paths(stars: bool, mirrored: bool, level: int) -> tuple[PathData, PathData]:
    """The stars or dots that the level fills, and all six."""
    centers = [tile.center for tile in _METER.tiles(len(LEVELS), 1, 0, mirrored)]
    shapes = [paths.star(center, _STAR_RADIUS) if stars else paths.circle(center, _DOT_RADIUS) for center in centers]
    return paths.combined(shapes[:level]), paths.combined(shapes)


def meter(design: Design, level: int, box: Box, ink: Ink) -> list[Mark]:
    """Six stars or dots across the box, as many of them filled as the level. Level 0 has half of one."""
    filled, every = _meter_paths(design.theme.maze_page.meter == "stars", design.page.right_to_left, max(level, 1))
    at, bounds = Transform(box.width / _METER.width, *box.center), _METER.inset(-_METER.height / 2)
    full: Mark = Path(filled, ink, at=at, shared=bounds)
    if not level:
        half = at.box(_METER).tiles(2 * len(LEVELS), 1, 0, design.page.right_to_left)[0]
        full = Group([full], clip=paths.polygon(half.corners))
    return [full, Path(every, None, Stroke(ink, RULE), at, bounds)]


def write_on(design: Design, font: Type, phrase: str, box: Box) -> list[Mark]:
    """A word, then a line to write on."""
    word, widest_word = design.words[phrase], 0.6 * box.width
    label, line = design.page.split(box, min(font.width(word) + 1, widest_word), _GAP)
    y = box.center[1] - _LINE_DROP * font.size
    return [*font.label(word, label, design.page.start), rule(line.left, line.right, y, MID)]


def type_to_write_on(design: Design, font: Type, places: Mapping[str, Box]) -> Type:
    """The type in which the words before several lines all have one size. `places` has a box for each phrase."""
    marks = (mark for phrase, box in places.items() for mark in write_on(design, font, phrase, box))
    sizes = {mark.size for mark in marks if isinstance(mark, Text)}
    return font._replace(size=min(sizes)) if len(sizes) > 1 else font


def name_on_line(font: Type, name: str, room: Box, align: str, ink: Ink) -> list[Mark]:
    """A name as if written on the room's lower edge. It shrinks and wraps, but is never shortened."""
    font = font.times(clamped((room.width - 1) / max(font.width(name), 1), _NAME_SQUEEZE, 1))._replace(leading=1.05)
    marks, box = font.block(name, room.less(bottom=1), align, place=1, ink=ink)
    # The block's ink touches the edge, so a name without a tail has to be lifted.
    lift = min(_NAME_LIFT * font.size + font.face.line(name).ink.bottom * font.size, room.top - box.top)
    return [moved(marks, 0, max(lift, 0))]


def name_and_date(design: Design, head: Box, name: str, chapter: int) -> list[Mark]:
    """A worksheet's lines to write on. A long name takes room from the date, and at last all of it."""
    label, large = design.type.small.times(1.15), design.type.tag.times(1.65)
    widest_word, least_for_date = 0.3 * head.width, 2.5 * label.width(design.words["date"])
    indent = min(label.width(design.words["name"]) + 1, widest_word) + 2 * _GAP + 1
    wanted, least = (indent + large.times(size).width(name) + 2 if name else 0 for size in (1, _NAME_SQUEEZE))
    most = max(min(_LONG_NAME_SHARE * head.width, head.width - least_for_date), 0)
    width = max(min(wanted, most), _NAME_SHARE * head.width)
    row = head.foot(1.3 * label.size) if name else head  # low, so that a name may have two lines
    first, date = design.page.split(row, head.width if least > width else width, gap=14)
    if date.width > 0:
        label = type_to_write_on(design, label, {"name": first, "date": date})
    marks = write_on(design, label, "name", first)
    if name:
        line = row.center[1] - _LINE_DROP * label.size
        room = design.page.split(first, indent)[1]._replace(bottom=line, top=head.top)
        marks += name_on_line(large, name, room, design.page.start, design.inks.accent(chapter))
    return marks + (write_on(design, label, "date", date) if date.width > 0 else [])


class TextMeasures(NamedTuple):
    gap: float  # above it
    height: float  # the most that it usually takes
    reserve: float = 0  # what it leaves for those below, even if it needs more than `height`
    width: float = 1  # as a share of the stack's width
    scale: float = 1  # times the usual size of its type


class PictureMeasures(NamedTuple):
    gap: float  # above it
    height: float  # the most that it takes
    reserve: float = 0  # what it leaves for its gap and for those below
    needs: float = 0  # it is left out unless more than this is free


class Stack:
    """Texts and pictures one under another. Every height and gap is a share of the whole stack's height."""

    def __init__(self, box: Box) -> None:
        self.box, self.room, self.marks = box, box, list[Mark]()

    @property
    def free(self) -> float:
        return self.room.height / self.box.height

    def take(self, height: float, gap: float = 0) -> Box:
        part = self.room.less(top=gap * self.box.height).head(height * self.box.height)
        self.room = self.room._replace(top=part.bottom)
        return part

    def picture_box(self, measures: PictureMeasures, promised: float = 0) -> Box | None:
        """Takes room for a picture, if there is enough beside what is `promised` to the texts below."""
        free = self.free - promised
        return self.take(min(measures.height, free - measures.reserve), measures.gap) if free > measures.needs else None

    def text(self, font: Type, text: str, measures: TextMeasures, ink: Ink = BLACK) -> None:
        if not text:
            return
        gap, height, reserve, width, scale = measures
        font, room = font.times(scale), self.room.less(top=gap * self.box.height, bottom=reserve * self.box.height)
        area = room.head(min(height * self.box.height, room.height)).inset((1 - width) * room.width / 2, 0)
        cannot_shrink = font.size * _NEAR_SMALLEST <= font.smallest or len(text) > _MANY_LETTERS
        # A title may shrink to leave room for a picture. Text for reading takes the room first.
        if cannot_shrink or (reserve and font.leading > _TITLE_LEADING and not font.fits(text, area, "center")):
            area = room
        block = font.block(text, area, place=0, ink=ink)
        self.marks += block.marks
        self.room = self.room._replace(top=block.box.bottom)

    def centered(self, above: float = 0.5) -> Mark:
        """All its marks, moved down so that this share of the free room is above them."""
        return moved(self.marks, 0, -above * self.room.height)
