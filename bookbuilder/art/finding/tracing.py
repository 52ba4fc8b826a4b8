"""Traces a user's image: the figure that a maze fills, or the outline along which a picture is cut out."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import SIDE, Artwork, Layer, as_color, closed, filled, polygons
from bookbuilder.art.curves import curves, hull_of
from bookbuilder.art.finding import ground, masks
from bookbuilder.art.finding.drawing import figure_artwork, is_textured
from bookbuilder.art.finding.masks import rough_area
from bookbuilder.art.finding.search import CRUMB, FoundFigure, search
from bookbuilder.art.images import on_white, scaled, stored_and_meant, upright_size, without_margins
from bookbuilder.art.subjects import Crop, Curves, OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Point

_PIXELS = 800  # the longer side, as it is studied
_SMALL, _MARGIN = 0.45, 0.15  # a figure that spans less of that is read again from nearer, with this much round it
_SAME_SIZE = (0.8, 1.2)  # its area then, against what it was
_GRID = 0.05  # that points are rounded to on the canvas, for a figure that fills it

_SPINDLY = 0.06  # the least share of its hull that a figure fills
_SLAB, _SCRAP = 0.93, 0.004  # the most and the least of the image that it fills
_MOST_PIECES = 24
_RAGGED = 45  # the length of an outline over the root of its area: 3.5 for a disc
_MOST_BRIDGED = 0.25  # of its outline
_TOUCHING, _GRAZED, _CUT_OFF = 0.02, 0.1, 0.25  # shares of the image's rim that a figure holds
_MOST_TOUCHES = 8  # places at which it meets that rim
_CLUTTER = 0.15  # the edges of all else, as a share of its own
_TOO_OPEN = "its lines enclose too little"
_ADVICE = "Use a solid figure, or a closed outline, on a plain background."

_CUTOUT_PIXELS = 600  # the longer side of a picture, as it is studied
_FINE = 3  # whole units of the outline to one of those pixels
_FAINT, _DARKEST_PAPER = 24, 225  # of 255; the first is an opacity, or a contrast with the paper
_CLEAR, _BARE_RIM = 0.005, 0.6  # the least shares: of clear pixels in a cut-out image, and of paper round a drawing
_SPECK = 6  # pixels
_LINES = 0.5  # with less ink than this within its outline, it is a line drawing
_GAP, _BORDER = 0.04, 0.008  # of a drawing's span: half the widest gap that is closed, and the paper left round it
_MOST_RINGS = 60  # outlines and holes: with more, it is cut out as one


class Tracing(NamedTuple):
    art: Artwork
    is_ambiguous: bool  # what was taken for its ground could as well be the figure


@lru_cache(maxsize=64)  # by the file, since a book's config and its recipes have different names for one image
def traced(own: OwnImage, invert: bool = False) -> Tracing:
    """The figure in an image, as artwork on the canvas. With `invert`, it changes places with its background."""
    near = own if invert else without_margins(own)
    crop: Crop = (0, 0, *upright_size(near))
    found, zoom = _searched(near, crop)
    if not found:
        raise _no_figure(own, "it has no plain background")
    if not found.figure.any():
        raise Refusal(f"{own.path.name} is blank: no shape stands out from its background", _ADVICE, own.key)
    if invert:  # the background is given as black, so it has no colors or details
        rest = found.within & ~(found.figure | found.ink)
        found = FoundFigure(rest, rest, np.zeros_like(found.colors), found.within)
    elif zoom < 1 and masks.span(found.figure) < _SMALL * _PIXELS:
        found, zoom, crop = _from_nearer(near, found, zoom, crop)
    if reason := _why_no_figure(found):
        raise _no_figure(own, reason)
    art = figure_artwork(found, max(zoom, 1))
    if art.silhouette.area < _SPINDLY * rough_area(found.figure).convex_hull.area:
        raise _no_figure(own, _TOO_OPEN)
    return Tracing(_on_canvas(art, own, near, crop, zoom), not invert and _is_ambiguous(found))


def _no_figure(own: OwnImage, reason: str) -> Refusal:
    remedy = f"{_ADVICE} Cut a figure out of a photograph first, and save it as a PNG with a clear background."
    return Refusal(f"no figure can be found in {own.path.name}: {reason}", remedy, own.key)


def _searched(own: OwnImage, crop: Crop) -> tuple[FoundFigure | None, float]:
    """The figure in a crop of an image, and the zoom: how many of our pixels go to one of the file's."""
    width, height = crop[2] - crop[0], crop[3] - crop[1]
    zoom = _PIXELS / max(width, height)
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    return search(scaled(own, size, crop, as_stored=True)), zoom


def _from_nearer(own: OwnImage, found: FoundFigure, zoom: float, whole: Crop) -> tuple[FoundFigure, float, Crop]:
    """A second look, with its zoom and its crop. The first stands if that shows another figure, or none."""
    left, top, right, bottom = (edge / zoom for edge in rough_area(found.figure).bounds)
    margin = _MARGIN * max(right - left, bottom - top)
    near = max(left - margin, 0), max(top - margin, 0), min(right + margin, whole[2]), min(bottom + margin, whole[3])
    again, closer = _searched(own, near)
    if again and _SAME_SIZE[0] < again.figure.sum() / found.figure.sum() * (zoom / closer) ** 2 < _SAME_SIZE[1]:
        return again, closer, near
    return found, zoom, whole


