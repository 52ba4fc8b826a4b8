"""Finds room for the words for start and finish beside a maze's markers."""

from math import copysign

from bookbuilder.base.geometry import Box, Point, Transform, along, between, distance
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.diagrams.ends.keeping_clear import stepped_clear, touches
from bookbuilder.diagrams.ways import Gate

_GAP = 0.3  # of a word's height
_NEAR = 0.6  # of its height: the most paper between a word and the marker that it names


def word_beside(
    diagram: Diagram, scale: float, gate: Gate, marker: Box, sign: Box, size: Point, taken: list[Box]
) -> Box | None:
    """To either side of the `marker` or past it, whichever adds less to the room that the maze takes.

    None if there is no room close by its `sign`, which is its picture or else the far end of its arrow.
    The first that is `taken` is the other end's marker.
    """
    assert gate.outward
    (dx, dy), (x, y) = gate.outward, Transform(scale).point(gate.point)
    axis = int(abs(dx) > abs(dy))  # along the wall
    maze, gap = Transform(scale).box(diagram.bounds), _GAP * size[1]
    dots = list(map(Transform(scale).point, gate.beyond))
    out = (copysign(1, dx), 0) if axis else (0, copysign(1, dy))

    def beside(box: Box, aside: float) -> Box:
        toward = (0, aside) if axis else (aside, 0)
        center = along(box.center, toward, ((box.width, box.height)[axis] + size[axis]) / 2 + gap)
        ahead = (center[0] - x) * dx + (center[1] - y) * dy - (size[0] * abs(dx) + size[1] * abs(dy)) / 2
        center = along(center, out, max(gap - ahead, 0) / max(abs(dx), abs(dy)))
        return stepped_clear(Box.at(center, *size), out, dots, gap)

    def past(aside: float) -> Box:
        center = along(sign.center, out, ((sign.height, sign.width)[axis] + size[1 - axis]) / 2 + gap / 2)
        center = along(center, (0, aside) if axis else (aside, 0), size[axis] / 2)
        return stepped_clear(Box.at(center, *size), out, dots, gap)

    def belongs(box: Box) -> bool:
        """It is near, with no line between, and the other end is further off."""
        steps = 1 + int(distance(sign.center, box.center) / gap)
        return (
            box.gap_to(sign) < _NEAR * size[1]
            and not box.overlaps(marker)
            and not touches([between(sign.center, box.center, n / steps) for n in range(steps)], dots, gap)
            and not any(map(box.overlaps, taken))
            and box.gap_to(sign) < box.gap_to(taken[0])
        )

    def cost(box: Box) -> tuple[int, float]:
        whole = Box.around([*maze.corners, *box.corners])
        return round((whole.width + whole.height) / size[1]), abs(box.center[axis] - maze.center[axis])

    usual = list(filter(belongs, (beside(marker, -1), beside(marker, 1))))
    others = (beside(sign, -1), beside(sign, 1), past(0), past(-0.6), past(0.6)) if diagram.shape or not usual else ()
    return min([*usual, *filter(belongs, others)], key=cost, default=None)


def legend_under(diagram: Diagram, scale: float, size: Point, taken: list[Box]) -> Box:
    """For a goal in a room, which is too small for a word. Its symbol is shown again, just before this box."""
    maze = Transform(scale).box(diagram.bounds)
    bottom = min(box.bottom for box in (maze, *taken))
    return Box.at((maze.center[0], bottom - (0.5 + _GAP) * size[1]), *size)
