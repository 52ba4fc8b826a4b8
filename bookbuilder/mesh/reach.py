"""How much of a mesh a route comes near."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from bookbuilder.base.geometry import Box, distance
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh

NEAR = 1 / 8  # of the diagonal of the cells' centers
_IN_A_DISC = 0.85  # of that: it has no corners to reach into, so a route would get off lightly
NEXT_CELL = UNIT + 5
_MOST_COUNTED = 330  # cells; in a larger mesh, an even sample stands for them all


class Surroundings(NamedTuple):
    near: list[int]  # for each cell, those near it, as a set of bits
    counted: int
    at_wall: list[bool]  # whether a cell touches the outer wall

    def reach(self, route: Iterable[int]) -> float:
        """The share of the cells that lie near some cell of the route."""
        return reduce(or_, map(self.near.__getitem__, route)).bit_count() / self.counted


@lru_cache(maxsize=12)
def surroundings(mesh: Mesh, least_radius: int = 0) -> Surroundings:
    box = Box.around(mesh.centers)
    across = distance(box[:2], box[2:]) * (_IN_A_DISC if mesh.is_disc else 1)
    radius = max(int(NEAR * across), least_radius)
    sample = sorted(mesh.centers[:: 1 + len(mesh) // _MOST_COUNTED])
    counted, square = [(x, y, 1 << bit) for bit, (x, y) in enumerate(sample)], radius * radius
    near = []
    for x, y in mesh.centers:
        column = counted[bisect_left(sample, (x - radius,)) : bisect_left(sample, (x + radius + 1,))]
        near.append(sum([bit for a, b, bit in column if (a - x) * (a - x) + (b - y) * (b - y) <= square]))
    wall = {mesh.sides[side].a for side in mesh.rim}
    return Surroundings(near, len(counted), [not wall.isdisjoint(cell.corners) for cell in mesh.cells])
