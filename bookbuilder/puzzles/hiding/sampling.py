"""Which cells of a mesh show a shape."""

import shapely

from bookbuilder.art.shapes import Shape
from bookbuilder.art.sources import artwork
from bookbuilder.base.geometry import Box, Transform, distance
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grid import Rows, Size
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import downhill, flood


def cells_to_show(shape: Shape) -> float:
    form = artwork(shape).silhouette
    return (7 if shape.kind == "text" else 16) * form.length * form.length / form.area


def _frame(shape: Shape, sizes: Rows) -> tuple[Box, float]:
    form = artwork(shape).silhouette
    bounds = Box(*form.bounds)
    return sizes.frame(bounds, max(distance(p, bounds.center) for p in shapely.get_coordinates(form).tolist()))


def size_to_hold(shape: Shape, sizes: Rows, cells: float) -> Size:
    frame, whole = _frame(shape, sizes)
    return sizes.size_for(cells * whole / artwork(shape).silhouette.area, frame.width / frame.height)


def covered(mesh: Mesh, shape: Shape, margin: float) -> frozenset[int]:
    """As one piece."""
    onto = Transform.fitting(_frame(shape, GRIDS[mesh.grid].sizes)[0], mesh.bounds.inset(margin * UNIT)).inverse
    inside = shapely.contains_xy(artwork(shape).silhouette, [onto.point(p) for p in mesh.centers])
    left = {cell for cell in range(len(mesh)) if inside[cell]}
    within = [[other for other in around if other in left] for around in mesh.neighbours]
    joined: list[int] = []
    while left:
        steps = flood(mesh.neighbours, joined or [min(left)])
        way = downhill(mesh.neighbours, steps, min(sorted(left), key=steps.__getitem__))
        joined += way + [cell for cell, far in enumerate(flood(within, way[:1])) if far > 0]
        left.difference_update(joined)
    return frozenset(joined)
