"""What a style is, and what it draws with: a pen, and a gate at each end. Each style is a file in styles/."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from bookbuilder.art.subjects import Shape
from bookbuilder.base.geometry import Point, Transform, along, between
from bookbuilder.catalog.colors import BLACK, PALE, WHITE, Ink
from bookbuilder.marks.marks import Mark, Stroke
from bookbuilder.mesh.cells import UNIT, way_out
from bookbuilder.mesh.mesh import MOSAIC, Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle

THINNEST = 0.76  # points; printers ask for 0.75, and scaling rounds
WALL_ROUNDING = 0.32  # of the narrowest opening: how far from a corner a rounded wall begins to bend
SEAM = 25  # units by which one stroke runs on past another, so that no thread of ink shows between them
_CRAYON = 0.56  # of the clear way, which leaves paper on either side


def boldest_route(way: float) -> float:
    """The most weight for a route in a way so many points wide. It grows more slowly than the way does."""
    return 2.2 + 0.2 * way


class Pen(NamedTuple):
    """The inks and the weights that a maze is drawn with."""

    weight: float
    rounded: bool
    route: Ink | None = None  # None for a puzzle
    shade: Ink = PALE
    wall: Ink = BLACK
    paper: Ink = WHITE
    route_weight: float = 0  # if not given, that of a crayon
    accent: Ink | None = None  # on color paper: for a figure that has no colors of its own
    own_wall: Ink | None = None  # the style's wall_color, if the user gave one
    own_fill: Ink | None = None  # the style's fill_color, if the user gave one

    def for_walls(self, square_ends: bool, round_joins: bool) -> Stroke:
        join: Literal["round", "miter"] = "round" if self.rounded or round_joins else "miter"
        return Stroke(self.wall, self.weight, "square" if square_ends else "round", join)

    def for_route(self, opening: float) -> Stroke | None:
        clear = opening - self.weight
        weight = self.route_weight or min(_CRAYON * clear, boldest_route(clear))
        return self.route and Stroke(self.route, max(THINNEST, weight))


class Gate(NamedTuple):
    """Where a route meets open paper, or the middle of the room that it ends in."""

    point: Point
    outward: Point | None  # None in a room
    clearance: float = 0  # in a room, the way to its nearest wall
    beyond: tuple[Point, ...] = ()  # dots on all that is drawn further out than it
    is_finish: bool = False
    label: str = ""  # tells it from the others, where a puzzle has several pairs of ends

    def scaled(self, scale: float) -> "Gate":
        beyond = tuple([(x * scale, y * scale) for x, y in self.beyond])
        return self._replace(point=Transform(scale).point(self.point), clearance=self.clearance * scale, beyond=beyond)


def through_outline(mesh: Mesh, side: int) -> float:
    """The distance from an opening out through the outline round a stepped mesh."""
    a, b, *_ = mesh.sides[side]
    return max(way_out(mesh.outline, between(a, b, k / 6), mesh.normal(side)) for k in range(7)) + UNIT / 10


def _before_bay(mesh: Mesh, side: int) -> Gate:
    """The gate of a mosaic's opening, which lies at the back of a bay in the frame."""
    (x, y), (dx, dy), frame = between(*mesh.sides[side][:2], 0.5), mesh.normal(side), mesh.bounds
    if abs(dx) > abs(dy):
        return Gate((frame.right, y), (1, 0)) if dx > 0 else Gate((frame.left, y), (-1, 0))
    return Gate((x, frame.top), (0, 1)) if dy > 0 else Gate((x, frame.bottom), (0, -1))


def gate_of(mesh: Mesh, end: End, mouth: float) -> Gate:
    """The gate of an end whose way is drawn `mouth` units past the rim."""
    if end.side is None:
        return Gate(mesh.centers[end.cell], None, mesh.clearance(end.cell))
    if mesh.grid == MOSAIC:
        return _before_bay(mesh, end.side)
    outward, length = mesh.normal(end.side), through_outline(mesh, end.side) if mesh.is_stepped else mouth
    return Gate(along(mesh.middle(end.side), outward, length), outward)


class StyleInput(NamedTuple):
    """What a style is asked to draw."""

    puzzle: Puzzle
    shape: Shape | None
    gates: dict[End, Gate]
    routes: list[list[int]]  # for each pair of ends; the first may stop short of its finish
    shades_answer: bool
    rounded: bool
    closed: bool  # whether it will be asked for with no openings, too


class Linework(Protocol):
    """Path data in the mesh's units. Workers make it, so it must be a plain value."""

    def marks(self, at: Transform, pen: Pen, closed: bool) -> list[Mark]: ...


class Style(NamedTuple):
    """A way to draw any mesh and puzzle."""

    about: str
    linework: Callable[[StyleInput], Linework]
    opening: Callable[[Mesh], float]  # the width of the narrowest way
    elbow_room: Callable[[Mesh], float]  # how wide the ways feel, which the weight of the walls follows
    room: Callable[[Mesh, float], float] = lambda _mesh, clearance: clearance  # how much of the room is left free
    mouth: Callable[[Mesh, End], float] = lambda _mesh, _end: 0  # how far it draws a way out past the rim
    along_paths: bool = False  # its ink runs along the paths, not along the sides; the proof must know
    draws_bridges: bool = False
