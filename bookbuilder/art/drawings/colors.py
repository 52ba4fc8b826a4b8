"""The colors of our own drawings.

One is a name in paints.toml, six hex digits, or a role in a scene's palette. Each `+` after it makes it lighter, and
each `-` darker.
"""

from collections.abc import Mapping
from functools import cache

from bookbuilder.art.subjects import Color
from bookbuilder.base.bundled import toml

PAPER = (255, 255, 255)
_LIGHTER, _DARKER = 0.3, 0.169  # the share that each + and each - mixes in


def mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(color, other))
    return red, green, blue


@cache
def paints() -> dict[str, dict[str, str]]:
    return toml("paints")


def color_named(name: str, roles: Mapping[str, Color]) -> Color:
    if name.endswith("+"):
        return mixed(color_named(name[:-1], roles), PAPER, _LIGHTER)
    if name.endswith("-"):
        # Toward a deeper tone of the same hue: mixing in black would make shadows muddy.
        red, green, blue = color = color_named(name[:-1], roles)
        return mixed(color, (red**3 // 130_000, green**3 // 120_000, blue**3 // 105_000), _DARKER)
    if name in roles:
        return roles[name]
    red, green, blue = bytes.fromhex(paints()["drawings"].get(name, name))
    return red, green, blue
