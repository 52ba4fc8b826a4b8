import re
import unicodedata
from pathlib import Path

import pypdf
import pypdfium2
import pytest

from bookbuilder.base import workers
from bookbuilder.base.errors import BadInput, Refusal
from bookbuilder.catalog import tables
from bookbuilder.config.keys.languages import language
from bookbuilder.config.load import load
from bookbuilder.pipeline.notes import notes
from bookbuilder.plan.design import Wording
from bookbuilder.puzzles.kinds.trail import read_trail

ENGLISH = tables.language("en").phrases
ONE = "chapters: [{count: 1, difficulty: beginner}]\n"
SWEDISH = "title: T\nlanguage: sv\ntext: swedish.yaml\n"


def write(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding=encoding)
    return Path(name)


def listed(err):
    return [set(names.split(", ")) for names in re.findall("printed in English: (.*)", err)]


@pytest.mark.parametrize(
    ("typed", "code", "leftward"),
    [
        ("pt-BR", "pt", False), ("de_DE.UTF-8", "de", False), ("Portuguese (Brazil)", "pt", False),
        ("Polski", "pl", False), ("eng", "en", False), ("ar-EG", "ar", True), ("iw", "he", True),
        ("sv", "sv", False), ("Swedish", "sv", False), ("no", "no", False), ("fil", "fil", False),
        ("ZH_hant_tw", "zh-Hant-TW", False), ("Chinese (Traditional)", "zh-Hant", False),
        ("fa", "fa", True), ("ur-PK", "ur-PK", True), ("yi", "yi", True), ("ckb", "ckb", True),
        ("az", "az", False), ("az-Arab", "az-Arab", True), ("pa-PK", "pa-PK", True),
        ("ur-Latn", "ur-Latn", False), ("tr-Arab", "tr-Arab", True),
    ],
)  # fmt: skip
def test_a_code_gives_the_language_and_its_direction(typed, code, leftward):
    assert (language(typed), tables.language(code).right_to_left) == (code, leftward)


@pytest.mark.parametrize(
    ("typed", "meant"), [("englsh", "English"), ("swedsh", "Swedish"), ("Duetsch", "Deutsch"), ("jp", "ja")]
)
def test_a_slip_is_no_code(typed, meant):
    with pytest.raises(Refusal, match=f"unknown language.*Did you mean {meant}"):
        language(typed)


@pytest.mark.parametrize("code", tables.LANGUAGES)
def test_a_translation_keeps_what_is_in_braces(code):
    for name, phrase in tables.language(code).phrases.items():
        assert set(re.findall("{.*?}", phrase)) == set(re.findall("{.*?}", ENGLISH[name])), name


@pytest.mark.parametrize(
    ("keys", "forms"),
    [
        ("language: pl", {"labirynt": [1], "labirynty": [2, 4, 22, 63, 104], "labiryntów": [5, 12, 14, 21, 100, 113]}),
        ("language: ar", {"متاهتان": [2], "متاهات": [3, 10, 103, 110], "متاهة": [1, 11, 13, 63, 100, 102, 113]}),
        ("language: pl\ntext: {cover_mazes: zagadki}", {"zagadki": [2, 63]}),
    ],
)
def test_the_word_for_mazes_suits_their_number(run, keys, forms):
    words = Wording(load(write("book.yaml", f"title: T\n{keys}\n{ONE}")).printings[0].book, None)
    assert {form: [n for n in counts if words.mazes_after(n) == form] for form, counts in forms.items()} == forms


def test_an_arabic_cover_and_a_note_on_kdp(make, texts):
    keys = "title: T\nlanguage: ar\nfront: []\nchapters: [{count: 3, difficulty: beginner}]\n"
    make(keys + "cover: {ages: 4-8}")
    assert "متاهات" in texts()[0]
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as document:
        cover = document[0].get_textpage()
        four, eight = (cover.get_charbox(cover.get_text_range().index(figure))[0] for figure in "48")
    assert four < eight
    assert pypdf.PdfReader("output/book.pdf").root_object["/ViewerPreferences"]["/Direction"] == "/R2L"
    for printer in ("kdp", "lulu"):
        said = "".join(map(str, notes(load(write("book.yaml", f"{keys}printer: {printer}")))))
        assert ("book.yaml:2: KDP prints no books in Arabic" in said) == (printer == "kdp")


def test_the_note_lists_just_the_phrases_that_the_files_show(make, texts):
    """Were one missed, some English would be left. Were one not printed, its stand-in would not show."""
    book = SWEDISH + f"back: [{'notes, ' * 16}]\n"
    book += "theme: large-print\nprinter: kdp\ncover: {ages: 4-8}\nanswers: separate\nseed: x\nchapters:\n"
    book += "- {count: 1, difficulty: easy, puzzle: {message: 12345}}\n- {count: 1, difficulty: 3, puzzle: {floors: 2}}"

    def printed():
        return " ".join(text for name in ("", "-answers", "-cover") for text in texts(f"output/book{name}.pdf"))

    write("swedish.yaml", "")
    (names,) = listed(make(book).err)
    assert {"cover_text", "floor", "answer_key", "example_words"} <= names
    stand_ins = {name: f"Ж{number}Ж" for number, name in enumerate(sorted(names))} | {"example_words": "ЖУЧОК ЛЯМБА"}
    write("swedish.yaml", "".join(f"{name}: {text}\n" for name, text in stand_ins.items()))
    assert not listed(make(book).err)
    assert not re.findall("[A-Za-z]{2,}", printed())
    assert [name for name, text in stand_ins.items() if text.split()[0] not in printed()] == []


