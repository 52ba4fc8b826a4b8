"""An emoji's artwork as a clip."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

import shapely
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import polygons, strands
from bookbuilder.art.clipart.clip import SPAN, Clip, Curves
from bookbuilder.art.clipart.hulls import hull_of
from bookbuilder.art.color.picture import emoji_artwork
from bookbuilder.base.geometry import Box, Transform


@lru_cache(maxsize=512)
def made(character: str) -> Clip:
    art = emoji_artwork(character)
    whole = art.silhouette | art.darks
    at = Transform.fitting(Box(*whole.bounds), Box.at((0, 0), SPAN))

    def points(line: BaseGeometry) -> list[list[int]]:
        return list((shapely.get_coordinates(line.simplify(0.7)) * at.scale + at[1:]).round().astype(int).tolist())

    def path(lines: Iterable[BaseGeometry], ending: str) -> Curves:
        runs = [points(line) for line in lines]
        return Curves("".join("m" + "l" * (len(run) - 1) + ending for run in runs), tuple(chain(*chain(*runs))))

    def filled(area: BaseGeometry) -> Curves:
        return path(shapely.get_rings(polygons(shapely.orient_polygons(area))) if not area.is_empty else (), "h")

    hull = hull_of((x, y) for x, y in points(whole.convex_hull))
    colors = tuple((filled(area), color) for area, color in art.layers)
    return Clip(hull, filled(art.silhouette), colors, path(strands(art.lines), ""), filled(art.darks))
