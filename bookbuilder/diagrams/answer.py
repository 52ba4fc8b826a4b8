"""How a line runs from cell to cell, and the answer that is made of such lines or of an area of cells."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art.paths import Curves, PathData, Tracer, area, combined
from bookbuilder.base.geometry import Point, Transform, between, cosine_at, distance
from bookbuilder.base.lines import Arc, Curve, Leg, most_strands, point_along, side_by_side
from bookbuilder.carve.maze import Maze
from bookbuilder.diagrams.style import THINNEST, Pen, StyleInput
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.cells import UNIT, Passage, loops_of
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.kinds.hidden import picture_of
from bookbuilder.puzzles.puzzle import End

_PULL = 0.85  # a route leans well into its corners, so as to keep clear of the walls' ends
_SHORT_OF_ROOM = 0.8  # of the room's clearance, which is left for what is drawn there
_STRAND, _STRANDS = 0.34, 0.74  # of the narrowest way: the most for the lane of one, and for all side by side
_STRAND_ROUNDING = 0.6  # of a single line's
_THIN_LINE, _BOLDEST_THIN_LINE = 0.14, 2.0  # beside a hidden picture: a share of an opening, and points
_PICTURE_ROUNDING = 0.64  # of an opening: a hidden picture's corners then keep inside rounded walls

Line = tuple[list[Point], list[Curve | None]]
"""Points, and the curve from each to the next."""


def side_curves(mesh: Mesh) -> Curves:
    return {(a, b): curve for a, b, _, _, curve in mesh.sides if curve} if mesh.layout.curves else {}


def cells_area(mesh: Mesh, cells: Collection[int], rounding: float = 0) -> PathData:
    edge = (side for side in mesh.sides if (side.cell in cells) != (side.other in cells))
    loops = loops_of((a, b) if cell in cells else (b, a) for a, b, cell, _, _ in edge)
    return area(loops, side_curves(mesh), rounding / 2)


def _legs(mesh: Mesh, a: int, b: int, squarely: bool = False) -> list[Leg]:
    """The way from one center to a neighbour's. Where a ring splits, one that goes `squarely` steps along the ring."""
    here, there, side = mesh.centers[a], mesh.centers[b], mesh.side_between[a, b]
    if side in mesh.crooked:
        return [Leg(mesh.middle(side)), Leg(there)]
    arc = mesh.sides[side].curve
    if not isinstance(arc, Arc):
        return [Leg(there, mesh.ring_through(a, b))]
    inner, outer = sorted((here, there), key=lambda p: distance(p, arc.center))
    if not squarely or inner == arc.center or distance(turn := arc.onto(outer, inner), inner) <= UNIT / 100:
        return [Leg(there)]
    return [Leg(turn, arc), Leg(there)] if inner == here else [Leg(turn), Leg(there, arc)]


def legs_of(maze: Maze, steps: Iterable[Passage], squarely: bool = False) -> Iterator[tuple[int, list[Leg]]]:
    """For each step its first cell, and the way on from there: under a bridge, if need be."""
    mesh, under = maze.mesh, maze.bridges
    for a, b in steps:
        if (bridge := under.get((a, b))) is None:
            yield a, _legs(mesh, a, b, squarely)
        else:
            yield a, _legs(mesh, a, bridge) + _legs(mesh, bridge, b)


def _line_through(maze: Maze, cells: list[int], squarely: bool) -> Line:
    mesh = maze.mesh
    if not (maze.tunnels or mesh.pivots or mesh.crooked):
        return [mesh.centers[cell] for cell in cells], [None] * (len(cells) - 1)
    points: list[Point] = [mesh.centers[cells[0]]]
    curves: list[Curve | None] = []
    may_cut = len(set(cells)) == len(cells)  # a walk that turns back means to
    for point, curve in (leg for _, legs in legs_of(maze, pairwise(cells), squarely) for leg in legs):
        if may_cut and curve and curves and curves[-1] and cosine_at(points[-1], points[-2], point) > 0:
            del points[-1], curves[-1]  # from one door of a cell to the next, it need not visit the center
        points.append(point)
        curves.append(curve)
    return points, curves


def strand_gap(route: list[int], opening: float) -> float:
    """The distance between the middles of two runs through one passage."""
    return opening * min(_STRAND, _STRANDS / most_strands(route))


