"""The pages that set a book's tone: title, dedication, openers, bookplate and certificate.

Each is a stack, and the measures of its parts stand above its painter, from the top of the page down.
"""

from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.pictures import TROPHY
from bookbuilder.marks.marks import Mark
from bookbuilder.paint import furniture
from bookbuilder.paint.furniture import PictureMeasures, Stack, TextMeasures, emblem, ornament_ink, pattern
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.vignettes import companions_of, journey, printable_cast, row
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import level_range
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.tiles import intro
from bookbuilder.plan.plan import Plan
from bookbuilder.plan.titles import by_sense

_BORDER_CELLS, _INSIDE_BORDER = 2, 1.2  # in cells: a border's depth, and the margin inside it
_SMALL_PAGE = 0.85  # of Letter's scale: on such a page, the theme says how deep a border is


def _bordered_stack(design: Design, box: Box, index: int) -> tuple[list[Mark], Stack]:
    """A border of the pattern round the box, and a stack inside it."""
    measures, shift = design.theme.ornament, index + manner_of(design).pattern_shift
    cell = measures.cell * design.page.scale
    deep = _BORDER_CELLS if design.page.scale > _SMALL_PAGE else measures.border_on_small_pages
    border = pattern(box, cell, ornament_ink(design, index), measures.rounded, shift, deep, measures.weight)
    return [border], Stack(box.inset((deep + _INSIDE_BORDER) * cell))


def _name_line(design: Design, stack: Stack, height: float) -> None:
    """Adds a line to write a name on, with the owner's name on it if the book has one."""
    box, title = stack.take(height), design.type.title
    margin, headroom, largest_type = 0.08 * box.width, 0.12 * box.height, 0.72 * box.height
    line = box.inset(margin, 0)
    if owner := design.book.owner:
        font = title._replace(size=max(min(title.size, largest_type), title.smallest))
        line = box if font.times(0.5).width(owner) > line.width else line
        stack.marks += furniture.name_on_line(font, owner, line.less(top=headroom), "center", design.inks.accent())
    stack.marks.append(furniture.rule(line.left, line.right, box.bottom, weight=furniture.HEAVY_RULE))


_TITLE = TextMeasures(gap=0, height=0.38, reserve=0.3)
_SUBTITLE = TextMeasures(gap=0.04, height=0.14, reserve=0.2, width=0.9, scale=1.35)
_VOLUME = TextMeasures(gap=0.03, height=0.05)
_TITLE_PICTURE = PictureMeasures(gap=0.045, height=0.56, reserve=0.07, needs=0.17)
_TITLE_EMBLEM = PictureMeasures(gap=0.07, height=0.17, reserve=0.13, needs=0.19)  # in place of a picture
_AUTHOR = TextMeasures(gap=0.06, height=0.09, scale=1.15)
_PUBLISHER = TextMeasures(gap=0.02, height=0.06)


def title_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    design, book, cast = plan.design, plan.design.book, printable_cast(plan.design, plan.entries)
    border, stack = _bordered_stack(design, live, 0)
    font, title = by_sense(design, design.type.title, book.title, stack.box.band(0, _TITLE.height))
    stack.text(font, title, _TITLE, design.inks.accent())
    stack.text(design.type.aside, book.subtitle, _SUBTITLE)
    stack.text(design.type.label, design.words.volume_label, _VOLUME, design.inks.accent())
    for_credits = _AUTHOR.height * (bool(book.author) + bool(book.publisher))
    if cast.heroes and (box := stack.picture_box(_TITLE_PICTURE, for_credits)):
        stack.marks += journey(design, cast, box, 0)
    elif box := stack.picture_box(_TITLE_EMBLEM, for_credits):
        stack.marks.append(emblem(design, box, 0))
    stack.text(design.type.label, book.author, _AUTHOR)
    stack.text(design.type.small, book.publisher, _PUBLISHER)
    return [*border, stack.centered(above=0.46)]


