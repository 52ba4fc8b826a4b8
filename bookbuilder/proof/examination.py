"""Checks a finished PDF: by the preflight alone, or together with the proof in ink.

Together, each page is loaded only once, by whichever core is free.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bookbuilder.base.workers import Tick, Workers, no_tick
from bookbuilder.catalog.printers import Printer
from bookbuilder.proof import page_rules
from bookbuilder.proof.cover_rules import check_cover
from bookbuilder.proof.file_rules import check_file
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.ink.printed import Printed
from bookbuilder.proof.ink.prove import prove
from bookbuilder.proof.page_rules import Expected, Interior, interior_of
from bookbuilder.proof.reading.content import PageReader, Painted
from bookbuilder.proof.reading.document import OpenPdf, opened

_SECONDS_A_PAGE, _SECONDS_A_MAZE = 0.004, 0.015
_held = ExitStack()  # the file that a worker has open
_NOTHING_KNOWN = Expected()


class _SeenPage(NamedTuple):
    """What is learned from one page of an interior."""

    painted: Painted
    is_blank: bool
    margins: list[Finding]
    in_ink: list[Finding]


def preflight(doc: OpenPdf, printer: Printer, expect: Expected = _NOTHING_KNOWN, tick: Tick = no_tick) -> list[Finding]:
    """An interior's findings, those on the whole file first. `tick` is called once a page."""
    return examine(doc, interior_of(doc, printer, expect), (), Workers(), tick)


def preflight_cover(
    cover_doc: OpenPdf, interior_doc: OpenPdf | None, printer: Printer, expect: Expected = _NOTHING_KNOWN
) -> list[Finding]:
    """A cover's findings. It is measured against the interior if there is one, else against `expect`."""
    if interior_doc is not None:
        book = interior_of(interior_doc, printer, expect)
        expect = replace(expect, trim=book.trim, pages=book.count)
    reader = PageReader(cover_doc)
    pages = {page: reader.painted(page) for page in cover_doc.sheets}
    findings = [*check_cover(cover_doc, printer, expect), *check_file(cover_doc, pages, printer)]
    return sorted(findings, key=lambda finding: finding.page or 0)


@cache
def _reopened(path: Path) -> PageReader:
    """A worker's reader of the file, which stays open until the worker is sent a page of another."""
    _reopened.cache_clear()
    _held.close()
    return PageReader(_held.enter_context(opened(path)))


@dataclass
class _Examiner:
    path: Path
    book: Interior
    reader: PageReader | None

    def __reduce__(self) -> tuple[object, ...]:
        """An open file cannot be sent to a worker."""
        return _Examiner, (self.path, self.book, None)

    def __call__(self, item: tuple[int, list[Printed]]) -> _SeenPage:
        (page, mazes), reader = item, self.reader or _reopened(self.path)
        painted, coarse = reader.painted(page), reader.doc.render(page, page_rules.COARSE_DPI)
        margins = list(page_rules.check_margins(reader.doc, self.book, page, painted, coarse))
        return _SeenPage(painted, coarse.getextrema() == (255, 255), margins, prove(reader.doc, mazes))


def examine(
    doc: OpenPdf,
    book: Interior,
    printed: Sequence[Printed],
    workers: Workers,
    tick: Tick,
    meanwhile: Callable[[], object] = no_tick,
) -> list[Finding]:
    """The findings of the preflight and of the proof, by page. `tick` is called once a page."""
    mazes: dict[int, list[Printed]] = {page: [] for page in doc.sheets}
    for one in printed:
        mazes[one.page].append(one)
    # Puzzles go beside their answers, while their meshes' tables are still in memory.
    items = sorted(mazes.items(), key=lambda item: min((one.number for one in item[1]), default=0))
    seconds, seen = _SECONDS_A_PAGE * len(doc) + _SECONDS_A_MAZE * len(printed), {}
    results = workers.map(_Examiner(doc.path, book, PageReader(doc)), items, seconds, meanwhile)
    for result, (page, _) in zip(results, items):
        seen[page] = result
        tick()
    findings = list(page_rules.check_sizes(doc, book))
    findings += (finding for one in seen.values() for finding in one.margins)
    findings += page_rules.check_count(book)
    findings += page_rules.check_blanks(book, {page for page in seen if seen[page].is_blank})
    findings += check_file(doc, {page: seen[page].painted for page in doc.sheets}, book.printer, book.expect.paper)
    findings += (finding for one in seen.values() for finding in one.in_ink)
    return sorted(findings, key=lambda finding: finding.page or 0)
