"""Where a point lies against an outline."""

from itertools import pairwise

from bookbuilder.base.geometry import Point, between
from bookbuilder.mesh.cells import Outline


def crossings(outline: Outline, p: Point, outward: Point) -> list[float]:
    """How far along a ray it meets the outline, the nearest first."""
    hits = []
    for loop in outline:
        sideways = [(x - p[0]) * outward[1] - (y - p[1]) * outward[0] for x, y in loop]
        for i, (a, b) in enumerate(pairwise([loop[-1], *loop])):
            if (sideways[i - 1] > 0) != (sideways[i] > 0):
                x, y = between(a, b, sideways[i - 1] / (sideways[i - 1] - sideways[i]))
                hits.append((x - p[0]) * outward[0] + (y - p[1]) * outward[1])
    return sorted(hit for hit in hits if hit > 0)


def way_out(outline: Outline, p: Point, outward: Point) -> float:
    """How far a ray goes before it has left all of the shape behind."""
    return max(crossings(outline, p, outward), default=0)


def is_inside(outline: Outline, p: Point) -> bool:
    return len(crossings(outline, p, (1, 0))) % 2 == 1
