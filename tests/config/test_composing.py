"""Books that `bookbuilder new` composes from a subject, ages and a number of mazes."""

import json
import re
from collections import Counter
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path

import jsonschema
import pytest
import yaml

from bookbuilder.base.bundled import EXAMPLES, toml
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.composing import compose, tables
from bookbuilder.config.keys.assets import Assets, named_pairs
from bookbuilder.config.load import load
from bookbuilder.pipeline.notes import notes
from bookbuilder.plan.design import design_of
from bookbuilder.plan.pairs import pairs_of

SUBJECTS = [*SCENES, "none"]
AGES = ["2-4", "3-5", "4-8", "6", "8-12", "9+", "13-17", "adults", "seniors"]
BOOKS = [
    *zip(SUBJECTS * 3, cycle(AGES), cycle([10, 23, 60, 37, 14])),
    *[("dinosaurs", "4-8", 60), ("pirates", "8-12", 200), ("none", "adults", 200), ("none", "4-8", 101)],
    ("none", "seniors", 137),
]
each_book = pytest.mark.parametrize("answers", BOOKS, ids=lambda answers: "-".join(map(str, answers)))


def loaded(text):
    return load(Path("book.yaml"), text=text)


@cache
def composed(subject, ages, mazes):
    return loaded(compose(123456789012, subject, ages, str(mazes)))


def orders(*answers):
    return composed(*answers).printings[0].orders


def pairs(*answers):
    [printing] = composed(*answers).printings
    design = design_of(printing.book, seed=printing.book.seed)
    return [ends.pair for ends in pairs_of(design, printing.orders, printing.drawn_orders)]


def rule_of(order):
    return "bridges" if order.has_own("weave") else None if order.recipe.kind == "plain" else order.recipe.kind


@each_book
def test_it_has_the_mazes_asked_for_and_climbs_without_falling_back(answers):
    levels = [order.asked_level for order in orders(*answers)]
    assert len(levels) == answers[2]
    assert levels == sorted(levels) and levels[-1] - levels[0] >= 0.7
    assert levels == [order.recipe.target for order in orders(*answers)]
    assert [note.cause for note in notes(composed(*answers))] == ["the author is still a placeholder"]


@each_book
def test_no_two_mazes_in_a_row_look_alike(answers):
    def look(order):
        return (
            order.scene and order.scene.name,
            order.recipe.view,
            order.recipe.shape,
            order.recipe.grid,
            order.recipe.hidden,
        )

    for one, other in pairwise(orders(*answers)):
        assert look(one) != look(other), other.number
    assert not any(one and one == other for one, other in pairwise(pairs(*answers)))


@each_book
def test_any_chapter_can_be_made_longer(answers):
    text = re.sub(r"count: (\d+)", lambda count: f"count: {2 * int(count[1])}", compose(1, *map(str, answers)))
    assert sum(loaded(text).printings[0].book.counts) == 2 * answers[2]


@each_book
def test_rules_come_in_one_at_a_time_and_come_back(answers):
    rules = list(map(rule_of, orders(*answers)))
    uses = Counter(filter(None, rules))
    firsts = sorted(map(rules.index, uses))
    assert all(later - earlier >= 5 for earlier, later in pairwise([-1, *firsts]))
    assert all(count >= 2 for count in uses.values()) and len(uses) <= len(rules) // 10
    assert not any(one and other for one, other in pairwise(rules))


@each_book
def test_no_text_or_hidden_picture_comes_twice_and_none_is_given_away(answers):
    hiding = [order for order in orders(*answers) if order.recipe.hidden]
    messages = [order.recipe.puzzle for order in orders(*answers) if order.recipe.kind == "message"]
    assert len({order.recipe.hidden for order in hiding}) == len(hiding) and len(set(messages)) == len(messages)
    ends = pairs(*answers)
    assert all(one.asked_level >= 2.4 and one.recipe.hidden.name not in (ends[one.number - 1] or ()) for one in hiding)


@pytest.mark.parametrize(
    ("ages", "first", "last", "theme"),
    [
        ("2-4", 0, 1.4, "playful"),
        ("Ages 4 to 8", 1, 3.4, "playful"),
        ("9+", 2.8, 4.2, "playful"),
        ("4-99", 1, 4.2, "playful"),
        ("13-17", 2.8, 4.7, "classic"),
        ("Adults", 3, 4.9, "classic"),
        ("18+", 3, 4.9, "classic"),
        ("seniors", 2, 3.5, "large-print"),
        ("65+", 2, 3.5, "large-print"),
    ],
)
def test_the_ages_choose_the_levels_and_the_theme(ages, first, last, theme):
    [printing] = composed("none", ages, 10).printings
    assert (printing.orders[0].asked_level, printing.orders[-1].asked_level) == (first, last)
    assert printing.book.theme == theme and bool(printing.book.cover.ages) == any(map(str.isdigit, ages))


