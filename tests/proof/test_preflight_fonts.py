"""Fonts that are embedded, and still would not print."""

import struct
from io import BytesIO

import pytest
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from sample_pdf import FONT, Sample, brief
from uharfbuzz import Face, Font

from bookbuilder.catalog.printers import HOME
from bookbuilder.proof.examination import preflight
from bookbuilder.proof.reading.document import opened

WHOLE = FONT.read_bytes()


def glyph(letter):
    return Font(Face(WHOLE)).get_nominal_glyph(ord(letter))


def without(letters):
    """A font that is whole, with no contours in some glyphs."""

    def table(tag):
        return struct.unpack_from(">I", WHOLE, WHOLE.index(tag) + 8)[0]

    data, (entry, step) = bytearray(WHOLE), (">I", 1) if WHOLE[table(b"head") + 51] else (">H", 2)
    for letter in letters:
        [offset] = struct.unpack_from(entry, WHOLE, table(b"loca") + glyph(letter) * struct.calcsize(entry))
        struct.pack_into("10x", data, table(b"glyf") + offset * step)
    return bytes(data)


def by_glyph(book, program, text, meanings=True):
    """Sets a text on page 1 in a composite font, as the builder does."""
    codes = {letter: f"{glyph(letter) or glyph(' '):04x}" for letter in text}
    pairs = " ".join(f"<{code}> <{ord(letter):04x}>" for letter, code in codes.items())
    table = book.stream(f"begincmap {len(codes)} beginbfchar {pairs} endbfchar endcmap".encode())
    descriptor = f"/FontDescriptor << /FontName /Noto /Flags 4 /FontFile2 {book.stream(program).idnum} 0 R >>"
    part = f"<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Noto /CIDToGIDMap /Identity {descriptor} >>"
    keys = f"/Encoding /Identity-H /DescendantFonts [{part}]" + f" /ToUnicode {table.idnum} 0 R" * meanings
    book.name("Font", C=f"<< /Type /Font /Subtype /Type0 /BaseFont /Noto {keys} >>")
    return book.replace(1, f"BT /C 9 Tf 99 99 Td <{''.join(map(codes.get, text))}> Tj ET")


@pytest.mark.parametrize(
    "program",
    [WHOLE[: len(WHOLE) // 2], WHOLE[:-9], WHOLE[:20], b"", b"no font at all"],
    ids=["half", "nearly all", "a header", "empty", "junk"],
)
def test_a_program_that_is_cut_short_or_unreadable(tmp_path, program):
    found = [(1, "broken-font", "Noto cut short or unreadable")]
    assert Sample(2).font(program).findings(tmp_path, HOME) == found
    assert by_glyph(Sample(2), program, "Hello").findings(tmp_path, HOME) == found


def test_letters_with_no_outline_are_found_on_the_pages_that_use_them(tmp_path):
    book = Sample(3).font(without("elo"))
    book.replace(1, "BT /F 9 Tf 99 99 Td [(Hel) 9 (lo you)] TJ ET").replace(3, "BT /F 9 Tf 99 99 Td (Hi) Tj ET")
    assert book.findings(tmp_path, HOME) == [
        (1, "broken-font", 'Noto with no outline for "elo"'),
        (2, "broken-font", 'Noto with no outline for "e"'),
    ]
    assert by_glyph(Sample(2), without("eש"), "Hello שלום").findings(tmp_path, HOME) == [
        (1, "broken-font", 'Noto with no outline for "eש"')
    ]


@pytest.mark.parametrize("blank", [" ", "\xa0", "\u200d", "\u2060", "\ufe0f", "\u034f"], ids=ascii)
def test_what_is_meant_to_be_blank_passes(tmp_path, blank):
    assert by_glyph(Sample(2), WHOLE, f"a{blank}b").findings(tmp_path, HOME) == []


def test_a_blank_glyph_of_unknown_meaning_passes(tmp_path):
    assert by_glyph(Sample(2), without("שלום"), "a שלום", meanings=False).findings(tmp_path, HOME) == []


def test_invisible_text_and_type_3_pass(tmp_path):
    book = Sample(1, body="BT /F 9 Tf 3 Tr 99 99 Td (Hello) Tj ET").font(b"no font at all")
    drawings = f"/CharProcs << /a {book.stream(b'500 0 d0').idnum} 0 R >> /Encoding << /Differences [97 /a] >>"
    book.name("Font", T=f"<< /Type /Font /Subtype /Type3 /FontMatrix [0.001 0 0 0.001 0 0] {drawings} >>")
    assert book.draw(1, "BT /T 9 Tf 0 Tr 99 99 Td (a) Tj ET").findings(tmp_path, HOME) == []


@pytest.mark.parametrize("lost", ["", "elo"])
def test_a_subset_from_another_program(tmp_path, lost):
    registerFont(font := TTFont(f"lost {lost}", BytesIO(without(lost))))
    canvas = Canvas(str(tmp_path / "other.pdf"), initialFontName=font.fontName)
    canvas.drawString(99, 99, "Hello,\xa0wörld שלום")
    canvas.save()
    font.unregister()
    with opened(tmp_path / "other.pdf") as doc:
        found = [measured.partition(" ")[2] for _, _, measured in brief(preflight(doc, HOME))]
    assert found == (['with no outline for "elo"'] if lost else [])
