"""The outline round a shape that has too few cells to show itself."""

from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Point, Transform, along, between, distance
from bookbuilder.figures.pen import Pen
from bookbuilder.figures.ways import gap_length
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.marks.strokes import area
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.outline import way_out

_ROUNDING = 1 / 25  # of the mesh's height
_DOT_SPACING = 150


def outline_path(mesh: Mesh) -> PathData:
    return area(([*loop, loop[0]] for loop in mesh.outline), {}, _ROUNDING * mesh.bounds.height)


def outline_mark(outline: PathData, at: Transform, pen: Pen) -> Mark:
    return Path(outline, pen.shade, Stroke(pen.wall, pen.weight), at)


def outline_dots(mesh: Mesh) -> list[Point]:
    """Close enough together for a marker to keep clear of it."""
    steps = (step for loop in mesh.outline for step in pairwise([*loop, loop[0]]))
    return [between(a, b, k / n) for a, b in steps for n in [1 + int(distance(a, b) / _DOT_SPACING)] for k in range(n)]


class Gaps(NamedTuple):
    """The ways from the openings out through an outline, walled so that nobody walks round the maze."""

    floors: PathData
    walls: PathData


def gaps_through(mesh: Mesh, openings: list[int]) -> Gaps:
    floors, walls = [], list[PathData]()
    for side in openings if mesh.outline else ():
        (a, b, *_), outward = mesh.sides[side], mesh.normal(side)
        inner, outer = -20, gap_length(mesh, side) + UNIT / 5  # over the seam, and through the heaviest outline
        corners = ((a, inner), (a, outer), (b, outer), (b, inner))
        floors.append(paths.polygon(along(p, outward, length) for p, length in corners))
        walls += (paths.line(p, along(p, outward, way_out(mesh.outline, p, outward))) for p in (a, b))
    return Gaps(paths.combined(floors), paths.combined(walls))
