"""What lies under a shaped maze that 0.1.0 recorded: whole cells of a tiling, in a shaded outline."""

from typing import NamedTuple

from bookbuilder.base.geometry import Transform, along
from bookbuilder.diagrams.answer import cells_area
from bookbuilder.diagrams.pen import Pen
from bookbuilder.diagrams.ways import gap_length
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData, area
from bookbuilder.mesh.cells import UNIT, way_out
from bookbuilder.mesh.mesh import Mesh

_ROUNDING = 1 / 25  # of the mesh's height


class SteppedBackdrop(NamedTuple):
    outline: PathData
    floor: PathData
    gap_floors: PathData  # the ways from the openings out through the outline
    gap_walls: PathData  # so that nobody walks round the maze

    def marks(self, at: Transform, pen: Pen, closed: bool, shaded: bool = False) -> list[Mark]:
        wall = Stroke(pen.wall, pen.weight)
        marks: list[Mark] = [Path(self.outline, pen.shade, wall, at)]
        if shaded:
            return marks
        marks.append(Path(self.floor, pen.paper, at=at))
        return (
            marks if closed else [*marks, Path(self.gap_floors, pen.paper, at=at), Path(self.gap_walls, None, wall, at)]
        )


def stepped_backdrop(mesh: Mesh, openings: list[int], rounding: float) -> SteppedBackdrop:
    floors, walls = [], list[PathData]()
    for side in openings:
        (a, b, *_), outward = mesh.sides[side], mesh.normal(side)
        inner, outer = -20, gap_length(mesh, side) + UNIT / 5  # over the seam, and through the heaviest outline
        corners = ((a, inner), (a, outer), (b, outer), (b, inner))
        floors.append(paths.polygon(along(p, outward, length) for p, length in corners))
        walls += (paths.line(p, along(p, outward, way_out(mesh.outline, p, outward))) for p in (a, b))
    outline = area(([*loop, loop[0]] for loop in mesh.outline), {}, _ROUNDING * mesh.bounds.height)
    return SteppedBackdrop(outline, cells_area(mesh, range(len(mesh)), rounding), *map(paths.combined, (floors, walls)))
