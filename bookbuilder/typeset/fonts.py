"""A font at one weight: what it covers, its glyphs' outlines, and text shaped in it."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from itertools import groupby
from math import ceil, dist, sqrt
from string import ascii_lowercase
from typing import Any, NamedTuple

import uharfbuzz as hb

from bookbuilder.base.bundled import FONTS
from bookbuilder.base.geometry import Box, Point

Contour = list[tuple[Point, ...]]
"""A first point, then each segment's points: one for a line, two for a quadratic curve, three for a cubic."""

_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc"  # letters and symbols that are meant to be blank
_NOT_PLAIN = ("fvar", "CFF ", "CFF2")
_TALL = 1.35  # ems from the top of an H to the foot of a g. Most fonts take about 1
_FEATURES = {"Andika_700Bold": ("cv01", "cv04", "cv39")}  # a 1 with no foot, an open 4, and an l that is no wall


class Compound(NamedTuple):
    """One glyph of several: an Arabic letter and its dots, or a Hindi syllable. Apart, no search finds them."""

    parts: tuple[tuple[int, int, int], ...]  # glyphs, each with its x and y in the font's units
    width: int


GlyphId = int | Compound
"""A glyph's number in its font's file; or a compound, which is not in the file."""


class Glyph(NamedTuple):
    id: GlyphId
    x: float  # from the start of its line, in ems
    y: float
    text: str  # what it stands for, when copied out of the PDF


