"""A level that a kind, a view, a text or a shape cannot have gives way to the nearest that it can."""

from dataclasses import replace

import pytest
from making import made

from bookbuilder.base.errors import Refusal
from bookbuilder.puzzles.kinds import KINDS, at_nearest_level, generate, level_given, refusals_of
from bookbuilder.puzzles.levels.search import not_made
from bookbuilder.puzzles.recipe import Choice, Recipe

FOUR_QUESTIONS = [{"question": f"Why {n}?", "right": "so", "wrong": "no"} for n in range(4)]


def recipe_of(kind, level, option=None, **keys):
    options = KINDS[kind].options and KINDS[kind].options({kind: option})
    return Recipe("1", target=level, puzzle=Choice(kind, options), **keys)


@pytest.mark.parametrize(
    ("recipe", "nearest"),
    [
        (recipe_of("plain", 0), 1),
        (recipe_of("plain", 0.3, view="roads"), 0.3),
        (recipe_of("plain", 0.3, view="roads", weave=True), 1),
        (recipe_of("plain", 0.3, view="roads", loops=0.5), 1),
        (recipe_of("plain", 0.3, view="roads", ends="corners"), 1),
        (recipe_of("plain", 6, view="roads"), 4.25),
        (recipe_of("avoid", 0, view="roads"), 1),
        (recipe_of("avoid", 6), 5),
        (recipe_of("one-way", 1), 2),
        (recipe_of("collect", 1, "8"), 1.6),
        (recipe_of("keys", 1, "2"), 2),
        (recipe_of("keys", 2, "4"), 2.8),
        (recipe_of("floors", 2, "5"), 4),
        (recipe_of("floors", 2, "2", grid="triangle"), 3),
        (recipe_of("message", 2, "WELL DONE CHRISTOPHER"), 2.1),
        (recipe_of("message", 2.0625, "WELL DONE CHRISTOPHER"), 2.0625),
        (recipe_of("quiz", 4, FOUR_QUESTIONS), 3.9),
        (recipe_of("trail", 0, "1 to 9"), 1),
    ],
)
def test_the_nearest_level_is_one_that_can_be_made(recipe, nearest):
    moved = at_nearest_level(recipe)
    assert moved == replace(recipe, target=nearest) == at_nearest_level(moved) and not refusals_of(recipe)
    assert level_given(moved, generate(moved)) == nearest


def test_no_level_that_0_2_0_accepted_is_moved():
    ranges = [("avoid", None, 2, 4), ("one-way", None, 3, 5), ("message", "A" * 18, 2, 4), ("quiz", "addition", 2, 4)]
    ranges += [("collect", str(n), 2, 4) for n in range(1, 13)] + [("keys", str(n), 3, 5) for n in range(1, 7)]
    ranges += [("floors", str(n), 3 + (n > 4), 5) for n in range(2, 7)] + [("plain", None, 1, 6)]
    for kind, option, lowest, highest in ranges:
        for level in (None, lowest, lowest + 0.0417, highest):
            assert at_nearest_level(recipe := recipe_of(kind, level, option)) == recipe


def test_a_level_that_the_search_misses_gives_way_to_the_next_and_is_printed(make, texts):
    make("{title: T, seed: 1, layout: worksheets, chapters: [{count: 1, difficulty: medium, puzzle: {keys: 6}}]}")
    assert made(1, puzzle={"keys": 6}, difficulty="medium").rating == pytest.approx(3.5, abs=0.1)
    note = make("{title: T, seed: 1, chapters: [{count: 1, difficulty: beginner, hidden: star}]}", "--fresh").err
    assert "nearest" in note and "Easy" in " ".join(texts()) and "Beginner" not in " ".join(texts())


def test_a_maze_kept_near_its_step_has_the_level_of_that_step():
    puzzle = generate(recipe_of("plain", 2))
    assert level_given(recipe_of("plain", 2.5), puzzle) == 2.5
    assert level_given(recipe_of("plain", 2.5), replace(puzzle, rating=2.12, is_off_level=True)) == 2.1


def test_when_no_near_level_works_the_remedy_names_settings_and_no_level(monkeypatch):
    tried = []

    def fail(recipe, *_):
        tried.append(recipe.target)
        raise not_made(recipe)

    monkeypatch.setitem(KINDS, "one-way", KINDS["one-way"]._replace(make=fail))
    with pytest.raises(Refusal, match=r"Remove weave and grid\."):
        generate(recipe_of("one-way", 2, weave=True, grid="hexagon"))
    assert tried == [2, 2.5, 3, 3.5, 4]


def test_the_smallest_puzzles_of_each_kind_are_proved_in_ink(make, run):
    first = "count: 4, difficulty: beginner, puzzle: [avoid, collect, {message: HELLO}, quiz]"
    easy = "count: 3, difficulty: easy, puzzle: [{keys: 2}, one-way, floors]"
    result = make(f"{{title: T, theme: playful, layout: worksheets, chapters: [{{{first}}}, {{{easy}}}]}}")
    assert "nearest" not in result.err and run("check", "book.yaml", "--jobs", "1").status == 0
