"""What is on a page, as data. Layout makes marks; the PDF and SVG writers draw them. Lengths are points."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import NamedTuple

from bookbuilder.art.own import OwnImage
from bookbuilder.catalog.colors import Ink
from bookbuilder.geometry import Box, Point, Transform
from bookbuilder.typeset.lines import Line


class Stroke(NamedTuple):
    ink: Ink
    width: float  # on paper, whatever the path's scale
    cap: str = "round"  # or butt, or square
    join: str = "round"  # or miter
    dash: tuple[float, ...] = ()


class Path(NamedTuple):
    data: str  # PDF's notation: "x y m", "x y l", "x y x y x y c" and "h"; filled by the nonzero rule
    fill: Ink | None = None
    stroke: Stroke | None = None
    at: Transform = Transform()
    shared: Box | None = None  # its bounds, if it is drawn again elsewhere and worth storing once


class Text(NamedTuple):
    line: Line
    x: float
    y: float
    size: float
    ink: Ink
    halo: Stroke | None = None


class Image(NamedTuple):
    """Cropped to fill its box, and flattened onto white."""

    file: OwnImage
    box: Box
    color: bool


class Link(NamedTuple):
    box: Box
    page: int


class Group(NamedTuple):
    """Marks that are turned, mirrored or moved together, but never scaled."""

    marks: "list[Mark]"
    matrix: tuple[float, float, float, float, float, float] = (1, 0, 0, 1, 0, 0)
    clip: str = ""  # path data


Mark = Path | Text | Image | Link | Group


def turned(marks: list[Mark], degrees: float, about: Point) -> Group:
    c, s, (x, y) = cos(radians(degrees)), sin(radians(degrees)), about
    return Group(marks, (c, s, -s, c, x - c * x + s * y, y - s * x - c * y))


def moved(marks: list[Mark], dx: float, dy: float) -> Group:
    return Group(marks, (1, 0, 0, 1, dx, dy))


def mirrored(marks: list[Mark], x: float) -> Group:
    return Group(marks, (-1, 0, 0, 1, 2 * x, 0))


class Sheet(NamedTuple):
    """One page of a file."""

    size: Point
    trim: Box
    marks: list[Mark]
    bookmark: str = ""


class Document(NamedTuple):
    sheets: Iterable[Sheet]  # drawn one at a time, so that a long book is never all in memory
    title: str
    author: str = ""
    right_to_left: bool = False
    color: bool = False
    for_press: bool = False  # PDF/X-1a, in one color space, with no links or bookmarks
