"""The book as a reader finds it in the finished PDF."""

import re
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageOps

from bookbuilder import load_config
from bookbuilder.catalog import tables

pytestmark = pytest.mark.usefixtures("shared_mazes")

BOOK = """
title: Paper Trails
author: A. Writer
seed: 987654
chapters:
  - {title: Alpha, count: 4, difficulty: easy}
  - {title: Beta, count: 6, difficulty: easy, per_page: 4}
"""


def rendered(page, path="output/book.pdf", scale=2):
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as pdf:
        return pdf[page - 1].render(scale=scale).to_pil()


def ink_box(page, path="output/book.pdf"):
    """Left, top, right and bottom, in points from the top left."""
    return [edge / 2 for edge in ImageOps.invert(rendered(page, path).convert("L")).getbbox()]


@pytest.mark.parametrize("theme", tables.THEMES)
def test_references_contents_and_folios_are_true(make, exported, texts, theme):
    make(BOOK, "--set", f"theme={theme}")
    pages = texts()
    assert pages[0] == "Paper Trails A. Writer"
    assert "987654" not in " ".join(pages)
    for maze in exported(None, "--set", f"theme={theme}"):
        puzzle, answer = maze["page"], maze["answer_page"]
        assert f"page {answer}" in pages[puzzle - 1] and "Easy" in pages[puzzle - 1]
        assert f"Maze {maze['number']} page {puzzle}" in pages[answer - 1]
        assert str(puzzle) in pages[puzzle - 1].split()
        assert answer > puzzle + 1
    [contents] = [page for page in pages if page.startswith("Contents")]
    entries = re.findall(r"(Alpha|Beta|Answers) (\d+)", contents)
    assert len(entries) == 3
    assert all(int(number) % 2 and title in pages[int(number) - 1] for title, number in entries)


@pytest.mark.parametrize(("language", "recto_is_right"), [("en", True), ("he", False)])
def test_margins_and_the_order_of_answers_mirror(make, exported, language, recto_is_right):
    make(BOOK, "--set", f"language={language}")
    mazes = exported(None, "--set", f"language={language}")
    for maze in mazes[:2]:
        left, _, right, _ = ink_box(maze["page"])
        assert (left > 612 - right + 5) == ((maze["page"] % 2 == 1) == recto_is_right)
    assert (mazes[0]["answer_cells"][0][0] < mazes[1]["answer_cells"][0][0]) == recto_is_right


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize("trim", ["letter", "8.5x8.5", "a4 landscape"])
def test_mazes_fill_their_frames(exported, trim, per_page):
    mazes = exported(f"title: T\ntrim: {trim}\nchapters: [{{count: {per_page}, per_page: {per_page}}}]")
    width, height = load_config("book.yaml").printings[0].book.trim
    spans = [[max(axis) - min(axis) for axis in zip(*maze["cells"])] for maze in mazes]
    assert len({maze["page"] for maze in mazes}) == 1
    assert sum(w * h for w, h in spans) > (0.36 if per_page == 1 else 0.2) * width * height * 72**2


def test_single_sided_leaves_the_back_of_each_maze_free(make, exported):
    make(BOOK + "single_sided: true\ntheme: playful")
    for page in {maze["page"] for maze in exported()}:
        assert page % 2
        assert rendered(page + 1, scale=0.5).convert("L").getextrema() == (255, 255)


def test_worksheets_hide_the_levels_and_their_key_shows_them(run, texts):
    Path("book.yaml").write_text(
        "title: Class\nlayout: worksheets\nchapters: [{count: 2, difficulty: easy}, {count: 2}]"
    )
    assert run("book.yaml").status == 0
    assert texts() == [f"Class Name Date Maze {n}" for n in range(1, 5)]
    key = " ".join(texts("output/book-answers.pdf"))
    assert "Maze 2 Easy" in key and "Maze 4 Medium" in key


