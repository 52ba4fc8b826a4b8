"""A color emoji as its font paints it, in coats of color or gradient; and those coats as opaque layers of flat color.

Printers take neither gradients nor transparency, so a gradient becomes bands, and clear paint is mixed with what lies
under it.
"""

from collections.abc import Iterator, Sequence
from math import ceil, hypot
from typing import Any, NamedTuple

import numpy as np
import shapely
import uharfbuzz as hb
from shapely import MultiPolygon, Polygon, box
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import artwork
from bookbuilder.art.artwork import SIDE, WHITE, Array, Layer, areas, as_color, polygons, transformed
from bookbuilder.art.subjects import Color
from bookbuilder.base.bundled import toml
from bookbuilder.typeset.fonts import bundled_font

COLOR_EMOJI = "NotoColorEmoji_400Regular"
# The font draws on a square of 1200 units, from its descent to its ascent, in the middle of an advance of 1275.
_SCALE = SIDE / 1200
_ONTO_CANVAS = np.array([[_SCALE, 0, -37.5 * _SCALE], [0, _SCALE, 250 * _SCALE], [0, 0, 1]])
_EMBLEMS = toml("emoji/emblems")

_SAMPLES = 14  # of a gradient, along each side of its area's bounds
_BAND_STEP = 26  # of 255, in any channel: a gradient that changes by less is one flat color
_MOST_BANDS = 6
_SMALL_GRADIENT, _SPECK = 1500, 4  # areas: under the first, bands would only be specks
_CLEAR, _OPAQUE = 0.08, 0.95  # opacities beyond which the difference cannot be seen
SOLID = 0.45  # an opacity under which paint on bare paper is only a glow
_MOST_LAYERS = 160  # beyond which clear coats are cut up no more: each would multiply the pieces

Rgba = tuple[float, float, float, float]
"""Red, green and blue from 0 to 255, and opacity from 0 to 1."""


class Linear(NamedTuple):
    """A linear gradient."""

    x: float
    y: float
    dx: float  # from offset 0 to offset 1
    dy: float

    def offsets(self, x: Array, y: Array) -> Array:
        return ((x - self.x) * self.dx + (y - self.y) * self.dy) / (self.dx**2 + self.dy**2 or 1)

    def up_to(self, offset: float) -> Polygon:
        """The area in which the offset is lower than this one."""
        x, y = self.x + offset * self.dx, self.y + offset * self.dy
        far = 100 * SIDE / (hypot(self.dx, self.dy) or 1)
        dx, dy = far * self.dx, far * self.dy
        return Polygon([(x - dy, y + dx), (x + dy, y - dx), (x - dx, y - dy)])


class Radial(NamedTuple):
    """A radial gradient, from one circle to a larger one round it."""

    x0: float
    y0: float
    r0: float
    x1: float
    y1: float
    r1: float

    def offsets(self, x: Array, y: Array) -> Array:
        dx, dy, dr = self.x1 - self.x0, self.y1 - self.y0, self.r1 - self.r0
        x, y = x - self.x0, y - self.y0
        a, b, c = min(dx * dx + dy * dy - dr * dr, -1e-6), x * dx + y * dy + self.r0 * dr, x * x + y * y - self.r0**2
        return np.asarray((b - np.sqrt(np.maximum(b * b - a * c, 0))) / a)

    def up_to(self, offset: float) -> Polygon:
        x, y, radius = (near + offset * (far - near) for near, far in zip(self[:3], self[3:]))
        return shapely.Point(x, y).buffer(radius, quad_segs=24)


