"""Fonts as people download them. Each is made here from a few letters of a bundled one."""

import struct
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdf
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from bookbuilder.art.sources import row_of
from bookbuilder.base.bundled import FONTS
from bookbuilder.base.errors import Refusal
from bookbuilder.base.files import OwnFile
from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Document, Sheet
from bookbuilder.marks.text import Type, outlines
from bookbuilder.render.pdf import page_images, pdf
from bookbuilder.typeset.fonts import bundled_font
from bookbuilder.typeset.lines import Typeface
from bookbuilder.typeset.own_fonts import BOLD, REGULAR, own_font
from bookbuilder.typeset.truetype import truetype

ONE = "chapters: [{count: 1, difficulty: beginner}]\n"
LETTERS = " 123HMTaeglosz"
LORA = (FONTS / "Lora_400Regular.ttf").read_bytes()


def saved(font):
    font.save(file := BytesIO())
    return file.getvalue()


@cache
def plain(name="Own-Regular", weight=400, letters=LETTERS, extra=()):
    """A letter that Lora lacks is drawn as its M. `extra` is a contour to add to every glyph."""
    source, glyphs = bundled_font("Lora_400Regular"), []
    for letter in letters:
        number = source.shaper.get_nominal_glyph(ord(letter if letter.isascii() else "M"))
        glyphs.append((source.contours(number) + [list(extra)] * bool(extra), 1000 * source.advance(number)))
    builder = FontBuilder(font=TTFont(BytesIO(truetype(glyphs, 1000, {"psName": name}, letters))))
    builder.setupOS2(usWeightClass=weight, fsType=0)
    builder.font["head"].macStyle = 2 * ("Italic" in name)
    return saved(builder.font)


def postscript():
    font, strings = TTFont(BytesIO(plain())), {}
    for name, glyph in (glyphs := font.getGlyphSet()).items():
        glyph.draw(pen := T2CharStringPen(glyph.width, glyphs))
        strings[name] = pen.getCharString()
    font.ensureDecompiled()
    del font["glyf"], font["loca"]
    builder = FontBuilder(font=font)
    builder.isTTF = False
    builder.setupCFF("Own-Regular", {}, strings, {})
    builder.setupMaxp()
    return saved(font)