def test_reading_and_sums_wait_for_the_ages_that_can():
    assert not any(map(rule_of, orders("none", "2-4", 60)))
    assert {"message", "quiz"}.isdisjoint(map(rule_of, orders("none", "4-5", 101)))
    rules = list(map(rule_of, orders("none", "4-8", 101)))
    assert rules.index("message") > 40 and rules.index("quiz") > 60


@pytest.mark.parametrize("subject", SCENES)
def test_a_childs_book_stays_on_its_subject(subject):
    book = orders(subject, "4-8", 40)
    assert [order.scene.name for order in book if order.scene] == [subject] * 40
    assert {order.recipe.view for order in book} >= {"roads", "walled", "network", "cutaway", "terraces", "shaped"}
    assert set(pairs(subject, "4-8", 40)) <= set(named_pairs(scene(subject).pairs + scene(subject).on_foot))
    shapes = Counter(order.recipe.shape for order in book if order.recipe.shape)
    assert len(shapes) >= 7 and set(shapes.values()) == {1}


def test_a_book_for_adults_has_its_scene_without_the_childrens_heroes():
    book = orders("garden", "adults", 40)
    in_scenes = [order.pictures for order in book if order.scene]
    assert len(in_scenes) >= 7 and not set(in_scenes) & set(named_pairs(scene("garden").pairs))
    assert book[composed("garden", "adults", 40).printings[0].book.cover.maze - 1].recipe.shape.typed == "butterfly"


def test_every_name_in_the_tables_is_known():
    assets = Assets(Path())
    assert set(toml("starter/subjects")) <= {*SUBJECTS, "any"}
    for subject in (tables.subject_of(name, voice) for name in SUBJECTS for voice in ("young", "grown")):
        assert all(assets.shape(name) for name in subject.shapes + subject.lists["hidden"])
        assert all(assets.picture(name) for pair in subject.pairs for name in pair)
        assert len(set(subject.chapters)) == 8 and len(set(subject.shapes)) == len(subject.shapes)
        assert all(len(text.replace(" ", "")) <= 16 for text in subject.lists["messages"])


@pytest.mark.parametrize("ages", ["4-8", "adults"])
def test_a_scene_with_no_row_gets_a_book(monkeypatch, ages):
    table = tables._table
    monkeypatch.setattr(tables, "_table", lambda name: {key: row for key, row in table(name).items() if key != "farm"})
    [printing] = loaded(compose(1, "farm", ages, "40")).printings
    assert "Farm" in printing.book.title and printing.orders[0].scene.name == "farm"
    assert "tractor" in [order.recipe.shape.typed for order in printing.orders if order.recipe.shape]


def test_the_text_is_short_fits_the_schema_and_its_hints_work():
    schema = json.loads((EXAMPLES / "bookbuilder.schema.json").read_bytes())
    longest = compose(1, "dinosaurs", "8-12", "200")
    assert longest.count("\n") < 230
    for text in (longest, compose(1, "sea", "adults")):
        jsonschema.validators.validator_for(schema)(schema).validate(yaml.safe_load(text))
    text = compose(1, "farm", "2", "20")
    hinted = loaded(text + "".join(f" {line}" for line in re.findall(r"(?m)^#(   .*\n)", text)))
    last = hinted.printings[0].book.chapters[-1]
    assert last.places == [2, 1, 3, 5, 6] and last.recipe(3).reroll == 1


@pytest.mark.parametrize("answers", [("halloween", "4-8"), ("garden", "seniors")])
def test_the_shortest_book_builds_and_passes_check(make, run, exported, texts, answers):
    assert make(compose(123456789012, *answers, "10").replace("Your Name", "Ann Lee")).err == ""
    assert run("check", "book.yaml", "--jobs", "1").out.count("passed for KDP") == 2
    assert [maze["scene"] for maze in exported()][:2] == [answers[0], answers[0] if answers[1] == "4-8" else None]
    assert "Ann Lee" in texts()[0] and "Maze" in texts("output/book-cover.pdf")[0]
