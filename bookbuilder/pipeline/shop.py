"""Pictures for a shop's listing: the cover, sample pages, and three squares of sheets on a table, seen from above.

Each sheet is drawn from its vectors where it lies, so it stays sharp.
"""

from collections import Counter
from collections.abc import Iterator
from colorsys import hls_to_rgb, rgb_to_hls
from io import BytesIO
from math import ceil, cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, PngImagePlugin

from bookbuilder.art import paths
from bookbuilder.base.geometry import INCH, Box, Point, Transform, clamped
from bookbuilder.base.workers import Progress, Workers
from bookbuilder.catalog.colors import WHITE, on_screen
from bookbuilder.catalog.scenes import Scene
from bookbuilder.diagrams.shape_art import is_unlisted
from bookbuilder.marks.marks import Document, Group, Mark, Path, Sheet, moved
from bookbuilder.paint.cover.choosing import pictured, sort_of
from bookbuilder.paint.cover.layouts import cover_plan
from bookbuilder.paint.cover.wraparound import front_alone
from bookbuilder.paint.documents import in_one_document, page_marks
from bookbuilder.paint.maze_marks import LayerOptions, layers
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.pipeline.outputs import SIGNATURE
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.render.pdf import page_images, pdf, png

_QUALITIES = (90, 84, 76)  # of a JPEG, tried in turn
_MOST_BYTES = 1_000_000  # to upload quickly
_MOST_PAGES, _FEWEST_PAGES = 6, 4  # of mazes; the second even where they are all of one sort
# What it counts for that a page shows something new.
_WORTH = {
    "sort": 8, "view": 7, "kind": 5, "scene": 4, "shape": 3, "ground": 2.5, "level": 2.5,
    "grid": 2, "style": 2, "per page": 2, "pair": 0.5,
}  # fmt: skip
_ENOUGH = 2  # a page that is worth less only makes up the number
_SAME_CHAPTER = 1.5  # counts against it, for each page that its chapter has given
_LOOKS, _CLARITY = {"scene": 0.5, "shape": 0.35, "walls": 0}, 0.3  # what these add to its appeal
_CLEAREST = 2.8  # a rating: finer mazes are a grey blur in a thumbnail, and coarser ones look empty

SIDE, _MARGIN = 2000, 80  # pixels of a square picture
_WIDE = 1.1  # the least width of a wide page, to a height of 1
_ROW_GAP = 0.07  # of a page's shorter side
_COARSE = 4  # shadows are soft, and are drawn so many times smaller
_SHADOWS = ((30, 20, 0.34), (5, 4, 0.34))  # the room's light and the edge's own: blur, drop and depth
_FAINT = 0.06  # of the way from grey to a pure color: a cover with less has no hue to go by
_LINEN = (0.1, 0.25)  # the hue and saturation of the table for such a cover
_SATURATIONS = (0.25, 0.65)  # the least and the most of any other table
_LIGHTNESSES = (0.87, 0.75, 0.12)  # of a table's middle, its rim, and a shadow on it

Color = tuple[int, ...]
Trait = tuple[str, object]
Laid = tuple[list[Mark], "SheetPlace"]


class _Fan(NamedTuple):
    """The pages behind a cover. A pair's place is across in widths, up in heights, and its turn in degrees."""

    scale: float
    middle: float  # how far up the odd one lies
    pair: tuple[float, float, float]  # the place of a lone pair
    pairs: tuple[tuple[float, float, float], ...]  # the places of two pairs


_UPRIGHT_FAN = _Fan(scale=0.76, middle=0.68, pair=(0.55, 0.42, 14), pairs=((0.37, 0.58, 11), (0.6, 0.14, 20)))
_WIDE_FAN = _Fan(scale=0.72, middle=1.02, pair=(0.42, 0.66, 9), pairs=((0.36, 0.92, 9), (0.46, 0.42, 15)))


class SheetPlace(NamedTuple):
    """How one sheet lies. Lengths are those of a page whose middle is at the origin."""

    center: Point
    degrees: float = 0  # anticlockwise
    scale: float = 1

    def point(self, p: Point) -> Point:
        c, s = self.scale * cos(radians(self.degrees)), self.scale * sin(radians(self.degrees))
        return self.center[0] + c * p[0] - s * p[1], self.center[1] + s * p[0] + c * p[1]

    def mirrored(self) -> "SheetPlace":
        return SheetPlace((-self.center[0], self.center[1]), -self.degrees, self.scale)


def _is_wide(page: Box) -> bool:
    return page.width > _WIDE * page.height


def fanned(page: Box, count: int) -> list[SheetPlace]:
    """Places for the cover and for up to five of so many pages that fan out behind it, from the front to the back."""
    if count == 1:
        cover = SheetPlace((-0.3 * page.width, -0.22 * page.height), degrees=3)
        return [cover, SheetPlace((0.36 * page.width, 0.3 * page.height), degrees=-5, scale=0.92)]
    scale, middle, pair, pairs = _WIDE_FAN if _is_wide(page) else _UPRIGHT_FAN
    places = [] if count in (2, 4) else [SheetPlace((0, middle * page.height), 0, scale)]
    for across, up, degrees in pairs if count > 3 else [pair]:
        right = SheetPlace((across * page.width, up * page.height), -degrees, scale)
        places += (right.mirrored(), right)
    return [SheetPlace((0, 0)), *places]


