"""Chooses between a shape's outline and a simple drawing of it, and says what to do if neither will serve."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from bookbuilder.art.shapes import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.carve.picture import Stencil
from bookbuilder.puzzles.hiding import simple
from bookbuilder.puzzles.hiding.scaling import Scaling, enlargement, scaling_of
from bookbuilder.puzzles.rating import LEVELS, effort_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

_OVER_A_DRAWING = 1.25  # an outline must have this much more than its least cells to read better than a drawing


class Offer(NamedTuple):
    stencils: Iterable[Stencil]  # of which to take the one that a route fills best
    is_exact: bool  # in a simple drawing every cell counts


def _least_level(outline: Scaling) -> float:
    return min(ceil(10 * rating_of(outline.effort(outline.least))) / 10, len(LEVELS))


def offer(recipe: Recipe, correction: float, dice: Dice) -> Offer:
    """It aims at a level that is higher than the recipe's by the `correction`."""
    assert recipe.hidden
    outline, size, target = scaling_of(recipe.hidden, recipe.grid), recipe.size, recipe.target
    if target is None and not size:
        return Offer(outline.stencils(outline.usual(recipe.sideways), None, dice), False)
    level = (len(LEVELS) if target is None else target) + correction
    drawn = simple.drawings_of(recipe.hidden, recipe.grid)
    clearer = outline._replace(need=_OVER_A_DRAWING * outline.need) if drawn else outline
    for one in (clearer, *(enlargement(drawing, recipe.grid) for drawing in drawn[-1:])):
        has_room = not size or one.held_by(size) >= (one.least if drawn else one.least_in_a_size)
        if has_room and (target is None or target >= _least_level(one)):
            cells = one.held_by(size) if size and target is None else one.cells_for(effort_of(level), size)
            return Offer(one.stencils(cells, size, dice), False)
    drawings = [one for one in drawn if target is None or simple.least_level(one) <= target]
    if not (drawings := [one for one in drawings if not size or simple.fits(one, size)]):
        raise _refusal(recipe, recipe.hidden, outline)
    drawing = [drawings[0], *(one for one in drawings if simple.least_level(one) <= level)][-1]
    size = size or simple.size_for(drawing, level, ASPECTS[recipe.proportions])
    return Offer([simple.stencil(drawing, recipe.grid, size, dice)], True)


def _refusal(recipe: Recipe, shape: Shape, outline: Scaling) -> Refusal:
    label, target = shape.label, recipe.target
    smallest = simple.drawings_of(shape, recipe.grid)[:1]
    least = min([_least_level(outline), *map(simple.least_level, smallest)])
    if target is None or target >= least:
        size = simple.size_for(smallest[0], 1, 1) if smallest else outline.size_for(outline.least)
        remedy = f"Remove size, or make it {outline.sizes.spelled(size)} or more."
        return Refusal(f"this size is too small to show the hidden picture {label}", remedy, ("size",))
    levels = simple.simple_pictures()
    names = [name for name, level in levels.items() if level <= target and len(name) > 1]
    others = (
        f"these work at {target:g}: {', '.join(names)}"
        if names
        else f"they start at {min(levels.values()):g}, and `bookbuilder list shapes` names them"
    )
    grid = "" if recipe.grid in simple.SQUARED_GRIDS else " with grid: square"
    cause = f"at difficulty {target:g} the route is too short for the hidden picture {label} to be recognised"
    remedy = f"Write difficulty: {least:g} or more, or take a simple picture{grid}; {others}."
    return Refusal(cause, remedy, ("difficulty",))