def _in_strands(points: list[Point], curves: list[Curve | None], gap: float) -> Line:
    """A line whose retraced steps run side by side."""
    flat = [points[0]]
    for (a, b), curve in zip(pairwise(points), curves):  # a curve's two steps are the same whichever way it is taken
        flat += [point_along(a, b, curve, 0.5), b] if curve else [b]
    moved = side_by_side([(round(x), round(y)) for x, y in flat], gap)
    return moved, [None] * (len(moved) - 1)


def _route_line(given: StyleInput, route: list[int], ends: Sequence[End], rounding: float, squarely: bool) -> PathData:
    puzzle, mesh, gates, (start, finish) = given.puzzle, given.puzzle.mesh, given.gates, ends

    def way_out(end: End) -> list[Point]:
        gate = gates[end].point
        door = gate if end.side is None or (mesh.is_stepped and not squarely) else mesh.middle(end.side)
        return list(dict.fromkeys([door, gate]))

    stairs = {step for a, b in puzzle.stairs for step in ((a, b), (b, a))}
    breaks = [n for n, step in enumerate(pairwise(route), 1) if step in stairs] if stairs else []
    lines = [_line_through(puzzle.maze, route[a:b], squarely) for a, b in pairwise([0, *breaks, len(route)])]
    points, curves = lines[0]
    points[:0] = way_in = way_out(start)[::-1]
    curves[:0] = [None] * len(way_in)
    points, curves = lines[-1]
    if route[-1] == finish.cell and finish.side is not None:
        points += (way := way_out(finish))
        curves += [None] * len(way)
    elif route[-1] == finish.cell:
        points[-1] = between(points[-1], points[-2], _SHORT_OF_ROOM * gates[finish].clearance / distance(*points[-2:]))
    if puzzle.tokens and most_strands(route) > 1:
        gap = strand_gap(route, mesh.narrowest if squarely else mesh.road)
        lines, rounding = [_in_strands(*line, gap) for line in lines], _STRAND_ROUNDING * rounding
    tracer = Tracer(rounding, _PULL)
    for points, curves in lines:
        if curves:
            tracer.stroke(points, curves)
    return tracer.path()


def route_lines(given: StyleInput, rounding: float, squarely: bool) -> PathData:
    """Each route from its start's gate, broken at any stairs. One that goes `squarely` meets every door's middle."""
    routes = zip(given.routes, given.puzzle.end_pairs)
    return combined(_route_line(given, route, ends, rounding, squarely) for route, ends in routes)


class Shading(NamedTuple):
    """The answer to a hidden picture: the picture solid, and the rest of the route as a thin line."""

    picture: PathData
    line: PathData
    opening: float

    def marks(self, at: Transform, pen: Pen) -> list[Mark]:
        if not pen.route:
            return []
        weight = max(THINNEST, min(_THIN_LINE * self.opening * at.scale, _BOLDEST_THIN_LINE))
        edge = Stroke(pen.route, THINNEST)  # without one, PDFium fringes some sides in a grey that looks like a wall
        return [Path(self.line, stroke=Stroke(pen.route, weight), at=at), Path(self.picture, pen.route, edge, at=at)]


def shading(given: StyleInput) -> Shading:
    puzzle, mesh, tracer = given.puzzle, given.puzzle.mesh, Tracer()
    if given.routes[0][-1] != puzzle.finish.cell:
        return Shading(PathData(), PathData(), mesh.narrowest)
    picture = picture_of(puzzle, given.routes[0])
    lines = [
        [Leg(gate.point), Leg(gate.point if side is None else mesh.middle(side)), Leg(mesh.centers[cell])]
        for (cell, side), gate in given.gates.items()
    ]
    outside = (step for route in given.routes for step in pairwise(route) if not all(n in picture for n in step))
    lines += ([Leg(mesh.centers[a]), *_legs(mesh, a, b, squarely=True)] for a, b in outside)
    for legs in lines:
        points, curves = zip(*legs[:1], *(leg for last, leg in pairwise(legs) if leg.end != last.end))
        tracer.stroke(points, curves[1:])
    rounding = _PICTURE_ROUNDING * mesh.narrowest * (given.rounded and mesh.is_ruled)
    return Shading(cells_area(mesh, picture, rounding), tracer.path(), mesh.narrowest)
