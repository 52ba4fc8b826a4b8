"""The two sorts of picture as plain values: a user's image file, and an emoji's clip."""

from dataclasses import dataclass
from typing import NamedTuple

from bookbuilder.base.geometry import MM, Point
from bookbuilder.base.own_file import OwnFile

SPAN = 800  # whole units along a clip's longer side
LEAST_SIZES = (0, 13 * MM, 22 * MM)  # the printed sizes from which each set of a clip's inner lines has room

Crop = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels of the upright image."""


@dataclass(frozen=True)
class OwnImage(OwnFile):
    """An image file that a config names."""

    part: Crop | None = None  # if only this much of the file is the picture

    @property
    def is_svg(self) -> bool:
        return self.path.suffix.lower() == ".svg"


class Curves(NamedTuple):
    """Steps that move (m), draw a line (l), draw a cubic curve (c) or close (h), and the x and y of their points."""

    steps: str = ""
    numbers: tuple[int, ...] = ()


class Clip(NamedTuple):
    """An emoji as paths, ready to print at any size. y runs up, and the middle of its bounds is the origin."""

    hull: tuple[Point, ...]  # convex, anticlockwise
    outline: Curves  # a little outside its colors, so that the contour leaves thin limbs open
    holes: Curves  # between spokes or rungs; in line art they are among the lines
    colors: tuple[tuple[Curves, tuple[float, ...]], ...]  # the lowest first; in sRGB as made, then in inks
    lines: tuple[Curves, ...]  # for each of LEAST_SIZES
    darks: Curves
