"""Cuts an area into pieces along a grid's lines, and finds the doorways between them.

The pieces will be cells, and the seams between them their sides. A seam has a doorway if it can be opened without
making a pinched way.
"""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate, compress, pairwise
from math import sqrt
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import lines_through, strands, widest_radius
from bookbuilder.base.geometry import Box, between, cosine_at, distance
from bookbuilder.base.lines import chains, length_of
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, corner_at

# A piece's centroid serves as its center if it has any of these clearances.
_AMPLE = 0.62  # of the least opening
_WHOLE = 0.49 * UNIT  # that of a whole square
_NEARLY = 0.9  # of the most that the piece has anywhere

_LONGEST_ON_RIM = 1.4 * UNIT  # any seam there may become an opening, which should be as wide as a path
_SHARP = -0.7  # the cosine of a corner that no opening goes round
_UNSEEN = 1 / 7000  # of the area's size: a fortieth of a millimeter on a full page

VERGE = 50  # between a road and the nearest side
_ROUNDING = 2  # by which whole-number corners may narrow a way
_STRAIGHT_ENOUGH = 1.07  # the length of an opening, against the distance between its ends
# The clear paper before an opening, in shares of the figure's size: how far out and aside. The first is an arrowhead's.
_LANE = ((0.018, 0.028), (0.05, 0.035), (0.1, 0.07), (2, 0.07))
_POINTED = -0.2  # the cosine of a corner that is a tip
_ENOUGH = 5  # openings; with so many elsewhere, none is put beside a tip
_LEFT, _RIGHT = 0, 1  # the two hands of a seam

Edge = tuple[Corner, Corner]
Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


def tolerance_for(area: BaseGeometry) -> float:
    """How far a line may stray from a curve."""
    return max(_UNSEEN * Box(*area.bounds).longer_side, 1)


class Pieces:
    """The pieces of an area, none too small for a cell. Each has a number, which it keeps when it takes in another."""

    def __init__(self, area: Polygon, lines: Sequence[LineString], opening: int, disc: Polygon | None) -> None:
        """A `disc` stays one piece, which is the room."""
        if disc:
            lines = [*strands(shapely.MultiLineString(lines).difference(disc.buffer(-2))), LineString(disc.exterior)]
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
        self.room = next(n for n, face in enumerate(faces) if face.intersects(disc.centroid)) if disc else None
        self._merge_slivers()

    def _find_centers(self, pieces: list[int]) -> None:
        """A piece's center is its centroid; or, where that is cramped, the middle of the widest disc in it."""
        polygons = np.array([self.polygons[piece] for piece in pieces], dtype=object)
        centroids = shapely.centroid(polygons)
        clearances = shapely.distance(centroids, shapely.boundary(polygons)) * shapely.contains(polygons, centroids)
        for piece, (x, y), clearance in zip(pieces, shapely.get_coordinates(centroids).tolist(), clearances.tolist()):
            if clearance < min(_AMPLE * self._opening, _WHOLE) and self.polygons[piece].area > self._opening**2 / 2:
                radius = widest_radius(self.polygons[piece], self._opening / 60)
                if clearance < _NEARLY * radius.length or clearance < self._opening / 2:
                    (x, y), clearance = radius.coords[0], radius.length
            self.centers[piece], self._clearances[piece] = corner_at((x, y)), clearance

    def _is_sliver(self, piece: int) -> bool:
        return self._clearances[piece] < self._opening / 2 or self.polygons[piece].area < self._opening**2

    def _borders(self, piece: int) -> dict[int, float]:
        """The length that a piece shares with each neighbour."""
        shared: dict[int, float] = {}
        for a, b in self.edges[piece]:
            if (other := self.left_of.get((b, a), OUTSIDE)) != OUTSIDE:
                shared[other] = shared.get(other, 0) + distance(a, b)
        return shared

    def _merge(self, piece: int, into: int) -> None:
        self.polygons[into] = self.polygons[into].union(self.polygons.pop(piece))
        self.left_of.update(dict.fromkeys(self.edges[piece], into))
        both = self.edges[into] + self.edges.pop(piece)
        self.edges[into] = [(a, b) for a, b in both if self.left_of.get((b, a)) != into]
        self._find_centers([into])

    def _merge_slivers(self) -> None:
        """Merges away the pieces that are too small: the smallest first, so that a thin limb gets its own cells."""
        queue = [(self.polygons[piece].area, piece) for piece in self.polygons if self._is_sliver(piece)]
        heapify(queue)
        while queue:
            area, piece = heappop(queue)
            if piece not in self.polygons or piece == self.room or area != self.polygons[piece].area:
                continue
            borders = [(other, length) for other, length in self._borders(piece).items() if other != self.room]
            if compactness := {other: length / sqrt(area + self.polygons[other].area) for other, length in borders}:
                self._merge(piece, partner := max(compactness, key=compactness.__getitem__))
                if self._is_sliver(partner):
                    heappush(queue, (self.polygons[partner].area, partner))

    def join_up(self, cut_off: list[list[int]]) -> None:
        """Each group of pieces that is cut off takes down the longest wall that it has with another."""
        touched = {self.room}
        for group in reversed(cut_off):
            own = set(group)
            walls = [
                (length / (self.polygons[piece].area + self.polygons[other].area), piece, other)
                for piece in group
                if piece not in touched
                for other, length in self._borders(piece).items()
                if other not in own and other not in touched
            ]
            if walls:
                _, piece, other = max(walls)
                self._merge(piece, other)
                touched |= {piece, other}


