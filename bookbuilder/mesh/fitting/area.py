"""Makes a figure's body fit for a maze: one piece, with a way through every neck and a place for the room."""

from itertools import combinations
from math import fsum

import shapely
from shapely import Point, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import closed, largest, polygons, widest_radius
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.mesh.cells import UNIT

_NECK = 0.66  # half its least width, in openings: it needs some to spare, since cells meet it at any angle
_LEAST_PART, _LEAST_SHARE = 1.6 * UNIT * UNIT, 0.025  # a smaller one is not worth changing the outline for
_THINNESS = (0.8, 0.6, 0.4, 0.2, 0.08, 0.01)  # of a neck, against what it needs
_ROOM_SHARE, _LEAST_ROOM = (0.07, 0.1), 0.66 * UNIT  # its radius: the least and most of the figure's size, and outright
_PLACES = 24
# What counts against a place for the room, beside the share of the maze that it cuts off.
_OFF_CENTER, _BULGING = 0.5, 0.8


def _cores(body: BaseGeometry, radius: float) -> list[Polygon]:
    """Where a path's middle can run, in each part that deserves cells."""
    least = max(_LEAST_PART, _LEAST_SHARE * body.area)
    return [core for core in polygons(body.buffer(-radius)) if core.buffer(radius).area >= least]


def _with_necks_widened(body: BaseGeometry, radius: float) -> BaseGeometry:
    for share in _THINNESS:
        if len(cores := _cores(body, radius)) < 2:
            break
        reach = (1 - share) * radius + UNIT / 20
        near = [core.buffer(reach) for core in cores]
        thin = polygons(body.buffer(-share * radius).difference(shapely.union_all(near)))
        necks = [part for part in thin if shapely.dwithin(part, near, 2).sum() > 1]
        pinches = [one.intersection(other) for one, other in combinations(near, 2)]
        middles = shapely.union_all([*necks, *pinches]).intersection(body.buffer(-share * radius))
        body = _with(body, middles.buffer(1.02 * radius), radius)
    return body


def _with(body: BaseGeometry, more: BaseGeometry, radius: float) -> BaseGeometry:
    """The corners where the two meet are filled in."""
    whole = body.union(more)
    return whole if more.is_empty else whole.union(closed(whole, radius / 2).intersection(more.buffer(radius / 2)))


def _with_parts_joined(body: BaseGeometry, kept: BaseGeometry, radius: float) -> BaseGeometry:
    """By the shortest bars that cross nothing that is `kept` as a drawing."""
    cores = _cores(body, radius)
    groups = list(range(len(cores)))
    bars = [(shapely.shortest_line(cores[a], cores[b]), a, b) for a, b in combinations(groups, 2)]
    for bar, a, b in sorted(bars, key=lambda each: each[0].length):
        if groups[a] != groups[b] and bar.intersection(kept).length < radius:
            groups = [groups[a] if group == groups[b] else group for group in groups]
            body = body.union(bar.buffer(1.02 * radius))
    return body


def one_piece(body: BaseGeometry, figure: BaseGeometry, opening: int) -> Polygon:
    radius = _NECK * opening
    if len(_cores(body, radius)) > 1:  # by widening its necks or by bars alone, whichever changes its outline less
        kept = figure.difference(body)
        ways = [_with_parts_joined(start, kept, radius) for start in (_with_necks_widened(body, radius), body)]
        body = min(ways, key=lambda way: (len(_cores(way, radius)), way.area))
    return largest(body)


def room_in(area: Polygon, opening: int, toward: Point) -> Polygon:
    """A disc near that point, which leaves a way past it if it can. In a thin shape it bulges out."""
    bounds, widest = Box(*area.bounds), widest_radius(area)
    size = max(bounds.width, bounds.height)
    least = max(_ROOM_SHARE[0] * size, _LEAST_ROOM)
    radius = clamped(widest.length - 2 * UNIT, least, max(_ROOM_SHARE[1] * min(bounds.width, bounds.height), least))
    places = [Point(widest.coords[0])]
    for depth in (radius + 1.7 * UNIT, radius + 0.95 * UNIT, min(radius - 2, 0.92 * widest.length)):
        if not (inner := area.buffer(-depth)).is_empty:
            places.append(Point(shapely.shortest_line(inner, toward).coords[0]))
    places += (inner.boundary.interpolate(n / _PLACES, normalized=True) for n in range(_PLACES))
    paths, edge = area.buffer(-opening / 2).simplify(UNIT / 30), area.boundary

    def loss(place: Point) -> float:
        parts = [part.area for part in polygons(paths.difference(place.buffer(radius + opening / 2, 6)))]
        cut_off = 1 - max(parts, default=0) / (fsum(parts) or 1)
        bulge = max(1 - edge.distance(place) / radius, 0)
        return cut_off + _OFF_CENTER * place.distance(toward) / size + _BULGING * bulge

    return min(places, key=loss).buffer(radius, 24)
