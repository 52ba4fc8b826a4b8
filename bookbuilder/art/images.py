"""Reads users' images, and finds where one is empty. A large one is held once, and converted a strip at a time."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache, reduce
from hashlib import sha256
from itertools import chain, groupby
from math import ceil, floor
from operator import add
from typing import TYPE_CHECKING, NamedTuple

import pillow_heif
from PIL import Image, ImageChops
from PIL.Image import Transpose
from PIL.JpegImagePlugin import JpegImageFile

from bookbuilder.art.profiles import to_srgb
from bookbuilder.art.subjects import Crop, OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box
from bookbuilder.base.limits import IMAGE_PIXELS

if TYPE_CHECKING:
    from bookbuilder.art.svg.document import SvgFile

Size = tuple[int, int]

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
_FORMATS = ("PNG", "JPEG", "WEBP", "HEIF", "GIF", "TIFF")
_STRIP_PIXELS = 1_000_000
_SAMPLE = (256, 256)
_MOST_BYTES = 400_000_000  # of memory, for decoding one file
_DRAWING_PIXELS, _BORDER_PIXELS = 800, 720  # the longer side as each is studied: enough for a hairline to show
_FLAT, _GRAIN = 8, 14  # of 255: how much one flat color may vary, and how much paper or a JPEG may
_SMALL_DRAWING = 0.6  # of the longer side: a drawing that spans more is left as it is
_MARGIN = 0.15  # of a drawing's span: what is left round it
_SPECK = 24  # pixels of the file
_BLOCK = 4  # a border's middle is searched for in blocks of so many pixels
_ORIENTATION = 0x0112
# What sets each EXIF orientation upright.
_TURNS = {2: Transpose.FLIP_LEFT_RIGHT, 3: Transpose.ROTATE_180, 4: Transpose.FLIP_TOP_BOTTOM}
_TURNS |= {5: Transpose.TRANSPOSE, 6: Transpose.ROTATE_270, 7: Transpose.TRANSVERSE, 8: Transpose.ROTATE_90}
_SWAPPED, _REVERSED = (5, 6, 7, 8), (3, 4, 7, 8)  # those whose rows are stored as columns, and from last to first


class _Upright:
    """An open file, turned as its camera meant."""

    def __init__(self, stored: Image.Image, part: Crop | None) -> None:
        self.stored = stored
        orientation = 1 if stored.format == "TIFF" else stored.getexif().get(_ORIENTATION, 1)  # Pillow turns a TIFF
        self._turn = _TURNS.get(orientation)
        self._swapped, self._reversed = orientation in _SWAPPED, orientation in _REVERSED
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
    """The upright size and Pillow's mode. Cached, since Pillow reads a whole PNG to look for its orientation."""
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
        rows = max(1, _STRIP_PIXELS // size[0])
        with _svg(own).rasterized(size, crop) as whole:
            yield from (whole.crop((0, top, size[0], min(top + rows, size[1]))) for top in range(0, size[1], rows))
        return
    with _opened(own) as file:
        read = file.strips(size, crop, as_stored)
        yield from read if as_stored else map(to_srgb(file.stored), read)


def sample_then_strips(own: OwnImage, size: Size, crop: Crop) -> Iterator[Image.Image]:
    """A small sample of the image's colors and then its `strips`, so that a large file is decoded once for both."""
    if own.is_svg:
        yield thumbnail(own, max(_SAMPLE))
        yield from strips(own, size, crop)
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


def _unlike(image: Image.Image, color: float | tuple[int, ...] | None, by: int) -> Image.Image:
    """A mask of the pixels that differ from a color by more than `by`, in any channel."""
    channels = ImageChops.difference(image, Image.new(image.mode, image.size, color)).split()
    return reduce(ImageChops.lighter, channels).point([255 * (n > by) for n in range(256)])


@lru_cache(maxsize=64)
def without_margins(own: OwnImage) -> OwnImage:
    """The part of an image round a small drawing, so that this is studied and printed as if it had been cropped.

    Margins are cut only if they are one flat color, or clear. The grain of a photograph is never that.
    """
    image, (width, height) = thumbnail(own, _DRAWING_PIXELS).convert("RGBa"), upright_size(own)
    corners = [image.getpixel((x, y)) for x in (0, -1) for y in (0, -1)]  # the drawing may lie in one
    if not (seen := _unlike(image, max(corners, key=corners.count), _FLAT).getbbox()):
        return own
    left, right = (x * width / image.width for x in seen[::2])
    top, bottom = (y * height / image.height for y in seen[1::2])
    span = max(right - left, bottom - top)
    if not (0 if own.is_svg else _SPECK) < span < _SMALL_DRAWING * max(width, height):
        return own
    margin = _MARGIN * span
    left, top = max(floor(left - margin), 0), max(floor(top - margin), 0)
    return replace(own, part=(left, top, min(ceil(right + margin), width), min(ceil(bottom + margin), height)))


class Border(NamedTuple):
    """Where the art of a border or a background lies. Boxes are in shares of the image, from the lower left."""

    art: Box | None  # round all that is not white
    middle: Box | None  # the largest box of one color round the center
    is_on_white: bool  # that color is white
    at_edge: float  # the share of the image's very edge that has art


@lru_cache(maxsize=32)
def border_of(own: OwnImage) -> Border:
    image = on_white(thumbnail(own, _BORDER_PIXELS))
    width, height = image.size
    core = image.crop((2 * width // 5, 2 * height // 5, 3 * width // 5 + 1, 3 * height // 5 + 1))
    ground = tuple(core.resize((1, 1), Image.Resampling.BOX).tobytes())
    mask = _unlike(image, ground, _GRAIN).reduce(_BLOCK).point([255 * (n > 0) for n in range(256)])
    middles = (_shares(edges, width / _BLOCK, height / _BLOCK) for edges in _clear_boxes(mask))
    # Between ornaments in the corners, a long strip has more area, but a maze needs both ways.
    middle = max(middles, key=lambda box: box.width * box.height * min(box.width, box.height), default=None)
    inked = _unlike(image, (255, 255, 255), _GRAIN)
    sides = (0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)
    at_edge = sum(inked.crop(side).histogram()[255] for side in sides) / (2 * (width + height))
    art = inked.getbbox()
    return Border(art and _shares(art, width, height), middle, min(ground) > 255 - _GRAIN / 2, at_edge)


def _clear_boxes(mask: Image.Image) -> Iterator[tuple[int, int, int, int]]:
    """The left, top, right and bottom of each clear box that holds the mask's center and can be no wider."""
    width, height = mask.size
    data, x, y = mask.tobytes(), width // 2, height // 2
    rows = [data[n * width : (n + 1) * width] for n in range(height)]

    def spreading(some: list[bytes]) -> list[tuple[int, int, int]]:
        """Going outward from the center's row: each span that is clear so far, and how many rows keep it."""
        left, right, spans = 0, width, list[tuple[int, int]]()
        for row in some:
            if row[x]:
                break
            left, right = max(left, row.rfind(255, 0, x) + 1), min(right, (row + b"\xff").find(255, x))
            spans.append((left, right))
        runs = groupby(enumerate(spans, 1), lambda one: one[1])
        return [(first, last, max(n for n, _ in run)) for (first, last), run in runs]

    below = spreading(rows[y:])
    for left, right, up in spreading(rows[y::-1]):
        yield from ((max(left, first), y + 1 - up, min(right, last), y + down) for first, last, down in below)


def _shares(edges: tuple[int, int, int, int], width: float, height: float) -> Box:
    left, top, right, bottom = edges
    return Box(left / width, max(1 - bottom / height, 0), min(right / width, 1), 1 - top / height)
