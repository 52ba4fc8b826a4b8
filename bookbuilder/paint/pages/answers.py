"""Pages of answers."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, MID
from bookbuilder.marks.marks import Link, Mark, turned
from bookbuilder.paint import furniture
from bookbuilder.paint.furniture import footer_marks, paragraph_marks
from bookbuilder.paint.pages.mazes import maze_marks
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.page_texts import banner_type
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.placing.tiles import bands, onto_page
from bookbuilder.plan.plan import Plan

_HEADING = 1.8  # at most, times the size of small type


def answer_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, sideways = plan.design, page.tiling.sideways
    marks = _head(plan, page, live) + furniture.folio(design, live, page.number) + footer_marks(design, live)
    answers = [mark for slot in page.slots for mark in _caption(plan, slot) + maze_marks(design, slot)]
    marks += [turned(answers, 90, (0, 0))] if sideways else answers
    if not plan.key:  # a key is a file of its own, with no puzzles to link to
        for slot in page.slots:
            box = Box.around(map(onto_page, slot.head.corners)) if sideways else slot.head
            marks.append(Link(box, plan.puzzle_pages[slot.entry.number]))
    return marks


def _head(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, tag, note = plan.design, plan.design.type.tag, plan.design.type.note
    head, body, _ = bands(design, live, answers=True)
    if plan.key:
        name = design.words["answer_key"]
        first, rest = design.page.split(head, min(tag.width(name) + 1, 0.7 * head.width), 12)
        marks = tag.label(name, first, design.page.start)
        return marks + note.label(note.shortened(design.book.title, rest.width), rest, design.page.end)
    if page.opens:  # its heading takes no more room than a running head, so all its answers are as large as planned
        kind = banner_type(design)
        kind = kind._replace(size=min(kind.size, _HEADING * design.type.small.size))
        return kind.label(design.words["answers"], head._replace(bottom=body.top + 3), ink=design.inks.accent())
    return furniture.running_head(design, live, page.number, design.words["answers"])


def _caption(plan: Plan, slot: Slot) -> list[Mark]:
    """Its number, and the way back to its puzzle; in a key to worksheets, its level. A pupil's name leads."""
    design, entry, head, tag = plan.design, slot.entry, slot.head, plan.design.type.tag
    name = design.words.numbered("maze", entry.number)
    page = plan.puzzle_pages[entry.number]
    note = design.words.level(entry.level) if design.book.is_worksheets else design.words.numbered("page", page)
    if head.height > 2 * tag.size:
        first, rest, sides = head.band(0, 0.5), head.band(0.5, 1), ("center", "center")
    else:
        name = name if tag.width(name) < head.width - design.type.note.width(note) - 7 else str(entry.number)
        first, rest = design.page.split(head, tag.width(name) + 1, 5)
        sides = design.page.start, design.page.end
    name = name if tag.times(0.8).width(name) < first.width else str(entry.number)
    marks = [mark for paragraph in slot.paragraphs for mark in paragraph_marks(design, paragraph, entry.chapter)]
    kind, ink = (design.type.note, BLACK) if entry.pupil else (tag, design.inks.accent(entry.chapter))
    marks += kind.label(name, first, sides[0], ink) + design.type.note.label(note, rest, sides[1])
    return [*marks, furniture.rule(head.left, head.right, head.bottom, MID)]
