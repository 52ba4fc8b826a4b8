"""The order of a book's pages. It needs only counts, so it can be tried before any maze is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from bookbuilder.base.errors import Key
from bookbuilder.config.assets import ExtraPage
from bookbuilder.plan.design import Design
from bookbuilder.plan.slots import Slot, Tiling, bands, usual_tiling

_RECTO = ("title", "opener", "answers-opener", "certificate", "belongs-to")


@dataclass(frozen=True)
class Page:
    kind: str  # an extra page's, or cover, opener, mazes, answers-opener or answers
    number: int = 0  # in reading order; odd pages are rectos
    chapter: int = 0
    items: range = range(0)  # the mazes or chapters that it shows, by index
    tiling: Tiling = Tiling(1, 1)  # noqa: RUF009
    extra: ExtraPage | None = None
    slots: tuple[Slot, ...] = ()
    key: Key = ()  # where an extra page was asked for
    title: str = ""  # its chapter's, where that stands over its mazes

    @property
    def per_page(self) -> int:
        return self.tiling.columns * self.tiling.rows


class Batch(NamedTuple):
    """One page of answers."""

    items: range
    tiling: Tiling = Tiling(1, 1)


def runs(first: int, count: int, per_page: int) -> list[range]:
    return [range(n, min(n + per_page, first + count)) for n in range(first, first + count, per_page)]


def _extras(
    design: Design, chosen: Sequence[ExtraPage] | None, usual: list[str], counts: list[int], key: Key
) -> list[Page]:
    """Contents and tracker take as many pages as they need."""
    if chosen is None:
        chosen = (
            []
            if design.book.is_worksheets
            else [ExtraPage(kind) for kind in usual if kind != "contents" or len(counts) > 1]
        )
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
        pages += [Page(extra.kind, items=items, extra=extra, key=key) for items in runs(0, count, evenly)]
    return pages


def _chapter_extras(
    design: Design, index: int, name: str, chosen: Sequence[ExtraPage] | None, counts: list[int]
) -> list[Page]:
    pages = _extras(design, chosen, [], counts, (*design.book.chapter_key(index), name)) if chosen else []
    return [replace(page, chapter=index) for page in pages]


def _starts_on_recto(design: Design, page: Page) -> bool:
    """Among chapters, a few words are no dedication; and loose worksheets have no blank sheets between them."""
    if page.key[1:]:
        return page.kind in _RECTO and not design.book.is_worksheets
    return page.kind in _RECTO or bool(page.extra and page.extra.is_dedication)


def sequence(design: Design, counts: list[int], batches: list[Batch]) -> list[Page]:
    book, printer = design.book, design.page.printer
    wanted = _extras(design, book.front, design.theme.front, counts, ("front",))
    first = 0
    for index, (chapter, count) in enumerate(zip(book.all_chapters, counts)):
        wanted += _chapter_extras(design, index, "before", chapter.before, counts)
        if not design.book.is_worksheets:
            wanted.append(Page("opener", chapter=index, items=range(first, first + count)))
        tiling = usual_tiling(design, chapter.per_page)
        title = chapter.title if book.is_worksheets else ""
        wanted += [
            Page("mazes", 0, index, items, tiling, title=title) for items in runs(first, count, chapter.per_page)
        ]
        wanted += _chapter_extras(design, index, "after", chapter.after, counts)
        first += count
    if book.answers_place == "back":
        # The opener keeps the first answer from facing or backing the last puzzle.
        wanted.append(Page("answers-opener", chapter=len(counts)))
        wanted += [Page("answers", items=batch.items, tiling=batch.tiling) for batch in batches]
    wanted += _extras(design, book.back, design.theme.back, counts, ("back",))

    pages = [Page("cover")] if book.printed_cover and not printer.is_service else []
    for page in wanted:
        alone = book.single_sided and page.kind == "mazes"
        last = pages[-1].kind if pages else ""
        on_recto = alone or _starts_on_recto(design, page)
        if len(pages) % 2 and (on_recto or (last == "cover" and not design.book.is_worksheets)):
            pages.append(Page(design.theme.filler if last == "mazes" else "blank"))
        pages += [page, Page("blank")] if alone else [page]
    multiple = 4 if book.binding == "booklet" else printer.multiple(book.trim)
    closing = printer.last_page_blank and pages[-1].kind != "blank"
    spare = -(len(pages) + closing) % multiple + closing
    pages += [Page("notes")] * max(spare - 2, 0) + [Page("blank")] * min(spare, 2)
    return [replace(page, number=number) for number, page in enumerate(pages, 1)]
