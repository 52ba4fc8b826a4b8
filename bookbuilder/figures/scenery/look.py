"""How a scene's own drawings are inked on one page."""

from typing import NamedTuple

from bookbuilder.catalog.scenes import Colors


class Look(NamedTuple):
    colors: Colors
    in_color: bool  # if not, they are line art, to be colored in
    quiet: bool = False  # under an answer: line art in light grey
