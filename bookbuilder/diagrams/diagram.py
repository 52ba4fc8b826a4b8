"""A puzzle as paths in its mesh's units: all of its look that no page has a say in."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, cycle, pairwise
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.art.subjects import Shape
from bookbuilder.base.geometry import Box, Point, Transform, between, distance
from bookbuilder.diagrams.backdrop import outline_reach
from bookbuilder.diagrams.shape_art import art_of, on_canvas
from bookbuilder.diagrams.style import Gate, Linework, Pen, StyleInput, gate_of
from bookbuilder.diagrams.styles import STYLES
from bookbuilder.diagrams.styles.walls import Walls
from bookbuilder.diagrams.tokens import Tokens, tokens_of
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.paths import points_of
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.puzzles.puzzle import Puzzle

_DOT_SPACING = 1 / 80  # of a maze's size: a marker that keeps clear of such dots is clear of the line between them
_DOTS_IN_ART = 3  # one of so many of its points


class Dress(NamedTuple):
    """What an order asks of its diagram."""

    style: str = "walls"
    rounded: bool = False
    closed: bool = False  # whether it must also be drawn with no openings
    shape: Shape | None = None


class Diagram(NamedTuple):
    style: str
    shape: Shape | None
    linework: Linework
    tokens: Tokens
    bounds: Box
    start: Gate
    finish: Gate
    opening: float  # the width of the narrowest way
    elbow_room: float  # how wide the ways feel
    lane: float  # between the middles of two ways side by side
    cells: int
    is_disc: bool
    more_gates: tuple[Gate, ...] = ()  # of the puzzle's further pairs of ends

    @property
    def gates(self) -> tuple[Gate, ...]:
        return self.start, self.finish, *self.more_gates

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


def styled(puzzle: Puzzle, route: list[int], dress: Dress) -> Diagram:
    """A puzzle as one of the styles draws it. Where the style that is wanted cannot show a bridge, roads do."""
    name = "roads" if puzzle.maze.tunnels and not STYLES[dress.style].draws_bridges else dress.style
    mesh, style, gates = puzzle.mesh, STYLES[name], []
    backdrop = _backdrop_dots(mesh, dress.shape)
    for end, label, is_finish in zip(puzzle.ends, puzzle.end_labels, cycle((False, True))):
        gate = gate_of(mesh, end, style.mouth(mesh, end))._replace(is_finish=is_finish, label=label)
        if gate.outward:
            (x, y), (dx, dy) = gate.point, gate.outward
            beyond = [(a, b) for a, b in _rim_dots(mesh) + backdrop if (a - x) * dx + (b - y) * dy > 1]
            gates.append(gate._replace(beyond=tuple(beyond)))
        else:
            gates.append(gate._replace(clearance=style.room(mesh, gate.clearance)))
    (start, finish), more_gates = gates[:2], tuple(gates[2:])
    more_routes, is_shaded = tuple(map(solution, puzzle.by_pair[1:])), KINDS[puzzle.kind].shades_answer
    given = StyleInput(puzzle, dress.shape, start, finish, route, is_shaded, dress.rounded, dress.closed)
    linework = style.linework(given._replace(more_gates=more_gates, more_routes=more_routes))
    walls = linework.open if isinstance(linework, Walls) and not mesh.is_ruled else None
    tokens = tokens_of(puzzle, list(chain(route, *more_routes)), style.opening(mesh), style.along_paths, walls)
    captions = [corner for _, box in tokens.captions for corner in box.corners]
    bounds = Box.around([*mesh.bounds.corners, *backdrop, *captions, *(gate.point for gate in gates)])
    return Diagram(
        style=name,
        shape=dress.shape,
        linework=linework,
        tokens=tokens,
        bounds=bounds.inset(-outline_reach(mesh)),
        start=start,
        finish=finish,
        opening=style.opening(mesh),
        elbow_room=style.elbow_room(mesh),
        lane=min(2 * mesh.clearance(0), 1.7 * mesh.narrowest, UNIT),
        cells=len(mesh),
        is_disc=mesh.is_disc,
        more_gates=more_gates,
    )


def diagram_of(puzzle: Puzzle, route: list[int], dress: Dress) -> Diagram:
    """A puzzle as its view draws it. `route` solves its first pair of ends, or begins to; others are solved whole."""
    return views.placing(puzzle.view).diagram(puzzle, route, dress)
