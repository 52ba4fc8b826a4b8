"""What each level is like in a scene."""

from functools import partial

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import clamped
from bookbuilder.mesh.winding.survey import surveyed
from bookbuilder.puzzles.course import Course
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.rating import effort_of, level_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.winding import wound

_ROADS = (14.9, 9.6, 6.1, 3.9, 2.5)  # millimeters on Letter, by level
_PLOTS = ((), (11, 10), (11, 10, 9, 8, 8), (10, 10, 9, 8, 8, 7, 7, 7))  # for props, likewise
_CELLS_FOR_EFFORT = 2.05
_GROWTH = (0.8, 1.1)


def road_for(target: float) -> float:
    level = int(target)
    return _ROADS[level - 1] + (target - level) * (_ROADS[level] - _ROADS[level - 1])


def course(recipe: Recipe, growth: float, dice: Dice) -> Course | None:
    target = recipe.target or 1
    level, cells = level_of(target) - 1, _CELLS_FOR_EFFORT * effort_of(target) * clamped(growth, *_GROWTH)
    if not (survey := surveyed(recipe.proportions, recipe.ends, cells, road_for(target), list(_PLOTS[level]), dice)):
        return None
    mesh = survey.mesh
    start, finish = (End(mesh.sides[side].cell, side) for side in survey.openings)
    return Course(mesh, (start,), (finish,), last_step=partial(wound, plots=survey.plots, target=target))
