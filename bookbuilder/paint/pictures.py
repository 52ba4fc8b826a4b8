"""Emoji and users' images as marks."""

from functools import cache
from math import ceil

from bookbuilder.art import emoji
from bookbuilder.art.own import OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import INCH, Box, Transform
from bookbuilder.catalog.colors import BLACK, COLORS, Ink
from bookbuilder.catalog.pictures import FILLS
from bookbuilder.config.assets import Picture
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Image, Mark, Path, Stamp, Symbol
from bookbuilder.plan.design import Design


@cache
def _symbol(character: str, in_color: bool) -> Symbol:
    contours, names = emoji.contours(character), emoji.names()
    marks: list[Mark] = [Path(paths.glyph(contours), BLACK)]
    if in_color:
        from bookbuilder.art.glyphs import inner_area

        fill = next((Ink(*ink) for name, ink in FILLS.items() if names[name] == character), COLORS["cream"].tint(2))
        marks.insert(0, Path(paths.combined(map(paths.polygon, inner_area(character))), fill))
    bounds = Box.around(point for contour in contours for segment in contour for point in segment)
    return Symbol((character, in_color), marks, bounds)


def picture(design: Design, what: Picture, box: Box, on_cover: bool = False) -> list[Mark]:
    """As large as fits in the box."""
    if isinstance(what, OwnImage):
        return [image(design, what, box, False, on_cover)]
    symbol = _symbol(what, design.inks.in_color or on_cover)
    return [Stamp(symbol, Transform.fitting(symbol.bounds, box))]


def image(design: Design, file: OwnImage, box: Box, crop: bool, on_cover: bool = False) -> Mark:
    from bookbuilder.art.images import upright_size

    width, height = upright_size(file)
    if not crop:
        pixels = Box(0, 0, width, height)
        box = Transform.fitting(pixels, box).box(pixels)
    in_color = design.inks.in_color or on_cover
    if file.is_svg:
        from bookbuilder.paint.vectors import vectors

        return vectors(file, box, crop, in_color) or Image(file, box, in_color)
    dpi, least = INCH * min(width / box.width, height / box.height), design.page.printer.least_dpi
    if dpi < least - 0.5:
        cause = f"{file.path.name} would print at {int(dpi)} dpi; {design.page.printer.label} needs {least}"
        across, down = (ceil(side * least / INCH) for side in (box.width, box.height))
        remedy = f"Use an image of at least {across} x {down} pixels."
        raise Refusal(cause, remedy, file.key)
    return Image(file, box, in_color)
