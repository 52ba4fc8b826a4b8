"""The order of a book's pages. It needs only counts, so it can be tried before any maze is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from bookbuilder.base.errors import Key
from bookbuilder.config.keys.assets import ExtraPage
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.room import RECTO, asks_for_openers, lacks_page_for_owner
from bookbuilder.plan.placing.slots import Slot, Solved
from bookbuilder.plan.placing.table import Table
from bookbuilder.plan.placing.tiles import Tiling, bands, usual_tiling

_LEADING = ("title", "copyright")
_TO_FILL = ("notes", "draw-your-own")


@dataclass(frozen=True)
class Page:
    kind: str  # an extra page's, or cover, opener, mazes, answers-opener, answers or marking
    number: int = 0  # in reading order; odd pages are rectos
    chapter: int = 0
    items: range = range(0)  # the mazes or chapters that it shows, by index
    tiling: Tiling = Tiling(1, 1)  # noqa: RUF009
    extra: ExtraPage | None = None
    slots: tuple[Slot, ...] = ()
    key: Key = ()  # where an extra page was asked for
    title: str = ""  # its chapter's, where that stands over its mazes; over a table, the level that all sheets share
    opens: bool = False  # a chapter or the answers begin here, so the contents and a bookmark lead to it
    in_key: bool = False  # it is in the answers' own file
    solved: tuple[Solved, ...] = ()  # in a teacher's key, in place of `items`
    table: Table = Table()  # noqa: RUF009

    @property
    def sheets(self) -> list[int]:
        """The numbers of the mazes that it shows or answers."""
        return [number for one in self.solved for number in one.sheets] or [item + 1 for item in self.items]

    @property
    def per_page(self) -> int:
        return self.tiling.columns * self.tiling.rows


class Batch(NamedTuple):
    """One page of answers."""

    items: range
    tiling: Tiling = Tiling(1, 1)


class Makeup(NamedTuple):
    """What a book has beyond the pages that its config lists."""

    usual: frozenset[str]  # of the theme's front and back pages
    openers: bool
    rectos: bool  # whether blanks bring openers and the like to right-hand pages
    apart: bool  # whether a page may be spent to keep an answer from its puzzle
    spare: int = 0  # pages after the last maze that make up a set length


def runs(first: int, count: int, per_page: int) -> list[range]:
    return [range(n, min(n + per_page, first + count)) for n in range(first, first + count, per_page)]


def usual_makeup(design: Design) -> Makeup:
    book = design.book
    usual = frozenset(() if book.is_worksheets else (*design.theme.front, *design.theme.back))
    return Makeup(usual, not book.is_worksheets and book.chapter_pages is not False, rectos=True, apart=True)


def bare_makeup(design: Design) -> Makeup:
    """The makeup with only what the config asks for."""
    return Makeup(frozenset(), asks_for_openers(design.book), rectos=False, apart=False)


def _front_and_back(design: Design, makeup: Makeup, chapters: int) -> tuple[list[ExtraPage], list[ExtraPage]]:
    """The extra pages before and after the chapters. A book that names its owner gets a page for the name."""
    book = design.book
    kinds = frozenset() if book.is_worksheets else makeup.usual - ({"contents"} if chapters == 1 else set())
    front, back = (
        [ExtraPage(kind) for kind in usual if kind in kinds] if listed is None else list(listed)
        for listed, usual in ((book.front, design.theme.front), (book.back, design.theme.back))
    )
    is_named = ExtraPage("belongs-to") in front or (ExtraPage("certificate") in back and not book.pages)
    if lacks_page_for_owner(book) and not is_named:
        front.insert(len(list(takewhile(lambda page: page.kind in _LEADING, front))), ExtraPage("belongs-to"))
    if book.dedication_page:
        before = [page.kind for page in front]
        place = next((before.index(kind) + 1 for kind in ("copyright", "title") if kind in before), 0)
        front.insert(place, book.dedication_page)
    return front, back


def _extras(
    design: Design, chosen: Sequence[ExtraPage] | None, counts: list[int], key: Key, index: int = 0
) -> list[Page]:
    """The pages for a list of extras. Contents and tracker take as many as they need."""
    if not chosen:
        return []
    body = bands(design, design.page.live(1, 10_000), answers=True).body.less(top=3 * design.type.heading.size)
    size = max(26, 2.8 * design.type.tag.size)
    entries = {
        "contents": (
            len(counts) + (design.book.answers_place == "back"),
            int(body.height / (2.7 * design.type.body.size)),
        ),
        "tracker": (sum(counts), int(body.width / size) * int(body.height / size - 1)),
    }
    pages = []
    for extra in chosen:
        count, most = entries.get(extra.kind, (1, 1))
        evenly = ceil(count / ceil(count / max(most, 1)))
        pages += [Page(extra.kind, 0, index, items, extra=extra, key=key) for items in runs(0, count, evenly)]
    return pages


def _chapter(design: Design, index: int, items: range, has_opener: bool, is_listed: bool) -> list[Page]:
    """A chapter's pages. With no opener, the first has its title, or its number if the contents or an intro need it."""
    chapter, is_worksheets = design.book.all_chapters[index], design.book.is_worksheets
    tiling, title = usual_tiling(design, chapter.per_page), chapter.title if is_worksheets else ""
    pages = [
        Page("mazes", 0, index, run, tiling, title=title) for run in runs(items.start, len(items), chapter.per_page)
    ]
    if has_opener:
        return [Page("opener", 0, index, items, opens=True), *pages]
    if not is_worksheets and (chapter.title or chapter.intro or is_listed):
        title = design.words.chapter_title(index)
    return [replace(pages[0], title=title, opens=True), *pages[1:]]


