"""A route's reach: the share of a mesh that it comes near."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from bookbuilder.base.geometry import Box, distance
from bookbuilder.mesh.cells import UNIT, Corner
from bookbuilder.mesh.mesh import Mesh

NEAR = 1 / 8  # of the diagonal of the cells' centers
_IN_A_DISC = 0.85  # times as near: a disc has no corners to reach into, so a route would get off lightly
NEXT_CELL = UNIT + 5  # a radius that surely takes in a cell's neighbours
_MOST_COUNTED = 330  # cells; in a larger mesh, an even sample stands for them all
_STRIPS = 3  # level strips to a radius, in the search for near cells


class Surroundings(NamedTuple):
    near: list[int]  # for each cell, those near it, as a set of bits
    counted: int  # how many cells have a bit
    at_wall: list[bool]  # whether a cell touches the outer wall

    def reach(self, route: Iterable[int]) -> float:
        """The share of the cells that lie near some cell of the route."""
        return reduce(or_, map(self.near.__getitem__, route)).bit_count() / self.counted


def _near(centers: list[Corner], sample: list[Corner], radius: int) -> list[int]:
    """For each center, the sampled cells within the radius, as bits.

    It goes strip by strip, so that few are measured in vain. Floats are as exact here as integers, and twice as quick.
    """
    counted = [(float(x), float(y), 1 << bit) for bit, (x, y) in enumerate(sample)]
    square, height = float(radius * radius), radius // _STRIPS + 1

    @cache
    def beside(strip: int) -> tuple[list[float], list[tuple[float, float, int]]]:
        low, high = float(strip * height - radius), float((strip + 1) * height + radius)
        some = [one for one in counted if low <= one[1] <= high]
        return [one[0] for one in some], some

    near = []
    for center in centers:
        (xs, some), x, y, bits = beside(center[1] // height), float(center[0]), float(center[1]), 0
        for a, b, bit in some[bisect_left(xs, x - radius) : bisect_right(xs, x + radius)]:
            if (a - x) * (a - x) + (b - y) * (b - y) <= square:
                bits |= bit
        near.append(bits)
    return near


@lru_cache(maxsize=48)
def surroundings(mesh: Mesh, least_radius: int = 0) -> Surroundings:
    box = Box.around(mesh.centers)
    across = distance(box[:2], box[2:]) * (_IN_A_DISC if mesh.is_disc else 1)
    sample = sorted(mesh.centers[:: 1 + len(mesh) // _MOST_COUNTED])
    near = _near(mesh.centers, sample, max(int(NEAR * across), least_radius))
    wall = {mesh.sides[side].a for side in mesh.rim}
    return Surroundings(near, len(sample), [not wall.isdisjoint(cell.corners) for cell in mesh.cells])
