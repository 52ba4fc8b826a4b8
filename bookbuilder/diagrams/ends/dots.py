"""All that is drawn of a maze, as dots for its markers to keep clear of."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from bookbuilder.art.shapes import Shape
from bookbuilder.base.geometry import Point, Transform, between, distance
from bookbuilder.diagrams.shaped.art import placed
from bookbuilder.diagrams.shaped.ready import art_of
from bookbuilder.mesh.mesh import Mesh

_DOT_SPACING = 1 / 80  # of its size
_DOTS_IN_ART = 3  # one of so many of its points


def _dotted(steps: Iterable[tuple[Point, Point]], spacing: float) -> list[Point]:
    return [between(a, b, k / n) for a, b in steps for n in [1 + int(distance(a, b) / spacing)] for k in range(n)]


def _spacing(mesh: Mesh) -> float:
    """Close enough for a marker to keep clear of the line between."""
    return _DOT_SPACING * max(mesh.bounds.width, mesh.bounds.height)


@lru_cache(maxsize=8)
def rim_dots(mesh: Mesh) -> list[Point]:
    straight = (mesh.sides[side][:2] for side in mesh.rim if not mesh.sides[side].curve)
    return mesh.rim_points if mesh.rectangle else mesh.rim_points + _dotted(straight, _spacing(mesh))


def drawn_dots(mesh: Mesh, shape: Shape | None) -> list[Point]:
    """Of all that is drawn beside the cells."""
    dots = _dotted((step for loop in mesh.outline for step in pairwise([*loop, loop[0]])), _spacing(mesh))
    if shape and mesh.canvas:
        art = art_of(shape)
        for numbers in (art.darks.numbers, art.lines.numbers, *(data.numbers for data, _ in art.layers)):
            points = zip(numbers[:: 2 * _DOTS_IN_ART], numbers[1 :: 2 * _DOTS_IN_ART])
            dots += map(placed(mesh.canvas, Transform()).point, points)
    return dots
