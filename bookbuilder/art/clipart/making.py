"""An emoji's artwork as a clip."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import emoji
from bookbuilder.art.artwork import Artwork, Layer, areas, polygons, strands
from bookbuilder.art.clipart.clip import SPAN, Clip
from bookbuilder.art.clipart.fitting import curves
from bookbuilder.art.clipart.hulls import hull_of
from bookbuilder.art.clipart.thinning import by_size, visible
from bookbuilder.art.color.body import Kept, curve, described
from bookbuilder.art.color.coats import Coat, coats, flat_coat
from bookbuilder.art.color.parts import Taste
from bookbuilder.art.color.picture import drawn_emoji
from bookbuilder.base.bundled import toml
from bookbuilder.base.geometry import Box, Transform

_EDGE, _INSIDE = 0.8, 1.1  # how far a curve may stray, in a clip's units: 0.1 mm and a little more at 100 mm
_RIM = 5  # from the colors to the middle of the contour
_SMALL_HOLE, _FEW_HOLES = 20_000, 2  # an area; with more of them, thick contours would fill them in
_TASTE = Taste(shade=11, gleam=20, dark=46, crumb=0.008)


@cache
def _touches() -> dict[str, dict[str, Any]]:
    """By character: all that touches.toml says of it."""
    found: dict[str, dict[str, Any]] = {}
    for table in toml("emoji/touches").values():
        for name in table.pop("pictures").split():
            found.setdefault(emoji.names().get(name, name), {}).update(table)
    return found


def _coat(color: str, *numbers: float) -> Coat:
    """A disc, or a loop through points."""
    area = shapely.Point(numbers[:2]).buffer(numbers[2], 32) if len(numbers) == 3 else Polygon(curve(numbers).coords)
    red, green, blue = bytes.fromhex(color)
    return flat_coat(area.buffer(0), (red, green, blue))


def _artwork(character: str) -> Artwork:
    touches = _touches().get(character, {})
    taste, kept = ({key: touches[key] for key in kind._fields if key in touches} for kind in (Taste, Kept))
    as_shape = described().get(character, Kept())._replace(added=())  # those patches only hold a maze together
    painted = [_coat(*each) for each in touches.get("painted", ())] or coats(character)
    return drawn_emoji(character, painted, as_shape._replace(**kept), _TASTE._replace(**taste))[0]


def _rings(pieces: Iterable[Polygon]) -> list[LineString]:
    return [ring for piece in pieces for ring in shapely.get_rings(shapely.orient_polygons(piece))]


def _is_small_hole(ring: LineString) -> bool:
    return not shapely.is_ccw(ring) and Polygon(ring).area < _SMALL_HOLE


def made(character: str) -> Clip:
    art = _artwork(character)
    bounds = Box(*shapely.GeometryCollection([art.silhouette, art.darks]).bounds)
    at = Transform.fitting(bounds, Box.at((0, 0), SPAN - 2 * _RIM))

    def placed(geometry: BaseGeometry) -> BaseGeometry:
        return shapely.transform(geometry, lambda points: points * at.scale + at[1:])

    outline, darks = areas(placed(art.silhouette).buffer(_RIM, 6)), areas(placed(art.darks))
    rings = _rings(polygons(outline))
    if len(holes := list(filter(_is_small_hole, rings))) <= _FEW_HOLES:
        holes = []
    lines = strands(placed(art.lines)) + holes
    rings = [ring for ring in rings if ring not in holes]
    layers = visible([Layer(areas(placed(area).buffer(0)), color) for area, color in art.layers])
    rim = shapely.GeometryCollection([outline, darks.buffer(_RIM)]).convex_hull
    return Clip(
        hull_of((round(x), round(y)) for x, y in shapely.get_coordinates(rim).tolist()),
        curves(rings, _EDGE),
        curves(holes, _INSIDE),
        tuple((curves(_rings(pieces), _INSIDE), color) for pieces, color in layers),
        tuple(curves(some, _INSIDE) for some in by_size(lines, [*rings, darks])),
        curves(_rings(polygons(darks)), _EDGE),
    )
