"""The answer to a hidden picture: the picture solid, and the ways in and out as a thin line."""

from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Transform
from bookbuilder.base.lines import Leg
from bookbuilder.diagrams.answer import cells_area
from bookbuilder.diagrams.pen import THINNEST, Pen
from bookbuilder.diagrams.style import StyleInput
from bookbuilder.diagrams.ways import Gate, way
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData, Tracer
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.kinds.hidden import picture_of
from bookbuilder.puzzles.puzzle import End

_OF_OPENING, _BOLDEST = 0.14, 2.0  # the line's weight: a share, and points at most
_ROUNDING = 0.64  # of an opening: the picture's corners then keep inside rounded walls


class Shading(NamedTuple):
    picture: PathData
    ways: PathData  # in and out, and between the picture's parts
    opening: float

    def marks(self, at: Transform, pen: Pen) -> list[Mark]:
        """None for a puzzle. They go under the walls."""
        if not pen.route:
            return []
        weight = max(THINNEST, min(_OF_OPENING * self.opening * at.scale, _BOLDEST))
        return [Path(self.ways, stroke=Stroke(pen.route, weight), at=at), Path(self.picture, pen.route, at=at)]


def _through_opening(mesh: Mesh, end: End, gate: Gate) -> list[Leg]:
    door = [] if end.side is None else [Leg(mesh.middle(end.side))]
    return [Leg(gate.point), *door, Leg(mesh.centers[end.cell])]


def shading(given: StyleInput) -> Shading:
    puzzle, mesh, route = given.puzzle, given.puzzle.mesh, given.route
    if not given.is_solved:
        return Shading(PathData(), PathData(), mesh.narrowest)
    picture, tracer = picture_of(puzzle, route), Tracer()
    lines = [_through_opening(mesh, end, gate) for end, gate in zip(puzzle.ends, given.gates)]
    lines += (
        [Leg(mesh.centers[a]), *way(mesh, a, b, squarely=True)]
        for a, b in pairwise(route)
        if a not in picture or b not in picture
    )
    for legs in lines:
        points, curves = zip(*legs[:1], *(leg for last, leg in pairwise(legs) if leg.end != last.end))
        tracer.stroke(points, curves[1:])
    rounding = _ROUNDING * mesh.narrowest * (given.rounded and mesh.is_ruled)
    return Shading(cells_area(mesh, picture, rounding), tracer.path(), mesh.narrowest)
