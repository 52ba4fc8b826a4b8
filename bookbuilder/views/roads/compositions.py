"""The compositions of a page of roads. Each shapes the land, so it is part of the maze, whatever the scene.

All have lands of one size, so that their roads print equally wide. Those with no sky lie in the middle of the frame,
and the height that is spare is their sea, or more of their ground.
"""

from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, distance
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views.scenic.land import Land

_WIDE_ROADS = 1.75  # under this level, roads are wide


class Composition(NamedTuple):
    name: str
    has_sky: bool
    shore: int = 0  # millimeters of a Letter page that its roads leave free, on the left and on the right

    def of_land(self, land: Land) -> Land:
        """The land with this composition, whose number and shore are all that it has in `own`. A horizon needs none."""
        number = [one.name for one in COMPOSITIONS].index(self.name)
        return land._replace(meter=round(1000 * land.millimeter), own=(number, self.shore)) if number else land


# Their numbers are part of the edition format. In this order, pages with a sky and without one take turns.
HORIZON, ISLAND, LANDMARK, MAP = COMPOSITIONS = (
    Composition("horizon", has_sky=True),
    Composition("island", has_sky=False, shore=7),
    Composition("landmark", has_sky=True),
    Composition("map", has_sky=False, shore=5),
)


def composition_for(recipe: Recipe) -> Composition:
    """The composition whose turn it is. Each round skips two, to be out of step with palettes and lists of scenes."""
    count, first = len(COMPOSITIONS), Dice(recipe.seed, recipe.volume, recipe.own_seed, "composition")
    turn = recipe.place - 1
    return COMPOSITIONS[(first.below(count) + turn + 2 * (turn // count)) % count]


def is_cramped(recipe: Recipe) -> bool:
    """Whether a maze's roads need all their land. They then leave no shore and no plot, and only the paint differs."""
    has_wide_roads, is_low = (recipe.target or 0) < _WIDE_ROADS, recipe.proportions != "portrait"
    return has_wide_roads + is_low + (recipe.ends == "center") >= 2


def composition_of(land: Land) -> Composition:
    return COMPOSITIONS[land.own[0]] if land.own else HORIZON


def room_for_roads(land: Land) -> Box:
    return land.box.inset(land.own[1] * land.millimeter, 0) if land.own else land.box


def free_corner(box: Box, clearings: tuple[Point, Point]) -> Point:
    """The corner that is farthest from both clearings; of two that are about as far, the lower."""
    return max(box.corners, key=lambda corner: min(distance(corner, at) for at in clearings) - corner[1] / 10)
