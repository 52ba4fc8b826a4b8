"""Coats of paint as opaque layers of flat color, since printers take neither gradients nor transparency."""

from collections.abc import Iterator, Sequence

import shapely
from shapely import MultiPolygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import WHITE, Color, Layer, areas, polygons
from bookbuilder.art.color.coats import Coat
from bookbuilder.art.color.fills import Paint

CLEAR, OPAQUE = 0.08, 0.95  # opacities beyond which the difference cannot be seen
SOLID = 0.45  # an opacity under which paint on bare paper is only a glow
MOST_LAYERS = 160  # beyond which clear coats are cut up no more: each would multiply the pieces
SPECK = 4  # an area


def blended(paint: Paint, under: Color) -> Color:
    red, green, blue = (round(paint[3] * own + (1 - paint[3]) * other) for own, other in zip(paint, under))
    return red, green, blue


def _without_specks(area: BaseGeometry) -> MultiPolygon:
    return MultiPolygon([part for part in polygons(area) if part.area > SPECK])


def _glazed(area: MultiPolygon, paint: Paint, below: Sequence[Layer]) -> Iterator[Layer]:
    """A piece for each color that shows through."""
    if len(below) > MOST_LAYERS and not area.is_empty:
        middle = area.representative_point()
        under = next((layer.color for layer in reversed(below) if layer.area.contains(middle)), WHITE)
        yield Layer(area, blended(paint, under))
        return
    for layer in reversed(below):
        if area.is_empty:
            return
        if area.intersects(layer.area):
            yield Layer(_without_specks(area & layer.area), blended(paint, layer.color))
            area = _without_specks(area - layer.area)
    if paint[3] >= SOLID:
        yield Layer(area, blended(paint, WHITE))


def flattened(coats: Sequence[Coat], within: BaseGeometry) -> tuple[Layer, ...]:
    shapely.prepare(within)
    layers: list[Layer] = []
    for coat in coats:
        area = coat.area if within.covers(coat.area) else _without_specks(coat.area & within)
        if area.is_empty:
            continue
        bands, below = coat.fill.bands(area), layers[:]
        for number, (band, paint) in enumerate(bands):
            if all(later[3] >= OPAQUE for _, later in bands[number:]):
                layers.append(Layer(band, blended((*paint[:3], 1), WHITE)))
            elif paint[3] > CLEAR and not band.is_empty:
                alone = areas(band - bands[number + 1][0]) if number + 1 < len(bands) else band
                layers += _glazed(alone, paint, below)
    return tuple(layer for layer in layers if not layer.area.is_empty)
