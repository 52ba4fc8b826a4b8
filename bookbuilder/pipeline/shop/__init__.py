"""A shop's listing for one printing: its pictures, a preview, and a text with the facts for the form."""

from collections.abc import Iterator
from functools import partial

from PIL import Image, PngImagePlugin

from bookbuilder.base.workers import Progress, Workers
from bookbuilder.config.load import Config, Printing
from bookbuilder.marks.marks import sources
from bookbuilder.paint.cover.wraparound import front_alone
from bookbuilder.paint.documents import in_one_document, page_marks
from bookbuilder.paint.listing.claims import claims_of
from bookbuilder.paint.listing.pictures import SQUARE, ShopPainter
from bookbuilder.paint.listing.samples import best_to_solve, sample_pages, solved_marks
from bookbuilder.pipeline.build import Maker
from bookbuilder.pipeline.outputs import SIGNATURE, signed
from bookbuilder.pipeline.shop.facts import Offer, facts_text, offer_of
from bookbuilder.pipeline.shop.photographs import cover_color, flat, jpeg, photographed
from bookbuilder.pipeline.shop.watermarked import preview_pdf
from bookbuilder.plan.plan import Plan
from bookbuilder.render.pdf import png

__all__ = ["SIDE", "listing_of", "sample_pages"]
SIDE = 2000  # pixels of a square picture, and of the shorter side of a page
_HEADER = (970, 600)  # pixels, as Amazon asks
_FILES_BESIDE_PAGES = 7


def _as_listing(offer: Offer, plan: Plan, progress: Progress, _workers: Workers) -> Iterator[tuple[str, bytes]]:
    page, chosen, claims = plan.design.page.box, sample_pages(plan), claims_of(plan, offer.books)
    answers = [one for one in (*plan.pages, *plan.key) if one.kind == "answers"][:1]
    shown = sorted(chosen, key=lambda one: one.number) + answers
    tick, front = progress("Picturing", _FILES_BESIDE_PAGES + len(shown)), front_alone(plan).marks
    template = in_one_document(plan)._replace(color=True)  # a buyer is shown the colors that will print
    [cover] = flat(page, [front], template, SIDE)
    color, painter, pages = (
        cover_color(plan, cover),
        ShopPainter(plan, claims),
        [page_marks(plan, one) for one in shown],
    )
    best = [(one, pages[shown.index(one)]) for one in chosen]
    by_merit, unsolved = [marks for _, marks in best], pages[shown.index(plain := best_to_solve(chosen))]
    pictures = {
        "fan": painter.lead(front, by_merit),
        "inside": painter.inside(pages),
        "answer": painter.answer(unsolved, solved_marks(plan, plain, unsolved)),
        "header": painter.header(front, by_merit),
    }
    for name, picture in pictures.items():
        plan.design.words.note_printed(sources(picture.words))
        photo = photographed(picture, color, page, template, SIDE / SQUARE.width)
        photo = photo if picture.box == SQUARE else photo.resize(_HEADER, Image.Resampling.LANCZOS)
        yield f"-listing-{name}.jpg", jpeg(photo)
        tick()
    yield "-listing-cover.jpg", jpeg(cover)
    tick()
    (comment := PngImagePlugin.PngInfo()).add_text("comment", SIGNATURE)
    for number, image in enumerate(flat(page, pages, template, SIDE), 1):
        printed = image if plan.design.inks.in_color else image.convert("L")
        yield f"-listing-page-{number}.png", png(printed, pnginfo=comment)
        tick()
    yield "-listing-preview.pdf", preview_pdf(plan, front, best, template, SIDE)
    tick()
    yield "-listing.txt", signed(facts_text(plan, offer, claims).encode())
    tick()


def listing_of(config: Config, printing: Printing) -> Maker:
    """The maker of one printing's listing."""
    return partial(_as_listing, offer_of(config, printing))
