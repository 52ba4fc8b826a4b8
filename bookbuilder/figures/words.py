"""Finds room for the words for start and finish beside a maze's markers."""

from math import copysign

from bookbuilder.base.geometry import Box, Point, Transform, along
from bookbuilder.figures.clearing import stepped_clear
from bookbuilder.figures.figure import Figure

_GAP = 0.3  # of a word's height


def word_beside(figure: Figure, scale: float, marker: Box, outward: Point, size: Point, taken: list[Box]) -> Box:
    """To either side of the `marker`, whichever is free and adds less to the room that the maze takes."""
    axis = int(abs(outward[0]) > abs(outward[1]))  # along the wall
    maze, gap, ahead = Transform(scale).box(figure.bounds), _GAP * size[1], copysign(1, outward[1 - axis])

    dots = list(map(Transform(scale).point, figure.rim))

    def placed(aside: float) -> Box:
        toward, out = ((0.0, aside), (ahead, 0.0)) if axis else ((aside, 0.0), (0.0, ahead))
        center = along(marker.center, toward, ((marker.width, marker.height)[axis] + size[axis]) / 2 + gap)
        return stepped_clear(Box.at(center, *size), out, dots, gap)

    def cost(box: Box) -> tuple[bool, int, float]:
        whole = Box.around([*maze.corners, *box.corners])
        off_center = abs(box.center[axis] - maze.center[axis])
        return any(map(box.overlaps, taken)), round((whole.width + whole.height) / size[1]), off_center

    return min(placed(-1), placed(1), key=cost)


def legend_under(figure: Figure, scale: float, size: Point, taken: list[Box]) -> Box:
    """For a goal in a room, which is too small for a word. Its symbol is shown again, just before this box."""
    maze = Transform(scale).box(figure.bounds)
    bottom = min(box.bottom for box in (maze, *taken))
    return Box.at((maze.center[0], bottom - (0.5 + _GAP) * size[1]), *size)
