"""Names as shapes, measured on the page."""

import math
import shutil
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from inking import book_of
from making import made

from bookbuilder.base.bundled import FONTS
from bookbuilder.base.geometry import MM
from bookbuilder.puzzles.kinds import solution

NAMES = ["Will", "Lily", "Li", "Zoë", "Mary-Kate", "Alexandria", "Nguyễn", "Иван", "محمد"]


def letters_of(puzzle):
    """Their main strokes: no counters, dots or hyphens."""
    loops = [shapely.Polygon(loop) for loop in puzzle.mesh.outline]
    solid = [loop for loop in loops if loop.exterior.is_ccw]
    return [loop for loop in solid if loop.length > 0.42 * sorted(one.length for one in solid)[-1]]


@pytest.mark.parametrize(("level", "millimeters"), [("beginner", 10), ("easy", 6), ("medium", 4)])
def test_a_name_spans_the_page_with_wide_ways(tmp_path, level, millimeters):
    shapes = ", ".join(f"{{text: {name}}}" for name in NAMES)
    chapter = f"count: 9, difficulty: {level}, shape: [{shapes}]"
    config = f"title: T\nseed: 1\ntheme: playful\nlayout: worksheets\nchapters: [{{{chapter}}}]"
    (tmp_path / "book.yaml").write_text(config, encoding="utf-8")
    for [slot] in (page.slots for page in book_of(tmp_path / "book.yaml").plan.pages):
        span = slot.fitted.at.box(slot.entry.puzzle.mesh.bounds)
        assert slot.opening >= millimeters * MM
        assert max(span.width / slot.frame.width, span.height / slot.frame.height) > 0.7
        assert span.width * span.height > 0.35 * slot.frame.width * slot.frame.height


@pytest.mark.parametrize(
    ("name", "level", "count", "reading"),
    [
        ("HUGO", 4, 4, "down"),
        ("Li", 3, 2, "right"),
        ("ALEXANDRA", 4, 9, "right"),
        ("HUGO", 1, 4, "right"),
        ("נועה", 2, 4, "left"),
    ],
)
@pytest.mark.parametrize("keys", [{}, {"grid": "organic", "loops": 0.3}], ids=str)
def test_the_route_comes_to_each_letter_in_reading_order(name, level, count, reading, keys):
    puzzle = made(1, shape={"text": name}, difficulty=level, **keys)
    place = {"right": lambda p: p.x, "left": lambda p: -p.x, "down": lambda p: -p.y}[reading]
    letters = sorted(letters_of(puzzle), key=lambda letter: place(letter.centroid))
    route = list(shapely.points([puzzle.mesh.centers[cell] for cell in solution(puzzle)]))
    assert len(letters) == count and place(route[0]) < place(route[-1])
    near = 1900 + 0.05 * puzzle.mesh.bounds.width
    for letter in letters:
        route = route[next(n for n, cell in enumerate(route) if cell.distance(letter) < near) :]


def test_letters_too_thin_for_the_highest_level_get_the_maze_round_them(exported):
    [maze] = exported(
        "title: T\nseed: 1\ntheme: playful\nchapters: [{count: 1, difficulty: extreme, shape: {text: Иван}}]"
    )
    assert maze["rating"] == pytest.approx(6, abs=0.1)


def test_letters_with_the_maze_in_them_stand_apart():
    puzzle = made(1, shape={"text": "Will"}, difficulty="hard")
    letters = [shapely.Polygon(loop) for loop in puzzle.mesh.outline]
    route = shapely.multipoints([puzzle.mesh.centers[cell] for cell in solution(puzzle)])
    assert len(letters) == 5 and sum(letter.intersects(route) for letter in letters) == 4  # the dot is only drawn
    assert min(a.distance(b) for a, b in combinations(letters, 2)) > 100


def test_letters_can_come_from_a_font_of_ones_own(exported, make):
    shutil.copy(FONTS / "Lora_600SemiBold.ttf", "mine.ttf")
    plain, own = (made(1, shape={"text": "T"} | font, difficulty=3) for font in ({}, {"font": Path("mine.ttf")}))
    solidity = [math.prod(p.area / p.convex_hull.area for p in letters_of(one)) for one in (plain, own)]
    assert solidity[1] < 0.75 * solidity[0]
    text = "title: T\nchapters: [{count: 1, difficulty: 2, shape: {text: Emma, font: mine.ttf}}]"
    before = exported(text)
    shutil.copy(FONTS / "NotoSans_700Bold.ttf", "mine.ttf")
    assert exported(text) != before


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ("{text: Emma, invert: true}", "invert goes only with image"),
        ("{text: Emma, font: none.ttf}", 'cannot find or open the file "none.ttf"'),
        ("{text: 名前}", "no font has the character 名"),
        ("{invert: true}", "either text or an image"),
    ],
)
def test_a_bad_name_is_refused_at_its_line(make, shape, message):
    error = make(f"title: T\nchapters:\n- count: 1\n  shape: {shape}", status=2).err
    assert error.startswith("book.yaml:4: ") and message in error
