"""Pages of puzzles."""

from bookbuilder import views
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.base.typed import joined
from bookbuilder.catalog.colors import BLACK
from bookbuilder.marks.marks import Link, Mark
from bookbuilder.paint import furniture
from bookbuilder.paint.furniture import footer_marks, name_and_date, paragraph_marks
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.maze.explaining import example_marks, legend_marks, sign_after
from bookbuilder.plan.design import Design
from bookbuilder.plan.frames import framing
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.heading import SIGN_GAP, beside, number_and_rest
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.placing.tiles import bands, banner_over
from bookbuilder.plan.plan import Plan

_SHARED_LABEL = 0.78  # the size of a maze's heading where a page has several
_HEADING_METER = 0.62  # of the label's size
_FOOTER_METER = 1.25  # the size of its marks, against that of small type
_SQUEEZE = 0.8  # the least share of its size, for the words that say where an answer is


def maze_marks(design: Design, slot: Slot) -> list[Mark]:
    """A maze with its tokens, markers and notes, and no heading."""
    if slot.entry.failure:
        return []
    return views.painting(slot.entry.puzzle.view).marks(design, slot) + legend_marks(design, slot)


def _frame(plan: Plan, page: Page, live: Box) -> tuple[list[Mark], Box]:
    """The chapter's own, and the room in it."""
    if not (framed := framing(plan.design, page.chapter, page.number, len(plan.pages))):
        return [], live
    from bookbuilder.paint.pictures import frame_marks

    return frame_marks(plan.design, framed), framed.live


def puzzle_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, marks = plan.design, list[Mark]()
    behind, live = _frame(plan, page, live)
    footer = bands(design, live).foot
    free = _free_part(design, footer, page.slots[0])
    for slot in page.slots:
        marks += _heading(design, slot, page.per_page == 1) + maze_marks(design, slot)
        room = slot.foot or free  # a maze with no foot of its own has the page's footer
        if not room.height:
            continue
        level, rest = _level_under(design, slot, room, _reference_width(plan, slot))
        marks += level
        if not design.book.is_worksheets:
            marks += _foot(plan, slot, page, footer, rest, bool(level))
        if not slot.foot:
            free = rest
    return behind + _page_furniture(plan, page, live, free) + marks + footer_marks(design, live)


def _free_part(design: Design, footer: Box, slot: Slot) -> Box:
    """What the folio and a picture leave of it."""
    free = footer if design.book.is_worksheets else footer.inset(design.type.tag.width("000") + 8, 0)
    for marker in slot.fitted.markers:
        if (box := marker.box.moved(*slot.fitted.at[1:])).overlaps(footer.inset(0, -2)):
            roomy = beside(free, box, 2.4 * design.type.small.size)
            free = roomy if roomy.width > 21 * design.type.small.size else beside(free, box, 8)  # or a word would go
    return free


def _section(plan: Plan, page: Page) -> str:
    """A chapter's number means nothing where no page gives it."""
    opening, design = plan.pages.laid_out(plan.openings[page.chapter]), plan.design
    is_named = opening.kind == "opener" or opening.title or design.book.all_chapters[page.chapter].title
    return design.words.chapter_title(page.chapter) if is_named else design.book.title


def _page_furniture(plan: Plan, page: Page, live: Box, free: Box) -> list[Mark]:
    design, book, head = plan.design, plan.design.book, bands(plan.design, live).head
    paragraphs = banner_over(design, page.chapter, page.title, live)[0] if page.title else ()
    marks = [mark for paragraph in paragraphs for mark in paragraph_marks(design, paragraph, page.chapter)]
    if not book.is_worksheets:
        if head.height and not page.title:
            marks += furniture.running_head(design, live, page.number, _section(plan, page))
        return marks + furniture.folio(design, live, page.number)
    title = book.title if page.title else joined(" · ", book.title, book.all_chapters[page.chapter].title)
    # As near the middle as a picture lets it be, so that it does not jump from sheet to sheet.
    width = min(design.type.note.width(title) + 2, free.width)
    middle = clamped(live.center[0], free.left + width / 2, free.right - width / 2)
    room = Box.at((middle, free.center[1]), width, free.height)
    foot = design.type.note.label(design.type.note.shortened(title, width), room)
    return foot + name_and_date(design, head, page.slots[0].entry.pupil or book.owner, page.chapter) + marks


