"""Checks any finished PDF against a printer's rules."""

from dataclasses import replace

from bookbuilder.base.progress import Tick, no_tick
from bookbuilder.catalog.printers import Printer
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.preflight.artwork import check_artwork, check_black_ink
from bookbuilder.proof.preflight.cover import check_cover, looks_like_cover
from bookbuilder.proof.preflight.margins import COARSE_DPI, check_margins, clear_of_ink
from bookbuilder.proof.preflight.pages import Expected, check_count, check_sizes, interior_of
from bookbuilder.proof.preflight.showing import check_showing
from bookbuilder.proof.preflight.structure import check_structure
from bookbuilder.proof.reading.content import Painted, Reader
from bookbuilder.proof.reading.document import OpenPdf

__all__ = ["Expected", "looks_like_cover", "preflight", "preflight_cover"]

_NOTHING_KNOWN = Expected()


def preflight(doc: OpenPdf, printer: Printer, expect: Expected = _NOTHING_KNOWN, tick: Tick = no_tick) -> list[Finding]:
    """An interior's findings, those on the whole file first. `tick` is called once a page."""
    book, reader = interior_of(doc, printer, expect), Reader(doc)
    findings = list(check_sizes(doc, book))
    pages: dict[int, Painted] = {}
    blank = set()
    for page in doc.sheets:
        pages[page] = reader.marks(page)
        coarse = doc.render(page, COARSE_DPI)
        if clear_of_ink(coarse, COARSE_DPI) is None:
            blank.add(page)
        findings += check_margins(doc, book, page, pages[page], coarse)
        tick()
    findings += check_count(book, blank)
    findings += check_artwork(pages, printer)
    findings += check_black_ink(pages, printer, expect.paper)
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
    pages = {page: reader.marks(page) for page in cover_doc.sheets}
    findings = [
        *check_cover(cover_doc, printer, expect),
        *check_artwork(pages, printer),
        *check_structure(cover_doc, pages, printer),
        *check_showing(cover_doc, pages, printer),
    ]
    return sorted(findings, key=lambda finding: finding.page or 0)
