"""Makes the two bundled symbol fonts from Google's: python scripts/symbol_fonts.py FOLDER

The folder holds NotoSansSymbols_400Regular.ttf, NotoSansSymbols_700Bold.ttf, NotoSansSymbols2_400Regular.ttf and
NotoSansMath_400Regular.ttf. Between them they have the everyday symbols, but at unlike sizes and heights, and mostly
in one weight. Here each is set on the middle of a capital, and thickened for the bold.
"""

import sys
import unicodedata
from pathlib import Path

import uharfbuzz as hb

from bookbuilder.base.bundled import FONTS
from bookbuilder.typeset.fonts import Font, bundled_font
from bookbuilder.typeset.lines import EMOJI
from bookbuilder.typeset.truetype import truetype

ARROWS, SUMS = [*range(0x2190, 0x2200), *range(0x27F5, 0x2800)], range(0x2200, 0x2300)
OTHERS = [*range(0x2460, 0x2500), *range(0x25A0, 0x27C0), *range(0x2B00, 0x2B31), *map(ord, "⌂⌘⌫⏎⭑⭒")]
# Noto Emoji prints all others that it has. These belong with plain kin, and it would box or shade them.
PLAIN = "↔↕↖↗↘↙↩↪▪▫▶◀◻◼☑✔✖➡⬅⬆⬇♠♣♥♦"
SOLID = "BLACK|HEAVY|NEGATIVE|CIRCLED|PARENTHESIZED|FULL STOP|DIE FACE|CHESS"  # thickening would clog these
EM, MIDDLE, TALLEST, BEARING, THICKENING = 1000, 345, 780, 60, 0.035


def glyph(font, character):
    number = font.shaper.get_nominal_glyph(ord(character))
    ink, contours = font.ink(number), font.contours(number)
    if ord(character) in SUMS:  # they are drawn to go with + and =
        return contours, EM * font.advance(number)
    scale = min(1, TALLEST / (EM * ink.height))
    dx, dy = BEARING - scale * EM * ink.left, MIDDLE - scale * EM * ink.center[1]
    placed = [[tuple((scale * x + dx, scale * y + dy) for x, y in part) for part in contour] for contour in contours]
    return placed, scale * EM * ink.width + 2 * BEARING


def made(folder, weight):
    def source(name, thickening=0):
        return Font(hb.Face((folder / f"NotoSans{name}.ttf").read_bytes()), thickening=thickening)

    first, names = source(f"Symbols_{weight}"), ("Symbols2_400Regular", "Math_400Regular")
    plain, thick = ([source(name, more) for name in names] for more in (0, THICKENING * (weight == "700Bold")))
    glyphs = {}
    for character in map(chr, sorted({*ARROWS, *SUMS, *OTHERS})):
        is_solid = any(word in unicodedata.name(character, "") for word in SOLID.split("|"))
        second, math = plain if is_solid else thick
        fonts = (math, first, second) if ord(character) in ARROWS or ord(character) in SUMS else (first, second, math)
        font = next((font for font in fonts if character in font.characters and not font.is_blank(character)), None)
        if font and (character in PLAIN or character not in bundled_font(EMOJI).characters):
            glyphs[character] = glyph(font, character)
    texts = {
        "familyName": "Everyday Symbols",
        "styleName": weight[3:],
        "psName": f"EverydaySymbols-{weight[3:]}",
        "copyright": "Copyright 2022 The Noto Project Authors",
        "licenseDescription": "SIL Open Font License, Version 1.1",
    }
    return truetype(list(glyphs.values()), EM, texts, "".join(glyphs)), len(glyphs)


if __name__ == "__main__":
    for weight in ("400Regular", "700Bold"):
        data, count = made(Path(sys.argv[1]), weight)
        (FONTS / f"EverydaySymbols_{weight}.ttf").write_bytes(data)
        print(f"{weight}: {count} symbols, {len(data):,} bytes")
