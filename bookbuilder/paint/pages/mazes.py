"""Pages of puzzles, and pages of answers."""

from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, MID, PALE
from bookbuilder.figures.pen import THINNEST, Pen
from bookbuilder.figures.shaped.backdrop import own_floor
from bookbuilder.figures.styles import STYLES
from bookbuilder.marks.marks import Link, Mark, Path, Stroke, turned
from bookbuilder.paint import furniture
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.maze.explaining import example_marks, note_marks, sign_after
from bookbuilder.paint.maze.markers import answer_marks, marker_marks
from bookbuilder.paint.maze.pens import pen_for
from bookbuilder.paint.maze.tokens import token_marks
from bookbuilder.paint.pages.lettering import footer_marks, name_and_date, set_in
from bookbuilder.paint.scenes.picture import scene_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.frames import framing
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.ends import beside
from bookbuilder.plan.placing.heading import SIGN_GAP, number_and_rest
from bookbuilder.plan.placing.page_texts import banner_type
from bookbuilder.plan.placing.slots import Slot, bands, banner_over, onto_page
from bookbuilder.plan.plan import Plan

_SHARED_LABEL = 0.78  # the size of a maze's heading where a page has several
_ANSWERS_HEADING = 1.8  # at most, times the size of small type
_HEADING_METER = 0.62  # of the label's size
_FOOTER_METER = 1.25  # the size of its marks, against that of small type
_SQUEEZE = 0.8  # the least share of its size, for the words that say where an answer is


def maze_marks(slot: Slot, pen: Pen) -> list[Mark]:
    """The floor, guide lines and walls of a maze that has no scene; and its route, if the pen has an ink for that."""
    entry, at = slot.entry, slot.fitted.at
    marks = [] if STYLES[entry.figure.style].along_paths else own_floor(entry.puzzle.mesh, at, pen)
    if not slot.answer and (guides := entry.figure.tokens.guides):
        marks.append(Path(guides, stroke=Stroke(PALE, THINNEST), at=at))
    return marks + entry.figure.marks(at, pen, closed=not (pen.route or entry.show_ends))


def drawing(design: Design, slot: Slot) -> list[Mark]:
    """The maze with its tokens, markers and notes, and no heading."""
    entry, at = slot.entry, slot.fitted.at
    notes = note_marks(design, slot)
    if entry.scene:
        return scene_marks(design, entry, slot.frame, slot.answer, slot.things() if slot.things else None) + notes
    pen = pen_for(design, entry.figure, at.scale, entry.chapter, slot.answer)
    marks = maze_marks(slot, pen) + token_marks(design, entry, at, pen, slot.answer) + notes
    if route := pen.for_route(slot.opening):
        return marks + answer_marks(design, slot.fitted, route)
    return marks + marker_marks(design, slot.fitted, entry.pair, design.inks.accent(entry.chapter))


def _frame(plan: Plan, page: Page, live: Box) -> tuple[list[Mark], Box]:
    """The chapter's own, and the room in it."""
    if not (framed := framing(plan.design, page.chapter, page.number, len(plan.pages))):
        return [], live
    from bookbuilder.paint.frames import frame_marks

    return frame_marks(plan.design, framed), framed.live


def puzzle_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, (behind, live), marks = plan.design, _frame(plan, page, live), list[Mark]()
    footer = bands(design, live).foot
    free = _free_part(design, footer, page.slots[0])
    for slot in page.slots:
        marks += _heading(design, slot, page.per_page == 1) + drawing(design, slot)
        if (room := slot.foot or free).height:
            level, rest = _level_under(design, slot, room, _reference_width(plan, slot))
            marks += level if design.book.is_worksheets else level + _foot(plan, slot, page, footer, rest, bool(level))
            free = free if slot.foot else rest
    return behind + _page_furniture(plan, page, live, free) + marks + footer_marks(design, live)


def _free_part(design: Design, footer: Box, slot: Slot) -> Box:
    """What the folio and a picture leave of it."""
    free = footer if design.book.is_worksheets else footer.inset(design.type.tag.width("000") + 8, 0)
    for marker in slot.fitted.markers:
        if (box := marker.box.moved(*slot.fitted.at[1:])).overlaps(footer.inset(0, -2)):
            free = beside(free, box, 8)
    return free


def _section(plan: Plan, page: Page) -> str:
    """A chapter's number means nothing where no page gives it."""
    opening, design = plan.openings[page.chapter], plan.design
    is_named = opening.kind == "opener" or opening.title or design.book.all_chapters[page.chapter].title
    return design.words.chapter_title(page.chapter) if is_named else design.book.title


