"""Finds the figure in a user's image."""

from statistics import median_low

from PIL import Image, ImageChops, ImageOps

from bookbuilder.art import bitmap
from bookbuilder.art.bitmap import MARGIN, SIDE, Bitmap
from bookbuilder.art.images import thumbnail
from bookbuilder.art.own import OwnImage
from bookbuilder.base.errors import Refusal


def _ink(image: Image.Image) -> Image.Image:
    """White where the picture differs from its background, which is whatever its border mostly is."""
    width, height = image.size
    border = [(0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)]
    bands = image.split()
    usual = [median_low(b"".join(band.crop(box).tobytes() for box in border)) for band in bands]
    if bands[3].histogram()[0] > width * height / 50:
        difference = bands[3]
    else:
        red, green, blue = (band.point([abs(v - level) for v in range(256)]) for band, level in zip(bands, usual[:3]))
        difference = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    strongest = max(level for level, count in enumerate(difference.histogram()) if count)
    threshold = max(24, min(64, strongest // 3))
    return difference.point([255 * (level > threshold) for level in range(256)])


def _on_canvas(ink: Image.Image, box: tuple[int, int, int, int]) -> tuple[Bitmap, float]:
    ink = ink.crop(box)
    scale = (SIDE - 2 * MARGIN) / max(ink.size)
    ink = ink.resize((max(1, round(ink.width * scale)), max(1, round(ink.height * scale))), Image.Resampling.BOX)
    canvas = Image.new("L", (SIDE, SIDE))
    canvas.paste(ink, (MARGIN, MARGIN))
    # A low threshold keeps pencil lines that are thinner than a pixel here.
    digits = ImageOps.mirror(canvas).tobytes().translate(b"0" * 40 + b"1" * 216)
    return int(digits, 2), scale


def _cleaned(ink: Bitmap) -> Bitmap:
    is_line_drawing = 2 * bitmap.grown(bitmap.shrunk(ink, 7), 7).bit_count() < ink.bit_count()
    form = bitmap.solid(ink, 3) if is_line_drawing else bitmap.shrunk(bitmap.grown(ink, 1), 1)
    form = bitmap.grown(bitmap.shrunk(form, 1), 1)  # dust goes before it is counted speck by speck
    return form and bitmap.despeckled(form, 0.02)


def traced_bitmap(own: OwnImage) -> Bitmap:
    """The silhouette of whatever an image shows."""
    ink = _ink(thumbnail(own, 1600))
    box = ink.getbbox()
    form, scale = _on_canvas(ink, box) if box else (0, 0)
    if box and (form := _cleaned(form)):
        # Specks far out made the picture small: frame it again without them.
        left, bottom, right, top = bitmap.bounds(form)
        x0, y0 = box[0] + (left - MARGIN - 2) / scale, box[1] + (SIDE - MARGIN - top - 2) / scale
        x1, y1 = x0 + (right - left + 4) / scale, y0 + (top - bottom + 4) / scale
        form = _cleaned(_on_canvas(ink, (int(x0), int(y0), int(x1) + 1, int(y1) + 1))[0])
    if not form:
        remedy = "Use a picture with a solid figure, or a closed outline, on a plain background."
        raise Refusal(f"{own.path.name} is blank: no shape stands out from its background", remedy, own.key)
    return form
