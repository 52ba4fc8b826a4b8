"""From a plan to its PDFs. Workers paint and write the sheets, and this process binds them."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice

from bookbuilder import views
from bookbuilder.base.progress import Progress
from bookbuilder.base.workers import Workers
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.config.load import Printing
from bookbuilder.paint.documents import documents
from bookbuilder.plan.plan import Plan
from bookbuilder.render.operators import Writer, WrittenSheet

_SECONDS_A_PAGE = 0.0015  # roughly


def pdf_names(printing: Printing) -> list[str]:
    book = printing.book
    extras = {
        "": True,
        "-answers": book.answers_place == "separate",
        "-cover": PRINTERS[book.printer].is_service and book.cover,
    }
    return [f"{printing.stem}{suffix}.pdf" for suffix, made in extras.items() if made]


class _SheetWriter:
    def __init__(self, plan: Plan) -> None:
        self.documents, self.words = documents(plan), plan.design.words
        self.writers = {suffix: Writer(one.color, one.for_press) for suffix, one in self.documents.items()}

    def __call__(self, which: tuple[str, int]) -> tuple[WrittenSheet, dict[str, None]]:
        """With the phrases that this process has had to print in English."""
        suffix, index = which
        return self.writers[suffix].written(self.documents[suffix].sheets[index]), dict(self.words.in_english)


def _seconds(plan: Plan) -> float:
    for_views = 2 * sum(views.painting(entry.puzzle.view).seconds for entry in plan.entries)  # with their answers
    return _SECONDS_A_PAGE * (len(plan.pages) + len(plan.key)) + for_views


def pdfs(plan: Plan, progress: Progress, workers: Workers) -> Iterator[tuple[str, bytes]]:
    write = _SheetWriter(plan)
    in_order = sorted(write.documents.items(), key=lambda named: len(named[1].sheets))  # a slow cover would be last
    every = [(suffix, index) for suffix, document in in_order for index in range(len(document.sheets))]
    tick = progress("CastScene pages", len(every))
    with closing(workers.map_heavy(write, every, _seconds(plan))) as results:

        def sheets(count: int) -> Iterator[WrittenSheet]:
            for sheet, in_english in islice(results, count):
                plan.design.words.in_english |= in_english
                yield sheet

        from bookbuilder.render.pdf import bound

        files = {suffix: bound(document, sheets(len(document.sheets)), tick) for suffix, document in in_order}
    return ((f"{suffix}.pdf", files[suffix]) for suffix in write.documents)
