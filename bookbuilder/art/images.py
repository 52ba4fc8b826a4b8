"""Users' PNG and JPEG files."""

import warnings
from functools import lru_cache
from pathlib import Path
from statistics import median_low

from PIL import Image, ImageChops, ImageOps

from bookbuilder.art import bitmap
from bookbuilder.art.bitmap import MARGIN, SIDE, Bitmap
from bookbuilder.errors import Refusal
from bookbuilder.limits import IMAGE_PIXELS

_ORIENTATION = 0x0112
_UNREADABLE = (OSError, SyntaxError, ValueError, EOFError)


def _unreadable(path: Path) -> Refusal:
    return Refusal(
        f"{path.name} cannot be read as a PNG or JPEG image", "Open it and save it again as PNG.", text=path.name
    )


def _header(path: Path) -> Image.Image:
    """Reads no pixels."""
    too_large = Refusal(
        f"{path.name} is over the limit of {IMAGE_PIXELS:,} pixels", "Save a smaller copy.", text=path.name
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(path, formats=("PNG", "JPEG"))
    except Image.DecompressionBombError:
        raise too_large from None
    except _UNREADABLE:
        raise _unreadable(path) from None
    if image.width * image.height > IMAGE_PIXELS:
        image.close()
        raise too_large
    return image


def upright_size(path: Path) -> tuple[int, int]:
    return _upright_size(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=256)
def _upright_size(path: Path, _saved: int) -> tuple[int, int]:
    """Cached, since Pillow reads a whole PNG to look for its orientation."""
    with _header(path) as image:
        try:
            turned = image.getexif().get(_ORIENTATION) in (5, 6, 7, 8)
        except _UNREADABLE:
            raise _unreadable(path) from None
        return (image.height, image.width) if turned else image.size


def upright(path: Path, longest: int) -> Image.Image:
    """As RGBA, turned as its camera meant, and scaled down if a side is over `longest`."""
    with _header(path) as image:
        try:
            ImageOps.exif_transpose(image, in_place=True)
            picture: Image.Image = image
            if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip
                picture = image.point(lambda level: level * (1 / 257)).convert("L")
            picture = picture.convert("RGBA")
        except _UNREADABLE:
            raise _unreadable(path) from None
    if (shrink := longest / max(picture.size)) < 1:
        width, height = (max(1, round(side * shrink)) for side in picture.size)
        picture = picture.resize((width, height), Image.Resampling.BOX)
    return picture


def on_white(path: Path, longest: int) -> Image.Image:
    picture = upright(path, longest)
    white = Image.new("RGB", picture.size, "white")
    white.paste(picture, mask=picture)
    return white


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


def traced(path: Path) -> Bitmap:
    """The silhouette of whatever an image shows."""
    ink = _ink(upright(path, 1600))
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
        raise Refusal(f"{path.name} is blank: no shape stands out from its background", remedy, text=path.name)
    return form
