"""Rules on a wraparound cover: its size, and where its text lies."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import pypdfium2.raw as pdfium

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.printers import BLEED, PRINTERS, CoverRules, CoverSize, Printer, same_size
from bookbuilder.proof.finding import Finding, inches, rule_broken, shortfall_text
from bookbuilder.proof.page_rules import Expected, odd_trim, page_range
from bookbuilder.proof.reading.document import OpenPdf

_NARROWEST = 8  # inches: two panels of the narrowest trim
_LEAST_ASPECT = 1.1  # width over height
_SLACK = 0.005  # PDFium rounds a glyph's box


def looks_like_cover(doc: OpenPdf) -> bool:
    sheet = doc.sheets[1]
    width, height = sheet.size
    if len(doc) > 1 or width < max(_NARROWEST, _LEAST_ASPECT * height):
        return False
    stocks = [stock for printer in PRINTERS.values() if printer.is_service for stock in printer.stocks]
    bleeds = sheet.trimmed is not None and min(sheet.trimmed) > BLEED / 2
    return bleeds or not any(stock.takes(sheet.size) for stock in stocks)


def check_cover(doc: OpenPdf, printer: Printer, expect: Expected) -> Iterator[Finding]:
    """A cover's size and margins. With no page count known, any may match; with no trim, folds are not checked."""
    if len(doc) > 1:
        yield rule_broken(printer, None, "cover-pages", f"{len(doc)} pages", "the whole cover on one")
        return
    if not (rules := printer.cover):
        return
    sheet, trim, binding = doc.sheets[1], expect.trim, expect.binding
    if trim is None:
        edge = min(sheet.cut_off) if sheet.cut_off else BLEED
        yield from _near_trim(doc, printer, rules, _glyphs(doc), edge)
        return
    stock = printer.stock(trim, binding)
    if stock is None:
        yield odd_trim(printer, trim, binding)
        return
    papers = [paper for paper in stock.pages if paper == expect.paper] or list(stock.pages)
    sizes = [
        (count, paper, printer.cover_size(trim, binding, paper, count))
        for paper in papers
        for count in ([expect.pages] if expect.pages else page_range(stock, paper))
    ]
    if expect.spine:
        sizes = [(count, paper, replace(size, spine=expect.spine)) for count, paper, size in sizes]
    count, paper, size = min(sizes, key=lambda entry: abs(entry[2].sheet[0] - sheet.size[0]))
    if not same_size(size.sheet, sheet.size):
        measured = f"a cover of {inches(sheet.size)}"
        if expect.spine:
            yield Finding(1, "cover-size", measured, f"the config's spine makes it {inches(size.sheet)}")
        else:
            what = f"{inches(size.sheet)} for {count} pages of {inches(trim)} on {paper} paper"
            yield rule_broken(printer, 1, "cover-size", measured, what)
        return  # the folds are unknown
    # Several counts may give this size, and spine text is allowed if any of them allows it.
    most_pages = max(count for count, _, other in sizes if same_size(other.sheet, sheet.size))
    glyphs = _glyphs(doc)
    yield from _near_trim(doc, printer, rules, glyphs, size.edge)
    yield from _near_spine(printer, rules, [glyph.moved(-sheet.size[0] / 2, 0) for glyph in glyphs], size, most_pages)


def _near_trim(doc: OpenPdf, printer: Printer, rules: CoverRules, glyphs: list[Box], edge: float) -> Iterator[Finding]:
    (width, height), least = doc.sheets[1].size, rules.text_margin
    gap = min((min(g.left, g.bottom, width - g.right, height - g.top) - edge for g in glyphs), default=width)
    if gap < least - _SLACK:
        measured = f"text {shortfall_text(gap, least)} in from the trim" if gap > 0 else "text across the trim"
        yield rule_broken(printer, 1, "cover-margin", measured, f"{least:g} in or more")


def _near_spine(
    printer: Printer, rules: CoverRules, glyphs: list[Box], size: CoverSize, pages: int
) -> Iterator[Finding]:
    """Findings on text at the folds. The glyphs are measured from the middle of the spine."""
    fold, spans = size.spine / 2, [(max(g.left, -g.right), max(g.right, -g.left)) for g in glyphs]
    on_spine = [fold - far for near, far in spans if near + far < 2 * fold or near < 0]
    beside = [near - fold - size.hinge for near, far in spans if near + far >= 2 * fold and near >= 0]
    if on_spine and pages < rules.spine_text_from:
        what = f"{rules.spine_text_from} pages or more for that"
        yield rule_broken(printer, 1, "spine-text", f"text on the spine of {pages} pages", what)
        on_spine = []  # it has to go, wherever it lies
    least = rules.clear_of_fold(size.spine)
    gap = min(on_spine + beside, default=least)
    if gap < least - _SLACK:
        measured = f"text {shortfall_text(gap, least)} in from a fold" if gap > 0 else "text across a fold"
        yield rule_broken(printer, 1, "spine-fold", measured, f"{least:g} in or more")


def _glyphs(doc: OpenPdf) -> list[Box]:
    """The box round each visible glyph, in inches from the lower left of the sheet as shown."""
    sheet = doc.sheets[1]
    with doc.reading(1), closing(doc.loaded(1).get_textpage()) as text:
        boxes = [
            Box(*text.get_charbox(index))
            for index in range(text.count_chars())
            if not chr(pdfium.FPDFText_GetUnicode(text, index)).isspace()
            and pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text, index))
            != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        ]
    return [sheet.shown.box(box) for box in boxes if box.width and box.height]
