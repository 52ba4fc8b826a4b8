"""The inks and the weight that a maze is drawn with."""

from typing import NamedTuple

from bookbuilder.catalog.colors import BLACK, PALE, WHITE, Ink
from bookbuilder.marks.marks import Stroke

THINNEST = 0.76  # points; printers ask for 0.75, and scaling rounds
WALL_ROUNDING = 0.32  # of the narrowest opening: how far from a corner a rounded wall begins to bend
SEAM = 25  # units by which one stroke runs on past another, so that no thread of ink shows between them


class Pen(NamedTuple):
    weight: float
    rounded: bool
    route: Ink | None = None  # None for a puzzle
    shade: Ink = PALE
    wall: Ink = BLACK
    paper: Ink = WHITE
    route_weight: float = 0  # if not given, that of a crayon, which leaves paper on either side
    accent: Ink | None = None  # on color paper: for a figure that has no colors of its own
    own_wall: Ink | None = None  # the style's wall_color, if the user gave one
    own_fill: Ink | None = None  # and its fill_color

    def for_walls(self, square_ends: bool) -> Stroke:
        return Stroke(
            self.wall, self.weight, "square" if square_ends else "round", "round" if self.rounded else "miter"
        )

    def for_route(self, opening: float) -> Stroke | None:
        clear = opening - self.weight
        return self.route and Stroke(self.route, max(THINNEST, self.route_weight or min(0.56 * clear, bold_for(clear))))


def bold_for(clear: float) -> float:
    """A route grows more slowly than the way that it is in."""
    return 2.2 + 0.2 * clear
