"""A puzzle as paths in its mesh's units, with the place and the room of each token: all that no page has a say in."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress, cycle, islice, pairwise
from math import sqrt
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.art.paths import POINTS, PathData, points_of, strokes
from bookbuilder.art.subjects import Shape
from bookbuilder.base.geometry import Box, Point, Transform, along, between, direction, distance
from bookbuilder.base.lines import most_strands, on_cubic, point_along
from bookbuilder.diagrams.answer import side_curves, strand_gap
from bookbuilder.diagrams.backdrop import outline_reach
from bookbuilder.diagrams.shape_art import art_of, on_canvas
from bookbuilder.diagrams.style import Gate, Linework, Pen, StyleInput, gate_of
from bookbuilder.diagrams.styles import STYLES
from bookbuilder.diagrams.styles.walls import Walls
from bookbuilder.marks.marks import Mark
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import MOSAIC, Mesh
from bookbuilder.puzzles.kinds import KINDS, ROLES, numbered_cells, solution
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.roles import TURN, Role

_ALONG_SIDE = [n / 12 for n in range(13)]  # along a side, where its distance is measured
_ARROW, _OF_STEP = 1.2, 0.68  # the most for its length: of the narrowest opening, and of the way between two centers
_CAPTION, _OVER_PANEL = 0.6 * UNIT, 0.35  # its least height; of its height
_OF_WHOLE = 0.035  # of the mesh's size: the least height for its label, since many cells are small ones
_DOT_SPACING = 1 / 80  # of a maze's size: a marker that keeps clear of such dots is clear of the line between them
_DOTS_IN_ART = 3  # one of so many of its points


class Spot(NamedTuple):
    token: Token
    center: Point
    room: float  # from there to the middle of the nearest wall
    is_passed: bool  # by the answer
    look: Role | None = None  # in place of its role's

    @property
    def role(self) -> Role:
        return self.look or ROLES[self.token.role]


class ArrowSpot(NamedTuple):
    middle: Point
    heading: Point
    length: float
    is_passed: bool


class Tokens(NamedTuple):
    spots: tuple[Spot, ...] = ()
    arrows: tuple[ArrowSpot, ...] = ()
    captions: tuple[tuple[str, Box], ...] = ()  # each panel's label, in a box as wide as the panel
    turns: tuple[Spot, ...] = ()  # on the answer's line, the number of each token that it numbers
    strand_gap: float = 0  # where the answer retraces its steps
    is_square: bool = False  # a cell has room in its corners too
    guides: PathData = PathData()
    on_pads: bool = False  # each lies on a round pad, and not between walls
    stretch: float = 1  # a cell has so many times the room across that it has up and down

    @property
    def are_any(self) -> bool:
        return bool(self.spots or self.arrows)


def _wall_dots(walls: PathData) -> list[Point]:
    dots, points, pen = list[Point](), iter(points_of(walls.numbers)), (0.0, 0.0)
    for step in walls.steps.replace("h", ""):
        stretch = [pen, *islice(points, POINTS[step])]
        dots += (on_cubic(stretch, share) for share in _ALONG_SIDE[2::2] if step != "m")
        pen = stretch[-1]
    return dots


def _room_in_cell(mesh: Mesh, cell: int, as_roads: bool, dots: Sequence[Point]) -> float:
    if as_roads or mesh.is_ruled:
        return (mesh.road if as_roads else UNIT) / 2
    sides, (x, y) = map(mesh.sides.__getitem__, mesh.sides_round[cell]), mesh.centers[cell]
    rim = [point_along(a, b, curve, share) for a, b, _, _, curve in sides for share in _ALONG_SIDE]
    return min(distance((x, y), p) for p in chain(rim, (p for p in dots if abs(p[0] - x) + abs(p[1] - y) < UNIT)))


def _arrow(mesh: Mesh, tail: int, head: int, opening: float, as_roads: bool, is_passed: bool) -> ArrowSpot:
    side, (here, there) = mesh.side_between[tail, head], (mesh.centers[tail], mesh.centers[head])
    length = min(_ARROW * opening, _OF_STEP * distance(here, there))
    if as_roads and side not in mesh.crooked:
        middle = arc.at(here, there, 0.5) if (arc := mesh.ring_through(tail, head)) else between(here, there, 0.5)
        return ArrowSpot(middle, direction(here, there), length, is_passed)
    through = along((0, 0), mesh.normal(side), 1 if mesh.sides[side].cell == tail else -1)
    return ArrowSpot(mesh.middle(side), direction(here, there) if as_roads else through, length, is_passed)


def _caption(puzzle: Puzzle, label: str, first: int, last: int) -> tuple[str, Box]:
    panel = Box.around(corner for cell in puzzle.mesh.cells[first : last + 1] for corner in cell.corners)
    height = max(_CAPTION, _OF_WHOLE * sqrt(puzzle.mesh.bounds.width * puzzle.mesh.bounds.height))
    return label, panel.moved(0, height * (1 + _OVER_PANEL)).head(height)


def tokens_of(
    puzzle: Puzzle,
    route: list[int],
    opening: float,
    as_roads: bool,
    walls: PathData | None = None,
    pad_radius: Callable[[Mesh, Token], float] | None = None,
) -> Tokens:
    """Places a puzzle's tokens. `walls` are the walls as drawn, if they may cut into the cells."""
    if not (puzzle.tokens or puzzle.arrows or puzzle.panels):
        return Tokens()
    mesh, passed, steps = puzzle.mesh, set(route), set(pairwise(route))
    dots = _wall_dots(walls) if walls and puzzle.tokens else []
    turns = [TURN.at(cell, str(number)) for number, cell in enumerate(numbered_cells(puzzle, route), 1)]
    is_full = len(puzzle.tokens) == len(mesh) and not as_roads  # its few walls would not show where the cells are
    guides = [side[:2] for side in compress(mesh.sides, puzzle.maze.doors)] if is_full else []

    look = KINDS[puzzle.kind].look(puzzle)

    def spot(token: Token, pad: Callable[[Mesh, Token], float] | None = None) -> Spot:
        room = pad(mesh, token) if pad else _room_in_cell(mesh, token.cell, as_roads, dots)
        return Spot(token, mesh.centers[token.cell], room, token.cell in passed, look)

    return Tokens(
        spots=tuple(spot(token, pad_radius) for token in puzzle.tokens),
        arrows=tuple(_arrow(mesh, *step, opening, as_roads, step in steps) for step in puzzle.arrows),
        captions=tuple(_caption(puzzle, *panel) for panel in puzzle.panels),
        turns=tuple(map(spot, turns)),
        strand_gap=strand_gap(route, opening) if most_strands(route) > 1 else 0,
        is_square=(mesh.is_ruled or mesh.stretch > 1) and not as_roads,
        guides=strokes(guides, side_curves(mesh)) if guides else PathData(),
        on_pads=bool(pad_radius),
        stretch=1 if as_roads else mesh.stretch,
    )


