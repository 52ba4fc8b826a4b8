"""What a config can name as a shape or a picture, as plain values: a user's image, an emoji's clip, and a shape."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import Key
from bookbuilder.base.files import OwnFile
from bookbuilder.base.geometry import MM, Point
from bookbuilder.typeset.breaks import clusters

SPAN = 800  # whole units along a clip's longer side
LEAST_SIZES = (0, 13 * MM, 22 * MM)  # the printed sizes from which each set of a clip's inner lines has room
INVERTED = "inverted"
GEOMETRIC_SHAPES = toml("geometric-shapes")

Color = tuple[int, int, int]
"""sRGB, from 0 to 255."""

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


@dataclass(frozen=True)
class Shape:
    kind: (
        str  # as editions spell it: "text", "image", "figure" for a geometric one, or "emoji" for any built-in picture
    )
    name: str  # for an image, a digest: moving the file changes no maze, and painting on it does
    image: OwnImage | None = field(default=None, compare=False)
    key: Key = field(default=(), compare=False, repr=False)  # where it was typed
    typed: str = field(default="", compare=False, repr=False)  # a picture's name
    variation: str = ""  # INVERTED for an image, or a digest of the font for a text
    font: OwnFile | None = field(default=None, compare=False)
    says_invert: bool = field(default=False, compare=False, repr=False)  # the config sets `invert`, either way

    @property
    def is_picture(self) -> bool:
        """Whether it is an emoji or one of our own cast. Its name is then that picture."""
        return self.kind == "emoji"

    @property
    def is_name(self) -> bool:
        return self.kind == "text" and len(clusters(self.name)) > 1

    @property
    def label(self) -> str:
        return self.image.path.name if self.image else self.typed or self.name
