"""A group on the edge of the title's band, and how large a maze can be behind it and still be solved."""

from collections.abc import Sequence
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, between, is_in_convex
from bookbuilder.base.lines import is_clear
from bookbuilder.paint.cover.group import group, is_clear_of
from bookbuilder.paint.cover.illustration import Sticker
from bookbuilder.paint.cover.plan import CoverPlan, FrontPanel
from bookbuilder.paint.cover.words import facts

# In units.
BADGE, BADGE_PITCH, BADGE_REACH = 20, 21.5, 13.5  # the last is a radius: of a badge and half a way
_WIDTH, _HEIGHT, _OVER_GROUP, _INTO_BAND, _PAST_SAFE = 100, 48, 19, 3, 2
_SHARES = [1 - n / 40 for n in range(25)]  # of its room, that are tried for a maze
_CORE = 0.9  # of a hull, whose rim is mostly empty


class Shore(NamedTuple):
    heroes: list[Sticker]
    spots: list[Point]  # for the badges, over the lead
    way: int  # that the heroes go: 1 is to the right
    unit: float

    def room(self, art: Box, aspect: float) -> Box:
        """The largest box in the top corner that the heroes head for. `aspect` is its height, to a width of 1."""
        width = min(art.width, art.height / aspect)
        return Box.at(art.center, width, art.height).head(aspect * width).moved(self.way * (art.width - width) / 2, 0)

    def frame(self, room: Box, points: Sequence[Point]) -> Box:
        """The room, shrunk toward that corner until no hero and no badge is over any of these points of it."""
        x, y = room.right if self.way > 0 else room.left, room.top
        cores = [[between(one.box.center, corner, _CORE) for corner in one.hull] for one in self.heroes]
        for share in _SHARES:
            shrink = Transform(share, x * (1 - share), y * (1 - share))
            moved = list(map(shrink.point, points))
            is_hidden = any(is_in_convex(point, core) for core in cores for point in moved)
            if not is_hidden and all(is_clear(spot, moved, BADGE_REACH * self.unit) for spot in self.spots):
                break
        return shrink.box(room)


def shore_of(cover: CoverPlan, panel: FrontPanel, height: float, way: int) -> Shore:
    """The heroes in file at that height, and a place for each badge that keeps off them."""
    safe, unit, pitch = panel.safe, panel.unit, BADGE_PITCH * panel.unit
    art = safe._replace(bottom=height - _INTO_BAND * unit).inset(-_PAST_SAFE * unit, 0)
    width = min(_WIDTH * unit, art.width)
    box = Box.at(art.center, width, art.height).moved(-way * (art.width - width) / 2, 0)
    heroes = group(cover, box.foot(min(_HEIGHT * unit, art.height - _OVER_GROUP * unit)), file=way)
    room = safe.inset(0.45 * BADGE * unit)
    x, y = room.left if way > 0 else room.right, room.top
    spots = [(x, y), (x, y - pitch), (x + way * pitch, y), (x + 2 * way * pitch, y)]
    spots.sort(key=lambda spot: not all(is_clear_of(one.hull, Box.at(spot, pitch)) for one in heroes))
    return Shore(heroes, spots[: len(facts(cover))], way, unit)
