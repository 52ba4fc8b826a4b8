"""A picture as plain numbers. y runs up, and the middle of its bounds is the origin."""

from typing import NamedTuple

from bookbuilder.base.geometry import MM, Point

SPAN = 800  # whole units along its longer side
LEAST_SIZES = (0, 13 * MM, 22 * MM)  # from which each set of inner lines has room


class Curves(NamedTuple):
    """Steps that move (m), draw a line (l), draw a cubic curve (c) or close (h), and the x and y of their points."""

    steps: str = ""
    numbers: tuple[int, ...] = ()


class Clip(NamedTuple):
    hull: tuple[Point, ...]  # convex, anticlockwise
    outline: Curves  # a little outside its colors, so that the contour leaves thin limbs open
    holes: Curves  # between spokes or rungs; in line art they are among the lines
    colors: tuple[tuple[Curves, tuple[float, ...]], ...]  # the lowest first; in sRGB as made, then in inks
    lines: tuple[Curves, ...]  # for each of LEAST_SIZES
    darks: Curves
