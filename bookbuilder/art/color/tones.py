"""How two colors compare to the eye."""

from functools import lru_cache
from math import atan2, degrees, dist, hypot
from typing import NamedTuple

from bookbuilder.art.artwork import Color

SAME_HUE = 22  # in degrees
SAME_TINT = 11  # a distance, lightness apart


class Tone(NamedTuple):
    """CIELAB, in which distances are roughly as they are seen. Lightness runs to 100."""

    lightness: float
    a: float
    b: float

    @property
    def chroma(self) -> float:
        return hypot(self.a, self.b)


@lru_cache(maxsize=4096)
def tone(color: Color) -> Tone:
    r, g, b = (((value / 255 + 0.055) / 1.055) ** 2.4 if value > 10 else value / 3295 for value in color)
    xyz = (0.434 * r + 0.376 * g + 0.19 * b, 0.213 * r + 0.715 * g + 0.072 * b, 0.018 * r + 0.109 * g + 0.873 * b)
    x, y, z = (value ** (1 / 3) if value > 0.008856 else 7.787 * value + 16 / 116 for value in xyz)
    return Tone(116 * y - 16, 500 * (x - y), 200 * (y - z))


def _same_hue(one: Tone, other: Tone, within: float = SAME_HUE) -> bool:
    turn = abs((degrees(atan2(one.b, one.a) - atan2(other.b, other.a)) + 180) % 360 - 180)
    return dist(one[1:], other[1:]) < SAME_TINT or (turn < within and min(one.chroma, other.chroma) > SAME_TINT)


def is_shade(one: Tone, other: Tone, most: float) -> bool:
    """Whether they are one color in two lights, which differ in lightness by under `most`."""
    return _same_hue(one, other) and abs(one.lightness - other.lightness) < most and dist(one, other) < 2 * most


def is_gleam(one: Tone, on: Tone, most: float) -> bool:
    return (
        _same_hue(one, on, 2 * SAME_HUE if one.chroma < on.chroma else SAME_HUE)
        and 0 < one.lightness - on.lightness < most
    )
