"""Configs as people type and save them."""

import os
import random
import shutil
import unicodedata
from pathlib import Path

import pytest
from making import EDITIONS

from bookbuilder import load_config
from bookbuilder.base import limits
from bookbuilder.base.bundled import EXAMPLES, examples
from bookbuilder.base.errors import BadInput

CLEAN = """title: Café Mazes
seed: 10
language: he
trim: letter
paper: premium-color
single_sided: true
cover: {color: grey}
chapters:
  - algorithm: hunt-and-kill
    difficulty: easy to hard
    count: 10
    ends: center
  - algorithm: [eller, backtracker]
    size: 12x15
    loops: 0.25
    per_page: 2
"""
QUIZ = "extra_chapters:\n- puzzle:\n    quiz:\n    - {question: A, right: B, wrong: C}\n"


def loaded(tmp_path, data):
    (path := tmp_path / "é b.yaml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_config(path).printings[0].book


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"), CLEAN.encode("utf-16"), "\ufeff".encode("utf-16-be") + CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"), CLEAN.replace("\n", "  \n\n"), CLEAN.rstrip(),
        f"---\n{CLEAN}---\n", unicodedata.normalize("NFD", CLEAN), CLEAN.replace("\n  ", "\n"),
        CLEAN.replace("\n", " # a note\n"),
    ],
    ids=range(11),
)  # fmt: skip
def test_however_it_is_saved(tmp_path, saved):
    assert loaded(tmp_path, saved) == loaded(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("title:", "Title:"), ("single_sided: true", "Single Sided: Yes"),
        ("per_page", "PER-PAGE"), ("count: 10", "count: 010"),
        ("count: 10", "count: '10'"), ("count: 10", "count: 10 #ten"),
        ("seed: 10", 'seed: "010"'), ("hunt-and-kill", "Hunt and Kill"),
        ("hunt-and-kill", "hunt_and_kill"), ("eller,", "Eller's,"),
        ("eller,", "Eller’s algorithm,"), ("backtracker", "recursive backtracker"),
        ("center", "Centre"), ("color: grey", "Colour: gray"), ("premium-color", "colour"), ("letter", '8.5" x 11"'),
        ("letter", "8,5 × 11 in"), ("letter", "US Letter"), ("letter", "8.5x11"), ("letter", "8.5 inches by 11 inches"),
        ("easy to hard", "easy-hard"), ("easy to hard", "[easy, hard]"),
        ("easy to hard", "Easy – Hard"), ("easy to hard", "2 to 4,0"),
        (": he", ": he-IL"), (": he", ": Hebrew"), (": he", ": עברית"),
        ("12x15", "12 × 15"), ("12x15", "[12, 15]"), ("0.25", "25%"),
        ("0.25", "0,25"), ("seed: 10", "seed: 10\nsubtitle:"),
        ("- algorithm: [", "- <<: {count: 10}\n    algorithm: ["),
    ],
)  # fmt: skip
def test_however_it_is_typed(tmp_path, clean, typed):
    assert clean in CLEAN
    assert repr(loaded(tmp_path, CLEAN.replace(clean, typed))) == repr(loaded(tmp_path, CLEAN))


@pytest.mark.parametrize(
    ("language", "encoding", "title"),
    [("en", "cp1252", "Zoë’s Café – 2"), ("pl", "cp1250", "Żółw"), ("'he' # a note", "cp1255", "מבוכים"),
     ("Türkçe", "cp1254", "Işık")],
)  # fmt: skip
def test_a_config_and_its_phrases_may_be_in_the_windows_code_page_of_its_language(tmp_path, language, encoding, title):
    (tmp_path / "own.yaml").write_bytes(f"answers: {title}".encode(encoding))
    text = f"title: {title}\r\nLanguage: {language}\r\ntext: own.yaml\r\nchapters: [count: 1]"
    book = loaded(tmp_path, text.encode(encoding))
    assert book.title == book.text["answers"] == title


