"""A color emoji as a page of a coloring book: thin lines between its parts, and solid black for its darkest spots."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise
from math import dist, pi, sqrt

import numpy as np
import shapely
from shapely import LineString, MultiLineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, closed, merged_strands, opened, polygons, strands
from bookbuilder.art.color.parts import Part, is_eye
from bookbuilder.base.geometry import Point, between

_APART = 7  # two lines that run closer would print as one blot
_SHORTEST = 22  # of a line
_SMALLEST = 200  # the area of a part whose outline would still be open
_MOST_OTHER_OVALS = 2  # beside the eyes: with more, all are seeds or spots
_REACH = 20  # how far a loose end is drawn on, to meet another line


def line_art(parts: Sequence[Part], silhouette: MultiPolygon) -> tuple[MultiLineString, MultiPolygon]:
    """The lines inside a silhouette, and the solid spots."""
    spots = shapely.union_all([Polygon(), *(part.area for part in parts if part.role == "black")])
    darks = areas(opened(closed(spots, 1), 1.5))
    strokes = [piece for part in parts if part.role == "stroke" for piece in polygons(part.area)]
    room = silhouette.buffer(-1) - shapely.union_all([Polygon(), *strokes, darks]).buffer(1.5, 2)
    # Small parts come first, so that they are drawn whole where lines crowd.
    outlined = sorted((part.area for part in parts if part.role in ("outlined", "plain")), key=lambda area: area.area)
    wanted = [line & silhouette for stroke in strokes for line in _middle_lines(stroke)]
    wanted += [area.boundary & room for area in outlined if area.area > _SMALLEST]
    return _joined_up(_uncrowded(wanted, silhouette.boundary), silhouette.boundary), darks


def _middle_lines(stroke: Polygon) -> list[LineString]:
    """The lines along a stroke: through the middles of its triangles' chords, without the twigs into its corners."""
    owners: dict[tuple[Point, Point], list[int]] = defaultdict(list)
    triangles = polygons(shapely.constrained_delaunay_triangles(stroke.simplify(0.5).segmentize(12)))
    for number, triangle in enumerate(triangles):
        for a, b in pairwise((x, y) for x, y in triangle.exterior.coords):
            owners[min(a, b), max(a, b)].append(number)
    middles: dict[int, list[Point]] = defaultdict(list)
    for (a, b), numbers in owners.items():
        if len(numbers) == 2:  # a chord, and no side of the stroke
            for number in numbers:
                middles[number].append(between(a, b, 0.5))
    links = [points for points in middles.values() if len(points) == 2]
    hubs = {tuple(np.mean(points, axis=0)): points for points in middles.values() if len(points) == 3}
    links += [[(hub[0], hub[1]), point] for hub, points in hubs.items() for point in points]
    branches = merged_strands(MultiLineString(links))
    long = [b for b in branches if b.length > _SHORTEST or (b.coords[0] in hubs and b.coords[-1] in hubs)]
    return [_smoothed(line) for line in merged_strands(MultiLineString(long))]


def _smoothed(line: LineString) -> LineString:
    """A line rounded by Chaikin's method, which cuts its corners again and again."""
    points = shapely.get_coordinates(line.simplify(1.2).segmentize(40))
    for _ in range(3):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return LineString(points)


def _uncrowded(wanted: Sequence[BaseGeometry], outline: BaseGeometry) -> list[LineString]:
    """Takes of each line in turn what runs beside neither the outline nor an earlier line."""
    drawn = [outline]
    shapely.prepare(drawn)
    for strand in (strand for lines in wanted for strand in merged_strands(lines)):
        fresh = [line.simplify(0.1) for line in _apart_from(strand, drawn)]
        shapely.prepare(fresh)
        drawn += fresh
    return [line for line in merged_strands(shapely.GeometryCollection(drawn[1:])) if line.length > _SHORTEST]


def _apart_from(line: LineString, drawn: Sequence[BaseGeometry]) -> list[LineString]:
    """The stretches of a line that run beside nothing drawn, each long enough to reach the lines that it meets."""
    near = list(compress(drawn, shapely.dwithin(drawn, line, _APART)))
    if not near:
        return [line]
    points = shapely.get_coordinates(line.segmentize(_APART / 2))
    dots = shapely.points(points)
    free = ~np.any([shapely.dwithin(other, dots, _APART) for other in near], axis=0)
    runs = np.flatnonzero(np.diff(free, prepend=False, append=False)).reshape(-1, 2)
    return [LineString(points[max(start - 3, 0) : end + 3]) for start, end in runs if end - start > 2]


def _joined_up(lines: Sequence[LineString], outline: BaseGeometry) -> MultiLineString:
    """The lines with their loose ends drawn on to each other, and to the outline."""
    targets = [*lines, *strands(outline)]
    tree, joined = shapely.STRtree(targets), []
    for number, line in enumerate(lines):
        near = [targets[n] for n in sorted(tree.query(line, "dwithin", _REACH)) if n != number]
        joined.append(_reaching(line, MultiLineString(near)))
    return MultiLineString(joined)


def _reaching(line: LineString, others: BaseGeometry) -> LineString:
    """A line drawn on at each end that stops just short of the others."""
    if line.is_closed or others.is_empty:
        return line
    points = shapely.get_coordinates(line)
    for _ in range(2):
        end, heading = points[-1], points[-1] - LineString(points[::-1]).interpolate(_APART).coords[0]
        ray = LineString([end, end + heading * _REACH / (np.hypot(*heading) or 1)])
        if (gap := shapely.shortest_line(shapely.Point(end), others)).length > 1:
            met = shapely.get_coordinates(others & ray)
            if len(met) or gap.length < 2 * _APART:
                points = np.vstack([points, min(met, key=lambda p: dist(p, end), default=gap.coords[1])])
        points = points[::-1]
    return LineString(points)


def eyes_among(spots: Iterable[Polygon]) -> list[Polygon]:
    """The highest oval among some spots, and its like beside it. Lower ones are nostrils or buttons."""
    ovals = sorted(filter(is_eye, spots), key=lambda spot: -spot.centroid.y)
    if not ovals:
        return []
    top = ovals[0]
    beside = (spot for spot in ovals if top.centroid.y - spot.centroid.y <= abs(top.centroid.x - spot.centroid.x) / 2)
    eyes = [spot for spot in beside if spot.area > top.area / 3][:2]
    return eyes if len(ovals) <= len(eyes) + _MOST_OTHER_OVALS else []


def glints(darks: MultiPolygon) -> MultiPolygon:
    """A point of light for each eye, if the picture has none: without it, an eye is a hole."""
    if any(spot.interiors and is_eye(spot) for spot in darks.geoms):
        return MultiPolygon()
    eyes = ((eye.centroid, sqrt(eye.area / pi)) for eye in eyes_among(darks.geoms))
    return MultiPolygon([shapely.Point(at.x - 0.2 * r, at.y + 0.35 * r).buffer(0.3 * r, 6) for at, r in eyes])
