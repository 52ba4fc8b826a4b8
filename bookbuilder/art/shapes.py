"""What a config can name as a shape, and its silhouette."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import fsum
from pathlib import Path

from bookbuilder.art import bitmap, emoji
from bookbuilder.art.bitmap import SIDE, Bitmap
from bookbuilder.art.figures import FIGURES
from bookbuilder.art.own import OwnImage
from bookbuilder.base.errors import Key, Refusal
from bookbuilder.base.geometry import Box, Point, Transform, between, distance
from bookbuilder.typeset.fonts import Contour
from bookbuilder.typeset.lines import Typeface, clusters

# Emoji that were looked at as mazes and can be made out.
READS_WELL = """
    anchor apple balloon bat bell bone brontosaurus butterfly cactus car castle cat christmas-tree cloud
    clover crab crown dinosaur dolphin duck egg elephant fish gem guitar house leaf moon mushroom pear
    pineapple plane pumpkin rabbit rocket sailboat shirt snowman squirrel swan teddy train tree trophy truck
    tulip umbrella unicorn whale
""".split()  # noqa: SIM905

INVERTED = "inverted"


@dataclass(frozen=True)
class Shape:
    kind: str  # figure, emoji, text or image
    name: str  # for an image, a digest: moving the file changes no maze, and painting on it does
    image: OwnImage | None = field(default=None, compare=False)
    key: Key = field(default=(), compare=False, repr=False)  # where it was typed
    typed: str = field(default="", compare=False, repr=False)  # an emoji's name
    variation: str = ""  # INVERTED for an image, or a digest of the font for a text
    font: Path | None = field(default=None, compare=False)

    @property
    def is_name(self) -> bool:
        return self.kind == "text" and len(clusters(self.name)) > 1

    @property
    def label(self) -> str:
        return self.image.path.name if self.image else self.typed or self.name


class Silhouette:
    """A shape as one piece of ink. Lengths are pixels."""

    def __init__(self, ink: Bitmap) -> None:
        self._ink = ink
        self._edges = bitmap.edges(ink)
        self.area = ink.bit_count()
        self.perimeter = 0.8 * sum(map(len, self._edges))  # steps along pixels overstate a slanting edge
        self.bounds = Box.around(p for loop in self._edges for p in loop)
        self.radius = max(distance(p, self.bounds.center) for loop in self._edges for p in loop)

    @cached_property
    def _pixels(self) -> str:
        return bitmap.as_text(self._ink)

    @cached_property
    def _inner_pixels(self) -> str:
        return bitmap.as_text(bitmap.shrunk(self._ink, min(4, int(self.area / self.perimeter / 5))))

    def tester(self, onto: Transform, snug: bool = False) -> Callable[[Point], bool]:
        """Tells whether a point falls in the shape; if `snug`, clear of its edge."""
        text = self._inner_pixels if snug else self._pixels
        scale, dx, dy = onto

        def inside(p: Point) -> bool:
            x, y = p[0] * scale + dx, p[1] * scale + dy
            return 0 <= x < SIDE and 0 <= y < SIDE and text[int(y) * SIDE + int(x)] == "1"

        return inside

    @cached_property
    def outline(self) -> list[list[Point]]:
        return [_simplified([*loop, loop[0]])[:-1] for loop in map(_smoothed, self._edges) if len(loop) > 24]


def _smoothed(loop: list[Point]) -> list[Point]:
    for _ in range(2):
        xs, ys = zip(*(loop[-3:] + loop + loop[:3]))
        loop = [(fsum(xs[i : i + 7]) / 7, fsum(ys[i : i + 7]) / 7) for i in range(len(loop))]
    return loop


def _simplified(points: list[Point]) -> list[Point]:
    """Douglas and Peucker's method."""
    (x0, y0), (x1, y1) = first, last = points[0], points[-1]
    length = distance(first, last)
    gaps = [
        abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length if length else distance(first, (x, y))
        for x, y in points
    ]
    worst = gaps.index(max(gaps))
    if gaps[worst] < 0.45:
        return [first, last]
    return _simplified(points[: worst + 1])[:-1] + _simplified(points[worst:])


def _polygon(contour: Contour) -> list[Point]:
    points = [contour[0][0]]
    for segment in contour[1:]:
        start, control, end = points[-1], segment[0], segment[-1]
        shares = (0.25, 0.5, 0.75, 1) if len(segment) == 2 else (1,)
        points += [between(between(start, control, t), between(control, end, t), t) for t in shares]
    return points


def _lettering(text: str) -> Bitmap:
    face = Typeface(("Baloo2_800ExtraBold", "Nunito_800ExtraBold", "Fredoka_600SemiBold"), bold=True)
    lines = [face.line(word) for word in text.split()]
    # A word is far wider than a page's frame, so its letters are drawn taller.
    apart = 1 if any(unicodedata.bidirectional(c) == "AL" for c in text) else 1.1  # Arabic letters join
    widest = apart * max(line.width for line in lines)
    stretch = min(max(widest / len(lines) / 1.2, 1), 2.2)
    polygons, baseline = [], 0.0
    for line in lines:
        baseline -= line.ink.top
        for font, glyphs in line.runs:
            for number, dx, dy, _ in glyphs:
                for polygon in map(_polygon, font.contours(number)):
                    x0, y0 = apart * (dx - line.width / 2), dy + baseline
                    polygons.append([(x / font.em + x0, (y / font.em + y0) * stretch) for x, y in polygon])
        baseline += line.ink.bottom - 0.08
    if not polygons:
        raise Refusal("this text has nothing to draw", "Use letters or digits.")
    em = bitmap.CANVAS.width / max(widest, 0.7, -baseline * stretch)
    # Fatter strokes hold a wider maze.
    return bitmap.joined(bitmap.grown(bitmap.filled(polygons), int(em * 0.018)), max(6, int(em * 0.17)))


def inner_area(character: str) -> list[list[Point]]:
    """What an emoji's lines enclose, in the font's units: where color goes under them."""
    polygons = [_polygon(contour) for contour in emoji.contours(character)]
    ink = bitmap.shrunk(bitmap.solid(bitmap.filled(polygons), 9), 4)
    back = Transform.fitting(Box.around(p for polygon in polygons for p in polygon), bitmap.CANVAS).inverse
    return [[back.point(p) for p in loop] for loop in Silhouette(ink).outline] if ink else []


@lru_cache(maxsize=64)
def silhouette(shape: Shape) -> Silhouette:
    if shape.kind == "figure":
        return Silhouette(bitmap.filled(FIGURES[shape.name]()))
    if shape.kind == "text":
        return Silhouette(_lettering(shape.name))
    if shape.image:
        from bookbuilder.art.tracing_bitmap import traced_bitmap

        ink = traced_bitmap(shape.image)
    else:
        ink = bitmap.solid(bitmap.filled([_polygon(contour) for contour in emoji.contours(shape.name)]), 5)
        ink = bitmap.despeckled(ink, 0.04)
    return Silhouette(bitmap.joined(ink, 20))
