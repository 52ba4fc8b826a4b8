"""Pages of puzzles, and pages of answers."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import MID
from bookbuilder.figures.backdrop import own_floor
from bookbuilder.figures.styles import STYLES
from bookbuilder.marks.marks import Link, Mark, turned
from bookbuilder.paint import furniture
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.markers import answer_marks, marker_marks
from bookbuilder.paint.pens import pen_for
from bookbuilder.paint.scenes.picture import scene_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.plan import Plan
from bookbuilder.plan.sequence import Page
from bookbuilder.plan.slots import Slot, bands, onto_page

_SHARED_LABEL = 0.78  # the size of a maze's heading where a page has several


def drawing(design: Design, slot: Slot) -> list[Mark]:
    """The maze with its tokens and markers, and no heading."""
    entry, at = slot.entry, slot.fitted.at
    pen = pen_for(design, entry.figure, at.scale, entry.chapter, slot.answer)
    if entry.scene:
        return scene_marks(design, slot, pen)
    marks = [] if STYLES[entry.figure.style].along_paths else own_floor(entry.puzzle.mesh, at, pen)
    marks += entry.figure.marks(at, pen, closed=not (slot.answer or entry.show_ends))
    marks += entry.figure.tokens.marks(at, pen, design.type.label)
    if route := pen.for_route(slot.opening):
        return marks + answer_marks(design, slot.fitted, route)
    return marks + marker_marks(design, slot.fitted, entry.pair, design.inks.accent(entry.chapter))


def puzzle_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    head, _, foot = bands(design, live)
    if design.book.is_worksheets:
        name, date = design.page.split(head, 0.62 * head.width, 14)
        marks = design.type.note.label(design.type.note.shortened(design.book.title, foot.width), foot)
        marks += furniture.write_on(design, design.type.small.times(1.15), "name", name)
        marks += furniture.write_on(design, design.type.small.times(1.15), "date", date)
    else:
        marks = furniture.running_head(design, live, page.number, design.words.chapter_title(page.chapter))
        marks += furniture.folio(design, live, page.number)
    for slot in page.slots:
        marks += _heading(design, slot, page.per_page == 1) + drawing(design, slot)
        if not design.book.is_worksheets:
            marks += _foot(plan, slot, page, foot)
    return marks


def _heading(design: Design, slot: Slot, alone: bool) -> list[Mark]:
    entry, head, manner = slot.entry, slot.head, manner_of(design)
    kind = design.type.label.times(1 if alone else _SHARED_LABEL)
    marks, rest = manner.maze_number(slot, kind)
    if design.book.shows_difficulty:
        marks += manner.maze_level(slot, kind, rest, alone)
    if entry.task:
        beside = slot.task.top == head.top
        box = slot.task._replace(left=max(slot.task.left, rest.left), right=min(slot.task.right, rest.right))
        marks += (design.type.aside if alone else design.type.note).label(
            entry.task, box if beside else slot.task, design.page.start if beside else "center"
        )
    return marks


def _foot(plan: Plan, slot: Slot, page: Page, footer: Box) -> list[Mark]:
    """The line for the time taken, and where the answer is."""
    design, marks = plan.design, list[Mark]()
    box, align = slot.foot or footer.inset(design.type.tag.width("000") + 8, 0), "center"
    if design.theme.time_line and not slot.foot:  # folio, time, answer, from the outside in
        time = Box.at(footer.center, min(0.3 * footer.width, 12 * design.type.small.size), footer.height)
        align = "left" if design.page.binds_left(page.number) else "right"
        box = footer._replace(right=time.left - 6) if align == "left" else footer._replace(left=time.right + 6)
        marks = furniture.write_on(design, design.type.note, "time", time)
    elif design.theme.time_line and box.width > 18 * design.type.small.size:
        time, box = design.page.split(box, min(0.4 * box.width, 12 * design.type.small.size), 8)
        marks, align = furniture.write_on(design, design.type.note, "time", time), design.page.end
    if number := plan.answer_pages.get(slot.entry.number):
        text = design.words.numbered("answer_on_page", number)
        if design.type.note.times(0.8).width(text) > box.width:
            text = design.words.numbered("page", number)
        marks += [*design.type.note.label(text, box, align), Link(box, number)]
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
    else:
        marks = furniture.running_head(design, live, page.number, design.words["answers"])
    marks += furniture.folio(design, live, page.number)
    answers = [mark for slot in page.slots for mark in _caption(plan, slot) + drawing(design, slot)]
    marks += [turned(answers, 90, (0, 0))] if page.tiling.sideways else answers
    for slot in () if plan.key else page.slots:
        box = Box.around(map(onto_page, slot.head.corners)) if page.tiling.sideways else slot.head
        marks.append(Link(box, plan.puzzle_pages[slot.entry.number]))
    return marks


def _caption(plan: Plan, slot: Slot) -> list[Mark]:
    """Its number, and the way back to its puzzle; in a key to worksheets, its level."""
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
    marks = design.type.tag.label(name, first, sides[0], design.inks.accent(entry.chapter)) + design.type.note.label(
        note, rest, sides[1]
    )
    return [*marks, furniture.rule(head.left, head.right, head.bottom, MID)]