class Seam(NamedTuple):
    """The line between two pieces, from one corner to the next."""

    points: list[Corner]
    left: int
    right: int

    @property
    def ends(self) -> Edge:
        return self.points[0], self.points[-1]


def _split(points: list[Corner], parts: int) -> list[list[Corner]]:
    """Cuts a line into parts of equal length."""
    lengths = list(accumulate((distance(p, q) for p, q in pairwise(points)), initial=0.0))
    found, cut = [[points[0]]], 1
    for (p, q), (before, after) in zip(pairwise(points), pairwise(lengths)):
        while cut < parts and (at := cut * lengths[-1] / parts) <= after:
            point = corner_at(between(p, q, (at - before) / (after - before)))
            found[-1].append(point)
            found.append([point])
            cut += 1
        found[-1].append(q)
    runs = ([run[0], *(q for p, q in pairwise(run) if p != q)] for run in found)
    return [run for run in runs if len(run) > 1]


def _along_rim(points: list[Corner]) -> list[list[Corner]]:
    """Cuts a stretch of the rim at its sharp corners, and into lengths that would do for an opening."""
    turns = [n for n, (a, b, c) in enumerate(zip(points, points[1:], points[2:]), 1) if cosine_at(b, a, c) > _SHARP]
    runs = (points[first : last + 1] for first, last in pairwise([0, *turns, len(points) - 1]))
    return [part for run in runs for part in _split(run, 1 + int(length_of(run) / _LONGEST_ON_RIM))]


def _simplified(lines: list[list[Corner]], tolerance: float) -> list[list[Corner]]:
    """The lines without their needless bends, all done at once. Rings are left as they are."""
    bent = [n for n, line in enumerate(lines) if len(line) > 2 and line[0] != line[-1]]
    if not bent:
        return lines
    simple = shapely.simplify(lines_through([lines[n] for n in bent]), tolerance, preserve_topology=False)
    found = [line if len(line) == 2 or line[0] == line[-1] else [] for line in lines]
    kept, owners = shapely.get_coordinates(simple, return_index=True)
    for (x, y), k in zip(kept.astype(int).tolist(), owners.tolist()):
        found[bent[k]].append((x, y))
    return found


def seams_of(pieces: Pieces, tolerance: float) -> list[Seam]:
    """The seams of all the pieces. No two have the same ends, since a side is known by those."""
    left_of = pieces.left_of
    edges = [(a, b) for edges in pieces.edges.values() for a, b in edges if a < b or (b, a) not in left_of]
    lines = [line if (line[0], line[1]) in left_of else line[::-1] for line in chains(edges)]
    owners = [(left_of[line[0], line[1]], left_of.get((line[1], line[0]), OUTSIDE)) for line in lines]
    waiting = [
        Seam(part, left, right)
        for line, (left, right) in zip(_simplified(lines, tolerance), owners)
        for part in (_along_rim(line) if right == OUTSIDE else [line])
    ]
    waiting.sort(key=lambda seam: len(seam.points))
    found: dict[frozenset[Corner], Seam] = {}
    for seam in waiting:
        if len(ends := frozenset(seam.ends)) == 2 and ends not in found:
            found[ends] = seam
        elif len(halves := _split(seam.points, 2)) == 2:
            waiting += (seam._replace(points=half) for half in halves)
    return list(found.values())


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

    def _middles(self, sides: Indexes) -> Floats:
        return shapely.get_coordinates(shapely.line_interpolate_point(self.lines[sides], 0.5, normalized=True))

    def _between_centers(self, sides: Indexes) -> Floats:
        """The point of each side that is nearest to the line between its two centers."""
        links = shapely.shortest_line(self.lines[sides], shapely.linestrings(self.hubs[sides]))
        return shapely.get_coordinates(links)[::2]

    def doors(self) -> dict[int, Corner]:
        """The doorways between two pieces."""
        found: dict[int, Corner] = {}
        sides = np.flatnonzero((self.widths >= self.opening) & ~self.on_rim)
        for crossings in (self._between_centers, self._middles):
            if len(sides):
                points = crossings(sides)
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
        points = self._middles(sides)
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
