"""Bare pages, large sheets, tiles and captions, as the finished PDF has them."""

from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops
from pypdf import PdfReader, PdfWriter

from bookbuilder.catalog.cutting import cutting_of
from bookbuilder.catalog.printers import TRIMS
from bookbuilder.pipeline.open_book import OpenBook

pytestmark = pytest.mark.usefixtures("shared_mazes")
HEAD = "title: Party Time\nseed: 1\n"
BARE = HEAD + "layout: bare\n"
ONE = "chapters: [{count: 1, difficulty: easy, pictures: {start: cat, task: Find the way home.}}]\n"
FINE = 4  # pixels to a point


def pages(path="output/book.pdf"):
    return pypdfium2.PdfDocument(Path(path).read_bytes())


def sizes(path="output/book.pdf"):
    return [tuple(round(side) for side in page.get_size()) for page in pages(path)]


def plan(text):
    (book := OpenBook(Path("book.yaml"))).read(text)
    assert not book.problems()
    return book.plan()


@pytest.mark.parametrize("theme", ["classic", "playful", "large-print"])
def test_a_bare_page_has_only_its_task_and_its_maze_takes_the_room(make, texts, theme):
    said = make(f"{BARE}theme: {theme}\nfront: [title]\n{ONE}").err
    [page], [key] = texts(), texts("output/book-answers.pdf")
    assert page.replace("Start", "").replace("Finish", "").strip() == "Find the way home."
    assert "Find the way home." in key and "bare pages print no front" in said
    bare, sheet = (plan(f"{HEAD}layout: {one}\ntheme: {theme}\n{ONE}").pages[0] for one in ("bare", "worksheets"))
    assert bare.slots[0].frame.height > sheet.slots[0].frame.height + 50


def test_placemats_have_their_pupils_names_or_a_note_says_so(make, texts):
    text = BARE + "pupils: [Ava, Bo]\nfront: [title]\nchapters: [{difficulty: 1, pictures: {task: 'Go, %s!'}}]"
    assert "no line for a pupil's name" not in make(text % "{name}").err
    assert texts() == ["Go, Ava!", "Go, Bo!"]
    assert "no line for a pupil's name" in make(text % "team").err


def test_a_poster_is_a_page_enlarged_with_the_same_maze(make, exported):
    heights, mazes = [], []
    for trim in ("tabloid", "22x34in"):
        mazes += exported(f"{BARE}trim: {trim}\n{ONE}")
        make(f"{BARE}trim: {trim}\n{ONE}")
        _, bottom, _, top = pages()[0].get_textpage().get_charbox(0)
        heights.append(top - bottom)
    assert sizes() == [(22 * 72, 34 * 72)] and heights[1] == pytest.approx(2 * heights[0], 0.01)
    assert mazes[0]["passages"] == mazes[1]["passages"]
    assert mazes[1]["cells"][0] == pytest.approx([2 * n for n in mazes[0]["cells"][0]], abs=0.1)


def test_a_fine_maze_is_enlarged_less_and_lengths_in_the_config_stay_true(run):
    head = BARE + "trim: a2\nanswers: none\nchapters:\n- {count: 1, "
    usual, fine = (plan(head + keys) for keys in ("size: 9x9, style: {wall_weight: 4}}", "size: 130x4}"))
    assert usual.design.page.zoom > 1.7 > 1.3 > fine.design.page.zoom
    assert usual.entries[0].order.style.wall_weight * usual.design.page.zoom == pytest.approx(4)
    assert plan(head + "difficulty: first, road: {width: 9mm}}").design.page.zoom == 1


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("trim: 20x49in", "4x4in to 48x48in"),
        ("tiles: a4\nprinter: kdp", "KDP prints whole pages"),
        ("tiles: a4\nbinding: booklet", "a booklet is folded"),
        ("tiles: a3", "letter"),
        ("front: [{caption: Hello}]", "this caption has no image"),
    ],
)
def test_what_cannot_be_printed_is_refused(make, keys, said):
    assert said in make(f"{HEAD}{keys}\n{ONE}", status=2).err


@pytest.mark.parametrize(
    ("poster", "paper", "count", "is_upright"),
    [(TRIMS["a2"], "a4", 8, False), ((24, 36), "letter", 16, True), ((17, 11), "letter", 4, False)],
)
def test_tiles_take_the_fewest_sheets(poster, paper, count, is_upright):
    cutting = cutting_of(poster, TRIMS[paper])
    assert (len(cutting.pieces), cutting.sheet.width < cutting.sheet.height) == (count, is_upright)


