"""The files of a listing: the cover, three square pictures, and sample pages."""

from collections import Counter
from collections.abc import Iterator
from io import BytesIO

from PIL import Image, PngImagePlugin

from bookbuilder.base.geometry import INCH, Box
from bookbuilder.base.progress import Progress
from bookbuilder.base.workers import Workers
from bookbuilder.catalog.colors import on_screen
from bookbuilder.catalog.scenes import Scene
from bookbuilder.figures.shaped.ready import is_unlisted
from bookbuilder.marks.marks import Document, Mark, Sheet
from bookbuilder.paint.cover.choosing import sort_of
from bookbuilder.paint.cover.layouts import cover_plan
from bookbuilder.paint.cover.wraparound import front_alone
from bookbuilder.paint.documents import PAINTERS, proof_copy
from bookbuilder.paint.maze.alone import Trimmings, layers
from bookbuilder.paint.pages.mazes import drawing
from bookbuilder.paint.scenes.view import view_of
from bookbuilder.pipeline.outputs import SIGNATURE
from bookbuilder.pipeline.shop import mockup
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.render.pdf import pdf
from bookbuilder.render.raster import pictures

_QUALITIES = (90, 84, 76)  # of a JPEG, tried in turn
_MOST_BYTES = 1_000_000  # to upload quickly
_MOST_PAGES, _FEWEST_PAGES = 6, 4  # of mazes; the second even where they are all of one sort
# What it counts for that a page shows something new.
_WORTH = {
    "sort": 8,
    "kind": 5,
    "scene": 4,
    "shape": 3,
    "ground": 2.5,
    "level": 2.5,
    "grid": 2,
    "style": 2,
    "per page": 2,
    "pair": 0.5,
}
_ENOUGH = 2  # a page that is worth less only makes up the number
_SAME_CHAPTER = 1.5  # counts against it, for each page that its chapter has given
_LOOKS, _CLARITY = {"scene": 0.5, "shape": 0.35, "walls": 0}, 0.3  # what these add to its appeal
_CLEAREST = 2.8  # a rating: finer mazes are a grey blur in a thumbnail, and coarser ones look empty

Trait = tuple[str, object]


def _traits(plan: Plan, page: Page) -> set[Trait]:
    """What a page shows, under the names of _WORTH."""
    found: set[Trait] = {("per page", page.per_page)}
    for slot in page.slots:
        entry, puzzle, shape = slot.entry, slot.entry.puzzle, slot.entry.figure.shape
        found |= {("sort", sort_of(entry)), ("level", entry.level), ("pair", entry.pair)}
        if entry.scene:
            look = view_of(plan.design, entry, slot.frame).look
            found |= {("scene", entry.scene.name), ("ground", look.in_color and look.colors.ground)}
        else:
            found |= {("grid", puzzle.mesh.grid), ("style", (entry.figure.style, bool(puzzle.maze.tunnels)))}
        if shape:
            found.add(("shape", shape))
        if puzzle.kind != PLAIN:
            found.add(("kind", puzzle.kind))
    return found


def _appeal(page: Page) -> float:
    """How striking a page is: from 0 to under 1, so that it only decides between pages that are equally new."""
    entry = page.slots[0].entry
    clarity = 1 - abs(entry.puzzle.rating - _CLEAREST) / 4
    return (_LOOKS[sort_of(entry)] + _CLARITY * clarity) / page.per_page


def _lead(pages: list[Page]) -> Page:
    """The most striking page of the book's commonest scene, since that is what the book is about."""
    scenes = Counter[Scene | None](entry.scene for page in pages if (entry := page.slots[0].entry).scene)
    return max(pages, key=lambda page: (scenes[page.slots[0].entry.scene], _appeal(page)))


