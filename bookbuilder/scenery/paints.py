"""The inks of a drawing's parts. A color is a role in the page's palette, a name in paints.toml or six hex digits.

Each `+` after it makes it lighter, and each `-` darker.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from bookbuilder.base.bundled import toml
from bookbuilder.catalog.colors import BLACK, LIGHT, WHITE, Ink, from_rgb
from bookbuilder.catalog.palettes import PAPER, mixed
from bookbuilder.catalog.scenes import Color, Colors
from bookbuilder.diagrams.pen import THINNEST
from bookbuilder.scenery.look import Look

FINE_LINE = THINNEST + 0.02  # points, with a margin, since a drawing's widths are rounded in its own units
_LIGHTER, _DARKER = 0.3, 0.169  # the share that each + and each - mixes in


def ink_of(color: Color) -> Ink:
    """For a color of a scene."""
    return from_rgb(*color, light_greys=True)


@cache
def _named() -> dict[str, str]:
    return toml("paints")


def _color(name: str, colors: Colors) -> Color:
    if name.endswith("+"):
        return mixed(_color(name[:-1], colors), PAPER, _LIGHTER)
    if name.endswith("-"):
        # Toward a deeper tone of the same hue: mixing in black would make shadows muddy.
        red, green, blue = color = _color(name[:-1], colors)
        return mixed(color, (red**3 // 130_000, green**3 // 120_000, blue**3 // 105_000), _DARKER)
    if name in Colors._fields:
        return colors[Colors._fields.index(name)]
    red, green, blue = bytes.fromhex(_named().get(name, name))
    return red, green, blue


@lru_cache(maxsize=2048)
def _ink(name: str, colors: Colors, haze: str, distance: float) -> Ink:
    color = _color(name, colors)
    return ink_of(mixed(color, _color(haze, colors), distance) if haze else color)


class Paints(NamedTuple):
    look: Look
    haze: str = ""  # the color that things on a horizon fade into
    distance: float = 0  # how far they do, from 0 to 1

    @property
    def in_color(self) -> bool:
        return self.look.in_color and not self.look.quiet

    def fill(self, name: str) -> Ink:
        return _ink(name, self.look.colors, self.haze, self.distance) if self.in_color else WHITE

    def line(self, name: str) -> Ink:
        return self.fill(name) if self.in_color else LIGHT if self.look.quiet else BLACK
