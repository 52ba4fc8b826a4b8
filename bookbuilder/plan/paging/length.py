"""Holds a book to its printer's limits, or brings it to its set length, and proposes edits to mend one that is off.

A set length goes first to what was asked for, then to what a designer would add, while there is room.
"""

from bisect import bisect_left
from functools import partial
from itertools import groupby
from math import ceil
from typing import Any

from bookbuilder.base.errors import Edit, Proposal, Refusal, Shortfall, counted
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging import room
from bookbuilder.plan.paging.answers import Packer, parted
from bookbuilder.plan.paging.sequence import Batch, Page, bare_makeup, least_length, page_multiple, runs, sequence
from bookbuilder.plan.placing.proposals import proposal_of

_GIFTS = ("belongs-to", "certificate")  # the theme's pages that even a short book is the better for
_USUAL_SPARE, _MOST_SPARE, _SPARE_SHARE = 2, 3, 8  # pages to draw or write on; in a long book, at most one in eight
_PAGES, _CHAPTERS = ("pages",), ("chapters",)
_ANY_LENGTH = proposal_of("any length", [Edit(_PAGES, None)])


def page_limits(design: Design) -> tuple[int, int]:
    stock = design.page.printer.stock(design.book.trim, design.book.binding)
    assert stock, "the config was checked against its printer"
    return stock.pages[design.book.paper]


def fewest_pages(design: Design) -> int:
    """The fewest pages that a book could have, which is known before any maze is made."""
    counts = design.book.counts
    per_page = design.book.answers.per_page or design.theme.most_answers
    return design.book.pages or len(sequence(design, counts, list(map(Batch, runs(0, sum(counts), per_page)))))


def _bare_length(design: Design, counts: list[int], answer_pages: int) -> int:
    return least_length(design, counts, [Batch(range(0))] * answer_pages, bare_makeup(design))


def rounded_up(design: Design, pages: int) -> int:
    """The next length that the printer takes."""
    return ceil(max(pages, page_limits(design)[0]) / page_multiple(design)) * page_multiple(design)