_DEDICATION = TextMeasures(gap=0, height=0.6, reserve=0.01, scale=1.15)
_DEDICATION_OVER_PICTURES = _DEDICATION._replace(scale=1.5)
_DEDICATION_PICTURES = PictureMeasures(gap=0.06, height=0.2, needs=0.35)


def dedication(plan: Plan, page: Page, live: Box) -> list[Mark]:
    assert page.extra
    design, margin, companions = (
        plan.design,
        0.1 * live.width,
        companions_of(plan.design, plan.entries, skip=0, count=3),
    )
    stack = Stack(live.inset(margin, 0))
    stack.text(design.type.aside, page.extra.text, _DEDICATION_OVER_PICTURES if companions else _DEDICATION)
    if companions and (box := stack.picture_box(_DEDICATION_PICTURES)):
        stack.marks += row(design, companions, box, 1)
    return [stack.centered(above=0.36)]


_CHAPTER_TITLE = TextMeasures(gap=0.05, height=0.27, reserve=0.3, scale=1.2)
_TITLE_UNDER_LABEL = _CHAPTER_TITLE._replace(gap=0.03)
_INTRO = TextMeasures(gap=0.045, height=0.3, reserve=0.16, width=0.8)
_CHAPTER_PICTURE = PictureMeasures(gap=0.04, height=0.58, reserve=0.11, needs=0.21)
_MAZE_NUMBERS = TextMeasures(gap=0.055, height=0.08, scale=0.85)
_LEVELS = TextMeasures(gap=0.012, height=0.08, scale=0.85)
_ANSWERS_PICTURES = PictureMeasures(gap=0.07, height=0.36, reserve=0.08)


def _maze_numbers(design: Design, items: range) -> str:
    """The words "Mazes 4–9". The range is isolated, so that it runs left to right in any book."""
    first, last = items[0] + 1, items[-1] + 1
    if first == last:
        return design.words.numbered("maze", first)
    return design.words.numbered("mazes", f"\u2066{first}–{last}\u2069")


