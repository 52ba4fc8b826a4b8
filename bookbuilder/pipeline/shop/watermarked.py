"""A short preview for a teachers' shop. Each page is one picture, so its watermark cannot be lifted off."""

from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks.marks import Document, Mark, sources
from bookbuilder.paint.cover.plan import filled
from bookbuilder.paint.listing.lettering import lettering_of
from bookbuilder.paint.listing.samples import best_to_solve, solved_marks
from bookbuilder.pipeline.shop.photographs import flat, overlaid
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan
from bookbuilder.render.pdf import pdf_of_pictures

_MOST_PAGES = 4  # of mazes
_OF_FULL_SIZE, _QUALITY = 0.45, 62  # enough for a screen, and too coarse to be worth printing
_STRENGTH = 0.62  # of the watermark


def _few(plan: Plan, pages: list[Page]) -> list[Page]:
    """The first few of the pages, with no more than half of the book's mazes on them; or else just one."""
    few = pages[:_MOST_PAGES]
    while few[1:] and 2 * sum(len(page.slots) for page in few) > len(plan.entries):
        few.pop()
    return few


def _withheld(page: Page) -> list[Mark]:
    """Paper over the lower half of each maze."""
    return [filled(slot.frame.band(0.5, 1), WHITE) for slot in page.slots]


def preview_pdf(
    plan: Plan, front: list[Mark], best: list[tuple[Page, list[Mark]]], template: Document, side: int
) -> bytes:
    """The cover, the first few of the `best` pages, and one of them solved if the book has answers.

    `side` is that of a page's picture at full size.
    """
    box, lettering, word = plan.design.page.box, lettering_of(plan), plan.design.words["listing_preview"]
    few = _few(plan, [page for page, _ in best])
    shown = sorted(best[: len(few)], key=lambda one: one[0].number)
    if plan.design.book.answers_place != "none":
        page, unsolved = best[few.index(best_to_solve(few))]
        shown.append((page, solved_marks(plan, page, unsolved)))
    if len(few[0].slots) == len(plan.entries):  # it is the whole book
        shown = [(page, marks + _withheld(page)) for page, marks in shown]

    watermarks = [[mark for slot in page.slots for mark in lettering.watermark(word, slot.frame)] for page, _ in shown]
    plan.design.words.note_printed(sources(watermarks[0]))
    side = round(_OF_FULL_SIZE * side)
    cover, *sheets = flat(box, [front, *(marks for _, marks in shown)], template, side)
    layers = flat(box, watermarks, template, side, on_paper=False)
    pages = [overlaid(sheet, layer, _STRENGTH) for sheet, layer in zip(sheets, layers)]
    pages = pages if plan.design.inks.in_color else [page.convert("L") for page in pages]
    return pdf_of_pictures(template._replace(for_press=False), (box.width, box.height), [cover, *pages], _QUALITY)
