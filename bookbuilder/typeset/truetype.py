"""Makes a small TrueType file of some glyphs, whatever kind of font drew them."""

from collections.abc import Mapping, Sequence
from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from bookbuilder.typeset.fonts import Contour

_DATE = 3_029_529_600  # the year 2000, in place of the clock
_TOLERANCE = 0.0005  # ems that a quadratic curve may stray from its cubic


def truetype(
    glyphs: Sequence[tuple[Sequence[Contour], float]], em: int, names: Mapping[str, str], characters: str = ""
) -> bytes:
    """A font file of glyphs, each given as contours and advance, and numbered from 1. It does not hang on the clock."""
    order = [".notdef", *(f"g{number}" for number in range(1, len(glyphs) + 1))]
    outlines = dict(zip(order, (_outline(contours, em) for contours, _ in [([], 0), *glyphs])))
    builder = FontBuilder(em, isTTF=True)
    builder.updateHead(created=_DATE, modified=_DATE)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(dict(zip(map(ord, characters), order[1:])))
    builder.setupGlyf(outlines)
    advances = [0, *(max(round(advance), 0) for _, advance in glyphs)]
    lefts = (getattr(outline, "xMin", 0) for outline in outlines.values())
    builder.setupHorizontalMetrics(dict(zip(order, zip(advances, lefts))))
    builder.setupHorizontalHeader(ascent=em, descent=-em // 3)
    builder.setupNameTable(names, mac=False)
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := BytesIO())
    return file.getvalue()


def _outline(contours: Sequence[Contour], em: int) -> object:
    glyph = TTGlyphPen(None)
    # PostScript's contours, which are the cubic ones, run the other way round.
    is_cubic = any(len(segment) == 3 for contour in contours for segment in contour)
    pen = Cu2QuPen(glyph, _TOLERANCE * em, reverse_direction=is_cubic)
    for first, *segments in contours:
        pen.moveTo(*first)
        for segment in segments:
            (pen.lineTo, pen.qCurveTo, pen.curveTo)[len(segment) - 1](*segment)
        pen.closePath()
    return glyph.glyph()
