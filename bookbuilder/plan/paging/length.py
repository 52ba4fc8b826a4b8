"""Holds a book's pages against its printer's limits and its own set length, and says what would mend it."""

from bisect import bisect_left
from itertools import groupby
from math import ceil

from bookbuilder.base.errors import Refusal, counted
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging import room
from bookbuilder.plan.paging.sequence import Batch, Page, bare_makeup, least_length, page_multiple, runs, sequence


def page_limits(design: Design) -> tuple[int, int]:
    stock = design.page.printer.stock(design.book.trim, design.book.binding)
    assert stock, "the config was checked against its printer"
    return stock.pages[design.book.paper]


def fewest_pages(design: Design) -> int:
    """It is known before any maze is drawn."""
    counts = design.book.counts
    per_page = design.book.answers.per_page or design.theme.most_answers
    return design.book.pages or len(sequence(design, counts, list(map(Batch, runs(0, sum(counts), per_page)))))


def _bare_length(design: Design, counts: list[int], answer_pages: int) -> int:
    return least_length(design, counts, [Batch(range(0))] * answer_pages, bare_makeup(design))


def rounded_up(design: Design, pages: int) -> int:
    """To a length that the printer takes."""
    return ceil(max(pages, page_limits(design)[0]) / page_multiple(design)) * page_multiple(design)


def _lowered(counts: list[int], total: int) -> list[int]:
    """In proportion, and to one at the least."""
    scaled = [max(count * total // sum(counts), 1) for count in counts]
    return [count + (n < total - sum(scaled)) for n, count in enumerate(scaled)]


def too_few_pages(design: Design, counts: list[int], answer_pages: int) -> Refusal:
    book, mazes = design.book, sum(counts)

    def is_too_many(total: int) -> bool:
        return _bare_length(design, _lowered(counts, total), ceil(answer_pages * total / mazes)) > (book.pages or 0)

    most = len(counts) - 1 + bisect_left(range(len(counts), mazes), True, key=is_too_many)
    needed = rounded_up(design, _bare_length(design, counts, answer_pages))
    # Where the room was misjudged, as for very large answers, more pages would only bring more mazes.
    longer = f"write pages: {needed}" + " and give each chapter a count" * room.seems_to_fit(book, counts)
    remedies = [longer] * (needed <= page_limits(design)[1])
    remedies += [f"give the chapters counts that add up to {most}"] * (most >= len(counts))
    if answer_pages and _bare_length(design, counts, 1) - 1 <= (book.pages or 0):
        remedies.append("write answers: separate")
    what = f"{counted(mazes, 'maze')}{', the answers' * bool(answer_pages)} and the book's other pages"
    cause = f"{counted(book.pages or 0, 'page')} cannot hold {what}"
    return Refusal(cause, f"You can {', or '.join(remedies or ['use volumes'])}.", ("pages",))


def too_many_pages(design: Design, counts: list[int], filled: int, shorter: int) -> Refusal:
    remedies = [f"write pages: {shorter}"] * bool(shorter)
    remedies += ["add a chapter with no count, which then fills the rest"]
    cause = f"with {counted(sum(counts), 'maze')}, the book fills only {filled} of its {design.book.pages} pages"
    return Refusal(cause, f"You can {', or '.join(remedies)}.", ("pages",))


def _check_set_length(design: Design, pages: int) -> None:
    """As far as can be told before any maze is drawn."""
    book, (least, most), step = design.book, page_limits(design), page_multiple(design)
    label = "a booklet" if book.binding == "booklet" else design.page.printer.label
    if pages % step or not least <= pages <= most:
        taken = range(rounded_up(design, least), most + 1, step)
        nearest = [*[n for n in taken if n < pages][-1:], *[n for n in taken if n > pages][:1]]
        rule = f"at least {least}" if pages < least else f"at most {most}" if pages > most else f"a multiple of {step}"
        remedy = f"Write {' or '.join(f'pages: {n}' for n in nearest)}{', or print at home' * (pages < least)}."
        raise Refusal(f"{counted(pages, 'page')}; {label} takes {rule}", remedy, ("pages",))
    counts = book.counts
    fewest = ceil(sum(counts) / (book.answers.per_page or design.theme.most_answers))
    if _bare_length(design, counts, fewest) > pages:
        raise too_few_pages(design, counts, room.answer_pages(book, counts))


def check_not_too_long(design: Design, pages: int = 0) -> None:
    """Without `pages`, by the fewest that the book could have."""
    if design.book.pages:
        _check_set_length(design, design.book.pages)
        return
    counts, most = design.book.counts, page_limits(design)[1]
    length = pages or fewest_pages(design)
    if length > most:
        excess = ceil(sum(counts) * (1 - most / length) * 1.02)
        printer, book = design.page.printer, design.book
        whose = printer.label if printer.states_pages_for(book.trim, book.binding) else "bookbuilder"
        cause = f"{'at least ' * (not pages)}{length} pages; {whose} takes at most {most}"
        remedy = f"Remove about {counted(excess, 'maze')}, put more on a page, or use volumes."
        raise Refusal(cause, remedy, ("chapters",))


def _too_short(design: Design, counts: list[int], batches: list[Batch], pages: int) -> Refusal:
    """The answers' own pages are not counted on: how many fit is not known until the mazes are drawn."""
    least, per_page = page_limits(design)[0], design.book.all_chapters[-1].per_page

    def is_enough(more: int) -> bool:
        return len(sequence(design, [*counts[:-1], counts[-1] + more], batches)) >= least

    more = next(filter(is_enough, range(1, per_page * least + 1)))
    cause = f"{counted(pages, 'page')}; {design.page.printer.label} needs {least}: add {counted(more, 'maze')}"
    return Refusal(cause, "Raise the last chapter's count by that much, or print at home.", ("chapters",))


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
