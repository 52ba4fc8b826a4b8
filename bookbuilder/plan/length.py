"""Holds a book's pages against its printer's limits, and says what would mend it."""

from itertools import groupby
from math import ceil

from bookbuilder.base.errors import Refusal, counted
from bookbuilder.plan.design import Design
from bookbuilder.plan.sequence import Batch, Page, runs, sequence


def page_limits(design: Design) -> tuple[int, int]:
    stock = design.page.printer.stock(design.book.trim, design.book.binding)
    assert stock, "the config was checked against its printer"
    return stock.pages[design.book.paper]


def fewest_pages(design: Design) -> int:
    """It is known before any maze is drawn."""
    counts = [chapter.count for chapter in design.book.all_chapters]
    per_page = design.book.answers.per_page or design.theme.most_answers
    return len(sequence(design, counts, list(map(Batch, runs(0, sum(counts), per_page)))))


def check_not_too_long(design: Design, pages: int = 0) -> None:
    """Without `pages`, by the fewest that the book could have."""
    counts, most = [chapter.count for chapter in design.book.all_chapters], page_limits(design)[1]
    length = pages or fewest_pages(design)
    if length > most:
        excess = ceil(sum(counts) * (1 - most / length) * 1.02)
        whose = (
            design.page.printer.label
            if design.page.printer.states_pages_for(design.book.trim, design.book.binding)
            else "bookbuilder"
        )
        cause = f"{'at least ' * (not pages)}{length} pages; {whose} takes at most {most}"
        raise Refusal(
            cause, f"Remove about {counted(excess, 'maze')}, put more on a page, or use volumes.", ("chapters",)
        )


def check_length(design: Design, counts: list[int], batches: list[Batch], pages: list[Page]) -> None:
    printer, least = design.page.printer, page_limits(design)[0]
    check_not_too_long(design, len(pages))
    if len(pages) < least:
        # The answers' own pages are not counted on: how many fit is not known until the mazes are drawn.
        more = next(
            n for n in range(1, 7 * least) if len(sequence(design, [*counts[:-1], counts[-1] + n], batches)) >= least
        )
        remedy = "Raise the last chapter's count by that much, or print at home."
        raise Refusal(
            f"{counted(len(pages), 'page')}; {printer.label} needs {least}: add {counted(more, 'maze')}",
            remedy,
            ("chapters",),
        )
    for blank, run in groupby(pages, lambda page: page.kind == "blank"):
        numbers = [page.number for page in run]
        if blank and printer.blank_runs and len(numbers) > (allowed := printer.blank_runs[numbers[-1] == len(pages)]):
            cause = f"{len(numbers)} blank pages in a row from page {numbers[0]}; {printer.label} allows {allowed}"
            raise Refusal(
                cause, "Use notes in place of some.", next(filter(None, (pages[n - 1].key for n in numbers)), ())
            )
