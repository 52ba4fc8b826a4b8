"""The pictures and the task that a maze gets when its chapter names none."""

from pathlib import Path

import pypdfium2
import pytest
from making import made

from bookbuilder.art import cast
from bookbuilder.art.subjects import GEOMETRIC_SHAPES, Shape
from bookbuilder.catalog import tables
from bookbuilder.catalog.pictures import GEOMETRIC, LISTED, SETS, SPARE_PAIRS, task_key
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.keys.assets import Assets, named_pairs, picture_set
from bookbuilder.config.orders import orders_of
from bookbuilder.config.validate import book_of
from bookbuilder.plan.design import design_of
from bookbuilder.plan.pairs import default_pairs, pairs_of
from bookbuilder.plan.tasks import Task, tasks_of

pytestmark = pytest.mark.usefixtures("shared_mazes")

PAGES = "title: T\ntheme: playful\nfront: none\nback: none\nanswers: none\nseed: 1\nchapters:\n"


def pairs(theme_set="everyday", shape=None, hidden=None):
    return default_pairs(theme_set, shape, hidden)


def designed(chapters, flavor=0, **keys):
    book = book_of({"title": "T", "theme": "playful", "chapters": chapters, **keys}, Assets(Path()))
    return design_of(book)._replace(flavor=flavor), list(orders_of(book, book.trim))


def chosen(chapters, flavor=0, **keys):
    design, orders = designed(chapters, flavor, **keys)
    return [ends.pair for ends in pairs_of(design, orders, orders)]


def tasks(chapters, grid="organic", ends="edges", **keys):
    """Each maze's task, if all have such a mesh."""
    (design, orders), mesh = designed(chapters, **keys), made(1, grid=grid, size="6x6", ends=ends).mesh
    return tasks_of(design, orders, orders, pairs_of(design, orders, orders), dict.fromkeys(range(len(orders)), mesh))


def drawn(name):
    return Shape("emoji", cast.find(name))


def phrases(**keys):
    return {pair.phrase for pair in pairs(**keys)}


def test_every_pair_is_drawn_and_has_its_phrase_and_no_phrase_is_left_over():
    named = {pair for some in (*GEOMETRIC.values(), *LISTED.values(), *SETS.values(), SPARE_PAIRS) for pair in some}
    assert all(cast.find(name) for name in {*LISTED, *(name for pair in named for name in pair)})
    named |= {pair for name in SCENES for pair in scene(name).all_pairs}
    tasks = {key for key in tables.language("en").phrases if key.startswith("task_") and key.count("_") > 1}
    assert tasks - {"task_pick_ends"} == {task_key(*pair) for pair in named}
    assert GEOMETRIC.keys() == GEOMETRIC_SHAPES.keys()
    assert len({cast.find(name) for name in LISTED}) == len(LISTED) >= 60


def test_a_shape_gets_its_own_pairs_by_any_of_its_names():
    assert phrases(shape=drawn("fish")) == {"task_fish_shell"}
    assert phrases(shape=drawn("lady-beetle")) == phrases(shape=drawn("ladybug"))
    assert phrases(shape=Shape("figure", "heart")) == {"task_love_letter_mailbox"}


def test_a_name_borrows_from_the_books_commonest_scene():
    chapters = [{"shape": {"text": "BOO"}, "count": "1"}, {"scene": ["forest", "halloween"]}, {"scene": "halloween"}]
    assert chosen(chapters)[0][:2] in {pair[:2] for pair in named_pairs(scene("halloween").pairs)}


def test_an_unlisted_emoji_gets_a_pair_that_it_is_in_or_else_plain_pictures():
    assert pairs(shape=Shape("image", "0123")) == ()
    assert [pair[:2] for pair in pairs(shape=drawn("shirt"))] == [("✏", "⭐")]
    assert "task_wizard_wand" in phrases(shape=drawn("wand"))
    assert phrases(shape=drawn("yarn")) == {"task_cat_yarn"}


def test_a_theme_without_pictures_gets_none():
    assert pairs("none", shape=drawn("fish")) == ()


def test_a_name_keeps_the_themes_pictures_with_a_task_of_its_own():
    name, usual = [{"shape": {"text": "Li"}, "count": "3"}], list(picture_set("everyday")[:3])
    assert chosen(name) == usual
    own = [Task(pair.phrase) for pair in usual]
    assert tasks(name) == [Task("task_name"), *own[1:]]
    assert tasks(name, ends="center") == own
    assert tasks(name, grid="square") == own  # whole cells, as 0.1.0 recorded them


@pytest.mark.parametrize(
    "other", [{"scene": ["farm", "garden"]}, {"difficulty": "first"}, {"pictures": "animals"}, {"hidden": "heart"}]
)
def test_mazes_near_each_other_never_have_one_pair(other):
    chapters = [{"count": "3"}, {"count": "5", **other}, {"count": "1", "shape": "fish"}, {"count": "3"}]
    for flavor in range(11):
        assert len({pair[:2] for pair in chosen(chapters, flavor)}) == 12


def test_the_users_own_pairs_keep_their_order_even_if_they_repeat():
    scene = {"start": ["mouse", "mouse", "dog"], "finish": "cheese"}
    starts = [pair.start for pair in chosen([{"count": "3", "scene": scene}, {"count": "1", "pictures": "animals"}])]
    assert starts == [cast.find(name) for name in ("mouse", "mouse", "dog", "mouse")]


@pytest.mark.parametrize("name", ["Maximilian", "נועה"])
def test_a_maze_round_a_name_has_its_pictures_task_and_a_frame_with_no_gap_at_the_side(make, texts, name):
    make(f"chapter_pages: false\n{PAGES}- {{count: 1, difficulty: beginner, shape: {{text: {name}}}}}")
    assert "Help the mouse" in texts()[0]
    with pypdfium2.PdfDocument("output/book.pdf") as document:
        ink = document[0].render().to_pil().convert("L").point(lambda tone: 255 * (tone < 128))
    middle = [ink.crop((0, y, ink.width, y + 1)).getbbox() for y in range(300, 500)]
    for edge in (0, 2):
        assert max(row[edge] for row in middle) - min(row[edge] for row in middle) <= 2


@pytest.mark.parametrize("shape", [None, Shape("text", "A"), Shape("text", "12")])
def test_no_shape_a_letter_and_a_number_take_the_themes_pairs(shape):
    assert pairs(shape=shape) == picture_set("everyday")


@pytest.mark.parametrize(("name", "hint"), [("cat", "cat"), ("bone", "dog"), ("tropical-fish", "fish")])
def test_a_hidden_picture_is_not_given_away(name, hint):
    shown = {picture for pair in pairs(hidden=drawn(name)) for picture in pair[:2]}
    assert shown and shown.isdisjoint(map(cast.find, (name, hint)))


def test_the_page_prints_the_shapes_task_unless_the_chapter_has_pictures(make, texts):
    chapters = ("shape: fish", "shape: fish, pictures: space", "shape: shirt")
    make(PAGES + "".join(f"  - {{count: 1, difficulty: beginner, {keys}}}\n" for keys in chapters))
    tasks = ("Lead the fish to the shell.", "Fly the rocket to the planet.", "the pencil")
    assert [task for page in texts() for task in tasks if task in page] == list(tasks)