class DiagramOptions(NamedTuple):
    """The options of a diagram: all that it takes from its order."""

    style: str = "walls"
    rounded: bool = False
    closed: bool = False  # whether it must also be drawn with no openings
    shape: Shape | None = None


class Diagram(NamedTuple):
    style: str
    shape: Shape | None
    linework: Linework  # the paths of its walls or roads, and of its answer
    tokens: Tokens
    bounds: Box
    gates: tuple[Gate, ...]  # each start, followed by its finish
    opening: float  # the width of the narrowest way
    elbow_room: float  # how wide the ways feel
    lane: float  # between the middles of two ways side by side
    cells: int
    is_disc: bool

    def marks(self, at: Transform, pen: Pen, closed: bool = False) -> list[Mark]:
        """The maze, and its answer if the pen has an ink for that."""
        return self.linework.marks(at, pen, closed)


def _dotted(mesh: Mesh, steps: Iterable[tuple[Point, Point]]) -> list[Point]:
    spacing = _DOT_SPACING * mesh.bounds.longer_side
    return [between(a, b, k / n) for a, b in steps for n in [1 + int(distance(a, b) / spacing)] for k in range(n)]


@lru_cache(maxsize=8)
def _rim_dots(mesh: Mesh) -> list[Point]:
    straight = (mesh.sides[side][:2] for side in mesh.rim if not mesh.sides[side].curve)
    return mesh.rim_points if mesh.rectangle else mesh.rim_points + _dotted(mesh, straight)


