"""Turns the cells that lie in a shape into cells that one route can fill."""

from collections.abc import Iterator
from math import fsum

from bookbuilder.carve.picture import parts_of
from bookbuilder.mesh.mesh import Mesh

_SMALLEST_PART, _LARGEST_SPECK = 4, 2  # cells
_ALL_BUT_IN = -0.45  # the depth of a cell that may join two parts
_WIDENINGS = 2


def tidied(mesh: Mesh, depths: list[float], pupils: set[int], mirror: dict[int, int]) -> set[int]:
    """`depths` are how far each cell lies inside the shape, in cells. `pupils` must stay white."""
    free = {cell for cell in range(len(mesh)) if mesh.depths[cell]} - pupils
    picture = _joined(mesh, {cell for cell, depth in enumerate(depths) if depth > 0} - pupils, depths, free)
    while bumps := {cell for cell in picture if len(picture.intersection(mesh.neighbours[cell])) < 2}:
        picture -= bumps
    picture = {cell for part in parts_of(mesh, picture) if len(part) >= _SMALLEST_PART for cell in part}
    for _ in range(_WIDENINGS):
        before = set(picture)
        for neck in sorted(cell for cell in before if not before.issuperset(_touching(mesh, cell))):
            if _is_neck(mesh, picture, neck):
                more = _widening(mesh, neck, picture, depths, free)
                images = [mirror[cell] for cell in more if cell in mirror and mirror.get(neck) in before]
                picture.update(more, free.intersection(images))
        if picture == before:
            break
    white = parts_of(mesh, set(range(len(mesh))) - picture)
    return picture.union(*(part for part in white if len(part) <= _LARGEST_SPECK and free.issuperset(part)))


def _joined(mesh: Mesh, picture: set[int], depths: list[float], free: set[int]) -> set[int]:
    """A thin slanting limb may fall apart into cells that only meet at their corners."""
    part_of = {cell: number for number, part in enumerate(parts_of(mesh, picture)) for cell in part}
    near = (cell for cell in free if depths[cell] > _ALL_BUT_IN)
    return picture | {cell for cell in near if len({part_of[n] for n in mesh.neighbours[cell] if n in part_of}) > 1}


def _touching(mesh: Mesh, cell: int) -> Iterator[int]:
    return (other for corner in mesh.cells[cell].corners for other in mesh.cells_at[corner])


def _is_neck(mesh: Mesh, picture: set[int], cell: int) -> bool:
    """Whether the picture is only this one cell wide here. A route could pass, but not come back."""
    around = picture.intersection(mesh.neighbours[cell])
    corners = (mesh.cells_at[corner] for corner in mesh.cells[cell].corners)
    solid = [cells for cells in corners if picture.issuperset(cells)]
    joined = set(sorted(around)[:1])
    for cells in solid * len(solid):
        if not joined.isdisjoint(cells):
            joined.update(other for other in cells if other != cell)
    return not joined >= around


def _widening(mesh: Mesh, neck: int, picture: set[int], depths: list[float], free: set[int]) -> list[int]:
    """The white cells round one of its corners, of those that lie nearest the shape."""
    corners = (mesh.cells_at[corner] for corner in mesh.cells[neck].corners)
    gaps = ([cell for cell in cells if cell not in picture] for cells in corners if len(cells) > 2)
    usable = [gap for gap in gaps if gap and free.issuperset(gap)]
    return max(usable, key=lambda gap: fsum(depths[cell] - 1 for cell in gap), default=[])
