"""The cells of the contour grid."""

import shapely
from shapely import LineString, MultiPoint, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import polygons, strands
from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.fitting.layout import tolerance_for

_UNEVEN = 0.4  # of a cell's length: two bands in step could be staggered all the way round, and have no door
_DEPTH, _LENGTH = 0.88 * UNIT, 1.22 * UNIT
_THINNEST = 0.38 * UNIT  # half the width of the least that is left inside a band
_APART = 0.72 * UNIT  # between the middles of any two cells of a band, even across a thin limb
_OVERSHOOT = 6  # so that a cut surely meets the line that it ends on


def _middles(area: BaseGeometry, dice: Dice) -> list[shapely.Point]:
    """Of the cells of the band just inside its edge."""
    points: list[shapely.Point] = []
    for ring in shapely.get_rings(polygons(area.buffer(-_THINNEST + UNIT / 30))):
        count, first = max(1, round(ring.length / _LENGTH)), dice.random()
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


def cut_bands(area: Polygon, dice: Dice) -> list[LineString]:
    lines, tolerance = list[LineString](), tolerance_for(area)
    outer: BaseGeometry = area
    while not outer.is_empty:
        inner = outer.buffer(-_DEPTH - _THINNEST, 12).buffer(_THINNEST, 12).simplify(tolerance)
        lines += map(LineString, shapely.get_rings(polygons(inner)))
        if len(middles := _middles(outer, dice)) > 1:
            cells = shapely.voronoi_polygons(MultiPoint(middles), extend_to=area.envelope.buffer(UNIT))
            cuts = shapely.union_all(shapely.boundary(shapely.get_parts(cells)), grid_size=1)
            lines += strands(cuts.intersection(outer.difference(inner).buffer(_OVERSHOOT, 1)))
        outer = inner
    return lines
