"""Checks any finished PDF against a printer's rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bookbuilder.base.progress import Tick, no_tick
from bookbuilder.catalog.print_rules import Printer
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.preflight.artwork import check_artwork, check_black_ink
from bookbuilder.proof.preflight.cover import check_cover
from bookbuilder.proof.preflight.margins import COARSE_DPI, check_margins, is_blank
from bookbuilder.proof.preflight.pages import Expected, Interior, check_blanks, check_count, check_sizes, interior_of
from bookbuilder.proof.preflight.showing import check_showing
from bookbuilder.proof.preflight.structure import check_structure
from bookbuilder.proof.reading.content import Painted, Reader
from bookbuilder.proof.reading.document import OpenPdf

_NOTHING_KNOWN = Expected()


class SeenPage(NamedTuple):
    """On one page of an interior."""

    painted: Painted
    is_blank: bool
    margins: list[Finding]


def preflight(doc: OpenPdf, printer: Printer, expect: Expected = _NOTHING_KNOWN, tick: Tick = no_tick) -> list[Finding]:
    """An interior's findings, those on the whole file first. `tick` is called once a page."""
    book, reader = interior_of(doc, printer, expect), Reader(doc)
    seen = {}
    for page in doc.sheets:
        seen[page] = look_at(reader, book, page)
        tick()
    return verdict(doc, book, seen)


def look_at(reader: Reader, book: Interior, page: int) -> SeenPage:
    painted, coarse = reader.painted(page), reader.doc.render(page, COARSE_DPI)
    margins = list(check_margins(reader.doc, book, page, painted, coarse))
    return SeenPage(painted, is_blank(coarse), margins)


def verdict(doc: OpenPdf, book: Interior, seen: Mapping[int, SeenPage]) -> list[Finding]:
    """Once every page has been looked at, in any order."""
    printer, pages = book.printer, {page: seen[page].painted for page in doc.sheets}
    findings = list(check_sizes(doc, book))
    findings += (finding for one in seen.values() for finding in one.margins)
    findings += check_count(book)
    findings += check_blanks(book, {page for page in pages if seen[page].is_blank})
    findings += check_artwork(pages, printer)
    findings += check_black_ink(pages, printer, book.expect.paper)
    findings += check_structure(doc, pages, printer)
    findings += check_showing(doc, pages, printer)
    return sorted(findings, key=lambda finding: finding.page or 0)


def preflight_cover(
    cover_doc: OpenPdf, interior_doc: OpenPdf | None, printer: Printer, expect: Expected = _NOTHING_KNOWN
) -> list[Finding]:
    """A cover's findings. It is measured against the interior if there is one, else against `expect`."""
    if interior_doc is not None:
        book = interior_of(interior_doc, printer, expect)
        expect = replace(expect, trim=book.trim, pages=book.count)
    reader = Reader(cover_doc)
    pages = {page: reader.painted(page) for page in cover_doc.sheets}
    findings = [
        *check_cover(cover_doc, printer, expect),
        *check_artwork(pages, printer),
        *check_structure(cover_doc, pages, printer),
        *check_showing(cover_doc, pages, printer),
    ]
    return sorted(findings, key=lambda finding: finding.page or 0)
