"""The page plan: what is on every page, and on which sheet of which file that is printed.

The mazes of a page are fitted to it only when it is asked for.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.cutting import Cutting, Tile, cutting_of
from bookbuilder.catalog.printers import TRIMS
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.frames import maze_area
from bookbuilder.plan.paging.answers import Packer, parted
from bookbuilder.plan.paging.key import key_pages
from bookbuilder.plan.paging.length import check_length, exactly, page_limits
from bookbuilder.plan.paging.sequence import Batch, Page, sequence
from bookbuilder.plan.placing import capacity
from bookbuilder.plan.placing.legibility import is_printable
from bookbuilder.plan.placing.slots import Slot, Slots
from bookbuilder.plan.placing.tiles import answer_tiles, banner_over, from_page, onto_page, tiles

_GENEROSITY = (0, 1, 1.7, 2.8)  # fine answers get more room in a book that would be too short for its printer


@dataclass(frozen=True)
class Pages:
    """The pages of one file. Each gets a slot for each of its mazes or answers when it is asked for."""

    outline: Sequence[Page]  # without slots
    slots: Slots
    book_length: int  # which decides the gutter

    def __len__(self) -> int:
        return len(self.outline)

    def __getitem__(self, index: int) -> Page:
        return self.laid_out(self.outline[index])

    def __iter__(self) -> Iterator[Page]:
        return map(self.laid_out, self.outline)

    def laid_out(self, page: Page) -> Page:
        if page.kind not in ("mazes", "answers"):
            return page
        design, shown = self.slots.design, [self.slots.entries[item] for item in page.items]
        if page.kind == "answers":
            boxes = answer_tiles(design, design.page.live(page.number, self.book_length), page.tiling)
            small = tuple(map(self.slots.solved, page.solved, boxes))
            return replace(page, slots=small or tuple(map(self.slots.answer, shown, boxes)))
        live = maze_area(design, shown[0].order.frame, page.number, self.book_length)
        room = banner_over(design, page.chapter, page.title, live)[1] if page.title else live
        boxes = tiles(design, room, page.per_page)
        slots = tuple(self.slots.puzzle(entry, box, page.per_page == 1) for entry, box in zip(shown, boxes))
        # A title gives way to a maze that would not print under it; an intro has nowhere else to go.
        has_intro = design.book.all_chapters[page.chapter].intro and not design.book.is_worksheets
        is_short = (slot.is_squeezed or not is_printable(design, slot.entry, slot.fitted) for slot in slots)
        if page.title and not has_intro and any(is_short):
            return self.laid_out(replace(page, title=""))
        return replace(page, slots=slots)


@dataclass(frozen=True)
class Plan:
    design: Design
    entries: Sequence[Entry]
    pages: Pages
    key: Pages  # the answers, where they are a file of their own
    wrong_length: Refusal | None = None

    @property
    def outline(self) -> list[Page]:
        """The pages and then those of the key, without their slots."""
        return [*self.pages.outline, *self.key.outline]

    def file_of(self, page: Page) -> Pages:
        return self.key if page.in_key else self.pages

    def laid_out(self, page: Page) -> Page:
        return self.file_of(page).laid_out(page)

    @property
    def has_wraparound(self) -> bool:
        """Whether its cover is a file of its own, which wraps round the book."""
        return bool(self.design.page.printer.is_service and self.design.book.printed_cover)

    @cached_property
    def puzzle_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages.outline if page.kind == "mazes" for item in page.items}

    @cached_property
    def answer_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages.outline if page.kind == "answers" for item in page.items}

    @cached_property
    def openings(self) -> list[Page]:
        """The page where each chapter begins, and then the answers."""
        return [page for page in self.pages.outline if page.opens]

    def refusals_on(self, pages: Iterable[Page]) -> list[Refusal]:
        """Why mazes of those pages could not be made, or would not print."""
        refusals, slots = list[Refusal](), list[Slot]()
        for page in pages:
            try:
                slots += self.laid_out(page).slots
            except Refusal as refusal:
                refusals += refusal.all
        refusals += (slot.entry.failure for slot in slots if slot.entry.failure)
        return refusals + capacity.cramped(self.design, [slot for slot in slots if not slot.entry.failure])

    @cached_property
    def refusals(self) -> list[Refusal]:
        """All that keeps the book from being printed."""
        return self.refusals_on(self.outline) + ([self.wrong_length] if self.wrong_length else [])


def _as_long_as_it_takes(design: Design, counts: list[int], packer: Packer | None) -> tuple[list[Batch], list[Page]]:
    for generosity in _GENEROSITY:
        batches = packer.usual(generosity) if packer else []
        if len(pages := sequence(design, counts, batches)) >= page_limits(design)[0]:
            break
    if packer and design.book.answers_place == "back" and design.book.chapter_pages is False:
        batches = parted(design, counts, packer, batches)
        pages = sequence(design, counts, batches)
    return batches, pages


def plan_of(slots: Slots) -> Plan:
    """Plans a book. One that cannot have its set length is as long as it takes, so that its pages can be seen."""
    design, entries, book, counts = slots.design, slots.entries, slots.design.book, slots.design.book.counts
    # The gutter depends on the page count, and that on how many answers fit beside the gutter.
    most = book.pages or len(sequence(design, counts, [Batch(range(n, n + 1)) for n in range(len(entries))]))
    in_key = Slots(design.for_key(), entries) if book.is_tiled else slots
    packer = Packer(in_key, in_key.design.page.live(1, most)) if book.answers_place != "none" else None
    try:
        if book.pages:
            pages = exactly(design, counts, packer if book.answers_place == "back" else None, book.pages)
            batches = packer.usual() if packer else []
        else:
            batches, pages = _as_long_as_it_takes(design, counts, packer)
        check_length(design, counts, batches, pages)
        wrong_length = None
    except Refusal as refusal:
        (batches, pages), wrong_length = _as_long_as_it_takes(design, counts, packer), refusal
    key = key_pages(in_key, batches, len(pages)) if book.answers_place == "separate" else []
    return Plan(design, entries, Pages(pages, slots, len(pages)), Pages(key, in_key, len(pages)), wrong_length)


class Imposed(NamedTuple):
    """A sheet of the file, and its pages with the place of each one's lower left corner."""

    size: Point
    trim: Box
    pages: list[tuple[Page, Point]]
    zoom: float = 1  # how many times its pages are enlarged
    piece: Tile | None = None  # of its one page, if that is cut into tiles


