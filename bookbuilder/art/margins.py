"""Where an image is empty: the margins round a small drawing, and the clear middle of a border."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import groupby
from math import ceil, floor
from typing import NamedTuple

from PIL import Image, ImageChops

from bookbuilder.art.images import on_white, thumbnail, upright_size
from bookbuilder.art.pictures import OwnImage
from bookbuilder.base.geometry import Box

_DRAWING_PIXELS, _BORDER_PIXELS = 800, 720  # the longer side as each is studied: enough for a hairline to show
_FLAT, _GRAIN = 8, 14  # of 255: how much one flat color may vary, and how much paper or a JPEG may
_SMALL_DRAWING = 0.6  # of the longer side: a drawing that spans more is left as it is
_MARGIN = 0.15  # of a drawing's span: what is left round it
_SPECK = 24  # pixels of the file
_BLOCK = 4  # a border's middle is searched for in blocks of so many pixels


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
