"""The room for the goal in the middle of a mesh."""

from functools import lru_cache

from bookbuilder.base.geometry import Point, distance
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.making import with_room_of
from bookbuilder.mesh.mesh import Mesh

REACH = 0.095  # of the mesh's shorter side, from the middle of the room to its outermost cells


@lru_cache(maxsize=64)
def with_room(mesh: Mesh) -> Mesh | None:
    """None where every cell touches the rim."""
    inner = [cell for cell, depth in enumerate(mesh.depths) if depth]
    if not inner:
        return None
    hub = _hub(mesh, inner)

    def gap(p: Point) -> float:
        return max(abs(p[0] - hub[0]), abs(p[1] - hub[1])) if mesh.is_ruled else distance(p, hub)

    gaps = [gap(center) for center in mesh.centers]
    nearest = min(inner, key=gaps.__getitem__)
    reach = min(REACH * min(mesh.bounds.width, mesh.bounds.height), min(map(gap, mesh.rim_points)) / 2)
    # Cells equally far from the hub are all in or all out, give or take rounding, so that the room is convex.
    reach = max(g for g in gaps if g <= max(reach, gaps[nearest])) + 5
    room = [cell for cell, g in enumerate(gaps) if g <= reach]
    return with_room_of(mesh, set(room if all(mesh.depths[cell] for cell in room) else [nearest]))


def _hub(mesh: Mesh, inner: list[int]) -> Point:
    """A point near the middle and deep inside: the center of a roomy cell, or a corner where triangles meet."""
    middle = mesh.bounds.center
    if mesh.rectangle:
        return middle
    roomy = [cell for cell in inner if mesh.clearance(cell) > UNIT / 4] or inner
    deepest = max(mesh.depths[cell] for cell in roomy)
    deep = [mesh.cells[cell] for cell in roomy if mesh.depths[cell] >= 0.8 * deepest]
    hubs = [p for cell in deep for p in (cell.corners if len(cell.corners) == 3 else [cell.center])]
    return min(hubs, key=lambda p: distance(p, middle))