def _side_by_side(page: Box) -> list[SheetPlace]:
    """Places for two pages, as large as a square lets them be with only their margins overlapping."""
    if _is_wide(page):
        x, y = 0.11 * page.width, 0.525 * page.height
    else:
        x, y = 0.485 * page.width, max(0.92 * page.width - 0.52 * page.height, 0)
    return [SheetPlace((-x, y), degrees=2.5), SheetPlace((x, -y), degrees=-2.5)]


def in_rows(page: Box, count: int) -> list[SheetPlace]:
    """Places for so many pages, in as many columns as leaves them largest."""
    gap = _ROW_GAP * min(page.width, page.height)
    width, height = page.width + gap, page.height + gap
    across = min(range(1, count + 1), key=lambda n: max(n * width, ceil(count / n) * height))
    rows = [min(across, count - first) for first in range(0, count, across)]
    centers = (((n - (row - 1) / 2) * width, -down * height) for down, row in enumerate(rows) for n in range(row))
    return list(map(SheetPlace, centers))


def _chroma(color: Color) -> int:
    return max(color) - min(color)


def _cover_color(plan: Plan, front: Image.Image) -> Color:
    """The color that a cover is called by, though a landscape may take more of it; or the commonest of its own art."""
    cover = cover_plan(plan)
    if cover.config.color or not cover.config.art:
        return tuple(on_screen(cover.ground))
    few = front.resize((48, 48), Image.Resampling.NEAREST).quantize(6).convert("RGB")
    counts = {color: count for count, color in few.getcolors() or () if isinstance(color, tuple)}
    return max(counts, key=lambda color: counts[color] * (20 + _chroma(color)))  # a grey counts for little


