"""Pages of puzzles, and pages of answers."""

from bookbuilder.catalog.colors import MID
from bookbuilder.geometry import Box
from bookbuilder.layout import furniture
from bookbuilder.layout.look import Look
from bookbuilder.layout.markers import marker_marks
from bookbuilder.layout.maze_marks import maze_marks
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.sequence import Page
from bookbuilder.layout.slots import Slot, bands
from bookbuilder.marks import Link, Mark


def drawing(look: Look, slot: Slot) -> list[Mark]:
    """The maze and its markers, with no text."""
    puzzle = slot.puzzle
    pen = look.pen(puzzle.figure, slot.fitted.at.scale, puzzle.chapter, slot.answer)
    marks = maze_marks(puzzle.figure, slot.fitted.at, pen, closed=not (slot.answer or puzzle.show_ends))
    return marks + marker_marks(look, slot.fitted, None if slot.answer else puzzle.pair, look.accent(puzzle.chapter))


def puzzle_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look = plan.look
    head, _, foot = bands(look, live)
    if look.worksheets:
        name, date = look.split(head, 0.62 * head.width, 14)
        marks = look.note.label(look.note.shortened(look.book.title, foot.width), foot)
        marks += furniture.write_on(look, look.small.times(1.15), "name", name)
        marks += furniture.write_on(look, look.small.times(1.15), "date", date)
    else:
        marks = furniture.running_head(look, live, page.number, look.chapter_title(page.chapter))
        marks += furniture.folio(look, live, page.number)
    for slot in page.slots:
        marks += _heading(look, slot, page.per_page == 1) + drawing(look, slot)
        if not look.worksheets:
            marks += _foot(plan, slot, page, foot)
    return marks


def _heading(look: Look, slot: Slot, alone: bool) -> list[Mark]:
    puzzle, head = slot.puzzle, slot.head
    ink, kind = look.accent(puzzle.chapter), look.label.times(1 if alone else 0.78)
    if look.is_round:
        number, figures = str(puzzle.number), kind.times(1.1)
        first, rest = look.split(head, furniture.badge_width(figures, number, head.height), 8)
        marks = furniture.badge(figures, number, first.center, head.height, ink)
    else:
        name = look.numbered("maze", puzzle.number)
        name = name if kind.width(name) < 0.62 * head.width else str(puzzle.number)
        first, rest = look.split(head.less(bottom=3), kind.width(name) + 1, 8)
        marks = [*kind.label(name, first, look.start, ink), furniture.rule(head.left, head.right, head.bottom)]
    if look.shows_difficulty:
        width = min(furniture.meter_width(kind.size * (0.9 if look.is_round else 0.62)), rest.width)
        room, meter = look.split(rest, rest.width - width)
        level = furniture.level_name(look, puzzle.maze.rating)
        if look.is_round and alone:
            marks += look.tag.label(level, meter.band(0.58, 1))
            meter = meter.band(0, 0.58)
        elif look.note.width(level) + 10 < room.width - slot.task.width * (slot.task.top == head.top):
            marks += look.note.label(level, room.inset(5, 0), look.end)
        marks += furniture.meter(look, puzzle.maze.rating, meter, ink)
    if puzzle.task:
        beside = slot.task.top == head.top
        marks += (look.aside if alone else look.note).label(puzzle.task, slot.task, look.start if beside else "center")
    return marks


def _foot(plan: Plan, slot: Slot, page: Page, footer: Box) -> list[Mark]:
    """The line for the time taken, and where the answer is."""
    look, marks = plan.look, list[Mark]()
    box, align = slot.foot or footer.inset(look.tag.width("000") + 8, 0), "center"
    if look.theme.time_line and not slot.foot:  # folio, time, answer, from the outside in
        time = Box.at(footer.center, min(0.3 * footer.width, 12 * look.small.size), footer.height)
        align = "left" if look.binds_left(page.number) else "right"
        box = footer._replace(right=time.left - 6) if align == "left" else footer._replace(left=time.right + 6)
        marks = furniture.write_on(look, look.note, "time", time)
    elif look.theme.time_line and box.width > 18 * look.small.size:
        time, box = look.split(box, min(0.4 * box.width, 12 * look.small.size), 8)
        marks, align = furniture.write_on(look, look.note, "time", time), look.end
    if number := plan.answer_pages.get(slot.puzzle.number):
        text = look.numbered("answer_on_page", number)
        if look.note.times(0.8).width(text) > box.width:
            text = look.numbered("page", number)
        marks += [*look.note.label(text, box, align), Link(box, number)]
    return marks


def answer_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look = plan.look
    if plan.key:
        head = bands(look, live, answers=True).head
        first, rest = look.split(head, min(look.tag.width(look.words["answer_key"]) + 1, 0.7 * head.width), 12)
        marks = look.tag.label(look.words["answer_key"], first, look.start)
        marks += look.note.label(look.note.shortened(look.book.title, rest.width), rest, look.end)
    else:
        marks = furniture.running_head(look, live, page.number, look.words["answers"])
    marks += furniture.folio(look, live, page.number)
    for slot in page.slots:
        marks += _caption(plan, slot) + drawing(look, slot)
    return marks


def _caption(plan: Plan, slot: Slot) -> list[Mark]:
    """Its number, and the way back to its puzzle; in a key to worksheets, its level."""
    look, puzzle, head = plan.look, slot.puzzle, slot.head
    page = plan.puzzle_pages[puzzle.number]
    name = look.numbered("maze", puzzle.number)
    note = furniture.level_name(look, puzzle.maze.rating) if look.worksheets else look.numbered("page", page)
    if head.height > 2 * look.tag.size:
        first, rest, sides = head.band(0, 0.5), head.band(0.5, 1), ("center", "center")
    else:
        room = head.width - look.note.width(note) - 7
        name = name if look.tag.width(name) < room else str(puzzle.number)
        (first, rest), sides = look.split(head, look.tag.width(name) + 1, 5), (look.start, look.end)
    name = name if look.tag.times(0.8).width(name) < first.width else str(puzzle.number)
    marks = look.tag.label(name, first, sides[0], look.accent(puzzle.chapter)) + look.note.label(note, rest, sides[1])
    return [*marks, furniture.rule(head.left, head.right, head.bottom, MID), *([] if plan.key else [Link(head, page)])]
