import struct
import unicodedata
from pathlib import Path

import pypdf
import pytest

from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog import tables
from bookbuilder.catalog.pictures import SETS, task_key
from bookbuilder.typeset.fonts import bundled_font
from bookbuilder.typeset.lines import Typeface

ENGLISH = tables.language("en").phrases
ONE = "chapters: [{count: 1, difficulty: beginner}]\n"


def printed(page=1):
    """Each line of a page, glyph by glyph from left to right, with its type size."""
    lines = []
    sheet = pypdf.PdfReader("output/book.pdf").pages[page - 1]
    for operands, operator in sheet.get_contents().operations:
        if operator == b"BT":
            lines.append(["", 0])
        elif operator == b"Tf":
            table = sheet["/Resources"]["/Font"][operands[0]]["/ToUnicode"].get_data().decode()
            entries = [line.split() for line in table.splitlines() if line[0] == "<"]
            meaning = {int(code[1:-1], 16): bytes.fromhex(text[1:-1]).decode("utf-16-be") for code, text in entries}
            lines[-1][1] = float(operands[1])
        elif operator == b"TJ":
            codes = b"".join(part.original_bytes for part in operands[0] if isinstance(part, str | bytes))
            lines[-1][0] += "".join(meaning[code] for (code,) in struct.iter_unpack(">H", codes))
    return lines


def test_english_has_a_phrase_for_every_picture_pair_and_algorithm():
    tasks = {task_key(*pair) for pairs in SETS.values() for pair in pairs}
    assert len(tasks) >= 30
    assert tasks | {"intro_" + name.replace("-", "_") for name in ALGORITHMS} <= ENGLISH.keys()


@pytest.mark.parametrize("code", tables.LANGUAGES)
def test_no_phrase_is_missing_and_each_themes_own_fonts_print_them_all(code):
    phrases = tables.language(code).phrases
    assert phrases.keys() == ENGLISH.keys()
    assert code == "en" or not [key for key, text in phrases.items() if " " in text and text == ENGLISH[key]]
    for theme in map(tables.theme, tables.THEMES):
        plain = ["NotoSansHebrew_400Regular", "NotoSansArabic_400Regular"] * theme.body_fonts[0].startswith("Noto")
        for fonts in (theme.heading_fonts, theme.label_fonts, theme.body_fonts, theme.note_fonts):
            own = set().union(*(bundled_font(name).characters for name in [*fonts, *plain]))
            assert set("".join(phrases.values())) <= own


@pytest.mark.parametrize("code", tables.LANGUAGES)
@pytest.mark.parametrize("theme", tables.THEMES)
def test_every_page_fits_a_small_trim_in_every_language(make, run, texts, code, theme):
    every = "[title, copyright, belongs-to, how-to-solve, contents, tracker, certificate, notes, draw-your-own]"
    make(
        f"title: T\nlanguage: {code}\ntheme: {theme}\ntrim: 5x8\ncover: true\nfront: {every}\nchapters: "
        f"[{{count: 1, intro: auto, difficulty: 1}}]"
    )
    assert run("check", "output/book.pdf").status == 0
    assert ("Answer" in " ".join(texts())) == (code == "en")


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize(
    ("typed", "left_to_right"),
    [
        ("אבג 123 דה", "הד 123 גבא"),
        ("אב (גד) ה", "ה (דג) בא"),
        ("אב Big Maze גד!", "!דג Big Maze בא"),
        ("سم 12 من", "نم 12 مس"),
        ("אב 🧑‍🚀", "🧑‍🚀 בא"),
    ],
)
def test_right_to_left_text_is_in_visual_order(make, language, typed, left_to_right):
    make(f"title: T\nsubtitle: {typed}\nlanguage: {language}\n{ONE}")
    assert printed()[1][0] == left_to_right


def test_wrapped_hebrew_starts_at_the_top_right(make):
    make(f"title: T\nfront: [{{title: T, text: {' '.join(['אב'] + ['גגגגגג'] * 40 + ['דה'])}}}]\n{ONE}")
    lines = [text for text, _ in printed()[2:]]
    assert len(lines) > 2 and lines[0].endswith("בא") and lines[-1].startswith("הד")


def test_vowel_points_sit_under_their_own_letters():
    [(font, glyphs)] = Typeface((), bold=False).line("אָבג").runs
    spans = {g.text: (g.x + font.ink(g.id).left, g.x + font.ink(g.id).right) for g in glyphs}
    assert spans["א"][0] < spans["\u05b8"][0] < spans["\u05b8"][1] < spans["א"][1]


def test_arabic_letters_join():
    face = Typeface((), bold=False)
    alone = {glyph.id for glyph in face.line("م").runs[0].glyphs}
    assert len({glyph.id for glyph in face.line("ممم").runs[0].glyphs} - alone) == 3