def test_color_does_not_tell_worksheets_levels_apart(make):
    chapters = "[{count: 1, difficulty: easy, weave: true}, {count: 1, difficulty: hard, weave: true}]"
    make(f"title: T\nlayout: worksheets\npaper: color\nchapters: {chapters}")
    pages = [page.get_contents().operations for page in pypdf.PdfReader("output/book.pdf").pages]
    easy, hard = ({str(operands) for operands, operator in page if operator in (b"rg", b"RG")} for page in pages)
    assert easy == hard != set()


def test_answers_may_be_separate_or_absent(make, texts, exported):
    make(BOOK + "answers: {place: separate}")
    assert "Answer" not in " ".join(texts())
    assert "Maze 10 page" in " ".join(texts("output/book-answers.pdf"))
    assert {(m["answer_page"], m["answer_cells"]) for m in exported(BOOK + "answers: none")} == {(None, None)}


def test_at_home_there_are_bookmarks_and_links_both_ways(make, exported):
    make(BOOK)
    pdf = pypdf.PdfReader("output/book.pdf")
    assert [item.title for item in pdf.outline] == ["Contents", "Alpha", "Beta", "Answers"]
    numbers = {page.indirect_reference.idnum: n for n, page in enumerate(pdf.pages, 1)}
    links = {(n, numbers[a["/Dest"][0].idnum]) for n, page in enumerate(pdf.pages, 1) for a in page.annotations or []}
    assert all({(m["page"], m["answer_page"]), (m["answer_page"], m["page"])} <= links for m in exported())


def test_front_and_back_hold_the_pages_named_in_order(make, texts):
    Image.new("RGB", (300, 400), "red").save("art.png")
    make(
        BOOK
        + (
            "front: [title, {title: Hello, text: Dear reader}, {image: art.png}, how to solve]\nback: [tracker, "
            "certificate]"
        )
    )
    pages = texts()
    assert pages[1] == "Hello 2 Dear reader"
    assert 60 < rendered(3).getpixel((612, 792))[0] == rendered(3).getpixel((612, 792))[1] < 90  # red, in black ink
    assert pages[3].startswith("How to Solve")
    assert [page.split()[0] for page in pages[-3:] if page][-2:] == ["My", "Certificate"]


def test_long_contents_and_trackers_run_over_several_pages(make, texts):
    make(
        "title: T\ntrim: 5x8\nfront: [contents, tracker]\nanswers: none\nchapters:\n"
        + "- {count: 6, per_page: 6, size: 5x5}\n" * 40
    )
    pages = texts()
    assert sum(page.count("Chapter") for page in pages if page.startswith("Contents")) == 40
    assert (
        " ".join(p.split("solve.")[0].split(" ", 3)[3] for p in pages if p.startswith("My Progress")).count("240") == 1
    )


def test_large_print_has_no_small_type(make):
    make(BOOK + "theme: large-print\nisbn: 9780306406157\nback: [tracker, certificate, belongs-to]")
    pages = [page.get_contents().operations for page in pypdf.PdfReader("output/book.pdf").pages]
    sizes = {operands[1] for page in pages for operands, operator in page if operator == b"Tf"}
    assert min(sizes) == 18


def test_color_only_on_color_paper(make, exported):
    def is_grey(page):
        return not ImageChops.difference(*rendered(page).split()[::2]).getbbox()

    make(BOOK + "theme: playful")
    page = exported()[0]["page"]
    assert is_grey(page)
    make(BOOK + "theme: playful\npaper: color")
    assert not is_grey(page)


def test_style_overrides_the_walls(make, exported):
    def wall(style):
        make(f"title: T\nlayout: worksheets\nstyle: {style}\nchapters: [{{count: 1, size: 5x6, show_ends: no}}]")
        (x, y), (next_x, _) = exported()[0]["cells"][:2]
        half, page = (next_x - x) / 2, rendered(1, scale=4).convert("L")
        across = page.crop((int(4 * (x - half - 12)), int(4 * (792 - y)), int(4 * x), int(4 * (792 - y)) + 1))
        corner = page.getpixel((int(4 * (x - half)), int(4 * (792 - y - half))))
        return sum(level < 128 for level in across.tobytes()) / 4, corner

    assert wall("{wall_weight: 6}") == (pytest.approx(6, abs=0.3), 0)
    assert wall("{wall_weight: 2pt, corners: rounded}") == (pytest.approx(2, abs=0.3), 255)


