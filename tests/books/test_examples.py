"""The example books and the manual's configs, built whole."""

import json
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from making import passes_check
from manual import ROOT, blocks

from bookbuilder.base.bundled import examples
from bookbuilder.config.load import load

pytestmark = pytest.mark.usefixtures("shared_mazes")


def built_and_checked(run, name, *endings):
    """The records of its mazes."""
    shutil.copy(examples()[name], ".")
    shutil.copy(examples()[name].with_name("class-list.csv"), ".")
    result = run("build", f"{name}.yaml", "--jobs", "1")
    assert result.status == 0, result.err
    result = passes_check(run, name, *endings)
    assert "proved in ink" in result.out
    return json.loads(Path(f"{name}.edition.json").read_bytes())["mazes"]


@pytest.mark.parametrize("name", sorted(examples().keys() - {"kids", "dinosaurs"}))
def test_every_example_builds_and_passes_check(run, name):
    assert built_and_checked(run, name)


def test_the_kids_book_climbs_from_beginner_to_hard_and_is_half_scenes(run):
    mazes = built_and_checked(run, "kids", "", "-cover")
    ratings, scenes = [maze["rating"] for maze in mazes], [maze for maze in mazes if "land" in maze]
    assert 2 * len(scenes) >= len(mazes) >= 60
    assert (round(ratings[0]), round(ratings[-1]), round(max(ratings))) == (1, 4, 4)
    assert {"backtracker", "eller"} <= {maze["algorithm"] for maze in scenes}


def test_the_dinosaur_book_has_forty_mazes(run):
    assert len(built_and_checked(run, "dinosaurs", "", "-cover")) == 40


@pytest.mark.parametrize("text", blocks("yaml"), ids=lambda text: text.splitlines()[0])
def test_every_config_in_the_docs_builds(make, text):
    shutil.copy(ROOT / "tests/editions/format-1/cat.png", ".")
    assert "Wrote" in make(text).out


def test_no_two_neighbours_in_the_kids_book_look_alike():
    recipes = [order.recipe for order in load(examples()["kids"]).printings[0].orders]
    looks = [(recipe.view, recipe.grid, recipe.shape) for recipe in recipes]
    assert [number for number, (one, other) in enumerate(pairwise(looks), 1) if one == other] == []
