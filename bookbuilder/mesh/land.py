"""The land of a scene: the rectangle that its roads wind through, and the clearings at their ends."""

from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point
from bookbuilder.mesh.cells import Corner

# Millimeters on a Letter page. Each land leaves its page a strip for the sky.
LANDS = {"portrait": (182, 188), "square": (182, 135), "landscape": (240, 107)}
CLEARING = 26.3  # room for any picture of an inch and a half
SPOUT = 6.5  # how far a clearing's mouth is from its edge
BEGINNERS_ROAD = 14.9

CORNER = 1.1  # how far a clearing reaches toward its corners, against toward its sides


def bulge(way: Point) -> float:
    """How far a clearing reaches along a unit vector, against half its side."""
    across, up = way[0] * way[0], way[1] * way[1]
    return 1 + (CORNER - 1) * 4 * across * up


class Land(NamedTuple):
    width: int
    height: int
    start: Corner  # the middle of its clearing
    finish: Corner
    clearing: int  # half the side of each, which is a square with very round corners

    @classmethod
    def of(cls, width: int, height: int, x0: int, y0: int, x1: int, y1: int, clearing: int) -> "Land":
        return cls(width, height, (x0, y0), (x1, y1), clearing)

    @property
    def numbers(self) -> list[int]:
        return [self.width, self.height, *self.start, *self.finish, self.clearing]

    @property
    def clearings(self) -> tuple[Corner, Corner]:
        return self.start, self.finish

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def millimeter(self) -> float:
        """Of a Letter page that it has to itself."""
        return self.clearing / CLEARING

    def blocker(self, road: float) -> float:
        """The size of what stands at the end of a dead end."""
        return 1.1 * road + 3.2 * self.millimeter