@pytest.mark.parametrize("quotes", ["“”", "‘’", "„“", "«»", '“"'])
def test_curly_quotes_round_a_value_are_quotes(tmp_path, quotes):
    text = """title: <Mazes: Book #1>  # a note
seed: 1
pupils: [<Ava>]
chapters:
- {shape: <{name}>, title: <{name}’s Maze, again>}
- shape: {text: <MIA>}
  pictures: {task: <Go, {name}!>}
- puzzle: {message: <YOU ARE #1>}
"""
    curly, straight = (text.replace("<", first).replace(">", last) for first, last in (quotes, '""'))
    assert repr(loaded(tmp_path, curly)) == repr(loaded(tmp_path, straight))


def test_curly_quotes_stay_in_prose_and_inside_a_value(tmp_path):
    book = loaded(tmp_path, "title: “A” and “B”\nseed: “x”\ndedication: “Go on”\nchapters: [story: “Help, help!”]")
    assert (book.title, book.seed, book.dedication) == ("“A” and “B”", "“x”", "“Go on”")
    assert book.chapters[0].story == ("“Help, help!”",)


def test_a_workbook_named_as_the_config_is_pointed_to_pupils(run):
    shutil.copy(Path(__file__).with_name("workbooks") / "register.xlsx", "class.xlsx")
    error = run("class.xlsx").err
    assert "pupils: class.xlsx" in error and error.isascii() and error.count("\n") == 2


@pytest.mark.parametrize("trim", ["21 x 29.7 cm", "210x297mm", "210 x 297", "DIN A4"])
def test_metric_trims(tmp_path, trim):
    assert loaded(tmp_path, CLEAN.replace("letter", trim)).trim == pytest.approx((8.2677, 11.6929), abs=1e-4)


