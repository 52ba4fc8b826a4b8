"""What lies under a maze in a shape: the figure with its heavy outline, and the floor of the maze on that."""

from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art.shapes import Shape
from bookbuilder.base.geometry import Point, Transform, along, between, distance
from bookbuilder.diagrams.answer import cells_area
from bookbuilder.diagrams.pen import THINNEST, WALL_ROUNDING, Pen
from bookbuilder.diagrams.shaped.art import Art, placed
from bookbuilder.diagrams.shaped.gaps import Gap
from bookbuilder.diagrams.shaped.ready import art_of
from bookbuilder.diagrams.shaped.stepped import SteppedBackdrop, stepped_backdrop
from bookbuilder.diagrams.shaped.wash import Wash, washed
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.mesh.mesh import Mesh

_HEAVIER = 1 / 270  # of the maze's size: how much further out an outline reaches than a wall would
_NEARLY_WHITE = 0.93
_FLUSH = 3  # units that a point of a straight rim may be off it by rounding


def outline_reach(mesh: Mesh) -> float:
    return _HEAVIER * max(mesh.bounds.width, mesh.bounds.height) if mesh.outline else 0


class Backdrop(NamedTuple):
    outline: PathData
    heavier: float
    floor: PathData
    openings: PathData
    posts: PathData  # the outline's round ends, on either side of each opening
    doors: tuple[Point, ...]
    art: Art | None
    canvas: tuple[int, ...]
    is_lettering: bool  # it is tinted even in black ink, which tells letters from the links between them
    stands_apart: bool  # from the maze, so that its outline is no wall
    closing: PathData  # the frame, past the end of a name's label that hangs from it

    def marks(self, at: Transform, pen: Pen, closed: bool, shaded: bool = False) -> list[Mark]:
        """A `shaded` floor is never bare paper."""
        if not self.outline:
            return [Path(self.floor, pen.shade, at=at)] * shaded
        if is_filled := bool(pen.own_fill and not pen.route):  # a figure is then a line drawing on that one color
            pen, shaded = pen._replace(accent=None), True
        wall, heavier = Stroke(pen.wall, pen.weight), self.heavier * at.scale
        edge = wall._replace(width=THINNEST) if self.stands_apart else wall
        heavy = wall._replace(width=edge.width + (1 if self.stands_apart else 2) * heavier)
        tint = pen.shade if pen.accent or self.is_lettering or is_filled else pen.paper
        fill = pen.accent if pen.accent and not self.art else tint  # a drawing's dark lines must show on it
        marks: list[Mark] = [Path(self.outline, None, heavy, at), Path(self.outline, fill, at=at)]
        marks += self.art.drawing(placed(self.canvas, at), pen) if self.art else ()
        marks.append(Path(self.outline, None, edge, at))
        has_gaps = not (closed or self.stands_apart)
        marks += [Path(self.openings, None, Stroke(pen.paper, 1.3 * heavy.width, "butt"), at)] * has_gaps
        marks += [Path(self.posts, None, wall._replace(width=pen.weight + heavier), at)] * has_gaps
        marks += self._floor_marks(at, pen, shaded, closed)
        return [*marks, Path(self.closing, None, wall, at)] if self.closing.steps else marks

    def _wash(self, art: Art, pen: Pen, shaded: bool) -> Wash:
        """Round a figure, the maze has the page's color."""
        if self.stands_apart:
            return [(pen.shade, (0, 0))]
        on_canvas = placed(self.canvas, Transform())
        return [
            (pen.shade if shaded and ink.lightness > _NEARLY_WHITE else ink, on_canvas.point(point))
            for ink, point in art.wash
        ]

    def _floor_marks(self, at: Transform, pen: Pen, shaded: bool, closed: bool) -> list[Mark]:
        if self.art and pen.accent and (wash := self._wash(self.art, pen, shaded)):
            fades = washed(wash, self.canvas[2] * self.art.span, () if closed else self.doors)
            return [Path(self.floor, wash[0][0], at=at), self._on_floor(fades, at)]
        if self.is_lettering and not self.stands_apart:
            letters = [self._on_floor([Path(self.outline, pen.shade)], at)] * (pen.shade != pen.paper)
            return [Path(self.floor, pen.paper, at=at), *letters]
        is_tinted = shaded or (pen.accent and not self.stands_apart)
        return [Path(self.floor, pen.shade if is_tinted else pen.paper, at=at)]

    def _on_floor(self, fills: list[Mark], at: Transform) -> Mark:
        return Group(fills, (at.scale, 0, 0, at.scale, at.dx, at.dy), self.floor)


def own_floor(mesh: Mesh, at: Transform, pen: Pen) -> list[Mark]:
    """The user's fill, for a puzzle that has no backdrop to take it."""
    if not pen.own_fill or pen.route or mesh.outline:
        return []
    rounding = WALL_ROUNDING * mesh.narrowest * (pen.rounded and not mesh.is_fitted)
    return [Path(cells_area(mesh, range(len(mesh)), rounding), pen.own_fill, at=at)]


def _past_ends(gap: Gap, length: float) -> list[Point]:
    a, b = gap.line[0], gap.line[-1]
    return [between(p, q, -length / distance(a, b)) for p, q in ((a, b), (b, a))]


def _with_room_for_posts(mesh: Mesh, gap: Gap) -> PathData:
    first, last = _past_ends(gap, outline_reach(mesh) / 2)
    return paths.line(first, *gap.line, last)


def _posts(mesh: Mesh, gap: Gap) -> list[Point]:
    half = outline_reach(mesh) / 2
    return [along(end, mesh.normal(gap.side), half) for end in _past_ends(gap, half)]


def _closing(mesh: Mesh) -> PathData:
    """Across each bay in the frame's left or right side, whose mouth would look like one more way in."""
    lines = [mesh.sides[side].points for side in mesh.rim]
    steps, mouths = {frozenset(step) for line in lines for step in pairwise(line)}, list[PathData]()
    for x in (mesh.bounds.left, mesh.bounds.right):
        flush = sorted({point for step in steps for point in step if abs(point[0] - x) <= _FLUSH}, key=lambda p: p[1])
        mouths += (paths.line(*ends) for ends in pairwise(flush) if frozenset(ends) not in steps)
    return paths.combined(mouths)


def backdrop(mesh: Mesh, shape: Shape | None, gaps: list[Gap], rounding: float) -> Backdrop | SteppedBackdrop:
    """`rounding` is that of the floor's corners, where they are not a shape's own."""
    if mesh.is_stepped:
        return stepped_backdrop(mesh, [gap.side for gap in gaps], rounding)
    return Backdrop(
        outline=paths.polylines(mesh.outline, "h"),
        heavier=outline_reach(mesh),
        floor=cells_area(mesh, range(len(mesh)), 0 if mesh.is_fitted else rounding),
        openings=paths.combined(_with_room_for_posts(mesh, gap) for gap in gaps),
        posts=paths.combined(paths.line(post, along(post, (1, 0), 0.1)) for gap in gaps for post in _posts(mesh, gap)),
        doors=tuple(mesh.middle(gap.side) for gap in gaps),
        art=art_of(shape) if shape and mesh.canvas else None,
        canvas=mesh.canvas,
        is_lettering=bool(shape and shape.is_name),
        stands_apart=mesh.goes_round_outline,
        closing=_closing(mesh) if mesh.goes_round_outline and not mesh.canvas else PathData(),
    )