def _backdrop_dots(mesh: Mesh, shape: Shape | None) -> list[Point]:
    """Dots on all that is drawn besides the cells: a shape's outline and its artwork."""
    dots = _dotted(mesh, (step for loop in mesh.outline for step in pairwise([*loop, loop[0]])))
    if shape and mesh.canvas:
        art = art_of(shape)
        for data in (art.darks, art.lines, *(data for data, _ in art.layers)):
            dots += map(on_canvas(mesh.canvas, Transform()).point, points_of(data.numbers)[::_DOTS_IN_ART])
    return dots


def styled_diagram(puzzle: Puzzle, route: list[int], options: DiagramOptions) -> Diagram:
    """A puzzle as one of the styles draws it. Where the style that is wanted cannot show a bridge, roads do."""
    name = "roads" if puzzle.maze.tunnels and not STYLES[options.style].draws_bridges else options.style
    name = "walls" if puzzle.mesh.grid == MOSAIC else name  # only they show the outline that is to be shaded
    mesh, style, gates = puzzle.mesh, STYLES[name], []
    backdrop = _backdrop_dots(mesh, options.shape)
    for end, label, is_finish in zip(puzzle.ends, puzzle.end_labels, cycle((False, True))):
        gate = gate_of(mesh, end, style.mouth(mesh, end))._replace(is_finish=is_finish, label=label)
        if gate.outward:
            (x, y), (dx, dy) = gate.point, gate.outward
            beyond = [(a, b) for a, b in _rim_dots(mesh) + backdrop if (a - x) * dx + (b - y) * dy > 1]
            gates.append(gate._replace(beyond=tuple(beyond)))
        else:
            gates.append(gate._replace(clearance=style.room(mesh, gate.clearance)))
    routes = [route, *map(solution, puzzle.by_pair[1:])]
    by_end, is_shaded = dict(zip(puzzle.ends, gates)), KINDS[puzzle.kind].shades_answer
    linework = style.linework(
        StyleInput(puzzle, options.shape, by_end, routes, is_shaded, options.rounded, options.closed)
    )
    walls = linework.open if isinstance(linework, Walls) and not mesh.is_ruled else None
    tokens = tokens_of(puzzle, list(chain(*routes)), style.opening(mesh), style.along_paths, walls)
    captions = [corner for _, box in tokens.captions for corner in box.corners]
    bounds = Box.around([*mesh.bounds.corners, *backdrop, *captions, *(gate.point for gate in gates)])
    return Diagram(
        style=name,
        shape=options.shape,
        linework=linework,
        tokens=tokens,
        bounds=bounds.inset(-outline_reach(mesh)),
        gates=tuple(gates),
        opening=style.opening(mesh),
        elbow_room=style.elbow_room(mesh),
        lane=min(2 * mesh.first_clearance, 1.7 * mesh.narrowest, UNIT),
        cells=len(mesh),
        is_disc=mesh.is_disc,
    )


def diagram_of(puzzle: Puzzle, route: list[int], options: DiagramOptions) -> Diagram:
    """A puzzle as its view draws it. `route` solves its first pair of ends, or begins to; others are solved whole."""
    return views.placing(puzzle.view).diagram(puzzle, route, options)
