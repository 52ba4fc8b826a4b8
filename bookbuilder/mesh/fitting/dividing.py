"""The lines that divide an area into the cells of the contour grid, and of the organic grid."""

from math import ceil

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPoint, Polygon, multipoints
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import lines_through, polygons, strands
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, heading
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.fitting.cutting import tolerance_for

_BAND_DEPTH, _CELL_LENGTH = 0.88 * UNIT, 1.22 * UNIT
_UNEVEN = 0.4  # of a cell's length: two bands in step could be staggered all the way round, and have no door
_THINNEST = 0.38 * UNIT  # half the width of the least that is left inside a band
_APART = 0.72 * UNIT  # between the middles of any two cells of a band, even across a thin limb
_OVERSHOOT = 6  # so that a cut surely meets the line that it ends on

_RELAXATIONS, _STRETCHINGS = 5, 12  # rounds of evening out Voronoi cells, and of lengthening their short sides
_NO_SIDE, _GOOD_SIDE = 0.3 * UNIT, 0.66 * UNIT  # a shorter side shrinks to a point; one between is stretched

Points = NDArray[np.float64]


def _band_middles(area: BaseGeometry, dice: Dice) -> list[shapely.Point]:
    """The middles of the cells of the band just inside an area's edge."""
    points: list[shapely.Point] = []
    for ring in shapely.get_rings(polygons(area.buffer(-_THINNEST + UNIT / 30))):
        count, first = max(1, round(ring.length / _CELL_LENGTH)), dice.random()
        shares = [(first + n + _UNEVEN * dice.random()) / count % 1 for n in range(count)]
        points.extend(shapely.line_interpolate_point(ring, shares, normalized=True))
    if not points:
        return []
    # Where a band meets itself, two that face each other make one in the middle.
    partner: dict[int, int] = {}
    for a, b in sorted(shapely.STRtree(points).query(points, "dwithin", _APART).T.tolist()):
        if a < b and a not in partner and b not in partner:
            partner[a], partner[b] = b, a
    pairs = ((n, partner.get(n, n)) for n in range(len(points)))
    return [MultiPoint([points[a], points[b]]).centroid for a, b in pairs if a <= b]


def contour_lines(area: Polygon, dice: Dice) -> list[LineString]:
    """Peels off one band after another, and cuts each across into cells."""
    lines, tolerance = list[LineString](), tolerance_for(area)
    outer: BaseGeometry = area
    while not outer.is_empty:
        inner = outer.buffer(-_BAND_DEPTH - _THINNEST, 12).buffer(_THINNEST, 12).simplify(tolerance)
        lines += map(LineString, shapely.get_rings(polygons(inner)))
        if len(middles := _band_middles(outer, dice)) > 1:
            cells = shapely.voronoi_polygons(MultiPoint(middles), extend_to=area.envelope.buffer(UNIT))
            cuts = shapely.union_all(shapely.boundary(shapely.get_parts(cells)), grid_size=1)
            lines += strands(cuts.intersection(outer.difference(inner).buffer(_OVERSHOOT, 1)))
        outer = inner
    return lines


def _sorted_unique(points: Points) -> Points:
    """The points in order, each once. They are sorted far more quickly as complex numbers than as rows."""
    return np.unique(points.view(complex)).view(float).reshape(-1, 2)


def _scattered(area: BaseGeometry, dice: Dice) -> Points:
    """A random point in each square of a tilted grid, which is nearer to even than chance alone."""
    bounds, (cos, sin) = Box(*area.bounds), heading(dice.random())
    reach = ceil((bounds.width + bounds.height) / UNIT / 2)
    places = range(-reach, reach)
    square = np.array([(x + dice.random(), y + dice.random()) for x in places for y in places]) * UNIT
    points = np.rint(square[:, :1] * (cos, sin) + square[:, 1:] * (-sin, cos) + bounds.center)
    return _sorted_unique(points[shapely.contains_xy(area, points)])


def _relaxed(points: Points, area: BaseGeometry) -> Points:
    """Moves each point to the middle of its Voronoi cell and a little beyond, which settles them sooner."""
    cells = shapely.get_parts(shapely.voronoi_polygons(multipoints(points), extend_to=area, ordered=True))
    at_edge = ~shapely.contains_properly(area, cells)
    cells[at_edge] = shapely.intersection(cells[at_edge], area)
    kept = ~shapely.is_empty(cells)
    middles = shapely.get_coordinates(shapely.centroid(cells[kept]))
    return _sorted_unique(np.rint(middles + (middles - points[kept]) / 2))


def _fit_for_doors(sides: Points) -> Points:
    """Shrinks away or stretches the short sides of Voronoi cells, of which a third would be too short for a door."""
    corners, ends = np.unique(np.rint(sides).reshape(-1, 2), axis=0, return_inverse=True)
    ends = ends.reshape(-1, 2)
    lengths = np.sqrt(((corners[ends[:, 0]] - corners[ends[:, 1]]) ** 2).sum(axis=1))
    stands_for, moved = np.arange(len(corners)), set[int]()
    for a, b in ends[np.argsort(lengths, kind="stable")[: (lengths < _NO_SIDE).sum()]].tolist():
        if moved.isdisjoint((a, b)):
            corners[a], stands_for[b] = (corners[a] + corners[b]) / 2, a
            moved |= {a, b}
    ends = stands_for[ends]
    ends = ends[ends[:, 0] != ends[:, 1]]
    for _ in range(_STRETCHINGS):
        runs = corners[ends[:, 1]] - corners[ends[:, 0]]
        lengths = np.sqrt((runs * runs).sum(axis=1))[:, None] + 1
        push = runs / lengths * np.maximum(_GOOD_SIDE - lengths, 0) / 4
        np.add.at(corners, ends[:, 1], push)
        np.add.at(corners, ends[:, 0], -push)
    return np.asarray(np.rint(corners[ends]))


def spread_points(area: Polygon, dice: Dice, relaxations: int = _RELAXATIONS) -> Points:
    """Points about one unit apart, in no order that the eye can see."""
    rough = area.simplify(UNIT / 15)
    shapely.prepare(rough)
    points = _scattered(rough, dice)
    for _ in range(relaxations * (len(points) > 2)):
        points = _relaxed(points, rough)
    return points


def organic_lines(area: Polygon, dice: Dice) -> list[LineString]:
    if len(points := spread_points(area, dice)) < 3:
        return []
    sides = shapely.voronoi_polygons(multipoints(points), extend_to=area.envelope.buffer(UNIT), only_edges=True)
    return list(lines_through(_fit_for_doors(shapely.get_coordinates(sides).reshape(-1, 2, 2)).tolist()))
