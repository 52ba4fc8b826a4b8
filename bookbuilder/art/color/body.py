"""The body of an emoji: what is left for a maze, when its head, its wheels or its windows stay a drawing."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, get_args

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Polygon
from shapely.affinity import scale
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import emoji
from bookbuilder.art.artwork import areas, closed, filled, largest, opened, polygons
from bookbuilder.art.color.parts import Part, Role
from bookbuilder.art.glyphs import FLATNESS
from bookbuilder.base.bundled import toml
from bookbuilder.base.geometry import Point

NARROWEST = 15  # half the width under which a limb, or a gap beside something kept, holds no path
CORNER = 700  # the area of a tip that is not worth taking from the body
SEAM = 14  # half the widest stroke between two parts that are taken as one
_CURVE_STEPS = 12

Numbers = Sequence[float]


class Kept(NamedTuple):
    """kept.toml explains each field."""

    cuts: Sequence[Numbers] = ()
    parts: Sequence[Numbers] = ()
    ovals: Sequence[Numbers] = ()
    polygons: Sequence[Numbers] = ()
    added: Sequence[Numbers] = ()
    inside: Numbers = ()
    only: Numbers = ()
    black: Numbers = ()
    outlined: Numbers = ()
    stroke: Numbers = ()
    plain: Numbers = ()
    pupils: Sequence[Numbers] | None = None
    lines: Sequence[Numbers] = ()
    lighter: bool = False
    whole: bool = False

    @property
    def roles(self) -> dict[Point, Role]:
        return {(x, y): role for role in get_args(Role) for x, y in np.reshape(getattr(self, role), (-1, 2)).tolist()}


@cache
def described() -> dict[str, Kept]:
    """By character."""
    tables = toml("emoji/kept")
    return {emoji.names().get(name, name): Kept(**table) for name, table in tables.items()}


def curve(numbers: Numbers) -> LineString:
    """Catmull and Rom's spline through the points. It closes smoothly if it ends where it began."""
    points = np.array(numbers, dtype=float).reshape(-1, 2)
    loop = (points[0] == points[-1]).all()
    ends = (points[-2], points[1]) if loop else (2 * points[0] - points[1], 2 * points[-1] - points[-2])
    padded = np.vstack([ends[0], points, ends[1]])
    a, b, c, d = (padded[start : start + len(points) - 1, None] for start in range(4))
    t = (np.arange(_CURVE_STEPS) / _CURVE_STEPS)[:, None]
    along = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return LineString([*along.reshape(-1, 2), points[-1]])


def polygon(corners: Numbers) -> Polygon:
    return Polygon(np.reshape(corners, (-1, 2)))


def _picked(parts: Sequence[Part], numbers: Numbers) -> BaseGeometry:
    """The parts at some points, with the strokes between them and all that is drawn on them."""
    pieces = [piece for part in parts for piece in polygons(part.area)]
    found = [piece for piece in pieces if shapely.contains_xy(piece, numbers[::2], numbers[1::2]).any()]
    return filled(closed(shapely.union_all(found), SEAM if len(numbers) > 2 else 1))


def fattest(area: BaseGeometry, inside: Numbers = ()) -> MultiPolygon:
    """Its largest piece that a path can run through, with its corners but without its slivers.

    A point `inside` another piece picks that one.
    """
    pieces = [p for p in polygons(opened(area, NARROWEST)) if not inside or p.contains(shapely.Point(inside))]
    if not pieces:
        return MultiPolygon()
    main = max(pieces, key=lambda piece: piece.area).buffer(0.3)
    corners = [tip for tip in polygons(area - main) if tip.area < CORNER and tip.length < 9 * NARROWEST]
    whole = shapely.union_all([main, *(tip.buffer(0.1) for tip in corners)]) & area
    return areas(largest(whole).simplify(FLATNESS))


def body(silhouette: MultiPolygon, parts: Sequence[Part], kept: Kept) -> MultiPolygon:
    if kept.whole:
        return MultiPolygon()
    room: BaseGeometry = silhouette
    if kept.only:
        room &= _picked(parts, kept.only)
    regions = [
        *(curve(cut).buffer(0.5) for cut in kept.cuts),
        *(_picked(parts, points) for points in kept.parts),
        *(scale(shapely.Point(x, y).buffer(1, quad_segs=24), rx, ry) for x, y, rx, ry in kept.ovals),
        *map(polygon, kept.polygons),
    ]
    return fattest(room - shapely.union_all([Polygon(), *regions]), kept.inside)