def _on_canvas(art: Artwork, whole: OwnImage, near: OwnImage, crop: Crop, zoom: float) -> Artwork:
    """Moves artwork that was traced in a crop of `near` to its place on the canvas, which the whole image spans."""
    width, height = upright_size(whole)
    left, top, right, _ = near.part or (0, 0, width, height)
    unit = SIDE / max(width, height)
    step = unit * (right - left) / upright_size(near)[0]  # a pixel of `near`, on the canvas
    matrix = [step / zoom, 0, 0, -step / zoom, unit * left + step * crop[0], unit * (height - top) - step * crop[1]]
    grid = _GRID * step / zoom * _PIXELS / SIDE  # so that the last digits of the arithmetic decide nothing

    def moved(geometry: BaseGeometry) -> BaseGeometry:
        valid = shapely.make_valid(affine_transform(geometry, matrix), method="structure", keep_collapsed=False)
        return shapely.set_precision(shapely.set_precision(valid, grid), 0)

    return art.mapped(moved)


def _at_rim(found: FoundFigure) -> float:
    """The share of the image's rim that the figure holds."""
    return float(found.figure[masks.rim(found.within, 2)].mean())


def _why_no_figure(found: FoundFigure) -> str:
    """Why what was found is no figure, but the stuff of a photograph or a texture. Empty if it is one."""
    figure, edge = found.figure, masks.rim(found.figure)
    outline = rough_area(figure, CRUMB * figure.sum() / _MOST_PIECES)
    at_rim = _at_rim(found)
    is_band = at_rim > _CUT_OFF and outline.area > _SLAB * outline.envelope.area
    if not outline or is_band or (at_rim and figure.sum() > _SLAB * found.within.sum()):
        return "it would fill the whole picture"
    if figure.mean() < _SCRAP:
        return "too little stands out from its background"
    edges = sum(part.exterior.length for part in outline.geoms)
    if len(outline.geoms) > _MOST_PIECES or edges > _RAGGED * outline.area**0.5 or _is_scenery(found, at_rim):
        return "it is too busy"
    return _TOO_OPEN if (edge & ~masks.grown(found.ink, 2)).sum() > _MOST_BRIDGED * edge.sum() else ""


def _is_scenery(found: FoundFigure, at_rim: float) -> bool:
    """Whether what was found runs out of the image, and is not a flat figure that was cropped."""
    if found.is_cut_out or at_rim < _GRAZED:
        return False
    if masks.labelled(masks.grown(found.figure & masks.rim(found.within, 2), 3)).max() > _MOST_TOUCHES:
        return True
    others = found.ink & ~masks.grown(masks.filled(found.figure), 2)
    is_cluttered = masks.rim(others).sum() > _CLUTTER * masks.rim(found.figure).sum()
    return bool(at_rim > _CUT_OFF and (is_cluttered or is_textured(found)))


def _is_ambiguous(found: FoundFigure) -> bool:
    """Whether the figure reaches the image's edge as a ground would: it is the paler, or lies round the other."""
    at_rim = _at_rim(found)
    if found.is_cut_out or found.pen or at_rim < _TOUCHING:
        return False
    own, others = (rough_area(mask, CRUMB * mask.sum()).geoms for mask in (found.figure, found.within & ~found.figure))
    return found.is_on_dark or (len(others) == 1 and (at_rim > 0.5 or len(own) > 1))


def in_true_colors(art: Artwork, own: OwnImage) -> Artwork:
    """The artwork in the colors that the image's profile means, to print it.

    It is traced from the numbers as stored, since its colors can decide a hidden picture's maze.
    """
    if own.is_svg or not art.layers:
        return art
    stored, meant = (np.asarray(on_white(sample), int).reshape(-1, 3) for sample in stored_and_meant(own))

    def true(layer: Layer) -> Layer:
        like = np.abs(stored - layer.color).sum(axis=1).argmin()
        return Layer(layer.area, as_color((meant[like] - stored[like] + layer.color).clip(0, 255).tolist()))

    return art._replace(layers=tuple(map(true, art.layers)))


class Cutout(NamedTuple):
    """Where a picture is cut out, in whole units from the image's lower left corner."""

    image: OwnImage  # the part of it that is printed
    file: Box  # the bounds of that part
    hull: tuple[Point, ...]
    outline: Curves = Curves()  # none for a photograph, which is shown whole


@lru_cache(maxsize=256)
def cutout(whole: OwnImage) -> Cutout:
    """Where to cut a picture out, so that it brings no white box onto a colored ground."""
    size = upright_size(own := without_margins(whole))
    width, height = (side * _CUTOUT_PIXELS / max(size) for side in size)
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
    ink = opacity > _FAINT
    if not (is_clear := (~ink).mean() > _CLEAR):
        colors, rim = np.asarray(on_white(image), np.float32), masks.rim(np.ones(ink.shape, bool), 2)
        paper = np.median(colors[rim], axis=0)
        ink = ground.strongest(colors - paper) > _FAINT
        if paper.min() < _DARKEST_PAPER or (~ink[rim]).mean() <= _BARE_RIM:  # it is no drawing on white paper
            return None
    if not (area := masks.rough_area(ink, _SPECK).buffer(0)):
        return None
    span = masks.span(ink)
    whole = filled(closed(area, _GAP * span, 6))
    if is_clear and len(shapely.get_rings(polygons(area))) <= _MOST_RINGS and area.area > _LINES * whole.area:
        return area
    return whole.buffer(1 + _BORDER * span, 6) & shapely.box(0, 0, *image.size)