def opener(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, index, entries = plan.design, page.chapter, plan.entries[page.items.start : page.items.stop]
    label = design.words.numbered("chapter", index + 1) if design.book.all_chapters[index].title else ""
    ornament, stack = manner_of(design).opening(live, index, label)
    title = design.words.chapter_title(index)
    stack.text(design.type.heading, title, _TITLE_UNDER_LABEL if label else _CHAPTER_TITLE, design.inks.accent(index))
    stack.text(design.type.body, intro(design, index), _INTRO)
    cast = printable_cast(design, [*entries[1:], entries[0]])  # the second maze leads: the first is on the next page
    for_last_lines, for_levels = 4 * design.type.label.size / stack.box.height, 2.2 * design.type.small.size
    if cast.heroes and (box := stack.picture_box(_CHAPTER_PICTURE, for_last_lines)):
        stack.marks += journey(design, cast, box, index)
    stack.text(design.type.label, _maze_numbers(design, page.items), _MAZE_NUMBERS)
    if design.book.shows_difficulty and stack.room.height > for_levels:
        stack.text(design.type.aside, level_range(design, entries), _LEVELS)
    return [*ornament, stack.centered(design.theme.opener.place)]


def answers_opener(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, index, ink = plan.design, page.chapter, plan.design.inks.accent(page.chapter)
    ornament, stack = manner_of(design).opening(live, index, "")
    stack.text(design.type.heading, design.words["answers"], _CHAPTER_TITLE._replace(reserve=0), ink)
    stack.text(design.type.body, design.words["answers_note"], _INTRO._replace(reserve=0))
    if (picture := design.theme.opener.answers_picture) and (box := stack.picture_box(_ANSWERS_PICTURES)):
        stack.marks += row(design, [picture, *companions_of(design, plan.entries, skip=4, count=2)], box, index)
    return [*ornament, stack.centered(design.theme.opener.place)]


_FEW_LINES = 16  # a stack no higher than so many ems of body type has little room for pictures
_PLATE_ASPECT, _PICTURED_PLATE_ASPECT = 0.95, 1.12  # its height, to a width of 1
_PLATE_EMBLEM, _PLATE_PICTURES = 0.24, 0.42  # heights. Pictures in little room have the emblem's
_BELONGS_TO = TextMeasures(gap=0.08, height=0.26, reserve=0.22, scale=0.85)


def bookplate(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    design, companions = plan.design, companions_of(plan.design, plan.entries, skip=1, count=3)
    height = min(live.height, (_PICTURED_PLATE_ASPECT if companions else _PLATE_ASPECT) * live.width)
    border, stack = _bordered_stack(design, Box.at(live.center, live.width, height), 1)
    if companions:
        is_roomy = stack.box.height > _FEW_LINES * design.type.body.size
        stack.marks += row(design, companions, stack.take(_PLATE_PICTURES if is_roomy else _PLATE_EMBLEM), 1)
    else:
        stack.marks.append(emblem(design, stack.take(_PLATE_EMBLEM), 1))
    stack.text(design.type.heading, design.words["belongs_to"], _BELONGS_TO, design.inks.accent(1))
    _name_line(design, stack, height=_BELONGS_TO.reserve)
    return [*border, stack.centered()]


# The trophy's height grows by so much for each em of the stack's past the first few. A low trophy stands alone.
_TROPHY_GROWTH, _TROPHY_GROWS_FROM, _TROPHY_HEIGHTS, _LOW_TROPHY = 0.02, 14, (0.08, 0.3), 0.12
_CERTIFICATE_EMBLEM = 0.18  # its height, at most
_CERTIFICATE = TextMeasures(gap=0.035, height=0.13, scale=0.9)
_AWARDED_TO = TextMeasures(gap=0.04, height=0.08)
_AWARDED_FOR = TextMeasures(gap=0.035, height=0.09, reserve=0.15)
_BOOK_TITLE = TextMeasures(gap=0.025, height=0.12, reserve=0.1, scale=1.3)
_SIGNING = TextMeasures(gap=0.08, height=0.06, scale=1.1)


def _signing_lines(design: Design, stack: Stack) -> None:
    """Adds a line for the date, and one to sign on if there is the width for both."""
    center = stack.take(_SIGNING.height, gap=min(_SIGNING.gap, stack.free - _SIGNING.height)).center
    height, width_for_both = 1.6 * design.type.small.size, 17 * design.type.small.size
    phrases = ("date", "signed") if stack.box.width > width_for_both else ("date",)
    boxes = Box.at(center, stack.box.width, height).tiles(len(phrases), 1, gap=16, mirrored=design.page.right_to_left)
    font = furniture.type_to_write_on(design, design.type.small.times(_SIGNING.scale), dict(zip(phrases, boxes)))
    for phrase, box in zip(phrases, boxes):
        stack.marks += furniture.write_on(design, font, phrase, box)


def certificate(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    design, ink = plan.design, plan.design.inks.accent(2)
    border, stack = _bordered_stack(design, live, 2)
    if (ems := stack.box.height / design.type.body.size) > _FEW_LINES:
        height = clamped(_TROPHY_GROWTH * (ems - _TROPHY_GROWS_FROM), *_TROPHY_HEIGHTS)
        companions = companions_of(design, plan.entries, skip=6, count=2)
        if companions or design.theme.pictures != "none":
            stack.marks += row(design, [TROPHY, *(companions if height > _LOW_TROPHY else ())], stack.take(height), 2)
        else:  # a book for adults has no cartoon
            stack.marks.append(emblem(design, stack.take(min(height, _CERTIFICATE_EMBLEM)), 2))
    stack.text(design.type.title, design.words["certificate"], _CERTIFICATE, ink)
    stack.text(design.type.body, design.words["certificate_to"], _AWARDED_TO)
    _name_line(design, stack, height=0.11)
    stack.text(design.type.body, design.words["certificate_for"], _AWARDED_FOR)
    stack.text(design.type.label, design.type.label.shortened(design.book.title, 2 * stack.box.width), _BOOK_TITLE, ink)
    _signing_lines(design, stack)
    return [*border, stack.centered()]
