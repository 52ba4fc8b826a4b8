"""Turns a listing's marks into pixels: sheets on a table, seen from above, and flat pages.

Each sheet is drawn from its vectors where it lies, so it stays sharp.
"""

from collections.abc import Iterator
from colorsys import hls_to_rgb, rgb_to_hls
from io import BytesIO

from PIL import Image, ImageDraw, ImageFilter

from bookbuilder.art import paths
from bookbuilder.base.geometry import INCH, Box, Point, Transform, clamped
from bookbuilder.catalog.colors import WHITE, on_screen
from bookbuilder.marks.marks import Document, Group, Mark, Path, Sheet, moved
from bookbuilder.paint.cover.layouts import cover_plan
from bookbuilder.paint.listing.pictures import ShopPicture
from bookbuilder.paint.listing.places import SheetPlace
from bookbuilder.pipeline.outputs import SIGNATURE
from bookbuilder.plan.plan import Plan
from bookbuilder.render.pdf import page_images, pdf

_QUALITIES = (90, 84, 76, 68)  # of a JPEG, tried in turn
_MOST_BYTES = 1_000_000  # to upload quickly
_COARSE = 4  # shadows are soft, and are drawn so many times smaller
_SHADOWS = ((30, 20, 0.34), (5, 4, 0.34))  # the room's light and the edge's own: blur, drop and depth
_FAINT = 0.06  # of the way from grey to a pure color: a cover with less has no hue to go by
_LINEN = (0.1, 0.25)  # the hue and saturation of the table for such a cover
_SATURATIONS = (0.25, 0.65)  # the least and the most of any other table
_LIGHTNESSES = (0.87, 0.75, 0.12)  # of a table's middle, its rim, and a shadow on it

_PATTERN = 0.3  # how much of the pattern on a table shows

Color = tuple[int, ...]


def _chroma(color: Color) -> int:
    return max(color) - min(color)


def cover_color(plan: Plan, front: Image.Image) -> Color:
    """The color that a cover is called by, though a landscape may take more of it; or the commonest of its own art."""
    cover = cover_plan(plan)
    if cover.config.color or not cover.config.art:
        return tuple(on_screen(cover.ground))
    few = front.resize((48, 48), Image.Resampling.NEAREST).quantize(6).convert("RGB")
    counts = {color: count for count, color in few.getcolors() or () if isinstance(color, tuple)}
    return max(counts, key=lambda color: counts[color] * (20 + _chroma(color)))  # a grey counts for little


def _table(color: Color, size: tuple[int, int]) -> tuple[Image.Image, Color]:
    """An empty table in a tint of the color, dark enough for white paper to stand out on; and its shadows' color."""
    hue, _, saturation = rgb_to_hls(*(part / 255 for part in color))
    hue, saturation = _LINEN if _chroma(color) < 255 * _FAINT else (hue, clamped(0.75 * saturation, *_SATURATIONS))
    middle, rim, shadow = (tuple(round(255 * c) for c in hls_to_rgb(hue, light, saturation)) for light in _LIGHTNESSES)
    light = Image.radial_gradient("L").point(lambda level: level * level // 255)
    table = Image.composite(Image.new("RGB", light.size, rim), Image.new("RGB", light.size, middle), light)
    return table.resize(size, Image.Resampling.BILINEAR), shadow


def _cast_shadow(picture: Image.Image, corners: list[Point], color: Color) -> None:
    """Darkens the picture round a sheet, whose corners are given in its pixels."""
    shade = Image.new("L", (picture.width // _COARSE, picture.height // _COARSE))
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


def _faded(layer: Image.Image, share: float) -> Image.Image:
    """The mask through which that share of a layer shows."""
    return layer.getchannel("A").point(lambda level: round(share * level))


def photographed(shown: ShopPicture, color: Color, page: Box, template: Document, scale: float) -> Image.Image:
    """The picture at a scale, on a table in a tint of the color. `template` says which inks it prints in."""
    at = Transform(scale)
    whole = Box(*map(round, at.box(shown.box)))
    places = [SheetPlace(at.point(place.center), place.degrees, scale * place.scale) for _, place in shown.sheets]
    boxes = [Box(*map(round, Box.around(place.corners(page)).inset(-2))) for place in places]
    parts = [_sheet(page, marks, place, box) for (marks, _), place, box in zip(shown.sheets, places, boxes)]
    under, over = (
        Sheet(whole[2:], whole, [Group(one, (scale, 0, 0, scale, 0, 0))]) for one in (shown.pattern, shown.words)
    )
    images = page_images(pdf(template._replace(sheets=[under, *parts, over])), INCH, on_paper=False)
    picture, shadow = _table(color, (int(whole.width), int(whole.height)))
    picture.paste(pattern := next(images), mask=_faded(pattern, _PATTERN))
    for place, box, drawn in zip(places, boxes, images):
        _cast_shadow(picture, [(x, whole.top - y) for x, y in place.corners(page)], shadow)
        picture.paste(drawn, (int(box.left), int(whole.top - box.top)), drawn)
    [words] = images
    picture.paste(words, mask=words)
    return picture


def flat(
    page: Box, painted: list[list[Mark]], template: Document, side: int, on_paper: bool = True
) -> Iterator[Image.Image]:
    """Each page as a picture with so many pixels on its shorter side."""
    sheets = [Sheet(page[2:], page, marks) for marks in painted]
    dpi = INCH * (side - 0.01) / min(page.width, page.height)
    return page_images(pdf(template._replace(sheets=sheets)), dpi, on_paper)


def overlaid(picture: Image.Image, layer: Image.Image, share: float) -> Image.Image:
    """The picture with that share of a clear layer mixed into its pixels."""
    return Image.composite(layer.convert("RGB"), picture.convert("RGB"), _faded(layer, share))


def jpeg(picture: Image.Image) -> bytes:
    """The best JPEG that is small enough. Its color is at full resolution, or thin colored lines would bleed."""
    for quality in _QUALITIES:
        picture.save(data := BytesIO(), "JPEG", quality=quality, subsampling=0, comment=SIGNATURE)
        if data.tell() < _MOST_BYTES:
            break
    return data.getvalue()
