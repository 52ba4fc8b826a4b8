"""The arrow between an opening and what marks it."""

from typing import NamedTuple

from bookbuilder.base.geometry import Point, along, distance
from bookbuilder.base.lines import on_cubic

SHAFT, _OFF_THE_WALL = 0.24, 0.3  # its weight, and its gap from the opening, in lengths of the head
_HEAD, _BEND = 0.9, 0.6  # how far a shaft goes into its head; and the lean of a bend


class Arrow(NamedTuple):
    shaft: tuple[Point, Point, Point, Point]  # a cubic curve, from the opening out
    tip: Point
    heading: Point

    def points(self, spacing: float) -> list[Point]:
        """Along the shaft."""
        near, one, two, far = self.shaft
        count = 2 + int((distance(near, one) + distance(one, two) + distance(two, far)) / spacing)
        return [on_cubic(self.shaft, n / count) for n in range(count + 1)]


def arrow(gate: Point, outward: Point, far: Point, onward: Point, head: float, is_finish: bool) -> Arrow:
    """It leaves the wall squarely, and is heading `onward` at its `far` end."""
    near = along(gate, outward, _OFF_THE_WALL * head)
    if is_finish:
        tip, heading, far = far, onward, along(far, onward, -_HEAD * head)
    else:
        tip, heading, near = near, (-outward[0], -outward[1]), along(near, outward, _HEAD * head)
    rise = (far[0] - near[0]) * outward[0] + (far[1] - near[1]) * outward[1]
    run = (far[0] - near[0]) * onward[0] + (far[1] - near[1]) * onward[1]
    return Arrow(
        (
            near,
            along(near, outward, max(_BEND * rise, rise - run / 2) if onward != outward else rise / 3),
            along(far, onward, -_BEND * run),
            far,
        ),
        tip,
        heading,
    )
