"""Makes an emoji into a clip, leaving out paint that does not show and lines that a small picture has no room for.

Lengths are a clip's units, unless they are said to be points.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import dist
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import emoji
from bookbuilder.art.artwork import Artwork, Layer, areas, as_color, polygons, strands
from bookbuilder.art.color.coats import Coat, coats, flat_coat
from bookbuilder.art.color.figure import Hints, assembled, hints_by_emoji, spline
from bookbuilder.art.color.lineart import Thresholds, lab
from bookbuilder.art.curves import curves, hull_of
from bookbuilder.art.subjects import LEAST_SIZES, SPAN, Clip, Color
from bookbuilder.base.bundled import toml
from bookbuilder.base.geometry import Box, Transform

_THRESHOLDS = Thresholds(shade=11, gleam=20, dark=46, crumb=0.008)
_EDGE_TOLERANCE, _INNER_TOLERANCE = 0.8, 1.1  # how far a curve may stray: 0.1 mm and a little more at 100 mm
_RIM = 5  # from the colors to the middle of the contour
_SMALL_HOLE, _FEW_HOLES = 20_000, 2  # an area, and a count: thick contours would fill in more such holes
_SPECK, _SLIVER = 30, 1.2  # the least area and mean width of paint that shows
_UNSEEN = 3  # a distance between two colors, in CIELAB
_APART = 1.25  # points between the middles of two thin lines, for paper to show
_LEAST_LINE, _LEAST_LOOP = 1.6, 0.7  # points: a length, and a mean width
_CROWDED, _ALL_ALONG = 0.5, 0.75  # shares of a line that run beside another
_LONG, _DOUBLED = 120, 12  # a line of this length doubles another at this distance
_TYPICAL = 0.7  # the size that a set of lines is judged at, against that where the next joins
_SAMPLES = np.linspace(0.08, 0.92, 9)  # along a line


def make_clip(character: str) -> Clip:
    """The clip of anything that `emoji.find` returns, with its colors in sRGB."""
    art = _artwork(character)
    bounds = Box(*shapely.GeometryCollection([art.silhouette, art.darks]).bounds)
    at = Transform.fitting(bounds, Box.at((0, 0), SPAN - 2 * _RIM))

    def placed(geometry: BaseGeometry) -> BaseGeometry:
        return shapely.transform(geometry, lambda points: points * at.scale + at[1:])

    outline, darks = areas(placed(art.silhouette).buffer(_RIM, 6)), areas(placed(art.darks))
    rings = _rings(polygons(outline))
    small = [ring for ring in rings if not shapely.is_ccw(ring) and Polygon(ring).area < _SMALL_HOLE]
    holes = small if len(small) > _FEW_HOLES else []
    lines = strands(placed(art.lines)) + holes
    rings = [ring for ring in rings if ring not in holes]
    layers = _visible_layers([Layer(areas(placed(area).buffer(0)), color) for area, color in art.layers])
    return Clip(
        hull_of(shapely.GeometryCollection([outline, darks.buffer(_RIM)])),
        curves(rings, _EDGE_TOLERANCE),
        curves(holes, _INNER_TOLERANCE),
        tuple((curves(_rings(pieces), _INNER_TOLERANCE), color) for pieces, color in layers),
        tuple(curves(some, _INNER_TOLERANCE) for some in _lines_by_size(lines, [*rings, darks])),
        curves(_rings(polygons(darks)), _EDGE_TOLERANCE),
    )


def _artwork(character: str) -> Artwork:
    """An emoji's artwork in more detail than a shape has, as corrected by kept.toml and touches.toml."""
    touches = _touches().get(character, {})
    limits, hints = ({key: touches[key] for key in table._fields if key in touches} for table in (Thresholds, Hints))
    as_shape = hints_by_emoji().get(character, Hints())._replace(added=())  # those patches only hold a maze together
    painted = [_touched_coat(*each) for each in touches.get("painted", ())] or coats(character)
    return assembled(character, painted, as_shape._replace(**hints), _THRESHOLDS._replace(**limits))[0]