@pytest.mark.parametrize(
    "title",
    ["1984", "No", "1.10", "12:30", "null", "~", "2027-01-31", "007", "C# Mazes", "1e3", r"a\new <b>&amp; {n} %s (x"],
)
def test_a_title_prints_as_typed(make, texts, title):
    make(f"title: {title}\nisbn: 0306406152\nchapters: [{{count: 1}}]")
    assert texts()[0] == title
    assert texts()[1].endswith("ISBN 0306406152")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("titel: T", 1, "Did you mean title?"),
        ("theme: playfull", 1, "Did you mean playful?"),
        ("count: 5", 1, "key of a chapter"),
        ("extra_chapters:\n- count: 1\n  trim: a4", 3, "key of the whole book"),
        ("theme: classic\nTheme: playful", 2, "already set on line 1"),
        ("answers:\n\tper_page: 4", 2, "a tab"),
        ("subtitle: Mazes: The Sequel", 1, "colon inside a value"),
        ("subtitle: *Mazes*", 1, "single quotes"),
        ("subtitle: *Mazes", 1, "single quotes"),
        ("subtitle: &more mazes", 1, "would drop it"),
        ("subtitle: !wow mazes", 1, "single quotes"),
        ("subtitle: [Draft] mazes", 1, "single quotes"),
        ("subtitle: 'Kid's mazes'", 1, "apostrophe twice"),
        ('subtitle: "Mazes', 1, "quotes do not pair"),
        ("subtitle: Mazes #2", 1, "from the # on"),
        ("subtitle: Mazes # 2", 1, "from the # on"),
        ("subtitle: #1 Mazes", 1, "from the # on"),
        ("cover:\n  color: #f00", 2, "from the # on"),
        ("cover: {color: #f00}", 1, "from the # on"),
        ('cover:\n  art: "C:\\new\\art.png"', 2, "single quotes"),
        ('cover:\n  art: "C:\\Users\\me\\x.png"', 2, "single quotes"),
        ('cover:\n  art: "art\\new.svg"', 2, "single quotes"),
        ('pupils: "lists\\tuesday.csv"', 1, "does not stand for itself"),
        ('subtitle: "a\\e[2J"', 1, "control character"),
        ("cover:\n  back_text: Inside\n    - Mazes\n    - Ages: 4 to 8", 4, "Write back_text: |"),
        ("cover: {back_text: For trains, planes and cars}", 1, "a comma ends a value"),
        ("answers: {per_page:4}", 1, "needs a colon and a space"),
        ('cover: {art: "C:\\Users\\me\\x.png"}', 1, "single quotes"),
        ("subtitle: Maya\n author:Grandpa", 2, "part of the text above"),
        ("subtitle: Maya\n author Grandpa", 2, "part of the text above"),
        ("subtitle: ‘Mazes: Book 1", 1, "curly quotes"),
        ("extra_chapters:\n- puzzle:\n    message: YOU ARE #1", 3, "from the # on"),
        ("extra_chapters:\n- puzzle:\n  - trail: ROOM #12", 3, "from the # on"),
        ("extra_chapters:\n- puzzle:\n    quiz:\n    - question: Who wore #9?", 4, "from the # on"),
        ("extra_chapters:\n- puzzle:\n    quiz:\n    - question: What # is next?", 4, "from the # on"),
        ("extra_chapters:\n- puzzle:\n    quiz:\n    - right: Room #9", 4, "from the # on"),
        (f"{QUIZ}    - question: D\n      right: E\n      wrong:\n      - Room #9", 8, "from the # on"),
        ("pupils:\n- Emma #2", 2, "from the # on"),
        ("pupils:\n- name: Emma #2", 2, "from the # on"),
        ("subtitle:\u00a0Maya", 1, "no-break space"),
        ("back:\n  – title: One\n    text: Two", 2, "plain dash"),
        ("thme:", 1, "Did you mean theme?"),
        ("paper: A4", 1, "trim: a4"),
        ("introduction: Hello", 1, "replaces the theme's"),
        ("extra_chapters:\n- shape: heart, star", 2, "[heart, star]"),
        ("trim:a4", 1, "colon and a space"),
        ("answers:\n   place: back\n  per_page: 4", 3, "indent"),
        ("trim: 15 x 21", 1, "inches or centimeters"),
        ("isbn: 978-0-306-40615-8", 1, "check digit is 8, but its other digits give 7"),
        ("printer: lulu\ntrim: 6.5x9", 2, "Lulu makes no paperback of 6.5x9 in"),
        ("printer: lulu\nbinding: hardcover", 2, "printer: kdp"),
        ("printer: ingramspark\npaper: cream", 2, "no cream paper at 8.5x11"),
        ("text: {anwsers: Keys}", 1, "Did you mean answers?"),
        ("front: [title, index]", 1, 'unknown page "index"'),
        ("subtitle: !!python/object/apply:os.mkdir [made]", 1, "starts with !"),
    ],
)
def test_a_problem_has_its_file_line_text_and_remedy(make, text, line, words):
    error = make(f"{text}\ntitle: T\nchapters: [{{count: 1}}]", "-q", status=2).err
    assert error.startswith(f"book.yaml:{line}: ")
    assert error.splitlines()[1].strip() == text.splitlines()[line - 1].strip()
    assert words in error
    assert os.listdir() == ["book.yaml"]


def test_a_dash_too_many_is_pointed_out(make):
    assert "book.yaml:4: this dash starts another chapter" in make("title: T\nchapters:\n- title: A\n- count: 1").err


