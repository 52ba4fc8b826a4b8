"""What fits on ordinary paper, and what is said of the rest."""

import re

import pytest

from bookbuilder.pipeline.mazes import new_mazes
from bookbuilder.pipeline.remedies import search

pytestmark = pytest.mark.usefixtures("shared_mazes")

GRIDS = "[square, hexagon, triangle, circle, octagon]"
WOVEN = "[square, hexagon, circle, octagon, brick, wavy, organic, contour]"
EVERY = "[square, hexagon, triangle, circle, octagon, brick, cairo, wavy, organic, contour]"


@pytest.fixture
def only_first_remedy(monkeypatch):
    monkeypatch.setattr(search, "_WORK_FOR_CHOICE", -1)


@pytest.mark.parametrize(
    ("books", "chapter"),
    [
        (["trim: a4", "trim: letter"], "difficulty: extreme"),
        (["trim: 6x9", "theme: playful"], "difficulty: expert"),
        (["theme: large-print", "theme: large-print\nlayout: worksheets"], "difficulty: hard"),
        ([""], "difficulty: expert, loops: 0.3"),
        ([""], "difficulty: expert, ends: center"),
        ([""], f"difficulty: expert, weave: true, grid: {WOVEN}"),
    ],
)
def test_every_level_fits_and_four_answers_share_a_page(exported, books, chapter):
    """A second book takes the first one's mazes from the edition file."""
    grids = "" if "grid" in chapter else f", grid: {EVERY}"
    for book in books:
        mazes = exported(f"title: T\n{book}\nchapters: [{{count: 10, algorithm: [prim, eller], {chapter}{grids}}}]")
        assert len({maze["answer_page"] for maze in mazes}) <= 3


def test_the_thinnest_listed_shapes_reach_expert_on_letter(exported):
    shapes = ["kangaroo", "crab", "helicopter"]
    mazes = exported(
        f"title: T\nchapters: [{{count: 3, difficulty: expert, algorithm: kruskal, shape: [{', '.join(shapes)}]}}]"
    )
    assert [maze["rating"] for maze in mazes] == pytest.approx([5] * len(shapes), abs=0.1)


@pytest.mark.parametrize(
    ("book", "chapter"),
    [
        ("trim: 6x9", "grid: octagon, difficulty: extreme"),
        ("theme: large-print", "algorithm: wilson, difficulty: extreme"),
        ("theme: large-print\ntrim: 6x9", "shape: anchor, difficulty: expert"),
        ("theme: large-print", "per_page: 2, difficulty: expert, loops: 0.2"),
        ("trim: a5", "size: 70x80"),
        ("trim: a5", "size: 200x200"),
    ],
)
def test_cells_too_small_to_print_are_refused_with_what_fits(make, only_first_remedy, book, chapter):
    text = f"title: T\nchapters: [{{count: 2, {chapter}}}]\n{book}"
    refusal = make(text, status=2).err
    key, nearest = re.search(r"book.yaml:2: cells would print .*that fits is (\w+): (\S+)\.\s", refusal, re.S).groups()
    make(text, "--set", f"chapters.1.{key}={nearest}")


@pytest.mark.parametrize(
    ("level", "key", "items", "words"),
    [
        (6, "grid", ["square", "octagon", "triangle"], "wide on the octagon grid"),
        (5.4, "shape", ["heart", "anchor", "disc"], "wide in anchor (item 2 of shape)"),
    ],
)
def test_the_item_at_fault_is_named_and_can_be_left_plain(make, level, key, items, words):
    head = f"title: T\ntrim: 7x10\nchapters:\n- count: 3\n  difficulty: {level}\n  {key}:\n"
    refusal = make(head + "".join(f"  - {item}\n" for item in items), status=2).err
    assert refusal.startswith("book.yaml:8: ") and words in refusal and f"none as item 2 of {key}" in refusal
    make(head + "".join(f"  - {item}\n" for item in [items[0], "none", items[2]]))


def test_no_remedy_is_offered_that_the_book_has_used_up(make):
    refusal = make("title: T\nchapters: [{count: 1, size: 100x120}]", status=2).err
    assert not re.search("trim|per_page|grid|theme", refusal)


def test_a_long_book_that_cannot_fit_is_refused_after_a_few_mazes(make, only_first_remedy, monkeypatch):
    drawn, generate = [], new_mazes.generate
    monkeypatch.setattr(new_mazes, "generate", lambda *args: drawn.append(args) or generate(*args))
    text = f"title: T\ntrim: 6x9\nchapters: [{{count: 1000, difficulty: easy to extreme, grid: {GRIDS}}}]"
    said = make(text, status=2).err
    assert "The nearest that fits is difficulty: 2 to 5." in said and "only the hardest mazes were tried" in said
    assert len(drawn) < 150
