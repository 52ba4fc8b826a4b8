"""Makes the diagram of tangled lines: a smooth curve through the cells of each, and a bridge at each crossing."""

from collections.abc import Iterator
from itertools import chain

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import between, direction
from bookbuilder.base.lines import Cubic, cubics_through, on_cubic
from bookbuilder.diagrams.diagram import Diagram, DiagramOptions, tokens_of
from bookbuilder.diagrams.style import Gate
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.ways import Ray, Ways, dotted, pad_rim
from bookbuilder.views.strings.measures import lines_of, pad_radius

_SPAN = 0.88  # of the way to the next cell: how far a bridge reaches, short of its deck
_OPENING = 2.4  # in widths of a line: the room that a pencil has along it before it meets another


def curves_of(puzzle: Puzzle) -> list[list[Cubic]]:
    """Each line from its start, as a curve from cell to cell."""
    return [cubics_through([puzzle.mesh.centers[cell] for cell in line]) for line in lines_of(puzzle)]


def _start_of(cubic: Cubic, share: float) -> Cubic:
    handle = between(cubic[0], cubic[1], share)
    return cubic[0], handle, between(handle, between(cubic[1], cubic[2], share), share), on_cubic(cubic, share)


def _ways(puzzle: Puzzle, _route: list[int]) -> Ways:
    mesh, curves, lines = puzzle.mesh, curves_of(puzzle), lines_of(puzzle)
    bridges = {tunnel.under for tunnel in puzzle.maze.tunnels}

    def spans(share: float) -> Iterator[list[Cubic]]:
        for line, curve in zip(lines, curves):
            for n in (
                n for n, cell in enumerate(line) if cell in bridges and line[n - 1] == cell - 1 == line[n + 1] - 2
            ):
                yield [_start_of(curve[n - 1][::-1], share)[::-1], _start_of(curve[n], share)]

    start, finish = (Ray(end[0], direction(end[0], end[1])) for end in (curves[0][0], curves[0][-1][::-1]))
    return Ways(
        land=land_of(mesh),
        width=mesh.road,
        middles=paths.cubics(curves),
        clearings=PathData(),
        mouths=(start, finish),
        rims=tuple(dotted(pad_rim(mesh.centers[end.cell], pad_radius(mesh))) for end in puzzle.ends),
        runs=tuple((curve[0][0], *(cubic[3] for cubic in curve)) for curve in curves),
        bridges=paths.cubics(spans(_SPAN)),
        decks=paths.cubics(spans(1)),
    )


def _diagram(puzzle: Puzzle, route: list[int], _options: DiagramOptions) -> Diagram:
    mesh, ways = puzzle.mesh, _ways(puzzle, route)
    gates = tuple(Gate(point, (-x, -y)) for point, (x, y) in ways.mouths)
    tokens = tokens_of(puzzle, list(chain(*lines_of(puzzle))), mesh.road, True, pad_radius=pad_radius)
    opening = _OPENING * mesh.road
    return Diagram(
        "roads", None, ways, tokens, ways.land.box, gates, opening, mesh.road, UNIT, len(mesh), is_disc=False
    )


PLACING = placing_of(_ways, pad_radius)._replace(diagram=_diagram)
