"""Emoji and users' images as marks."""

from functools import cache
from math import ceil

from bookbuilder.art import emoji
from bookbuilder.art.own import OwnImage
from bookbuilder.art.shapes import inner_area
from bookbuilder.catalog.colors import BLACK, COLORS, Ink
from bookbuilder.catalog.pictures import FILLS
from bookbuilder.config.assets import Picture
from bookbuilder.errors import Refusal
from bookbuilder.geometry import INCH, Box, Transform
from bookbuilder.layout import paths
from bookbuilder.layout.look import Look
from bookbuilder.marks import Image, Mark, Path


@cache
def _drawing(character: str) -> tuple[str, Box]:
    contours = emoji.contours(character)
    return paths.glyph(contours), Box.around(point for contour in contours for segment in contour for point in segment)


@cache
def _coloring(character: str) -> tuple[str, Ink] | None:
    names = emoji.names()
    fill = next((Ink(*ink) for name, ink in FILLS.items() if names[name] == character), COLORS["cream"].tint(2))
    area = "".join(map(paths.polygon, inner_area(character)))
    return (area, fill) if area else None


def picture(look: Look, what: Picture, box: Box, on_cover: bool = False) -> list[Mark]:
    """As large as fits in the box."""
    if isinstance(what, OwnImage):
        return [image(look, what, box, False, on_cover)]
    lines, bounds = _drawing(what)
    at = Transform.fitting(bounds, box)
    coloring = _coloring(what) if look.color or on_cover else None
    return [Path(data, ink, at=at, shared=bounds) for data, ink in filter(None, (coloring, (lines, BLACK)))]


def image(look: Look, file: OwnImage, box: Box, crop: bool, on_cover: bool = False) -> Image:
    from bookbuilder.art.images import upright_size

    width, height = upright_size(file)
    if not crop:
        pixels = Box(0, 0, width, height)
        box = Transform.fitting(pixels, box).box(pixels)
    dpi, least = INCH * min(width / box.width, height / box.height), look.printer.least_dpi
    if dpi < least - 0.5:
        cause = f"{file.path.name} would print at {int(dpi)} dpi; {look.printer.label} needs {least}"
        across, down = (ceil(side * least / INCH) for side in (box.width, box.height))
        remedy = f"Use an image of at least {across} x {down} pixels."
        raise Refusal(cause, remedy, file.key)
    return Image(file, box, look.color or on_cover)
