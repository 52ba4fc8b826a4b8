"""Finds room for the words for start and finish beside a maze's markers."""

from math import copysign

from bookbuilder.base.geometry import Box, Point, Transform, along, between, distance
from bookbuilder.figures.ends.keeping_clear import stepped_clear, touches
from bookbuilder.figures.figure import Figure
from bookbuilder.figures.ways import Gate

_GAP = 0.3  # of a word's height


def word_beside(figure: Figure, scale: float, gate: Gate, marker: Box, size: Point, taken: list[Box]) -> Box:
    """To either side of the `marker`, whichever is free and adds less to the room that the maze takes."""
    assert gate.outward
    (dx, dy), (x, y) = gate.outward, Transform(scale).point(gate.point)
    axis = int(abs(dx) > abs(dy))  # along the wall
    maze, gap = Transform(scale).box(figure.bounds), _GAP * size[1]
    dots = list(map(Transform(scale).point, gate.beyond))

    def placed(aside: float) -> Box:
        toward, out = ((0, aside), (copysign(1, dx), 0)) if axis else ((aside, 0), (0, copysign(1, dy)))
        center = along(marker.center, toward, ((marker.width, marker.height)[axis] + size[axis]) / 2 + gap)
        ahead = (center[0] - x) * dx + (center[1] - y) * dy - (size[0] * abs(dx) + size[1] * abs(dy)) / 2
        center = along(center, out, max(gap - ahead, 0) / max(abs(dx), abs(dy)))
        return stepped_clear(Box.at(center, *size), out, dots, gap)

    def is_cut_off(box: Box) -> bool:
        steps = 1 + int(distance(marker.center, box.center) / gap)
        return touches([between(marker.center, box.center, n / steps) for n in range(steps)], dots, gap)

    def cost(box: Box) -> tuple[bool, int, float]:
        whole = Box.around([*maze.corners, *box.corners])
        off_center = abs(box.center[axis] - maze.center[axis])
        return (
            is_cut_off(box) or any(map(box.overlaps, taken)),
            round((whole.width + whole.height) / size[1]),
            off_center,
        )

    return min(placed(-1), placed(1), key=cost)


def legend_under(figure: Figure, scale: float, size: Point, taken: list[Box]) -> Box:
    """For a goal in a room, which is too small for a word. Its symbol is shown again, just before this box."""
    maze = Transform(scale).box(figure.bounds)
    bottom = min(box.bottom for box in (maze, *taken))
    return Box.at((maze.center[0], bottom - (0.5 + _GAP) * size[1]), *size)
