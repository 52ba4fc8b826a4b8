"""An area cut into pieces by a grid's lines. Pieces that are too small for a cell are merged with a neighbour."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import compress, pairwise
from math import sqrt

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import widest_radius
from bookbuilder.base.geometry import distance
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, corner_at

Edge = tuple[Corner, Corner]

_AMPLE = 0.62  # of the least opening: a centroid with that much room round it is as good a center as any
_WHOLE = 0.49 * UNIT  # as is that of a whole square
_NEARLY = 0.9  # and so is one with that share of the most room there is


class Pieces:
    """Each has a number, which it keeps when it takes in another."""

    def __init__(self, area: Polygon, lines: Sequence[LineString], opening: int) -> None:
        shapely.prepare(area)
        crossing = compress(lines, shapely.intersects(area, lines))
        noded = shapely.union_all([*crossing, area.boundary], grid_size=1)
        faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
        faces = shapely.orient_polygons(faces[shapely.contains(area, shapely.point_on_surface(faces))])
        self._opening = opening
        self.polygons: dict[int, BaseGeometry] = dict(enumerate(faces))
        self.centers: dict[int, Corner] = {}
        self._clearances: dict[int, float] = {}
        self._find_centers(list(self.polygons))
        self.edges: dict[int, list[Edge]] = {piece: [] for piece in self.polygons}  # with the piece on their left
        rings, owners = shapely.get_rings(faces, return_index=True)
        points, ring_of = shapely.get_coordinates(rings, return_index=True)
        steps = zip(pairwise(zip(*points.astype(int).T.tolist())), pairwise(ring_of.tolist()), owners[ring_of].tolist())
        for edge, (ring, next_ring), piece in steps:
            if ring == next_ring:
                self.edges[piece].append(edge)
        self.left_of = {edge: piece for piece, edges in self.edges.items() for edge in edges}

    def _find_centers(self, pieces: list[int]) -> None:
        polygons = np.array([self.polygons[piece] for piece in pieces], dtype=object)
        centroids = shapely.centroid(polygons)
        clearances = shapely.distance(centroids, shapely.boundary(polygons)) * shapely.contains(polygons, centroids)
        for piece, (x, y), clearance in zip(pieces, shapely.get_coordinates(centroids).tolist(), clearances.tolist()):
            if clearance < min(_AMPLE * self._opening, _WHOLE) and self.polygons[piece].area > self._opening**2 / 2:
                radius = widest_radius(self.polygons[piece], self._opening / 60)
                if clearance < _NEARLY * radius.length or clearance < self._opening / 2:
                    (x, y), clearance = radius.coords[0], radius.length
            self.centers[piece], self._clearances[piece] = corner_at((x, y)), clearance

    def is_sliver(self, piece: int) -> bool:
        return self._clearances[piece] < self._opening / 2 or self.polygons[piece].area < self._opening**2

    def borders(self, piece: int) -> dict[int, float]:
        """The length that it shares with each neighbour."""
        shared: dict[int, float] = {}
        for a, b in self.edges[piece]:
            if (other := self.left_of.get((b, a), OUTSIDE)) != OUTSIDE:
                shared[other] = shared.get(other, 0) + distance(a, b)
        return shared

    def merge(self, piece: int, into: int, keeping_center: bool = False) -> None:
        self.polygons[into] = self.polygons[into].union(self.polygons.pop(piece))
        self.left_of.update(dict.fromkeys(self.edges[piece], into))
        both = self.edges[into] + self.edges.pop(piece)
        self.edges[into] = [(a, b) for a, b in both if self.left_of.get((b, a)) != into]
        if not keeping_center:
            self._find_centers([into])

    def best_partner(self, piece: int, among: Iterable[int]) -> int | None:
        """The neighbour that makes the most compact cell with it."""
        shared, area = self.borders(piece), self.polygons[piece].area
        fits = {other: shared[other] / sqrt(area + self.polygons[other].area) for other in among if other in shared}
        return max(fits, key=fits.__getitem__, default=None)

    def merge_slivers(self, spared: int | None) -> None:
        """The smallest first, so that those of a thin limb make cells of their own."""
        queue = [(self.polygons[piece].area, piece) for piece in self.polygons if self.is_sliver(piece)]
        heapify(queue)
        while queue:
            area, piece = heappop(queue)
            if piece not in self.polygons or piece == spared or area != self.polygons[piece].area:
                continue
            others = [other for other in self.borders(piece) if other != spared]
            if (partner := self.best_partner(piece, others)) is not None:
                self.merge(piece, partner)
                if self.is_sliver(partner):
                    heappush(queue, (self.polygons[partner].area, partner))
