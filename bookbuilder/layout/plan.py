"""The page plan: what is on every page, complete before anything is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from math import ceil
from typing import NamedTuple

from bookbuilder.config.assets import ExtraPage
from bookbuilder.errors import Refusal, Refusals, counted
from bookbuilder.geometry import MM, Box
from bookbuilder.layout import capacity
from bookbuilder.layout.look import Look
from bookbuilder.layout.puzzles import Puzzle
from bookbuilder.layout.slots import Slot, answer_slot, bands, puzzle_slot, tiles

_RECTO = ("title", "opener", "answers-opener", "certificate", "belongs-to")


@dataclass(frozen=True)
class Page:
    kind: str  # an extra page's, or cover, opener, mazes, answers-opener or answers
    number: int = 0  # in reading order; odd pages are rectos
    chapter: int = 0
    items: range = range(0)  # the mazes or chapters that it shows, by index
    per_page: int = 1
    extra: ExtraPage | None = None
    slots: tuple[Slot, ...] = ()


class Batch(NamedTuple):
    """One page of answers."""

    items: range
    per_page: int


@dataclass(frozen=True)
class Plan:
    look: Look
    puzzles: Sequence[Puzzle]
    pages: Sequence[Page]
    key: Sequence[Page]  # the answers, where they are a file of their own

    @cached_property
    def puzzle_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages if page.kind == "mazes" for item in page.items}

    @cached_property
    def answer_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages if page.kind == "answers" for item in page.items}


def plan(look: Look, puzzles: Sequence[Puzzle]) -> Plan:
    book = look.book
    counts = [chapter.count for chapter in book.all_chapters]
    # The gutter depends on the page count, and that on how many answers fit beside the gutter.
    longest = len(_sequence(look, counts, [Batch(range(n, n + 1), 1) for n in range(len(puzzles))]))
    batches = _batches(look, puzzles, longest) if book.answers_place != "none" else []
    pages = _sequence(look, counts, batches)
    key = [Page("answers", n, items=b.items, per_page=b.per_page) for n, b in enumerate(batches, 1)]
    key = key if book.answers_place == "separate" else []
    pages, key = ([_with_slots(look, puzzles, page, len(pages)) for page in part] for part in (pages, key))
    if refusals := capacity.cramped(look, [slot for page in (*pages, *key) for slot in page.slots]):
        raise Refusals(refusals)
    _check_length(look, counts, batches, pages)
    return Plan(look, puzzles, pages, key)


def _runs(first: int, count: int, per_page: int) -> list[range]:
    return [range(n, min(n + per_page, first + count)) for n in range(first, first + count, per_page)]


def _batches(look: Look, puzzles: Sequence[Puzzle], pages: int) -> list[Batch]:
    if fixed := look.book.answers.per_page:
        return [Batch(items, fixed) for items in _runs(0, len(puzzles), fixed)]
    live, least = look.live(1, pages), look.smallest_opening(answer=True)
    boxes = {n: tiles(look, live, n, True)[0] for n in (9, 6, 4, 2, 1) if n <= look.theme.most_answers}
    boxes = {n: box for n, box in boxes.items() if n == 1 or box.width > 6.5 * look.tag.size}

    def is_legible(puzzle: Puzzle, box: Box) -> bool:
        # Among a woven maze's doubled walls, a route needs more width to stand out.
        return answer_slot(look, puzzle, box).opening >= max(least, 2.2 * MM if puzzle.figure.weave else 0)

    batches: list[Batch] = []
    first = 0
    while first < len(puzzles):
        left = len(puzzles) - first
        # A last page that is not full keeps the size of those before it; an only page is filled.
        most = max(left, batches[-1].per_page if batches else min((n for n in boxes if n >= left), default=left))
        options = [n for n in boxes if n <= most]
        legible = (n for n in options if all(is_legible(p, boxes[n]) for p in puzzles[first : first + n]))
        per_page = next(legible, 1)
        batches.append(Batch(range(first, min(first + per_page, len(puzzles))), per_page))
        first += per_page
    return batches


def _extras(look: Look, chosen: Sequence[ExtraPage] | None, usual: list[str], counts: list[int]) -> list[Page]:
    """Contents and tracker take as many pages as they need."""
    if chosen is None:
        chosen = [] if look.worksheets else [ExtraPage(kind) for kind in usual if kind != "contents" or len(counts) > 1]
    body = bands(look, look.live(1, 10_000), answers=True).body.less(top=3 * look.heading.size)
    size = max(26, 2.8 * look.tag.size)
    entries = {
        "contents": (len(counts) + (look.book.answers_place == "back"), int(body.height / (2.7 * look.body.size))),
        "tracker": (sum(counts), int(body.width / size) * int(body.height / size - 1)),
    }
    pages = []
    for extra in chosen:
        count, most = entries.get(extra.kind, (1, 1))
        evenly = ceil(count / ceil(count / max(most, 1)))
        pages += [Page(extra.kind, items=items, extra=extra) for items in _runs(0, count, evenly)]
    return pages


def _sequence(look: Look, counts: list[int], batches: list[Batch]) -> list[Page]:
    book, printer = look.book, look.printer
    wanted = _extras(look, book.front, look.theme.front, counts)
    first = 0
    for index, (chapter, count) in enumerate(zip(book.all_chapters, counts)):
        if not look.worksheets:
            wanted.append(Page("opener", chapter=index, items=range(first, first + count)))
        wanted += [Page("mazes", 0, index, items, chapter.per_page) for items in _runs(first, count, chapter.per_page)]
        first += count
    if book.answers_place == "back":
        # The opener keeps the first answer from facing or backing the last puzzle.
        wanted.append(Page("answers-opener", chapter=len(counts)))
        wanted += [Page("answers", items=batch.items, per_page=batch.per_page) for batch in batches]
    wanted += _extras(look, book.back, look.theme.back, counts)

    pages = [Page("cover")] if book.printed_cover and not printer.is_service else []
    for page in wanted:
        alone = book.single_sided and page.kind == "mazes"
        last = pages[-1].kind if pages else ""
        on_recto = alone or page.kind in _RECTO or (page.extra and page.extra.is_dedication)
        if len(pages) % 2 and (on_recto or (last == "cover" and not look.worksheets)):
            pages.append(Page(look.theme.filler if last == "mazes" else "blank"))
        pages += [page, Page("blank")] if alone else [page]
    multiple = 4 if book.binding == "booklet" else printer.multiple(book.trim)
    closing = printer.last_page_blank and pages[-1].kind != "blank"
    spare = -(len(pages) + closing) % multiple + closing
    pages += [Page("notes")] * max(spare - 2, 0) + [Page("blank")] * min(spare, 2)
    return [replace(page, number=number) for number, page in enumerate(pages, 1)]


def _with_slots(look: Look, puzzles: Sequence[Puzzle], page: Page, pages: int) -> Page:
    if page.kind not in ("mazes", "answers"):
        return page
    answers = page.kind == "answers"
    placed = zip(
        (puzzles[item] for item in page.items), tiles(look, look.live(page.number, pages), page.per_page, answers)
    )
    slots = (answer_slot(look, *one) if answers else puzzle_slot(look, *one, page.per_page == 1) for one in placed)
    return replace(page, slots=tuple(slots))


def _page_limits(look: Look) -> tuple[int, int]:
    stock = look.printer.stock(look.book.trim, look.book.binding)
    assert stock, "the config was checked against its printer"
    return stock.pages[look.book.paper]


def check_not_too_long(look: Look, pages: int = 0) -> None:
    """Without `pages`, by the fewest that the book could have, which is known before any maze is drawn."""
    counts, most = [chapter.count for chapter in look.book.all_chapters], _page_limits(look)[1]
    per_page = look.book.answers.per_page or look.theme.most_answers
    length = pages or len(_sequence(look, counts, [Batch(run, per_page) for run in _runs(0, sum(counts), per_page)]))
    if length > most:
        excess = ceil(sum(counts) * (1 - most / length) * 1.02)
        cause = f"{'at least ' * (not pages)}{length} pages; {look.printer.label} takes at most {most}"
        raise Refusal(cause, f"Remove about {excess} mazes, put more on a page, or use volumes.", ("chapters",))


def _check_length(look: Look, counts: list[int], batches: list[Batch], pages: list[Page]) -> None:
    printer, least = look.printer, _page_limits(look)[0]
    check_not_too_long(look, len(pages))
    if len(pages) < least:
        # The answers' own pages are not counted on: how many fit is not known until the mazes are drawn.
        more = next(
            n for n in range(1, 7 * least) if len(_sequence(look, [*counts[:-1], counts[-1] + n], batches)) >= least
        )
        remedy = "Raise the last chapter's count by that much, or print at home."
        raise Refusal(
            f"{len(pages)} pages; {printer.label} needs {least}: add {counted(more, 'maze')}", remedy, ("chapters",)
        )
    for blank, run in groupby(pages, lambda page: page.kind == "blank"):
        numbers = [page.number for page in run]
        if blank and printer.blank_runs and len(numbers) > (allowed := printer.blank_runs[numbers[-1] == len(pages)]):
            cause = f"{len(numbers)} blank pages in a row from page {numbers[0]}; {printer.label} allows {allowed}"
            raise Refusal(cause, "Use notes in place of some.", ("front" if numbers[0] < len(pages) / 2 else "back",))
