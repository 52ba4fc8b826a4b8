"""Emoji and users' images as marks."""

from functools import cache
from pathlib import Path as File

from bookbuilder.art import emoji
from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.catalog.pictures import FILLS
from bookbuilder.config.assets import Picture
from bookbuilder.errors import Refusal
from bookbuilder.geometry import INCH, Box, Transform
from bookbuilder.layout import paths
from bookbuilder.layout.look import Look
from bookbuilder.marks import Image, Mark, Path
from bookbuilder.typeset.fonts import Contour


def _is_outer(contour: Contour) -> bool:
    points = [point for segment in contour for point in segment]
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, points[1:] + points[:1])) < 0


@cache
def _drawing(character: str) -> tuple[str, str, Box, Ink | None]:
    """Its lines, the area within them, its bounds, and its color."""
    contours, names = emoji.contours(character), emoji.names()
    bounds = Box.around(point for contour in contours for segment in contour for point in segment)
    fill = next((Ink(*ink) for name, ink in FILLS.items() if names[name] == character), None)
    return paths.glyph(contours), paths.glyph(filter(_is_outer, contours)), bounds, fill


def picture(look: Look, what: Picture, box: Box, on_cover: bool = False) -> list[Mark]:
    """As large as fits in the box."""
    if isinstance(what, File):
        return [image(look, what, box, False, on_cover)]
    lines, area, bounds, fill = _drawing(what)
    at = Transform.fitting(bounds, box)
    colored = fill and (look.color or on_cover)
    return [
        *([Path(area, fill, at=at, shared=bounds)] if colored else []),
        Path(lines, BLACK, at=at, shared=bounds),
    ]


def image(look: Look, file: File, box: Box, crop: bool, on_cover: bool = False) -> Image:
    from bookbuilder.art.images import upright_size

    width, height = upright_size(file)
    if not crop:
        pixels = Box(0, 0, width, height)
        box = Transform.fitting(pixels, box).box(pixels)
    dpi, least = INCH * min(width / box.width, height / box.height), look.printer.least_dpi
    if dpi < least - 0.5:
        cause = f"{file.name} would print at {int(dpi)} dpi; {look.printer.label} needs {least}"
        remedy = f"Use an image of at least {box.width * least / INCH:.0f} x {box.height * least / INCH:.0f} pixels."
        raise Refusal(cause, remedy, text=file.name)
    return Image(file, box, look.color or on_cover)
