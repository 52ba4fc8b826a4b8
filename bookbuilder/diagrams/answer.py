"""The answer as a line, or as an area."""

from collections.abc import Collection
from itertools import pairwise

from bookbuilder.base.geometry import Point, between, distance
from bookbuilder.base.lines import Curve, most_strands, point_along, side_by_side
from bookbuilder.carve.maze import Maze
from bookbuilder.diagrams.style import StyleInput
from bookbuilder.diagrams.ways import Gate, ways
from bookbuilder.marks.paths import Curves, PathData, Tracer, area
from bookbuilder.mesh.cells import loops_of
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle

_PULL = 0.85  # a route leans well into its corners, so as to keep clear of the walls' ends
_SHORT_OF_ROOM = 0.8  # of the room's clearance, which is left for what is drawn there
_STRAND, _STRANDS = 0.34, 0.74  # of the narrowest way: the most for the lane of one, and for all side by side


def cells_area(mesh: Mesh, cells: Collection[int], rounding: float = 0) -> PathData:
    edge = (side for side in mesh.sides if (side.cell in cells) != (side.other in cells))
    loops = loops_of((a, b) if cell in cells else (b, a) for a, b, cell, _, _ in edge)
    return area(loops, side_curves(mesh), rounding / 2)


def side_curves(mesh: Mesh) -> Curves:
    return {(a, b): curve for a, b, _, _, curve in mesh.sides if curve} if mesh.layout.curves else {}


def _stretches(puzzle: Puzzle, route: list[int]) -> list[list[int]]:
    """Broken wherever it takes the stairs."""
    stairs = {step for a, b in puzzle.stairs for step in ((a, b), (b, a))}
    breaks = [n for n, step in enumerate(pairwise(route), 1) if step in stairs] if stairs else []
    return [route[first:last] for first, last in pairwise([0, *breaks, len(route)])]


def _turns_back(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) < 0


def _line(maze: Maze, cells: list[int], squarely: bool) -> tuple[list[Point], list[Curve | None]]:
    mesh = maze.mesh
    if not (maze.tunnels or mesh.pivots or mesh.crooked):
        return [mesh.centers[cell] for cell in cells], [None] * (len(cells) - 1)
    points: list[Point] = [mesh.centers[cells[0]]]
    curves: list[Curve | None] = []
    may_cut = len(set(cells)) == len(cells)  # a walk that turns back means to
    for point, curve in (leg for _, legs in ways(maze, pairwise(cells), squarely) for leg in legs):
        if may_cut and curve and curves and curves[-1] and _turns_back(points[-2], points[-1], point):
            del points[-1], curves[-1]  # from one door of a cell to the next, it need not visit the center
        points.append(point)
        curves.append(curve)
    return points, curves


def strand_gap(route: list[int], opening: float) -> float:
    """Between the middles of two runs through one passage."""
    return opening * min(_STRAND, _STRANDS / most_strands(route))


def _in_strands(points: list[Point], curves: list[Curve | None], gap: float) -> tuple[list[Point], list[Curve | None]]:
    """A curve becomes two steps, whose points are the same whichever way it is taken."""
    flat = [points[0]]
    for (a, b), curve in zip(pairwise(points), curves):
        flat += [point_along(a, b, curve, 0.5), b] if curve else [b]
    moved = side_by_side([(round(x), round(y)) for x, y in flat], gap)
    return moved, [None] * (len(moved) - 1)


def route_line(given: StyleInput, rounding: float, squarely: bool) -> PathData:
    """From the start's gate. A route that goes `squarely` passes through the middle of every door."""
    puzzle, mesh, finish = given.puzzle, given.puzzle.mesh, given.finish

    def way_out_from(end: End, gate: Gate) -> list[Point]:
        door = gate.point if end.side is None or (mesh.is_stepped and not squarely) else mesh.middle(end.side)
        return list(dict.fromkeys([door, gate.point]))

    lines = [_line(puzzle.maze, cells, squarely) for cells in _stretches(puzzle, given.route)]
    points, curves = lines[0]
    points[:0] = way_in = way_out_from(puzzle.start, given.start)[::-1]
    curves[:0] = [None] * len(way_in)
    points, curves = lines[-1]
    if given.is_solved and finish.outward:
        points += (way := way_out_from(puzzle.finish, finish))
        curves += [None] * len(way)
    elif given.is_solved:
        points[-1] = between(points[-1], points[-2], _SHORT_OF_ROOM * finish.clearance / distance(*points[-2:]))
    if puzzle.tokens and most_strands(given.route) > 1:
        gap = strand_gap(given.route, mesh.narrowest if squarely else mesh.road)
        lines, rounding = [_in_strands(*line, gap) for line in lines], 0.6 * rounding
    tracer = Tracer(rounding, _PULL)
    for points, curves in lines:
        if curves:
            tracer.stroke(points, curves)
    return tracer.path()
