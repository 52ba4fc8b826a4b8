"""Emoji and users' images as marks."""

from math import ceil

from bookbuilder.art.clipart.clip import SPAN
from bookbuilder.art.clipart.facing import direction
from bookbuilder.art.clipart.store import clip_of
from bookbuilder.art.own import OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import INCH, Box, Point, Transform
from bookbuilder.config.assets import Picture
from bookbuilder.marks.marks import Image, Mark, mirrored
from bookbuilder.paint.clips import clip_marks
from bookbuilder.plan.design import Design


def picture(
    design: Design, what: Picture, box: Box, on_cover: bool = False, facing: int = 0, quiet: bool = False
) -> list[Mark]:
    """As large as fits in the box. `facing` is -1 for left and 1 for right; a `quiet` one is for an answer."""
    if isinstance(what, OwnImage):
        return [image(design, what, box, False, on_cover)]
    marks = clip_marks(what, box, "quiet" if quiet else "color" if design.inks.in_color or on_cover else "lines")
    return [mirrored(marks, box.center[0])] if facing * direction(what) < 0 else marks


def hull(what: Picture, facing: int = 0) -> tuple[Point, ...]:
    """A convex polygon round all its ink, anticlockwise. Its bounds lie round the origin, their longer side 1."""
    if isinstance(what, OwnImage):
        from bookbuilder.art.images import upright_size

        size = upright_size(what)
        return tuple(Box.at((0, 0), *(side / max(size) for side in size)).corners)
    corners = tuple((x / SPAN, y / SPAN) for x, y in clip_of(what).hull)
    return tuple((-x, y) for x, y in reversed(corners)) if facing * direction(what) < 0 else corners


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
