"""A color emoji as a page of a coloring book: outlined parts, single strokes and black spots.

Its patches of color are found first. Those that are only a shadow, a highlight or a sliver then join a neighbour.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import compress, pairwise
from math import atan2, degrees, dist, hypot, pi, sqrt
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely import LineString, MultiLineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import WHITE, Array, areas, closed, merged_strands, opened, polygons, strands
from bookbuilder.art.color.coats import SOLID, Coat, blended
from bookbuilder.art.subjects import Color
from bookbuilder.base.geometry import Point, between

_PROBE, _PROBE_STEP = 2, 8  # how far outside an edge its neighbours are looked up, and how often
_SPECK = 12  # an area
_SLIVER, _STROKE = 5, 21  # widths: under the first a patch gets no line, and under the second one line, not two
_WIDEST_GLEAM = 70
_LONG = 10  # a patch is long if its edge is so many times its width
_MOST, _LITTLE = 0.7, 0.12  # shares of an edge
_LONGEST_DARK = 800  # round its edge: a smile is solid, and the web on a turtle's shell is lines
_LARGEST_DARK, _LARGEST_DARK_TIP = 12000, 4500  # areas: within the figure, and at its edge
_EYE_RADII = (11, 115)
_DARKER, _MUCH_DARKER = 7, 20  # in lightness
_SAME_COLOR, _SAME_TINT = 4, 11  # distances in CIELAB; the second leaves lightness out
_SAME_HUE = 22  # degrees
_APART = 7  # two lines that run closer would print as one blot
_SHORTEST = 22  # of a line
_SMALLEST = 200  # the area of a part whose outline would still be open
_MOST_OTHER_OVALS = 2  # beside the eyes: with more, all are seeds or spots
_REACH = 20  # how far a loose end is drawn on, to meet another line

Inking = Literal["outlined", "stroke", "black", "plain"]
"""How a part is drawn: with a line round it, as one line along it, solid, or not at all."""


class Part(NamedTuple):
    area: BaseGeometry
    role: Inking


class Thresholds(NamedTuple):
    """How much of an emoji is drawn in line art. The defaults suit the shape of a maze."""

    shade: float = 19  # the most lightness between a color and its shadow; a deeper one is a part in its own right
    gleam: float = 34  # and between a color and a highlight on it
    dark: float = 41  # the lightest that is drawn solid
    darks: float = 1  # times the usual size of the largest solid spot
    solid: float = 0  # all that is darker is solid, whatever its size
    crumb: float = 0.06  # the least piece, as a share of the largest: no sparkle, bubble or drop


class Lab(NamedTuple):
    """A color in CIELAB, where distances are roughly as they are seen. Lightness runs to 100."""

    lightness: float
    a: float
    b: float

    @property
    def chroma(self) -> float:
        return hypot(self.a, self.b)


@lru_cache(maxsize=4096)
def lab(color: Color) -> Lab:
    r, g, b = (((value / 255 + 0.055) / 1.055) ** 2.4 if value > 10 else value / 3295 for value in color)
    xyz = (0.434 * r + 0.376 * g + 0.19 * b, 0.213 * r + 0.715 * g + 0.072 * b, 0.018 * r + 0.109 * g + 0.873 * b)
    x, y, z = (value ** (1 / 3) if value > 0.008856 else 7.787 * value + 16 / 116 for value in xyz)
    return Lab(116 * y - 16, 500 * (x - y), 200 * (y - z))


def _same_hue(one: Lab, other: Lab, within: float = _SAME_HUE) -> bool:
    turn = abs((degrees(atan2(one.b, one.a) - atan2(other.b, other.a)) + 180) % 360 - 180)
    return dist(one[1:], other[1:]) < _SAME_TINT or (turn < within and min(one.chroma, other.chroma) > _SAME_TINT)


def is_shade(one: Lab, other: Lab, most: float) -> bool:
    """Whether two colors are one color in two lights, which differ in lightness by under `most`."""
    return _same_hue(one, other) and abs(one.lightness - other.lightness) < most and dist(one, other) < 2 * most


def is_eye(spot: Polygon) -> bool:
    """Whether a spot is a small oval, as an eye is."""
    whole = Polygon(spot.exterior)
    radius = sqrt(whole.area / pi)
    oval = whole.length < 2.3 * pi * radius and whole.area > 0.95 * whole.convex_hull.area
    return oval and _EYE_RADII[0] < radius < _EYE_RADII[1] and spot.area > 0.78 * whole.area


@dataclass(eq=False)
class _Patch:
    """As much of one piece of a coat as shows."""

    area: Polygon
    color: Lab
    neighbours: dict["_Patch", float] = field(default_factory=dict)  # each one's share of the edge, the largest first
    on_paper: float = 0  # the share of the edge that has no neighbour
    role: Inking = "outlined"

    @cached_property
    def width(self) -> float:
        """A ribbon's width, or a disc's radius."""
        return 2 * self.area.area / self.area.length

    def darker_along(self, by: float) -> float:
        """The share of the edge along which it is that much darker than its neighbours."""
        lighter = self.color.lightness + by
        return sum(share for other, share in self.neighbours.items() if other.color.lightness > lighter)


def parts(coats: Sequence[Coat], chosen: Mapping[Point, Inking], limits: Thresholds) -> list[Part]:
    """The parts of an emoji. `chosen` sets the role of the patch at a point, where the rules would judge it wrongly."""
    if not (patches := _patches(coats)):
        return []
    _find_neighbours(patches)
    fixed = {patch: role for at, role in chosen.items() for patch in patches if shapely.contains_xy(patch.area, *at)}
    for patch in patches:
        patch.role = fixed.get(patch) or _role(patch, limits)
    leaders = {patch: patch for patch in patches}  # the patch whose role each one's group takes
    for patch in patches:
        if patch.role in ("stroke", "black") or fixed.get(patch) == "outlined":
            continue
        outlined = (other for other in patch.neighbours if other.role == "outlined" and other not in fixed)
        same = [other for other in outlined if dist(patch.color, other.color) < _SAME_COLOR]
        for other in (_host(patch, limits), *same):
            old, new = leaders[patch], leaders[other]
            leaders = {member: new if leader is old else leader for member, leader in leaders.items()}
    groups: dict[_Patch, list[Polygon]] = defaultdict(list)
    for patch, leader in leaders.items():
        groups[leader].append(patch.area)
    return [Part(_joined(pieces), leader.role) for leader, pieces in groups.items()]


def _patches(coats: Sequence[Coat]) -> list[_Patch]:
    """The patches that show, the lowest first."""
    paints = ((coat.area, coat.fill.mean(coat.area)) for coat in coats)
    pieces = [(piece, paint) for area, paint in paints if paint[3] >= SOLID for piece in area.geoms]
    tree, found = shapely.STRtree([piece for piece, _ in pieces]), []
    for index, (piece, paint) in enumerate(pieces):
        above = [pieces[other][0] for other in sorted(tree.query(piece, "intersects")) if other > index]
        shown = shapely.orient_polygons(piece - shapely.union_all(above) if above else piece)
        found += [_Patch(area, lab(blended(paint, WHITE))) for area in polygons(shown) if area.area > _SPECK]
    return found


def _find_neighbours(patches: Sequence[_Patch]) -> None:
    """Sets the `neighbours` and `on_paper` of each patch, by looking at points just outside it."""
    probes = [np.concatenate([_outside(ring) for ring in shapely.get_rings(patch.area)]) for patch in patches]
    x, y = np.concatenate(probes).T
    owners = np.full(len(x), None)
    for patch in patches:
        shapely.prepare(patch.area)
        owners[shapely.contains_xy(patch.area, x, y)] = patch
    for patch, met in zip(patches, np.split(owners, np.cumsum([len(points) for points in probes]))):
        counts = Counter(other for other in met if other is not patch)
        patch.neighbours = {other: count / counts.total() for other, count in counts.most_common() if other}
        patch.on_paper = counts[None] / (counts.total() or 1)


def _outside(ring: shapely.LinearRing) -> Array:
    shares = np.linspace(0, 1, max(round(ring.length / _PROBE_STEP), 8) + 1)
    points = shapely.get_coordinates(shapely.line_interpolate_point(ring, shares, normalized=True))
    run = np.diff(points, axis=0)
    return np.asarray(points[:-1] + run / 2 + _PROBE * run[:, ::-1] * (1, -1) / (np.hypot(*run.T)[:, None] + 1e-9))


def _role(patch: _Patch, limits: Thresholds) -> Inking:
    if _is_black(patch, limits):
        return "black"
    is_thin = _SLIVER / 2 < patch.width < _STROKE and patch.area.length > _LONG * patch.width
    if is_thin and patch.darker_along(_DARKER) > _MOST:
        return "stroke"
    return "plain" if patch.width < _SLIVER else "outlined"


def _is_black(patch: _Patch, limits: Thresholds) -> bool:
    """Whether it is an eye, a mouth, a nose or a hoof. A black coat or a tire is left white, to be colored."""
    area, scale = patch.area, limits.darks
    if patch.color.lightness < limits.solid:
        return True
    if patch.color.lightness + patch.color.chroma / 5 > limits.dark or patch.width < _SLIVER / 2:
        return False
    if is_eye(area) and patch.darker_along(_DARKER) > _MOST:
        return True
    if area.interiors and Polygon(area.exterior).area > scale * _LARGEST_DARK:
        return False
    if patch.darker_along(_MUCH_DARKER) + patch.on_paper < _MOST or patch.on_paper > _MOST:
        return False
    if patch.on_paper > _LITTLE:
        return area.area < scale * _LARGEST_DARK_TIP and area.length < scale * 2 * _LONG * patch.width
    return area.area < scale * _LARGEST_DARK and area.length < scale * _LONGEST_DARK


def _host(patch: _Patch, limits: Thresholds) -> _Patch:
    """The neighbour of which a patch is only a shadow, a highlight or a sliver; or else the patch itself."""
    others = [other for other in patch.neighbours if other.role in ("outlined", "plain")]
    larger = [other for other in others if other.area.area > patch.area.area and patch.neighbours[other] > _LITTLE]
    for other in larger:
        is_spot_on_it = patch.width < _WIDEST_GLEAM and patch.neighbours[other] > _MOST
        is_lighter = 0 < patch.color.lightness - other.color.lightness < limits.gleam
        hues = 2 * _SAME_HUE if patch.color.chroma < other.color.chroma else _SAME_HUE
        is_highlight = is_spot_on_it and is_lighter and _same_hue(patch.color, other.color, hues)
        if is_highlight or is_shade(patch.color, other.color, limits.shade):
            return other
    is_ribbon = patch.width < _STROKE / 2 and patch.area.length > 2 * _LONG * patch.width
    return (larger or others or [patch])[0] if patch.role == "plain" or is_ribbon else patch


def _joined(pieces: Sequence[Polygon]) -> BaseGeometry:
    if len(pieces) == 1:
        return pieces[0]
    return shapely.union_all(shapely.buffer(pieces, 1, quad_segs=2)).buffer(-1, quad_segs=2)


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
    lines = _uncrowded(wanted, silhouette.boundary)
    targets = [*lines, *strands(silhouette.boundary)]  # that loose ends are drawn on to
    tree, joined = shapely.STRtree(targets), []
    for number, line in enumerate(lines):
        near = [targets[n] for n in sorted(tree.query(line, "dwithin", _REACH)) if n != number]
        joined.append(_reaching(line, MultiLineString(near)))
    return MultiLineString(joined), darks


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