@cache
def _touches() -> dict[str, dict[str, Any]]:
    """All that touches.toml says of each emoji."""
    found: dict[str, dict[str, Any]] = {}
    for table in toml("emoji/touches").values():
        for name in table.pop("pictures").split():
            found.setdefault(emoji.names().get(name, name), {}).update(table)
    return found


def _touched_coat(color: str, *numbers: float) -> Coat:
    """A coat that touches.toml gives: a disc by its middle and radius, or a loop through points."""
    area = shapely.Point(numbers[:2]).buffer(numbers[2], 32) if len(numbers) == 3 else Polygon(spline(numbers).coords)
    return flat_coat(area.buffer(0), as_color(bytes.fromhex(color)))


def _rings(pieces: Iterable[Polygon]) -> list[LineString]:
    return [ring for piece in pieces for ring in shapely.get_rings(shapely.orient_polygons(piece))]


def _visible_layers(layers: Sequence[Layer]) -> list[tuple[list[Polygon], Color]]:
    """The pieces that show, as layers. Those of one color share a layer, where nothing lies between them."""
    merged: list[tuple[list[Polygon], Color]] = []
    for piece, color in _visible_pieces(layers):
        shapely.prepare(piece)
        met = (layer for layer in reversed(merged) if layer[1] == color or shapely.intersects(piece, layer[0]).any())
        if (topmost := next(met, None)) and topmost[1] == color:
            topmost[0].append(piece)
        else:
            merged.append(([piece], color))
    return merged


def _visible_pieces(layers: Sequence[Layer]) -> list[tuple[Polygon, Color]]:
    """The pieces that change what lies below them, and are not all painted over."""
    pieces = [(piece, color) for area, color in layers for piece in polygons(area) if _shows(piece)]
    tree, kept = shapely.STRtree([piece for piece, _ in pieces]), dict[int, tuple[Polygon, Color]]()
    for number, (piece, color) in enumerate(pieces):
        met = sorted(tree.query(piece, "intersects").tolist())
        if not _shows(piece - shapely.union_all([Polygon(), *(pieces[n][0] for n in met if n > number)])):
            continue
        unchanged: BaseGeometry = piece
        for below, its_color in (kept[n] for n in reversed(met) if n in kept):
            if dist(lab(color), lab(its_color)) < _UNSEEN:
                unchanged -= below
            elif (unchanged & below).area > _SPECK:
                break
        if _shows(unchanged):
            kept[number] = piece, color
    return list(kept.values())


def _shows(area: BaseGeometry) -> bool:
    return area.area > _SPECK and 2 * area.area > _SLIVER * area.length


def _lines_by_size(lines: Sequence[LineString], always: Sequence[BaseGeometry]) -> list[list[LineString]]:
    """The lines that join a picture at each of LEAST_SIZES. The longest have the first claim to room."""
    drawn, waiting = list(always), sorted(lines, key=lambda line: -line.length)
    found = []
    for next_size in (*LEAST_SIZES[1:], None):
        joined, later = [], []
        for line in waiting:
            if _has_room(line, drawn, next_size):
                joined.append(line)
                drawn.append(line)
            else:
                later.append(line)
        found.append(joined)
        waiting = later
    return found


def _has_room(line: LineString, drawn: Sequence[BaseGeometry], next_size: float | None) -> bool:
    """Whether a line has room in a picture that is smaller than `next_size`, or with None in the largest."""
    if not next_size:  # at any size, a long line that only doubles another would make a smear
        return line.length < _LONG or _crowding(line, drawn, _DOUBLED) < _ALL_ALONG
    point = SPAN / (_TYPICAL * next_size)
    if line.is_closed:  # a loop must leave paper inside it
        is_legible = 2 * Polygon(line.coords).area > _LEAST_LOOP * point * line.length
    else:
        is_legible = line.length > _LEAST_LINE * point
    return is_legible and _crowding(line, drawn, _APART * point) < _CROWDED


def _crowding(line: LineString, drawn: Sequence[BaseGeometry], apart: float) -> float:
    """The share of a line that runs beside something drawn."""
    dots = shapely.line_interpolate_point(line, _SAMPLES, normalized=True)
    return float(shapely.dwithin(np.array(drawn)[:, None], dots, apart).any(axis=0).mean())
