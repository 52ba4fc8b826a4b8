"""Pages of puzzles, and pages of answers."""

from collections.abc import Sequence

from bookbuilder import views
from bookbuilder.art import paths
from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import BLACK, MID, WHITE
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Link, Mark, Path, Stroke, turned
from bookbuilder.paint import furniture
from bookbuilder.paint.furniture import footer_marks, paragraph_marks
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.pictures import frame_marks
from bookbuilder.paint.token_marks import example_marks, legend_marks, sign_after
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import level_name, shows_level
from bookbuilder.plan.frames import framing
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.heading import SIGN_GAP, beside, number_and_rest
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.placing.tiles import bands, banner_over, banner_type, onto_page
from bookbuilder.plan.plan import Plan

_SHARED_LABEL = 0.78  # the size of a maze's heading where a page has several
_HEADING_METER, _FOOTER_METER = 0.62, 1.25  # the size of a star, against a maze's heading and against small type
_STARS_IN_ROOM = 14  # a star is at most this part of the width of the room under a maze
_SQUEEZE = 0.8  # the least share of its size that a caption, or the way to an answer, shrinks to
_NARROW_GAP, _GAP, _WIDE_GAP = 5, 8, 12  # points between the parts of a line
_ROUND_WORDS, _TO_FRAME, _PANEL_CORNER = 6, 2, 14  # points, for the paper under the words on a scene that bleeds
# In ems of small type.
_CLEAR_OF_PICTURE, _ROOMY_FOOTER = 2.4, 21  # a picture in the footer has that gap, if it leaves so much
_TIME_WIDTH, _ROOM_FOR_TIME = 12, 18  # the line for the time taken, and the least room that has one
_ANSWERS_HEADING = 1.8  # at most
_TIME_OF_FOOTER, _TIME_OF_ROOM, _KEY_NAME = 0.3, 0.4, 0.7  # the most of its line that each takes


def maze_marks(design: Design, slot: Slot) -> list[Mark]:
    """A maze with its tokens, markers and notes, and no heading."""
    if slot.entry.failure:
        return []
    return views.painting(slot.entry.puzzle.view).marks(design, slot) + legend_marks(design, slot)


def _bleeding(design: Design, page: Page, live: Box) -> list[Mark]:
    """The picture of a maze that has a page to itself, if it runs off that; and on it, paper for the words."""
    slot, sheet = page.slots[0], design.page.with_bleed(page.number)
    if not design.page.bleeds or page.per_page > 1 or slot.entry.failure:
        return []
    if not (marks := views.painting(slot.entry.puzzle.view).off_page(design, slot, sheet)):
        return []
    words, edge = live.inset(-_ROUND_WORDS), None if design.inks.in_color else Stroke(BLACK, THINNEST)
    panels = words._replace(bottom=slot.frame.top + _TO_FRAME), words._replace(top=slot.frame.bottom - _TO_FRAME)
    return marks + [Path(paths.rounded(panel, _PANEL_CORNER), WHITE, edge) for panel in panels]


def puzzle_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, behind, marks = plan.design, list[Mark](), list[Mark]()
    if framed := framing(design, page.slots[0].entry.order.frame, page.number, len(plan.pages)):
        behind, live = frame_marks(design, framed), framed.live
    footer = bands(design, live).foot
    free = _free_part(design, footer, page.slots[0])
    bleeding = [] if framed else _bleeding(design, page, live)
    for slot in page.slots:
        marks += _heading(design, slot, page.per_page == 1)
        marks += legend_marks(design, slot) if bleeding else maze_marks(design, slot)
        room = slot.foot or free  # a maze with no foot of its own has the page's footer
        if not room.height:
            continue
        level, rest = _level_under(design, slot, room, _reference_width(plan, slot))
        marks += level
        if not design.book.is_worksheets:
            marks += _foot(plan, slot, page, footer, rest, bool(level))
        if not slot.foot:
            free = rest
    return behind + bleeding + _page_furniture(plan, page, live, free) + marks + footer_marks(design, live)


def _free_part(design: Design, footer: Box, slot: Slot) -> Box:
    """The part of the footer that the folio, and any picture at a maze's end, leave free."""
    em, for_folio = design.type.small.size, design.type.tag.width("000") + _GAP
    free = footer if design.book.is_worksheets else footer.inset(for_folio, 0)
    for marker in slot.fitted.markers:
        if (box := marker.box.moved(*slot.fitted.at[1:])).overlaps(footer.inset(0, -2)):
            roomy = beside(free, box, _CLEAR_OF_PICTURE * em)
            free = roomy if roomy.width > _ROOMY_FOOTER * em else beside(free, box, _GAP)  # or a word would go
    return free


