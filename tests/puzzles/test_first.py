"""First mazes, under level 1: their roads, and their pages."""

import cmath
import json
import math
from itertools import combinations, pairwise
from pathlib import Path

import pypdfium2
import pytest
import shapely
from inking import assert_good, book_of
from making import made

from bookbuilder import make_maze
from bookbuilder.base.geometry import INCH, MM
from bookbuilder.carve.maze import SeenMazes
from bookbuilder.marks.marks import Document
from bookbuilder.mesh.walks import links_of
from bookbuilder.pipeline.preview import chart
from bookbuilder.puzzles.kinds import generate, solution
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.render.pdf import pdf
from bookbuilder.views.roads.laying import road_of
from bookbuilder.views.scenic.ends import place_in_clearing
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.page import scene_page

LEVELS = (0, 0.15, 0.3, 0.55, 0.8, 0.95)


@pytest.fixture(scope="module")
def climb():
    return [made(2, difficulty=level) for level in LEVELS]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Its first chapter has no scene."""
    chapters = "[{difficulty: first to beginner, count: 3}, {difficulty: 0.8, count: 1, scene: space}]"
    path = tmp_path_factory.mktemp("first") / "book.yaml"
    path.write_text(f"title: T\nseed: 1\ntheme: playful\nfront: [how-to-solve]\nback: []\nchapters: {chapters}")
    return book_of(path)


def line_of(puzzle, cells):
    mesh = puzzle.mesh
    doors = [mesh.middle(mesh.side_between[step]) for step in pairwise(cells)]
    return [
        p for both in zip([mesh.middle(puzzle.start.side), *doors], map(mesh.centers.__getitem__, cells)) for p in both
    ]


def degrees_turned(puzzle):
    line = [*line_of(puzzle, solution(puzzle)), puzzle.mesh.middle(puzzle.finish.side)]
    ways = [complex(*b) - complex(*a) for a, b in pairwise(line)]
    return sum(abs(math.degrees(cmath.phase(after / before))) for before, after in pairwise(ways))


def dead_ends(puzzle):
    return sum(len(ways) == 1 for ways in links_of(len(puzzle.mesh), puzzle.passages)) - 2


def test_the_climb_adds_bends_then_one_dead_end_then_two(climb):
    assert list(map(dead_ends, climb)) == [0, 0, 0, 1, 2, 2]
    first, more, most = map(degrees_turned, climb[:3])
    assert 75 < first < 275 < more < most
    for level, puzzle in zip(LEVELS, climb):
        assert abs(puzzle.rating - level) < 0.1
        assert len(puzzle.mesh) - len(solution(puzzle)) <= 2 * dead_ends(puzzle)
        measured = max(degrees_turned(puzzle) - 216, 0) / 600 + dead_ends(puzzle) / 4
        assert puzzle.rating == pytest.approx(measured, abs=0.002)


@pytest.mark.parametrize("proportions", ["portrait", "square", "landscape"])
def test_a_road_stays_on_its_land_and_clear_of_itself(proportions):
    for place, level in enumerate((0, 0, 0.1, 0.78)):
        puzzle = generate(Recipe("1", place=place, target=level, proportions=proportions, view="roads"))
        mesh, land = puzzle.mesh, land_of(puzzle.mesh)
        steps = [[mesh.centers[a], mesh.middle(mesh.side_between[a, b]), mesh.centers[b]] for a, b in puzzle.passages]
        road = shapely.MultiLineString(steps).buffer(0.7 * mesh.road)
        assert shapely.box(*land.box).contains(road) and not road.interiors
        assert shapely.MultiPoint(land.clearings).distance(road) > land.clearing
        assert abs(puzzle.rating - level) < 0.1


def test_no_two_of_forty_roads_are_alike(exported):
    mazes = exported("title: T\nseed: 1\nfront: []\nanswers: none\nchapters: [{difficulty: first, count: 40}]")
    assert {(maze["scene"], maze["grid"]) for maze in mazes} == {(None, "road")}
    assert all(len(maze["solution"]) == len(maze["cells"]) and maze["rating"] < 0.1 for maze in mazes)
    roads = [shapely.LineString(maze["cells"]) for maze in mazes]
    assert min(one.hausdorff_distance(other) for one, other in combinations(roads, 2)) > 15 * MM


def test_a_road_that_is_nearly_another_is_a_repeat_and_a_series_does_not_run_out():
    seen, roads = (
        SeenMazes(),
        [generate(Recipe("1", place=place, target=0.0, view="roads")).maze for place in range(100)],
    )
    admitted = [seen.admit(road, 0, road_of(road.mesh)) for road in roads]
    assert not all(admitted[:40]) and sum(admitted[-40:]) > 4  # though no two have the same points
    assert not seen.admit(roads[0], 0, road_of(roads[0].mesh))


def test_they_come_back_from_the_edition_whatever_the_scene(exported, monkeypatch):
    text = "title: T\nchapters: [{difficulty: 0 to 0.8, count: 2}]"
    before = exported(text)
    monkeypatch.delattr("bookbuilder.views.roads.laying.first_maze")
    assert exported(text) == before
    recorded = json.loads(Path("book.edition.json").read_bytes())["mazes"]
    assert [maze["scene"] for maze in exported(None, "--set", "chapters.1.scene=farm")] == ["farm"] * 2
    assert json.loads(Path("book.edition.json").read_bytes())["mazes"] == recorded


def test_they_are_proved_in_ink(book):
    assert_good(book)


def test_roads_narrow_from_21_mm_to_a_beginners(book):
    widths, dpi = [], 150
    with pypdfium2.PdfDocument(book.path.read_bytes()) as document:
        for printed in map(book.puzzle, (1, 2, 3)):
            page = document[printed.page - 1].render(scale=dpi / INCH, grayscale=True).to_pil().convert("L")
            ways = [cmath.rect(1, math.pi * n / 12) for n in range(12)]

            def to_ink(at, way, page=page):
                return next(
                    n for n in range(1, 90) if n == 89 or page.getpixel(((p := at + n * way).real, p.imag)) < 128
                )

            points = (printed.at.point(printed.puzzle.mesh.centers[cell]) for cell in solution(printed.puzzle)[1:-1])
            spots = [complex(x * dpi / INCH, page.height - y * dpi / INCH) for x, y in points]
            widths.append(min(to_ink(at, way) + to_ink(at, -way) for at in spots for way in ways) * 25.4 / dpi)
    assert widths == pytest.approx([21, 18, 15], abs=0.6)


def test_with_no_scene_each_end_has_a_large_picture_and_the_climb_stays_a_road(book):
    slots = [slot for page in book.plan.pages for slot in page.slots if not slot.answer]
    views = [scene_page(book.plan.design, slot.entry, slot.frame) for slot in slots[:3]]
    for view, inches in zip(views, (1.7, 1.6, 1.5)):
        for is_goal, what in enumerate(view.pair[:2]):
            assert place_in_clearing(view.ways, what, is_goal)[0].width * view.at.scale >= inches * INCH


def test_the_level_has_its_name_and_its_line_on_the_chart(book, texts):
    pages = texts(book.path)
    assert ["First Steps" in pages[book.puzzle(number).page - 1] for number in (1, 2, 3)] == [True, False, False]
    (path := book.path.with_name("chart.pdf")).write_bytes(pdf(Document([chart(book.plan)], "chart")))
    assert "First Steps 0 Beginner 1" in texts(path)[0]


def test_how_to_solve_shows_a_road_and_speaks_of_dead_ends_only_if_there_are_any(book, make, texts):
    make("title: T\nfront: [how-to-solve]\nback: []\nanswers: none\nchapters: [{difficulty: first, count: 1}]")
    with_some, with_none = texts(book.path)[0], texts()[0]
    assert "dead end" in with_some and "dead end" not in with_none and "Begin at the arrow" in with_none
    assert "Finish" not in with_some  # a label of the square example


@pytest.mark.parametrize(
    "keys",
    [
        {"shape": "cat"}, {"hidden": "cat"}, {"size": 5}, {"grid": "circle"}, {"algorithm": "division"},
        {"ends": "center"}, {"weave": True}, {"loops": 0.5}, {"puzzle": "avoid"}, {"show_ends": False},
    ],
)  # fmt: skip
def test_what_has_no_meaning_on_one_road_gets_a_maze_of_a_higher_level(keys):
    assert make_maze(1, difficulty="first", **keys).rating >= 0.9


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("chapters: [{difficulty: 0 to .5, intro: auto}]", "Write your own sentence"),
        ("chapters: [{difficulty: first, count: 1, per_page: 4}]", "needs 12 mm"),
        (
            "trim: 5x8in\nchapters: [{difficulty: first, count: 1}]",
            "fits is difficulty: 1. Or write trim: letter.",
        ),
    ],
)
def test_what_cannot_be_printed_well_is_refused(make, keys, message):
    assert message in " ".join(make(f"title: T\nseed: 1\n{keys}", status=2).err.split())
