"""Whether a font can print the text that is set in it."""

import re
import struct
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import closing
from ctypes import addressof
from io import BytesIO
from typing import Any

import pypdf
import pypdfium2
import pypdfium2.raw as pdfium
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from bookbuilder.proof.reading.objects import Dictionary, Stream, unpacked

_SFNT = (b"\0\1\0\0", b"true", b"OTTO")
# Letters, marks and symbols that print nothing: fillers, variation selectors, blank braille, the lost-character signs.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc\ufffd\U000e0100-\U000e01ef]"
)
_QUOTED = 8  # the most letters that a message shows


def _program(font: Dictionary) -> Stream | None:
    """The embedded font file, if there is one."""
    if font["/Subtype"] == "/Type0":
        return _program(font["/DescendantFonts"][0])
    descriptor = font.get("/FontDescriptor", {})
    return next((descriptor[key] for key in ("/FontFile", "/FontFile2", "/FontFile3") if key in descriptor), None)


def is_embedded(font: Dictionary) -> bool:
    return font["/Subtype"] == "/Type3" or _program(font) is not None


def font_name(font: Dictionary) -> str:
    return str(font.get("/BaseFont", "/unnamed"))[1:]


def glyph_codes(font: Dictionary, shown: bytes) -> Iterable[bytes]:
    """The code of each glyph in a string; or the string whole, if the font's codes are of mixed lengths."""
    if font["/Subtype"] == "/Type0" and font.get("/Encoding") not in ("/Identity-H", "/Identity-V"):
        return [shown]
    size = 2 if font["/Subtype"] == "/Type0" else 1
    return {shown[start : start + size] for start in range(0, len(shown), size)}


class FontTrial:
    """Tries each glyph of one embedded font once, alone on a page, since PDFium draws what it can and says nothing."""

    def __init__(self, font: Dictionary) -> None:
        self._font = font
        self._lost: dict[bytes, str] = {}  # by code: the text that has no outline, or ""
        program = _program(font)
        self._broken = program is not None and _is_cut_short(program)

    def fault(self, codes: Collection[bytes]) -> str | None:
        if self._font["/Subtype"] == "/Type3":  # its glyphs are drawings
            return None
        if not self._broken and (new := [code for code in codes if code not in self._lost]):
            self._try(new)
        if self._broken:
            return f"{font_name(self._font)} cut short or unreadable"
        if lost := sorted({self._lost[code] for code in codes} - {""}):
            more = " and more" if lost[_QUOTED:] else ""
            return f'{font_name(self._font)} with no outline for "{"".join(lost[:_QUOTED])}"{more}'
        return None

    def _try(self, codes: list[bytes]) -> None:
        with closing(pypdfium2.PdfDocument(_specimen(self._font, codes))) as specimen:
            page = specimen[0]
            glyphs = [pdfium.FPDFPage_GetObject(page, index) for index in range(len(codes))]
            # PDFium puts another font in place of one that it cannot read.
            self._broken = not pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(glyphs[0]))
            meanings = _meanings(self._font, page)
            for code, glyph, placed in zip(codes, glyphs, page.get_objects()):
                left, bottom, right, top = placed.get_bounds()
                is_empty = left == right or bottom == top
                self._lost[code] = "".join(dict.fromkeys(meanings[addressof(glyph.contents)])) if is_empty else ""


def _is_cut_short(program: Stream) -> bool:
    data = unpacked(program)
    if data.startswith(_SFNT):
        directory = data[12 : (end := 12 + 16 * int.from_bytes(data[4:6]))]
        if len(data) < end:
            return True
        # Some programs count the last table's padding and leave it out.
        return any(size and at + size > len(data) + 3 for at, size in struct.iter_unpack(">8xII", directory))
    return len(data) < int(program.get("/Length1", 0) + program.get("/Length2", 0))


def _specimen(font: Dictionary, codes: list[bytes]) -> bytes:
    """A PDF of one page, with a text object for each code."""
    writer, file, content = pypdf.PdfWriter(), BytesIO(), ContentStream(None, None)
    page = writer.add_blank_page(100, 100)
    fonts = DictionaryObject({NameObject("/F"): font.source.clone(writer)})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    # Twice and spaced, because PDFium reads no text from an object with no width.
    lines = (f"0 -40 Td <{code.hex() * 2}> Tj" for code in codes)
    content.set_data(f"BT /F 10 Tf 20 Tc {' '.join(lines)} ET".encode())
    page.replace_contents(content)
    writer.write(file)
    return file.getvalue()


def _meanings(font: Dictionary, page: Any) -> dict[int, str]:
    """The letters that each text object of a specimen is known to stand for and that need ink, by its address."""
    meanings: dict[int, str] = defaultdict(str)
    if font["/Subtype"] == "/TrueType" and "/ToUnicode" not in font and "/Encoding" not in font:
        return meanings  # in a bare subset, even the space may be code 65
    with closing(page.get_textpage()) as text:
        for index in range(text.count_chars()):
            glyph, letter = pdfium.FPDFText_GetTextObject(text, index), chr(pdfium.FPDFText_GetUnicode(text, index))
            needs_ink = unicodedata.category(letter)[0] in "LMNPS" and not _BLANK.match(letter)
            if glyph and needs_ink and not pdfium.FPDFText_HasUnicodeMapError(text, index):
                meanings[addressof(glyph.contents)] += letter
    return meanings
