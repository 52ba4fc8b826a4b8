"""Puts a cover together, as one sheet or as the front alone; and paints its spine, its back and its barcode."""

import re
from itertools import repeat
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.base.errors import Refusal, joined, made_of
from bookbuilder.base.geometry import INCH, MM, Box
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import BLACK, COLORS, WHITE, Ink
from bookbuilder.config.keys.values import ean
from bookbuilder.marks.marks import Group, Mark, Path, Sheet, Text, moved, turned
from bookbuilder.marks.text import Block, Type
from bookbuilder.paint.cover.layouts import cover_plan
from bookbuilder.paint.cover.own_art import art_marks, demand_spine, is_wraparound
from bookbuilder.paint.cover.plan import HOME_MARGIN, SMALLEST_TYPE, CoverPlan, Wrap, filled, sized, unbound, wrap_of
from bookbuilder.paint.cover.samples import card, sample
from bookbuilder.plan.entries import has_dead_ends
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan
from bookbuilder.typeset.lines import Typeface

_LARGEST_ON_SPINE, _SPINE_SLACK = 22, 0.4  # points: its type, and what that leaves of the width between the folds

# The back.
_ITEM = re.compile(r"\s*(?:[-*–—]\s+|[•·●★✓✔☆➤]\ufe0f?\s*|(\d{1,2}[.)])\s+)(\S.*)")
_INDENT, _WIDE_INDENT, _BETWEEN_ITEMS, _BETWEEN_PARAGRAPHS, _DESCENT = 1.5, 1.8, 0.55, 1.1, 0.22  # ems
_TEXT_HEIGHT = 0.62  # the most, as a share of the back's
_SAMPLE_ASPECT, _WIDEST_SAMPLE = 1.25, 0.45  # its height, to a width of 1; and its share of the back's width
_MORE_SAMPLES = 0.45  # their width is weighed against their count to this power
_TILTS = (2.5, -2, 2, -1.5, 2, -2.5)  # degrees

_MODULE, _BAR_HEIGHT, _MODULES = 0.33 * MM, 22.85 * MM, 95  # the nominal size of an EAN-13 barcode
_GUARD_DROP, _DIGIT_SIZE, _ISBN_SIZE = 5, 8, 9  # points. The last is the least that BISG allows above the bars
_ODD = ("0001101", "0011001", "0010011", "0111101", "0100011", "0110001", "0101111", "0111011", "0110111", "0001011")
_INVERSE = str.maketrans("01", "10")
_EVEN_AFTER_NINE = (1, 2, 4)  # the first digit, always 9 in an ISBN, is told by which of the next six are reversed


def _unbound_front(plan: Plan, box: Box) -> list[Mark]:
    """A front with no back. Of art for a whole wraparound, it shows the front half."""
    cover, panel = cover_plan(plan), unbound(plan.design, box)
    if art := cover.config.art:
        front_half = (float(cover.forward > 0), 0.5)
        focus = cover.config.focus or (front_half if is_wraparound(art, panel.sheet) else None)
        return art_marks(cover, art, panel, box, focus, crop=bool(focus or cover.config.title_on_art))
    ground, marks, _ = cover.layout.paint(cover, panel)
    return [Group(ground + marks, clip=paths.polygon(box.corners))]


def front_page(plan: Plan, _page: Page, _live: Box) -> list[Mark]:
    """The front as a book's first page, for an office printer, which cannot reach the edge."""
    return _unbound_front(plan, plan.design.page.box.inset(HOME_MARGIN))


def front_alone(plan: Plan) -> Sheet:
    """The front as a buyer sees it, at its trim size. A book with no cover gets the one that it would have."""
    if not plan.design.page.printer.is_service:
        box = plan.design.page.box
        return Sheet(box[2:], box, _unbound_front(plan, box))
    trim = wrap_of(plan).front.trim
    box = Box(0, 0, trim.width, trim.height)
    return Sheet(box[2:], box, [moved(wraparound(plan).marks, -trim.left, -trim.bottom)])