def sample_pages(plan: Plan) -> list[Page]:
    """Pages that show a book's range: the most striking first, and then each the least like all before it."""
    pages = [page for page in plan.pages if page.kind == "mazes"]
    left = [page for page in pages if not any(is_unlisted(slot.entry.figure.shape) for slot in page.slots)]
    left = left if len(left) >= _FEWEST_PAGES else pages
    traits = {page.number: _traits(plan, page) for page in left}
    chosen, seen = [_lead(left)], set[Trait]()

    def novelty(page: Page) -> float:
        return sum(_WORTH[name] for name in sorted({name for name, _ in traits[page.number] - seen}))

    def apart(page: Page) -> float:
        nearest = min(abs(page.number - other.number) for other in chosen) / len(plan.pages)
        return nearest - _SAME_CHAPTER * sum(page.chapter == other.chapter for other in chosen)

    while len(chosen) < _MOST_PAGES and (left := [page for page in left if page is not chosen[-1]]):
        seen |= traits[chosen[-1].number]
        unlike = [page for page in left if novelty(page) >= _ENOUGH]
        if not unlike and len(chosen) >= _FEWEST_PAGES:
            break
        chosen.append(max(unlike or left, key=lambda page: novelty(page) + _appeal(page) + apart(page)))
    return chosen


def _jpeg(picture: Image.Image) -> bytes:
    """The best JPEG that is small enough. Its color is at full resolution, or thin colored lines would bleed."""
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
    """Each page as a picture whose shorter side is that of the square ones."""
    sheets = [Sheet(page[2:], page, marks) for marks in painted]
    return pictures(pdf(template._replace(sheets=sheets)), INCH * (mockup.SIDE - 0.01) / min(page.width, page.height))


def _color_of(plan: Plan, front: Image.Image) -> mockup.Color:
    """The color that the cover is called by, though a landscape may take more of it."""
    cover = cover_plan(plan)
    return (
        mockup.commonest_color(front) if cover.config.art and not cover.config.color else tuple(on_screen(cover.ground))
    )


def _painted(plan: Plan, page: Page) -> list[Mark]:
    return PAINTERS[page.kind](plan, page, plan.design.page.live(page.number, len(plan.pages)))


def _solved(plan: Plan, page: Page, painted: list[Mark]) -> list[Mark]:
    """The same page with its routes drawn in: the book's own answers are too small to show."""
    unsolved = [mark for slot in page.slots for mark in drawing(plan.design, slot)]
    solved = (mark for slot in page.slots for mark in layers(plan.design, slot, Trimmings()).answer)
    return [*(mark for mark in painted if mark not in unsolved), *solved]


def _squares(
    plan: Plan, front: list[Mark], best: list[tuple[Page, list[Mark]]], pages: list[list[Mark]]
) -> dict[str, list[tuple[list[Mark], mockup.SheetPlace]]]:
    """The sheets of each square picture, from the lowest up. `best` is by merit, and `pages` in the book's order."""
    box = plan.design.page.box
    inside = pages[:-1] if len(pages) > 3 and len(pages) % 2 else pages  # so that the rows are full
    # Tokens would break up the route, and leave it thin.
    plain, unsolved = min(best, key=lambda one: one[0].slots[0].entry.figure.tokens.are_any)
    pair = unsolved, _solved(plan, plain, unsolved)
    return {
        "fan": list(zip([front, *(marks for _, marks in best)], mockup.fanned(box, len(best))))[::-1],
        "inside": list(zip(inside, mockup.in_rows(box, len(inside)))),
        "answer": list(zip(pair, mockup.side_by_side(box)))[::-1],
    }


def as_listing(plan: Plan, progress: Progress, _workers: Workers) -> Iterator[tuple[str, bytes]]:
    form, chosen = plan.design.page, sample_pages(plan)
    answers = [page for page in (*plan.pages, *plan.key) if page.kind == "answers"][:1]
    shown = sorted(chosen, key=lambda page: page.number) + answers
    tick, front = progress("Picturing", 4 + len(shown)), front_alone(plan).marks
    template = proof_copy(plan)._replace(color=True)  # a buyer is shown the colors that will print
    [cover] = _flat(form.box, [front], template)
    yield "-listing-cover.jpg", _jpeg(cover)
    tick()

    table, pages = mockup.table_for(_color_of(plan, cover)), [_painted(plan, page) for page in shown]
    best = [(page, pages[shown.index(page)]) for page in chosen]
    for name, sheets in _squares(plan, front, best, pages).items():
        laid = [(marks, place.mirrored() if form.right_to_left else place) for marks, place in sheets]
        yield f"-listing-{name}.jpg", _jpeg(mockup.photographed(table, form.box, laid, template))
        tick()
    for number, picture in enumerate(_flat(form.box, pages, template), 1):
        yield f"-listing-page-{number}.png", _png(picture if plan.design.inks.in_color else picture.convert("L"))
        tick()
