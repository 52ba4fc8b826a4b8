"""A puzzle as paths in its mesh's units: all of its look that no page has a say in."""

from typing import NamedTuple

from bookbuilder import views
from bookbuilder.art.shapes import Shape
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.diagrams.ends.dots import drawn_dots, rim_dots
from bookbuilder.diagrams.pen import Pen
from bookbuilder.diagrams.shaped.backdrop import outline_reach
from bookbuilder.diagrams.style import Linework, StyleInput
from bookbuilder.diagrams.styles import STYLES, style_for
from bookbuilder.diagrams.styles.walls import Walls
from bookbuilder.diagrams.tokens import Tokens, tokens_of
from bookbuilder.diagrams.ways import Gate, gate_of, with_rim_beyond
from bookbuilder.marks.marks import Mark
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.puzzle import Puzzle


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
    opening: float  # the narrowest
    elbow_room: float
    lane: float  # between the middles of two ways side by side
    cells: int
    is_disc: bool

    def marks(self, at: Transform, pen: Pen, closed: bool = False) -> list[Mark]:
        """The maze, and its answer if the pen has an ink for that."""
        return self.linework.marks(at, pen, closed)


def styled(puzzle: Puzzle, route: list[int], dress: Dress) -> Diagram:
    """A puzzle as one of the styles draws it. `route` is its solution, or the first part of that."""
    style, rounded, closed, shape = dress
    mesh, name = puzzle.mesh, style_for(bool(puzzle.maze.tunnels), style)
    chosen = STYLES[name]
    gates = [gate_of(mesh, end, chosen.mouth(mesh, end)) for end in puzzle.ends]
    gates = [gate if gate.outward else gate._replace(clearance=chosen.room(mesh, gate.clearance)) for gate in gates]
    given = StyleInput(puzzle, shape, gates[0], gates[1], route, KINDS[puzzle.kind].shades_answer, rounded, closed)
    linework = chosen.linework(given)
    walls = linework.open if isinstance(linework, Walls) and not mesh.is_ruled else None
    tokens = tokens_of(puzzle, route, chosen.opening(mesh), chosen.along_paths, walls)
    beyond = drawn_dots(mesh, shape)
    rim, captions = rim_dots(mesh) + beyond, [corner for _, box in tokens.captions for corner in box.corners]
    bounds = Box.around([*mesh.bounds.corners, *beyond, *captions, *(gate.point for gate in gates)])
    start, finish = (with_rim_beyond(gate, rim) for gate in gates)
    return Diagram(
        style=name,
        shape=shape,
        linework=linework,
        tokens=tokens,
        bounds=bounds.inset(-outline_reach(mesh)),
        start=start,
        finish=finish,
        opening=chosen.opening(mesh),
        elbow_room=chosen.elbow_room(mesh),
        lane=min(2 * mesh.clearance(0), 1.7 * mesh.narrowest, UNIT),
        cells=len(mesh),
        is_disc=mesh.is_disc,
    )


def diagram_of(puzzle: Puzzle, route: list[int], dress: Dress) -> Diagram:
    """A puzzle as its view draws it."""
    return views.placing(puzzle.view).diagram(puzzle, route, dress)
