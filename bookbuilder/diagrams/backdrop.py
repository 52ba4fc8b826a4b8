"""What lies under a maze in a shape: the figure, its heavy outline with a gap at each opening, and the maze's floor."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.art.subjects import Shape
from bookbuilder.base.geometry import Point, Transform, along, between, clamped, cosine_at, direction, distance
from bookbuilder.base.lines import Polyline, length_of
from bookbuilder.carve.maze import Maze
from bookbuilder.catalog.colors import PALE, WHITE, Ink
from bookbuilder.diagrams.answer import cells_area
from bookbuilder.diagrams.shape_art import ShapeArt, Wash, art_of, on_canvas
from bookbuilder.diagrams.style import THINNEST, WALL_ROUNDING, Pen, through_outline
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.mesh.cells import AMPLE_OPENING, OUTSIDE, UNIT, Corner, Side, corner_at, way_out
from bookbuilder.mesh.mesh import Mesh

_HEAVIER = 1 / 270  # of the maze's size: how much further out an outline reaches than a wall would
_NEARLY_WHITE = 0.93
_FLUSH = 3  # units that a point of a straight rim may be off it by rounding
_MOST_TAKEN = 0.45  # of a side, so that some is left between two gaps
_STRAIGHT_ON = -0.8  # a cosine: round a sharper corner, a gap would eat the figure and get no wider
_FAINTEST = 0.007  # of a colored ink. With less, a floor is a pale grey, which printers refuse
_STEPS, _STEPS_AT_DOOR = 32, 12  # of a fade: printers take no gradients, but these are too small to see
_BARE_FLOOR, _FULL_COLOR = 0.22 * UNIT, 0.62 * UNIT  # from an opening
_STEPPED_ROUNDING = 1 / 25  # of the mesh's height


def outline_reach(mesh: Mesh) -> float:
    return _HEAVIER * mesh.bounds.longer_side if mesh.outline else 0


class Gap(NamedTuple):
    """An opening in a shape's outline. Where that cuts a cell's side short, it takes in some of the next cell's."""

    side: int
    line: list[Corner]  # along the outline, from one post to the other
    posts: dict[Corner, Corner]  # where the outer wall stops, for each corner that it no longer reaches


def _start_of(line: list[Corner], length: float) -> list[Corner]:
    for count, (p, q) in enumerate(pairwise(line), 1):
        if length < (step := distance(p, q)):
            return [*line[:count], corner_at(between(p, q, length / step))]
        length -= step
    return line


def _rim_beyond(maze: Maze, opening: int, corner: Corner, other_end: Point) -> list[Corner]:
    """What a gap may take past that corner: nothing where a wall stands there, so it opens no new way."""
    sides = enumerate(maze.mesh.sides)
    walls = [side for n, side in sides if corner in side[:2] and n != opening and not maze.doors[n]]
    if len(walls) != 1 or walls[0].other != OUTSIDE:
        return [corner]
    line = walls[0].points[:: 1 if walls[0].a == corner else -1]
    line = _start_of(line, min(_MOST_TAKEN * length_of(line), AMPLE_OPENING - distance(corner, other_end)))
    return line if line[-1] != corner and cosine_at(corner, other_end, line[-1]) < _STRAIGHT_ON else [corner]


def gap_at(maze: Maze, opening: int) -> Gap:
    side = maze.mesh.sides[opening]
    if not maze.mesh.is_fitted or (lacking := AMPLE_OPENING - side.width) <= 0:
        return Gap(opening, side.points, {})
    before, after = _rim_beyond(maze, opening, side.a, side.b), _rim_beyond(maze, opening, side.b, side.a)
    before = _start_of(before, max(lacking / 2, lacking - length_of(after)))
    after = _start_of(after, max(lacking - length_of(before), 0))
    posts = {line[0]: line[-1] for line in (before, after) if line[0] != line[-1]}
    return Gap(opening, [*before[:0:-1], *side.points, *after[1:]], posts)


def outer_wall(rim: list[Side], gaps: list[Gap]) -> Iterator[Side]:
    """The sides of the rim, shortened where a gap takes part of one."""
    posts = {corner: post for gap in gaps for corner, post in gap.posts.items()}
    taken = {point for gap in gaps for point in gap.line}
    for side in rim:
        if side.a in posts or side.b in posts:
            inner = tuple(point for point in side.points[1:-1] if point not in taken)
            a, b = posts.get(side.a, side.a), posts.get(side.b, side.b)
            side = side._replace(a=a, b=b, curve=Polyline(inner) if inner else None)
        yield side


