"""Where a puzzle's tokens, arrows and panels' labels go, and how much room each has. Lengths are the mesh's."""

from collections.abc import Callable, Sequence
from itertools import chain, compress, islice, pairwise
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, along, between, direction, distance
from bookbuilder.base.lines import most_strands, on_cubic, point_along
from bookbuilder.diagrams.answer import side_curves, strand_gap
from bookbuilder.marks.paths import POINTS, PathData, points_of, strokes
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.kinds import ROLES, numbered_cells
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.roles import TURN, Role

_SHARES = [n / 12 for n in range(13)]  # along a side, where its distance is measured
_ARROW, _OF_STEP = 1.2, 0.68  # the most for its length: of the narrowest opening, and of the way between two centers
_CAPTION, _OVER_PANEL = 0.6 * UNIT, 0.35  # its least height; of its height
_OF_WHOLE = 0.035  # of the mesh's size: the least height for its label, since many cells are small ones


class Spot(NamedTuple):
    token: Token
    center: Point
    room: float  # from there to the middle of the nearest wall
    is_passed: bool  # by the answer

    @property
    def role(self) -> Role:
        return ROLES[self.token.role]


class ArrowSpot(NamedTuple):
    middle: Point
    heading: Point
    length: float
    is_passed: bool


class Caption(NamedTuple):
    label: str
    box: Box  # as wide as its panel


class Tokens(NamedTuple):
    spots: tuple[Spot, ...] = ()
    arrows: tuple[ArrowSpot, ...] = ()
    captions: tuple[Caption, ...] = ()
    turns: tuple[Spot, ...] = ()  # on the answer's line, the number of each token that it numbers
    strand_gap: float = 0  # where the answer retraces its steps
    is_square: bool = False  # a cell has room in its corners too
    guides: PathData = PathData()
    on_pads: bool = False  # each lies on a round pad, and not between walls

    @property
    def are_any(self) -> bool:
        return bool(self.spots or self.arrows)


def _dotted(walls: PathData) -> list[Point]:
    dots, points, pen = list[Point](), iter(points_of(walls.numbers)), (0.0, 0.0)
    for step in walls.steps.replace("h", ""):
        stretch = [pen, *islice(points, POINTS[step])]
        dots += (on_cubic(stretch, share) for share in _SHARES[2::2] if step != "m")
        pen = stretch[-1]
    return dots


def _room(mesh: Mesh, cell: int, as_roads: bool, dots: Sequence[Point]) -> float:
    if as_roads or mesh.is_ruled:
        return (mesh.road if as_roads else UNIT) / 2
    sides, (x, y) = map(mesh.sides.__getitem__, mesh.sides_round[cell]), mesh.centers[cell]
    rim = [point_along(a, b, curve, share) for a, b, _, _, curve in sides for share in _SHARES]
    return min(distance((x, y), p) for p in chain(rim, (p for p in dots if abs(p[0] - x) + abs(p[1] - y) < UNIT)))


def _arrow(mesh: Mesh, tail: int, head: int, opening: float, as_roads: bool, is_passed: bool) -> ArrowSpot:
    side, (here, there) = mesh.side_between[tail, head], (mesh.centers[tail], mesh.centers[head])
    length = min(_ARROW * opening, _OF_STEP * distance(here, there))
    if as_roads and side not in mesh.crooked:
        middle = arc.at(here, there, 0.5) if (arc := mesh.ring_through(tail, head)) else between(here, there, 0.5)
        return ArrowSpot(middle, direction(here, there), length, is_passed)
    through = along((0, 0), mesh.normal(side), 1 if mesh.sides[side].cell == tail else -1)
    return ArrowSpot(mesh.middle(side), direction(here, there) if as_roads else through, length, is_passed)


def _caption(puzzle: Puzzle, label: str, first: int, last: int) -> Caption:
    panel = Box.around(corner for cell in puzzle.mesh.cells[first : last + 1] for corner in cell.corners)
    height = max(_CAPTION, _OF_WHOLE * sqrt(puzzle.mesh.bounds.width * puzzle.mesh.bounds.height))
    return Caption(label, panel.moved(0, height * (1 + _OVER_PANEL)).head(height))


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
    dots = _dotted(walls) if walls and puzzle.tokens else []
    turns = [TURN.at(cell, str(number)) for number, cell in enumerate(numbered_cells(puzzle, route), 1)]
    is_full = len(puzzle.tokens) == len(mesh) and not as_roads  # its few walls would not show where the cells are
    guides = [side[:2] for side in compress(mesh.sides, puzzle.maze.doors)] if is_full else []

    def spot(token: Token, pad: Callable[[Mesh, Token], float] | None = None) -> Spot:
        room = pad(mesh, token) if pad else _room(mesh, token.cell, as_roads, dots)
        return Spot(token, mesh.centers[token.cell], room, token.cell in passed)

    return Tokens(
        spots=tuple(spot(token, pad_radius) for token in puzzle.tokens),
        arrows=tuple(_arrow(mesh, *step, opening, as_roads, step in steps) for step in puzzle.arrows),
        captions=tuple(_caption(puzzle, *panel) for panel in puzzle.panels),
        turns=tuple(map(spot, turns)),
        strand_gap=strand_gap(route, opening) if most_strands(route) > 1 else 0,
        is_square=mesh.is_ruled and not as_roads,
        guides=strokes(guides, side_curves(mesh)) if guides else PathData(),
        on_pads=bool(pad_radius),
    )