class Fill(NamedTuple):
    """A gradient, or with a single stop a flat color."""

    stops: Array  # their offsets, rising
    paints: Array  # an Rgba for each stop
    gradient: Linear | Radial | None = None
    matrix: Array = np.identity(3)  # from the gradient's own plane to the canvas

    def _samples(self, gradient: Linear | Radial, area: MultiPolygon) -> tuple[Array, Array]:
        """The offsets and the paints at points spread evenly over an area, by rising offset."""
        x, y = artwork.points_over(area, _SAMPLES)
        if len(x) <= _SAMPLES:  # it is too thin to be hit often
            x, y = shapely.get_coordinates(area).T
        x, y, _ = np.linalg.pinv(self.matrix) @ np.array([x, y, np.ones_like(x)])
        offsets = np.sort(gradient.offsets(x, y))
        return offsets, np.column_stack([np.interp(offsets, self.stops, channel) for channel in self.paints.T])

    def mean(self, area: MultiPolygon) -> Rgba:
        return _mean(self._samples(self.gradient, area)[1] if self.gradient else self.paints)

    def bands(self, area: MultiPolygon) -> list[tuple[MultiPolygon, Rgba]]:
        """An area as bands of flat paint. Each holds all the later ones, so that no paper can show between two."""
        if not self.gradient or area.area < _SMALL_GRADIENT:
            return [(area, self.mean(area))]
        offsets, paints = self._samples(self.gradient, area)
        weighted = paints * (1, 1, 1, 100)
        change = np.abs(np.diff(weighted, axis=0, prepend=weighted[:1])).max(axis=1).cumsum()
        count = min(max(ceil(change[-1] / _BAND_STEP), 1), _MOST_BANDS)
        numbers = np.minimum((change / (change[-1] or 1) * count).astype(int), count - 1)
        bands = []
        for number in np.unique(numbers)[::-1]:
            band, after = area, int(np.searchsorted(numbers, number, side="right"))
            if after < len(offsets):
                reach = self.gradient.up_to(float(offsets[after - 1] + offsets[after]) / 2)
                band = areas(area & transformed(reach, self.matrix).buffer(0))
            bands.append((band, _mean(paints[numbers == number])))
        return bands


def _mean(paints: Array) -> Rgba:
    """The mean of some paints. Clear paint has no say in its color."""
    red, green, blue = np.average(paints[:, :3], axis=0, weights=paints[:, 3] + 1e-6).tolist()
    return red, green, blue, float(paints[:, 3].mean())


class Coat(NamedTuple):
    area: MultiPolygon
    fill: Fill


def flat_coat(area: BaseGeometry, color: Color, opacity: float = 1.0) -> Coat:
    return Coat(areas(area), Fill(np.zeros(1), np.array([[*color, opacity]])))


class _Painter:
    """Collects coats from HarfBuzz's calls, one method for each. The font has no sweeps and no repeating gradients."""

    def __init__(self) -> None:
        self.matrices = [_ONTO_CANVAS]
        self.clips: list[BaseGeometry] = [box(-SIDE, -SIDE, 2 * SIDE, 2 * SIDE)]
        self.groups: list[list[Coat]] = [[]]

    def push_transform(self, xx: float, yx: float, xy: float, yy: float, dx: float, dy: float) -> None:
        self.matrices.append(self.matrices[-1] @ np.array([[xx, xy, dx], [yx, yy, dy], [0, 0, 1]]))

    def pop_transform(self) -> None:
        self.matrices.pop()

    def _clip(self, area: BaseGeometry) -> None:
        self.clips.append(area if self.clips[-1].covers(area) else areas(area & self.clips[-1]))

    def push_clip_glyph(self, glyph: int) -> None:
        self._clip(artwork.enclosed(bundled_font(COLOR_EMOJI).contours(glyph), self.matrices[-1]))

    def push_clip_rectangle(self, left: float, bottom: float, right: float, top: float) -> None:
        self._clip(transformed(box(left, bottom, right, top), self.matrices[-1]))

    def pop_clip(self) -> None:
        self.clips.pop()

    def _paint(self, stops: Sequence[Any], gradient: Linear | Radial | None = None) -> None:
        rising = sorted(stops, key=lambda stop: stop.offset)
        rows = np.array([(s.offset, s.color.red, s.color.green, s.color.blue, s.color.alpha / 255) for s in rising])
        if area := areas(self.clips[-1]):
            self.groups[-1].append(Coat(area, Fill(rows[:, 0], rows[:, 1:], gradient, self.matrices[-1])))

    def color(self, color: Any, _is_foreground: bool) -> None:
        self._paint([hb.ColorStop(0, False, color)])

    def linear_gradient(self, stops: Sequence[Any], *points: float) -> None:
        x0, y0, x1, y1, x2, y2 = points  # a start, an end, and one more that has the start's color
        nx, ny = y2 - y0, x0 - x2
        share = ((x1 - x0) * nx + (y1 - y0) * ny) / (nx * nx + ny * ny or 1)
        self._paint(stops, Linear(x0, y0, share * nx, share * ny))

    def radial_gradient(self, stops: Sequence[Any], *circles: float) -> None:
        self._paint(stops, Radial(*circles))

    def push_group(self) -> None:
        self.groups.append([])

    def pop_group(self, mode: int) -> None:
        above = self.groups.pop()
        if mode == hb.PaintCompositeMode.SRC_IN:  # what lies below only says where, and how strongly, the rest shows
            self.groups[-1] = [
                Coat(shared, coat.fill._replace(paints=coat.fill.paints * (1, 1, 1, mask.fill.mean(mask.area)[3])))
                for mask in self.groups[-1]
                for coat in above
                if (shared := areas(coat.area & mask.area))
            ]
        elif mode == hb.PaintCompositeMode.SRC_OVER:  # any other mode only shades the folds of a flag
            self.groups[-1] += above