def _or_paper(ink: Ink) -> Ink:
    """The ink, or none if it is so faint that it would print as a pale grey."""
    return ink if max(ink[:3]) > _FAINTEST or ink.black >= PALE.black else WHITE


def _fades(wash: Wash, size: float, doors: Sequence[Point]) -> Iterator[Mark]:
    """What is laid over a floor in a wash's first ink: a fade into its second, and into bare paper at each door."""
    (first_ink, first), (last_ink, last) = wash[0], wash[-1]

    def mixed(share: float) -> Ink:
        return Ink(*(round(one + share * (other - one), 3) for one, other in zip(first_ink, last_ink)))

    for step in range(1, _STEPS + 1) if len(wash) > 1 else ():
        (dx, dy), near = direction(first, last), between(first, last, step / _STEPS)
        far = along(near, (dx, dy), 2 * size)
        corners = (along(p, (dy, -dx), 2 * size * side) for p, side in ((near, 1), (far, 1), (far, -1), (near, -1)))
        yield Path(paths.polygon(corners), _or_paper(mixed(step / _STEPS)))
    for x, y in doors:
        ahead = (x - first[0]) * (last[0] - first[0]) + (y - first[1]) * (last[1] - first[1])
        ink = mixed(clamped(ahead / (distance(first, last) ** 2 or 1), 0, 1))
        for step in range(1, _STEPS_AT_DOOR + 1):
            left = 1 - step / _STEPS_AT_DOOR
            paler = _or_paper(ink.tint(left))
            yield Path(paths.circle((x, y), _BARE_FLOOR + left * (_FULL_COLOR - _BARE_FLOOR)), paler)


class Backdrop(NamedTuple):
    outline: PathData
    heavier: float
    floor: PathData
    openings: PathData
    posts: PathData  # the outline's round ends, on either side of each opening
    doors: tuple[Point, ...]
    art: ShapeArt | None
    canvas: tuple[int, ...]
    is_lettering: bool  # it is tinted even in black ink, which tells letters from the links between them
    stands_apart: bool  # from the maze, so that its outline is no wall
    closing: PathData  # the frame, past the end of a name's label that hangs from it

    def marks(self, at: Transform, pen: Pen, closed: bool, shaded: bool = False) -> list[Mark]:
        """The figure and the floor. A `shaded` floor is never bare paper."""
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
        marks += self.art.marks(on_canvas(self.canvas, at), pen) if self.art else ()
        marks.append(Path(self.outline, None, edge, at))
        if not (closed or self.stands_apart):
            marks.append(Path(self.openings, None, Stroke(pen.paper, 1.3 * heavy.width, "butt"), at))
            marks.append(Path(self.posts, None, wall._replace(width=pen.weight + heavier), at))
        marks += self._floor_marks(at, pen, shaded, closed)
        return [*marks, Path(self.closing, None, wall, at)] if self.closing else marks

    def _floor_marks(self, at: Transform, pen: Pen, shaded: bool, closed: bool) -> list[Mark]:
        matrix, wash = (at.scale, 0, 0, at.scale, at.dx, at.dy), Wash()
        if self.art and self.stands_apart:  # round a figure, the maze has the page's color
            wash = ((pen.shade, (0, 0)),)
        elif self.art:
            place = on_canvas(self.canvas, Transform()).point
            inks = [pen.shade if shaded and ink.lightness > _NEARLY_WHITE else ink for ink, _ in self.art.wash]
            wash = tuple(zip(inks, (place(point) for _, point in self.art.wash)))
        if self.art and pen.accent and wash:
            fades = _fades(wash, self.canvas[2] * self.art.span, () if closed else self.doors)
            return [Path(self.floor, wash[0][0], at=at), Group(list(fades), matrix, self.floor)]
        if self.is_lettering and not self.stands_apart:
            letters = [Group([Path(self.outline, pen.shade)], matrix, self.floor)] * (pen.shade != pen.paper)
            return [Path(self.floor, pen.paper, at=at), *letters]
        is_tinted = shaded or (pen.accent and not self.stands_apart)
        return [Path(self.floor, pen.shade if is_tinted else pen.paper, at=at)]


