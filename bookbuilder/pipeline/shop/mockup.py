"""Sheets of paper on a table, seen from above. Each is drawn from its vectors where it lies, so it stays sharp."""

from collections.abc import Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from math import ceil, cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from bookbuilder.base.geometry import INCH, Box, Point, Transform, clamped
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Document, Group, Mark, Path, Sheet, moved
from bookbuilder.render.pdf import pdf
from bookbuilder.render.raster import pictures

SIDE, _MARGIN = 2000, 80  # pixels
_WIDE = 1.1  # the least width of a wide page, to a height of 1
_ROW_GAP = 0.07  # of a page's shorter side
_COARSE = 4  # shadows are soft, and are drawn so many times smaller
_SHADOWS = ((30, 20, 0.34), (5, 4, 0.34))  # the room's light and the edge's own: blur, drop and depth
_FAINT = 0.06  # of the way from grey to a pure color: a cover with less has no hue to go by
_LINEN = (0.1, 0.25)  # the hue and saturation of the table for such a cover
_SATURATIONS = (0.25, 0.65)  # the least and the most of any other table

Color = tuple[int, ...]


class Tabletop(NamedTuple):
    middle: Color
    rim: Color
    shadow: Color


class _Fan(NamedTuple):
    """The pages behind a cover. A pair's place is across in widths, up in heights, and its turn in degrees."""

    scale: float
    middle: float  # how far up the odd one lies
    pair: tuple[float, float, float]  # where there is one
    pairs: tuple[tuple[float, float, float], ...]  # and where there are two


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


def side_by_side(page: Box) -> list[SheetPlace]:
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
    return [
        SheetPlace(((n - (row - 1) / 2) * width, -down * height)) for down, row in enumerate(rows) for n in range(row)
    ]


def _chroma(color: Color) -> int:
    return max(color) - min(color)


def commonest_color(cover: Image.Image) -> Color:
    """The color that a picture has most of, where a grey counts for little."""
    few = cover.resize((48, 48), Image.Resampling.NEAREST).quantize(6).convert("RGB")
    counts = [(count, color) for count, color in few.getcolors() or () if isinstance(color, tuple)]
    _, color = max(counts, key=lambda one: one[0] * (20 + _chroma(one[1])))
    return color


def table_for(color: Color) -> Tabletop:
    """A table in a tint of the color, dark enough for white paper to stand out on."""
    hue, _, saturation = rgb_to_hls(*(part / 255 for part in color))
    hue, saturation = _LINEN if _chroma(color) < 255 * _FAINT else (hue, clamped(0.75 * saturation, *_SATURATIONS))

    def tint(lightness: float) -> Color:
        return tuple(round(255 * part) for part in hls_to_rgb(hue, lightness, saturation))

    return Tabletop(middle=tint(0.87), rim=tint(0.75), shadow=tint(0.12))


def _empty(table: Tabletop) -> Image.Image:
    light = Image.radial_gradient("L").point(lambda level: level * level // 255)
    middle, rim = (Image.new("RGB", light.size, color) for color in table[:2])
    return Image.composite(rim, middle, light).resize((SIDE, SIDE), Image.Resampling.BILINEAR)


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


def photographed(
    table: Tabletop, page: Box, sheets: Sequence[tuple[list[Mark], SheetPlace]], template: Document
) -> Image.Image:
    """A square picture of the sheets, with the first lowest. `template` says which inks they are printed in."""
    corners = Box.at((0, 0), page.width, page.height).corners
    whole = Box.around(place.point(corner) for _, place in sheets for corner in corners)
    at = Transform.fitting(whole, Box(0, 0, SIDE, SIDE).inset(_MARGIN))
    places = [SheetPlace(at.point(place.center), place.degrees, place.scale * at.scale) for _, place in sheets]
    boxes = [Box(*map(round, Box.around(map(place.point, corners)).inset(-2))) for place in places]
    parts = [_sheet(page, marks, place, box) for (marks, _), place, box in zip(sheets, places, boxes)]
    picture = _empty(table)
    for drawn, place, box in zip(pictures(pdf(template._replace(sheets=parts)), INCH, on_paper=False), places, boxes):
        _cast_shadow(picture, [(x, SIDE - y) for x, y in map(place.point, corners)], table.shadow)
        picture.paste(drawn, (int(box.left), SIDE - int(box.top)), drawn)
    return picture
