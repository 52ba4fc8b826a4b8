"""The key `road`: true widths, strokes and the guide; and first mazes for adults."""

import cmath
import json
import math
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import shapely
from inking import assert_good, book_of, rendered, rules
from making import made
from spoiling import BLACK, WHITE, stroke

from bookbuilder.base.geometry import INCH, MM
from bookbuilder.config.keys.road import RoadKeys
from bookbuilder.puzzles.kinds import solution
from bookbuilder.views.scenic.land import land_of

DPI = 200
SHEETS = "title: T\nseed: 1\nlayout: worksheets\n"
EVERY = "stroke: [straight, curve, zigzag, wave, loop]"


def built(folder, text):
    (path := folder / "book.yaml").write_text(SHEETS + text)
    return book_of(path)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    chapters = f"[{{road: {{width: 16mm to 4mm, {EVERY}, guide: true}}, count: 5, per_page: 2}}]"
    return built(tmp_path_factory.mktemp("drills"), f"theme: large-print\nchapters: {chapters}")


def line_of(puzzle):
    """The middles of its cells in millimeters, from start to finish."""
    return [complex(*puzzle.mesh.centers[cell]) / land_of(puzzle.mesh).millimeter for cell in solution(puzzle)]


def greys_and_cells(book, number):
    printed = book.puzzle(number)
    greys = np.asarray(rendered(book.path, printed.page, DPI).convert("L"))
    points = map(printed.at.point, printed.puzzle.mesh.centers)
    return greys, np.array([complex(x * DPI / INCH, len(greys) - y * DPI / INCH) for x, y in points])


def printed_width(book, number, ink=110):
    """The median, over its cells, of the shortest line through each from ink to ink."""
    greys, cells = greys_and_cells(book, number)
    rays = np.exp(1j * np.pi * np.arange(24) / 12)[:, None] * np.arange(0, 120, 0.5)
    spots = cells[1:-1, None, None] + rays
    is_ink = (
        greys[spots.imag.astype(int).clip(0, len(greys) - 1), spots.real.astype(int).clip(0, len(greys[0]) - 1)] < ink
    )
    reach = np.where(is_ink.any(axis=2), is_ink.argmax(axis=2) / 2, 999)
    return np.median((reach[:, :12] + reach[:, 12:]).min(axis=1)) * 25.4 / DPI


def test_a_climb_prints_at_its_true_widths_and_says_so(book, texts):
    widths = [printed_width(book, n, ink=80) for n in range(1, 6)]  # darker than the guide
    assert widths == pytest.approx([16, 13, 10, 7, 4], abs=0.25)
    assert all(f"{width} mm" in " ".join(texts(book.path)) for width in (16, 13, 10, 7, 4))


@pytest.mark.parametrize("keys", ["trim: a4\ntheme: playful\npaper: color\nsubject: sea", "trim: 6x9in"])
def test_the_width_is_the_same_on_any_page(tmp_path, keys):
    book = built(tmp_path, f"{keys}\nanswers: none\nchapters: [{{road: {{width: 0.25in, stroke: wave}}, count: 1}}]")
    assert printed_width(book, 1) == pytest.approx(6.35, abs=0.25)


def test_they_are_proved_in_ink_and_the_proof_can_fail(book):
    assert_good(book)
    printed = book.puzzle(1)
    line, width = [complex(*p) for p in printed.puzzle.mesh.centers[1:-1]], 16 * MM / printed.at.scale
    narrower = stroke(printed.at, [p + 0.45j * width for p in line], 0.2 * width, BLACK)
    assert rules(book.spoiled(printed, narrower)) == {"road-width"}
    across = [line[1] - 1j * width, line[1] + 1j * width]
    assert "wall-missing" in rules(book.spoiled(printed, stroke(printed.at, across, width / 10, WHITE)))
    assert "passage-blocked" in rules(book.spoiled(printed, stroke(printed.at, across, width / 10, BLACK)))


def test_the_guide_is_dark_grey_dots_on_a_white_road(book):
    greys, cells = greys_and_cells(book, 1)
    middle = greys[int(cells[1].imag), int(cells[1].real) : int(cells[-2].real)]
    assert 80 < middle.min() < 120 and middle.max() == 255 and np.count_nonzero(np.diff(middle < 200)) > 12


def test_a_loop_is_open_both_ways_where_it_crosses_and_the_proof_sees_a_bar_there(book):
    printed = book.puzzle(5)
    greys, cells = greys_and_cells(book, 5)
    for a, crossing, b in printed.puzzle.maze.tunnels:
        way = np.concatenate([np.linspace(cells[crossing], cells[end], 60) for end in (a, b)])
        assert greys[way.imag.astype(int), way.real.astype(int)].min() > 80
    before, hub = (complex(*printed.puzzle.mesh.centers[cell]) for cell in (a, crossing))
    width = (before - hub) / abs(before - hub) * 4 * MM / printed.at.scale
    bar = stroke(printed.at, [hub + width * (0.6 + side) for side in (0.6j, -0.6j)], abs(width) / 8, BLACK)
    assert "passage-blocked" in rules(book.spoiled(printed, bar))