class SteppedBackdrop(NamedTuple):
    """The backdrop of a maze that 0.1.0 recorded: whole cells of a tiling, in a shaded outline."""

    outline: PathData
    floor: PathData
    gap_floors: PathData  # the ways from the openings out through the outline
    gap_walls: PathData  # so that nobody walks round the maze

    def marks(self, at: Transform, pen: Pen, closed: bool, shaded: bool = False) -> list[Mark]:
        wall = Stroke(pen.wall, pen.weight)
        marks: list[Mark] = [Path(self.outline, pen.shade, wall, at)]
        if not shaded:
            marks.append(Path(self.floor, pen.paper, at=at))
        if not (shaded or closed):
            marks += (Path(self.gap_floors, pen.paper, at=at), Path(self.gap_walls, None, wall, at))
        return marks


def _stepped_backdrop(mesh: Mesh, gaps: list[Gap], floor: PathData) -> SteppedBackdrop:
    floors, walls = [], list[PathData]()
    for gap in gaps:
        (a, b, *_), outward = mesh.sides[gap.side], mesh.normal(gap.side)
        inner, outer = -20, through_outline(mesh, gap.side) + UNIT / 5  # over the seam, and past the heaviest outline
        corners = ((a, inner), (a, outer), (b, outer), (b, inner))
        floors.append(paths.polygon(along(p, outward, length) for p, length in corners))
        walls += (paths.line(p, along(p, outward, way_out(mesh.outline, p, outward))) for p in (a, b))
    outline = paths.area(([*loop, loop[0]] for loop in mesh.outline), {}, _STEPPED_ROUNDING * mesh.bounds.height)
    return SteppedBackdrop(outline, floor, paths.combined(floors), paths.combined(walls))


def _closing(mesh: Mesh) -> PathData:
    """A line across each bay in the frame's left or right side, whose mouth would look like one more way in."""
    lines = [mesh.sides[side].points for side in mesh.rim]
    steps, mouths = {frozenset(step) for line in lines for step in pairwise(line)}, list[PathData]()
    for x in (mesh.bounds.left, mesh.bounds.right):
        flush = sorted({point for step in steps for point in step if abs(point[0] - x) <= _FLUSH}, key=lambda p: p[1])
        mouths += (paths.line(*ends) for ends in pairwise(flush) if frozenset(ends) not in steps)
    return paths.combined(mouths)


def _floor(mesh: Mesh, rounded: bool) -> PathData:
    """The area of all cells. Its corners follow those of the walls, unless they are a shape's own."""
    return cells_area(mesh, range(len(mesh)), WALL_ROUNDING * mesh.narrowest * (rounded and not mesh.is_fitted))


def own_floor(mesh: Mesh, at: Transform, pen: Pen) -> list[Mark]:
    """The user's fill, for a puzzle that has no backdrop to take it."""
    if not pen.own_fill or pen.route or mesh.outline:
        return []
    return [Path(_floor(mesh, pen.rounded), pen.own_fill, at=at)]


def backdrop(mesh: Mesh, shape: Shape | None, gaps: list[Gap], rounded: bool) -> Backdrop | SteppedBackdrop:
    if mesh.is_stepped:
        return _stepped_backdrop(mesh, gaps, _floor(mesh, rounded))
    openings, posts, half = [], list[Point](), outline_reach(mesh) / 2
    for side, line, _ in gaps:  # each is made longer, to leave room for its posts
        a, b = line[0], line[-1]
        first, last = (between(p, q, -half / distance(a, b)) for p, q in ((a, b), (b, a)))
        openings.append(paths.line(first, *line, last))
        posts += (along(end, mesh.normal(side), half) for end in (first, last))
    return Backdrop(
        outline=paths.polylines(mesh.outline, "h"),
        heavier=outline_reach(mesh),
        floor=_floor(mesh, rounded),
        openings=paths.combined(openings),
        posts=paths.combined(paths.line(post, along(post, (1, 0), 0.1)) for post in posts),
        doors=tuple(mesh.middle(gap.side) for gap in gaps),
        art=art_of(shape) if shape and mesh.canvas else None,
        canvas=mesh.canvas,
        is_lettering=bool(shape and shape.is_name),
        stands_apart=mesh.goes_round_outline,
        closing=_closing(mesh) if mesh.goes_round_outline and not mesh.canvas else PathData(),
    )
