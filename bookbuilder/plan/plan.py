"""The page plan: what is on every page, complete before anything is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bookbuilder.base.errors import Refusals
from bookbuilder.base.geometry import Box
from bookbuilder.figures.styles import STYLES
from bookbuilder.plan import capacity
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.length import check_length
from bookbuilder.plan.sequence import Batch, Page, runs, sequence
from bookbuilder.plan.slots import answer_slot, puzzle_slot, tiles


@dataclass(frozen=True)
class Plan:
    design: Design
    entries: Sequence[Entry]
    pages: Sequence[Page]
    key: Sequence[Page]  # the answers, where they are a file of their own

    @cached_property
    def puzzle_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages if page.kind == "mazes" for item in page.items}

    @cached_property
    def answer_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages if page.kind == "answers" for item in page.items}


def plan(design: Design, entries: Sequence[Entry]) -> Plan:
    book = design.book
    counts = [chapter.count for chapter in book.all_chapters]
    # The gutter depends on the page count, and that on how many answers fit beside the gutter.
    longest = len(sequence(design, counts, [Batch(range(n, n + 1), 1) for n in range(len(entries))]))
    batches = _batches(design, entries, longest) if book.answers_place != "none" else []
    pages = sequence(design, counts, batches)
    key = [Page("answers", n, items=b.items, per_page=b.per_page) for n, b in enumerate(batches, 1)]
    key = key if book.answers_place == "separate" else []
    pages, key = ([_with_slots(design, entries, page, len(pages)) for page in part] for part in (pages, key))
    if refusals := capacity.cramped(design, [slot for page in (*pages, *key) for slot in page.slots]):
        raise Refusals(refusals)
    check_length(design, counts, batches, pages)
    return Plan(design, entries, pages, key)


def _batches(design: Design, entries: Sequence[Entry], pages: int) -> list[Batch]:
    if fixed := design.book.answers.per_page:
        return [Batch(items, fixed) for items in runs(0, len(entries), fixed)]
    live, least = design.page.live(1, pages), design.theme.smallest_opening(answer=True)
    boxes = {n: tiles(design, live, n, True)[0] for n in (9, 6, 4, 2, 1) if n <= design.theme.most_answers}
    boxes = {n: box for n, box in boxes.items() if n == 1 or box.width > 6.5 * design.type.tag.size}

    def is_legible(entry: Entry, box: Box) -> bool:
        return answer_slot(design, entry, box).opening >= max(least, STYLES[entry.figure.style].least_in_answers)

    batches: list[Batch] = []
    first = 0
    while first < len(entries):
        left = len(entries) - first
        # A last page that is not full keeps the size of those before it; an only page is filled.
        most = max(left, batches[-1].per_page if batches else min((n for n in boxes if n >= left), default=left))
        options = [n for n in boxes if n <= most]
        legible = (n for n in options if all(is_legible(p, boxes[n]) for p in entries[first : first + n]))
        per_page = next(legible, 1)
        batches.append(Batch(range(first, min(first + per_page, len(entries))), per_page))
        first += per_page
    return batches


def _with_slots(design: Design, entries: Sequence[Entry], page: Page, pages: int) -> Page:
    if page.kind not in ("mazes", "answers"):
        return page
    answers = page.kind == "answers"
    placed = zip(
        (entries[item] for item in page.items),
        tiles(design, design.page.live(page.number, pages), page.per_page, answers),
    )
    slots = (answer_slot(design, *one) if answers else puzzle_slot(design, *one, page.per_page == 1) for one in placed)
    return replace(page, slots=tuple(slots))
