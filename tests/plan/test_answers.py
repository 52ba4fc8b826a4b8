"""The answers, and the words at a maze's ends, as they are in the finished PDF."""

import math
from itertools import pairwise
from pathlib import Path

import pypdfium2
import pytest

pytestmark = pytest.mark.usefixtures("shared_mazes")


def grey_at(path, page, scale=6):
    """A function from a point of a page to its level of grey."""
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as pdf:
        picture = pdf[page - 1].render(scale=scale).to_pil().convert("L")
    return lambda x, y: picture.getpixel((int(scale * x), int(picture.height - scale * y)))


def pitch(maze):
    return math.dist(*maze["answer_cells"][:2])


def test_auto_puts_nine_on_a_page_where_they_stay_roomy_and_otherwise_four(exported):
    mazes = exported("title: T\nchapters: [{count: 18, difficulty: hard}, {count: 8, size: 80x95}]")
    pages = [maze["answer_page"] for maze in mazes]
    assert [pages.count(page) for page in sorted(set(pages))] == [9, 9, 4, 4]


@pytest.mark.parametrize("trim", ["letter", "a4", "6x9", "letter landscape"])
def test_fewer_on_a_page_are_always_larger(exported, trim):
    text = f"title: T\ntrim: {trim}\nchapters: [{{count: 9, difficulty: easy}}]"
    one, two, four, six, nine = (pitch(exported(text, "--set", f"answers.per_page={n}")[0]) for n in (1, 2, 4, 6, 9))
    assert min(one / two, two / four, four / six) > 1.25
    assert six / nine > (1.15 if trim == "letter" else 1.02)


def test_answers_too_small_to_read_are_refused(make):
    text = "title: T\nanswers: {per_page: 9}\nchapters: [{count: 1, size: 75x85}]"
    assert "book.yaml:2: answer" in make(text, status=2).err


def test_fine_answers_spread_out_before_a_book_is_too_short_for_its_printer(exported):
    mazes = exported("title: T\nprinter: kdp\nchapters: [{count: 12, difficulty: expert, grid: octagon}]")
    assert len({maze["answer_page"] for maze in mazes}) > 3


@pytest.mark.parametrize("keys", ["difficulty: easy", "difficulty: extreme", "difficulty: hard, weave: true"])
def test_the_route_is_one_unbroken_black_line_and_bolder_than_the_grey_walls(make, exported, keys):
    make(f"title: T\nanswers: {{per_page: 4}}\nchapters: [{{count: 1, {keys}}}]")
    [maze] = exported()
    grey, at, route = grey_at("output/book.pdf", maze["answer_page"]), maze["answer_cells"], maze["solution"]
    middles = [tuple((p + q) / 2 for p, q in zip(at[a], at[b])) for a, b in pairwise(route)]
    assert {grey(x + aside, y + aside) for x, y in middles for aside in (-0.6, 0, 0.6)} == {0}
    x, y = next(at[cell] for cell, p in enumerate(at) if p[0] == at[0][0] and cell not in route)
    assert 135 < min(grey(x - pitch(maze) * step / 40, y) for step in range(30)) < 160


@pytest.mark.parametrize(
    "keys",
    ["ends: edges", "ends: longest", "ends: center", "grid: circle", "pictures: space", "per_page: 2", "shape: cat"],
)
def test_large_print_names_its_ends_on_clear_paper(make, exported, keys):
    make(f"title: T\nlanguage: fr\ntheme: large-print\nchapters: [{{count: 1, difficulty: easy, {keys}}}]")
    [maze] = exported()
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as pdf:
        page = pdf[maze["page"] - 1]
        text, boxes = page.get_textpage(), {}
        for word in ("Départ", "Arrivée"):
            first, count = text.search(word, match_case=True).get_next()
            boxes[word] = (*text.get_charbox(first)[:2], *text.get_charbox(first + count - 1)[2:])
        for words in [one for one in page.get_objects() if one.type == pypdfium2.raw.FPDF_PAGEOBJ_TEXT]:
            page.remove_obj(words)
            words.close()
        picture = page.render().to_pil().convert("L")
    for left, bottom, right, top in boxes.values():
        assert picture.crop((left, picture.height - top, right, picture.height - bottom)).getextrema() == (255, 255)
    start, finish = (maze["cells"][maze[end]] for end in ("start", "finish"))
    assert math.dist(start, boxes["Départ"][:2]) < math.dist(start, boxes["Arrivée"][:2])
    assert keys == "ends: center" or math.dist(finish, boxes["Arrivée"][:2]) < math.dist(finish, boxes["Départ"][:2])