def _page_furniture(plan: Plan, page: Page, live: Box, free: Box) -> list[Mark]:
    design, book, head = plan.design, plan.design.book, bands(plan.design, live).head
    paragraphs = banner_over(design, page.chapter, page.title, live)[0] if page.title else ()
    marks = [mark for paragraph in paragraphs for mark in set_in(design, paragraph, page.chapter)]
    if not book.is_worksheets:
        if head.height and not page.title:
            marks += furniture.running_head(design, live, page.number, _section(plan, page))
        return marks + furniture.folio(design, live, page.number)
    title = book.title if page.title else joined(" · ", book.title, book.all_chapters[page.chapter].title)
    foot = design.type.note.label(design.type.note.shortened(title, free.width), free)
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
    name = design.type.note.width(design.words.level(slot.entry.puzzle.rating)) + 12
    width = furniture.room_for_meter(design, room, stars)[1].width
    spare = room.width - width - 5
    has_name = spare - name > reference or name < spare < reference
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
    for face, text, is_loud, box, align, sign in slot.paragraphs:
        room = design.page.split(box, box.width - (1 + SIGN_GAP) * sign)[0] if sign else box
        words = face.block(text, room, align, ink=design.inks.accent(slot.entry.chapter) if is_loud else BLACK)
        marks += words.marks + (sign_after(design, slot, words.box, box, sign) if sign else [])
    return marks + example_marks(design, slot)


def _foot(plan: Plan, slot: Slot, page: Page, footer: Box, box: Box, has_level: bool) -> list[Mark]:
    """The line for the time taken, and where the answer is. The box is the room for them."""
    design, marks = plan.design, list[Mark]()
    align = design.page.start if has_level else "center"
    if design.theme.time_line and not (slot.foot or has_level):  # folio, time, answer, from the outside in
        time = Box.at(footer.center, min(0.3 * footer.width, 12 * design.type.small.size), footer.height)
        align = "left" if design.page.binds_left(page.number) else "right"
        box = footer._replace(right=time.left - 6) if align == "left" else footer._replace(left=time.right + 6)
        marks = furniture.write_on(design, design.type.note, "time", time)
    elif design.theme.time_line and box.width > max(
        18 * design.type.small.size, (_reference_width(plan, slot) + 8) / 0.6
    ):
        time, box = design.page.split(box, min(0.4 * box.width, 12 * design.type.small.size), 8)
        marks, align = furniture.write_on(design, design.type.note, "time", time), design.page.end
    fitting = (text for text in _references(plan, slot) if design.type.note.times(_SQUEEZE).width(text) <= box.width)
    if text := next(fitting, ""):
        marks += [*design.type.note.label(text, box, align), Link(box, plan.answer_pages[slot.entry.number])]
    return marks


def answer_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    if plan.key:
        head = bands(design, live, answers=True).head
        first, rest = design.page.split(
            head, min(design.type.tag.width(design.words["answer_key"]) + 1, 0.7 * head.width), 12
        )
        marks = design.type.tag.label(design.words["answer_key"], first, design.page.start)
        marks += design.type.note.label(
            design.type.note.shortened(design.book.title, rest.width), rest, design.page.end
        )
    elif page.opens:  # its heading takes no more room than a running head, so all its answers are as large as planned
        head, body, _ = bands(design, live, answers=True)
        kind = banner_type(design)
        kind = kind._replace(size=min(kind.size, _ANSWERS_HEADING * design.type.small.size))
        marks = kind.label(design.words["answers"], head._replace(bottom=body.top + 3), ink=design.inks.accent())
    else:
        marks = furniture.running_head(design, live, page.number, design.words["answers"])
    marks += furniture.folio(design, live, page.number) + footer_marks(design, live)
    answers = [mark for slot in page.slots for mark in _caption(plan, slot) + drawing(design, slot)]
    marks += [turned(answers, 90, (0, 0))] if page.tiling.sideways else answers
    for slot in () if plan.key else page.slots:
        box = Box.around(map(onto_page, slot.head.corners)) if page.tiling.sideways else slot.head
        marks.append(Link(box, plan.puzzle_pages[slot.entry.number]))
    return marks


def _caption(plan: Plan, slot: Slot) -> list[Mark]:
    """Its number, and the way back to its puzzle; in a key to worksheets, its level. A pupil's name leads."""
    design, entry, head = plan.design, slot.entry, slot.head
    page = plan.puzzle_pages[entry.number]
    name = design.words.numbered("maze", entry.number)
    note = design.words.level(entry.puzzle.rating) if design.book.is_worksheets else design.words.numbered("page", page)
    if head.height > 2 * design.type.tag.size:
        first, rest, sides = head.band(0, 0.5), head.band(0.5, 1), ("center", "center")
    else:
        room = head.width - design.type.note.width(note) - 7
        name = name if design.type.tag.width(name) < room else str(entry.number)
        (first, rest), sides = (
            design.page.split(head, design.type.tag.width(name) + 1, 5),
            (design.page.start, design.page.end),
        )
    name = name if design.type.tag.times(0.8).width(name) < first.width else str(entry.number)
    marks = [mark for paragraph in slot.paragraphs for mark in set_in(design, paragraph, entry.chapter)]
    kind, ink = (design.type.note, BLACK) if entry.pupil else (design.type.tag, design.inks.accent(entry.chapter))
    marks += kind.label(name, first, sides[0], ink) + design.type.note.label(note, rest, sides[1])
    return [*marks, furniture.rule(head.left, head.right, head.bottom, MID)]
