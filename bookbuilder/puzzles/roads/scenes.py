"""What each level is like in a scene."""

from functools import partial

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import clamped
from bookbuilder.mesh.land import BEGINNERS_ROAD
from bookbuilder.mesh.winding.survey import land_plan
from bookbuilder.puzzles.levels.course import LaidMesh
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.rating import effort_of, level_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roads.winding import wound

_ROADS = (BEGINNERS_ROAD, 9.6, 6.1, 3.9, 2.5)  # millimeters on an upright Letter page, by level
_PLOTS = ((), (11, 10), (11, 10, 9, 8, 8), (10, 10, 9, 8, 8, 7, 7, 7))  # the radii of those for props, likewise
_NARROWER = {"portrait": 1, "square": 0.83, "landscape": 0.85}  # they have less land, from easy up
_CELLS_FOR_EFFORT = 2.05
_GROWTH = (0.8, 1.1)


def road_for(proportions: str, target: float) -> float:
    level = int(target)
    usual = _ROADS[level - 1] + (target - level) * (_ROADS[level] - _ROADS[level - 1])
    return usual * (1 - (1 - _NARROWER[proportions]) * min(target - 1, 1))


def laid(recipe: Recipe, share: float, growth: float, dice: Dice) -> LaidMesh | None:
    """With that `share` of the usual cells, as far as a search does not ask for `growth`."""
    target, proportions = recipe.target or 1, recipe.proportions
    cells = share * _CELLS_FOR_EFFORT * effort_of(target) * clamped(growth, *_GROWTH)
    plots = [radius * _NARROWER[proportions] for radius in _PLOTS[level_of(target) - 1]]
    if not (survey := land_plan(proportions, recipe.ends, cells, road_for(proportions, target), plots, dice)):
        return None
    start, finish = (End(survey.mesh.sides[side].cell, side) for side in survey.openings)
    return LaidMesh(survey.mesh, (start,), (finish,), last_step=partial(wound, plots=survey.plots, target=target))
