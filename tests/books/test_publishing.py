"""Interiors and covers for the three services."""

import os
import re
from functools import cache
from io import BytesIO
from pathlib import Path

import pypdf
import pypdfium2
import pytest
import zxingcpp
from making import passes_check
from PIL import Image, ImageOps

pytestmark = pytest.mark.usefixtures("shared_mazes")

BOOK = "title: For Sale\nauthor: A. Writer\nchapters: [{count: 28, difficulty: beginner to easy}]\n"
LONG = "title: For Sale\nprinter: kdp\ntrim: 6x9\npaper: cream\nanswers: none\nchapters: [{count: 237, size: 6x7}]\n"


def cover(scale=1, path="output/book-cover.pdf", crop=(0, 0, 0, 0)):
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as pdf:
        return pdf[0].render(scale=scale, crop=crop).to_pil()


def cover_texts():
    """The box and the turn of each piece of text."""
    with pypdfium2.PdfDocument(Path("output/book-cover.pdf").read_bytes()) as pdf:
        return [
            (o.get_bounds(), round(o.get_matrix().b, 2)) for o in pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
        ]


@cache
def gradient():
    Image.radial_gradient("L").resize((2700, 2700)).convert("LA").save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


@pytest.mark.parametrize("printer", ["kdp", "ingramspark", "lulu"])
@pytest.mark.parametrize(
    "more",
    [
        "theme: playful\npaper: color\ntrim: 8.5x8.5\nisbn: 9780306406157\nbleed: true\nfront: [title, "
        "{image: art.png}]",
        "theme: large-print\ntrim: 7x10\nsingle_sided: true\nlanguage: he\nanswers: separate\nbleed: true",
        "trim: 5x8\nlanguage: vi\nisbn: 0306406152\npublisher: Small Press\ncover: {color: yellow, picture: cat}",
    ],
    ids=["playful", "large-print", "classic"],
)
def test_books_obey_their_printer(make, run, printer, more):
    if "art.png" in more:
        Path("art.png").write_bytes(gradient())
    make(f"{BOOK}printer: {printer}\n{more}")
    passes_check(run, "book", *(("", "-cover") if "art.png" in more else ()))
    for name in ("book", "book-cover"):
        pdf = pypdf.PdfReader(f"output/{name}.pdf")
        assert (pdf.pdf_header, pdf.metadata["/GTS_PDFXConformance"]) == ("%PDF-1.3", "PDF/X-1a:2001")


@pytest.mark.parametrize(("printer", "per_page"), [("kdp", 1), ("ingramspark", 1), ("lulu", 4)])
def test_too_few_pages_are_refused_with_a_remedy_that_works(make, printer, per_page):
    text = f"title: T\nprinter: {printer}\nchapters: [{{count: 3, per_page: {per_page}, difficulty: easy}}]"
    more = int(re.search(r"book.yaml:3: \d+ pages; \w+ needs \d+: add (\d+) mazes", make(text, status=2).err)[1])
    assert os.listdir() == ["book.yaml"]
    make(text, "--set", f"chapters.1.count={3 + more}")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("chapters.1.count=700", "KDP takes at most 590"),
        ("front=[title,blank,blank,blank,blank,blank]", "5 blank pages in a row"),
    ],
)
def test_what_kdp_cannot_make_is_refused(make, setting, message):
    assert message in make(BOOK + "printer: kdp", "--set", setting, status=2).err


def test_the_gutter_widens_with_the_page_count(make, run):
    make(LONG, "--set", "printer=lulu")
    assert run("check", "output/book.pdf", "--printer", "lulu").status == 0


@pytest.mark.parametrize(
    ("settings", "size"),
    [((), (12.85, 9.25)), (("binding=hardcover",), (14.364, 10.417)), (("cover.spine=25.4mm",), (13.25, 9.25))],
)
def test_the_cover_has_the_size_that_kdps_calculator_gives(make, run, settings, size):
    options = [word for setting in settings for word in ("--set", setting)]
    assert "240 pages" in make(LONG, *options).out
    box = pypdf.PdfReader("output/book-cover.pdf").pages[0].mediabox
    assert [edge / 72 for edge in box[2:]] == pytest.approx(size, abs=0.001)
    assert run("check", "output/book-cover.pdf", "--book", "book.yaml", *options).status == 0


@pytest.mark.parametrize(
    ("settings", "turns"),
    [("language=en", [-1]), ("language=de", [1]), ("chapters.1.count=60", []), ("chapters.1.count=77", [])],
)
def test_spine_text_reads_the_languages_way_and_only_where_it_may_and_fits(make, settings, turns):
    make(LONG, "--set", settings)
    assert sorted({turn for _, turn in cover_texts() if abs(turn) == 1}) == turns


@pytest.mark.parametrize(("printer", "language", "left"), [("ingramspark", "en", True), ("lulu", "he", False)])
def test_the_barcode_decodes_and_is_on_the_back(make, printer, language, left):
    make(f"{BOOK}printer: {printer}\nlanguage: {language}\nisbn: 0-306-40615-2")
    picture = cover(scale=3)
    [code] = zxingcpp.read_barcodes(picture)
    assert code.text == "9780306406157"
    assert (code.position.top_left.x < picture.width / 2) == left


@pytest.mark.parametrize("theme", ["classic", "playful"])
def test_kdp_gets_its_barcode_area_clear(make, theme):
    make(f"{BOOK}printer: kdp\ntheme: {theme}\nisbn: 9780306406157")
    right, bottom = (0.125 + 8.5 - 0.25) * 72, (11.25 - 0.125 - 0.25) * 72
    assert len(cover().crop((right - 144, bottom - 86.4, right, bottom)).getcolors()) == 1


