"""A font's contours as areas."""

from collections.abc import Sequence
from math import ceil, dist, sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LinearRing, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import wound_round
from bookbuilder.base.geometry import Point
from bookbuilder.typeset.fonts import Contour

FLATNESS = 0.15  # how far a chord may stray from its curve: 0.03 mm on a full page


def _inside_cubic(start: Point, one: Point, two: Point, end: Point, flatness: float) -> list[Point]:
    bends = (dist((a[0] + c[0], a[1] + c[1]), (2 * b[0], 2 * b[1])) for a, b, c in ((start, one, two), (one, two, end)))
    steps, points = ceil(sqrt(0.75 * max(bends) / flatness)), []
    for t in (step / steps for step in range(1, steps)):
        s = 1 - t
        x, y = (s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d) for a, b, c, d in zip(start, one, two, end))
        points.append((x, y))
    return points


def _flattened(contour: Contour, flatness: float) -> list[Point]:
    points = [contour[0][0]]
    for *controls, (x2, y2) in contour[1:]:
        if len(controls) == 2:
            points += _inside_cubic(points[-1], controls[0], controls[1], (x2, y2), flatness)
        elif controls:
            (x0, y0), (x1, y1) = points[-1], controls[0]
            steps = ceil(sqrt(dist((x0 + x2, y0 + y2), (2 * x1, 2 * y1)) / 4 / flatness))
            for t in (step / steps for step in range(1, steps)):
                a, b, c = (1 - t) * (1 - t), 2 * t * (1 - t), t * t
                points.append((a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2))
        points.append((x2, y2))
    return points


def enclosed(contours: Sequence[Contour], matrix: NDArray[np.float64], tolerance: float = FLATNESS) -> BaseGeometry:
    """What a glyph fills. Its contours may cross, and fill all that they wind round."""
    flatness = tolerance / max(float(np.abs(matrix[:2, :2]).max()), 1e-6)
    loops = [_flattened(contour, flatness) for contour in contours]
    rings = [LinearRing(np.array(loop) @ matrix[:2, :2].T + matrix[:2, 2]) for loop in loops if len(set(loop)) > 2]
    if not rings:
        return Polygon()
    if len(rings) == 1 and rings[0].is_simple:
        return Polygon(rings[0])
    return wound_round([shapely.get_coordinates(ring) for ring in rings])