def _page_furniture(plan: Plan, page: Page, live: Box, free: Box) -> list[Mark]:
    """A page's banner, running head and folio; or a worksheet's name, date and title. `free` is room in the footer."""
    design, book, head = plan.design, plan.design.book, bands(plan.design, live).head
    paragraphs = banner_over(design, page.chapter, page.title, live)[0] if page.title else ()
    marks = [mark for paragraph in paragraphs for mark in paragraph_marks(design, paragraph, page.chapter)]
    if book.is_bare:
        return marks
    if not book.is_worksheets:
        if head.height and not page.title:
            # A chapter's number means nothing where no page gives it.
            opening = plan.pages.laid_out(plan.openings[page.chapter])
            is_named = opening.kind == "opener" or opening.title or book.all_chapters[page.chapter].title
            section = design.words.chapter_title(page.chapter) if is_named else book.title
            marks += furniture.running_head(design, live, page.number, section)
        return marks + furniture.folio(design, live, page.number)
    title = book.title if page.title else joined(" · ", book.title, book.all_chapters[page.chapter].title)
    # As near the middle as a picture lets it be, so that it does not jump from sheet to sheet.
    width = min(design.type.note.width(title) + 2, free.width)
    middle = clamped(live.center[0], free.left + width / 2, free.right - width / 2)
    room = Box.at((middle, free.center[1]), width, free.height)
    foot = design.type.note.label(design.type.note.shortened(title, width), room)
    return foot + furniture.name_and_date(design, head, page.slots[0].entry.pupil or book.owner, page.chapter) + marks


def _references(plan: Plan, slot: Slot) -> list[str]:
    """Ways to say where the answer is, the best first. A bare "page 14" would pass for the page's own number."""
    words, number = plan.design.words, plan.answer_pages.get(slot.entry.number)
    if not number or plan.design.book.is_worksheets:
        return []
    return [words.numbered("answer_on_page", number), joined(": ", words["answers"], words.numbered("page", number))]


def _reference_width(plan: Plan, slot: Slot) -> float:
    """The least width in which it can be said where a maze's answer is."""
    return min(map(plan.design.type.note.times(_SQUEEZE).width, _references(plan, slot)), default=0)


def _level_under(design: Design, slot: Slot, room: Box, reference: float) -> tuple[list[Mark], Box]:
    """A maze's level, if the theme has it under the maze, and the room left. Its name gives way to the reference."""
    if not (design.theme.maze_page.level_in_footer and shows_level(design, slot.entry)):
        return [], room
    stars = min(design.type.small.size * (1 if slot.foot else _FOOTER_METER), room.width / _STARS_IN_ROOM)
    name = design.type.note.width(level_name(design, slot.entry)) + _WIDE_GAP
    width = name if slot.entry.order.recipe.road else furniture.room_for_meter(design, room, stars)[1].width
    spare = room.width - width - _NARROW_GAP
    fits = spare - name > reference or name < spare < reference  # both fit, or the reference never would
    has_name = fits and not slot.entry.order.recipe.road
    rest, box = design.page.split(room, room.width - width - name * has_name)
    return furniture.level_in_line(design, slot, box, stars), design.page.split(rest, rest.width - _NARROW_GAP)[0]


def _heading(design: Design, slot: Slot, alone: bool) -> list[Mark]:
    """All that stands over a maze: its number, its level, its task and its example."""
    manner, font = manner_of(design), design.type.label.times(1 if alone else _SHARED_LABEL)
    if design.book.is_bare:
        marks, rest = list[Mark](), slot.head
    elif any(paragraph.box.overlaps(slot.head) for paragraph in slot.paragraphs):
        number, rest = number_and_rest(design, slot.entry, slot.head)
        marks, _ = manner.maze_number(slot._replace(head=number), font)
    else:
        marks, rest = manner.maze_number(slot, font)
    if shows_level(design, slot.entry) and not design.theme.maze_page.level_in_footer:
        marks += furniture.level_in_line(design, slot, rest, _HEADING_METER * font.size)
    for lettering, text, is_loud, box, align, sign, _ in slot.paragraphs:
        room = design.page.split(box, box.width - (1 + SIGN_GAP) * sign)[0] if sign else box
        words = lettering.block(text, room, align, ink=design.inks.accent(slot.entry.chapter) if is_loud else BLACK)
        marks += words.marks + (sign_after(design, slot, words.box, box, sign) if sign else [])
    return marks + example_marks(design, slot)


def _foot(plan: Plan, slot: Slot, page: Page, footer: Box, box: Box, has_level: bool) -> list[Mark]:
    """The line for the time taken, and where the answer is. The box is the room for them."""
    design, marks, em = plan.design, list[Mark](), plan.design.type.small.size
    align = design.page.start if has_level else "center"
    for_both = (_reference_width(plan, slot) + _GAP) / (1 - _TIME_OF_ROOM)
    if design.theme.time_line and not (slot.foot or has_level):  # folio, time, answer, from the outside in
        time = Box.at(footer.center, min(_TIME_OF_FOOTER * footer.width, _TIME_WIDTH * em), footer.height)
        align = "left" if design.page.binds_left(page.number) else "right"
        box = footer._replace(right=time.left - 6) if align == "left" else footer._replace(left=time.right + 6)
        marks = furniture.write_on(design, design.type.note, "time", time)
    elif design.theme.time_line and box.width > max(_ROOM_FOR_TIME * em, for_both):
        time, box = design.page.split(box, min(_TIME_OF_ROOM * box.width, _TIME_WIDTH * em), _GAP)
        marks, align = furniture.write_on(design, design.type.note, "time", time), design.page.end
    fitting = (text for text in _references(plan, slot) if design.type.note.times(_SQUEEZE).width(text) <= box.width)
    if text := next(fitting, ""):
        marks += [*design.type.note.label(text, box, align), Link(box, plan.answer_pages[slot.entry.number])]
    return marks


