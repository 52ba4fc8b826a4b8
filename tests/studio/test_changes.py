"""Each change that the page can ask for is the smallest splice, and does to the book what it says."""

from pathlib import Path

import pytest

from bookbuilder.base.errors import BadInput, Refusal
from bookbuilder.config.editing import value_at
from bookbuilder.config.load import load
from bookbuilder.studio.changes import changed
from bookbuilder.studio.describing import problems

BOOK = """\
# Mine
title: Mine   # stays
cover: true
answers: separate
chapters:
  - title: One  # first
    count: 5
    scene: [farm, none]
    shape: [none, pig]
"""
ONE = ["chapters", 0]
PATH = Path("book.yaml")


def after(text, *changes):
    for name, arguments in changes:
        text, _ = changed(text, PATH, name, arguments)
    return text


def chapter(text):
    return load(PATH, text=text).printings[0].book.chapters[0]


def maze(name, place, **more):
    return name, {"chapter": ONE, "place": place, **more}


def setting(*key, value):
    return "set", {"key": list(key), "value": value}


@pytest.mark.parametrize(
    "key", [("subtitle",), (*ONE, "mazes", "2", "pictures", "task"), ("style", "paths"), (*ONE, "intro")]
)
@pytest.mark.parametrize("text", ["roads", "a: b # c", "<b>{x}</b>", "null", "two\nlines", " - 'q' "])
def test_a_text_reads_back_as_typed_and_to_remove_it_leaves_the_file_as_it_was(key, text):
    new = after(BOOK, setting(*key, value=text))
    assert value_at(new, key) == text and new.startswith(BOOK)
    assert after(new, setting(*key, value=None)) == BOOK


def test_a_plain_value_keeps_its_meaning_when_it_gains_keys():
    text = after(BOOK, setting("answers", "per_page", value=6), setting("cover", "color", value="teal"))
    book = load(PATH, text=after(text, setting("cover", "color", value=None))).printings[0].book
    assert (book.answers.place, book.answers.per_page) == ("separate", 6) and book.printed_cover


def test_yaml_can_be_typed_for_one_key_and_a_slip_in_it_is_refused():
    text = after(BOOK, ("write", {"key": ["variants"], "typed": "{a4: {trim: a4}}"}))
    assert len(load(PATH, text=text).printings) == 2
    with pytest.raises(Refusal):
        after(BOOK, ("write", {"key": ["variants"], "typed": "{a4: [}"}))


def test_every_new_draw_has_a_recipe_of_its_own_even_past_the_limit_of_rerolls():
    text, recipes = after(BOOK, setting(*ONE, "mazes", "2", "reroll", value=48)), set()
    for _ in range(5):
        text = after(text, maze("redraw", 2))
        recipes.add(chapter(text).recipe(2))
    assert len(recipes) == 5 and chapter(text).recipe(1) == chapter(BOOK).recipe(1)


def test_a_place_is_the_same_however_it_is_spelt():
    assert chapter(after(BOOK + "    mazes: {02: {reroll: 1}}\n", maze("redraw", 2))).recipe(2).reroll == 2


def test_two_quick_steps_go_twice_as_far_and_stop_at_the_highest_level():
    harder = maze("step", 1, steps=1, level=2.5, levels=[0, 3.8])
    assert [chapter(after(BOOK, *[harder] * n)).recipe(1).target for n in (1, 2, 3, 4)] == [3, 3.5, 3.8, 3.8]


def test_one_pupil_gets_another_level_alone():
    step = "stepPupil", {"pupil": ["pupils", 1], "row": 0, "steps": -1, "level": 3, "levels": [0, 6]}
    text = after(BOOK + "pupils: [Ava, Ben]\n", step, step)
    assert value_at(text, ("pupils",)) == ["Ava", {"name": "Ben", "level": "easy"}]


def test_a_maze_moves_past_those_that_are_printed_and_back_again():
    later, earlier = (maze("shift", 2, steps=steps, count=5) for steps in (1, -1))
    without_3 = after(BOOK, maze("drop", 3))
    assert chapter(after(without_3, later)).places == [1, 4, 2, 5]
    assert chapter(after(without_3, later, later, later)).places == [1, 4, 5, 2]
    assert after(without_3, later, earlier) == without_3


@pytest.mark.parametrize("length", [1, 2, 3, 4, 7])
def test_a_chapter_prints_as_many_mazes_as_it_is_told_whatever_places_it_names(length, exported):
    keys = "    drop: [2]\n    order: [5, 1]\n    reroll: [1, 4]\n    story: [a, b, c, d]\n    mazes: {5: {seed: 1}}\n"
    text = "title: T\nchapters:\n  - size: 4x4\n    count: 5\n" + keys
    assert len(exported(after(text, ("length", {"chapter": ONE, "mazes": str(length)})))) == length


def test_only_the_keys_that_clash_with_a_choice_give_way():
    text, gone = changed(BOOK + "    weave: true\n", PATH, "set", {"key": [*ONE, "view"], "value": "network"})
    assert gone == ["shape"] and chapter(text).recipe(2).weave
    assert changed(BOOK, PATH, "set", {"key": [*ONE, "scene"], "value": "sea"})[1] == []
    own = after(
        BOOK, setting(*ONE, "mazes", "1", "view", value="walled"), setting(*ONE, "mazes", "1", "shape", value="cat")
    )
    assert value_at(own, (*ONE, "mazes")) == {"1": {"shape": "cat"}}


def test_mazes_that_are_made_alike_keep_what_is_no_look():
    text = BOOK + "    mazes: {1: {shape: cat}, 2: {grid: hexagon, story: Once}}\n"
    assert value_at(after(text, ("alike", {"chapter": ONE})), (*ONE, "mazes")) == {"2": {"story": "Once"}}


@pytest.mark.parametrize(
    "keys",
    [
        "printer: kdp\nbinding: booklet",
        "printer: kdp\nbinding: hardcover",
        "printer: ingramspark\npaper: standard-color",
        "style: {wall_color: red}",
    ],
)
def test_each_button_of_a_printers_refusal_settles_it(keys):
    with pytest.raises(BadInput) as refused:
        load(PATH, text=(text := f"{BOOK}{keys}\n"))
    [problem] = problems(refused.value.problems)
    assert problem["remedies"]
    for remedy in problem["remedies"]:
        assert load(PATH, text=after(text, ("remedy", {"edits": remedy["edits"]})))
