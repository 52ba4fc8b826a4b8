"""Every list takes `none`, so that one chapter can have another look on each page."""

import pypdfium2
import pytest
from graphs import walls

from bookbuilder.catalog.scenes import scene
from bookbuilder.config.load import load

MIXED = """title: T
theme: playful
chapters:
- difficulty: 2 to 2.4
  count: 7
  scene: [farm, none, none, none, sea, none, none]
  shape: [none, square, none, none, none, rectangle, oval]
  hidden: [None, null, heart, ~, no, false, none]
  grid: [none, none, none, hexagon, none, none, none]
  weave: [false, false, false, true, none, false, false]
  puzzle: [none, none, none, none, avoid, none, none]
  algorithm: [none, wilson]
  story: [none, Second]
"""


def test_one_chapter_mixes_scenes_shapes_hidden_pictures_bridges_and_kinds(exported, make, run, texts):
    keys = "scene", "shape", "hidden", "weave", "puzzle"
    assert [[maze[key] for key in keys if maze[key]] for maze in exported(MIXED)] == [
        ["farm"], ["square"], ["heart"], [True], ["sea", "avoid"], ["rectangle"], ["oval"],
    ]  # fmt: skip
    assert make(MIXED).err == "" and "none" not in " ".join(texts())
    assert "7 mazes and 7 answers proved in ink" in run("check", "book.yaml", "--jobs", "1").out


def test_lists_that_meet_in_one_maze_are_refused_with_its_place(make):
    error = make("title: T\nchapters:\n- scene: [farm, none]\n  hidden: [none, none, heart]", status=2).err
    assert (
        error.startswith("book.yaml:4: at place 3 of this chapter, the view roads") and "an item can be none" in error
    )
    make("title: T\nchapters:\n- {scene: [none, farm], grid: hexagon, count: 2, drop: 2}")


def test_a_climb_from_first_mazes_is_roads_wherever_it_can_be(exported):
    mazes = exported("title: T\nchapters:\n- {difficulty: first to 1.5, count: 4, shape: [none, heart]}")
    assert [(maze["view"], maze["level"]) for maze in mazes] == [
        ("roads", "first"), (None, "beginner"), ("roads", "beginner"), (None, "easy"),
    ]  # fmt: skip


@pytest.mark.parametrize("scenes", ["[farm, farm, none]", "[farm, none, farm, sea]"])
def test_a_scene_that_is_listed_twice_has_another_palette_each_time(tmp_path, scenes):
    [printing] = load(tmp_path / "book.yaml", text=f"title: T\nchapters: [{{scene: {scenes}}}]").printings
    turns = [order.scene_turn for order in printing.orders if order.scene and order.scene.name == "farm"]
    assert turns == list(range(len(turns))) and len(turns) >= 5


@pytest.mark.parametrize(("trim", "sheet"), [("letter landscape", (612, 792)), ("a5 landscape", (595, 839))])
def test_a_landscape_booklet_has_one_page_over_the_other(make, run, exported, trim, sheet):
    text = f"title: T\ntrim: {trim}\nbinding: booklet\npages: 8\nfront: none\nchapters: [{{difficulty: easy}}]"
    make(text)
    assert run("check", "book.yaml", "--jobs", "1").status == 0
    with pypdfium2.PdfDocument("output/book.pdf") as document:
        assert [tuple(map(round, page.get_size())) for page in document] == [sheet] * 4
    halves = [(maze["page"], {y > sheet[1] / 2 for _, y in maze["cells"]}) for maze in exported()[:4]]
    assert halves == [(1, {False}), (2, {True}), (3, {False}), (4, {True})]


def test_a_subject_gives_its_pairs_to_mazes_with_no_scene_and_decides_no_maze(exported):
    own = "{3: {shape: brontosaurus}, 4: {hidden: heart}, 5: {grid: circle}}"
    chapter = f"{{difficulty: first to 2, count: 5, mazes: {own}}}"
    plain = exported(text := f"title: T\ntheme: playful\nchapters: [{chapter}]\n")
    dressed = exported(text + "subject: dinosaur")
    assert walls(dressed) == walls(plain) and dressed[2]["pictures"][0] == "brontosaurus"
    assert {tuple(maze["pictures"]) for maze in dressed} <= set(scene("dinosaurs").pairs)


def test_the_note_on_a_trail_under_level_1_gives_the_level_that_it_prints(make, exported):
    said = make("title: T\nchapters: [{count: 1, difficulty: first, puzzle: trail}]").err
    assert "the nearest that it can: 2.1\n" in said and exported()[0]["level"] == "easy"