@pytest.mark.parametrize(
    ("isbn", "line"),
    [("0-306-40615-2", "978-0-306-40615-7"), ("ISBN-10: 080442957X", "9780804429573"), ("979 8 6024 0545 3",) * 2],
)
def test_the_line_over_the_barcode_has_thirteen_digits(make, texts, isbn, line):
    make(f"{BOOK}printer: lulu\nisbn: '{isbn}'")
    assert f"ISBN {line.replace(' ', '-')}" in texts("output/book-cover.pdf")[0]


def test_the_barcode_has_its_nominal_height_under_type_of_nine_points(make):
    make(f"{BOOK}printer: lulu\nisbn: '0-306-40615-2'")
    picture = cover(scale=10, crop=(5 * 72, 0, 8.5 * 72, 8 * 72)).convert("L")  # the back's lower right
    [code] = zxingcpp.read_barcodes(picture)
    left, right, y = code.position.top_left.x, code.position.top_right.x, code.position.top_left.y + 100
    bar = next(x for x in range(left + 60, right) if picture.getpixel((x, y)) < 60) + 3
    column = picture.crop((bar, y - 700, bar + 1, y + 700)).point(lambda level: level < 128).tobytes()
    assert max(map(len, column.split(b"\0"))) / 720 * 25.4 == pytest.approx(22.85, abs=0.1)
    with pypdfium2.PdfDocument(Path("output/book-cover.pdf").read_bytes()) as pdf:
        page = pdf[0].get_textpage()
        assert pypdfium2.raw.FPDFText_GetFontSize(page, page.search("ISBN").get_next()[0]) >= 9


def test_a_hardcover_keeps_the_barcodes_place_clear_higher_up(make):
    make(LONG, "--set", "binding=hardcover", "--set", "publisher=A Press With a Very Long Name")
    right, bottom = (0.591 + 6.197 - 0.394 - 0.25) * 72, (10.417 - 0.591 - 0.375) * 72
    assert len(cover().crop((right - 144, bottom - 86.4 - 10, right, bottom)).getcolors()) == 1


@pytest.mark.parametrize(("language", "words"), [("en", "1 maze"), ("de", "1 Labyrinth")])
def test_a_cover_counts_one_maze_in_the_singular(make, texts, language, words):
    make(f"title: Tiny\nlanguage: {language}\ncover: true\nchapters: [{{count: 1}}]")
    assert re.search(rf"\b{words}\b", texts()[0])


@pytest.mark.parametrize("setting", ["binding=hardcover", "paper=standard-color"])
def test_what_we_have_no_figures_for_is_called_our_limit(make, setting):
    assert ": bookbuilder " in make(BOOK + "printer: ingramspark", "--set", setting, status=2).err


def test_a_language_that_kdp_may_not_take_is_pointed_out(make):
    assert "book.yaml:4: Turkish is in no copy of KDP's list" in make(BOOK + "language: tr\nprinter: kdp").err
    assert make(BOOK + "language: tr\nprinter: lulu").err == ""


def test_volumes_differ_in_color_unless_one_is_set(make):
    def grounds():
        return {
            max(cover(1, f"output/book-0{n}-cover.pdf").crop((0, 0, 1200, 20)).getcolors(10**5))[1] for n in (1, 2, 3)
        }

    make(BOOK + "printer: kdp\nvolumes: 3\ntheme: playful")
    assert len(grounds()) == 3
    make(BOOK + "printer: kdp\nvolumes: 3\ntheme: playful\ncover: {color: '#c00'}")
    [(red, green, blue)] = grounds()
    assert red > 2 * max(green, blue)


@pytest.mark.parametrize(("pixels", "words"), [((1540, 2475), True), ((3102, 2475), False)])
def test_own_art_takes_the_front_or_the_whole_cover(make, run, pixels, words):
    Image.new("RGB", pixels, "black").save("art.jpg")
    make(BOOK + "printer: ingramspark\ntrim: 5x8\ncover: {art: art.jpg}")
    picture = ImageOps.grayscale(cover())
    assert picture.crop((picture.width / 2 + 10, 0, picture.width - 1, picture.height - 1)).getextrema()[1] < 50
    assert bool(cover_texts()) == words
    assert run("check", "output/book-cover.pdf", "--book", "book.yaml").status == 0


@pytest.mark.parametrize("use", ["cover: {art: small.png}", "front: [{image: small.png}]"])
def test_a_coarse_image_is_refused_for_a_service(make, use):
    Image.new("RGB", (400, 500), "blue").save("small.png")
    assert re.match(
        r"book.yaml:5: small.png would print at \d+ dpi; KDP needs 300",
        make(f"{BOOK}printer: kdp\n{use}", status=2).err,
    )
    assert sorted(os.listdir()) == ["book.yaml", "small.png"]
    make(BOOK + use)


def test_lulu_gets_a_hebrew_book_in_reverse_and_kdp_in_reading_order(make, texts):
    make(BOOK + "language: he\nprinter: lulu")
    assert "Writer" in texts()[-1] and "©" in texts()[-2]
    make(BOOK + "language: he\nprinter: kdp")
    assert "Writer" in texts()[0] and "©" in texts()[1]


def test_a_home_book_with_a_cover_starts_with_its_front(make, texts):
    make(BOOK + "cover: true")
    assert os.listdir("output") == ["book.pdf"]
    assert "28 mazes" in texts()[0] and texts()[1:3] == ["", "For Sale A. Writer"]


def test_an_examples_seed_and_author_are_pointed_out_only_for_a_service(make):
    text = BOOK.replace("A. Writer", "your name") + "seed: 2027\n"
    assert make(text).err == ""
    notes = make(text + "printer: kdp").err
    assert (
        "book.yaml:4: this is an example's seed" in notes and "book.yaml:2: the author is still a placeholder" in notes
    )
