"""Artwork is the flat areas and lines that a shaped maze is made from and drawn with. Here too are tools for areas.

It lies on a canvas of SIDE by SIDE units, with y up. Editions record where that canvas lies under a maze, so a figure's
place on it must never change: an emoji's is its font's em, and an image's longer side spans it from the lower left.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LinearRing, LineString, MultiLineString, MultiPolygon, Polygon
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.subjects import Color
from bookbuilder.base.geometry import Point
from bookbuilder.typeset.fonts import Contour, flattened

SIDE = 1000
FLATNESS = 0.15  # how far a chord may stray from its curve: 0.03 mm on a full page

WHITE: Color = (255, 255, 255)
Array = NDArray[np.float64]


class Layer(NamedTuple):
    area: MultiPolygon
    color: Color


class Artwork(NamedTuple):
    silhouette: MultiPolygon  # smooth and with no whiskers, since it is drawn as the outer wall
    body: MultiPolygon  # the part that a maze fills, while the rest stays drawn; if empty, the maze goes round it all
    layers: tuple[Layer, ...] = ()  # opaque, the lowest first; with none, it takes the page's color
    lines: MultiLineString = MultiLineString()  # the thin ones inside, as in a coloring book
    darks: MultiPolygon = MultiPolygon()  # solid in black ink too: pupils, and whiskers that stick out
    has_face: bool = False
    canvas: tuple[float, float, float] = (0, 0, SIDE)  # the canvas's left, bottom and side; only `close_up` moves it

    def mapped(self, move: Callable[[BaseGeometry], BaseGeometry]) -> "Artwork":
        """The artwork with `move` applied to all its areas and lines."""
        silhouette, body, darks = (areas(move(area)) for area in (self.silhouette, self.body, self.darks))
        layers = tuple(Layer(areas(move(area)), color) for area, color in self.layers)
        lines = MultiLineString(strands(move(self.lines)))
        return self._replace(silhouette=silhouette, body=body, layers=layers, lines=lines, darks=darks)


def plain(silhouette: BaseGeometry) -> Artwork:
    """Artwork that is all body, with nothing drawn in it."""
    return Artwork(whole := areas(silhouette), whole)


def close_up(art: Artwork) -> Artwork:
    """The artwork, enlarged until its figure spans SIDE, so that the margins round it decide nothing."""
    (left, bottom, _, _), scale = art.silhouette.bounds, SIDE / extent(art.silhouette)
    enlarged = art.mapped(lambda each: shapely.transform(each, lambda points: (points - (left, bottom)) * scale))
    return enlarged._replace(canvas=(-left * scale, -bottom * scale, SIDE * scale))


def as_color(channels: Iterable[float]) -> Color:
    red, green, blue = map(round, channels)
    return red, green, blue


def _parts(geometry: BaseGeometry) -> list[BaseGeometry]:
    parts = shapely.get_parts(geometry)
    if not isinstance(geometry, MultiPolygon | MultiLineString):
        parts = shapely.get_parts(parts)
    return list(parts[~shapely.is_empty(parts)])


def polygons(geometry: BaseGeometry) -> list[Polygon]:
    """The polygons of a geometry, without the stray lines and points that an overlay may leave."""
    if isinstance(geometry, Polygon):  # as most are, and taking one apart would copy it twice
        return [] if geometry.is_empty else [geometry]
    return [part for part in _parts(geometry) if isinstance(part, Polygon)]


def areas(geometry: BaseGeometry) -> MultiPolygon:
    return MultiPolygon(polygons(geometry))


def strands(geometry: BaseGeometry) -> list[LineString]:
    """The lines of a geometry."""
    return [part for part in _parts(geometry) if isinstance(part, LineString)]


def merged_strands(geometry: BaseGeometry) -> list[LineString]:
    """The lines of a geometry, joined wherever just two of them meet."""
    return strands(shapely.line_merge(MultiLineString(strands(geometry))))


def largest(geometry: BaseGeometry) -> Polygon:
    return max(polygons(geometry), key=lambda part: part.area)


def extent(area: BaseGeometry) -> float:
    """The longer side of an area's bounds."""
    left, bottom, right, top = area.bounds
    return max(right - left, top - bottom)