def _spine(cover: CoverPlan, wrap: Wrap, pages: int) -> list[Mark]:
    """The title, with the author if both fit. A spine that is too thin for the printer or the type has nothing."""
    if pages < wrap.rules.spine_text_from:
        return []
    design, book, volume, spine = cover.design, cover.design.book, cover.design.words.volume_label, wrap.spine
    clearance = wrap.rules.clear_of_fold(spine.width / INCH) * INCH
    strip = Box.at(spine.center, spine.height, spine.width - 2 * clearance - _SPINE_SLACK)  # before it is turned
    title = " ".join(book.title.split()) + (f" · {volume}" if volume else "")
    for wording in [f"{title}   ·   {' '.join(book.author.split())}", title] if book.author else [title]:
        text = made_of(wording, book.title, book.author, volume)
        ink = design.type.label.face.line(text).ink
        size = min(strip.height / max(ink.height, 0.5), strip.width / max(ink.width, 1), _LARGEST_ON_SPINE) - 0.01
        if size >= SMALLEST_TYPE:
            plate = paths.rounded(Box.at(spine.center, size * (ink.width + 2), spine.width), radius=9)
            words = sized(design.type.label, size).label(text, strip, ink=cover.lettering)
            degrees = 90 if tables.language(book.language).spine_reads_up else -90
            return [turned([Path(plate, cover.ground), *words], degrees, spine.center)]
    return []


def wraparound(plan: Plan) -> Sheet:
    wrap, cover, isbn = wrap_of(plan), cover_plan(plan), plan.design.book.isbn
    panel, art, focus = wrap.front, cover.config.art, cover.config.focus
    if art and is_wraparound(art, panel.sheet, wrap.spine.width):
        demand_spine(plan, art, wrap)
        marks = art_marks(cover, art, panel, panel.sheet, focus)
        if cover.config.title_on_art:
            marks += _spine(cover, wrap, len(plan.pages))
            marks += text_card(cover, wrap.back, panel.unit).marks if cover.config.back_text else []
    else:
        if art:
            front = cover.front_to_fold(panel, WHITE, art_marks(cover, art, panel, panel.face, focus))
        else:
            front = cover.layout.paint(cover, panel)
        # The back is plain along its whole foot, since services differ on where their barcode goes.
        marks = [*front.ground, *front.marks, filled(wrap.foot, front.foot), *back(cover, wrap.back)]
        marks += imprint(cover, wrap.beside_barcode, front.foot) if wrap.beside_barcode else []
        marks += _spine(cover, wrap, len(plan.pages))
    if isbn and not wrap.rules.adds_barcode:
        marks += barcode(isbn, wrap.barcode)
    return Sheet(panel.sheet[2:], wrap.trim, marks)


class _BlurbPart(NamedTuple):
    text: str
    bullet: str | None  # None for a paragraph. For an item of a list, its number or else ""


def _blurb_parts(text: str) -> list[_BlurbPart]:
    """Splits a text into paragraphs and items. An indented line carries on its item; a paragraph keeps its lines."""
    found: list[_BlurbPart] = []
    for line in text.split("\n"):
        if item := _ITEM.fullmatch(line):
            found.append(_BlurbPart(item[2], item[1] or ""))
        elif found and found[-1].bullet is None:
            found[-1] = _BlurbPart(f"{found[-1].text}\n{line.strip()}", None)
        elif found and line[:1].isspace() and line.strip():
            found[-1] = _BlurbPart(f"{found[-1].text} {line.strip()}", found[-1].bullet)
        elif line.strip():
            found.append(_BlurbPart(line, None))
    return [part._replace(text=made_of(part.text.strip(), text)) for part in found]


def _bullet(cover: CoverPlan, font: Type, number: str, box: Box) -> list[Mark]:
    if number:
        return font.block(number, box.less(bottom=-font.size), cover.design.page.start, place=0).marks
    center = cover.within(box, across=0.3, down=0.5)
    if cover.is_loud:
        return [Path(paths.star(center, radius=0.48 * font.size), COLORS["orange"])]
    return [Path(paths.star(center, radius=0.3 * font.size, points=4, waist=0.7), cover.dark)]


