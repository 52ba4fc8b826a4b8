"""Makes a shape a silhouette: the shape in one ink.

Its *features*, such as eyes, windows and spots, are left white, so that it can be told from a blot.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, fsum, sqrt
from typing import NamedTuple

import shapely
from shapely import MultiPolygon, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import SIDE, Artwork, areas, closed, opened, polygons, strands
from bookbuilder.art.sources import artwork_for_maze, lines_of, row_of, runs_leftward
from bookbuilder.art.subjects import Color, Shape
from bookbuilder.base.files import OwnFile
from bookbuilder.base.geometry import clamped

# Bare lengths are those of the artwork's canvas.
_LETTER_GAP, _LINE_GAP = 0.11, 0.16  # ems
_LONGEST_LINE = 6  # letters
_WORDS_ASPECT, _MOST_STRETCH = 1.5, 2  # wider words are stretched taller, since they are far wider than a page's frame

_SMALLEST, _LARGEST, _IN_ALL = 0.0004, 0.13, 0.3  # shares of the figure's area: of one feature, and of all
_SMALLEST_PATCH = 0.004  # a smaller patch of color is a highlight, where a dark one is an eye
_SAME_SIZE = 0.8  # features within this share of each other's area are a pair
_MOST_FEATURES = 9  # more are a pattern, which would eat the figure away
_THINNEST = 10  # half the width of a patch of color
_STRINGIEST, _STRINGIEST_PATCH = 45, 25  # a thinner feature would look like a crack
_CRACK = 3  # half the widest gap between two areas of one color that is closed
_ROUND_ABOUT = 14  # the width of a feature's surroundings
_AT_EDGE = 0.22  # the share of its surroundings that may be paper; with more it is a limb, and must be shaded
_SAME_COLOR, _OTHER_HUE, _OTHER_SHADE = 45, 70, 150  # distances between colors; the last two stand out
_DARK = 330  # red, green and blue together


class Silhouette(NamedTuple):
    shaded: MultiPolygon
    features: MultiPolygon  # eyes, windows and the like, which lie in it


@lru_cache(maxsize=32)
def silhouette_of(shape: Shape) -> Silhouette:
    art = artwork_for_maze(shape)
    shaded = _words(shape) if shape.kind == "text" else art.silhouette
    return Silhouette(shaded, _features(art))


def _short_lines(text: str, font: OwnFile | None) -> Iterator[BaseGeometry]:
    """Sets a text in short lines, with white between its letters. Arabic ones must stay joined."""
    row = row_of(text, font)
    if any(unicodedata.bidirectional(character) == "AL" for character in text):
        yield shapely.union_all(row)
        return
    length = ceil(len(row) / ceil(len(row) / _LONGEST_LINE))
    for first in range(0, len(row), length)[:: -1 if runs_leftward(text) else 1]:
        letters = row[first : first + length]
        line: list[BaseGeometry] = [letters[0]]
        for last, letter in pairwise(letters):
            gap = max(letter.bounds[0] - last.bounds[2], _LETTER_GAP)
            line.append(affinity.translate(letter, line[-1].bounds[2] + gap - letter.bounds[0]))
        yield shapely.union_all(line)


def _words(shape: Shape) -> MultiPolygon:
    lines, top = list[BaseGeometry](), 0.0
    for line in (line for text in lines_of(shape.name) for line in _short_lines(text, shape.font)):
        lines.append(affinity.translate(line, -(line.bounds[0] + line.bounds[2]) / 2, top - line.bounds[3]))
        top = lines[-1].bounds[1] - _LINE_GAP
    left, bottom, right, top = (words := shapely.union_all(lines)).bounds
    stretch = clamped((right - left) / (top - bottom) / _WORDS_ASPECT, 1, _MOST_STRETCH)
    return areas(affinity.scale(words, SIDE / (right - left), stretch * SIDE / (right - left)))


def _features(art: Artwork) -> MultiPolygon:
    whole = art.silhouette
    darks = [Polygon(part.exterior) for part in polygons(art.darks) if part.area > _SMALLEST * whole.area]
    others = _patches(art) if art.layers else polygons(shapely.polygonize(strands(shapely.union_all([art.lines]))))
    compact = [(part, _round_about(part)) for part in darks + others if _stringiness(part) < _STRINGIEST]
    found = [part for part, around in compact if around.difference(whole).area < _AT_EDGE * around.area]
    apart = polygons(shapely.union_all([Polygon(), *(part for part in found if part.area < _LARGEST * whole.area)]))
    kept = sorted(apart, key=lambda part: -round(part.area))[:_MOST_FEATURES]
    while fsum(part.area for part in kept) > _IN_ALL * whole.area:  # two eyes go or stay together
        kept = [part for part in kept if part.area < _SAME_SIZE * kept[0].area]
    return MultiPolygon(kept)


def _round_about(part: Polygon) -> BaseGeometry:
    return part.buffer(_ROUND_ABOUT, quad_segs=3).difference(part)


def _stringiness(part: Polygon) -> float:
    """The square of a part's girth over its area, which is 13 for a disc."""
    girth = part.convex_hull.length
    return girth * girth / part.area


def _color_gap(one: Color, other: Color) -> float:
    return sqrt(sum((a - b) * (a - b) for a, b in zip(one, other)))


def _stands_out(one: Color, other: Color) -> bool:
    """Whether two colors contrast. A lighter or darker patch of the same hue is mostly a highlight or a shadow."""
    p, q = ([3 * value - sum(color) for value in color] for color in (one, other))
    agreement = sum(a * b for a, b in zip(p, q))
    is_same_hue = agreement > 0 and 2 * agreement * agreement > sum(a * a for a in p) * sum(b * b for b in q)
    return _color_gap(one, other) > (_OTHER_SHADE if is_same_hue else _OTHER_HUE)


def _colors(art: Artwork) -> dict[Color, BaseGeometry]:
    """The area where each color shows. The shades of a gradient count as one."""
    above: BaseGeometry = Polygon()
    showing = []
    for area, color in reversed(art.layers):
        rough = area.simplify(_CRACK / 2)
        showing.append((rough.difference(above), color))
        above = above.union(rough)
    alike: dict[Color, list[BaseGeometry]] = {}
    for shown, color in sorted(showing, key=lambda pair: -round(pair[0].area)):
        main = next((other for other in alike if _color_gap(color, other) < _SAME_COLOR), color)
        alike.setdefault(main, []).append(areas(shown))
    return {color: closed(shapely.union_all(parts), _CRACK).simplify(1) for color, parts in alike.items()}


def _patches(art: Artwork) -> list[Polygon]:
    """The patches of color that stand out from most of what is round them."""
    colors, found, whole = _colors(art), [], art.silhouette.area
    for color, area in colors.items():
        unlike = [shown for other, shown in colors.items() if _stands_out(color, other)]
        is_dark = sum(color) < _DARK
        smallest = _SMALLEST if is_dark else _SMALLEST_PATCH
        for part in polygons(opened(area, _THINNEST)):
            solid = Polygon(part.exterior)
            if solid.area > smallest * whole and _stringiness(solid) < (_STRINGIEST if is_dark else _STRINGIEST_PATCH):
                around = _round_about(solid)
                if 3 * sum(round(around.intersection(shown).area) for shown in unlike) > 2 * around.area:
                    found.append(solid)
    return found
