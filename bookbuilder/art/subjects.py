"""What a config can name as a shape, and the outlines of the geometric ones."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bookbuilder.base.errors import Key
from bookbuilder.base.geometry import MM, Point, heading
from bookbuilder.base.own_file import OwnFile
from bookbuilder.typeset.breaks import clusters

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


INVERTED = "inverted"

Loop = list[Point]
"""A polygon: anticlockwise round a solid, and clockwise round a hole."""


@dataclass(frozen=True)
class Shape:
    kind: str  # "emoji", "text", "image", or "figure", which is how editions spell a geometric shape
    name: str  # for an image, a digest: moving the file changes no maze, and painting on it does
    image: OwnImage | None = field(default=None, compare=False)
    key: Key = field(default=(), compare=False, repr=False)  # where it was typed
    typed: str = field(default="", compare=False, repr=False)  # an emoji's name
    variation: str = ""  # INVERTED for an image, or a digest of the font for a text
    font: OwnFile | None = field(default=None, compare=False)
    says_invert: bool = field(default=False, compare=False, repr=False)  # the config sets `invert`, either way

    @property
    def is_name(self) -> bool:
        return self.kind == "text" and len(clusters(self.name)) > 1

    @property
    def label(self) -> str:
        return self.image.path.name if self.image else self.typed or self.name


def _regular(corners: int, radius: float = 1, at: Point = (0, 0)) -> Loop:
    """A regular polygon whose first corner is straight up. With many corners, it stands for a circle."""
    return [(at[0] + x * radius, at[1] + y * radius) for x, y in (heading(0.25 + k / corners) for k in range(corners))]


def _mirrored(*right_half: Point) -> Loop:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def _heart() -> list[Loop]:
    lobes = [_regular(180, 0.55, (x, 0.35)) for x in (-0.47, 0.47)]
    return [*lobes, _mirrored((0, -0.98), (0.862, -0.036), (0.4, 0.4))]


def _star() -> list[Loop]:
    tips, notches = _regular(10)[::2], _regular(10, 0.54)[1::2]
    return [[point for pair in zip(tips, notches) for point in pair]]


def _flower() -> list[Loop]:
    petals = _regular(6, 0.7)
    return [*(_regular(120, 0.42, at) for at in [(0, 0), *petals]), petals]


def _crescent() -> list[Loop]:
    outer = [p for p in _regular(240) if p[0] < 0.55]
    top = next(i for i, p in enumerate(outer) if i and p[1] - outer[i - 1][1] > 1)
    outer = outer[top:] + outer[:top]
    tip_x, tip_y = outer[0]
    return [outer + [(tip_x + 0.8 * x, tip_y * y) for x, y in reversed(_regular(240)[:121])]]


GEOMETRIC_SHAPES: dict[str, Callable[[], list[Loop]]] = {
    "heart": _heart,
    "star": _star,
    "diamond": lambda: [_mirrored((0, -1), (0.85, 0), (0, 1))],
    "disc": lambda: [_regular(240)],
    "ring": lambda: [_regular(240), _regular(240, 0.42)[::-1]],
    "hexagon": lambda: [_regular(6)],
    "octagon": lambda: [[heading((k + 0.5) / 8) for k in range(8)]],
    "pentagon": lambda: [_regular(5)],
    "triangle": lambda: [_regular(3)],
    "cross": lambda: [_mirrored((0.4, -1), (0.4, -0.4), (1, -0.4), (1, 0.4), (0.4, 0.4), (0.4, 1))],
    "arrow": lambda: [_mirrored((0.42, -1), (0.42, 0), (0.9, 0), (0, 1))],
    "crescent": _crescent,
    "flower": _flower,
}