def test_decomposed_accents_print_as_composed_ones(make):
    make(text := f"title: Mê cung kỳ diệu\nauthor: İğdır\n{ONE}")
    composed = Path("output/book.pdf").read_bytes()
    Path("book.edition.json").unlink()
    make(unicodedata.normalize("NFD", text))
    assert Path("output/book.pdf").read_bytes() == composed


def test_other_bundled_fonts_fill_in(make):
    make(f"title: Ж Λαβ 🚀\ntheme: playful\n{ONE}")
    assert printed()[0][0] == "Ж Λαβ 🚀"


def test_a_character_that_no_font_has_is_refused(make):
    error = make("title: T\nchapters:\n- title: Mazes 迷\n  count: 1", status=2).err
    assert error.startswith("book.yaml:3: no font has the character 迷 (U+8FF7")
    assert "fonts key" in error


def test_a_title_of_invisible_characters_does_not_crash(make):
    make('title: "\\u200b"\nprinter: lulu\nchapters: [{count: 30, difficulty: 1}]')
    assert printed() == []


def test_text_overrides_a_phrase_as_typed(make, texts):
    make(f"title: T\ntext: {{Answer on page: 'Key {{n}} at', maze: Puzzle}}\n{ONE}")
    assert "Puzzle 1 Beginner Time Key {n} at 6" in texts()[3]


def test_long_text_shrinks_and_wraps_and_then_is_refused(make, run):
    make(f"title: {'Labyrinthine ' * 60}{'w' * 300}\ntrim: 5x8\n{ONE}")
    assert 7 <= min(size for _, size in printed()) < 20
    assert "".join(text for text, _ in printed()).replace(" ", "") == "Labyrinthine" * 60 + "w" * 300
    assert run("check", "output/book.pdf").status == 0
    error = make(
        f"title: T\nchapters:\n- count: 1\n  pictures: {{start: cat, finish: dog, task: {'word ' * 990}}}\ntrim: 5x8",
        status=2,
    ).err
    assert error.startswith("book.yaml:4: ") and "this task of 990 words leaves too little room" in error


def test_each_script_is_shaped_by_its_own_rules():
    face = Typeface(("Baloo2_800ExtraBold",), bold=True)
    alone, mixed = (face.line(text).runs[-1] for text in ("किताब शिक्षक", "ABC किताब शिक्षक"))
    assert [glyph.id for glyph in mixed.glyphs] == [glyph.id for glyph in alone.glyphs]
    assert [glyph.text for glyph in mixed.glyphs] == ["कि", "ता", "ब", " ", "शि", "क्ष", "क"]


def test_hindi_arabic_and_symbols_copy_out_as_typed(make, run, texts):
    lines = ["ABC बच्चों के लिए किताब", "متاهات في الغابة", "★ ☆ ✓ → ← ● ☐ ♪ ☑ ✗ ≤ ①"]
    make(f"title: {lines[0]}\nsubtitle: {lines[1]}\nauthor: {lines[2]}\n{ONE}")
    assert texts()[0] == " ".join(lines)
    assert run("check", "output/book.pdf").status == 0


@pytest.mark.parametrize("bold", [False, True])
def test_symbols_stand_level_with_capitals(bold):
    face = Typeface((), bold)
    for symbol in "★☆✓→←●☐♪☑":
        assert face.line(symbol).ink.center[1] == pytest.approx(face.line("H").ink.center[1], abs=0.1)


def test_text_that_belongs_together_has_one_size(make):
    chapters = f"[{{title: Kurz, count: 1, difficulty: 1}}, {{title: {'Sehr lang ' * 12}, count: 1, difficulty: 1}}]"
    make(f"title: T\nlanguage: de\ntheme: playful\ntrim: a5\nfront: [how-to-solve, contents]\nchapters: {chapters}")
    steps = [size for text, size in printed(1)[1:-2] if not text.isdigit()]
    assert len(steps) > 5 and len(set(steps)) == 1
    assert len({size for text, size in printed(2)[1:] if not text.isdigit()}) == 1


def test_a_pages_title_keeps_its_line_breaks_and_its_size(make):
    make(f"title: T\nfront:\n- {{title: One, text: x}}\n- text: x\n  title: |\n    One\n    Two\n    Three\n{ONE}")
    size = printed(1)[0][1]
    assert printed(2)[:3] == [["One", size], ["Two", size], ["Three", size]]


def test_a_text_takes_the_whole_width_of_its_page_before_it_shrinks(make):
    make(f"title: T\ntrim: 11x8.5\nfront: [{{title: T, text: x}}, {{title: T, text: {'some words ' * 180}}}]\n{ONE}")
    assert {size for _, size in printed(2)[2:]} == {printed(1)[2][1]}
