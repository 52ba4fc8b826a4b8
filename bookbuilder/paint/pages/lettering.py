"""The user's words round the edges of a page: a name on its line, a chapter's banner, the seller's line."""

from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.marks.marks import Mark, moved
from bookbuilder.marks.text import Type
from bookbuilder.paint import furniture
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.heading import Paragraph
from bookbuilder.plan.placing.page_texts import footer_line

_NAME_SHARE, _MOST_NAME = 0.62, 0.74  # of a worksheet's head, the second for a long name
_NAME_SIZE, _LABEL_SIZE = 1.65, 1.15  # times that of small type
_SQUEEZE = 0.55  # the least share of its size, before a name wraps
_LIFT = 0.26  # from a line to the baseline of the name on it, in ems: the tail of a g stays clear


def set_in(design: Design, paragraph: Paragraph, chapter: int = 0) -> list[Mark]:
    ink = design.inks.accent(chapter) if paragraph.is_loud else BLACK
    return paragraph.kind.block(paragraph.text, paragraph.box, paragraph.align, ink=ink).marks


def footer_marks(design: Design, live: Box) -> list[Mark]:
    line = footer_line(design, live)
    return set_in(design, line) if line else []


def on_line(kind: Type, name: str, room: Box, align: str, ink: Ink) -> list[Mark]:
    """As if written on the room's lower edge. It is never shortened."""
    kind = kind.times(clamped((room.width - 1) / max(kind.width(name), 1), _SQUEEZE, 1))._replace(leading=1.05)
    marks, box = kind.block(name, room.less(bottom=1), align, place=1, ink=ink)
    # Without a tail it lies on the very edge.
    lift = min(_LIFT * kind.size + kind.face.line(name).ink.bottom * kind.size, room.top - box.top)
    return [moved(marks, 0, max(lift, 0))]


def name_and_date(design: Design, head: Box, name: str, chapter: int) -> list[Mark]:
    """A worksheet's lines to write on. A long name takes room from the date, and at last all of it."""
    label, large = design.type.small.times(_LABEL_SIZE), design.type.tag.times(_NAME_SIZE)
    word = min(label.width(design.words["name"]) + 1, 0.3 * head.width) + 11
    wanted, least = (word + large.times(size).width(name) + 2 if name else 0 for size in (1, _SQUEEZE))
    most = max(min(_MOST_NAME * head.width, head.width - 2.5 * label.width(design.words["date"])), 0)
    width = max(min(wanted, most), _NAME_SHARE * head.width)
    row = head.foot(1.3 * label.size) if name else head  # low, so that a name may have two lines
    first, date = design.page.split(row, head.width if least > width else width, 14)
    if date.width > 0:
        label = furniture.type_to_write_on(design, label, {"name": first, "date": date})
    marks = furniture.write_on(design, label, "name", first)
    if name:
        room = design.page.split(first, word)[1]._replace(bottom=row.center[1] - 0.42 * label.size, top=head.top)
        marks += on_line(large, name, room, design.page.start, design.inks.accent(chapter))
    return marks + (furniture.write_on(design, label, "date", date) if date.width > 0 else [])
