"""What is on a page, as data. Painters make marks; the PDF and SVG writers draw them. Lengths are points."""

from collections.abc import Hashable, Iterator
from math import cos, radians, sin
from typing import NamedTuple, Protocol, TypeVar

from bookbuilder.art.paths import PathData
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.colors import Ink
from bookbuilder.typeset.lines import Line


class Stroke(NamedTuple):
    ink: Ink
    width: float  # a path's own `at` does not scale it
    cap: str = "round"  # or butt, or square
    join: str = "round"  # or miter
    dash: tuple[float, ...] = ()


class Path(NamedTuple):
    data: PathData
    fill: Ink | None = None
    stroke: Stroke | None = None
    at: Transform = Transform()
    shared: Box | None = None  # its bounds, if it is drawn again elsewhere and worth storing once, whatever its inks
    even_odd: bool = False  # the rule that it is filled by, if not the nonzero one


class Text(NamedTuple):
    line: Line
    x: float
    y: float
    size: float
    ink: Ink
    halo: Stroke | None = None
    source: str = ""  # the text that it is a line of

    @property
    def box(self) -> Box:
        return Transform(self.size, self.x, self.y).box(self.line.ink)


class Image(NamedTuple):
    """A user's image, cropped to fill its box and flattened onto white."""

    file: OwnImage
    box: Box
    color: bool
    darkest: float = 1  # what its black prints as, from 0 to 1
    anchor: Point = (0.5, 0.5)  # of what is cropped away, the shares that are on the left and at the top


class Link(NamedTuple):
    box: Box
    to: int | str  # a page's number, or an address


class Group(NamedTuple):
    """Marks that are turned, mirrored, moved or scaled together, their strokes and all."""

    marks: "list[Mark]"
    matrix: tuple[float, float, float, float, float, float] = (1, 0, 0, 1, 0, 0)
    clip: PathData = PathData()


class Symbol(NamedTuple):
    """A picture that a file stores once, however often it is used."""

    key: Hashable  # equal only for the same marks
    marks: "list[Mark]"
    bounds: Box  # round all its ink


class Stamp(NamedTuple):
    """One use of a symbol. Its strokes are scaled with it."""

    symbol: Symbol
    at: Transform


Mark = Path | Text | Image | Link | Group | Stamp
MITER_LIMIT = 3


def turned(marks: list[Mark], degrees: float, about: Point) -> Group:
    c, s, (x, y) = cos(radians(degrees)), sin(radians(degrees)), about
    return Group(marks, (c, s, -s, c, x - c * x + s * y, y - s * x - c * y))


def moved(marks: list[Mark], dx: float, dy: float) -> Group:
    return Group(marks, (1, 0, 0, 1, dx, dy))


def scaled(marks: list[Mark], factor: float) -> Group:
    return Group(marks, (factor, 0, 0, factor, 0, 0))


def mirrored(marks: list[Mark], x: float) -> Group:
    return Group(marks, (-1, 0, 0, 1, 2 * x, 0))


_Boxed = TypeVar("_Boxed", Link, Text)


def with_boxes(marks: list[Mark], kind: type[_Boxed]) -> Iterator[tuple[_Boxed, Box]]:
    """Yields each link, or each line of text, with its box on the page, whatever groups it is in."""
    for mark in marks:
        if isinstance(mark, Group):
            a, b, c, d, dx, dy = mark.matrix
            for inner, box in with_boxes(mark.marks, kind):
                yield inner, Box.around([(a * x + c * y + dx, b * x + d * y + dy) for x, y in box.corners])
        elif isinstance(mark, kind):
            yield mark, mark.box


def links(marks: list[Mark]) -> Iterator[Link]:
    return (Link(box, link.to) for link, box in with_boxes(marks, Link))


def sources(marks: list[Mark]) -> Iterator[str]:
    """Yields the source of each line of text among the marks."""
    for mark in marks:
        if isinstance(mark, Text):
            yield mark.source
        elif isinstance(mark, Group):
            yield from sources(mark.marks)


class Sheet(NamedTuple):
    """One page of a file."""

    size: Point
    trim: Box
    marks: list[Mark]
    bookmark: str = ""


class Sheets(Protocol):
    """A file's sheets. A book paints each as it is asked for, so that a long one is never all in memory."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Sheet: ...


class Document(NamedTuple):
    sheets: Sheets
    title: str
    author: str = ""
    right_to_left: bool = False
    color: bool = False
    for_press: bool = False  # PDF/X-1a, in one color space, with no links or bookmarks
    has_links: bool = False
