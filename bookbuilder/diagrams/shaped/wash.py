"""The color under a figure's maze, as marks. Printers take no gradients, so it fades in steps too small to see."""

from collections.abc import Sequence

from bookbuilder.base.geometry import Point, along, between, clamped, direction, distance
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.mesh.cells import UNIT

_STEPS, _STEPS_AT_DOOR = 32, 12
_AT_DOOR = (0.22 * UNIT, 0.62 * UNIT)  # how far from it the floor is bare, and where it has all its color

Wash = Sequence[tuple[Ink, Point]]
"""One ink, or two that fade into each other between their points."""


def _mixed(wash: Wash, share: float) -> Ink:
    return Ink(*(round(one + share * (other - one), 3) for one, other in zip(wash[0][0], wash[-1][0])))


def _ink_at(wash: Wash, point: Point) -> Ink:
    (x, y), (x0, y0), (x1, y1) = point, wash[0][1], wash[-1][1]
    ahead = (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)
    return _mixed(wash, clamped(ahead / (distance((x0, y0), (x1, y1)) ** 2 or 1), 0, 1))


def washed(wash: Wash, size: float, doors: Sequence[Point]) -> list[Mark]:
    """The fades to lay over a floor in the first ink: into the second, and into bare paper at each door."""
    marks: list[Mark] = []
    if len(wash) > 1:
        (_, first), (_, last) = wash
        dx, dy = direction(first, last)
        for step in range(1, _STEPS + 1):
            near = between(first, last, step / _STEPS)
            far = along(near, (dx, dy), 2 * size)
            corners = (along(p, (dy, -dx), 2 * size * side) for p, side in ((near, 1), (far, 1), (far, -1), (near, -1)))
            marks.append(Path(paths.polygon(corners), _mixed(wash, step / _STEPS)))
    for middle in doors:
        for step in range(1, _STEPS_AT_DOOR + 1):
            left = 1 - step / _STEPS_AT_DOOR
            marks.append(
                Path(
                    paths.circle(middle, _AT_DOOR[0] + left * (_AT_DOOR[1] - _AT_DOOR[0])),
                    _ink_at(wash, middle).tint(left),
                )
            )
    return marks