def _table(color: Color) -> tuple[Image.Image, Color]:
    """An empty table in a tint of the color, dark enough for white paper to stand out on; and its shadows' color."""
    hue, _, saturation = rgb_to_hls(*(part / 255 for part in color))
    hue, saturation = _LINEN if _chroma(color) < 255 * _FAINT else (hue, clamped(0.75 * saturation, *_SATURATIONS))
    middle, rim, shadow = (tuple(round(255 * c) for c in hls_to_rgb(hue, light, saturation)) for light in _LIGHTNESSES)
    light = Image.radial_gradient("L").point(lambda level: level * level // 255)
    table = Image.composite(Image.new("RGB", light.size, rim), Image.new("RGB", light.size, middle), light)
    return table.resize((SIDE, SIDE), Image.Resampling.BILINEAR), shadow


def _cast_shadow(picture: Image.Image, corners: list[Point], color: Color) -> None:
    """Darkens the picture round a sheet, whose corners are given in its pixels."""
    shade = Image.new("L", (SIDE // _COARSE, SIDE // _COARSE))
    for blur, drop, depth in _SHADOWS:
        one = Image.new("L", shade.size)
        outline = [((x + drop / 3) / _COARSE - 0.5, (y + drop) / _COARSE - 0.5) for x, y in corners]
        ImageDraw.Draw(one).polygon(outline, round(255 * depth))
        shade.paste(255, mask=one.filter(ImageFilter.GaussianBlur(blur / _COARSE)))
    if reach := shade.getbbox():
        mask = shade.crop(reach)
        size = (mask.width * _COARSE, mask.height * _COARSE)
        picture.paste(color, (reach[0] * _COARSE, reach[1] * _COARSE), mask.resize(size, Image.Resampling.BILINEAR))


def _sheet(page: Box, marks: list[Mark], place: SheetPlace, box: Box) -> Sheet:
    """A sheet as it lies, cut to that box of the picture."""
    (x, y), (right_x, right_y) = place.point((0, 0)), place.point((1, 0))
    c, s, paper = right_x - x, right_y - y, paths.polygon(page.corners)
    printed = moved([Group([Path(paper, WHITE), *marks], clip=paper)], -page.center[0], -page.center[1])
    trim = Box(0, 0, box.width, box.height)
    return Sheet(trim[2:], trim, [Group([printed], (c, s, -s, c, x - box.left, y - box.bottom))])


def _photographed(color: Color, page: Box, sheets: list[Laid], template: Document) -> Image.Image:
    """A square picture of the sheets on a table, with the first lowest. `template` says which inks they print in."""
    corners = Box.at((0, 0), page.width, page.height).corners
    whole = Box.around(place.point(corner) for _, place in sheets for corner in corners)
    at = Transform.fitting(whole, Box(0, 0, SIDE, SIDE).inset(_MARGIN))
    places = [SheetPlace(at.point(place.center), place.degrees, place.scale * at.scale) for _, place in sheets]
    boxes = [Box(*map(round, Box.around(map(place.point, corners)).inset(-2))) for place in places]
    parts = [_sheet(page, marks, place, box) for (marks, _), place, box in zip(sheets, places, boxes)]
    picture, shadow = _table(color)
    images = page_images(pdf(template._replace(sheets=parts)), INCH, on_paper=False)
    for drawn, place, box in zip(images, places, boxes):
        _cast_shadow(picture, [(x, SIDE - y) for x, y in map(place.point, corners)], shadow)
        picture.paste(drawn, (int(box.left), SIDE - int(box.top)), drawn)
    return picture


def _traits(plan: Plan, page: Page) -> set[Trait]:
    """What a page shows, under the names of _WORTH."""
    found: set[Trait] = {("per page", page.per_page)}
    for slot in page.slots:
        entry, puzzle, shape = slot.entry, slot.entry.puzzle, slot.entry.diagram.shape
        found |= {("sort", sort_of(entry)), ("level", entry.level), ("pair", entry.pair)}
        if own := pictured(entry):
            ground = plan.design.inks.in_color and own.ground_color(plan.design, entry)
            found |= {("view", puzzle.view), ("scene", entry.order.scene), ("ground", ground)}
        else:
            found |= {("grid", puzzle.mesh.grid), ("style", (entry.diagram.style, bool(puzzle.maze.tunnels)))}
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


def sample_pages(plan: Plan) -> list[Page]:
    """Pages that show a book's range: the most striking first, and then each the least like all before it."""
    pages = [page for page in plan.pages if page.kind == "mazes"]
    left = [page for page in pages if not any(is_unlisted(slot.entry.diagram.shape) for slot in page.slots)]
    left = left if len(left) >= _FEWEST_PAGES else pages
    traits = {page.number: _traits(plan, page) for page in left}
    # The first is of the book's commonest scene, since that is what the book is about.
    scenes = Counter[Scene | None](entry.order.scene for page in left if (entry := page.slots[0].entry).order.scene)
    chosen, seen = [max(left, key=lambda page: (scenes[page.slots[0].entry.order.scene], _appeal(page)))], set[Trait]()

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


def _flat(page: Box, painted: list[list[Mark]], template: Document) -> Iterator[Image.Image]:
    """Each page as a picture whose shorter side is that of the square ones."""
    sheets = [Sheet(page[2:], page, marks) for marks in painted]
    return page_images(pdf(template._replace(sheets=sheets)), INCH * (SIDE - 0.01) / min(page.width, page.height))


def _solved(plan: Plan, page: Page, painted: list[Mark]) -> list[Mark]:
    """The same page with its routes drawn in: the book's own answers are too small to show."""
    unsolved = [mark for slot in page.slots for mark in maze_marks(plan.design, slot)]
    solved = (mark for slot in page.slots for mark in layers(plan.design, slot, LayerOptions()).answer)
    return [*(mark for mark in painted if mark not in unsolved), *solved]


def _squares(
    plan: Plan, front: list[Mark], best: list[tuple[Page, list[Mark]]], pages: list[list[Mark]]
) -> dict[str, list[Laid]]:
    """The sheets of each square picture, from the lowest up. `best` is by merit, and `pages` in the book's order."""
    box = plan.design.page.box
    inside = pages[:-1] if len(pages) > 3 and len(pages) % 2 else pages  # so that the rows are full
    # Tokens would break up the route, and leave it thin.
    plain, unsolved = min(best, key=lambda one: one[0].slots[0].entry.diagram.tokens.are_any)
    pair = unsolved, _solved(plan, plain, unsolved)
    return {
        "fan": list(zip([front, *(marks for _, marks in best)], fanned(box, len(best))))[::-1],
        "inside": list(zip(inside, in_rows(box, len(inside)))),
        "answer": list(zip(pair, _side_by_side(box)))[::-1],
    }


def as_listing(plan: Plan, progress: Progress, _workers: Workers) -> Iterator[tuple[str, bytes]]:
    """Yields what each picture's file adds to the stem, and its bytes."""
    form, chosen = plan.design.page, sample_pages(plan)
    answers = [page for page in (*plan.pages, *plan.key) if page.kind == "answers"][:1]
    shown = sorted(chosen, key=lambda page: page.number) + answers
    tick, front = progress("Picturing", 4 + len(shown)), front_alone(plan).marks
    template = in_one_document(plan)._replace(color=True)  # a buyer is shown the colors that will print
    [cover] = _flat(form.box, [front], template)
    yield "-listing-cover.jpg", _jpeg(cover)
    tick()

    color, pages = _cover_color(plan, cover), [page_marks(plan, page) for page in shown]
    best = [(page, pages[shown.index(page)]) for page in chosen]
    for name, sheets in _squares(plan, front, best, pages).items():
        laid = [(marks, place.mirrored() if form.right_to_left else place) for marks, place in sheets]
        yield f"-listing-{name}.jpg", _jpeg(_photographed(color, form.box, laid, template))
        tick()
    (signed := PngImagePlugin.PngInfo()).add_text("comment", SIGNATURE)
    for number, picture in enumerate(_flat(form.box, pages, template), 1):
        printed = picture if plan.design.inks.in_color else picture.convert("L")
        yield f"-listing-page-{number}.png", png(printed, pnginfo=signed)
        tick()
