"""A font file: what it covers, its glyphs' outlines, and whether it can be embedded."""

import struct
import unicodedata
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from bookbuilder.base.bundled import FONTS
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Point

Contour = list[tuple[Point, ...]]
"""A first point, then each segment's points: one for a line, two for a quadratic curve."""


_NEEDED = ("glyf", "loca", "head", "hhea", "hmtx", "maxp", "name", "post")
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc"  # letters and symbols that are meant to be blank


class Glyph(NamedTuple):
    number: int
    x: float  # from the start of its line, in ems
    y: float
    text: str  # what it stands for, when copied out of the PDF


class Font:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.face = hb.Face(data)
        self.shaper = hb.Font(self.face)
        self.em: int = self.face.upem
        self._extents: dict[int, Box] = {}

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self.face.unicodes))

    @cached_property
    def blanks(self) -> frozenset[str]:
        """Characters that ought to show, and that it has a glyph for, but no outline."""
        visible = (c for c in self.characters if unicodedata.category(c)[0] in "LNPS" and c not in _FILLERS)
        return frozenset(c for c in visible if not self.ink(self.shaper.get_nominal_glyph(ord(c))).width)

    def advance(self, glyph: int) -> float:
        return float(self.shaper.get_glyph_h_advance(glyph)) / self.em

    def ink(self, glyph: int) -> Box:
        if glyph not in self._extents:
            left, top, width, height = (n / self.em for n in self.shaper.get_glyph_extents(glyph) or (0, 0, 0, 0))
            self._extents[glyph] = Box(left, top + height, left + width, top)
        return self._extents[glyph]

    def contours(self, glyph: int) -> list[Contour]:
        """In the font's own units."""
        contours: list[Contour] = []
        pen = hb.DrawFuncs()
        pen.set_move_to_func(lambda x, y, _: contours.append([((x, y),)]))
        pen.set_line_to_func(lambda x, y, _: contours[-1].append(((x, y),)))
        pen.set_quadratic_to_func(lambda cx, cy, x, y, _: contours[-1].append(((cx, cy), (x, y))))
        self.shaper.draw_glyph(glyph, pen, None)
        return contours

    def shape(self, text: str, right_to_left: bool = False, language: str = "en") -> tuple[list[Glyph], float]:
        """Glyphs from left to right, and the width that they take."""
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.language = language
        buffer.cluster_level = hb.BufferClusterLevel.MONOTONE_CHARACTERS
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(self.shaper, buffer)
        infos = buffer.glyph_infos
        starts = sorted({info.cluster for info in infos})
        texts = {start: text[start:end] for start, end in zip(starts, [*starts[1:], None])}
        glyphs, x = [], 0
        for info, at in zip(infos, buffer.glyph_positions or ()):
            # Of several glyphs for one letter, the one that takes up room stands for it.
            owner = at.x_advance or sum(other.cluster == info.cluster for other in infos) == 1
            stands_for = texts.pop(info.cluster, "") if owner else ""
            glyphs.append(Glyph(info.codepoint, (x + at.x_offset) / self.em, at.y_offset / self.em, stands_for))
            x += at.x_advance
        return glyphs, x / self.em


@lru_cache(maxsize=32)
def bundled_font(name: str) -> Font:
    return Font((FONTS / f"{name}.ttf").read_bytes())


def _is_whole(font: Font) -> bool:
    """HarfBuzz draws what is left of a font that was cut short or overwritten, and says nothing."""
    data = font.data
    start = int.from_bytes(data[12:16]) if data[:4] == b"ttcf" else 0
    directory = data[start + 12 :][: 16 * int.from_bytes(data[start + 4 : start + 6])]
    tables = {tag: entry for tag, *entry in struct.iter_unpack(">4sIII", directory)}
    if any(offset + length > len(data) for _, offset, length in tables.values()):
        return False
    # Many sound fonts have wrong checksums, and some have blank letters; both together mean damage.
    checksum, offset, length = tables[b"glyf"]
    outlines = data[offset : offset + length] + bytes(-length % 4)
    return not font.blanks or sum(struct.unpack(f">{len(outlines) // 4}I", outlines)) % 2**32 == checksum


def own_font(path: Path) -> Font:
    """A user's font, or the reason why it cannot go into a PDF."""
    return _checked(path.read_bytes(), path.name)


@lru_cache(maxsize=4)  # every volume and variant names it again
def _checked(data: bytes, name: str) -> Font:
    font = Font(data)
    tables = set(font.face.table_tags)
    rights = int.from_bytes(font.face.reference_table("OS/2").data[8:10])
    remedy = "Use the font's static TrueType (.ttf) file."
    if font.data[:3] == b"wOF":
        cause = "is a web font (WOFF)"
    elif tables & {"CFF ", "CFF2"}:
        cause = "has PostScript (CFF) outlines"
    elif not font.characters or not all(len(font.face.reference_table(tag)) for tag in _NEEDED):
        cause = "is not a TrueType font, or is damaged"
    elif not _is_whole(font):
        cause, remedy = "is damaged or cut short", "Download or copy the whole file again."
    elif "fvar" in tables:
        cause = "is a variable font, which would print at whatever weight it starts from"
    elif rights & 0xF == 2 or rights & 0x300:
        cause, remedy = "is marked by its maker as not to be embedded, or not in part", "Choose another font."
    else:
        font.characters -= font.blanks  # so that another font prints them
        return font
    raise Refusal(f"{name} cannot be embedded: it {cause}", remedy)
