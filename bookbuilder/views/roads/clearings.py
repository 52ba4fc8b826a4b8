"""The outline of the clearing at each end of a road."""

from math import atan2, cos, pi, sin

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, along, direction
from bookbuilder.base.lines import Cubic, cubics_through
from bookbuilder.views.scenic.land import Land, bulge
from bookbuilder.views.scenic.ways import Ray

_RIM_LOBES, _WOBBLE = 14, 0.016  # of a clearing's edge
_SPOUT, _FLARE = 0.46, 0.44  # radians of that edge, and a share of its half side, that a road's mouth widens to


def clearing_rim(land: Land, middle: Point, mouth: Ray, road: float) -> list[Cubic]:
    """A plump, slightly uneven round, drawn out to a spout where the road leaves it."""
    dice, facing = Dice(*map(round, middle)), atan2(mouth.way[1], mouth.way[0])
    half = land.clearing
    spout = _SPOUT + road / half / 2.6

    def on_rim(angle: float) -> Point:
        way = cos(angle), sin(angle)
        return along(middle, way, half * (bulge(way) + _WOBBLE * dice.random()))

    rim = cubics_through(
        [on_rim(facing + spout + 2 * (pi - spout) * n / _RIM_LOBES) for n in range(-1, _RIM_LOBES + 2)]
    )[1:-1]
    aside = -mouth.way[1], mouth.way[0]
    left, right = (along(mouth.point, aside, side * road / 2) for side in (1, -1))
    first, last, lean = rim[0][0], rim[-1][3], _FLARE * half / 2
    inward = [along(lip, mouth.way, -lean) for lip in (left, right)]
    return [
        (left, inward[0], along(first, direction(rim[0][1], first), lean), first),
        *rim,
        (last, along(last, direction(rim[-1][2], last), lean), inward[1], right),
    ]
