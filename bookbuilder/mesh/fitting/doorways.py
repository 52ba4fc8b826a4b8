"""Which seams can be opened without making a pinched way, and where a way crosses each."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import lines_through
from bookbuilder.base.geometry import Box, cosine_at
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner
from bookbuilder.mesh.fitting.cutting import Seam

VERGE = 50  # between a road and the nearest side
_ROUNDING = 2  # by which whole-number corners may narrow a way
_SHARES = (0.5, 0.36, 0.64, 0.22, 0.78)  # along a side, tried in turn if the line between the centers will not do
_STRAIGHT_ENOUGH = 1.07  # the length of an opening, against the distance between its ends
# The clear paper before an opening, in shares of the figure's size: how far out and aside. The first is an arrowhead's.
_LANE = ((0.018, 0.028), (0.05, 0.035), (0.1, 0.07), (2, 0.07))
_POINTED = -0.2  # the cosine of a corner that is a tip
_ENOUGH = 5  # openings; with so many elsewhere, none is put beside a tip
_LEFT, _RIGHT = 0, 1  # the two hands of a seam

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


class Doorways:
    """Measures the ways through all the seams at once. What it finds is given by the number of the seam."""

    def __init__(self, seams: Sequence[Seam], centers: Mapping[int, Corner], opening: int, road: int) -> None:
        self.seams, self.opening, self.road = seams, opening, road
        self.lines = lines_through([seam.points for seam in seams])
        chords = np.array([seam.points[-1] for seam in seams]) - np.array([seam.points[0] for seam in seams])
        self.widths = np.sqrt((chords * chords).sum(axis=1))
        self.outward = chords[:, ::-1] * (1, -1) / self.widths[:, None]  # away from the left
        self.hubs = np.array([(centers[left], centers.get(right, (0, 0))) for _, left, right in seams], dtype=float)
        self.on_rim = np.array([seam.right == OUTSIDE for seam in seams])
        self.around: dict[int, list[int]] = {}  # each piece's seams
        for number, (_, left, right) in enumerate(seams):
            for piece in (left, right):
                self.around.setdefault(piece, []).append(number)

    def _clearances(self, ways: Floats, sides: Indexes, hand: int) -> Floats:
        """The distance from each way to the other sides of the cell that it is in, all of which may be walls."""
        pairs = [
            (way, other)
            for way, side in enumerate(sides.tolist())
            for other in self.around[self.seams[side][1 + hand]]
            if other != side
        ]
        least = np.full(len(sides), np.inf)
        if pairs:
            way_of, other = np.array(pairs).T
            lines = np.asarray(shapely.linestrings(ways))
            np.minimum.at(least, way_of, shapely.distance(lines[way_of], self.lines[other]))
        return np.asarray(least + _ROUNDING)

    def _is_clear(self, sides: Indexes, points: Floats, hand: int) -> NDArray[np.bool_]:
        """Whether the way from the center on one hand to each point is wide enough.

        A road runs straight, but a pencil may bend to meet the door squarely.
        """
        hubs = self.hubs[sides, hand]
        straight = self._clearances(np.stack([hubs, points], axis=1), sides, hand)
        clear = straight >= self.opening / 2
        if (doubtful := ~clear & (straight >= self.road / 2 + VERGE)).any():
            before = points + self.outward[sides] * self.opening * (hand - 0.5)
            bent = np.stack([hubs, before, points], axis=1)[doubtful]
            clear[doubtful] = self._clearances(bent, sides[doubtful], hand) >= self.opening / 2
        return clear

    def _along(self, sides: Indexes, share: float) -> Floats:
        return shapely.get_coordinates(shapely.line_interpolate_point(self.lines[sides], share, normalized=True))

    def _between_centers(self, sides: Indexes) -> Floats:
        """The point of each side that is nearest to the line between its two centers."""
        links = shapely.shortest_line(self.lines[sides], shapely.linestrings(self.hubs[sides]))
        return shapely.get_coordinates(links)[::2]

    def doors(self) -> dict[int, Corner]:
        """The doorways between two pieces."""
        found: dict[int, Corner] = {}
        sides = np.flatnonzero((self.widths >= self.opening) & ~self.on_rim)
        for share in (None, *_SHARES):
            if len(sides):
                points = self._along(sides, share) if share else self._between_centers(sides)
                clear = self._is_clear(sides, points, _LEFT) & self._is_clear(sides, points, _RIGHT)
                found |= _by_side(sides[clear], points[clear])
                sides = sides[~clear]
        return found

    def openings(self, drawn: BaseGeometry) -> dict[int, Corner]:
        """The doorways on the rim that have nothing but paper before them, as far as the eye goes."""
        is_straight = shapely.length(self.lines) <= _STRAIGHT_ENOUGH * self.widths
        sides = np.flatnonzero((self.widths >= self.opening) & is_straight & self.on_rim)
        if not len(sides):
            return {}
        points = self._along(sides, 0.5)
        lanes = self._lanes_before(sides, points, Box(*drawn.bounds).longer_side)
        shapely.prepare(drawn)
        clear = self._is_clear(sides, points, _LEFT) & ~shapely.intersects(drawn, shapely.polygons(lanes))
        found, tips = _by_side(sides[clear], points[clear]), _tips(self.seams)
        better = {side: found[side] for side in found if tips.isdisjoint(self.seams[side].ends)}
        return better if len(better) >= _ENOUGH else found

    def _lanes_before(self, sides: Indexes, points: Floats, size: float) -> Floats:
        """For each side, the corners of the paper before it that must be clear."""
        outward, opening = self.outward[sides], self.opening
        first = np.array([self.seams[side].points[0] for side in sides.tolist()])
        near = np.maximum(((first - points) * outward).sum(axis=1), 0)[:, None] + UNIT / 25  # past a hollow side's ends
        profile = [(0, 0.4 * opening), *((ahead * size, max(aside * size, opening / 2)) for ahead, aside in _LANE)]
        steps = [*profile, *((ahead, -aside) for ahead, aside in reversed(profile))]
        corners = [points + outward * (near + ahead) + outward[:, ::-1] * (aside, -aside) for ahead, aside in steps]
        return np.stack(corners, axis=1)


def _by_side(sides: Indexes, points: Floats) -> dict[int, Corner]:
    return {side: (x, y) for side, (x, y) in zip(sides.tolist(), np.rint(points).astype(int).tolist())}


def _tips(seams: Sequence[Seam]) -> set[Corner]:
    """The pointed corners of the rim. A star that is opened at its very point has lost it."""
    rim = [seam.points for seam in seams if seam.right == OUTSIDE]
    before = {points[-1]: points[-2] for points in rim}
    return {at for at, after, *_ in rim if at in before and cosine_at(at, before[at], after) > _POINTED}