def test_a_page_that_fits_a_sheet_is_left_whole(make):
    make(f"{BARE}trim: a4 landscape\ntiles: a4\n{ONE}")
    assert sizes() == [(842, 595)]


def marked_piece(page):
    """The part of a sheet within its dashed lines and its ticks: left, top, right, bottom."""
    lines = [one.get_bounds() for one in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=1)]
    upright = [(left + right) / 2 for left, bottom, right, top in lines if right - left < 2 < top - bottom]
    level = [(bottom + top) / 2 for left, bottom, right, top in lines if top - bottom < 2 < right - left]
    dashed = 0.9  # a cut line runs so far outside; a tick has a twin at the other end of its seam
    right = max(upright) - dashed * (upright.count(max(upright)) == 1)
    bottom = min(level) + dashed * (level.count(min(level)) == 1)
    return min(upright) + dashed, max(level) - dashed, right, bottom


def test_tiles_cut_at_their_marks_and_joined_give_the_poster(make, run, texts):
    make(text := f"{BARE}theme: playful\ntrim: tabloid landscape\n{ONE}")
    poster = pages()[0].render(FINE, grayscale=True).to_pil()
    assert "1 page on 4 sheets to join" in make(text + "tiles: letter").out
    assert sizes() == [(792, 612)] * 4 and sizes("output/book-answers.pdf") == [(792, 612)]
    assert all(f"{label} Print at actual size" in one for one, label in zip(texts(), ("A1", "B1", "A2", "B2")))
    joined, x, y = Image.new("L", poster.size, 128), 0, 0
    for number, page in enumerate(pages()):
        left, top, right, bottom = marked_piece(page)
        box = [round(FINE * n) for n in (left, 612 - top, right, 612 - bottom)]
        joined.paste(page.render(FINE, grayscale=True).to_pil().crop(box), (round(FINE * x), round(FINE * y)))
        x, y = (0, y + top - bottom) if number % 2 else (x + right - left, y)
    assert y == pytest.approx(11 * 72, abs=0.05)
    # Each sheet has its own grid of pixels, so an edge may differ. No patch of three pixels square may.
    unlike = ImageChops.difference(joined, poster).point(lambda level: 255 * (level > 40))
    for dx, dy in ((1, 0), (0, 1), (1, 0), (0, 1)):
        unlike = ImageChops.darker(unlike, ImageChops.offset(unlike, dx, dy))
    assert not unlike.getbbox()
    assert poster.getextrema()[0] == 0
    forms = {
        ref.idnum for page in PdfReader("output/book.pdf").pages for ref in page["/Resources"]["/XObject"].values()
    }
    assert len(forms) == 1

    assert "4 pages, with 1 maze proved" in run("check", "book.yaml", "--jobs", "1").out
    shuffled = PdfWriter()
    for number in (0, 1, 3, 2):
        shuffled.add_page(PdfReader("output/book.pdf").pages[number])
    shuffled.write("output/book.pdf")
    found = run("check", "book.yaml", "--jobs", "1")
    assert found.status == 1 and "wall-missing" in found.out + found.err


@pytest.mark.parametrize("keys", ["", "printer: kdp\nbleed: true\ncover: false\npages: 24\ntrim: 6x9in\n"])
def test_a_caption_stands_under_its_photo_or_on_it(make, keys):
    Image.new("L", (1900, 2800) if keys else (300, 200), 90).save("photo.png")
    make(f"{HEAD}{keys}front: [{{image: photo.png, caption: At the lake}}]\nchapters: [{{difficulty: 1}}]")
    page = pages()[0]
    [photo] = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    text = page.get_textpage()
    left, _, _, top = text.get_charbox(0)
    assert text.get_text_range() == "At the lake"
    assert page.render(grayscale=True).to_pil().getpixel((left - 3, page.get_height() - top)) == 255
    assert photo.get_bounds()[1] < top if keys else 0 < photo.get_bounds()[1] - top < 30


def test_a_caption_has_its_pupils_name(make, texts):
    Image.new("L", (300, 200), 90).save("photo.png")
    make(HEAD + "pupils: [Ava]\nchapters: [{difficulty: 1, before: [{image: photo.png, caption: 'By {name}'}]}]")
    assert texts()[0] == "By Ava"
