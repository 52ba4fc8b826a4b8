"""Finds where the art of a border or a background lies, and the clear middle that it leaves."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageChops

from bookbuilder.art.images import on_white, thumbnail
from bookbuilder.art.own import OwnImage
from bookbuilder.base.geometry import Box

_LONGEST, _BLOCK = 720, 4  # it is seen at this size, so that a hairline shows, and searched in blocks of these pixels
_SAME = 14  # levels of any color: the grain of paper, or of a JPEG
_WHITE = (255, 255, 255)


class Border(NamedTuple):
    """Its boxes are in shares of the image, from the lower left."""

    art: Box | None  # round all that is not white
    middle: Box | None  # the largest of one color round its center
    is_on_white: bool  # that color
    at_edge: float  # the share of its very edge that has art


def _unlike(picture: Image.Image, color: tuple[int, ...]) -> Image.Image:
    red, green, blue = ImageChops.difference(picture, Image.new("RGB", picture.size, color)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point([255 * (n > _SAME) for n in range(256)])


def _clear_boxes(marked: Image.Image) -> Iterator[tuple[int, int, int, int]]:
    """All that hold its center and can be no wider: left, top, right and bottom."""
    width, height = marked.size
    data, x, y = marked.tobytes(), width // 2, height // 2
    rows = [data[n * width : (n + 1) * width] for n in range(height)]

    def spreading(some: list[bytes]) -> list[tuple[int, int, int]]:
        """From the center's row outward: the span that is clear in all so far, and how many rows keep it."""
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


@lru_cache(maxsize=32)
def border_of(own: OwnImage) -> Border:
    picture = on_white(thumbnail(own, _LONGEST))
    width, height = picture.size
    core = picture.crop((2 * width // 5, 2 * height // 5, 3 * width // 5 + 1, 3 * height // 5 + 1))
    ground = tuple(core.resize((1, 1), Image.Resampling.BOX).tobytes())
    marked = _unlike(picture, ground).reduce(_BLOCK).point([255 * (n > 0) for n in range(256)])
    middles = (_shares(edges, width / _BLOCK, height / _BLOCK) for edges in _clear_boxes(marked))
    # Between ornaments in the corners, a long strip has more area, but a maze needs both ways.
    middle = max(middles, key=lambda box: box.width * box.height * min(box.width, box.height), default=None)
    inked = _unlike(picture, _WHITE)
    sides = (0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)
    at_edge = sum(inked.crop(side).histogram()[255] for side in sides) / (2 * (width + height))
    art = inked.getbbox()
    return Border(art and _shares(art, width, height), middle, min(ground) > 255 - _SAME / 2, at_edge)
