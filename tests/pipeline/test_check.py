import shutil
from pathlib import Path

import pytest
from pypdf.generic import FloatObject
from spoiling import edit, paint, resave

from bookbuilder import build_book, load_config

BOOK = """
title: Checked
author: A. Writer
seed: 4
printer: kdp
trim: 6x9in
chapters: [{count: 20, size: 4x5}]
"""
SHEETS = "title: Sheets\nlayout: worksheets\ntrim: a5\nchapters: [{count: 3, size: 4x5}]\n"
INTERIOR, COVER = "output/book.pdf", "output/book-cover.pdf"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")
    (folder / "book.yaml").write_text(BOOK)
    build_book(load_config(folder / "book.yaml"), folder / "output")
    return folder


@pytest.fixture
def check(original, run):
    """Runs the command beside a copy of a book for KDP."""
    shutil.copytree(original, ".", dirs_exist_ok=True)
    return lambda *args: run("check", "--jobs", "1", *args)


def test_a_config_has_all_its_files_checked_and_none_written(check):
    Path("book.edition.json").unlink()
    before = {path: path.stat().st_mtime_ns for path in Path().rglob("*")}
    result = check("book.yaml")
    assert (result.status, result.err) == (0, "")
    interior, cover = result.out.splitlines()
    assert interior.startswith(f"{Path(INTERIOR)}: passed for KDP: ")
    assert interior.endswith(" pages, with 20 mazes and 20 answers proved in ink.")
    assert cover.startswith(f"{Path(COVER)}: passed for KDP: a cover, sized for ")
    assert before == {path: path.stat().st_mtime_ns for path in Path().rglob("*")}


def test_a_folder_of_configs_quietly(check):
    result = check(".", "-q")
    assert (result.status, result.out, result.err) == (0, "", "")


def test_a_pdf_alone_is_held_to_the_rules_of_home_and_says_so(check):
    result = check(INTERIOR)
    assert result.status == 0
    assert "passed for an office printer" in result.out
    assert "proved" not in result.out
    assert "--printer" in result.err
    assert check(INTERIOR, "--printer", "KDP").err == ""


@pytest.mark.parametrize(
    ("content", "printer", "rule"),
    [
        ("0 G 0.1 w 150 300 m 250 300 l S", "kdp", "thinnest-line"),
        ("0 0 0 rg 150 300 50 50 re f", "ingramspark", "rgb-black"),
        ("0 g 21 300 20 20 re f", "kdp", "gutter"),
    ],
    ids=["a hairline", "RGB black", "ink in the gutter"],
)
def test_a_finding_of_the_preflight(check, content, printer, rule):
    paint(INTERIOR, 1, content)
    result = check(INTERIOR, "--printer", printer)
    assert (result.status, result.out) == (1, "")
    assert any(
        line.startswith(f"{Path(INTERIOR)}: page 1: ") and line.endswith(f"[{rule}]")
        for line in result.err.splitlines()
    ), result.err


def test_a_finding_in_ink_needs_the_book(check):
    paint(INTERIOR, 8, "1 g 150 250 150 150 re f")
    assert check(INTERIOR, "--printer", "kdp").status == 0
    result = check(INTERIOR, "--book", "book.yaml")
    assert result.status == 1
    assert result.err.startswith(f"{Path(INTERIOR)}: page 8: maze ")
    assert "[wall-missing]" in result.err
    assert "build it again" in result.err


def test_the_printer_named_overrides_the_books(check):
    result = check(INTERIOR, "--book", "book.yaml", "--printer", "home")
    assert "passed for an office printer" in result.out
    assert "20 mazes" in result.out


def test_a_flood_is_capped(check):
    result = check(INTERIOR, "--book", "book.yaml", "--set", "chapters.1.size=5x6")
    assert result.status == 1
    assert result.err.count("[wall-missing]") == 5
    assert "35 more of wall-missing" in result.err