def variable():
    """It starts from 100, and is half as wide again at 900."""
    builder = FontBuilder(font=(font := TTFont(BytesIO(plain()))))
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    moves = {}
    for name in font.getGlyphOrder():
        points = [
            *font["glyf"][name].getCoordinates(font["glyf"])[0],
            (0, 0),
            (font["hmtx"][name][0], 0),
            *[(0, 0)] * 2,
        ]
        moves[name] = [TupleVariation({"wght": (0, 1, 1)}, [(x // 2, 0) for x, _ in points])]
    builder.setupGvar(moves)
    return saved(font)


def collection(*fonts):
    together = TTCollection()
    together.fonts = [TTFont(BytesIO(data)) for data in fonts or (plain("Own-Bold", 700), plain())]
    return saved(together)


def web(flavor, data):
    (font := TTFont(BytesIO(data))).flavor = flavor
    return saved(font)


KINDS = {
    "otf": postscript,
    "variable": variable,
    "ttc": collection,
    "woff": lambda: web("woff", postscript()),
    "woff2": lambda: web("woff2", plain()),
}


@pytest.fixture
def own(tmp_path):
    def own(data, name="own.ttf"):
        (tmp_path / name).write_bytes(data)
        return OwnFile(tmp_path / name)

    return own


def ink(marks):
    sheet = Sheet((300, 90), Box(0, 0, 300, 90), marks)
    return np.asarray(next(page_images(pdf(Document([sheet], "T")), 144)).convert("L")) < 128


def set_in(font, text="Hello Mazes"):
    return Type(Typeface((font,), bold=False), 36, 7, 1.2).label(text, Box(0, 0, 300, 90))


def alike(one, other):
    return (one & other).sum() / (one | other).sum()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file_prints_its_own_outlines(own, kind):
    [text] = set_in(own_font(own(KINDS[kind]())))
    assert {run.font.file for run in text.line.runs} == {"own.ttf"}
    assert alike(ink([text]), ink(outlines(text))) > 0.8
    if kind != "variable":
        assert alike(ink([text]), ink(set_in(own_font(own(plain(), "plain.ttf"))))) > 0.95


def test_a_book_in_converted_fonts_can_be_searched_and_passes(make, run, texts, own):
    own(postscript(), "a.otf"), own(web("woff2", variable()), "b.woff2")
    fonts, chapters = "fonts: {heading: a.otf, body: b.woff2}", "chapters: [{count: 12, difficulty: 1}]"
    make(f"title: Hello\nsubtitle: Mazes\n{fonts}\nprinter: ingramspark\ntrim: 6x9\n{chapters}")
    assert texts()[0] == "Hello Mazes"
    assert {font["/BaseFont"][8:] for font in fonts_used()} == {"Own-Regular", "Own-400"}
    assert run("check", "output/book.pdf", "--printer", "ingramspark").status == 0


def test_a_variable_font_takes_the_weight_of_its_role(own):
    path = own(variable())
    widths = [set_in(own_font(path, weight), "M")[0].line.width for weight in (100, REGULAR, BOLD)]
    assert [width / widths[0] for width in widths] == pytest.approx([1, 1 + 3 / 16, 1 + 6 / 16], abs=0.01)


@pytest.mark.parametrize(
    ("language", "weight", "name"),
    [
        ("en", REGULAR, "OwnJP-Regular"),
        ("ja", BOLD, "OwnJP-Bold"),
        ("ko", BOLD, "OwnKR-Regular"),
        ("zh-TW", REGULAR, "OwnTC-Regular"),
    ],
)
def test_a_collection_gives_the_face_that_suits(own, language, weight, name):
    names = ("OwnJP-Italic", "OwnJP-Bold", "OwnJP-Regular", "OwnKR-Regular", "OwnTC-Regular")
    path = own(collection(*(plain(name, 700 if "Bold" in name else 400, "M") for name in names)))
    assert own_font(path, weight, language).face.get_name(6, "en") == name


def test_only_a_lone_east_asian_font_is_thickened_for_headings(own):
    japanese, latin = own(plain(letters="Mあ")), own(plain(), "latin.ttf")
    regular = ink(set_in(own_font(latin), "M")).sum()
    assert ink(set_in(own_font(japanese, BOLD, for_both=True), "M")).sum() > 1.3 * regular
    assert ink(set_in(own_font(japanese, BOLD), "M")).sum() < 1.02 * regular
    assert ink(set_in(own_font(latin, BOLD, for_both=True), "M")).sum() < 1.02 * regular


def test_postscript_letters_make_the_same_shape(own):
    for one, other in zip(row_of("go", own(postscript())), row_of("go", own(plain(), "plain.ttf")), strict=True):
        assert one.symmetric_difference(other).area < 0.02 * one.area


def test_a_very_tall_font_gives_way_only_where_it_has_no_room(make, run, own):
    path = own(plain(extra=(((0, -1200),), ((0, 1200),), ((20, 1200),), ((20, -1200),))))
    make(f"title: Hello\nfonts: own.ttf\ntheme: playful\nfront: [title, how-to-solve, contents]\n{ONE}")
    assert any("+Own" in font["/BaseFont"] for font in fonts_used())
    assert run("check", "output/book.pdf").status == 0
    kind = Type(Typeface((own_font(path),), bold=False), 12, 7, 1.2)
    assert [kind.label("12", Box(0, 0, 50, height))[0].line.runs[0].font.file for height in (40, 14)] == ["own.ttf", ""]
    assert "writing lines" in make("title: T\nchapters: [{shape: {text: M, font: own.ttf}}]", status=2).err


def fonts_used(page=1):
    sheet = pypdf.PdfReader("output/book.pdf").pages[page - 1]
    labels = {operands[0] for operands, operator in sheet.get_contents().operations if operator == b"Tf"}
    return [sheet["/Resources"]["/Font"][label] for label in labels]


def test_own_fonts_are_embedded_and_two_of_one_name_stay_two(make, texts, own):
    own(LORA, "a.ttf"), own(LORA + b"\0\0\0\0", "b.ttf")
    make(f"title: Title\nsubtitle: under\nfonts: {{heading: a.ttf, body: b.ttf}}\n{ONE}")
    names = {font["/BaseFont"] for font in fonts_used()}
    assert len(names) == 2 and all("+Lora-Regular" in name for name in names)
    assert texts()[0] == "Title under"


def without_outlines(data, mend_checksum):
    entry = data.index(b"glyf")
    offset, length = struct.unpack_from(">II", data, entry + 8)
    data = data[:offset] + bytes(length) + data[offset + length :]
    return data[: entry + 4] + bytes(4) + data[entry + 8 :] if mend_checksum else data


def test_letters_that_a_sound_font_leaves_blank_come_from_another(make, own):
    make(f"title: Hello\n{ONE}", "-o", "plain")
    own(without_outlines(LORA, mend_checksum=True))
    make(f"title: Hello\nfonts: own.ttf\n{ONE}")
    one, other = (next(page_images(Path(at, "book.pdf").read_bytes(), 72)) for at in ("plain", "output"))
    assert one.tobytes() == other.tobytes()


@pytest.mark.parametrize("kind", [*KINDS, "ttf"])
def test_part_of_a_font_file_is_refused(own, kind):
    data = KINDS[kind]() if kind in KINDS else LORA
    for size in (10, 40, len(data) // 5, len(data) // 2, len(data) - 9):
        with pytest.raises(Refusal, match="damaged"):
            own_font(own(data[:size]))


def restricted(data):
    table = int.from_bytes(data[data.index(b"OS/2") + 8 :][:4])
    return data[: table + 8] + b"\0\2" + data[table + 10 :]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (restricted, "not to be embedded"),
        (lambda data: data.replace(b"post", b"po\xfft", 1), "damaged"),
        (lambda data: b"", "not a TrueType, OpenType or WOFF font"),
        (lambda data: b"PK\3\4" + data, "zip archive"),
        (lambda data: b"wOF2" + b"\xff" * 60, "unpacks to more than"),
        (lambda data: data.replace(b"glyf", b"CBDT", 1), "no outlines"),
        (lambda data: without_outlines(data, mend_checksum=False), "damaged"),
    ],
)
def test_a_font_that_cannot_be_embedded_says_why(make, own, spoil, why):
    own(spoil(LORA))
    error = make(f"title: T\nfonts: own.ttf\n{ONE}", status=2).err
    assert error.startswith("book.yaml:2: fonts: own.ttf cannot be embedded") and why in error
    assert error.count("book.yaml") == 1


def test_a_missing_character_names_the_font_and_where_to_name_another(make, own):
    own(LORA)
    assert "neither own.ttf nor any built-in font has" in make(f"title: 迷\nfonts: own.ttf\n{ONE}", status=2).err
    assert "font: FILE}" in make("title: T\nchapters: [{shape: {text: 迷}}]", status=2).err
