"""What a subject dresses, and the tasks that go with a maze's pictures."""

import shutil
from pathlib import Path

import pytest
from making import plan_for

from bookbuilder.art import cast
from bookbuilder.base.bundled import toml
from bookbuilder.catalog import tables
from bookbuilder.catalog.grounds import landscape
from bookbuilder.catalog.named import picture_name
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.keys.assets import Assets, known_pairs
from bookbuilder.config.keys.scenes import scene_choice
from bookbuilder.config.load import load
from bookbuilder.scenery.horizon import horizon_of

pytestmark = pytest.mark.usefixtures("shared_mazes")

HEAD = "title: T\ntheme: playful\nseed: 1\n"
CAT = Path(__file__).parent.parent / "editions/format-1/cat.png"


def planned(tmp_path, text):
    (path := tmp_path / "book.yaml").write_text(text, encoding="utf-8")
    return plan_for(path)


@pytest.mark.parametrize(
    ("keys", "scenes", "subject"),
    [
        ("theme: playful", "[winter, none]", "winter"),
        ("theme: playful", "[winter, farm]", ""),
        ("theme: playful\nsubject: none", "winter", ""),
        ("theme: playful\nsubject: xmas", "winter", "christmas"),
        ("theme: playful", "{ground: snow}", ""),
        ("theme: classic", "winter", ""),
    ],
)
def test_a_book_with_one_scene_takes_it_as_its_subject(keys, scenes, subject):
    config = load(Path("book.yaml"), text=f"title: T\n{keys}\nchapters: [{{count: 1}}, {{scene: {scenes}}}]")
    assert config.printings[0].book.subject == subject


def test_shapes_items_and_grounds_with_no_scene_keep_to_the_subject(tmp_path):
    chapters = ["shape: bell", "shape: 5", "shape: cross", "puzzle: collect", "puzzle: avoid", "view: walled"]
    listed = "".join(f"\n- {{count: 1, difficulty: 1, {keys}}}" for keys in chapters)
    entries, easter = planned(tmp_path, f"{HEAD}subject: easter\nchapters:{listed}").entries, scene("easter")
    assert {tuple(map(picture_name, map(cast.kind_of, entry.pair[:2]))) for entry in entries} <= set(easter.pairs)
    assert entries[3].token_picture in {thing.picture for thing in easter.items}
    assert entries[4].token_picture in {thing.picture for thing in easter.obstacles}
    assert (entries[5].order.scene.palettes, entries[5].order.scene.materials) == (easter.palettes, easter.materials)


def test_the_picture_of_items_and_obstacles_changes_their_page_and_no_maze(make, exported):
    puzzles = "[{{collect: 2{0}}}, {{avoid: true{0}}}]"
    text = HEAD + "layout: worksheets\nchapters:\n- difficulty: 1\n  count: 2\n  puzzle: " + puzzles
    make(text.format(""))
    before, mazes = Path("output/book.pdf").read_bytes(), exported()
    assert "Kept 2 mazes" in "".join(vars(make(text.format(", picture: digger")))[name] for name in ("out", "err"))
    assert exported() == mazes and Path("output/book.pdf").read_bytes() != before
    assert [entry.token_picture for entry in plan_for(Path("book.yaml")).entries] == ["digger"] * 2
    assert "Did you mean digger?" in make(text.format(", picture: diger"), status=2).err


@pytest.mark.parametrize("language", ["en", "de", "he"])
@pytest.mark.parametrize("keys", ["shape: heart", "pictures: {start: photo.png, finish: tent}", "pictures: space"])
def test_no_task_comes_twice_within_ten_pages(exported, keys, language):
    shutil.copy(CAT, "photo.png")
    mazes = exported(f"{HEAD}language: {language}\nchapters: [{{count: 14, size: 5x5, {keys}}}]")
    tasks = [maze["task"] for maze in mazes]
    assert all(task and task not in tasks[max(n - 10, 0) : n] for n, task in enumerate(tasks))
    assert tables.language(language).phrases["task"] not in tasks


def test_a_task_in_the_users_own_words_is_never_varied(exported):
    chapters = "[{count: 2, size: 5x5, pictures: {start: mouse, finish: cheese}}]"
    for keys in ("text: {task_mouse_cheese: Lunch}", "language: sv\ntext: {task_mouse_cheese: Lunch}"):
        assert [maze["task"] for maze in exported(f"{HEAD}{keys}\nchapters: {chapters}")] == ["Lunch"] * 2


def test_a_scene_of_ones_own_has_tasks_that_name_its_pictures(exported):
    shutil.copy(CAT, "my-cat.png")
    scene = "{ground: sand, start: [my-cat.png, excavator], finish: palm-tree}"
    first, second = exported(f"{HEAD}chapters: [{{count: 2, difficulty: 1, scene: {scene}}}]")
    assert all(words in first["task"] for words in ("the cat", "the palm tree")) and "the digger" in second["task"]


@pytest.mark.parametrize("code", tables.LANGUAGES)
def test_each_language_can_word_any_two_pictures(code):
    table = toml(f"tasks/{code}")
    assert len(set(table["sentences"])) > 10
    assert all(form.count("{hero}") == form.count("{goal}") == 1 for form in table["sentences"])
    assert all(map(cast.find, table["nouns"]))
    names = {picture_name(picture) for pair in known_pairs() for picture in pair[:2]}
    assert "noun" in table or not names - table["nouns"].keys()


@pytest.mark.parametrize("name", SCENES)
def test_a_ground_brings_only_its_landscape(name):
    own = scene_choice(Assets(Path()), {"ground": scene(name).ground}).scene
    rows = (row for turn in range(len(own.horizons)) for land in horizon_of(own, turn).lands for row in land.rows)
    drawings = {thing.drawing for thing in (*own.things, *own.sea.things)} | {n for row in rows for n in row.of.split()}
    assert drawings <= landscape() and landscape().isdisjoint({"galleon", "moored-galleon", "pirate", "yacht"})
    assert {"ship", "wreck", "rocket"}.isdisjoint(own.materials_for("cutaway"))