def filled(area: BaseGeometry) -> BaseGeometry:
    """An area without its holes."""
    return shapely.union_all([Polygon(part.exterior) for part in polygons(area)])


def opened(area: BaseGeometry, radius: float) -> BaseGeometry:
    """All that a disc can sweep inside an area: the area without its thin parts."""
    return area.buffer(-radius).buffer(radius)


def closed(area: BaseGeometry, radius: float, steps: int = 16) -> BaseGeometry:
    """An area with the gaps filled that a disc cannot enter. A quarter of that disc has so many `steps`."""
    return area.buffer(radius, steps).buffer(-radius, steps)


def transformed(area: BaseGeometry, matrix: Array) -> BaseGeometry:
    """An area under an affine matrix of 3 by 3."""
    return affine_transform(area, [*matrix[:2, :2].ravel(), *matrix[:2, 2]])


def points_over(area: BaseGeometry, count: int) -> tuple[Array, Array]:
    """The x and the y of those points that lie in an area, of `count` by `count` spread evenly over its bounds."""
    left, bottom, right, top = area.bounds
    shares = (np.arange(count) + 0.5) / count
    x, y = (axis.ravel() for axis in np.meshgrid(left + shares * (right - left), bottom + shares * (top - bottom)))
    inside = shapely.contains_xy(area, x, y)
    return x[inside], y[inside]


def lines_through(runs: Sequence[Sequence[Point]]) -> NDArray[np.object_]:
    """A line for each run of points, all made at once."""
    points = np.fromiter(chain.from_iterable(chain.from_iterable(runs)), float).reshape(-1, 2)
    line_of = np.repeat(np.arange(len(runs)), list(map(len, runs)))
    return np.asarray(shapely.linestrings(points, indices=line_of))


def widest_radius(area: BaseGeometry, tolerance: float | None = None) -> LineString:
    """The line from the middle of the largest disc that fits in an area, to that disc's edge."""
    return shapely.maximum_inscribed_circle(areas(area), tolerance)


def wound_round(rings: Sequence[Array], even_odd: bool = False) -> BaseGeometry:
    """What closed rings of points fill, even where they cross: by the nonzero rule, or else the even-odd one."""
    faces = polygons(shapely.polygonize(strands(shapely.union_all([LineString(ring) for ring in rings]))))
    (x0, y0), (x1, y1) = np.vstack([ring[:-1] for ring in rings]).T, np.vstack([ring[1:] for ring in rings]).T

    def is_inside(face: Polygon) -> bool:
        """Counts the edges that a ray crosses, from a point in the face to the right."""
        x, y = face.point_on_surface().coords[0]
        level = np.flatnonzero((y0 <= y) != (y1 <= y))
        rises = y1[level] - y0[level]
        crossed = rises[x0[level] + (y - y0[level]) * (x1[level] - x0[level]) / rises > x]
        return bool(len(crossed) % 2 if even_odd else np.sign(crossed).sum())

    return shapely.union_all(list(filter(is_inside, faces)))


def enclosed(contours: Sequence[Contour], matrix: Array, tolerance: float = FLATNESS) -> BaseGeometry:
    """The area that a glyph's contours fill, under a matrix. They may cross, and fill all that they wind round."""
    flatness = tolerance / max(float(np.abs(matrix[:2, :2]).max()), 1e-6)
    loops = [flattened(contour, flatness) for contour in contours]
    rings = [LinearRing(np.array(loop) @ matrix[:2, :2].T + matrix[:2, 2]) for loop in loops if len(set(loop)) > 2]
    if not rings:
        return Polygon()
    if len(rings) == 1 and rings[0].is_simple:
        return Polygon(rings[0])
    return wound_round([shapely.get_coordinates(ring) for ring in rings])