class Font:
    def __init__(
        self,
        face: hb.Face,
        file: str = "",
        weight: float = 400,
        thickening: float = 0,
        zoom: float = 1,
        reopen: "Callable[[], Font] | None" = None,
        features: Iterable[str] = (),
    ) -> None:
        """`weight` is for a variable font. `thickening` is ems added to each stroke, and `zoom` enlarges it all.

        `reopen` gives the same font in another process. `features` are the OpenType tags of forms to turn on.
        """
        self._reopen, self._features = reopen, dict.fromkeys(features, True)
        self.face, self.shaper = face, hb.Font(face)
        self.file = file  # the name of a user's own
        self.em: int = round(face.upem / zoom)
        self.weight = weight if face.has_var_data else 0
        tables = set(face.table_tags)
        # Whether the glyphs can be embedded just as the file has them.
        self.is_as_stored = "glyf" in tables and tables.isdisjoint(_NOT_PLAIN) and not (thickening or zoom != 1)
        if self.weight:
            self.shaper.set_variations({"wght": weight})
        if thickening:
            self.shaper.synthetic_bold = (thickening, thickening, True)
        self._extents: dict[GlyphId, Box] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return self._reopen, ()

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self.face.unicodes))

    def has(self, characters: set[str]) -> bool:
        return characters <= self.characters and not (self.file and any(map(self.is_blank, characters)))

    def is_blank(self, character: str) -> bool:
        """Whether the character ought to show, and has no outline."""
        is_visible = unicodedata.category(character)[0] in "LNPS" and character not in _FILLERS
        return is_visible and not self.ink(self.shaper.get_nominal_glyph(ord(character)) or 0).width

    def _glyphs(self, characters: Iterable[str]) -> list[int]:
        return [self.shaper.get_nominal_glyph(ord(c)) for c in characters if self.has({c})]

    @cached_property
    def is_tall(self) -> bool:
        """Whether its letters reach far up and down, as the loops of handwriting for schools do."""
        inks = [self.ink(glyph) for glyph in self._glyphs("Hgl")]
        return bool(inks) and max(ink.top for ink in inks) - min(ink.bottom for ink in inks) > _TALL

    @cached_property
    def is_ruled(self) -> bool:
        """Whether each letter brings its part of the lines of an exercise book, so that even a digit is tall."""
        return any(self.ink(glyph).height > _TALL for glyph in self._glyphs("1"))

    @property
    def letter_width(self) -> float:
        """The mean advance of the small letters in ems, or 0 if it has none."""
        return sum(map(self.advance, self._glyphs(ascii_lowercase))) / len(ascii_lowercase)

    def advance(self, glyph: GlyphId) -> float:
        return float(glyph.width if isinstance(glyph, Compound) else self.shaper.get_glyph_h_advance(glyph)) / self.em

    def ink(self, glyph: GlyphId) -> Box:
        if glyph in self._extents:
            return self._extents[glyph]
        if isinstance(glyph, Compound):
            inks = (self.ink(part).moved(x / self.em, y / self.em) for part, x, y in glyph.parts)
            return self._extents.setdefault(glyph, Box.around([corner for ink in inks for corner in ink.corners]))
        left, top, width, height = (n / self.em for n in self.shaper.get_glyph_extents(glyph) or (0, 0, 0, 0))
        return self._extents.setdefault(glyph, Box(left, top + height, left + width, top))

    def contours(self, glyph: GlyphId) -> list[Contour]:
        """A glyph's outline, in the font's own units."""
        if isinstance(glyph, Compound):
            return [
                [tuple((x + dx, y + dy) for x, y in segment) for segment in contour]
                for part, dx, dy in glyph.parts
                for contour in self.contours(part)
            ]
        contours: list[Contour] = []
        pen = hb.DrawFuncs()
        pen.set_move_to_func(lambda x, y, _: contours.append([((x, y),)]))
        pen.set_line_to_func(lambda x, y, _: contours[-1].append(((x, y),)))
        pen.set_quadratic_to_func(lambda cx, cy, x, y, _: contours[-1].append(((cx, cy), (x, y))))
        pen.set_cubic_to_func(lambda ax, ay, bx, by, x, y, _: contours[-1].append(((ax, ay), (bx, by), (x, y))))
        self.shaper.draw_glyph(glyph, pen, None)
        return contours

    def cut_out(self, glyphs: Iterable[int]) -> bytes:
        """The font's file with only those glyphs, which keep their numbers."""
        wanted = hb.SubsetInput()
        wanted.glyph_set.update(set(glyphs))
        wanted.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NO_HINTING
        wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF", b"STAT")})
        return bytes(hb.subset(self.face, wanted).blob.data)

    def shape(self, text: str, right_to_left: bool = False, language: str = "en") -> tuple[list[Glyph], float]:
        """Shapes a text in one script. Returns its glyphs from left to right, and the width that they take."""
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.language = language
        # Readers turn right-to-left text round by the character, so there a vowel mark stays a glyph of its own.
        levels = hb.BufferClusterLevel
        buffer.cluster_level = levels.MONOTONE_CHARACTERS if right_to_left else levels.MONOTONE_GRAPHEMES
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(self.shaper, buffer, self._features)
        placed = list(zip(buffer.glyph_infos, buffer.glyph_positions or ()))
        starts = sorted({info.cluster for info, _ in placed})
        texts = {start: text[start:end] for start, end in zip(starts, [*starts[1:], None])}
        glyphs, x = [], 0
        for cluster, members in groupby(placed, lambda one: one[0].cluster):
            parts, width = [], 0
            for info, at in members:
                parts.append((info.codepoint, width + at.x_offset, at.y_offset))
                width += at.x_advance
            glyph, dx, dy = parts[0] if len(parts) == 1 else (Compound(tuple(parts), width), 0, 0)
            glyphs.append(Glyph(glyph, (x + dx) / self.em, dy / self.em, texts[cluster]))
            x += width
        return glyphs, x / self.em


@lru_cache(maxsize=32)
def bundled_font(name: str) -> Font:
    face = hb.Face((FONTS / f"{name}.ttf").read_bytes())
    return Font(face, reopen=partial(bundled_font, name), features=_FEATURES.get(name, ()))


def flattened(contour: Contour, flatness: float) -> list[Point]:
    """Points along a contour, so close that their chords stray no further than `flatness` from its curves."""
    points = [contour[0][0]]
    for segment in contour[1:]:
        curve = [points[-1], *segment]
        threes = zip(curve, curve[1:], curve[2:])
        bend = max((dist((a[0] + c[0], a[1] + c[1]), (2 * b[0], 2 * b[1])) for a, b, c in threes), default=0)
        steps = ceil(sqrt((0.75 if len(curve) == 4 else 0.25) * bend / flatness))
        for step in range(1, steps):
            s = 1 - (t := step / steps)
            if len(curve) == 4:
                x, y = (s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d) for a, b, c, d in zip(*curve))
            else:
                x, y = (s * s * a + 2 * t * s * b + t * t * c for a, b, c in zip(*curve))
            points.append((x, y))
        points.append(segment[-1])
    return points
