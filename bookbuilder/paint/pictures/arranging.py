"""Finds room for one picture after another, among what is there already."""

from collections.abc import Callable, Sequence
from itertools import pairwise, repeat
from math import dist, inf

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

    def take_discs(self, centers: Sequence[Point], width: float) -> None:
        """They take a whole line if they are no farther apart than they are wide."""
        self._take(lambda place: min(map(dist, repeat(place), centers)) - width / 2)

    def take_hull(self, corners: Sequence[Point]) -> None:
        """Convex and anticlockwise."""
        sides = [
            (a, (b[1] - a[1]) / n, (a[0] - b[0]) / n) for a, b in pairwise([*corners, corners[0]]) if (n := dist(a, b))
        ]

        def distance(place: Point) -> float:
            """Most places are far off, so it stops at the first side that shows that."""
            farthest, enough = -inf, self._free[place] + 2 * self._gap
            for (x, y), dx, dy in sides:
                if (beyond := (place[0] - x) * dx + (place[1] - y) * dy) > enough:
                    return beyond
                farthest = beyond if beyond > farthest else farthest
            return farthest

        self._take(distance)

    def widest(self) -> tuple[Point, float]:
        """The middle and the radius of the largest disc that is free."""
        return max(self._free.items(), key=lambda item: item[1], default=((0, 0), 0))