def test_all_problems_come_at_once(make):
    text = (
        "title: A: B\ntheme: x\nchapters:\n- count: many\n  grid: [hex, cube]\n  colour: red\n- {grid: circle, "
        "algorithm: division}"
    )
    error = make(text, status=2).err
    assert [line.split(":")[1] for line in error.splitlines() if line.startswith("book.yaml")] == list("124567")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "book.yaml:1: this file is empty"),
        (b"# nothing\n", "this file is empty"),
        (b"just words", "not a book's config"),
        (b"PK\x03\x04\x14\0\0\0\x08\0junk", "book.yaml: this file is not plain text\n  Is it"),
        (b"title: T", "the book has no chapters"),
        (b"title: T\nchapters:\n  count: 3", "starts with a dash"),
        (b"#" * (limits.FILE_BYTES + 1), "over the limit of 200,000 bytes"),
        (b"title: " + b"[" * 5000, "nested over the limit"),
        (
            b"a0: &a0 [x]\n" + b"".join(b"a%d: &a%d [%s]\n" % (n + 1, n + 1, b"*a%d," % n * 9) for n in range(9)),
            "with aliases expanded",
        ),
        (b"title: &a [*a]", "single quotes"),
        (b"title: T\nchapters: [{count: 2001}]", "from 1 to 2,000"),
        (b"title: T\nchapters: [{count: 1500}, {count: 1500}]", "over the limit of 2,000 in a book"),
        (b"title: T\nvolumes: 99\nchapters: [{count: 1500}]", "in a series"),
        (b"title: T\nvolumes: 100\nchapters: [{count: 1}]", "from 1 to 99"),
        (b"title: T\nchapters: [{size: 9999x9999}]", "60,000 cells"),
        (b"title: T\nchapters: [{count: " + b"9" * 5000 + b"}]", "not a whole number"),
    ],
    ids=range(16),
)
def test_files_that_are_refused_whole(run, data, words):
    Path("book.yaml").write_bytes(data)
    result = run("book.yaml")
    assert (result.status, os.listdir()) == (2, ["book.yaml"])
    assert words in result.err


def test_paths_are_relative_to_the_config_and_may_be_written_as_on_windows(run):
    Path("mes livres/dessins é").mkdir(parents=True)
    Path("mes livres/dessins é/chat.png").write_bytes((EDITIONS / "format-1/cat.png").read_bytes())
    Path("mes livres/été.yaml").write_text(
        "title: T\nchapters:\n- count: 1\n  shape: {image: dessins é\\chat.png}", encoding="utf-8"
    )
    assert run("mes livres/été.yaml", "-o", "à imprimer").status == 0
    assert os.listdir("à imprimer") == ["été.pdf"]


def test_set_reaches_any_key_and_names_itself_when_wrong(make, texts):
    text = "title: T\nchapters: [{count: 1}, {count: 1}]"
    assert "4 mazes" in make(text, "--set", "chapters.2.count=3", "--set", "Title=No: #1", "--set", "front=[title]").out
    assert texts()[:2] == ["No: #1", ""]
    assert make(text, "--set", "trim=huge", status=2).err.startswith("--set trim=huge: ")
    assert "no item 3" in make(text, "--set", "chapters.3.count=1", status=2).err
    assert "KEY=VALUE" in make(text, "--set", "trim", status=2).err
    assert make(text, "--set", "front=[index]", status=2).err.startswith("--set front=[index]: front: ")
    book = load_config("book.yaml", ["footer=[sample]", "publisher=[Draft]"]).printings[0].book
    assert (book.footer, book.publisher) == ("[sample]", "[Draft]")


def test_a_single_book_is_volume_1(tmp_path):
    assert loaded(tmp_path, "title: Book {volume}\nvolumes: 1\nchapters: [{count: 1}]").title == "Book 1"


def test_the_limit_on_a_series_counts_the_variants_of_every_volume(make):
    volumes = "[{variants: }" + ", {}" * 98 + "]"
    variants = ", ".join(f"v{n}: {{}}" for n in range(limits.VARIANTS))
    text = f"title: T\nvolumes: {volumes}\nvariants: {{{variants}}}\nchapters:\n" + "- {count: 1}\n" * 150
    assert "book.yaml:2: too many volumes and variants" in make(text, status=2).err


def test_a_scenes_two_lists_of_ends_give_no_more_pairs_than_a_book_can_use(tmp_path):
    scene = f"{{start: [{'cat, ' * 499}], finish: [{'fish, ' * 500}]}}"
    [chapter] = loaded(tmp_path, f"title: T\nchapters: [{{scene: {scene}}}]").chapters
    assert len(chapter.scene[0].pairs) == limits.MAZES_IN_BOOK


