"""What each patch of a color emoji is to someone who draws it with a pen: a part, a stroke, a dark spot, or shading."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, degrees, dist, hypot
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from bookbuilder.art.artwork import Color, polygons
from bookbuilder.art.color.coats import Coat
from bookbuilder.art.color.layers import SOLID, WHITE, blended

PROBE = 4  # how far to each side of an edge its colors are looked up
STEP = 10  # between look-ups along an edge
CRUMB = 40  # an area
STROKE = 15  # the mean width under which a patch is one line, not two
DARK = 36  # the lightness, of 100, under which a patch may be solid black
LARGEST_DARK = 62  # as a mean width: a black coat or a tire is left white, to be colored
DARKER = 9  # by how much lightness a stroke or a dark spot stands out
SAME_HUE = 24  # in degrees
GREY = 12  # a chroma
SHADE, HIGHLIGHT = 17, 24  # the most that shading darkens a color, and lightens it

Role = Literal["part", "stroke", "dark", "shading"]
Lab = tuple[float, float, float]


class Patch(NamedTuple):
    area: Polygon  # whole, with what later patches hide
    lab: Lab
    role: Role = "part"


@lru_cache(maxsize=4096)
def lab(color: Color) -> Lab:
    """CIELAB, in which distances are roughly as the eye sees them."""
    r, g, b = (((value / 255 + 0.055) / 1.055) ** 2.4 if value > 10 else value / 3295 for value in color)
    xyz = (0.434 * r + 0.376 * g + 0.19 * b, 0.213 * r + 0.715 * g + 0.072 * b, 0.018 * r + 0.109 * g + 0.873 * b)
    x, y, z = (value ** (1 / 3) if value > 0.008856 else 7.787 * value + 16 / 116 for value in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def mean_width(area: Polygon) -> float:
    """A ribbon's width, or a disc's radius."""
    return 2 * area.area / area.length


def beside(ring: NDArray[np.float64], offset: float) -> NDArray[np.float64]:
    """A point by the middle of each segment: to its right, which is outside an oriented polygon."""
    run = np.diff(ring, axis=0)
    normals = run[:, ::-1] * (1, -1) / np.maximum(np.hypot(*run.T), 1e-9)[:, None]
    return np.asarray(ring[:-1] + run / 2 + offset * normals)


def topmost(patches: Sequence[Patch], points: NDArray[np.float64]) -> NDArray[np.int_]:
    """The index of the patch that shows at each point, or -1 for paper."""
    found = np.full(len(points), -1)
    for index, patch in enumerate(patches):
        found[shapely.contains_xy(patch.area, *points.T)] = index
    return found


def _is_shading(own: Lab, other: Lab) -> bool:
    chromas = hypot(*own[1:]), hypot(*other[1:])
    turn = abs((degrees(atan2(own[2], own[1]) - atan2(other[2], other[1])) + 180) % 360 - 180)
    alike = turn < SAME_HUE and min(chromas) > 0.4 * max(chromas) if min(chromas) > GREY else max(chromas) < 2 * GREY
    return alike and -SHADE < own[0] - other[0] < HIGHLIGHT


def _role(patch: Patch, around: Sequence[Patch], on_paper: float) -> Role:
    """`around` has the lower patch at each step along its edge, and `on_paper` the share of steps that have none."""
    width, lightness = mean_width(patch.area), patch.lab[0]
    if not around:
        return "dark" if lightness < DARK and width < STROKE else "part"
    darker = float(np.median([other.lab[0] for other in around])) - lightness
    if lightness < DARK and darker > 2 * DARKER and width < LARGEST_DARK:
        return "dark"
    if width < STROKE:
        return "stroke" if darker > DARKER and on_paper < 0.3 else "part" if _stands_out(patch, around) else "shading"
    shaded = sum(_is_shading(patch.lab, other.lab) for other in around)
    return "shading" if shaded > 0.6 * len(around) and on_paper < 0.6 else "part"


def _stands_out(patch: Patch, around: Sequence[Patch]) -> bool:
    """Of a narrow patch: a tooth does, and so does the glint in an eye, but not a gleam along an edge."""
    if all(other.role == "dark" for other in around):
        return True
    stubby = patch.area.length < 14 * mean_width(patch.area)
    return stubby and mean_width(patch.area) > STROKE / 2 and min(dist(patch.lab, o.lab) for o in around) > 35


def patches(coats: Sequence[Coat]) -> list[Patch]:
    """The lowest first."""
    found = []
    for coat in coats:
        if (paint := coat.fill.mean(coat.area))[3] >= SOLID:
            pieces = [piece for piece in polygons(shapely.orient_polygons(coat.area)) if piece.area > CRUMB]
            found += [Patch(piece, lab(blended(paint, WHITE))) for piece in pieces]
    if not found:
        return []
    shapely.prepare([patch.area for patch in found])
    rims = [np.concatenate([beside(_even(ring), PROBE) for ring in shapely.get_rings(p.area)]) for p in found]
    outside = np.split(topmost(found, np.concatenate(rims)), np.cumsum([len(rim) for rim in rims]))
    for index, others in enumerate(outside[:-1]):
        around = [found[other] for other in others if 0 <= other < index]
        on_paper = int((others < 0).sum()) / max(int((others < index).sum()), 1)
        found[index] = found[index]._replace(role=_role(found[index], around, on_paper))
    return found


def _even(ring: shapely.LinearRing) -> NDArray[np.float64]:
    shares = np.linspace(0, 1, max(round(ring.length / STEP), 8) + 1)
    return shapely.get_coordinates(shapely.line_interpolate_point(ring, shares, normalized=True))
