"""Where to cut a user's picture out, so that it brings no white box onto a colored ground."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import closed, filled, polygons
from bookbuilder.art.curves import curves, hull_of
from bookbuilder.art.finding import ground, masks
from bookbuilder.art.images import on_white, scaled, upright_size
from bookbuilder.art.margins import without_margins
from bookbuilder.art.pictures import Curves, OwnImage
from bookbuilder.base.geometry import Box, Point

_PIXELS = 600  # the longer side, as it is studied
_FINE = 3  # whole units of the outline to one of those pixels
_FAINT, _DARKEST_PAPER = 24, 225  # of 255; the first is an opacity, or a contrast with the paper
_CLEAR, _BARE_RIM = 0.005, 0.6  # the least shares: of clear pixels in a cut-out image, and of paper round a drawing
_SPECK = 6  # pixels
_LINES = 0.5  # with less ink than this within its outline, it is a line drawing
_GAP, _MARGIN = 0.04, 0.008  # of a drawing's span: half the widest gap that is closed, and the paper left round it
_MOST_PIECES = 60  # outlines and holes: with more, it is cut out as one


class Cutout(NamedTuple):
    """Where a picture is cut out, in whole units from the image's lower left corner."""

    image: OwnImage  # the part of it that is printed
    file: Box  # the bounds of that part
    hull: tuple[Point, ...]
    outline: Curves = Curves()  # none for a photograph, which is shown whole


@lru_cache(maxsize=256)
def cutout(whole: OwnImage) -> Cutout:
    size = upright_size(own := without_margins(whole))
    width, height = (side * _PIXELS / max(size) for side in size)
    file = Box(0, 0, _FINE * width, _FINE * height)
    image = scaled(own, (max(1, round(width)), max(1, round(height))))
    if not (area := _shown_area(image)):
        return Cutout(own, file, tuple(file.corners))
    scale = (file.width / image.width, -file.height / image.height)
    area = shapely.orient_polygons(shapely.transform(area, lambda points: points * scale + (0, file.top)))
    return Cutout(own, file, hull_of(area), curves(shapely.get_rings(polygons(area)), _FINE / 2))


def _shown_area(image: Image.Image) -> BaseGeometry | None:
    """The area to cut out, or None for all. It errs outward: a little white is better than a lost whisker."""
    opacity = np.asarray(image.getchannel("A"))
    is_clear = (opacity <= _FAINT).mean() > _CLEAR
    ink = opacity > _FAINT if is_clear else _ink_on_white(image)
    if ink is None or not (area := masks.rough_area(ink, _SPECK).buffer(0)):
        return None
    span = masks.span(ink)
    whole = filled(closed(area, _GAP * span, 6))
    if is_clear and len(shapely.get_rings(polygons(area))) <= _MOST_PIECES and area.area > _LINES * whole.area:
        return area
    return whole.buffer(1 + _MARGIN * span, 6) & shapely.box(0, 0, *image.size)


def _ink_on_white(image: Image.Image) -> masks.Mask | None:
    """The pixels that are drawn on, or None if the image is no drawing on white paper."""
    colors = np.asarray(on_white(image), np.float32)
    rim = masks.rim(np.ones(colors.shape[:2], bool), 2)
    paper = np.median(colors[rim], axis=0)
    ink = ground.strongest(colors - paper) > _FAINT
    return ink if paper.min() >= _DARKEST_PAPER and (~ink[rim]).mean() > _BARE_RIM else None
