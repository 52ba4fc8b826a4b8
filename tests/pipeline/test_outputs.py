"""What a command does to the files that are already in the output folder."""

import os
from pathlib import Path

import pytest
from PIL import Image

BOOK = "title: T\nchapters: [{count: 2, difficulty: easy}]\n"
SOLD = "title: T\nprinter: kdp\nchapters: [{count: 22, difficulty: beginner}]\n"


def listing(folder="output"):
    return sorted(path.name for path in Path(folder).iterdir() if path.is_file())


@pytest.mark.parametrize(
    ("name", "use", "command"),
    [
        ("a-cover.png", "cover: {art: a-cover.png}", ["preview"]),
        ("a-cover.png", "cover: {art: ./x/../a-cover.png}", ["preview", "--set", "cover.art="]),
        ("a-maze-001.png", "front: [{image: a-maze-001.png}]", ["export", "--format", "png"]),
        ("a.pdf", "variants: {b: {back: [{image: a.pdf}]}}", ["build"]),
    ],
)
def test_no_command_writes_over_a_file_that_the_config_reads(run, name, use, command):
    Image.new("L", (2600, 3400)).save(name, "PNG")
    Path("a.yaml").write_text(
        SOLD.replace("22", "2" if "export" in command else "22").replace(
            "kdp", "home" if "export" in command else "kdp"
        )
        + use
    )
    art = Path(name).read_bytes()
    result = run(*command, "a.yaml", "-o", ".", "--jobs", "1")
    assert result.status == 2 and result.err.startswith(f"a.yaml:4: this names {name}")
    assert (listing("."), Path(name).read_bytes()) == (sorted(["a.yaml", name]), art)


def test_nor_over_one_that_another_config_of_the_command_reads(run):
    Image.new("L", (9, 9)).save("a-pages.png")
    Path("a.yaml").write_text(BOOK)
    Path("b.yaml").write_text(BOOK + "front: [{image: a-pages.png}]\ntheme: unknown")
    assert "b.yaml:3: this names a-pages.png" in run("preview", "a.yaml", "b.yaml", "-o", ".").err


@pytest.mark.parametrize(
    ("before", "after", "left", "moved"),
    [
        ("", "cover: false", ["book.pdf"], ["book-cover.pdf"]),
        ("cover: no\nanswers: separate", "cover: no", ["book.pdf"], ["book-answers.pdf"]),
        ("cover: no\nvolumes: 3", "cover: no\nvolumes: 2", ["book-01.pdf", "book-02.pdf"], ["book-03.pdf"]),
        ("cover: no\nvolumes: 2", "cover: no", ["book.pdf"], ["book-01.pdf", "book-02.pdf"]),
        ("cover: no", "cover: no\nvolumes: 2", ["book-01.pdf", "book-02.pdf"], ["book.pdf"]),
        ("variants: {a4: {trim: a4}}", "", ["book-cover.pdf", "book.pdf"], ["book-a4-cover.pdf", "book-a4.pdf"]),
    ],
)
def test_what_a_build_no_longer_makes_is_set_aside(make, before, after, left, moved):
    make(SOLD + before)
    assert f"Moved {Path('output', moved[0])}" in make(SOLD + after).out
    assert (listing(), listing("output/outdated")) == (left, moved)


def test_so_are_exports_past_the_last_maze_and_none_is_ever_lost(run):
    for count in (3, 2, 3, 2):
        Path("book.yaml").write_text(BOOK.replace("2", str(count)))
        result = run("export", "book.yaml", "--format", "svg")
        assert result.status == 0 and "again" not in result.out
    assert listing() == [f"book-{kind}-00{n}.svg" for kind in ("answer", "maze") for n in (1, 2)]
    assert len(listing("output/outdated")) == 4


def test_many_files_are_counted_and_the_build_says_to_export_them_again(make, run):
    Path("book.yaml").write_text(BOOK.replace("2", "3"))
    assert run("export", "book.yaml", "--format", "svg").status == 0
    said = make(BOOK).out
    assert f"Moved 6 earlier files, such as book-answer-001.svg, to {Path('output/outdated')}: " in said
    assert "Export or preview again" in said


def test_and_exports_and_previews_from_before_the_mazes_changed(make, run, exported):
    exported(BOOK)
    make(BOOK, "--set", "seed=2")
    make(BOOK.replace("T", "Retitled"))
    assert listing() == ["book.mazes.json", "book.pdf"]
    Path("book.yaml").write_text(BOOK.replace("easy", "hard"))
    assert run("preview", "book.yaml").status == run("book.yaml").status == 0
    assert listing() == ["book-difficulty.png", "book-pages.png", "book.pdf"]
    assert listing("output/outdated") == ["book.mazes.json"]


def test_the_users_own_files_and_other_books_stay(make, run):
    make(BOOK + "volumes: 2")
    make(BOOK)
    Path("book-02.yaml").write_text(BOOK)
    assert run("book-02.yaml").status == 0
    own = Image.new("L", (9, 9))
    for name in ("book-cover.pdf", "book-cover.png"):
        own.save(f"output/{name}")
    Path("output/book-final.pdf").write_bytes(Path("output/book.pdf").read_bytes())
    before = listing()
    make(BOOK.replace("easy", "hard"))
    assert listing() == before


def test_the_drafts_of_a_killed_build_are_swept_away_and_those_of_a_running_one_are_not(make):
    make(BOOK)
    for name in (".7-0.part", ".8-0.part"):
        Path("output", name).write_text("%PDF")
    os.utime("output/.7-0.part", (1, 1))
    make(BOOK)
    assert listing() == [".8-0.part", "book.pdf"]
