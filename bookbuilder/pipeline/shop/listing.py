"""The files of a listing: the cover, three square pictures, and sample pages."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image, PngImagePlugin

from bookbuilder.base.geometry import INCH, Box
from bookbuilder.base.progress import Progress
from bookbuilder.base.workers import Workers
from bookbuilder.catalog.colors import on_screen
from bookbuilder.marks.marks import Document, Mark, Sheet
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.cover.layouts import layout_of
from bookbuilder.paint.cover.wraparound import front_alone
from bookbuilder.paint.documents import PAINTERS, proof_copy
from bookbuilder.paint.maze.alone import Trimmings, layers
from bookbuilder.paint.pages.mazes import drawing
from bookbuilder.pipeline.outputs import SIGNATURE
from bookbuilder.pipeline.shop.arrangements import Lie, fanned, in_rows, side_by_side
from bookbuilder.pipeline.shop.mockup import SIDE, Color, commonest_color, mockup, table_for
from bookbuilder.pipeline.shop.samples import samples
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan
from bookbuilder.render.pdf import pdf
from bookbuilder.render.raster import pictures

_QUALITIES = (90, 84, 76)  # of a JPEG, tried in turn
_MOST_BYTES = 1_000_000  # to upload quickly


def _jpeg(picture: Image.Image) -> bytes:
    """With color at full resolution, or thin colored lines would bleed."""
    for quality in _QUALITIES:
        picture.save(data := BytesIO(), "JPEG", quality=quality, subsampling=0, comment=SIGNATURE)
        if data.tell() < _MOST_BYTES:
            break
    return data.getvalue()


def _png(picture: Image.Image) -> bytes:
    (info := PngImagePlugin.PngInfo()).add_text("comment", SIGNATURE)
    picture.save(data := BytesIO(), "PNG", pnginfo=info, compress_level=3)
    return data.getvalue()


def _flat(page: Box, painted: list[list[Mark]], template: Document) -> Iterator[Image.Image]:
    sheets = [Sheet(page[2:], page, marks) for marks in painted]
    return pictures(pdf(template._replace(sheets=sheets)), INCH * (SIDE - 0.01) / min(page.width, page.height))


def _color_of(plan: Plan, cover: Image.Image) -> Color:
    """The one that the cover is called by, though a landscape may take more of it."""
    artist = Artist(plan, layout_of(plan.design))
    return commonest_color(cover) if artist.cover.art and not artist.cover.color else tuple(on_screen(artist.ground))


def _painted(plan: Plan, page: Page) -> list[Mark]:
    return PAINTERS[page.kind](plan, page, plan.design.page.live(page.number, len(plan.pages)))


def _solved(plan: Plan, page: Page, painted: list[Mark]) -> list[Mark]:
    """The same page with its routes drawn in: the book's own answers are too small to show."""
    unsolved = [mark for slot in page.slots for mark in drawing(plan.design, slot)]
    solved = (mark for slot in page.slots for mark in layers(plan.design, slot, Trimmings()).answer)
    return [*(mark for mark in painted if mark not in unsolved), *solved]


def _squares(
    plan: Plan, front: list[Mark], best: list[tuple[Page, list[Mark]]], pages: list[list[Mark]]
) -> dict[str, list[tuple[list[Mark], Lie]]]:
    """The sheets of each square picture, from the lowest up. `best` is by merit, and `pages` in the book's order."""
    box = plan.design.page.box
    inside = pages[:-1] if len(pages) > 3 and len(pages) % 2 else pages  # so that the rows are full
    # Tokens would break up the route, and leave it thin.
    plain, unsolved = min(best, key=lambda one: one[0].slots[0].entry.figure.tokens.are_any)
    pair = unsolved, _solved(plan, plain, unsolved)
    return {
        "fan": list(zip([front, *(marks for _, marks in best)], fanned(box, len(best))))[::-1],
        "inside": list(zip(inside, in_rows(box, len(inside)))),
        "answer": list(zip(pair, side_by_side(box)))[::-1],
    }


def as_listing(plan: Plan, progress: Progress, _workers: Workers) -> Iterator[tuple[str, bytes]]:
    form, chosen = plan.design.page, samples(plan)
    answers = [page for page in (*plan.pages, *plan.key) if page.kind == "answers"][:1]
    shown = sorted(chosen, key=lambda page: page.number) + answers
    tick, front = progress("Picturing", 4 + len(shown)), front_alone(plan).marks
    template = proof_copy(plan)._replace(color=True)  # a buyer is shown the colors that will print
    [cover] = _flat(form.box, [front], template)
    yield "-listing-cover.jpg", _jpeg(cover)
    tick()

    table, pages = table_for(_color_of(plan, cover)), [_painted(plan, page) for page in shown]
    best = [(page, pages[shown.index(page)]) for page in chosen]
    for name, sheets in _squares(plan, front, best, pages).items():
        laid = [(marks, lie.mirrored() if form.right_to_left else lie) for marks, lie in sheets]
        yield f"-listing-{name}.jpg", _jpeg(mockup(table, form.box, laid, template))
        tick()
    for number, picture in enumerate(_flat(form.box, pages, template), 1):
        yield f"-listing-page-{number}.png", _png(picture if plan.design.inks.in_color else picture.convert("L"))
        tick()