def _references(plan: Plan, slot: Slot) -> list[str]:
    """Ways to say where the answer is, the best first. A bare "page 14" would pass for the page's own number."""
    words, number = plan.design.words, plan.answer_pages.get(slot.entry.number)
    if not number or plan.design.book.is_worksheets:
        return []
    return [words.numbered("answer_on_page", number), joined(": ", words["answers"], words.numbered("page", number))]


def _reference_width(plan: Plan, slot: Slot) -> float:
    """The least that will do."""
    return min(map(plan.design.type.note.times(_SQUEEZE).width, _references(plan, slot)), default=0)


def _level_under(design: Design, slot: Slot, room: Box, reference: float) -> tuple[list[Mark], Box]:
    """If the theme has it there; and the rest of the room. Its name gives way to a reference of that width."""
    if not (design.theme.maze_page.level_in_footer and design.book.shows_difficulty):
        return [], room
    size = design.type.small.size
    stars = min(size * (1 if slot.foot else _FOOTER_METER), room.width / 14)
    name = design.type.note.width(design.words.level(slot.entry.level)) + 12
    width = furniture.room_for_meter(design, room, stars)[1].width
    spare = room.width - width - 5
    has_name = spare - name > reference or name < spare < reference  # both fit, or the reference never would
    rest, box = design.page.split(room, room.width - width - name * has_name)
    return furniture.level_in_line(design, slot, box, stars), design.page.split(rest, rest.width - 5)[0]


def _heading(design: Design, slot: Slot, alone: bool) -> list[Mark]:
    manner, kind = manner_of(design), design.type.label.times(1 if alone else _SHARED_LABEL)
    if any(paragraph.box.overlaps(slot.head) for paragraph in slot.paragraphs):
        number, rest = number_and_rest(design, slot.entry, slot.head)
        marks, _ = manner.maze_number(slot._replace(head=number), kind)
    else:
        marks, rest = manner.maze_number(slot, kind)
    if design.book.shows_difficulty and not design.theme.maze_page.level_in_footer:
        marks += furniture.level_in_line(design, slot, rest, _HEADING_METER * kind.size)
    for lettering, text, is_loud, box, align, sign in slot.paragraphs:
        room = design.page.split(box, box.width - (1 + SIGN_GAP) * sign)[0] if sign else box
        words = lettering.block(text, room, align, ink=design.inks.accent(slot.entry.chapter) if is_loud else BLACK)
        marks += words.marks + (sign_after(design, slot, words.box, box, sign) if sign else [])
    return marks + example_marks(design, slot)


def _foot(plan: Plan, slot: Slot, page: Page, footer: Box, box: Box, has_level: bool) -> list[Mark]:
    """The line for the time taken, and where the answer is. The box is the room for them."""
    design, marks, em = plan.design, list[Mark](), plan.design.type.small.size
    align = design.page.start if has_level else "center"
    if design.theme.time_line and not (slot.foot or has_level):  # folio, time, answer, from the outside in
        time = Box.at(footer.center, min(0.3 * footer.width, 12 * em), footer.height)
        align = "left" if design.page.binds_left(page.number) else "right"
        box = footer._replace(right=time.left - 6) if align == "left" else footer._replace(left=time.right + 6)
        marks = furniture.write_on(design, design.type.note, "time", time)
    elif design.theme.time_line and box.width > max(18 * em, (_reference_width(plan, slot) + 8) / 0.6):
        time, box = design.page.split(box, min(0.4 * box.width, 12 * em), 8)
        marks, align = furniture.write_on(design, design.type.note, "time", time), design.page.end
    fitting = (text for text in _references(plan, slot) if design.type.note.times(_SQUEEZE).width(text) <= box.width)
    if text := next(fitting, ""):
        marks += [*design.type.note.label(text, box, align), Link(box, plan.answer_pages[slot.entry.number])]
    return marks