def test_two_cores_find_what_one_does(check):
    paint(INTERIOR, 8, "1 g 150 250 150 150 re f 0 g 0 0 20 20 re f")
    paint(INTERIOR, 3, "0 G 0.1 w 150 300 m 250 300 l S")
    one, two = (check("book.yaml", "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert all(f"[{rule}]" in two.err for rule in ("thinnest-line", "margin", "wall-missing"))


def test_two_cores_notice_that_the_config_has_moved_on(check):
    result = check("book.yaml", "--set", "title=Fixed", "--jobs", 2)
    assert (result.status, result.err.count("is not what book.yaml builds now")) == (0, 2)


def test_a_page_count_that_is_not_the_plans(check):
    edit(INTERIOR, lambda pdf: pdf.pages.__delitem__(slice(24, None)))
    result = check(INTERIOR, "--book", "book.yaml")
    assert result.status == 1
    assert "whole file: 24 pages; the config makes " in result.err


def widen(pdf):
    for name in ("/MediaBox", "/BleedBox", "/TrimBox"):
        box = pdf.pages[0][name]
        box[2] = FloatObject(box[2] + 2)


def test_a_cover_is_measured_against_the_interior_beside_it_or_named_or_planned(check):
    assert "sized for" in check(COVER, "--printer", "kdp").out
    edit(COVER, widen)
    assert "[cover-size]" in check(COVER, "--printer", "kdp").err
    Path(COVER).rename("wrap.pdf")
    assert "its size not checked" in check("wrap.pdf", "--printer", "kdp").out
    both = check("wrap.pdf", INTERIOR, "--printer", "kdp")
    assert (both.status, both.out.count("passed"), both.err.count("[cover-size]")) == (1, 1, 1)
    assert "[cover-size]" in check("wrap.pdf", "--book", "book.yaml").err


def test_a_cover_with_a_spine_of_the_users_own(make, run):
    make(BOOK, "--set", "cover.spine=0.3in")
    assert run("check", COVER, "--book", "book.yaml", "--set", "cover.spine=0.3in").status == 0
    assert run("check", COVER, "--book", "book.yaml").status == 1


def test_a_hardcover_is_known_by_its_size(make, run):
    make(BOOK, "--set", "binding=hardcover", "--set", "single_sided=true", "--set", "chapters.1.count=35")
    assert run("check", COVER, "--printer", "kdp").status == 0


def test_a_renamed_file_that_was_saved_again(check):
    resave(INTERIOR, "edited.pdf")
    result = check("edited.pdf", "--book", "book")  # as for a build, .yaml may be left off
    assert result.status == 0, result.err
    assert "20 mazes and 20 answers" in result.out


def test_a_key_is_for_an_office_printer(make, run):
    make(BOOK, "--set", "answers=separate", "--set", "bleed=true")
    result = run("check", "book.yaml", "--set", "answers=separate", "--set", "bleed=true")
    assert result.status == 0, result.err
    assert "book-answers.pdf: passed for an office printer: a key of " in result.out


def test_a_renamed_key_is_known_by_its_length(make, run):
    make(SHEETS)
    Path("output/book-answers.pdf").rename("teacher.pdf")
    assert "with 3 answers proved" in run("check", "teacher.pdf", "--book", "book.yaml").out


def test_a_series_is_told_apart_by_file_names(make, run):
    make(SHEETS + "volumes: 2\nvariants: {folded: {binding: booklet, trim: a4}}", "-o", "print")
    result = run("check", "book.yaml", "-o", "print")
    assert (result.status, result.out.count("passed")) == (0, 8), result.err
    shutil.copy("print/book-01.pdf", "book-02.pdf")
    assert run("check", "book-02.pdf", "--book", "book.yaml").status == 1
    Path("book-02.pdf").rename("final.pdf")
    result = run("check", "final.pdf", "--book", "book.yaml")
    assert result.status == 2
    assert "Name it as the build did: book-01.pdf, " in result.err


def test_a_file_that_was_not_built(check):
    Path(INTERIOR).unlink()
    result = check("book.yaml")
    assert result.status == 2
    assert result.err.startswith(f"{Path(INTERIOR)}: there is no such file")
    assert "that book.yaml builds\n  Build the book first" in result.err
    assert "a cover" in result.out


def test_bad_files_get_messages_and_do_not_stop_the_rest(check):
    Path("cut.pdf").write_bytes(Path(INTERIOR).read_bytes()[:9000])
    edit(INTERIOR, lambda pdf: pdf.encrypt("secret", algorithm="RC4-128"), "locked.pdf")
    Path("bad.yaml").write_text("title: Bad")
    Path("empty").mkdir()
    result = check("cut.pdf", "locked.pdf", "absent.pdf", "bad.yaml", "empty", INTERIOR, "--printer", "kdp")
    assert (result.status, result.out.count("passed")) == (2, 1)
    for message in (
        "cut.pdf: the file is damaged",
        "locked.pdf: the file is encrypted",
        "absent.pdf: ",
        "bad.yaml:",
        "empty: ",
    ):
        assert message in result.err
    result = check("cut.pdf", COVER, "--book", "book.yaml")
    assert (result.status, result.out.count("passed")) == (2, 1)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([INTERIOR, "--printer", "lullu"], "Did you mean lulu?"),
        ([INTERIOR, "--set", "printer=kdp"], "there is no config to change"),
        (["book.yaml", "--book", "book.yaml"], "none is named"),
        ([INTERIOR, "--book", "absent.yaml"], "absent.yaml: there is no such file"),
    ],
)
def test_options_that_make_no_sense(check, args, message):
    result = check(*args)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