def _lowered(counts: list[int], total: int) -> list[int]:
    """The counts lowered in proportion to that total, each to one at the least."""
    scaled = [max(count * total // sum(counts), 1) for count in counts]
    return [count + (n < total - sum(scaled)) for n, count in enumerate(scaled)]


def _with_counts(design: Design, counts: list[int], every: bool = False) -> tuple[Edit, ...]:
    """The edits that make the chapters print so many mazes. With `every`, also for those that do already."""
    book = design.book
    own = ((n, chapter) for n, chapter in enumerate(book.all_chapters) if every or counts[n] != len(chapter.places))
    return tuple(Edit((*book.chapter_key(n), "count"), counts[n] + len(chapter.drop)) for n, chapter in own)


def _at_home(design: Design) -> Proposal:
    return proposal_of("home", [Edit(("printer",), "home")] * design.page.printer.is_service, is_last_resort=True)


def _longest(counts: list[int]) -> int:
    """The chapter in which a few mazes more would be least noticed."""
    return max(range(len(counts)), key=lambda index: (counts[index], index))


def too_few_pages(design: Design, counts: list[int], answer_pages: int) -> Refusal:
    book, mazes = design.book, sum(counts)

    def is_too_many(total: int) -> bool:
        return _bare_length(design, _lowered(counts, total), ceil(answer_pages * total / mazes)) > (book.pages or 0)

    most = len(counts) - 1 + bisect_left(range(len(counts), mazes), True, key=is_too_many)
    needed = rounded_up(design, _bare_length(design, counts, answer_pages))
    # Where the room was misjudged, as for very large answers, more pages would only bring more mazes.
    longer = (Edit(_PAGES, needed), *(_with_counts(design, counts, True) if room.seems_to_fit(book, counts) else ()))
    fewer = Proposal("fewer", (_with_counts(design, _lowered(counts, most)),) * (most >= len(counts)))
    apart = proposal_of("apart", [Edit(("answers", "place"), "separate")] * bool(answer_pages))
    what = f"{counted(mazes, 'maze')}{', the answers' * bool(answer_pages)} and the book's other pages"
    cause = f"{counted(book.pages or 0, 'page')} cannot hold {what}"
    refusal = Shortfall(cause, "Give it more pages, or fewer mazes.", _PAGES)
    return refusal.proposing(_PAGES, Proposal("longer", (longer,)), fewer, apart, _ANY_LENGTH)


def too_many_pages(design: Design, counts: list[int], filled: int, shorter: int) -> Refusal:
    cause = f"with {counted(sum(counts), 'maze')}, the book fills only {filled} of its {design.book.pages} pages"
    less = proposal_of("shorter", [Edit(_PAGES, shorter)] * bool(shorter))
    filling = proposal_of("filling", [Edit((*design.book.chapter_key(_longest(counts)), "count"), None)])
    hint = "A chapter with no count fills the rest."
    return Shortfall(cause, f"Give it fewer pages. {hint}", _PAGES).proposing(
        _PAGES, less, filling, _ANY_LENGTH, hint=hint
    )


def _check_set_length(design: Design, pages: int) -> None:
    """Refuses a set length, as far as its faults can be told before any maze is made."""
    book, (least, most), step = design.book, page_limits(design), page_multiple(design)
    label = "a booklet" if book.binding == "booklet" else design.page.printer.label
    if pages % step or not least <= pages <= most:
        taken = range(rounded_up(design, least), most + 1, step)
        nearest = [*[n for n in taken if n < pages][-1:], *[n for n in taken if n > pages][:1]]
        rule = f"at least {least}" if pages < least else f"at most {most}" if pages > most else f"a multiple of {step}"
        cause = f"{counted(pages, 'page')}; {label} takes {rule}"
        remedy = f"Write {' or '.join(f'pages: {n}' for n in nearest)}."
        if pages > most:  # so long a book is not drawn just to try it
            raise Refusal(cause, remedy, _PAGES)
        proposals = (proposal_of("longer" if n > pages else "shorter", [Edit(_PAGES, n)]) for n in nearest)
        raise Shortfall(cause, remedy, _PAGES).proposing(_PAGES, *proposals, _ANY_LENGTH, _at_home(design))
    counts = book.counts
    fewest = ceil(sum(counts) / (book.answers.per_page or design.theme.most_answers))
    if _bare_length(design, counts, fewest) > pages:
        raise too_few_pages(design, counts, room.answer_pages(book, counts))


def check_not_too_long(design: Design, pages: int = 0) -> None:
    """Refuses a book of too many pages; with no `pages`, by the fewest that it could have."""
    if design.book.pages:
        _check_set_length(design, design.book.pages)
        return
    counts, most = design.book.counts, page_limits(design)[1]
    length = pages or fewest_pages(design)
    if length > most:
        likely = pages or len(sequence(design, counts, [Batch(range(0))] * room.answer_pages(design.book, counts)))
        excess = ceil(sum(counts) * (1 - most / max(likely, length)) * 1.02)
        printer, book = design.page.printer, design.book
        whose = printer.label if printer.states_pages_for(book.trim, book.binding) else "bookbuilder"
        cause = f"{'at least ' * (not pages)}{length} pages; {whose} takes at most {most}"
        remedy = f"Remove about {counted(excess, 'maze')}, put more on a page, or use volumes."
        if not pages or book.pupils:
            raise Refusal(cause, remedy, _CHAPTERS)
        fewer = Proposal("fewer", (_with_counts(design, _lowered(counts, sum(counts) - excess)),))
        raise Shortfall(cause, remedy, _CHAPTERS).proposing(_PAGES, fewer, hint="For more mazes, use volumes.")


def _too_short(design: Design, counts: list[int], batches: list[Batch], pages: int) -> Refusal:
    """The answers' own pages are not counted on: how many fit is not known until the mazes are drawn."""
    book, least, index = design.book, page_limits(design)[0], _longest(counts)
    # In a class, every pupil has a copy of that chapter.
    copies = {n for n in range(len(counts)) if book.chapter_key(n)[2:] == book.chapter_key(index)[2:]}
    copies = copies if book.pupils else {index}

    def raised(more: int) -> list[int]:
        return [count + more * (n in copies) for n, count in enumerate(counts)]

    each = range(1, book.all_chapters[index].per_page * least + 1)
    longer = next(more for more in map(raised, each) if len(sequence(design, more, batches)) >= least)
    more = counted(sum(longer) - sum(counts), "maze")
    cause = f"{counted(pages, 'page')}; {design.page.printer.label} needs {least}: add {more}"
    refusal = Shortfall(cause, "Raise the longest chapter's count by that much.", _CHAPTERS)
    return refusal.proposing(_PAGES, Proposal("more", (_with_counts(design, longer),)), _at_home(design))


def _check_blank_runs(design: Design, pages: list[Page]) -> None:
    printer = design.page.printer
    for is_blank, group in groupby(pages, lambda page: page.kind == "blank"):
        run = list(group)
        if is_blank and printer.blank_runs and len(run) > (allowed := printer.blank_runs[run[-1] is pages[-1]]):
            cause = f"{len(run)} blank pages in a row from page {run[0].number}; {printer.label} allows {allowed}"
            raise Refusal(cause, "Use notes in place of some.", next((page.key for page in run if page.key), ()))


def check_length(design: Design, counts: list[int], batches: list[Batch], pages: list[Page]) -> None:
    check_not_too_long(design, len(pages))
    if len(pages) < page_limits(design)[0]:
        raise _too_short(design, counts, batches, len(pages))
    _check_blank_runs(design, pages)


class _Draft:
    """A book of at most so many pages; or the shortest, if there is none. It takes each improvement that fits."""

    def __init__(self, design: Design, counts: list[int], packer: Packer | None, pages: int) -> None:
        self._length, self._packer, self._pages = partial(least_length, design, counts), packer, pages
        self.makeup, self.batches = bare_makeup(design), packer.usual() if packer else []
        if packer:
            self.batches = packer.on(len(self.batches) - max(self._length(self.batches, self.makeup) - pages, 0))

    def takes(self, batches: list[Batch] | None = None, **changes: Any) -> bool:
        """Takes other pages of answers and changes to its makeup, if it still fits with them."""
        batches, makeup = batches or self.batches, self.makeup._replace(**changes)
        if fits := self._length(batches, makeup) <= self._pages:
            self.batches, self.makeup = batches, makeup
        return fits

    def _totals(self, now: int, most: int) -> range:
        """The numbers of pages to try for a part, the most first. One more than is left may fit, in a blank's place."""
        first = min(now + self._pages - self._length(self.batches, self.makeup) + 1, most)
        return range(first, max(first - 3, now), -1)

    def add_pages(self, *kinds: str) -> None:
        for kind in kinds:
            self.takes(usual=self.makeup.usual | {kind})

    def add_spare(self, most: int) -> None:
        for spare in self._totals(self.makeup.spare, most):
            if self.takes(spare=spare):
                return

    def spread_answers(self, per_page: int) -> None:
        if packer := self._packer:
            for pages in self._totals(len(self.batches), packer.pages_at(per_page)):
                if self.takes(packer.on(pages)):
                    return


def _best(design: Design, counts: list[int], packer: Packer | None, pages: int) -> _Draft:
    """Offers a bare book all that would make it better, the weightiest first."""
    draft, book, is_service = _Draft(design, counts, packer, pages), design.book, design.page.printer.is_service
    if packer and not draft.makeup.openers:
        draft.takes(parted(design, counts, packer, draft.batches), apart=True)
    if is_service or not book.printed_cover:
        draft.add_pages("title")
    if is_service or book.isbn or book.publisher:
        draft.add_pages("copyright")
    if pages <= room.SHORT:
        draft.add_pages(*_GIFTS)
        draft.spread_answers(4)
    if book.chapter_pages is None and not book.is_worksheets:
        draft.takes(openers=True)
    if pages >= room.LONG:
        draft.takes(rectos=True)
        draft.add_pages("title")
    if pages > room.SHORT:
        draft.add_pages("contents", *_GIFTS)
    draft.add_pages(*(kind for kind in (*design.theme.front, *design.theme.back) if kind != "title"))
    if pages > room.SHORT:
        draft.spread_answers(4)
    draft.add_spare(_USUAL_SPARE)
    draft.spread_answers(2)
    draft.add_spare(pages)
    return draft


def _is_padded(design: Design, draft: _Draft, pages: int) -> bool:
    """Whether it has more spare pages than a reader would forgive, or the printer's multiple explain."""
    forgiven = 0 if design.book.is_worksheets else max(_MOST_SPARE, pages // _SPARE_SHARE)
    return draft.makeup.spare > max(forgiven, page_multiple(design) - 1)


def exactly(design: Design, counts: list[int], packer: Packer | None, pages: int) -> list[Page]:
    """The pages of a book of a set length. The packer has its answers, if they are at the back."""
    draft = _best(design, counts, packer, pages)
    makeup, batches = draft.makeup, draft.batches
    if least_length(design, counts, batches, makeup) > pages:
        raise too_few_pages(design, counts, len(batches))
    with_page_more = [*counts[:-1], counts[-1] + design.book.all_chapters[-1].per_page]
    if _is_padded(design, draft, pages) and room.seems_to_fit(design.book, with_page_more):
        filled = least_length(design, counts, batches, makeup._replace(spare=0))
        first, step = rounded_up(design, filled), page_multiple(design)
        lengths = (n for n in (first, first - step) if page_limits(design)[0] <= n < pages)
        shorter = next((n for n in lengths if not _is_padded(design, _best(design, counts, packer, n), n)), 0)
        raise too_many_pages(design, counts, filled, shorter)
    return sequence(design, counts, batches, makeup)