def _set_blurb(cover: CoverPlan, parts: list[_BlurbPart], font: Type, box: Box) -> Block:
    """Sets the parts in that type, or raises a Refusal. A list is centered as a whole."""
    page, em, top, widest = cover.design.page, font.size, box.top, 0.0
    paragraphs, items = list[Mark](), list[Mark]()
    rise = font.face.line("Hl").ink.top - font.face.digit_height
    for before, (text, bullet) in zip([None, *parts], parts):
        if before:
            top -= em * (_BETWEEN_PARAGRAPHS if None in (bullet, before.bullet) else _BETWEEN_ITEMS)
        room = box._replace(top=top)
        if bullet is None:
            marks = font.block(text, room, place=0).marks
            paragraphs += marks
        else:
            hang, room = page.split(room, em * (_WIDE_INDENT if len(bullet) > 2 else _INDENT))
            marks, taken = font.block(text, room, page.start, place=0)
            items += marks + _bullet(cover, font, bullet, hang.less(top=rise * em).head(font.face.digit_height * em))
            widest = max(widest, hang.width + taken.width)
        top = min((line.y for line in marks if isinstance(line, Text)), default=top) - _DESCENT * em
    return Block([*paragraphs, moved(items, cover.forward * (box.width - widest) / 2, 0)], box._replace(bottom=top))


def _blurb(cover: CoverPlan, text: str, box: Box, size: float) -> Block:
    """The text from the top of the box, all in the largest size up to `size` that fits."""
    parts = _blurb_parts(text)
    while True:
        font = sized(cover.design.type.body, size)
        try:
            return _set_blurb(cover, parts, font._replace(smallest=font.size, leading=1.3), box)
        except Refusal:
            if size <= SMALLEST_TYPE:
                raise
        size *= 0.93


def text_card(cover: CoverPlan, room: Box, unit: float) -> Block:
    """A card at the top of the room, with the headline and the back's text."""
    side, end, gap = 7 * unit, 5 * unit, 3.5 * unit
    words, inner, font = cover.design.words, room.inset(side, end), sized(cover.design.type.heading, size=7.5 * unit)
    head = inner.head(height=min(9 * unit, inner.height / 3))
    headline = font.block(words["cover_headline"], head, place=0, ink=cover.dark)
    has_wrong_turns = has_dead_ends(cover.entries)
    text = cover.config.back_text or words["cover_text" if has_wrong_turns else "task"]
    body = _blurb(cover, text, inner._replace(top=headline.box.bottom - gap), size=3.6 * unit)
    box = room._replace(bottom=body.box.bottom - end)
    return Block(card(cover, box) + headline.marks + body.marks, box)


def _sample_boxes(cover: CoverPlan, room: Box, gap: float) -> list[Box]:
    """Boxes in two rows, unless that would make the samples much smaller than one row does."""
    count = len(cover.mazes)

    def width_in(columns: int, rows: int) -> float:
        return min((room.width + gap) / columns - gap, ((room.height + gap) / rows - gap) / _SAMPLE_ASPECT)

    tilings = [(min(count, 3), 1), *(one for one in ((4, 1), (2, 2), (3, 2)) if one[0] * one[1] <= count)]
    columns, rows = max(tilings, key=lambda one: width_in(*one) * (one[0] * one[1]) ** _MORE_SAMPLES)
    width = min(width_in(columns, rows), _WIDEST_SAMPLE * room.width)
    block = Box.at(room.center, columns * (width + gap) - gap, rows * (_SAMPLE_ASPECT * width + gap) - gap)
    return block.tiles(columns, rows, gap, cover.design.page.right_to_left)