def test_each_stroke_is_what_it_says_and_has_no_dead_end():
    def measures(name):
        puzzle = made(1, road={"width": "8mm", "stroke": name})
        line = line_of(puzzle)
        assert len(line) == len(puzzle.mesh)
        turns = [math.degrees(cmath.phase(b / a)) for a, b in pairwise([q - p for p, q in pairwise(line)])]
        bends = [turn for turn in turns if abs(turn) > 2]
        is_simple = shapely.LineString([(p.real, p.imag) for p in line]).is_simple
        assert is_simple == (not puzzle.maze.tunnels) == (name != "loop")
        return len(bends) / len(turns), sum(a * b < 0 for a, b in pairwise(bends)), sorted(map(abs, bends)), puzzle

    bent, _, corners, _ = measures("straight")
    assert bent < 0.2 and corners == pytest.approx([90] * len(corners), abs=1)
    bent, changes, corners, _ = measures("curve")
    assert bent > 0.9 and changes < 8 and corners[-1] < 60
    bent, changes, corners, _ = measures("zigzag")
    assert bent < 0.5 and changes > 12 and corners[len(corners) // 2] > 100
    bent, changes, corners, _ = measures("wave")
    assert bent > 0.8 and changes > 12 and corners[-1] < 80
    assert len(measures("loop")[3].maze.tunnels) > 5


@pytest.mark.parametrize("name", ["straight", "curve", "zigzag", "wave", "loop"])
def test_a_narrow_road_is_longer_and_fills_its_page(name):
    wide, narrow = (np.array(line_of(made(1, road={"width": width, "stroke": name}))) for width in ("18mm", "4mm"))
    assert abs(np.diff(narrow)).sum() > 1.5 * abs(np.diff(wide)).sum()
    assert min(np.ptp(narrow.real), np.ptp(narrow.imag)) > 140


def test_width_and_stroke_are_recorded_and_the_guide_decides_nothing(exported):
    def cells(*settings):
        return [maze["cells"] for maze in exported(None, *(word for one in settings for word in ("--set", one)))]

    exported(SHEETS + "chapters: [{road: {width: 12, stroke: wave}, count: 3}, {difficulty: first, count: 1}]")
    before = cells()
    assert "road=12,wave" in json.loads(Path("book.edition.json").read_bytes())["mazes"][0]["recipe"]
    assert len(set(map(str, before))) == 4
    assert cells("chapters.1.road.guide=true", "chapters.2.road.guide=true") == before
    assert [one == other for one, other in zip(cells("chapters.1.road.width=11"), before)] == [False] * 3 + [True]


def test_a_long_chapter_of_one_straight_road_does_not_run_out(exported):
    road = "{width: 18mm, stroke: straight}"
    assert len(exported(f"{SHEETS}answers: none\nchapters: [{{road: {road}, count: 40, per_page: 2}}]")) == 40


def test_a_maze_and_a_group_lay_their_road_over_the_chapters_or_do_without(make, texts):
    pupils = "pupils: [{name: Ann, group: A}, {name: Bo, group: B}]\ngroups: {A: {road: {width: 1cm}}, B: beginner}\n"
    chapters = "[{road: {width: 14, stroke: loop}, count: 2, mazes: {2: {road: 7.5}}}, {difficulty: easy}]"
    make(f"title: T\nlanguage: de\n{pupils}chapters: {chapters}")
    recipes = [maze["recipe"] for maze in json.loads(Path("book.edition.json").read_bytes())["mazes"]]
    roads = sorted(recipe.partition("road=")[2].rpartition(",")[0] for recipe in recipes)
    assert roads == ["", "", "10,loop", "10,straight", "7.5,curve", "7.5,loop"]
    assert "7,5 mm" in texts()[1]


@pytest.mark.parametrize(
    ("typed", "widths"),
    [
        ("18mm to 6mm", (18, 6)),
        ("18-6", (18, 6)),
        ("2 to 0.5 cm", (20, 5)),
        ('0.5" to 4mm', (12.7, 4)),
        (["9"], (9, 9)),
    ],
)
def test_a_width_is_read_as_people_write_it(typed, widths):
    assert RoadKeys.model_validate({"width": typed}).width == widths


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("chapters: [{road: {width: 3mm}}]", "from 4 to 30 mm"),
        ("chapters: [{road: {stroke: zigzig}}]", "Did you mean zigzag?"),
        ("chapters: [{road: 9mm, difficulty: easy}]", "Remove difficulty"),
        ("chapters: [{road: 9mm, shape: heart}]", "one plain road"),
        ("chapters: [{road: {width: 25, stroke: loop}, count: 1, per_page: 2}]", "Write a width of 20mm or less"),
        ("trim: 5x8in\nchapters: [{road: 20mm, count: 1}]", "The nearest that fits is road: "),
    ],
)
def test_what_cannot_be_is_refused_with_a_remedy(make, keys, message):
    assert message in " ".join(make(SHEETS + keys, status=2).err.split())


@pytest.mark.parametrize("theme", ["classic", "large-print"])
def test_an_adult_gets_words_and_no_nursery(exported, make, texts, theme):
    text = f"title: T\ntheme: {theme}\npaper: color\nfront: []\nchapter_pages: false\nanswers: none\n"
    make(text := text + "chapters: [{difficulty: first, count: 2, mazes: {2: {scene: farm}}}]")
    assert all("Start" in page and "Finish" in page and "Warm-up" in page for page in texts()[:2])
    assert "Draw from Start to Finish, between the lines." in texts()[0]
    assert [bool(maze["pictures"]) for maze in exported(text)] == [False, True]
    assert (np.asarray(rendered("output/book.pdf", 1, 20).convert("L")) == 255).mean() > 0.6
