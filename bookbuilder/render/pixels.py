"""Users' images as a press wants them: cropped, opaque, no finer than 600 dpi, in grey or CMYK."""

from collections.abc import Iterator
from math import ceil, inf, sqrt

from PIL import Image, ImageChops

from bookbuilder.art.images import Size, on_white, strips, upright_size
from bookbuilder.base.geometry import INCH
from bookbuilder.marks import marks

MOST_DPI, AMPLE_DPI = 599, 301
MOST_PIXELS = 20_000_000  # unless that leaves less than is ample: a file's images are all in memory as it is written


def flattened(mark: marks.Image) -> tuple[Size, Iterator[Image.Image]]:
    """Its size, and its strips from the top down, as RGB on white."""
    (width, height), box = upright_size(mark.file), mark.box
    per_point = min(width / box.width, height / box.height)
    affordable = max(sqrt(MOST_PIXELS / (box.width * box.height)), AMPLE_DPI / INCH)
    kept = min(inf if mark.file.is_svg else per_point, MOST_DPI / INCH, affordable)
    size = (max(1, round(box.width * kept)), max(1, round(box.height * kept)))
    across, down = min(width, box.width * per_point), min(height, box.height * per_point)
    left, top = mark.anchor[0] * (width - across), mark.anchor[1] * (height - down)
    opaque = map(on_white, strips(mark.file, size, (left, top, min(left + across, width), min(top + down, height))))
    paler = [ceil(255 - mark.darkest * (255 - level)) for level in range(256)] * 3
    return size, (strip.point(paler) for strip in opaque) if mark.darkest < 1 else opaque


def in_black(picture: Image.Image) -> Image.Image:
    """Grey as CMYK, for a file that must keep to one color space."""
    none = Image.new("L", picture.size)
    return Image.merge("CMYK", [none, none, none, ImageChops.invert(picture.convert("L"))])


def separated(picture: Image.Image) -> Image.Image:
    """Black ink replaces enough of the other three to keep every color under 240%."""
    inks = ImageChops.invert(picture).split()
    black = ImageChops.darker(ImageChops.darker(inks[0], inks[1]), inks[2]).point(
        [round(v * v / 255) for v in range(256)]
    )
    under = black.point([round(0.72 * v) for v in range(256)])
    return Image.merge("CMYK", [*(ImageChops.subtract(ink, under) for ink in inks), black])
