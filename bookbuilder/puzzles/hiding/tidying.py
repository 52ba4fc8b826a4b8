"""Turns the cells that lie in a shape into cells that one route can fill."""

from collections.abc import Iterator
from heapq import heappop, heappush

from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import parts_of

_SMALLEST_PART, _LARGEST_SPECK = 4, 2  # cells
_ALL_BUT_IN = -0.45  # the depth of a cell that may join two parts
_FARTHEST = -1.3  # that of a cell that may widen a neck
_WIDENINGS = 2


def tidied(mesh: Mesh, depths: list[float], dots: set[int], mirror: dict[int, int]) -> set[int]:
    """`depths` are how far each cell lies inside the shape, in cells. `dots` must stay white."""
    free = {cell for cell in range(len(mesh)) if mesh.depths[cell]} - dots
    picture = _joined(mesh, {cell for cell, depth in enumerate(depths) if depth > 0} - dots, depths, free)
    picture -= _bumps(mesh, picture)
    for _ in range(_WIDENINGS):
        before = set(picture)
        for cell in sorted(cell for cell in before if not before.issuperset(_touching(mesh, cell))):
            more = _widening(mesh, cell, picture, depths, free)
            images = [mirror[other] for other in more if other in mirror and mirror.get(cell) in before]
            picture.update(more, free.intersection(images))
    while bumps := _bumps(mesh, picture):
        picture -= bumps
    picture = {cell for part in parts_of(mesh.neighbours, picture) if len(part) >= _SMALLEST_PART for cell in part}
    white = parts_of(mesh.neighbours, set(range(len(mesh))) - picture)
    return picture.union(*(part for part in white if len(part) <= _LARGEST_SPECK and free.issuperset(part)))


def _joined(mesh: Mesh, picture: set[int], depths: list[float], free: set[int]) -> set[int]:
    """A thin slanting limb may fall apart into cells that only meet at their corners."""
    part_of = {cell: number for number, part in enumerate(parts_of(mesh.neighbours, picture)) for cell in part}
    near = (cell for cell in free if depths[cell] > _ALL_BUT_IN)
    return picture | {cell for cell in near if len({part_of[n] for n in mesh.neighbours[cell] if n in part_of}) > 1}


def _touching(mesh: Mesh, cell: int) -> Iterator[int]:
    return (other for corner in mesh.cells[cell].corners for other in mesh.cells_at[corner])


def _bumps(mesh: Mesh, picture: set[int]) -> set[int]:
    return {cell for cell in picture if len(picture.intersection(mesh.neighbours[cell])) < 2}


def _widening(mesh: Mesh, neck: int, picture: set[int], depths: list[float], free: set[int]) -> list[int]:
    """Where the picture is only this one cell wide, a route could pass but not come back.

    Then these are the white cells of the best way round it: few, and near the shape.
    """
    if not (around := [cell for cell in mesh.neighbours[neck] if cell in picture]):
        return []
    near = {other for cell in _touching(mesh, neck) for other in (cell, *mesh.neighbours[cell])} - {neck}
    ways: dict[int, list[int]] = {}
    queue: list[tuple[float, int, list[int]]] = [(0, around[0], [])]
    while queue and not all(cell in ways for cell in around):
        price, cell, white = heappop(queue)
        if cell not in ways:
            ways[cell] = white
            for other in near.intersection(mesh.neighbours[cell]):
                if other in picture:
                    heappush(queue, (price, other, white))
                elif other in free and depths[other] > _FARTHEST:
                    heappush(queue, (price + 1 - min(depths[other], 0), other, [*white, other]))
    return [white for cell in around for white in ways.get(cell, ())]
