"""A node and a problem know their key and their characters in the file."""

from pathlib import Path

import pytest

from bookbuilder import BadInput, load_config
from bookbuilder.base.errors import Refusal
from bookbuilder.config.reader import read

TEXT = """\
Title: {name}'s “maze” 🐈  # a note
subtitle: Mazes: Two  # mended
author: 'Kid's'
Wall Weight:
answers:
\tplace:\tback  # mended too
intro: |
  One
  Two

chapters:
  - &first {scene: [sea, "farm"]}
  - *first
  - count: 2
    size:

# The end"""
SPANS = {
    ("title",): "{name}'s “maze” 🐈",
    ("subtitle",): "Mazes: Two",
    ("author",): "'Kid's'",
    ("wall_weight",): "Wall Weight",
    ("answers",): "place:\tback",
    ("answers", "place"): "back",
    ("intro",): "|\n  One\n  Two",
    ("chapters", 0, "scene"): '[sea, "farm"]',
    ("chapters", 0, "scene", 1): '"farm"',
    ("chapters", 1): "*first",
    ("chapters", 2): "count: 2\n    size:",
}


def problems_of(text):
    Path("a.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput) as error:
        load_config("a.yaml")
    return error.value.problems


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_spans_are_in_the_text_as_it_was_given(start, newline):
    text = start + TEXT.replace("\n", newline)
    tree, slips = read(text, "a.yaml")
    for key, characters in SPANS.items():
        assert (text[slice(*tree.at(key).place.span)], tree.at(key).key) == (characters.replace("\n", newline), key)
    assert [(slip.key, text[slice(*slip.place.span)]) for slip in slips] == [
        (("subtitle",), "subtitle: Mazes: Two  # mended"),
        (("author",), "author: 'Kid's'"),
        (("answers", "place"), "place:\tback  # mended too"),
    ]


@pytest.mark.parametrize(
    ("lines", "key", "characters"),
    [
        ("Theme: playfull", ("theme",), "playfull"),
        ("thme:", ("thme",), "thme"),
        ("subtitle: Mazes #2", ("subtitle",), "Mazes"),
        ("title: Again", ("title",), "Again"),
        ("answers:\n   place: back\n  per_page: 4", (), "per_page: 4"),
        ("volumes: [{}, {chapters: {1: {count: many}}}]", ("volumes", 1, "chapters", "1", "count"), "many"),
        ("volumes: many", ("volumes",), "many"),
        ("volumes: [{}, two]", ("volumes", 1), "two"),
        ("variants: [a4]", ("variants",), "[a4]"),
        ("variants: {a/4: {trim: a4}}", ("variants", "a/4"), "{trim: a4}"),
        ("variants: {big: {seed: 2}}", ("variants", "big", "seed"), "2"),
        ("variants: {Big One: {trim: huge}}", ("variants", "big-one", "trim"), "huge"),
        ("pupils: [Al, Jo]\nextra_chapters: [grid: [square, cube]]", ("extra_chapters", 0, "grid", 1), "cube"),
        ("pupils: [Al, {name: Jo, level: esy}]", ("pupils", 1), "{name: Jo, level: esy}"),
        ("extra_chapters: [&a {count: many}, {<<: *a}]", ("extra_chapters", 0, "count"), "many"),
    ],
)
def test_a_problem_has_the_key_and_the_characters_to_change(lines, key, characters):
    text = f"title: T\nchapters: [count: 1]\n{lines}"
    [problem] = problems_of(text)
    assert (problem.key, text[slice(*problem.place.span)]) == (key, characters)


def test_a_problem_in_a_class_list_has_the_key_that_names_the_list():
    Path("class.csv").write_text("Name,Swimming\nAva,easy")
    [problem] = problems_of("title: T\nchapters: [count: 1]\npupils: [Al, class.csv]")
    assert (str(problem.place), problem.key) == ("class.csv:1", ("pupils", 1))


def test_a_later_refusal_has_the_key_where_the_value_would_be_typed():
    Path("class.csv").write_text("Ava\nBen")
    Path("a.yaml").write_text("title: T\nchapters: [count: 1]\npupils: class.csv")
    [printing] = load_config("a.yaml").printings
    keys = [("pupils", 1, "chapters", 0, "size"), ("pupils", 1), ("cover", "color")]
    assert [printing.problem(Refusal("", "", key)).key for key in keys] == [
        ("chapters", 0, "size"),
        ("pupils",),
        ("cover", "color"),
    ]