def coats(character: str) -> list[Coat]:
    """The coats of an emoji, the lowest first. There are none if the font has no such picture."""
    font = bundled_font(COLOR_EMOJI)
    glyphs, _ = font.shape(character)
    if len(glyphs) != 1 or not glyphs[0].id or not isinstance(glyphs[0].id, int):  # it has only the parts
        return []
    # HarfBuzz swallows what its callbacks raise, so they only take notes. A color line lasts no longer than its call.
    calls: list[tuple[str, list[Any]]] = []
    funcs = hb.PaintFuncs()
    for name in (name for name in vars(_Painter) if not name.startswith("_")):

        def note(*values: Any, name: str = name) -> None:
            calls.append((name, [v.color_stops if isinstance(v, hb.ColorLine) else v for v in values[:-1]]))

        getattr(funcs, f"set_{name}_func")(note)
    font.shaper.paint_glyph(glyphs[0].id, funcs, None)
    painter = _Painter()
    for name, values in calls:
        getattr(painter, name)(*values)
    return painter.groups[0]


def without_emblems(character: str, painted: Sequence[Coat]) -> Sequence[Coat]:
    """The coats without a cross that the law reserves, and with what emblems.toml puts in its place."""
    if emblem := _EMBLEMS.get(character):
        painted = [coat for coat in painted if not box(*emblem["cross"]).covers(coat.area)]
        for color, radius, boxes in emblem.get("coats", ()):
            area = shapely.union_all([box(*edges) for edges in boxes])
            painted.append(flat_coat(artwork.opened(area, radius) if radius else area, as_color(bytes.fromhex(color))))
    return painted


def blended(paint: Rgba, under: Color) -> Color:
    return as_color(paint[3] * own + (1 - paint[3]) * other for own, other in zip(paint, under))


def opaque_layers(painted: Sequence[Coat], within: BaseGeometry) -> tuple[Layer, ...]:
    """The coats as opaque layers, cut to an area."""
    shapely.prepare(within)
    layers: list[Layer] = []
    for coat in painted:
        area = coat.area if within.covers(coat.area) else _without_specks(coat.area & within)
        if not area:
            continue
        bands, below = coat.fill.bands(area), layers[:]
        for number, (band, paint) in enumerate(bands):
            if all(later[3] >= _OPAQUE for _, later in bands[number:]):
                layers.append(Layer(band, as_color(paint[:3])))
            elif paint[3] > _CLEAR and band:
                alone = areas(band - bands[number + 1][0]) if number + 1 < len(bands) else band
                layers += _glazed(alone, paint, below)
    return tuple(layer for layer in layers if layer.area)


def _glazed(area: MultiPolygon, paint: Rgba, below: Sequence[Layer]) -> Iterator[Layer]:
    """Clear paint as opaque layers: one for each color that shows through it."""
    if len(below) > _MOST_LAYERS and area:
        middle = area.representative_point()
        under = next((layer.color for layer in reversed(below) if layer.area.contains(middle)), WHITE)
        yield Layer(area, blended(paint, under))
        return
    for layer in reversed(below):
        if area and area.intersects(layer.area):
            yield Layer(_without_specks(area & layer.area), blended(paint, layer.color))
            area = _without_specks(area - layer.area)
    if paint[3] >= SOLID:
        yield Layer(area, blended(paint, WHITE))


def _without_specks(area: BaseGeometry) -> MultiPolygon:
    return MultiPolygon([part for part in polygons(area) if part.area > _SPECK])
