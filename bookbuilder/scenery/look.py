"""How a scene's own drawings are inked on one page."""

from typing import NamedTuple

from bookbuilder.catalog.colors import luma
from bookbuilder.catalog.scenes import Colors

_NIGHT = 130  # the luma of a sky


class Look(NamedTuple):
    colors: Colors
    in_color: bool  # if not, they are line art, to be colored in
    quiet: bool = False  # under an answer: line art in light grey


def is_night(colors: Colors) -> bool:
    return luma(*colors.sky) < _NIGHT
