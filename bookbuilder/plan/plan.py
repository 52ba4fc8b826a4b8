"""The page plan: what is on every page, complete before anything is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bookbuilder.base.errors import Refusals
from bookbuilder.base.geometry import Box
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.frames import maze_area
from bookbuilder.plan.paging.answers import Packer, parted
from bookbuilder.plan.paging.exact import exactly
from bookbuilder.plan.paging.length import check_length, page_limits
from bookbuilder.plan.paging.sequence import Batch, Page, sequence
from bookbuilder.plan.placing import capacity
from bookbuilder.plan.placing.ends import is_printable
from bookbuilder.plan.placing.slots import answer_slot, puzzle_slot
from bookbuilder.plan.placing.tiles import answer_tiles, banner_over, tiles

_GENEROSITY = (0, 1, 1.7, 2.8)  # fine answers get more room in a book that would be too short for its printer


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
    def openings(self) -> list[Page]:
        """Where each chapter begins, and then the answers."""
        return [page for page in self.pages if page.opens]

    @cached_property
    def answer_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages if page.kind == "answers" for item in page.items}


def _as_long_as_it_takes(design: Design, counts: list[int], packer: Packer | None) -> tuple[list[Batch], list[Page]]:
    for generosity in _GENEROSITY:
        batches = packer.usual(generosity) if packer else []
        if len(pages := sequence(design, counts, batches)) >= page_limits(design)[0]:
            break
    if packer and design.book.answers_place == "back" and design.book.chapter_pages is False:
        batches = parted(design, counts, packer, batches)
        pages = sequence(design, counts, batches)
    return batches, pages


def plan(design: Design, entries: Sequence[Entry]) -> Plan:
    book, counts = design.book, design.book.counts
    # The gutter depends on the page count, and that on how many answers fit beside the gutter.
    most = book.pages or len(sequence(design, counts, [Batch(range(n, n + 1)) for n in range(len(entries))]))
    packer = Packer(design, entries, design.page.live(1, most)) if book.answers_place != "none" else None
    if book.pages:
        pages = exactly(design, counts, packer if book.answers_place == "back" else None, book.pages)
        batches = packer.usual() if packer else []
    else:
        batches, pages = _as_long_as_it_takes(design, counts, packer)
    key = [Page("answers", n, items=items, tiling=tiling) for n, (items, tiling) in enumerate(batches, 1)]
    key = key if book.answers_place == "separate" else []
    pages, key = ([_with_slots(design, entries, page, len(pages)) for page in part] for part in (pages, key))
    if refusals := capacity.cramped(design, [slot for page in (*pages, *key) for slot in page.slots]):
        raise Refusals(refusals)
    check_length(design, counts, batches, pages)
    return Plan(design, entries, pages, key)


def _with_slots(design: Design, entries: Sequence[Entry], page: Page, pages: int) -> Page:
    if page.kind not in ("mazes", "answers"):
        return page
    shown = [entries[item] for item in page.items]
    if page.kind == "answers":
        live = design.page.live(page.number, pages)
        slots = (answer_slot(design, *one) for one in zip(shown, answer_tiles(design, live, page.tiling)))
        return replace(page, slots=tuple(slots))
    return _with_puzzles(design, shown, page, maze_area(design, page.chapter, page.number, pages))


def _with_puzzles(design: Design, shown: Sequence[Entry], page: Page, live: Box) -> Page:
    """A title gives way to a maze that would not print under it; an intro has nowhere else to go."""
    room = banner_over(design, page.chapter, page.title, live)[1] if page.title else live
    slots = [puzzle_slot(design, *one, page.per_page == 1) for one in zip(shown, tiles(design, room, page.per_page))]
    has_intro = design.book.all_chapters[page.chapter].intro and not design.book.is_worksheets
    is_short = (slot.is_squeezed or not is_printable(design, slot.entry, slot.fitted) for slot in slots)
    if page.title and not has_intro and any(is_short):
        return _with_puzzles(design, shown, replace(page, title=""), live)
    return replace(page, slots=tuple(slots))
