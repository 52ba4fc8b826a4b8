"""One of the cast as the shape of a maze: its parts become areas and lines, and its room the body that the maze fills.

The drawing is as large as fits on the artwork's canvas. Editions record where that lies, so its bounds must not change.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from shapely import LineString, MultiLineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import (
    FLATNESS,
    SIDE,
    WHITE,
    Array,
    Artwork,
    Layer,
    areas,
    closed,
    merged_strands,
    wound_round,
)
from bookbuilder.art.color.figure import fattest, main_pieces
from bookbuilder.art.drawings.colors import color_named
from bookbuilder.art.drawings.outlines import pieces, points_along
from bookbuilder.art.drawings.parts import DRAWINGS, ROOM, UNPAINTED, DrawnPart
from bookbuilder.base.geometry import Box, Transform

_STEPS = 16  # along a curve
_EDGE = 2.5  # half the width of a colored edge
_SEAM = 3  # half the widest gap between two parts that was not meant as one
_BY_THE_WALL = 6  # a line so near the outline would only thicken the outer wall
_SHORTEST_LINE = 10
_CRUMB = 0.02  # as a share of the largest piece: a smaller one, such as a spark, is no part of the silhouette
_EDGED = ("solid", "body", "tube")


def _runs(part: DrawnPart, at: Transform) -> Iterator[Array]:
    for run in pieces(part.data):
        points = np.array(list(points_along(run, _STEPS))) * at.scale + at[1:]
        yield np.vstack([points, points[:1]]) if run.steps.endswith("h") else points


def _strokes(part: DrawnPart, at: Transform) -> MultiLineString:
    return MultiLineString([LineString(run) for run in _runs(part, at)])


def _area(part: DrawnPart, at: Transform) -> BaseGeometry:
    if part.kind in ("line", "tube"):
        return _strokes(part, at).buffer(max(part.girth * at.scale / 2, _EDGE), quad_segs=6)
    return wound_round([np.vstack([run, run[:1]]) for run in _runs(part, at)])


def _painted(parts: list[DrawnPart], at: Transform) -> Iterator[tuple[DrawnPart, BaseGeometry, BaseGeometry]]:
    """Yields each part that is painted, with its area and with the line that it has in line art."""
    body: BaseGeometry = Polygon()
    for part in (part for part in parts if part.kind not in UNPAINTED):
        area = _area(part, at)
        line = _strokes(part, at) if part.kind == "line" else area.boundary
        line = line if part.kind in (*_EDGED, "patch", "line") and not area.is_empty else MultiLineString()
        yield (part, areas(area & body), line & body) if part.is_on_body else (part, areas(area), line)
        body = area if part.kind == "body" and not part.is_on_body else body


def _layers(part: DrawnPart, area: BaseGeometry) -> Iterator[Layer]:
    if part.kind in _EDGED:
        edge = area.buffer(_EDGE, quad_segs=4).simplify(2 * FLATNESS)
        yield Layer(areas(edge), color_named(part.color + "--", {}))
        area = area.buffer(-_EDGE, quad_segs=4)
    yield Layer(areas(area.simplify(2 * FLATNESS)), WHITE if part.kind == "light" else color_named(part.color, {}))


def _body(parts: list[DrawnPart], at: Transform, silhouette: MultiPolygon) -> MultiPolygon:
    rooms = [part for part in parts if part.kind == ROOM]
    given, kept = (
        [Polygon(), *(_area(one, at) for one in rooms if (one.color == "not") == way)] for way in (False, True)
    )
    # A room that copies the outline of a part must still reach the silhouette, or a maze could have no way in.
    room = shapely.union_all(given).buffer(_EDGE + _SEAM, quad_segs=4)
    return fattest((silhouette & room) - shapely.union_all(kept))


@lru_cache(maxsize=128)
def drawn_artwork(name: str) -> Artwork:
    """The artwork of one of the cast. One that has no room has no body, and the maze goes round it."""
    drawing, layers = DRAWINGS[name], list[Layer]()
    at = Transform.fitting(drawing.bounds, Box(0, 0, SIDE, SIDE))
    ink, lines, darks = list[BaseGeometry](), list[BaseGeometry](), list[BaseGeometry]()
    for part, area, line in _painted(drawing.parts_of(0), at):
        layers += _layers(part, area)
        if part.kind not in ("line", "shade"):
            lines, darks = ([one - area if one.intersects(area) else one for one in some] for some in (lines, darks))
        lines.append(line)
        darks += [area] * (part.kind == "dot")
        ink += [area] * (part.kind in _EDGED)
    silhouette = main_pieces(closed(shapely.union_all(ink).buffer(_EDGE), _SEAM).simplify(FLATNESS), _CRUMB)
    inner = merged_strands(shapely.union_all(lines).simplify(FLATNESS) - silhouette.boundary.buffer(_BY_THE_WALL))
    return Artwork(
        silhouette,
        _body(drawing.parts_of(0), at, silhouette),
        tuple(layer for layer in (Layer(silhouette, WHITE), *layers) if not layer.area.is_empty),
        MultiLineString([line for line in inner if line.length > _SHORTEST_LINE]),
        areas(shapely.union_all([Polygon(), *darks])),
        drawing.has_face,
    )