def back(cover: CoverPlan, safe: Box) -> list[Mark]:
    """The text card over the samples. Where there is height to spare, the two draw together."""
    unit = min(safe.width, 1.1 * safe.height) / 100
    side, gap = 2 * unit, 5 * unit
    words, taken = text_card(cover, safe.band(0, _TEXT_HEIGHT).inset(side, unit), unit)
    room = safe._replace(top=taken.bottom - gap).inset(side, unit)
    boxes = _sample_boxes(cover, room, gap=3.5 * unit)
    shown = sorted(cover.mazes[: len(boxes)], key=lambda entry: entry.number)
    tilts = _TILTS if cover.is_loud else repeat(0)
    samples = [sample(cover, entry, box, tilt, on_back=True) for entry, box, tilt in zip(shown, boxes, tilts)]
    spare = room.top - boxes[0].top
    return [moved(words, 0, dy=-0.7 * spare), moved(samples, 0, dy=0.2 * spare)]


def imprint(cover: CoverPlan, box: Box, ground: Ink) -> list[Mark]:
    """The lines beside the barcode: the levels, that the book has answers, and the publisher."""
    design, book = cover.design, cover.design.book
    levels = design.words.level_range([entry.level for entry in cover.entries]) if book.shows_difficulty else ""
    text = joined("\n", levels, design.words["cover_answers"] if book.answers_place == "back" else "", book.publisher)
    font = sized(design.type.label, size=20 * design.page.scale)
    return font.block(text, box, design.page.start, ink=cover.lettering_on(ground)).marks


def isbn_line(isbn: str) -> str:
    return isbn if isbn.upper().startswith("ISBN") else joined(" ", "ISBN", isbn)


def _as_isbn_13(isbn: str) -> str:
    """The thirteen digits, grouped as they were typed."""
    digits, groups = ean(isbn), re.findall("[0-9X]+", re.sub(r"^ISBN(-1[03]\b)?", "", isbn.upper()))
    if len("".join(groups)) == len(digits):
        return "-".join(groups)
    if len(groups) == 1:
        return digits
    return "-".join([digits[:3], *groups])[:-1] + digits[-1]  # an ISBN-10 gets its prefix, and a new check digit


def _modules(digits: str) -> str:
    """The barcode from left to right, with 1 for black and 0 for white."""
    codes = [_ODD[int(digit)] for digit in digits[1:]]
    left = (code.translate(_INVERSE)[::-1] if n in _EVEN_AFTER_NINE else code for n, code in enumerate(codes[:6]))
    return "101" + "".join(left) + "01010" + "".join(codes[6:]).translate(_INVERSE) + "101"


def barcode(isbn: str, box: Box) -> list[Mark]:
    """An ISBN as an EAN-13 barcode, in black ink alone on white so that it scans. The box is 2 by 1.2 inches."""
    digits, font = ean(isbn), Type(Typeface((), bold=False), _DIGIT_SIZE, SMALLEST_TYPE, leading=1)
    field = Box.at(box.center, _MODULES * _MODULE, _BAR_HEIGHT).moved(2, -1)

    def span(first: int, last: int) -> Box:
        return field._replace(left=field.left + first * _MODULE, right=field.left + last * _MODULE)

    bars = []
    for run in re.finditer("1+", _modules(digits)):
        is_guard = run.start() < 3 or 45 < run.start() < 50 or run.start() > 91  # at the ends and in the middle
        bars.append(paths.polygon(span(*run.span()).less(bottom=-_GUARD_DROP * is_guard).corners))
    marks: list[Mark] = [filled(box, WHITE), Path(paths.combined(bars), BLACK)]
    for text, over in ((digits[0], span(-9, -2)), (digits[1:7], span(3, 46)), (digits[7:], span(49, 92))):
        marks += font.label(text, over._replace(bottom=field.bottom - _DIGIT_SIZE, top=field.bottom - 0.5))
    font = font._replace(size=_ISBN_SIZE, smallest=_ISBN_SIZE)
    return marks + font.label(f"ISBN {_as_isbn_13(isbn)}", box._replace(bottom=field.top).inset(0, 1))
