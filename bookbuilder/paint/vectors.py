"""A user's SVG as marks. Its strokes have been turned into areas, so they keep their place under any scale."""

from functools import lru_cache
from math import ceil, log2

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import paths
from bookbuilder.art.artwork import polygons
from bookbuilder.art.images import upright_size
from bookbuilder.art.paths import PathData
from bookbuilder.art.subjects import Color, OwnImage
from bookbuilder.art.svg.document import BOLDEST
from bookbuilder.art.svg.flat import TOLERANCE, flat
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import WHITE, Ink, as_given, from_rgb, luma, safe_grey
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Group, Mark, Path, Stamp, Symbol

_FINE = 10  # a symbol's whole units to one of the drawing's
_STEPS = 4  # widths in each doubling: sizes that are near each other share one symbol


def vectors(file: OwnImage, box: Box, crop: bool, in_color: bool) -> Mark | None:
    """The SVG scaled to fill the box, or None if it can only be printed as pixels."""
    if (pieces := flat(file)) is None:
        return None
    width, height = upright_size(file)
    scale = max(box.width / width, box.height / height)
    least = min(2 ** (ceil(_STEPS * log2(THINNEST / scale)) / _STEPS), BOLDEST)
    symbol = _symbol(file, in_color, least if any(0 < piece.width < least for piece in pieces) else 0)
    stamp = Stamp(symbol, Transform.fitting(symbol.bounds, Box.at(box.center, scale * width, scale * height)))
    frame = paths.polygon(box.corners)
    return Group([Path(frame, WHITE), stamp], clip=frame) if crop else stamp


@lru_cache(maxsize=64)
def _symbol(file: OwnImage, in_color: bool, least: float) -> Symbol:
    """The SVG's areas, with every line widened to at least `least`."""
    width, height = upright_size(file)
    marks: list[Mark] = []
    for area, color, _, line in flat(file) or []:
        if 0 < line < least:
            area = area.buffer((least - line) / 2, quad_segs=4) & shapely.box(0, 0, width, height)
        marks.append(Path(_outline(area, height), _ink(color, in_color), even_odd=True))
    return Symbol((file, in_color, least), marks, Box(0, 0, _FINE * width, _FINE * height))


def _ink(color: Color, in_color: bool) -> Ink:
    return as_given(from_rgb(*color, light_greys=True), color) if in_color else safe_grey(round(luma(*color)))


def _outline(area: BaseGeometry, height: int) -> PathData:
    rings = shapely.get_rings(polygons(area.simplify(TOLERANCE / 2)))
    loops = (np.rint((shapely.get_coordinates(ring)[:-1] - (0, height)) * (_FINE, -_FINE)) for ring in rings)
    return paths.polylines((loop.tolist() for loop in loops), "h")
