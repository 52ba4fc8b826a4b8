"""Exported mazes, as a designer stacks them."""

from io import BytesIO
from pathlib import Path

import pytest
import resvg_py
from making import plan_for
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bookbuilder.base.geometry import between
from bookbuilder.base.workers import Workers, silent
from bookbuilder.paint.layers import LayerOptions, layers
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.pipeline import export
from bookbuilder.puzzles.kinds import KINDS, solution

CHAPTERS = {
    "walls": "difficulty: easy",
    "shape": "difficulty: easy, shape: heart",
    "name": "difficulty: easy, shape: {text: Al}",
    "roads": "difficulty: easy, weave: true",
    "closed": "difficulty: easy, show_ends: false",
    "scene": "difficulty: beginner, scene: farm",
    "hidden": "hidden: star, size: 20x23",
    "message": "difficulty: easy, puzzle: {message: GO ON}",
    "follow": "difficulty: beginner, puzzle: {follow: the}",
    "spelling": "difficulty: easy, puzzle: {spelling: [said, friend]}",
    **{kind: f"difficulty: easy, puzzle: {kind}" for kind in ("avoid", "collect", "trail", "quiz", "match")},
    **{kind: f"puzzle: {kind}" for kind in ("keys", "one-way", "floors")},
}
DPI = 72


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    chapters = "".join(f"\n  - {{count: 1, {keys}}}" for keys in CHAPTERS.values())
    path = tmp_path_factory.mktemp("layers") / "book.yaml"
    path.write_text(f"title: T\nseed: 3\ntheme: playful\nlayout: worksheets\nchapters:{chapters}")
    return plan_for(path)


def exported(plan, name, kind="png", **trimmings):
    """Its puzzle and its answer, and where its cells lie in them."""
    page = plan.pages[list(CHAPTERS).index(name)]
    [slot], one = page.slots, type(plan)(plan.design, plan.entries, [page], [])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "DPI", DPI)
        files = [data for _, data in export.exporter(kind, LayerOptions(**trimmings))(one, silent, Workers())]
    if kind == "svg":
        files = [bytes(resvg_py.svg_to_bytes(svg_string=data.decode(), dpi=DPI)) for data in files]
    box = layers(plan.design, slot, LayerOptions()).box
    cells = [(x - box.left, box.top - y) for x, y in map(slot.fitted.at.point, slot.entry.puzzle.mesh.centers)]
    return *(Image.open(BytesIO(data)) for data in files), cells, slot


def bays_and_corners(slot, first_center):
    """Points on what a hidden picture's answer inks far from the center of any cell: its edge and its two bays."""
    puzzle, at, route = slot.entry.puzzle, slot.fitted.at, set(solution(slot.entry.puzzle))
    points = [p for side in puzzle.mesh.sides if {side.cell, side.other} & route for p in side.points]
    for gate, end in zip(slot.entry.diagram.gates, puzzle.ends):
        points += (between(gate.point, puzzle.mesh.middle(end.side), n / 8) for n in range(9))
    (x0, y0), (left, top) = at.point(puzzle.mesh.centers[0]), first_center
    return [(left + x - x0, top + y0 - y) for x, y in map(at.point, points)]


def darker_than(level, picture):
    return picture.convert("L").point(lambda one: 255 * (one < level))


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_puzzle_and_its_answer_line_up(plan, name):
    """Every stroke of one lies on a stroke of the other, except along the route and where the answer is written."""
    puzzle, answer, cells, slot = exported(plan, name)
    assert puzzle.size == answer.size
    lost = ImageChops.subtract(darker_than(90, puzzle), darker_than(230, answer))
    gained = ImageChops.subtract(darker_than(170, answer), darker_than(215, puzzle))
    assert gained.histogram()[255] > (300 if name == "name" else 1000)  # its route is mostly over a tint
    if name != "closed":  # which is fitted anew, to leave room for the ends
        route = [cells[cell] for one in slot.entry.puzzle.by_pair for cell in solution(one)]
        if name == "scene":  # its line runs on into the first clearing, as far as the hero
            route.append(between(route[1], route[0], 1.5))
        for difference in (lost, gained):
            pen, reach = ImageDraw.Draw(difference), slot.fitted.at.scale * 1000
            for x, y in route:
                pen.rectangle((x - reach, y - reach, x + reach, y + reach), 0)
            for x, y in bays_and_corners(slot, cells[0]) if name == "hidden" else ():
                pen.circle((x, y), reach / 2, 0)
            pen.rectangle((0, slot.whole.height + 4, puzzle.width, puzzle.height + 4), 0)
        assert gained.histogram()[255] < 20
    assert lost.histogram()[255] < (700 if name == "closed" else 20)  # its answer has two openings


def test_those_are_all_the_kinds_and_each_is_as_the_book_draws_it(plan):
    assert {entry.puzzle.kind for entry in plan.entries} == set(KINDS)
    for slot in (page.slots[0] for page in plan.pages if page.slots[0].entry.show_ends):
        ours, theirs = layers(plan.design, slot, LayerOptions()).puzzle, maze_marks(plan.design, slot)
        assert len(ours) == len(theirs) and all(mark in theirs for mark in ours)


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize("name", ["shape", "name", "roads"])
def test_a_clear_maze_has_no_paper_and_looks_the_same_on_white(plan, name, kind):
    *clear, cells, _ = exported(plan, name, kind, ground=False, markers=False)
    if name != "name":  # whose letters are tinted
        assert sum(clear[0].getpixel(cell)[3] == 0 for cell in cells) > 0.9 * len(cells)
    for picture, usual in zip(clear, exported(plan, name, kind, markers=False)):
        on_white, usual, on_black = (
            Image.alpha_composite(Image.new("RGBA", one.size, ground), one.convert("RGBA")).convert("L")
            for one, ground in ((picture, "white"), (usual, "white"), (picture, "black"))
        )
        assert on_black.getextrema()[1] < 230
        assert ImageChops.difference(on_white, usual).filter(ImageFilter.MinFilter(3)).getextrema()[1] < 40


def test_a_clear_scene_keeps_its_roads_and_pictures_and_loses_its_sky_and_frame(plan):
    (usual, *_), (clear, _, cells, slot) = exported(plan, "scene"), exported(plan, "scene", ground=False)
    top = (0, 0, usual.width, 20)
    assert usual.crop(top).getextrema()[0] == 0 and clear.crop(top).getchannel("A").getextrema() == (0, 0)
    assert all(clear.getpixel(cells[cell])[3] == 255 for cell in solution(slot.entry.puzzle))


@pytest.mark.parametrize("name", ["walls", "scene"])
def test_without_markers_only_the_ends_are_bare(plan, name):
    *marked, _, _ = exported(plan, name)
    for one, bare in zip(marked, exported(plan, name, markers=False)):
        assert darker_than(90, one).histogram()[255] - darker_than(90, bare).histogram()[255] > 500
        assert ImageChops.difference(one, bare).histogram()[0] > 0.85 * one.width * one.height


def test_the_options_reach_the_files_and_are_only_for_pictures(run):
    Path("book.yaml").write_text("title: T\ntrim: 4x6in\nchapters: [{count: 1, difficulty: easy}]")
    assert run("export", "book.yaml", "--format", "png", "--clear").status == 0
    with Image.open("output/book-maze-001.png") as picture:
        assert picture.getchannel("A").getextrema() == (0, 255)
    assert run("export", "book.yaml", "--format", "svg", "--no-markers").status == 0
    assert Path("output/book-maze-001.svg").read_text().count("<path") == 1
    assert "--clear is for --format svg or png" in run("export", "book.yaml", "--format", "json", "--clear").err
