"""The seller's line, a worksheet's title, and names on their lines."""

from pathlib import Path

import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageOps

from bookbuilder.catalog import tables

FOOTER = "© Maple Street Printables, for one classroom only"
LONG_NAME = "Pablo Diego José Francisco de Paula Juan Nepomuceno Ruiz"


def lowest_band(page):
    """The text of the lowest rows of ink that blank paper parts from the rest, and their height above the edge."""
    rows = ImageOps.invert(page.render(scale=1, grayscale=True).to_pil().convert("L")).getprojection()[1][::-1]
    bottom = rows.index(1)
    top = next(y for y in range(bottom, len(rows)) if not any(rows[y : y + 3]))
    return " ".join(page.get_textpage().get_text_bounded(0, bottom, page.get_width(), top).split()), bottom


@pytest.mark.parametrize("theme", tables.THEMES)
def test_the_footer_stands_alone_at_the_foot_of_every_sheet(make, theme):
    make(
        f"title: T\ntheme: {theme}\nfooter: {FOOTER}\nfront: [title, copyright]\nback: [notes]\nanswers: separate\n"
        "chapters: [{count: 2, size: 6x7}]"
    )
    for name, inked in (("book", range(6)), ("book-answers", [0])):
        with pypdfium2.PdfDocument(Path(f"output/{name}.pdf").read_bytes()) as pdf:
            for text, height in (lowest_band(pdf[n]) for n in inked):
                assert text == FOOTER and height > 36


def test_a_long_footer_wraps_and_an_endless_one_is_refused(make, texts):
    sheet = "title: T\nlayout: worksheets\nchapters: [{count: 1, size: 5x5}]\nfooter: "
    make(sheet + f"{FOOTER}, www.example.com. " * 6)
    assert texts()[0].count(FOOTER) == texts("output/book-answers.pdf")[0].count(FOOTER) == 6
    assert len(pypdf.PdfReader("output/book.pdf").pages[0].annotations) == 6
    assert "book.yaml:4: the footer would take" in make(sheet + f"{FOOTER}. " * 30, status=2).err


def test_each_worksheet_has_its_chapters_title(make, texts):
    make("title: Class\nlayout: worksheets\nchapters: [{title: Autumn, count: 2, size: 5x5}, {count: 1, size: 5x5}]")
    assert texts() == ["Class Name Date Autumn Maze 1", "Class Name Date Autumn Maze 2", "Class Name Date Maze 3"]


def test_a_title_gives_way_to_a_maze_that_needs_its_room(make, texts):
    make("title: Class\nlayout: worksheets\ntheme: large-print\nchapters: [{title: Autumn, count: 1, size: 20x34}]")
    assert texts()[0].startswith("Class · Autumn Name Date Maze 1")


@pytest.mark.parametrize("theme", tables.THEMES)
def test_a_pupils_name_is_whole_on_the_sheet_and_in_the_key(make, texts, theme):
    names = ["Zoë", LONG_NAME]
    make(f"title: T\npupils: {names}\ntheme: {theme}\nchapters: [{{count: 2, per_page: 2, size: 5x4}}]")
    key = " ".join(texts("output/book-answers.pdf"))
    for name, sheet, first in zip(names, texts(), (1, 3), strict=True):
        assert f"Name {name}" in sheet
        assert f"{name} Maze {first}" in key and f"{name} Maze {first + 1}" in key


def test_a_picture_under_a_maze_keeps_clear_of_the_footer(make):
    red = Image.new("RGBA", (200, 200), "red")
    red.paste((0, 0, 0, 0), (80, 80, 120, 120))  # with nothing clear in it, it would be framed as a photograph
    red.save("red.png")
    make(
        f"title: T\nlayout: worksheets\ntheme: playful\nfooter: {FOOTER}\n"
        "chapters: [{count: 1, difficulty: easy, pictures: {finish: red.png}}]"
    )
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as pdf:
        page = pdf[0]
        [picture] = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        text = page.get_textpage()
        top = text.get_charbox(text.search("Maple").get_next()[0])[3]
        assert 14 < picture.get_bounds()[1] - top < 30
