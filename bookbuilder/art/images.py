"""Reads users' images. A large one is held once, and converted a strip at a time."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from hashlib import sha256
from itertools import chain
from math import ceil, floor
from operator import add
from typing import TYPE_CHECKING

import pillow_heif
from PIL import Image, ImageChops
from PIL.JpegImagePlugin import JpegImageFile

from bookbuilder.art.pictures import Crop, OwnImage
from bookbuilder.art.profiles import to_srgb
from bookbuilder.base.errors import Refusal
from bookbuilder.base.limits import IMAGE_PIXELS

if TYPE_CHECKING:
    from bookbuilder.art.svg.document import SvgFile

Size = tuple[int, int]

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
_FORMATS = ("PNG", "JPEG", "WEBP", "HEIF", "GIF", "TIFF")
_STRIP_PIXELS = 1_000_000
_SAMPLE = (256, 256)
_MOST_BYTES = 400_000_000  # of memory, for decoding one file
_ORIENTATION = 0x0112
_Turn = Image.Transpose
# For each EXIF orientation: what sets it upright, whether its rows are stored as columns, and whether last to first.
_TURNS: dict[int, tuple[_Turn | None, bool, bool]] = {
    1: (None, False, False),
    2: (_Turn.FLIP_LEFT_RIGHT, False, False),
    3: (_Turn.ROTATE_180, False, True),
    4: (_Turn.FLIP_TOP_BOTTOM, False, True),
    5: (_Turn.TRANSPOSE, True, False),
    6: (_Turn.ROTATE_270, True, False),
    7: (_Turn.TRANSVERSE, True, True),
    8: (_Turn.ROTATE_90, True, True),
}


class _Upright:
    """An open file, turned as its camera meant."""

    def __init__(self, stored: Image.Image, part: Crop | None) -> None:
        self.stored = stored
        orientation = 1 if stored.format == "TIFF" else stored.getexif().get(_ORIENTATION, 1)  # Pillow turns a TIFF
        self._turn, self._swapped, self._reversed = _TURNS.get(orientation, _TURNS[1])
        self._full_size = self._size
        self.part = part or (0, 0, *self._size)
        # A progressive JPEG is held twice while it is read: as two bytes a sample, and as four a pixel.
        if isinstance(stored, JpegImageFile) and stored.info.get("progressive"):
            samples = [across * down for _, across, down, _ in stored.layer]
            if stored.width * stored.height * (4 + 2 * sum(samples) / max(samples, default=1)) > _MOST_BYTES:
                stored.draft(None, (stored.width // 2 or 1, stored.height // 2 or 1))

    @property
    def _size(self) -> Size:
        """The upright size as it is decoded, which is half the full size for a costly JPEG."""
        return (self.stored.height, self.stored.width) if self._swapped else self.stored.size

    def _rows(self, top: int, bottom: int) -> Image.Image:
        """Whole rows of the upright image."""
        if self._reversed:
            top, bottom = self._size[1] - bottom, self._size[1] - top
        width = self._size[0]
        rows = self.stored.crop((top, 0, bottom, width) if self._swapped else (0, top, width, bottom))
        return rows if self._turn is None else rows.transpose(self._turn)

    def sample(self) -> Image.Image:
        """Pixels from all over the image, neither blended nor turned."""
        return self.stored.resize(_SAMPLE, Image.Resampling.NEAREST)

    def plain(self, part: Image.Image) -> Image.Image:
        """A part of the image as CMYK if it is that, and else as RGBA."""
        if part.mode != "CMYK":
            return _rgba(part)
        # Pillow takes every CMYK JPEG for one of Adobe's, which are stored as negatives and say so.
        is_negative = isinstance(self.stored, JpegImageFile) and "adobe" not in self.stored.info
        return ImageChops.invert(part) if is_negative else part

    def strips(self, size: Size, crop: Crop | None, as_stored: bool = False) -> Iterator[Image.Image]:
        """A crop scaled to `size`, with no profile applied. Strips are `plain`, or with `as_stored` always RGBA."""
        width, height = self._size
        in_file = map(add, crop, 2 * self.part[:2]) if crop else self.part
        edges = zip(in_file, 2 * self._size, 2 * self._full_size)
        left, top, right, bottom = (edge * decoded / full for edge, decoded, full in edges)
        step = (bottom - top) / size[1]
        rows = max(1, int(_STRIP_PIXELS / (width * step)))
        for first in range(0, size[1], rows):
            count = min(rows, size[1] - first)
            upper, lower = top + first * step, min(top + (first + count) * step, height)
            part = (_rgba if as_stored else self.plain)(self._rows(floor(upper), ceil(lower)))
            within = (left, upper - floor(upper), right, lower - floor(upper))
            yield part.resize((size[0], count), Image.Resampling.BOX if step >= 1 else Image.Resampling.BICUBIC, within)


def _rgba(part: Image.Image) -> Image.Image:
    if part.mode.startswith("I"):  # 16-bit grey, which Pillow would clip
        part = part.convert("I").point(lambda level: level * (1 / 257)).convert("L")
    return part.convert("RGBA")


@contextmanager
def _opened(own: OwnImage) -> Iterator[_Upright]:
    name = own.path.name
    try:
        # From a stream: given a path, Pillow maps a plain TIFF into memory, and gets one that is turned wrong.
        with own.opened() as stream:
            with warnings.catch_warnings(action="ignore"):
                stored = Image.open(stream, formats=_FORMATS)
            with closing(stored):
                if stored.width * stored.height > IMAGE_PIXELS:
                    raise Image.DecompressionBombError
                yield _Upright(stored, own.part)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise Refusal(f"{name} is over the limit of {IMAGE_PIXELS:,} pixels", "Save a smaller copy.", own.key) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        cause = f"{name} cannot be read as a PNG, JPEG, WebP, HEIC, GIF or TIFF image"
        raise Refusal(cause, "Open it and save it again as PNG.", own.key) from None


def _svg(own: OwnImage) -> "SvgFile":
    from bookbuilder.art.svg.document import svg_file  # which loads numpy and shapely

    return svg_file(own)


@lru_cache(maxsize=256)
def _size_and_mode(own: OwnImage) -> tuple[Size, str]:
    """Cached, since Pillow reads a whole PNG to look for its orientation."""
    if own.is_svg:
        return _svg(own).size, "RGBA"
    with _opened(own) as file:
        left, top, right, bottom = map(round, file.part)
        return (right - left, bottom - top), file.stored.mode


def upright_size(own: OwnImage) -> Size:
    return _size_and_mode(own)[0]


def is_cmyk(own: OwnImage) -> bool:
    return _size_and_mode(own)[1] == "CMYK"


def color_fault(own: OwnImage) -> Refusal | None:
    """The refusal of an SVG that is drawn with a color or a variable that cannot be read, or else None."""
    if not own.is_svg or not (value := _svg(own).unknown):
        return None
    remedy = "Put a plain value in its place, such as #f4a020 for a color, or save the drawing as a PNG."
    return Refusal(f"{own.path.name} has an unknown color, or a variable that is never set: {value[:60]!r}", remedy)


def strips(own: OwnImage, size: Size, crop: Crop | None = None, as_stored: bool = False) -> Iterator[Image.Image]:
    """A crop of the upright image, or all of it, scaled to `size`: as RGBA in sRGB, in strips from the top down.

    What decides a maze must ask for them `as_stored`, with no profile applied, as editions have recorded them.
    """
    if own.is_svg:
        yield from _svg_strips(own, size, crop)
        return
    with _opened(own) as file:
        read = file.strips(size, crop, as_stored)
        yield from read if as_stored else map(to_srgb(file.stored), read)


def sample_then_strips(own: OwnImage, size: Size, crop: Crop) -> Iterator[Image.Image]:
    """A small sample of the image's colors and then its `strips`, so that a large file is decoded once for both."""
    if own.is_svg:
        yield thumbnail(own, max(_SAMPLE))
        yield from _svg_strips(own, size, crop)
        return
    with _opened(own) as file:
        yield from map(to_srgb(file.stored), chain([file.plain(file.sample())], file.strips(size, crop)))


