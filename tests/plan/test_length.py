"""A book of a set length, and one with no chapter pages."""

import re
from pathlib import Path

import pypdf
import pytest
from PIL import Image

from bookbuilder import build_book, load_config
from bookbuilder.edition.history import Edition
from bookbuilder.pipeline.mazes.counts import with_counts

ONE = "chapters: [{size: 5x6}]"
TWO = "chapters: [{title: Alpha, size: 5x6}, {title: Beta, size: 6x6}]"


def book(keys, chapters=ONE):
    return "\n".join(["title: T", *keys.split("; "), chapters])


def counts(keys, chapters=ONE):
    Path("book.yaml").write_text(book(keys, chapters), encoding="utf-8")
    return [
        chapter.count for chapter in with_counts(load_config("book.yaml"), Edition()).printings[0].book.all_chapters
    ]


def routes(mazes):
    return [maze["solution"] for maze in mazes]


def test_sixteen_pages_with_a_cover_a_dedication_and_a_photo_hold_ten_mazes(make, texts, exported):
    Image.new("RGB", (300, 400), "red").save("us.png")
    make(book("pages: 16; cover: true; front: [{text: For Emma}, {image: us.png}]"))
    pages, mazes = texts(), exported()
    assert len(pages) == 16 and pages[1] == "For Emma"
    assert [maze["page"] for maze in mazes] == list(range(4, 14))
    assert [maze["answer_page"] for maze in mazes] == [14] * 4 + [15] * 4 + [16] * 2
    assert pages[13].startswith("Answers") and "Chapter" not in " ".join(pages)


@pytest.mark.parametrize(
    ("keys", "sheets", "blanks"),
    [
        ("pages: 8; binding: booklet", 4, 0),
        ("pages: 18; printer: ingramspark; trim: 6x9; cover: false", 18, 1),
        ("pages: 9; single_sided: true; theme: large-print", 9, 3),
        ("pages: 5; layout: worksheets", 5, 0),
        ("pages: 6; answers: none; chapter_pages: true", 6, 0),
    ],
)
def test_the_pdf_has_its_length_and_no_needless_blank(make, texts, keys, sheets, blanks):
    make(book(keys, TWO))
    assert (len(texts()), texts().count("")) == (sheets, blanks)


def test_the_room_is_shared_alike_in_every_release_theme_and_printer(run):
    """Counts decide mazes, so these figures may not change."""
    three = "chapters: [{}, {per_page: 4}, {count: 3}]"
    for look in ("theme: classic", "theme: playful; printer: ingramspark; trim: 6x9; language: he"):
        assert counts(f"pages: 24; {look}", three) == [5, 20, 3]
        assert counts(f"pages: 120; {look}", three) == [33, 128, 3]
    assert counts("pages: 16", "chapters: [{puzzle: {quiz: addition}}]") == [10]
    assert counts("pages: 16; answers: separate", TWO) == [8, 7]


@pytest.mark.parametrize("key", ["story: [a, b, c, d, e]", "shape: [heart, star, cat, A, B]", "reroll: [5]"])
def test_a_list_sets_a_least_count(run, key):
    assert counts("pages: 9", f"chapters: [{{}}, {{{key}}}]") == [1, 5]


@pytest.mark.parametrize("key", [f"story: {list('abcdefghijkl')}", "reroll: [12]"])
def test_a_least_count_may_be_over_the_usual_one(run, key):
    assert counts("pages: 20", f"chapters: [{{}}, {{{key}}}]") == [2, 12]


def test_contents_and_bookmarks_need_no_chapter_pages(make, texts):
    make(book("pages: 9; front: [contents]", TWO))
    assert re.findall(r"(Alpha|Beta|Answers) (\d+)", texts()[0]) == [("Alpha", "2"), ("Beta", "5"), ("Answers", "8")]
    pdf = pypdf.PdfReader("output/book.pdf")
    marked = [(item.title, pdf.get_destination_page_number(item) + 1) for item in pdf.outline]
    assert marked == [("Contents", 1), ("Alpha", 2), ("Beta", 5), ("Answers", 8)]


def test_a_climb_spans_its_share_and_every_command_agrees(run, exported):
    mazes = exported(book("pages: 5; variants: {a4: {trim: a4, pages: 6}}", "chapters: [{difficulty: 1 to 3}]"))
    assert [round(maze["rating"]) for maze in mazes] == [1, 2, 3]
    assert [(made.pages, made.mazes) for made in build_book(load_config("book.yaml")).books] == [(5, 3), (6, 3)]
    assert "5 pages, with 3 mazes and 3 answers proved" in run("check", "book.yaml", "--jobs", "1").out


@pytest.mark.parametrize(
    ("keys", "count", "message"),
    [
        ("pages: 10; binding: booklet", 4, "a booklet takes a multiple of 4"),
        ("pages: 6", 9, "6 pages cannot hold 9 mazes"),
        ("pages: 30", 2, "with 2 mazes, the book fills only"),
    ],
)
def test_a_length_that_cannot_be_had_is_refused_with_one_that_can(make, keys, count, message):
    text = book(keys, f"chapters: [{{size: 5x6, count: {count}}}]")
    refusal = make(text, status=2).err
    assert refusal.startswith("book.yaml:2:") and message in refusal
    pages = re.search(r"Write pages: (\d+)\.", refusal)[1]
    assert f"{pages} pages" in make(text, "--set", f"pages={pages}").out
    for most in re.findall(r"Or write count: (\d+) in chapter 1\.", refusal):
        make(text, "--set", f"chapters.1.count={most}")


def test_a_service_takes_no_fewer_than_its_least_and_a_book_no_more_than_its_limit(make):
    assert "KDP takes at least 24" in make(book("pages: 16; printer: kdp"), status=2).err
    assert "over the limit" in make(book("pages: 400; answers: none", "chapters: [{per_page: 6}]"), status=2).err


def test_an_edition_keeps_its_mazes_and_a_published_book_its_counts(make, exported):
    before = routes(exported(book("pages: 8", TWO)))
    assert "left out" in make(book("pages: 6", TWO)).err
    assert routes(exported(book("pages: 8", TWO))) == before
    assert "cannot hold 5 mazes" in make(book("pages: 5; published: true", TWO), status=2).err
    longer = routes(exported(book("pages: 11; published: true", TWO.replace("}]", "}, {size: 6x7}]"))))
    assert len(longer) == 8 and longer[:5] == before


def test_with_no_chapter_pages_a_title_heads_its_first_maze_and_no_answer_is_beside_its_puzzle(make, texts, exported):
    chapters = "chapters: [{title: Alpha, intro: Off we go., size: 5x6, count: 2}, {title: Beta, size: 6x6, count: 2}]"
    make(book("chapter_pages: false; front: []; theme: playful; back: []", chapters))
    pages = texts()
    assert len(pages) == 6
    assert pages[0].startswith("Alpha Off we go.") and "Alpha" not in pages[1] and pages[2].startswith("Beta")
    assert all(maze["answer_page"] > maze["page"] + 1 for maze in exported())


def test_an_owner_is_named_on_both_pages_and_gets_one_if_there_is_none(make, texts):
    owner, chapters = "Maximiliana Josephine Featherstone Ångström", "chapters: [{size: 5x6, count: 1}]"
    make(book(f"owner: {owner}; trim: 5x8; front: [belongs-to, certificate]", chapters))
    assert f"belongs to {owner}" in texts()[0] and f"presented to {owner}" in texts()[2]
    make(book("owner: Emma", chapters))
    assert texts()[2] == "This book belongs to Emma"
