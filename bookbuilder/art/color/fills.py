"""Colors and gradients, and the bands of flat color that stand for a gradient in print."""

from math import ceil, hypot
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon
from shapely.affinity import affine_transform

from bookbuilder.art.artwork import SIDE, areas

BAND_STEP = 26  # of 255, in any channel: a gradient that changes by less is one flat color
MOST_BANDS = 6
SMALL_GRADIENT = 1500  # an area under which bands would only be specks
_SAMPLES = 14  # along each side of an area's box

Values = NDArray[np.float64]
Paint = tuple[float, float, float, float]
"""Red, green and blue from 0 to 255, and opacity from 0 to 1."""


class Stops(NamedTuple):
    offsets: Values
    paints: Values

    def at(self, offsets: Values) -> Values:
        return np.column_stack([np.interp(offsets, self.offsets, channel) for channel in self.paints.T])


class Linear(NamedTuple):
    x: float
    y: float
    dx: float  # from offset 0 to offset 1
    dy: float

    @classmethod
    def through(cls, *points: float) -> "Linear":
        """The font gives a start, an end, and a third point that has the start's color."""
        x0, y0, x1, y1, x2, y2 = points
        nx, ny = y2 - y0, x0 - x2
        share = ((x1 - x0) * nx + (y1 - y0) * ny) / (nx * nx + ny * ny or 1)
        return cls(x0, y0, share * nx, share * ny)

    def offsets(self, x: Values, y: Values) -> Values:
        return ((x - self.x) * self.dx + (y - self.y) * self.dy) / (self.dx**2 + self.dy**2 or 1)

    def within(self, offset: float) -> Polygon:
        x, y = self.x + offset * self.dx, self.y + offset * self.dy
        far = 100 * SIDE / (hypot(self.dx, self.dy) or 1)
        dx, dy = far * self.dx, far * self.dy
        return Polygon([(x - dy, y + dx), (x + dy, y - dx), (x - dx, y - dy)])


class Radial(NamedTuple):
    """From one circle to a larger one round it."""

    x0: float
    y0: float
    r0: float
    x1: float
    y1: float
    r1: float

    def offsets(self, x: Values, y: Values) -> Values:
        dx, dy, dr = self.x1 - self.x0, self.y1 - self.y0, self.r1 - self.r0
        x, y = x - self.x0, y - self.y0
        a, b, c = min(dx * dx + dy * dy - dr * dr, -1e-6), x * dx + y * dy + self.r0 * dr, x * x + y * y - self.r0**2
        return np.asarray((b - np.sqrt(np.maximum(b * b - a * c, 0))) / a)

    def within(self, offset: float) -> Polygon:
        x, y, radius = (near + offset * (far - near) for near, far in zip(self[:3], self[3:]))
        return shapely.Point(x, y).buffer(radius, quad_segs=24)


def _mean(paints: Values) -> Paint:
    """Clear paint has no say in the color."""
    red, green, blue = np.average(paints[:, :3], axis=0, weights=paints[:, 3] + 1e-6).tolist()
    return red, green, blue, float(paints[:, 3].mean())


class Fill(NamedTuple):
    stops: Stops
    gradient: Linear | Radial | None = None
    matrix: Values = np.identity(3)  # from the gradient's own plane to the canvas

    def faded(self, opacity: float) -> "Fill":
        return self._replace(stops=Stops(self.stops.offsets, self.stops.paints * (1, 1, 1, opacity)))

    def _offsets(self, area: MultiPolygon) -> Values:
        """At points spread evenly over the area, in rising order."""
        if not self.gradient:
            return np.zeros(1)
        left, bottom, right, top = area.bounds
        shares = (np.arange(_SAMPLES) + 0.5) / _SAMPLES
        x, y = (axis.ravel() for axis in np.meshgrid(left + shares * (right - left), bottom + shares * (top - bottom)))
        inside = shapely.contains_xy(area, x, y)
        x, y = (x[inside], y[inside]) if inside.sum() > _SAMPLES else shapely.get_coordinates(area).T
        x, y, _ = np.linalg.pinv(self.matrix) @ np.array([x, y, np.ones_like(x)])
        return np.sort(self.gradient.offsets(x, y))

    def mean(self, area: MultiPolygon) -> Paint:
        return _mean(self.stops.at(self._offsets(area)) if self.gradient else self.stops.paints)

    def bands(self, area: MultiPolygon) -> list[tuple[MultiPolygon, Paint]]:
        """Each holds all the later ones, so that no paper can show between two."""
        if not self.gradient or area.area < SMALL_GRADIENT:
            return [(area, self.mean(area))]
        offsets = self._offsets(area)
        paints = self.stops.at(offsets)
        changes = np.abs(np.diff(paints * (1, 1, 1, 100), axis=0, prepend=paints[:1] * (1, 1, 1, 100)))
        change = changes.max(axis=1).cumsum()
        count = min(max(ceil(change[-1] / BAND_STEP), 1), MOST_BANDS)
        numbers = np.minimum((change / (change[-1] or 1) * count).astype(int), count - 1)
        (a, b, x), (d, e, y), _ = self.matrix
        bands = []
        for number in np.unique(numbers)[::-1]:
            after = int(np.searchsorted(numbers, number, side="right"))
            part = area
            if after < len(offsets):
                reach = self.gradient.within(float(offsets[after - 1] + offsets[after]) / 2)
                part = areas(area & affine_transform(reach, (a, b, d, e, x, y)).buffer(0))
            bands.append((part, _mean(paints[numbers == number])))
        return bands
