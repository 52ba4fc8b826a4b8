"""A worker's tasks with the book that it holds open: to read it, and to show its pages and its problems."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from bookbuilder.base.errors import Problem
from bookbuilder.base.workers import Progress, Workers
from bookbuilder.edition.unrecorded import Unrecorded
from bookbuilder.marks.marks import Sheet
from bookbuilder.paint.cover.wraparound import wraparound
from bookbuilder.paint.layers import answer_over
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.plan.plan import Plan
from bookbuilder.render.svg import svg
from bookbuilder.studio import describing
from bookbuilder.studio.describing import COVER, Json

_TURN_SECONDS = 0.03  # of work that nobody waits for, before a click can have its turn


@dataclass
class WorkerState:
    """What a worker keeps from task to task."""

    workers: Workers
    progress: Progress
    book: OpenBook | None = None
    printing: int = 0  # the one that is shown
    search: Iterator[list[Problem]] = field(default_factory=lambda: iter(()))  # for its problems, a page at a time

    @property
    def plan(self) -> Plan | None:
        return self.book.plan(self.printing) if self.book and self.book.pages(self.printing) else None


class Reading(NamedTuple):
    """What came of a config's text."""

    outline: Json | None  # None if the text gives no pages
    problems: list[Problem]  # why it gives none
    unrecorded: Unrecorded | None
    files: list[Path]  # that the book is made from


def warm_up(_state: WorkerState) -> None:
    """Does the work that every book needs first."""
    from bookbuilder.config.keys.schema import Book

    Book.model_rebuild()


def read(state: WorkerState, path: Path, text: str, printing: int, unrecorded: Unrecorded | None) -> Reading:
    """Takes a config's text. `unrecorded` is what an earlier worker showed of the book."""
    state.book = book = state.book or OpenBook(path, unrecorded=unrecorded)
    book.read(text, state.workers, state.progress)
    state.search = iter(())
    if book.unread:
        return Reading(None, list(book.unread), book.unrecorded, list(book.files))
    state.printing = min(printing, len(book.config.printings) - 1)
    if not (plan := state.plan):
        return Reading(None, book.problems(state.printing), book.unrecorded, list(book.files))
    state.search = _search(book, plan, state.printing)
    return Reading(describing.outline(book.config, state.printing, plan), [], book.unrecorded, list(book.files))


def _search(book: OpenBook, plan: Plan, printing: int) -> Iterator[list[Problem]]:
    """Yields after each small step: first the problems of all the mazes, and then those that only painting shows."""
    for page in plan.outline:
        plan.refusals_on([page])
        yield []
    yield book.problems(printing)
    for index, page in enumerate(plan.outline):
        if page.kind not in ("mazes", "answers"):
            yield book.page(index, printing)[1]
    if plan.has_wraparound:
        yield book.painted(wraparound, printing)[1]


def more_problems(state: WorkerState) -> list[Problem] | None:
    """The problems that a moment's search finds, or None when the whole book has been searched."""
    found, start = None, monotonic()
    for problems in state.search:
        found = [*(found or ()), *problems]
        if monotonic() - start > _TURN_SECONDS:
            break
    return found


def with_remedies(state: WorkerState, path: Path, text: str, unrecorded: Unrecorded | None) -> list[Problem]:
    """The problems of a config, with remedies that were tried."""
    (book := OpenBook(path, unrecorded=unrecorded)).read(text, state.workers)
    return book.remedies()


def _solved(sheet: Sheet, index: int, number: int, plan: Plan) -> Sheet:
    slots = (slot for slot in plan.laid_out(plan.outline[index]).slots if slot.entry.number == number)
    answers = (answer_over(plan.design, slot) for slot in slots if not (slot.answer or slot.entry.failure))
    return sheet._replace(marks=sheet.marks + next(answers, []))


def page(state: WorkerState, index: int, solved: int = 0) -> tuple[Json, bytes] | None:
    """What can be clicked on a page, and its picture, with the answer of the maze whose number is `solved`."""
    if not (state.book and (plan := state.plan) and (index == COVER or 0 <= index < len(plan.outline))):
        return None
    book, printing = state.book, state.printing
    if index != COVER:
        sheet, problems = book.page(index, printing)
    elif plan.has_wraparound:
        sheet, problems = book.painted(wraparound, printing)
    else:
        return None
    about = describing.page(book.config.printings[printing], plan, index, sheet, problems)
    if sheet and solved and index != COVER:
        sheet = book.painted(partial(_solved, sheet, index, solved), printing)[0] or sheet
    return about, svg(sheet, for_screen=True) if sheet else b""
