"""Chooses between a shape's outline and a simple drawing of it, and says what to do if neither will serve."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from bookbuilder.art.shapes import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.carve.picture import Stencil
from bookbuilder.catalog.pixel_pictures import PixelPicture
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


def _scaled(scaling: Scaling, fewest: float, recipe: Recipe, level: float, dice: Dice) -> Offer | None:
    """None if the recipe's size holds fewer cells than that, or its level is too low."""
    size, target = recipe.size, recipe.target
    if (size and scaling.held_by(size) < fewest) or (target is not None and target < _least_level(scaling)):
        return None
    cells = scaling.held_by(size) if size and target is None else scaling.cells_for(effort_of(level), size)
    return Offer(scaling.stencils(cells, size, dice), False)


def _exact(drawings: Sequence[PixelPicture], recipe: Recipe, level: float, dice: Dice) -> Offer | None:
    """The largest that suits the level."""
    size, target = recipe.size, recipe.target
    possible = [
        one
        for one in drawings
        if (target is None or simple.least_level(one) <= target) and (not size or simple.fits(one, size))
    ]
    if not possible:
        return None
    drawing = next((one for one in reversed(possible) if simple.least_level(one) <= level), possible[0])
    size = size or simple.size_for(drawing, level, ASPECTS[recipe.proportions])
    return Offer([simple.stencil(drawing, recipe.grid, size, dice)], True)


def offer(recipe: Recipe, correction: float, dice: Dice) -> Offer:
    """The outline, or else an enlarged drawing, or else a drawing as it is.

    It aims at a level that is higher than the recipe's by the `correction`.
    """
    assert recipe.hidden
    outline = scaling_of(recipe.hidden, recipe.grid)
    if recipe.target is None and not recipe.size:
        return Offer(outline.stencils(outline.usual(recipe.sideways), None, dice), False)
    level = (len(LEVELS) if recipe.target is None else recipe.target) + correction
    if drawings := simple.drawings_of(recipe.hidden, recipe.grid):
        clearer = outline._replace(need=_OVER_A_DRAWING * outline.need)
        enlarged = enlargement(drawings[-1], recipe.grid)
        found = (
            _scaled(clearer, clearer.least, recipe, level, dice)
            or _scaled(enlarged, enlarged.least, recipe, level, dice)
            or _exact(drawings, recipe, level, dice)
        )
    else:
        found = _scaled(outline, outline.least_in_a_size, recipe, level, dice)
    if not found:
        raise _refusal(recipe, recipe.hidden, outline)
    return found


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
