"""What all views promise, as they are printed. tests/books/ holds them to it at every level and in every scene."""

import json
from itertools import pairwise
from pathlib import Path

import pytest
from inking import assert_good, book_of, rendered, rules
from making import made
from PIL import ImageStat
from routes import false_trails, reach
from spoiling import BLACK, WHITE, stroke

from bookbuilder.base.geometry import INCH
from bookbuilder.catalog.scenes import BUILT_VIEWS, SCENES, materials, scene
from bookbuilder.config.keys.assets import named_pairs, picture_set
from bookbuilder.config.load import load
from bookbuilder.puzzles.kinds import solution
from bookbuilder.views.scenic.page import scene_page

pytestmark = pytest.mark.usefixtures("shared_mazes")

HEAD = "title: Places\nseed: 1\ntheme: playful\nfront: []\nback: []\nchapter_pages: false\n"
each_view = pytest.mark.parametrize("view", BUILT_VIEWS)


def orders(chapter, more=""):
    return load(Path("book.yaml"), text=f"title: T\n{more}chapters: [{{{chapter}}}]").printings[0].orders


def views_of(chapter):
    return [order.recipe.view for order in orders(chapter)]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("views") / "book.yaml"
    chapter = f"{{scene: farm, view: {list(BUILT_VIEWS)}, count: 4, difficulty: 2.2}}"
    path.write_text(f"{HEAD}answers: {{per_page: 4}}\nchapters: [{chapter}]", encoding="utf-8")
    return book_of(path)


def test_there_are_four_built_views_and_each_is_proved_in_ink(book):
    assert [entry.puzzle.view for entry in book.plan.entries] == ["cutaway", "network", "terraces", "walled"]
    assert_good(book)


@pytest.mark.parametrize("number", range(1, 5), ids=BUILT_VIEWS)
def test_the_proof_fails_a_gap_in_an_edge_and_a_line_across_a_way(book, number):
    printed = book.puzzle(number)
    mesh, route = printed.puzzle.mesh, solution(printed.puzzle)
    at = [complex(*center) for center in mesh.centers]
    apart = ((at[a], at[b]) for n, a in enumerate(route) for b in route[n + 5 :])
    gap = min(apart, key=lambda pair: abs(pair[0] - pair[1]))
    assert "wall-missing" in rules(book.spoiled(printed, stroke(printed.at, list(gap), mesh.road / 4, WHITE)))
    a, b = next(step for step in pairwise(route[3:]) if step not in printed.puzzle.maze.bridges)
    door, aside = complex(*mesh.middle(mesh.side_between[a, b])), 1j * (at[b] - at[a]) / abs(at[b] - at[a]) * mesh.road
    line = stroke(printed.at, [door - aside, door + aside], mesh.road / 10, BLACK)
    assert {"passage-blocked", "no-way-through"} <= rules(book.spoiled(printed, line))


@each_view
def test_a_maze_is_designed_and_is_the_same_in_any_scene(view):
    puzzle = made(1, view=view, difficulty=3, scene="farm")
    assert abs(puzzle.rating - 3) <= 0.1 and reach(puzzle) >= 0.8 and false_trails(puzzle) >= 1
    assert puzzle == made(1, view=view, difficulty=3, scene={"ground": "sand"}) == made(1, view=view, difficulty=3)


@each_view
def test_the_scenes_name_four_materials_or_more_and_all_exist(view):
    named = {name for place in map(scene, SCENES) for name in place.materials_for(view)}
    assert len(named) >= 4 and named <= materials(view).keys()


def test_a_scene_of_ones_own_names_its_materials_and_is_told_if_none_is_used(make):
    [order] = orders("count: 1, view: walled, scene: {ground: farm, materials: [ice, Pipes]}")
    assert [order.scene.materials_for(view) for view in ("walled", "network")] == [("ice",), ("pipes",)]
    assert order.scene.materials_for("cutaway") == scene("farm").materials_for("cutaway")
    text = HEAD + "chapters: [{count: 1, difficulty: 1, view: walled, scene: {materials: pipes}}]"
    assert "book.yaml:7: no maze of this chapter is built of these materials" in make(text).err
    assert make(text.replace("pipes", "hay")).err == ""
    assert "Did you mean hedge?" in make(text.replace("pipes", "hegde"), status=2).err


def test_a_hero_suits_its_view_and_its_material(book):
    for view in ("cutaway", "terraces"):
        heroes = {pair.start for pair in orders(f"scene: city, view: {view}")[0].scene_pairs}
        assert heroes and heroes.isdisjoint(pair.start for pair in picture_set("vehicles"))
    [slot] = book.plan.pages[1].slots
    page = scene_page(book.plan.design, slot.entry, slot.frame)._replace(scene=scene("city"))
    for pair, material in zip(named_pairs([("car", "fuel"), ("train", "station")]), ("streets", "railway")):
        assert {page._replace(pair=pair, turn=turn).material for turn in range(12)} == {material}