def ink_strips(own: OwnImage, size: Size, crop: Crop) -> Iterator[Image.Image]:
    """The `strips` of a CMYK file, in its own inks."""
    with _opened(own) as file:
        yield from file.strips(size, crop)


def stored_and_meant(own: OwnImage) -> tuple[Image.Image, Image.Image]:
    """One sample of a file that is no SVG, twice: as stored, and in sRGB."""
    with _opened(own) as file:
        sample = file.sample()
        return _rgba(sample), to_srgb(file.stored)(file.plain(sample))


def _svg_strips(own: OwnImage, size: Size, crop: Crop | None) -> Iterator[Image.Image]:
    from bookbuilder.art.svg.raster import rasterized

    rows = max(1, _STRIP_PIXELS // size[0])
    with rasterized(own, size, crop) as whole:
        for top in range(0, size[1], rows):
            yield whole.crop((0, top, size[0], min(top + rows, size[1])))


def scaled(own: OwnImage, size: Size, crop: Crop | None = None, as_stored: bool = False) -> Image.Image:
    """The `strips` joined into one image."""
    whole, top = Image.new("RGBA", size), 0
    for strip in strips(own, size, crop, as_stored):
        whole.paste(strip, (0, top))
        top += strip.height
    return whole


def thumbnail(own: OwnImage, longest: int) -> Image.Image:
    """The image as RGBA, scaled down if a side is over `longest`."""
    width, height = upright_size(own)
    shrink = min(longest / max(width, height), 1)
    return scaled(own, (max(1, round(width * shrink)), max(1, round(height * shrink))))


def on_white(image: Image.Image) -> Image.Image:
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=image)
    return white


@lru_cache(maxsize=256)
def pixel_digest(own: OwnImage) -> str:
    """A digest that is the same for an image however it was saved. What is wholly clear has no color."""
    if own.is_svg:  # by its elements, since another resvg may give other pixels
        return sha256(_svg(own).text.encode()).hexdigest()[:16]
    digest = sha256(repr(size := upright_size(own)).encode())
    for strip in strips(own, size, as_stored=True):
        digest.update(strip.convert("RGBa").tobytes())
    return digest.hexdigest()[:16]
