"""A color emoji as a page of a coloring book: thin lines between its parts, and solid black for its darkest spots."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import pi, sqrt

import numpy as np
import shapely
from shapely import LineString, MultiLineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, opened, polygons, strands
from bookbuilder.art.color.parts import Patch
from bookbuilder.base.geometry import Point, between

APART = 7  # two lines that run closer would print as one blot
SHORTEST = 22  # of a line
SAME_COLOR = 5  # a distance in CIELAB
EYE_RADII = (13, 60)


def _middle_lines(stroke: Polygon) -> list[LineString]:
    """Through the middles of the chords of its triangles, without the twigs that run into its corners."""
    owners: dict[tuple[Point, Point], list[int]] = defaultdict(list)
    triangles = polygons(shapely.constrained_delaunay_triangles(stroke.simplify(0.5).segmentize(12)))
    for number, triangle in enumerate(triangles):
        for a, b in pairwise((x, y) for x, y in triangle.exterior.coords):
            owners[min(a, b), max(a, b)].append(number)
    middles: dict[int, list[Point]] = defaultdict(list)
    for (a, b), numbers in owners.items():
        for number in numbers * (len(numbers) == 2):
            middles[number].append(between(a, b, 0.5))
    links = [points for points in middles.values() if len(points) == 2]
    hubs = {tuple(np.mean(points, axis=0)): points for points in middles.values() if len(points) == 3}
    links += [[(hub[0], hub[1]), point] for hub, points in hubs.items() for point in points]
    branches = strands(shapely.line_merge(MultiLineString(links)))
    long = [b for b in branches if b.length > SHORTEST or (b.coords[0] in hubs and b.coords[-1] in hubs)]
    return [_smoothed(line) for line in strands(shapely.line_merge(MultiLineString(long)))]


def _smoothed(line: LineString) -> LineString:
    """By cutting its corners, again and again."""
    points = shapely.get_coordinates(line.simplify(1.2).segmentize(40))
    for _ in range(3):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return LineString(points)


def _apart_from(line: LineString, drawn: Sequence[BaseGeometry]) -> list[LineString]:
    """Its stretches that run beside nothing, each long enough to reach the lines that it runs into."""
    near = [other for other in drawn if shapely.dwithin(other, line, APART)]
    if not near:
        return [line]
    points = shapely.get_coordinates(line.segmentize(APART / 2))
    dots = shapely.points(points)
    free = ~np.any([shapely.dwithin(other, dots, APART) for other in near], axis=0)
    runs = np.flatnonzero(np.diff(free, prepend=False, append=False)).reshape(-1, 2)
    return [LineString(points[max(start - 3, 0) : end + 3]) for start, end in runs if end - start > 2]


def is_eye(spot: Polygon) -> bool:
    """Or anything else that is a small, solid oval."""
    radius = sqrt(spot.area / pi)
    oval = spot.length < 2.25 * pi * radius and spot.area > 0.97 * spot.convex_hull.area
    return oval and EYE_RADII[0] < radius < EYE_RADII[1]


def glints(darks: MultiPolygon) -> MultiPolygon:
    """A point of light for each eye that has none: without it, an eye is a hole."""
    eyes = ((spot.centroid, sqrt(spot.area / pi)) for spot in darks.geoms if not spot.interiors and is_eye(spot))
    return MultiPolygon([shapely.Point(at.x - 0.2 * r, at.y + 0.35 * r).buffer(0.3 * r, 6) for at, r in eyes])


def line_art(patches: Sequence[Patch], silhouette: MultiPolygon) -> tuple[MultiLineString, MultiPolygon]:
    """The lines and the dark spots inside a silhouette."""
    covers = [patch for patch in patches if patch.role in ("part", "dark")]
    tree = shapely.STRtree([patch.area for patch in covers])
    edges, spots, passed = [], [], 0
    for patch in patches:
        passed += patch.role in ("part", "dark")
        if patch.role == "shading":
            continue
        touching = sorted(tree.query(patch.area, "intersects"))
        above = shapely.union_all([covers[index].area for index in touching if index >= passed])
        if patch.role == "dark":
            spots.append(patch.area - above if not above.is_empty else patch.area)
            continue
        line: BaseGeometry = (
            MultiLineString(_middle_lines(patch.area)) if patch.role == "stroke" else patch.area.boundary
        )
        edges.append(line - above if not above.is_empty else line)
    darks = areas(opened(shapely.union_all(spots), 1.5)) if spots else MultiPolygon()
    drawn: list[BaseGeometry] = [silhouette.boundary, darks]
    shapely.prepare(drawn)
    for edge in reversed(edges):
        for strand in strands(shapely.line_merge(MultiLineString(strands(edge & silhouette)))):
            fresh = [line.simplify(0.1) for line in _apart_from(strand, drawn)]
            shapely.prepare(fresh)
            drawn += fresh
    lines = shapely.line_merge(MultiLineString([line for each in drawn[2:] for line in strands(each)]))
    return MultiLineString([line for line in strands(lines) if line.length > SHORTEST]), darks
