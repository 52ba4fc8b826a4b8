"""The part of a font that a PDF uses."""

import re
from hashlib import sha256
from itertools import count

import uharfbuzz as hb

from bookbuilder.base.geometry import Box
from bookbuilder.typeset.fonts import Font, GlyphId


class Subset:
    """One code for each glyph and meaning, so that text copies out right even where letters share a glyph."""

    def __init__(self, font: Font, label: str) -> None:
        self.font, self.label = font, label
        self._letters: list[tuple[GlyphId, str]] = []  # a glyph and its meaning, for each code from 1

    def add(self, glyph: GlyphId, text: str) -> str:
        """Gives its code, in hexadecimal."""
        self._letters.append((glyph, text))
        return f"{len(self._letters):04x}"

    def widths(self) -> list[int]:
        """In thousandths of an em."""
        return [round(1000 * self.font.advance(glyph)) for glyph, _ in self._letters]

    def bounds(self) -> list[int]:
        corners = (corner for glyph, _ in self._letters for corner in self.font.ink(glyph).corners)
        return [round(1000 * edge) for edge in Box.around(corners)]

    def glyph_map(self) -> bytes:
        places = self._places()
        return b"\0\0" + b"".join(places[glyph].to_bytes(2) for glyph, _ in self._letters)

    def _stored(self) -> list[int]:
        """The glyphs to cut out of the font's own file. None if it cannot give them all: then they are drawn anew."""
        numbers = [glyph for glyph, _ in self._letters if isinstance(glyph, int)]
        return numbers if self.font.is_as_stored and len(numbers) == len(self._letters) else []

    def _places(self) -> dict[GlyphId, int]:
        """Each glyph's number in the file that is embedded."""
        used = dict.fromkeys(glyph for glyph, _ in self._letters)
        return {number: number for number in self._stored()} or dict(zip(used, count(1)))

    def text_map(self) -> bytes:
        entries = [f"<{n:04x}> <{text.encode('utf-16-be').hex()}>" for n, (_, text) in enumerate(self._letters, 1)]
        parts = [entries[n : n + 100] for n in range(0, len(entries), 100)]
        return "\n".join(
            [
                "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
                "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
                "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
                "1 begincodespacerange <0000> <ffff> endcodespacerange",
                *(f"{len(part)} beginbfchar\n" + "\n".join(part) + "\nendbfchar" for part in parts),
                "endcmap CMapName currentdict /CMap defineresource pop end end",
            ]
        ).encode()

    def font_file(self) -> bytes:
        """TrueType, which every printer takes. Only the glyphs that are used are converted to it."""
        font = self.font
        if stored := self._stored():
            return font.cut_out(stored)
        from bookbuilder.typeset.truetype import truetype

        glyphs = [(font.contours(glyph), font.em * font.advance(glyph)) for glyph in self._places()]
        return truetype(glyphs, font.em, {"psName": self._name()})

    def font_name(self, data: bytes) -> str:
        """A subset's name starts with six capitals that tell it from other subsets."""
        tag = "".join(chr(65 + byte % 26) for byte in sha256(data).digest()[:6])
        return f"{tag}+{self._name()}"

    def _name(self) -> str:
        name = self.font.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME, "en") or self.label
        if self.font.weight:  # a variable font is named after the weight that it starts from
            name = f"{name.partition('-')[0]}-{self.font.weight:g}"
        return re.sub("[^A-Za-z0-9-]", "", name)[:56]
