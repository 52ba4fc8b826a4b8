"""The colors of a scene: its palette, changed to suit a ground or a path of the user's own, and its drawings' inks."""

from functools import lru_cache
from typing import NamedTuple

from bookbuilder.art.drawings.colors import PAPER, color_named, mixed, paints
from bookbuilder.art.subjects import Color
from bookbuilder.catalog.colors import BLACK, LIGHT, WHITE, Ink, from_rgb, luma
from bookbuilder.catalog.scenes import Colors
from bookbuilder.diagrams.style import THINNEST

_NIGHT = (20, 24, 50)
_DARKEST_ROAD = 205  # in luma: a pencil must show on it
_PALEST_GROUND, _DARK_GROUND = 225, 110  # a road would not stand out from a paler one; marks on a darker are light
_NIGHT_SKY = 130  # a darker sky, in luma, is that of a night
FINE_LINE = THINNEST + 0.02  # points, with a margin, since a drawing's widths are rounded in its own units

Haze = tuple[str, float]
"""The color that a thing on a horizon fades into, and how far it does, from 0 to 1."""


def lightened(color: Color, least: float) -> Color:
    """The color mixed with white up to the luma `least`, if it is darker."""
    return mixed(PAPER, color, min((255 - least) / max(255 - luma(*color), 1), 1))


def on_ground(colors: Colors, ground: Color) -> Colors:
    """A palette changed to suit a ground of the user's own."""
    level = luma(*ground)
    return colors._replace(
        ground=ground,
        light=mixed(ground, PAPER, 0.08 if level < _DARK_GROUND else 0.22),
        dark=mixed(ground, PAPER, 0.25) if level < _DARK_GROUND else mixed(ground, _NIGHT, 0.14),
        road=(250, 226, 170) if level > _PALEST_GROUND else colors.road,
        far=mixed(ground, colors.sky, 0.55),
        near=mixed(ground, _NIGHT, 0.1),
    )


def with_path(colors: Colors, path: str | Color) -> Colors:
    """A palette with the road of that sort of path, or of a color of the user's own."""
    road = _color(paints()["paths"][path], colors) if isinstance(path, str) else lightened(path, _DARKEST_ROAD)
    return colors._replace(road=road)


def is_night(colors: Colors) -> bool:
    return luma(*colors.sky) < _NIGHT_SKY


def ink_of(color: Color) -> Ink:
    """The inks for a color of a scene."""
    return from_rgb(*color, light_greys=True)


def _color(name: str, colors: Colors) -> Color:
    return color_named(name, colors._asdict())


@lru_cache(maxsize=2048)
def _ink(name: str, colors: Colors, haze: Haze | None) -> Ink:
    color = _color(name, colors)
    return ink_of(mixed(color, _color(haze[0], colors), haze[1]) if haze else color)


class Look(NamedTuple):
    """How drawings are inked on one page."""

    colors: Colors
    in_color: bool  # if not, they are line art, to be colored in
    quiet: bool = False  # under an answer: line art in light grey

    @property
    def is_colored(self) -> bool:
        return self.in_color and not self.quiet

    def fill(self, name: str, haze: Haze | None = None) -> Ink:
        return _ink(name, self.colors, haze) if self.is_colored else WHITE

    def line(self, name: str, haze: Haze | None = None) -> Ink:
        return self.fill(name, haze) if self.is_colored else LIGHT if self.quiet else BLACK
