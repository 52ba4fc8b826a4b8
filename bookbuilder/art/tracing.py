"""The artwork of the figure in a user's image."""

import numpy as np
import shapely
from shapely import MultiLineString
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import SIDE, Artwork, Layer, areas, strands
from bookbuilder.art.finding import masks
from bookbuilder.art.finding.drawing import drawing
from bookbuilder.art.finding.faults import OPEN, fault
from bookbuilder.art.finding.outlines import rough
from bookbuilder.art.finding.search import Sighting, search
from bookbuilder.art.images import Area, on_white, scaled, stored_and_meant, upright_size
from bookbuilder.art.own import OwnImage
from bookbuilder.base.errors import Refusal

_PIXELS = 800  # the longer side, as it is studied
_SMALL = 0.45  # a figure that spans less of that is read again, from nearer
_SAME_SIZE = (0.8, 1.2)  # its area then, against what it was
_SPINDLY = 0.06  # of its hull
_GRID = 0.05  # on the canvas
_ADVICE = "Use a solid figure, or a closed outline, on a plain background."


def traced(own: OwnImage, invert: bool = False) -> Artwork:
    """With `invert`, the figure and its background change places."""
    width, height = upright_size(own)
    area: Area = (0, 0, width, height)
    found, zoom = _searched(own, area)
    if not found:
        raise _no_figure(own, "it has no plain background")
    if not found.figure.any():
        raise Refusal(f"{own.path.name} is blank: no shape stands out from its background", _ADVICE, own.key)
    if invert:
        found = _inverted(found)
    elif zoom < 1 and masks.span(found.figure) < _SMALL * _PIXELS:
        found, zoom, area = _from_nearer(own, found, zoom, area)
    if reason := fault(found):
        raise _no_figure(own, reason)
    drawn = drawing(found, max(zoom, 1))
    if drawn.silhouette.area < _SPINDLY * rough(found.figure).convex_hull.area:
        raise _no_figure(own, OPEN)
    unit = SIDE / max(width, height)
    return _placed(drawn, [unit / zoom, 0, 0, -unit / zoom, unit * area[0], unit * (height - area[1])])


def in_true_colors(art: Artwork, own: OwnImage) -> Artwork:
    """To print it. It is traced from the numbers as stored, since its colors can decide a hidden picture's maze."""
    if own.is_svg or not art.layers:
        return art
    stored, meant = (np.asarray(on_white(sample), int).reshape(-1, 3) for sample in stored_and_meant(own))

    def true(layer: Layer) -> Layer:
        like = np.abs(stored - layer.color).sum(axis=1).argmin()
        red, green, blue = (meant[like] - stored[like] + layer.color).clip(0, 255).tolist()
        return Layer(layer.area, (red, green, blue))

    return art._replace(layers=tuple(map(true, art.layers)))


def _no_figure(own: OwnImage, reason: str) -> Refusal:
    remedy = f"{_ADVICE} Cut a figure out of a photograph first, and save it as a PNG with a clear background."
    return Refusal(f"no figure can be found in {own.path.name}: {reason}", remedy, own.key)


def _searched(own: OwnImage, area: Area) -> tuple[Sighting | None, float]:
    """Also how many of our pixels go to one of the file's."""
    width, height = area[2] - area[0], area[3] - area[1]
    zoom = _PIXELS / max(width, height)
    picture = scaled(own, (max(1, round(width * zoom)), max(1, round(height * zoom))), area, as_stored=True)
    return search(picture), zoom


def _from_nearer(own: OwnImage, found: Sighting, zoom: float, whole: Area) -> tuple[Sighting, float, Area]:
    """A second look, with its zoom and its area. The first stands if that shows another figure, or none."""
    near = _around(found, zoom, whole)
    again, closer = _searched(own, near)
    if again and _SAME_SIZE[0] < again.figure.sum() / found.figure.sum() * (zoom / closer) ** 2 < _SAME_SIZE[1]:
        return again, closer, near
    return found, zoom, whole


def _around(found: Sighting, zoom: float, whole: Area) -> Area:
    left, top, right, bottom = (edge / zoom for edge in rough(found.figure).bounds)
    margin = 0.15 * max(right - left, bottom - top)
    return max(left - margin, 0), max(top - margin, 0), min(right + margin, whole[2]), min(bottom + margin, whole[3])


def _inverted(found: Sighting) -> Sighting:
    """It is given as black, so it has no colors or details."""
    rest = found.within & ~(found.figure | found.ink)
    return Sighting(rest, rest, np.zeros_like(found.colors), found.within)


def _placed(drawn: Artwork, matrix: list[float]) -> Artwork:
    """On a grid, so that the last digits of the arithmetic decide nothing."""

    def moved(geometry: BaseGeometry) -> BaseGeometry:
        valid = shapely.make_valid(affine_transform(geometry, matrix), method="structure", keep_collapsed=False)
        return shapely.set_precision(shapely.set_precision(valid, _GRID), 0)

    silhouette, body, darks = (areas(moved(area)) for area in (drawn.silhouette, drawn.body, drawn.darks))
    layers = tuple(Layer(areas(moved(area)), color) for area, color in drawn.layers)
    return Artwork(silhouette, body, layers, MultiLineString(strands(moved(drawn.lines))), darks)