@pytest.mark.parametrize(
    "keys",
    [
        "scene: farm, difficulty: beginner to expert",
        "scene: farm, difficulty: 3, puzzle: one-way",
        "scene: farm, difficulty: 2.5, puzzle: [plain, one-way, keys], weave: [false, true]",
        "scene: farm, difficulty: 3, grid: [square, square, circle]",
        "difficulty: medium to expert",
    ],
)
def test_mixed_gives_each_maze_another_view_than_its_neighbours_at_its_own_level(keys):
    found = orders(f"view: mixed, count: 40, {keys}")
    assert all(one.recipe.view != other.recipe.view for one, other in pairwise(found))
    assert all(order.recipe.target == order.asked_level for order in found)


def test_mixed_uses_every_view_that_can_show_a_maze():
    assert set(views_of("view: mixed, scene: sea, count: 10")) == {"roads", *BUILT_VIEWS}
    assert set(views_of("view: mixed, count: 10")) == {"walled", "network", "terraces"}
    assert views_of("view: mixed, scene: sea, count: 3, difficulty: first") == ["roads"] * 3
    assert views_of("view: mixed, scene: [sea, none], count: 2, difficulty: 6") == ["shaped", "bare"]
    assert views_of("view: mixed, scene: sea, count: 1, shape: whale") == ["shaped"]


def test_a_change_to_a_mixed_chapter_leaves_the_other_mazes_their_views():
    keys = "view: mixed, scene: sea, difficulty: 3"
    drawn = views_of(f"{keys}, count: 10")
    assert views_of(f"{keys}, count: 13")[:10] == drawn == views_of(f"{keys}, count: 10, mazes: {{4: {{reroll: 1}}}}")
    place = drawn.index("cutaway", 1) + 1
    changed = views_of(f"{keys}, count: 10, mazes: {{{place}: {{difficulty: expert}}}}")
    assert [n for n in range(10) if changed[n] != drawn[n]] == [place - 1]
    assert all(one != other for one, other in pairwise(changed))


def test_with_no_scene_a_view_is_a_line_drawing_unless_the_theme_has_pictures():
    assert orders("view: terraces")[0].scene is None
    assert not orders("view: terraces", "theme: playful\n")[0].scene.is_place


def test_bridges_that_come_unasked_leave_a_maze_its_task_and_no_refusal(make, texts):
    make(HEAD + "chapters: [{count: 1, difficulty: 2, view: terraces, pictures: none}]")
    assert "Find the way" in texts()[0] and "bridges" in texts()[0]
    error = make(HEAD + "chapters: [{view: network, puzzle: {floors: 2}}]", status=2).err
    assert "network cannot have puzzle: floors" in error and "weave" not in error


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ("view: terraces, difficulty: 1", "the view terraces cannot have difficulty beginner"),
        ("view: cutaway, difficulty: 4.5", "the view cutaway cannot have difficulty 4.5"),
    ],
)
def test_a_level_that_a_view_lacks_gives_way_to_the_nearest(make, keys, note):
    assert note in make(f"{HEAD}chapters: [{{count: 1, {keys}}}]").err


@pytest.mark.parametrize("paper", ["color", "white"])
def test_a_scene_that_bleeds_runs_off_the_page_while_its_ways_and_words_keep_their_places(make, run, texts, paper):
    text = f"{HEAD}printer: ingramspark\npaper: {paper}\ncover: none\nback: [{', '.join(['notes'] * 12)}]\n"
    text = text.replace("back: []\n", "") + "chapters: [{scene: sea, view: mixed, count: 5, difficulty: 2}]\n"
    found = []
    for bleed in ("false", "true"):
        make(f"{text}bleed: {bleed}")
        page = rendered("output/book.pdf", 1, INCH).convert("L")
        foot = ImageStat.Stat(page.crop((0, page.height - 3, page.width, page.height))).extrema[0][0]
        assert run("export", "book.yaml", "--format", "json", "--jobs", "1").status == 0
        first = json.loads(Path("output/book.mazes.json").read_bytes())["mazes"][0]["cells"]
        found.append((foot < 240, texts()[0], round(first[-1][0] - first[0][0], 1)))
    assert found[1] == (True, *found[0][1:]) and not found[0][0]
    assert "passed for IngramSpark" in run("check", "output/book.pdf", "--book", "book.yaml", "--jobs", "1").out