def _spare(design: Design, count: int) -> list[Page]:
    """Pages to draw and to write on, the theme's own kind first."""
    kinds = sorted(_TO_FILL, key=lambda kind: kind != design.theme.filler)
    return [Page(kinds[n % len(kinds)]) for n in range(count)]


def is_beside_puzzle(design: Design, counts: list[int], answers: Batch) -> bool:
    """Whether a page of answers straight after the last chapter would face or back one of its own puzzles."""
    chapter = design.book.all_chapters[-1]
    on_last_page = (counts[-1] - 1) % chapter.per_page + 1
    return sum(counts) - on_last_page < answers.items.stop and not (design.book.single_sided or chapter.after)


def _answers(design: Design, counts: list[int], batches: list[Batch], makeup: Makeup) -> list[Page]:
    """The answers' pages. An opener, or else a spare page, keeps the first from facing or backing the last puzzle."""
    index = len(counts)
    pages = [Page("answers", items=batch.items, tiling=batch.tiling) for batch in batches]
    if makeup.openers:
        return [Page("answers-opener", chapter=index, opens=True), *pages]
    between = _spare(design, makeup.apart and not makeup.spare and is_beside_puzzle(design, counts, batches[0]))
    return [*between, replace(pages[0], chapter=index, opens=True), *pages[1:]]


def _starts_on_recto(design: Design, page: Page) -> bool:
    """Among chapters, a few words are no dedication; and loose worksheets have no blank sheets between them."""
    if page.key[1:]:
        return page.kind in RECTO and not design.book.is_worksheets
    return page.kind in RECTO or bool(page.extra and page.extra.is_dedication)


def _wanted(design: Design, counts: list[int], batches: list[Batch], makeup: Makeup) -> list[Page]:
    book, (front, back) = design.book, _front_and_back(design, makeup, len(counts))
    is_listed = ExtraPage("contents") in front + back
    wanted, first = _extras(design, front, counts, ("front",)), 0
    for index, (chapter, count) in enumerate(zip(book.all_chapters, counts)):
        wanted += _extras(design, chapter.before, counts, (*book.chapter_key(index), "before"), index)
        wanted += _chapter(design, index, range(first, first + count), makeup.openers, is_listed)
        wanted += _extras(design, chapter.after, counts, (*book.chapter_key(index), "after"), index)
        first += count
    wanted += _spare(design, makeup.spare)
    if book.answers_place == "back":
        wanted += _answers(design, counts, batches, makeup)
    return wanted + _extras(design, back, counts, ("back",))


def _unpadded(design: Design, counts: list[int], batches: list[Batch], makeup: Makeup) -> list[Page]:
    """A book's pages with the blanks between them, before they are numbered or made up to the printer's multiple."""
    book, printer = design.book, design.page.printer
    pages = [Page("cover")] if book.printed_cover and not printer.is_service else []
    for page in _wanted(design, counts, batches, makeup):
        alone = book.single_sided and page.kind == "mazes"
        last = pages[-1].kind if pages else ""
        on_recto = _starts_on_recto(design, page) or (last == "cover" and not book.is_worksheets)
        if len(pages) % 2 and (alone or (on_recto and makeup.rectos)):
            pages.append(Page(design.theme.filler if last == "mazes" else "blank"))
        pages += [page, Page("blank")] if alone else [page]
    return pages


def _needs_closing(design: Design, pages: list[Page]) -> bool:
    return design.page.printer.last_page_blank and pages[-1].kind != "blank"


def least_length(design: Design, counts: list[int], batches: list[Batch], makeup: Makeup) -> int:
    """How many pages a book has before it is made up to the printer's multiple."""
    pages = _unpadded(design, counts, batches, makeup)
    return len(pages) + _needs_closing(design, pages)


def page_multiple(design: Design) -> int:
    return 4 if design.book.binding == "booklet" else design.page.printer.multiple(design.book.trim)


def sequence(design: Design, counts: list[int], batches: list[Batch], makeup: Makeup | None = None) -> list[Page]:
    pages = _unpadded(design, counts, batches, makeup or usual_makeup(design))
    if makeup and design.book.pages:
        spare, closing = design.book.pages - len(pages), design.page.printer.last_page_blank
        blank = min(spare, closing or pages[-1].kind == "certificate")  # which may be cut out
        pages += _spare(design, spare - blank) + [Page("blank")] * blank
    else:
        closing = _needs_closing(design, pages)
        spare = -(len(pages) + closing) % page_multiple(design) + closing
        pages += [Page("notes")] * max(spare - 2, 0) + [Page("blank")] * min(spare, 2)
    return [replace(page, number=number) for number, page in enumerate(pages, 1)]
