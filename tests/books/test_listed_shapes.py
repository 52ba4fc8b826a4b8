"""Every listed shape as a maze. These tests follow those of the figures' artwork, which is then made only once."""

from pathlib import Path

import pytest
from making import made
from routes import reach

from bookbuilder.art.subjects import GEOMETRIC_SHAPES
from bookbuilder.catalog.pictures import LISTED
from bookbuilder.config.keys.assets import Assets
from bookbuilder.puzzles.levels import shaping
from bookbuilder.puzzles.levels.requirements import LETTER, usual_cells
from bookbuilder.puzzles.recipe import Recipe


def openings_at_expert(recipe):
    """How many of its narrowest openings a shape is wide and high."""
    scales = (
        (maker, shaping._scale(recipe, maker, 5)) for maker in shaping._site_makers(recipe.shape, "portrait", False)
    )
    maker, scale = next(pair for pair in scales if pair[1])
    bounds = shaping._bounds(maker, recipe.grid, round(usual_cells(5)))
    shrink = min((scale.cells - 0.5) / usual_cells(5), 1) ** 0.5  # its cells were rounded
    return bounds.width * shrink / scale.opening, bounds.height * shrink / scale.opening


@pytest.mark.parametrize("half", [0, 1])
def test_every_listed_shape_is_toured_at_easy_and_has_room_for_expert(half):
    reaches = []
    for name in [*GEOMETRIC_SHAPES, *LISTED][half::2]:
        reaches.append(reach(made(1, shape=name, difficulty="easy")))
        width, height = openings_at_expert(Recipe("", shape=Assets(Path()).shape(name)))
        assert width <= LETTER[0] + 0.01 and height <= LETTER[1] + 0.01, name
    assert min(reaches) > 0.6 and sorted(reaches)[1] >= 0.75  # a clover's leaves are each a dead end
