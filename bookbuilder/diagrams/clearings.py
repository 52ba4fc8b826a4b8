"""The rims of a scene's open ground: its two clearings, and the pads under its tokens."""

from itertools import pairwise
from math import atan2, cos, pi, sin
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, along, direction, heading
from bookbuilder.base.lines import Cubic, cubics_through
from bookbuilder.marks.paths import KAPPA
from bookbuilder.mesh.land import Land, bulge

_LOBES, _WOBBLE = 14, 0.016  # of a clearing's edge
_SPOUT, _FLARE = 0.46, 0.44  # radians of that edge, and a share of its half side, that a road's mouth widens to


class Ray(NamedTuple):
    point: Point
    way: Point


def clearing_rim(land: Land, middle: Point, mouth: Ray, road: float) -> list[Cubic]:
    """A plump, slightly uneven round, drawn out to a spout where the road leaves it."""
    dice, facing = Dice(*map(round, middle)), atan2(mouth.way[1], mouth.way[0])
    half = land.clearing
    spout = _SPOUT + road / half / 2.6

    def on_rim(angle: float) -> Point:
        way = cos(angle), sin(angle)
        return along(middle, way, half * (bulge(way) + _WOBBLE * dice.random()))

    rim = cubics_through([on_rim(facing + spout + 2 * (pi - spout) * n / _LOBES) for n in range(-1, _LOBES + 2)])[1:-1]
    aside = -mouth.way[1], mouth.way[0]
    left, right = (along(mouth.point, aside, side * road / 2) for side in (1, -1))
    first, last, lean = rim[0][0], rim[-1][3], _FLARE * half / 2
    inward = [along(lip, mouth.way, -lean) for lip in (left, right)]
    return [
        (left, inward[0], along(first, direction(rim[0][1], first), lean), first),
        *rim,
        (last, along(last, direction(rim[-1][2], last), lean), inward[1], right),
    ]


def pad_rim(center: Point, radius: float) -> list[Cubic]:
    ways = [heading(n / 4) for n in range(5)]
    return [
        (a := along(center, one, radius), along(a, two, KAPPA * radius), along(b, one, KAPPA * radius), b)
        for one, two in pairwise(ways)
        for b in [along(center, two, radius)]
    ]