def test_the_note_comes_from_workers_and_each_variant_has_its_own_phrases(make, texts, monkeypatch):
    monkeypatch.setattr(workers, "WORTH_STARTING", 0)
    write("swedish.yaml", "Maze: Labyrint\r\ntime: Tid\r\nname: Namn\r\n", "utf-16")
    write("hungarian.yaml", "text:\n  maze: {number}. labirintus\n")
    variants = "variants: {hu: {language: hu, text: hungarian.yaml}, own: {text: {date: Datum}}}\n"
    err = make(SWEDISH + "layout: worksheets\nanswers: none\n" + variants + ONE, "--jobs", "2").err
    assert [names & {"maze", "name", "date"} for names in listed(err)] == [{"date"}, {"name", "date"}]
    assert "1. labirintus" in texts("output/book-hu.pdf")[0]
    assert {"Labyrint", "Namn", "Datum"} <= set(texts("output/book-own.pdf")[0].split())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("maze: Labyrint\nanswrs: Facit", "swedish.yaml:2: .*Did you mean answers?"),
        ("maze: A\n\nmaze: B", "swedish.yaml:3: maze is already set on line 1"),
        ("maze: A\nrule_avoid: Rör inte dessa:\n", "swedish.yaml:2: .*quotes"),
        ("maze: A\nrule_collect: Samla {antal}", "swedish.yaml:2: .*{antal}.*takes {count}"),
        ("maze: Labyrint #1", "swedish.yaml:1: YAML drops everything"),
        ("- Labyrint", "book.yaml:3: swedish.yaml does not hold phrases"),
        (None, 'book.yaml:3: cannot find or open the file "swedish.yaml"'),
    ],
)
def test_a_fault_in_a_file_of_phrases_has_its_line_and_the_file_is_watched(run, content, message):
    reads = {}
    if content:
        write("swedish.yaml", content)
    with pytest.raises(BadInput, match=f"(?s){message}") as caught:
        load(write("book.yaml", SWEDISH + ONE), (), reads)
    assert len(caught.value.problems) == 1 and Path("swedish.yaml").resolve() in reads


def test_a_starter_has_every_phrase_and_is_not_taken_for_a_config(run):
    assert run("new", "swedish", "--from", "phrases").status == 0
    starter = Path("swedish.yaml").read_text(encoding="utf-8")
    assert re.findall(r"(?m)^(\w+): $", starter) == list(ENGLISH)
    assert all(f"# {phrase}" in starter for phrase in ENGLISH.values())
    write("swedish.yaml", starter.replace("\nchapter: ", "\nchapter: Kapitel"))
    assert run("new", "swedish", "--from", "phrases").status == 2
    write("book.yaml", SWEDISH + ONE)
    assert run("export", ".", "--format", "json", "-j1").status == 0
    assert "Kapitel 1" in Path("output/book.mazes.json").read_text(encoding="utf-8")
    assert "a file of phrases, not a book's config" in run("swedish.yaml").err


def test_phrases_are_listed_beside_the_english(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert re.search(r"(?m)^answers +Answers +Lösungen$", german := run("list", "phrases", "de").out)
    assert run("list", "phrases", "German").out == german
    assert re.search(r"(?m)^answers +Answers$", run("list", "phrases").out)
    assert "Swedish is not built in" in run("list", "phrases", "sv").err
    write("own.yaml", f"rights: {'無断転載を禁じます。' * 5}\nanswers: الحلول\n")
    table = run("list", "phrases", "own.yaml").out
    write("book.yaml", f"title: T\nlanguage: ja\ntext: own.yaml\n{ONE}")
    assert run("list", "phrases", "book.yaml").out == table and re.search(r"Maze +\(not translated\)", table)
    lines = [line for line in table.splitlines() if re.search("[を無転禁ま]|\u200e", line)]
    assert len(lines) > 4 and len({re.search("[^\x00-\x7f]", line).start() for line in lines}) == 1
    assert max(sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line) for line in lines) <= 80


@pytest.mark.parametrize(
    ("typed", "length", "start"),
    [
        ("A to Z", 26, "ABC"),
        ("a to ż", 32, "aąb"),
        ("أ to ي", 28, "أبت"),
        ("あ to ん", 46, "あいう"),
        ("فـراشة", 5, "فرا"),
    ],
)
def test_a_trails_ends_choose_its_alphabet(typed, length, start):
    labels = read_trail({"trail": typed}).labels()
    assert (len(labels), "".join(labels[:3])) == (length, start)


def test_a_quick_sheet_owns_up_to_its_title_and_knows_an_alphabet_that_is_typed_out(run, texts):
    said = run("quick", "language=gl", "seed=1", "puzzle={trail: ABCDEFGHIJKLMNÑOPQRSTUVWXYZ}").err
    assert {"mazes", "rule_trail_alphabet"} <= listed(said)[0]
    assert "Mazes" in (page := texts("output/maze.pdf")[0]) and "Ñ" in page
