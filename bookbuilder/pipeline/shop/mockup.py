"""Sheets of paper on a table, seen from above. Each is drawn from its vectors where it lies, so it stays sharp."""

from collections.abc import Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from bookbuilder.base.geometry import INCH, Box, Point, Transform, clamped
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Document, Group, Mark, Path, Sheet, moved
from bookbuilder.pipeline.shop.arrangements import Lie
from bookbuilder.render.pdf import pdf
from bookbuilder.render.raster import pictures

SIDE = 2000  # pixels
_MARGIN = 80  # pixels
_COARSE = 4  # shadows are soft, and are drawn so many times smaller
_SHADOWS = ((30, 20, 0.34), (5, 4, 0.34))  # the room's light and the edge's own: blur, drop and depth
_FAINT = 0.06  # of the way from grey to a pure color: a cover with less has no hue to go by
_LINEN = (0.1, 0.25)  # the hue and saturation for such a cover

Color = tuple[int, ...]


class Table(NamedTuple):
    middle: Color
    rim: Color
    shadow: Color


def _chroma(color: Color) -> int:
    return max(color) - min(color)


def commonest_color(cover: Image.Image) -> Color:
    few = cover.resize((48, 48), Image.Resampling.NEAREST).quantize(6).convert("RGB")
    counts = [(count, color) for count, color in few.getcolors() or () if isinstance(color, tuple)]
    _, color = max(counts, key=lambda one: one[0] * (20 + _chroma(one[1])))  # a grey counts for little
    return color


def table_for(color: Color) -> Table:
    """A tint of it, dark enough for white paper to stand out on."""
    hue, _, saturation = rgb_to_hls(*(part / 255 for part in color))
    hue, saturation = _LINEN if _chroma(color) < 255 * _FAINT else (hue, clamped(0.75 * saturation, 0.25, 0.65))

    def tint(lightness: float) -> Color:
        return tuple(round(255 * part) for part in hls_to_rgb(hue, lightness, saturation))

    return Table(middle=tint(0.87), rim=tint(0.75), shadow=tint(0.12))


def _bare(table: Table) -> Image.Image:
    light = Image.radial_gradient("L").point(lambda level: level * level // 255)
    middle, rim = (Image.new("RGB", light.size, color) for color in table[:2])
    return Image.composite(rim, middle, light).resize((SIDE, SIDE), Image.Resampling.BILINEAR)


def _cast_shadow(picture: Image.Image, corners: list[Point], color: Color) -> None:
    """In the picture's pixels."""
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


def _sheet(page: Box, marks: list[Mark], lie: Lie, box: Box) -> Sheet:
    """The part of the picture in that box."""
    (x, y), (right_x, right_y) = lie.point((0, 0)), lie.point((1, 0))
    c, s, paper = right_x - x, right_y - y, paths.polygon(page.corners)
    printed = moved([Group([Path(paper, WHITE), *marks], clip=paper)], -page.center[0], -page.center[1])
    trim = Box(0, 0, box.width, box.height)
    return Sheet(trim[2:], trim, [Group([printed], (c, s, -s, c, x - box.left, y - box.bottom))])


def mockup(table: Table, page: Box, sheets: Sequence[tuple[list[Mark], Lie]], template: Document) -> Image.Image:
    """The first sheet lies lowest. `template` says which inks they are printed in."""
    corners = Box.at((0, 0), page.width, page.height).corners
    whole = Box.around(lie.point(corner) for _, lie in sheets for corner in corners)
    at = Transform.fitting(whole, Box(0, 0, SIDE, SIDE).inset(_MARGIN))
    lies = [Lie(at.point(lie.center), lie.degrees, lie.scale * at.scale) for _, lie in sheets]
    boxes = [Box(*map(round, Box.around(map(lie.point, corners)).inset(-2))) for lie in lies]
    parts = [_sheet(page, marks, lie, box) for (marks, _), lie, box in zip(sheets, lies, boxes)]
    picture = _bare(table)
    for drawn, lie, box in zip(pictures(pdf(template._replace(sheets=parts)), INCH, on_paper=False), lies, boxes):
        _cast_shadow(picture, [(x, SIDE - y) for x, y in map(lie.point, corners)], table.shadow)
        picture.paste(drawn, (int(box.left), SIDE - int(box.top)), drawn)
    return picture
