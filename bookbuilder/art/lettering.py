"""A text as fat letters, each an area. Lengths are ems."""

import re
import unicodedata
from functools import lru_cache

import numpy as np
from shapely import MultiPolygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import FLATNESS, SIDE, areas, closed, enclosed
from bookbuilder.base.errors import Refusal
from bookbuilder.base.own_file import OwnFile
from bookbuilder.typeset.breaks import clusters
from bookbuilder.typeset.lines import Typeface
from bookbuilder.typeset.own_fonts import FAT, own_font

_FONTS = ("Baloo2_800ExtraBold", "Nunito_800ExtraBold", "Fredoka_600SemiBold")
_CRACK = 0.002  # half the widest gap in a letter that is closed
_LONGEST_ROW = 13  # letters
_BREAK = re.compile(r"(?<=[-‐]) *(?=\S)| +")

Row = list[MultiPolygon]
"""Letters from left to right, each with its dots and accents."""


@lru_cache(maxsize=8)
def _face(font: OwnFile | None) -> Typeface:
    return Typeface((own_font(font, FAT), *_FONTS) if font else _FONTS, bold=True)


def runs_leftward(text: str) -> bool:
    return _face(None).runs_leftward(text)


@lru_cache(maxsize=64)
def row_of(text: str, font: OwnFile | None) -> Row:
    """The letters of a text on one line, in the user's font or else in ours."""
    letters, accents = list[BaseGeometry](), list[BaseGeometry]()
    try:
        line = _face(font).line(text)
    except Refusal as refusal:  # the book's fonts decide no mazes
        remedy = "Remove it, or name a font file that has it: shape: {text: ..., font: FILE}"
        raise Refusal(refusal.cause, remedy, refusal.key) from None
    for run_font, glyphs in line.runs:
        for number, x, y, typed in glyphs:
            placing = np.array([[1 / run_font.em, 0, x], [0, 1 / run_font.em, y], [0, 0, 1]])
            area = enclosed(run_font.contours(number), placing, FLATNESS / SIDE)
            if not area.is_empty:
                (letters if unicodedata.category(typed[0])[0] != "M" else accents).append(area)
    if not letters:
        raise Refusal("this text has nothing to draw", "Use letters or digits.")
    for accent in accents:
        owner = min(range(len(letters)), key=lambda n: abs(letters[n].centroid.x - accent.centroid.x))
        letters[owner] = letters[owner].union(accent)
    return [areas(closed(letter, _CRACK)) for letter in letters]


def lines_of(text: str) -> list[str]:
    """A text broken into lines: one for each word, and two for a very long one. Short words share a line."""
    lines: list[str] = []
    words = _BREAK.split(text)
    longest = max(len(clusters(word)) for word in words)
    for word in words:
        letters = clusters(word)
        last = lines[-1] if lines else ""
        joined = last + word if last.endswith(("-", "‐")) else f"{last} {word}"
        if lines and len(clusters(joined)) <= longest + 1:
            lines[-1] = joined
        elif len(letters) > _LONGEST_ROW and not runs_leftward(word):
            half = (len(letters) + 1) // 2
            lines += ("".join(letters[:half]) + "-", "".join(letters[half:]))
        else:
            lines.append(word)
    return lines