SMALL = """title: Fuzz
subtitle: More
theme: playful
trim: 6x9in
layout: worksheets
style: {wall_weight: 2, corners: sharp, fill_color: grey}
front: [title, {title: Hi, text: There}, contents]
text: {answers: Keys}
cover: {color: red, picture: cat}
chapters:
  - title: One
    count: 2
    difficulty: beginner to easy
    shape: [none, {text: B}]
    pictures: {start: cat, finish: fish}
    reroll: [1]
    story: [Once, Twice]
    after: [notes]
  - {count: 1, size: 6x7, loops: 0.2, weave: true, per_page: 2, ends: center}
answers: {per_page: 4, place: back}
variants: {big: {trim: a4, layout: book}}
"""
JUNK = [
    *"\t\n:-#*&!'\"[]{},|>%@\\ 0٣²\x00\u2028\u200f💥",
    ": ",
    "- ",
    "\n  ",
    "null",
    "-1",
    "1e9",
    "[]",
    "{}",
    "''",
    "<<: ",
    "? ",
    "---\n",
    "../",
]


@pytest.fixture(scope="module")
def is_a_repeat():
    """Many mutations only spell the same books another way, and those need building only once."""
    seen = set()

    def is_a_repeat():
        try:
            books = repr([(printing.stem, printing.book) for printing in load_config("book.yaml").printings])
        except BadInput:
            return False
        return books in seen or seen.add(books)

    return is_a_repeat


@pytest.mark.parametrize("seed", range(8))
def test_any_mutated_config_builds_or_is_refused(run, is_a_repeat, seed):
    rng, statuses = random.Random(seed), set()
    values = [line.split(": ", 1)[1] for line in SMALL.splitlines() if ": " in line]
    for _ in range(40):
        lines = SMALL.splitlines()
        n = rng.randrange(len(lines))
        at = rng.randrange(len(lines[n]))
        lines[n] = rng.choice([
            lines[n][:at] + rng.choice(JUNK) + lines[n][at:],
            lines[n][:at] + lines[n][at + rng.randint(1, 5) :],
            lines[n].split(": ")[0] + ": " + rng.choice(JUNK + values),
            rng.choice(lines),
            "",
        ])  # fmt: skip
        Path("book.yaml").write_text("\n".join(lines), encoding="utf-8")
        if is_a_repeat():
            statuses.add(0)
            continue
        result = run("book.yaml", "--jobs", "1")
        statuses.add(result.status)
        assert result.status == 0 or result.err.startswith("book.yaml"), lines[n]
    assert statuses == {0, 2}


@pytest.mark.parametrize("name", examples())
def test_examples_saved_by_notepad_are_the_same_books(tmp_path, name):
    text = examples()[name].read_text(encoding="utf-8")
    shutil.copy(EXAMPLES / "class-list.csv", tmp_path)
    assert loaded(tmp_path, text.replace("\n", "\r\n").encode("utf-16")) == loaded(tmp_path, text)


def test_one_slip_on_a_line_is_one_problem(make):
    error = make("title: T\nchapters:\n  - title: A\n\tcount: 3\n", status=2).err
    assert error.count("book.yaml:") == 1 and "a tab" in error


def test_rich_text_is_named_as_such(make):
    error = make("{\\rtf1\\ansi\n\\f0 title: T\\\n}", status=2).err
    assert error.count("book.yaml:") == 1 and "saved as rich text" in error and "Make Plain Text" in error


@pytest.mark.parametrize("start", [" ", "\n    "])
def test_a_list_under_unquoted_back_text_keeps_its_lines(tmp_path, start):
    def back_text(typed):
        (tmp_path / "a.yaml").write_text(f"title: T\nchapters: [{{}}]\ncover:\n  back_text:{typed}\n  ages: 5")
        return load_config(tmp_path / "a.yaml").printings[0].book.cover.back_text

    lines = "Grab your broom!\n    - Forty mazes\n      for {volume}\n    - Answers\n\n    Have fun."
    assert back_text(start + lines) == back_text(f" |\n    {lines}")
    assert back_text(f"{start}Forty mazes\n    for trains") == "Forty mazes for trains"
