"""Finds room for one picture after another, among what is there already."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist

from bookbuilder.base.geometry import Box, Point

_PLACES = 24  # that are tried along the longer side


class Room:
    def __init__(self, box: Box, gap: float) -> None:
        """`gap` is kept between any two things."""
        step, self._gap = max(box.width, box.height) / _PLACES, gap
        places = (tile.center for tile in box.tiles(round(box.width / step) or 1, round(box.height / step) or 1, 0))
        self._free = {(x, y): min(x - box.left, box.right - x, y - box.bottom, box.top - y) for x, y in places}

    def _take(self, distance: Callable[[Point], float]) -> None:
        left = ((place, min(free, distance(place) - self._gap)) for place, free in self._free.items())
        self._free = {place: free for place, free in left if free > 0}

    def take_line(self, points: Sequence[Point], width: float) -> None:
        """Its points must be no farther apart than it is wide."""
        self._take(lambda place: min(dist(place, point) for point in points) - width / 2)

    def take_hull(self, corners: Sequence[Point]) -> None:
        """Convex and anticlockwise."""
        sides = [
            (a, (b[1] - a[1]) / n, (a[0] - b[0]) / n) for a, b in pairwise([*corners, corners[0]]) if (n := dist(a, b))
        ]
        self._take(lambda place: max((place[0] - x) * dx + (place[1] - y) * dy for (x, y), dx, dy in sides))

    def widest(self) -> tuple[Point, float]:
        """The middle and the radius of the largest disc that is free."""
        return max(self._free.items(), key=lambda item: item[1], default=((0, 0), 0))
