"""Where a walled maze's ends and plots lie on its land. Lengths are millimeters of a Letter page."""

from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, clamped, distance
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views.scenic.land import anywhere_in
from bookbuilder.views.scenic.levels import at_level

LANDS = {"portrait": (182, 198), "square": (182, 146), "landscape": (240, 124)}
_LOWER = {"portrait": 1, "square": 0.88, "landscape": 0.92}  # times the size of a clearing or a plot

# By level, from 1 to 5.
_CLEARINGS = (24, 23, 20.5, 18, 16)  # half the side of each
_MARGINS = (11, 9.5, 8, 6.5, 5.5)  # from the edge of the land to the middle of the outer wall
_PLOTS = ((0, 0), (1, 1), (1, 2), (2, 3), (2, 4))  # the fewest and the most
_PLOT_SIDES = (30, 36, 33, 28, 23)
_ROUND_A_PLOT = (20, 16, 11, 9, 9)  # the least room for ways between a plot and anything else
_CUTS = (0, 0, 52, 44, 30)  # how far a corner may be cut off, along each side

_HIGHER_IF_ROUND, _ROUND_MARGIN = 9, 0.75  # a disc leaves the corners of its land bare, so it takes more of the rest
_FROM_EDGE = 2  # of the land, to a clearing
_PLOT_TRIES = 30
_UNEVEN = 0.18  # by so much of its side may a plot be smaller or larger
# The places of a start and a finish, as shares of the land's width and height. Each may be mirrored or swapped.
_CORNERS = ((0, 1), (1, 0))
_ENDS = (_CORNERS, _CORNERS, ((0.5, 1), (0.5, 0)), ((0, 1), (0.5, 0)), ((0.5, 1), (1, 0)), ((0, 0.75), (1, 0.2)))
_WIDE_ENDS = (_CORNERS, _CORNERS, ((0, 0.5), (1, 0.5)), ((0, 1), (1, 0.5)), ((0, 0), (1, 0)))
_SWAPPED = 0.3  # the share of mazes that run upward


class Sketch(NamedTuple):
    """How a walled maze shares out its land, before it has cells."""

    land: Box
    bounds: Box  # of the middle of the outer wall
    ends: tuple[Point, Point]  # the middles of the two clearings
    clearing: float  # half the side of each
    plots: tuple[Box, ...]
    cut: float  # how far each corner of its bounds is cut off, along each side

    @property
    def has_goal_inside(self) -> bool:
        return self.ends[1] == self.land.center


def _ends(recipe: Recipe, room: Box, is_round: bool, dice: Dice) -> tuple[Point, Point]:
    """The middles of the clearings, which lie in `room`. A round maze leaves only its corners for them."""
    places = list(_CORNERS if is_round else dice.choice(_WIDE_ENDS if recipe.sideways else _ENDS))
    if dice.below(2):
        places = [(1 - x, y) for x, y in places]
    if dice.random() < _SWAPPED:
        places.reverse()
    if recipe.ends == "corners":
        places = list(_CORNERS)
    start, finish = ((room.left + x * room.width, room.bottom + y * room.height) for x, y in places)
    if recipe.ends == "center":  # a start in the middle of a side would leave no ways between it and the goal
        start = min(dice.shuffled(room.corners), key=lambda corner: round(distance(corner, start)))
        return start, room.center
    return start, finish


def _plots(bounds: Box, taken: list[Box], target: float, scale: float, dice: Dice) -> tuple[Box, ...]:
    fewest, most = _PLOTS[round(clamped(target, 1, len(_PLOTS))) - 1]
    count, found, apart = fewest + dice.below(most - fewest + 1), list[Box](), at_level(_ROUND_A_PLOT, target)
    for _ in range(_PLOT_TRIES):
        side = scale * at_level(_PLOT_SIDES, target) * dice.between(1 - _UNEVEN, 1 + _UNEVEN)
        plot = Box.at(anywhere_in(bounds.inset(side / 2 + apart), dice), side)
        if len(found) < count and all(plot.gap_to(other) > 1.5 * apart for other in taken + found):
            found.append(plot)
    return tuple(found)


def sketch_for(recipe: Recipe, is_round: bool, dice: Dice) -> Sketch:
    target, scale = recipe.target or 1, _LOWER[recipe.proportions]
    land, clearing = Box(0, 0, *LANDS[recipe.proportions]), scale * at_level(_CLEARINGS, target)
    land = land.less(top=-_HIGHER_IF_ROUND * (is_round and recipe.kind == PLAIN))
    ends = _ends(recipe, land.inset(clearing + _FROM_EDGE), is_round, dice)
    ends = (ends[0], land.center) if recipe.ends == "center" else ends
    bounds, cut = (
        land.inset(at_level(_MARGINS, target) * (_ROUND_MARGIN if is_round else 1)),
        scale * at_level(_CUTS, target) * (dice.below(3) == 0),
    )
    plots = _plots(bounds.inset(cut / 5), [Box.at(end, 2 * clearing) for end in ends], target, scale, dice)
    return Sketch(land, bounds, ends, clearing, plots, cut)
