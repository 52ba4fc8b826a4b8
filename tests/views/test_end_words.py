"""The words at the ends of the views that are whole pictures."""

import pytest

pytestmark = pytest.mark.usefixtures("shared_mazes")

BOOK = """title: T
seed: 1
front: []
back: []
chapters:
  - {view: [walled, network, terraces], count: 3, difficulty: easy}
  - {view: [roads, cutaway], scene: farm, count: 2, difficulty: easy}
"""


def test_in_large_print_each_puzzle_names_its_ends_and_hides_no_way(make, run, texts):
    make(BOOK + "theme: large-print")
    named = [words for words in map(str.split, texts()) if "Start" in words or "Finish" in words]
    assert [(words.count("Start"), words.count("Finish")) for words in named] == [(1, 1)] * 5
    assert run("check", "book.yaml", "--jobs", "1").status == 0


def test_other_themes_have_no_such_words(make, texts):
    make(BOOK + "theme: classic")
    assert "Finish" not in " ".join(texts())
