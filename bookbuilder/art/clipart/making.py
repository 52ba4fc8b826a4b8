"""An emoji's artwork as a clip."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import emoji
from bookbuilder.art.artwork import Layer, areas, polygons, strands
from bookbuilder.art.clipart.clip import SPAN, Clip, Curves
from bookbuilder.art.clipart.fitting import curves
from bookbuilder.art.clipart.hulls import hull_of
from bookbuilder.art.clipart.thinning import by_size, visible
from bookbuilder.art.color.body import Kept, described
from bookbuilder.art.color.parts import Taste
from bookbuilder.art.color.picture import emoji_picture
from bookbuilder.base.geometry import Box, Transform

_EDGE, _INSIDE = 0.8, 1.1  # how far a curve may stray, in a clip's units: 0.1 mm and a little more at 100 mm


@cache
def _touches() -> dict[str, tuple[Kept, Taste]]:
    """By character."""
    tables = tomllib.loads(Path(__file__).with_name("touches.toml").read_text(encoding="utf-8"))
    found = {}
    for name, table in tables.items():
        character = emoji.names().get(name, name)
        taste = Taste(**{key: table.pop(key) for key in Taste._fields if key in table})
        found[character] = _as_shape(character)._replace(**table), taste
    return found


def _as_shape(character: str) -> Kept:
    """Without the patches that only hold a maze together."""
    return described().get(character, Kept())._replace(added=())


def _filled(pieces: Iterable[Polygon], tolerance: float) -> Curves:
    return curves((ring for piece in pieces for ring in shapely.get_rings(shapely.orient_polygons(piece))), tolerance)


def made(character: str) -> Clip:
    art = emoji_picture(character, *_touches().get(character, (_as_shape(character), Taste())))
    whole = shapely.GeometryCollection([art.silhouette, art.darks])
    at = Transform.fitting(Box(*whole.bounds), Box.at((0, 0), SPAN))

    def placed(geometry: BaseGeometry) -> BaseGeometry:
        return shapely.transform(geometry, lambda points: points * at.scale + at[1:])

    outline, darks = areas(placed(art.silhouette)), areas(placed(art.darks))
    layers = visible([Layer(areas(placed(area).buffer(0)), color) for area, color in art.layers])
    return Clip(
        hull_of((round(x), round(y)) for x, y in shapely.get_coordinates(placed(whole).convex_hull).tolist()),
        _filled(polygons(outline), _EDGE),
        tuple((_filled(pieces, _INSIDE), color) for pieces, color in layers),
        tuple(curves(lines, _INSIDE) for lines in by_size(strands(placed(art.lines)), outline, darks)),
        _filled(polygons(darks), _EDGE),
    )