class Placement(NamedTuple):
    """Where a maze ends up in the finished files."""

    slot: Slot
    in_key: bool  # in the answers' own file
    page: int  # from 1, in file order
    at: Transform  # from the mesh's units to points from the lower left of the MediaBox
    sideways: bool  # `at` then leads to the coordinates of sideways tiles
    zoom: float = 1  # how many times larger the page prints than `at` has it
    cutting: Cutting | None = None  # of a page in tiles: `page` is then the first, and `at` leads to the whole poster

    def point(self, p: Point) -> Point:
        """Where a point of the mesh is printed."""
        x, y = onto_page(self.at.point(p)) if self.sideways else self.at.point(p)
        return self.zoom * x, self.zoom * y


def in_reading_order(plan: Plan, pages: Sequence[Page]) -> list[Imposed]:
    """A sheet for each page, at the size that it is laid out in."""
    boxes = (plan.file_of(page).slots.design.page.box for page in pages)
    return [Imposed(box[2:], box, [(page, (0, 0))]) for page, box in zip(pages, boxes)]


def at_full_size(pages: Pages) -> list[Imposed]:
    """A sheet for each page of a file, at the size that it prints."""
    form = pages.slots.design.page
    box = Transform(form.zoom).box(form.box)
    return [Imposed(box[2:], box, [(page, (0, 0))], form.zoom) for page in pages.outline]


def _in_tiles(plan: Plan) -> list[Imposed]:
    book, zoom = plan.design.book, plan.design.page.zoom
    cutting, printed = cutting_of(book.trim, TRIMS[book.tiles]), (p for p in plan.pages.outline if p.kind != "blank")
    sheet = cutting.sheet
    return [Imposed(sheet[2:], sheet, [(page, (0, 0))], zoom, piece) for page in printed for piece in cutting.pieces]


def imposed(plan: Plan) -> list[Imposed]:
    form, pages = plan.design.page, plan.pages.outline
    width, height = form.box[2:]
    if plan.design.book.is_tiled:
        return _in_tiles(plan)
    if form.zoom > 1:
        return at_full_size(plan.pages)
    if plan.design.book.binding == "booklet":
        # Folded in the middle, each side of a sheet has a page from the front and one from the back.
        sheet, even, odd = Box(0, 0, 2 * width, height), (0.0, 0.0), (width, 0.0)
        if form.folds_at_top:
            sheet, even, odd = Box(0, 0, width, 2 * height), (0.0, height), even
        elif form.right_to_left:
            even, odd = odd, even
        pairs = (sorted((pages[n], pages[-1 - n]), key=lambda page: page.number % 2) for n in range(len(pages) // 2))
        return [Imposed(sheet[2:], sheet, list(zip(pair, (even, odd)))) for pair in pairs]
    sheets = []
    for page in pages:
        box = form.with_bleed(page.number)
        origin = (-box.left, -box.bottom)
        sheets.append(Imposed((box.width, box.height), form.box.moved(*origin), [(page, origin)]))
    return sheets[::-1] if form.right_to_left and form.printer.reverses_rtl else sheets


def placements(plan: Plan) -> Iterator[Placement]:
    for in_key, sheets in ((False, imposed(plan)), (True, at_full_size(plan.key))):
        for number, sheet in enumerate(sheets, 1):
            if sheet.piece and (sheet.piece.column or sheet.piece.row):
                continue
            cutting = sheet.piece.cutting if sheet.piece else None
            for page, origin in sheet.pages:
                sideways = page.tiling.sideways
                shift = from_page(origin) if sideways else origin
                yield from (
                    Placement(s, in_key, number, s.fitted.at.moved(*shift), sideways, sheet.zoom, cutting)
                    for s in plan.laid_out(page).slots
                )