def answer_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, sideways = plan.design, page.tiling.sideways
    marks = _answers_head(plan, page, live) + furniture.folio(design, live, page.number) + footer_marks(design, live)
    sheets = [one.sheets for one in page.solved] or [(slot.entry.number,) for slot in page.slots]
    captioned = (_caption(plan, slot, own) + maze_marks(design, slot) for slot, own in zip(page.slots, sheets))
    answers = [mark for some in captioned for mark in some]
    marks += [turned(answers, 90, (0, 0))] if sideways else answers
    if not plan.key:  # a key is a file of its own, with no puzzles to link to
        for slot in page.slots:
            box = Box.around(map(onto_page, slot.head.corners)) if sideways else slot.head
            marks.append(Link(box, plan.puzzle_pages[slot.entry.number]))
    return marks


def key_head(design: Design, live: Box) -> list[Mark]:
    tag, note, book = design.type.tag, design.type.note, design.book
    week = design.words.numbered("week", book.week) if "week" in book.model_fields_set else ""
    name = joined(" · ", design.words["answer_key"], week)
    head = bands(design, live, answers=True).head
    first, rest = design.page.split(head, min(tag.width(name) + 1, _KEY_NAME * head.width), _WIDE_GAP)
    marks = tag.label(name, first, design.page.start)
    return marks + note.label(note.shortened(book.title, rest.width), rest, design.page.end)


def _answers_head(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    head, body, _ = bands(design, live, answers=True)
    if plan.key:
        return key_head(design, live)
    if page.opens:  # its heading takes no more room than a running head, so all its answers are as large as planned
        font = banner_type(design)
        font = font._replace(size=min(font.size, _ANSWERS_HEADING * design.type.small.size))
        return font.label(design.words["answers"], head._replace(bottom=body.top + 3), ink=design.inks.accent())
    return furniture.running_head(design, live, page.number, design.words["answers"])


def _sheet_numbers(design: Design, sheets: Sequence[int], width: float) -> str:
    """The numbers of the sheets that have one maze, or as many of them as fit."""
    if len(sheets) == 1:
        return design.words.numbered("maze", sheets[0])
    if sheets[-1] - sheets[0] + 1 == len(sheets):
        return design.words.numbered("mazes", f"{sheets[0]}–{sheets[-1]}")
    lists = (", ".join(map(str, sheets[:n])) + "…" * (n < len(sheets)) for n in range(len(sheets), 0, -1))
    texts = [design.words.numbered("mazes", numbers) for numbers in lists]
    return next((text for text in texts if design.type.tag.width(text) < width), texts[-1])


def _caption(plan: Plan, slot: Slot, sheets: Sequence[int]) -> list[Mark]:
    """An answer's number, after any pupil's name, and its puzzle's page; or in a key to worksheets, its level."""
    design, entry, head, tag = plan.design, slot.entry, slot.head, plan.design.type.tag
    page = plan.puzzle_pages[entry.number]
    note = level_name(design, entry) if design.book.is_worksheets else design.words.numbered("page", page)
    name = _sheet_numbers(design, sheets, head.width - design.type.note.width(note) - _WIDE_GAP)
    if head.height > 2 * tag.size:  # there is room for two lines
        first, rest, sides = head.band(0, 0.5), head.band(0.5, 1), ("center", "center")
    else:
        name = name if tag.width(name) < head.width - design.type.note.width(note) - 7 else str(entry.number)
        first, rest = design.page.split(head, tag.width(name) + 1, _NARROW_GAP)
        sides = design.page.start, design.page.end
    name = name if tag.times(_SQUEEZE).width(name) < first.width else str(entry.number)
    is_own = not (entry.order.pupil and entry.order.pupil.group)  # a group called Red is not printed in blue
    names = (paragraph._replace(is_loud=is_own) for paragraph in slot.paragraphs)
    marks = [mark for paragraph in names for mark in paragraph_marks(design, paragraph, entry.chapter)]
    font, ink = (design.type.note, BLACK) if entry.pupil else (tag, design.inks.accent(entry.chapter))
    marks += font.label(name, first, sides[0], ink) + design.type.note.label(note, rest, sides[1])
    return [*marks, furniture.rule(head.left, head.right, head.bottom, MID)]
