"""Users' images as a press wants them: cropped, opaque, no finer than 600 dpi, in grey or CMYK."""

from PIL import Image, ImageChops, ImageOps

from bookbuilder import marks
from bookbuilder.art.images import on_white, upright_size
from bookbuilder.geometry import INCH

MOST_DPI = 600


def flattened(mark: marks.Image) -> Image.Image:
    """As RGB on white."""
    width, height = upright_size(mark.file)
    per_point = min(width / mark.box.width, height / mark.box.height)
    kept = min(per_point, (MOST_DPI - 1) / INCH)
    white = on_white(mark.file, round(max(width, height) * kept / per_point))
    size = (max(1, round(mark.box.width * kept)), max(1, round(mark.box.height * kept)))
    return ImageOps.fit(white, size)


def separated(picture: Image.Image) -> Image.Image:
    """Black ink replaces enough of the other three to keep every color under 240%."""
    inks = ImageChops.invert(picture).split()
    black = ImageChops.darker(ImageChops.darker(inks[0], inks[1]), inks[2]).point(
        [round(v * v / 255) for v in range(256)]
    )
    under = black.point([round(0.72 * v) for v in range(256)])
    return Image.merge("CMYK", [*(ImageChops.subtract(ink, under) for ink in inks), black])
