"""A text as fat letters, each an area. Lengths are ems."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import shapely
from shapely import MultiPolygon, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, closed, polygons
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Point, between
from bookbuilder.typeset.fonts import Contour, Font, bundled_font, own_font
from bookbuilder.typeset.lines import EMOJI, Typeface, clusters

_FONTS = ("Baloo2_800ExtraBold", "Nunito_800ExtraBold", "Fredoka_600SemiBold")
_STEPS = 10  # to a curve
_HAIR = 0.002
_BREAKS, _UNDER_LINE = 0.03, 0.013  # half the widest that does not leak; how far inside the color stays
_LONGEST_ROW = 13  # letters
_BREAK = re.compile(r"(?<=[-‐]) *(?=\S)| +")

Row = list[MultiPolygon]
"""Letters from left to right, each with its dots and accents."""


def flattened(contour: Contour) -> list[Point]:
    points = [contour[0][0]]
    for segment in contour[1:]:
        start, control, end = points[-1], segment[0], segment[-1]
        shares = [n / _STEPS for n in range(1, _STEPS + 1)] if len(segment) == 2 else [1]
        points += [between(between(start, control, t), between(control, end, t), t) for t in shares]
    return points


def glyph_area(font: Font, glyph: int) -> BaseGeometry:
    """In the font's units. Contours that run against the largest one are holes in those that enclose them."""
    loops = [Polygon(points) for points in map(flattened, font.contours(glyph)) if len(points) > 3]
    loops.sort(key=lambda loop: -loop.area)
    area: BaseGeometry = MultiPolygon()
    for loop in loops:
        filled = shapely.make_valid(loop, method="structure")
        area = area.union(filled) if loop.exterior.is_ccw == loops[0].exterior.is_ccw else area.difference(filled)
    return area


def enclosed(emoji: str) -> list[list[Point]]:
    """What the lines of an emoji of the black font enclose, in its units."""
    font = bundled_font(EMOJI)
    lines = glyph_area(font, font.shape(emoji)[0][0].number).buffer(_BREAKS * font.em, 4)
    solid = shapely.union_all([Polygon(part.exterior) for part in polygons(lines)])
    inner = solid.buffer(-(_BREAKS + _UNDER_LINE) * font.em, 4).simplify(_HAIR * font.em)
    return [[(x, y) for x, y in part.exterior.coords] for part in polygons(inner)]


@lru_cache(maxsize=8)
def _face(font: Path | None) -> Typeface:
    return Typeface((own_font(font), *_FONTS) if font else _FONTS, bold=True)


def runs_leftward(text: str) -> bool:
    return _face(None).runs_leftward(text)


@lru_cache(maxsize=64)
def row_of(text: str, font: Path | None) -> Row:
    letters, marks = list[BaseGeometry](), list[BaseGeometry]()
    for run_font, glyphs in _face(font).line(text).runs:
        for number, x, y, typed in glyphs:
            area = affinity.affine_transform(
                glyph_area(run_font, number), (1 / run_font.em, 0, 0, 1 / run_font.em, x, y)
            )
            if not area.is_empty:
                (letters if typed and unicodedata.category(typed[0])[0] != "M" else marks).append(area)
    if not letters:
        raise Refusal("this text has nothing to draw", "Use letters or digits.")
    for mark in marks:
        owner = min(range(len(letters)), key=lambda n: abs(letters[n].centroid.x - mark.centroid.x))
        letters[owner] = letters[owner].union(mark)
    return [areas(closed(letter, _HAIR)) for letter in letters]


def lines_of(text: str) -> list[str]:
    """A line for each word, and two for one that is very long. Short words share theirs."""
    lines: list[str] = []
    words = _BREAK.split(text)
    longest = max(len(clusters(word)) for word in words)
    for word in words:
        letters = clusters(word)
        joined = lines[-1] + " " * (lines[-1][-1] not in "-‐") + word if lines else ""
        if lines and len(clusters(joined)) <= longest + 1:
            lines[-1] = joined
        elif len(letters) > _LONGEST_ROW and not runs_leftward(word):
            half = (len(letters) + 1) // 2
            lines += ("".join(letters[:half]) + "-", "".join(letters[half:]))
        else:
            lines.append(word)
    return lines
