"""An arrow must be printed, and there must be bare paper beside it and round what it points from or to."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.proof.ink.tones import ANY_INK, WALL, Tones

_STEPS = 24
# In lengths of the head: where there must be paper beside the shaft and beside the head, and how wide the arrow is.
_BESIDE_SHAFT, _BESIDE_HEAD, _OWN_INK = 0.4, 0.72, 0.85
_ROUND_SYMBOL = 1.2  # points


class Signpost(NamedTuple):
    """An arrow and its picture, dot or star. Lengths are points on the page."""

    shaft: tuple[Point, ...]  # a cubic curve
    tip: Point
    head: float  # its length
    box: Box


def _curve(controls: tuple[Point, ...]) -> list[complex]:
    a, b, c, d = (complex(*point) for point in controls)
    shares = (n / _STEPS for n in range(_STEPS + 1))
    return [a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t * t * (1 - t) + d * t**3 for t in shares]


def _paper(post: Signpost, shaft: list[complex]) -> Iterator[complex]:
    """Points so close together that no line can pass between them."""
    tip = complex(*post.tip)
    base = min(shaft[0], shaft[-1], key=lambda end: abs(end - tip))
    yield from (base + (tip - base) * 1j * side * _BESIDE_HEAD * post.head / abs(tip - base) for side in (1, -1))
    lines = [
        (p + aside, q + aside)
        for p, q in pairwise(shaft)
        for side in (1, -1)
        if p != q and abs(p - base) > _OWN_INK * post.head < abs(q - base)
        for aside in [(q - p) * 1j * side * _BESIDE_SHAFT * post.head / abs(q - p)]
    ]
    ring = post.box.inset(-_ROUND_SYMBOL)
    dots = (p + (q - p) * n / count for p, q in lines for count in [1 + int(3 * abs(q - p))] for n in range(count))
    yield from (p for p in dots if not (ring.left < p.real < ring.right and ring.bottom < p.imag < ring.top))
    corners = [complex(*corner) for corner in ring.corners] if post.box.width else []
    for p, q in pairwise(corners + corners[:1]):
        count = 1 + int(3 * abs(q - p))
        round_it = (p + (q - p) * n / count for n in range(count))
        yield from (p for p in round_it if all(abs(p - own) > _OWN_INK * post.head for own in (tip, *shaft[::3])))


def marker_faults(post: Signpost, page: Image.Image, size: Point) -> Iterator[tuple[str, Point]]:
    """Each rule that is broken, and where."""
    shaft = _curve(post.shaft)
    area = Box.around([*post.shaft, post.tip, *post.box.corners]).inset(-2 * post.head)
    tones = Tones(page, size, Transform(), area, ANY_INK)
    if missed := [p for p in shaft if not tones.near(p, post.head / 8, WALL)]:
        yield "marker-missing", (missed[0].real, missed[0].imag)
    paper = list(_paper(post, shaft))
    if inked := sorted(set(range(len(paper))) - set(tones.not_wall(paper))):
        yield "marker-crossed", (paper[inked[0]].real, paper[inked[0]].imag)