@pytest.mark.parametrize(
    "keys",
    [
        "grid: circle",
        "grid: hexagon, per_page: 2",
        "shape: star, grid: triangle, difficulty: hard",
        "shape: [apple, cat, W], difficulty: easy",
        "ends: longest",
        "ends: center, grid: octagon",
    ],
)
def test_pictures_touch_no_wall(make, keys):
    """The pictures are red squares here: no black may lie in or beside them."""
    red = Image.new("RGBA", (200, 200), "red")
    red.paste((0, 0, 0, 0), (80, 80, 120, 120))  # with nothing clear in it, it would be framed as a photograph
    red.save("red.png")
    make(
        "title: T\nlayout: worksheets\npaper: color\ntheme: playful\nchapters: "
        f"[{{count: 6, pictures: {{start: red.png, finish: red.png}}, {keys}}}]"
    )
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as pdf:
        boxes = [
            (n, o.get_bounds())
            for n, page in enumerate(pdf, 1)
            for o in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        ]
    assert len(boxes) == 12
    for page, (left, bottom, right, top) in boxes:
        assert 36 < left < right < 576 and right - left > (10 if "center" in keys else 40)
        around = rendered(page).crop((2 * left - 2, 2 * (792 - top) - 2, 2 * right + 2, 2 * (792 - bottom) + 2))
        assert around.getchannel("R").getextrema()[0] > 100


@pytest.mark.parametrize(("trim", "sheet"), [("letter", (792, 612)), ("a4", (841.9, 595.3)), ("a5", (839.1, 595.3))])
@pytest.mark.parametrize("language", ["en", "he"])
def test_a_booklet_folds_into_reading_order(make, trim, sheet, language):
    own = ", ".join(f"{{title: P{n}P}}" for n in range(1, 7))
    make(
        f"title: T\nbinding: booklet\ntrim: {trim}\nlanguage: {language}\nanswers: none\nfront: [{own}]\n"
        f"chapters: [{{count: 1}}]"
    )
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as pdf:
        assert pdf[0].get_size() == pytest.approx(sheet, abs=0.1)
        middle = sheet[0] / 2
        halves = [
            [page.get_textpage().get_text_bounded(x, 0, x + middle, sheet[1]) for x in (0, middle)] for page in pdf
        ]
    found = [
        ["".join(re.findall(r"P(\d)P", half)) for half in pair][:: 1 if language == "en" else -1] for pair in halves
    ]
    assert found == [["", "1"], ["2", ""], ["6", "3"], ["4", "5"]]


@pytest.mark.parametrize(
    ("style", "keys"),
    [
        ("{}", "grid: circle, size: 3, count: 30"),  # some routes run straight through the middle cell
        ("{wall_weight: 12}", "shape: [heart, star, bell], difficulty: 2, count: 6"),  # gaps in a heavy outline
        ("{}", "grid: circle, shape: [A, cat, star], difficulty: 2, count: 18"),  # gaps that slant
    ],
)
def test_awkward_corners_of_the_drawing_pass_the_proof(make, run, style, keys):
    make(f"title: T\nlayout: worksheets\nstyle: {style}\nchapters: [{{{keys}}}]")
    result = run("check", "book.yaml", "--jobs", "1")
    assert result.status == 0, result.err


@pytest.mark.parametrize("keys", ["trim: 5x8in\nlanguage: es", "trim: 6x9in"])
def test_a_tight_foot_never_gives_the_answers_page_without_saying_so(make, texts, keys):
    make(
        f"title: T\nseed: 1\ntheme: playful\nfront: none\n{keys}\nchapter_pages: false\n"
        "chapters: [{size: 4x4, count: 6}]"
    )
    pages = " ".join(texts()[:6])
    said = re.findall(r"(?:Answer on|Answers:|Solución en la|Soluciones:) (?:page|página) \d", pages)
    assert len(said) == len(re.findall(r"(?:page|página) \d", pages)) >= 3
