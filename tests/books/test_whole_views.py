"""Every view at every level, in every scene and with every kind, as it is printed for a press."""

import json
import os
from pathlib import Path

import pytest
from inking import book_of, rendered
from PIL import ImageStat

from bookbuilder.base.geometry import MM
from bookbuilder.catalog.scenes import BUILT_VIEWS, SCENES

HEAD = "title: Places\nseed: 1\ntheme: playful\nchapter_pages: false\ncover: none\n"
LEVELS = {"walled": (1, 5), "network": (1, 5), "cutaway": (1, 4), "terraces": (2, 5)}
LEAST_WAYS = {1: 10, 2: 7, 3: 5, 4: 3.5, 5: 2.5}  # millimeters
KINDS = ["avoid", {"collect": 4}, {"keys": 2}, {"message": "HELLO"}, "quiz"]

each_view = pytest.mark.parametrize("view", BUILT_VIEWS)
pytestmark = pytest.mark.usefixtures("shared_mazes")


def passed(run, text):
    """A book that was built as asked, and passed its check."""
    Path("book.yaml").write_text(text, encoding="utf-8")
    built = run("book.yaml", "--jobs", "1", "-o", ".")
    assert built.status == 0 and "cannot have" not in built.err, built.err
    checked = run("check", "book.yaml", "--jobs", "1", "-o", ".")
    assert (checked.status, checked.err) == (0, "") and "proved in ink" in checked.out
    return book_of(Path("book.yaml").absolute())


@each_view
@pytest.mark.parametrize("paper", ["color", "white"])
def test_in_every_scene_its_ways_are_wide_and_its_ink_is_spare(run, view, paper):
    low, high = LEVELS[view]
    scenes = [*SCENES, {"ground": "#305070"}][paper == "color" :: 2] * 2
    chapters = [
        {"view": view, "scene": name, "count": 1, "difficulty": low + n % (high - low + 1)}
        for n, name in enumerate(scenes[:7])
    ]
    more = f"printer: kdp\npaper: {paper}\nsingle_sided: true\nanswers: {{per_page: 4}}\n"
    book = passed(run, f"{HEAD}{more}chapters: {json.dumps(chapters)}")
    for number, chapter in enumerate(chapters, 1):
        printed = book.puzzle(number)
        assert abs(printed.puzzle.rating - chapter["difficulty"]) <= 0.1
        assert printed.puzzle.mesh.road * printed.at.scale / MM >= LEAST_WAYS[chapter["difficulty"]]
        page = rendered(book.path, printed.page, 150).convert("L")
        assert paper == "color" or ImageStat.Stat(page.crop((90, 180, 1190, 1540))).mean[0] > 0.7 * 255


@each_view
def test_it_takes_the_kinds_of_puzzle_and_its_exported_points_lie_on_its_ways(run, exported, view):
    kinds = KINDS + ["one-way"] * (view in ("network", "terraces"))
    chapter = {"view": view, "scene": "forest", "puzzle": [*kinds, "plain"], "count": len(kinds) + 1, "difficulty": 2.7}
    book = passed(run, f"{HEAD}paper: color\nchapters: [{json.dumps(chapter)}]")
    *_, plain = mazes = exported()
    assert {maze["view"] for maze in mazes} == {view}
    page = rendered(book.path, plain["page"], 144).convert("L")
    assert min(page.getpixel((2 * x, page.height - 2 * y)) for x, y in plain["cells"]) >= 160


@pytest.mark.parametrize("theme", ["classic", "large-print"])
def test_the_line_drawings_pass_for_the_press(run, theme):
    level = "3 to 5" if theme == "classic" else "2 to 2.8"
    text = f"title: T\nseed: 1\ntheme: {theme}\nprinter: ingramspark\nsingle_sided: true\ncover: {{maze: 2}}\n"
    book = passed(run, f"{text}chapters: [{{view: mixed, count: 6, difficulty: {level}}}]")
    assert {entry.puzzle.view for entry in book.plan.entries} == {"walled", "network", "terraces"}


@each_view
@pytest.mark.parametrize("paper", ["color", "white"])
def test_a_hard_maze_adds_under_150_kb(make, view, paper):
    sizes = []
    for keys in (f"scene: fairy-tale, view: {view}", "pictures: none"):
        make(f"{HEAD}front: []\nback: []\npaper: {paper}\nchapters: [{{{keys}, count: 1, difficulty: hard}}]")
        sizes.append(os.path.getsize("output/book.pdf"))
    assert 20_000 < sizes[0] - sizes[1] < 150_000
