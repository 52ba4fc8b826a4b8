"""Makes a silhouette fit for cells: tilted, enlarged, nowhere too fine for a crayon, and in the route's order."""

from math import sqrt

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import closed, filled, largest, opened, polygons
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, heading
from bookbuilder.base.lines import evenly, length_of
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.fitting import one_piece
from bookbuilder.mesh.sites import enlarged
from bookbuilder.puzzles.hiding.silhouettes import Silhouette

DOOR = 560  # the narrowest way
LANE = 700  # the width of a way that has some to spare

_TILT = (0.012, 0.026)  # turns; level and upright edges would stand out among the cuts
_SMALLEST_LIMB = 0.16 * UNIT * UNIT  # anything smaller is a mere tip or speck
_CRACK, _TIP = 0.12 * UNIT, 0.14 * UNIT  # radii: narrower gaps are closed, and sharper corners rounded
_SMOOTH = 0.11 * UNIT  # about how far along an outline its bumps are spread

_NARROW_HOLE = 0.9 * UNIT  # a narrower hole is treated as a feature
_PANES = 0.025  # of the picture's size: features so near each other become one, as a window's panes do
_CONVEX = 0.75  # a feature that fills this share of its convex hull becomes that hull
_EYE, _RIM = 0.21 * UNIT, 0.27 * UNIT  # the least radius of a feature, and what stays shaded round it
_LARGEST_EYE = 0.4 * UNIT * UNIT
_CELLS_FOR_FEATURE = 7  # a picture has at most one feature for so many cells
_ROOM_FOR_FEATURE = 2.5 * UNIT * UNIT  # the most of the picture that one may shut the route out of

_SMALLEST_PART = 4 * UNIT * UNIT
_FIGURE, _DOT = 0.75, 0.2  # where no part is that share of the whole, one under this share of the largest is a dot
_LONGEST_TIE = 2 * UNIT  # a dot that is further from every part is dropped


def posed(silhouette: Silhouette, dice: Dice) -> Silhouette:
    """The silhouette a little tilted, and one cell in area."""
    bounds, scale = Box(*silhouette.shaded.bounds), UNIT / sqrt(round(silhouette.shaded.area))
    tilt = dice.between(*_TILT) * dice.choice((-1, 1)) * min(bounds.height / bounds.width, 1)
    cos, sin = (scale * value for value in heading(tilt))
    return Silhouette(*(affinity.affine_transform(area, (cos, -sin, sin, cos, 0, 0)) for area in silhouette))


def _narrow_holes(area: BaseGeometry) -> list[Polygon]:
    return [hole for hole in polygons(filled(area).difference(area)) if not hole.buffer(-_NARROW_HOLE / 2)]


def _bold(silhouette: Silhouette, cells: float) -> BaseGeometry:
    """A posed silhouette enlarged to so many cells, with nothing too fine for a crayon, and its features cut out."""
    shaded, features = (enlarged(area, sqrt(cells)) for area in silhouette)
    holes = [hole for hole in _narrow_holes(shaded) if hole.area > _SMALLEST_LIMB]
    shaded, features = shaded.simplify(UNIT / 200), shapely.union_all([features, *holes])
    shaded = shapely.union_all([shaded, *_narrow_holes(shaded)])
    thin = polygons(opened(shaded.difference(opened(shaded, DOOR / 2)), UNIT / 50))
    limbs = (part.buffer(max(DOOR / 2 - part.area / part.length, 0)) for part in thin if part.area > _SMALLEST_LIMB)
    whole = opened(closed(shapely.union_all([shaded, *limbs]), _CRACK), _TIP)
    parts = [one_piece(part, Polygon(), DOOR) for part in polygons(whole)]
    whole = closed(shapely.union_all(parts), _CRACK)
    specks = (hole for hole in _narrow_holes(whole) if hole.area < _LARGEST_EYE)  # what is left of a closed gap
    return _with_features(shapely.union_all([whole, *specks]), features)


def _with_features(picture: BaseGeometry, features: BaseGeometry) -> BaseGeometry:
    """A picture with its features cut out, the largest first, as far as they leave the route its room.

    A large one is cut back from the edge. A small one, which is mostly an eye, is enlarged.
    """

    def room(area: BaseGeometry) -> float:
        return max((part.buffer(LANE / 2).area for part in polygons(area.buffer(-LANE / 2))), default=0)

    found = sorted(polygons(closed(features, _PANES * sqrt(picture.area))), key=lambda part: -round(part.area))
    for feature in found[: 1 + int(picture.area / UNIT / UNIT / _CELLS_FOR_FEATURE)]:
        if feature.area > _LARGEST_EYE:
            whole = feature.convex_hull if feature.area > _CONVEX * feature.convex_hull.area else feature
            spot = opened(whole.intersection(picture.buffer(-LANE)), _EYE)
        elif inner := picture.buffer(-_EYE - _RIM * (1 if feature is found[0] else 2)):
            way = shapely.shortest_line(inner, feature.centroid)
            spot = shapely.Point(way.coords[0]).buffer(_EYE) if way.length < _EYE / 2 else Polygon()
        else:
            break
        if spot and room(picture.difference(spot)) > room(picture) - spot.area - _ROOM_FOR_FEATURE:
            picture = picture.difference(spot)
    return picture


def _in_reading_order(picture: BaseGeometry) -> list[Polygon]:
    """The parts line by line from the top, to and fro. A dot or an accent is tied to its letter.

    A part inside another could not be left again, and is dropped.
    """
    main = largest(picture).area
    least = _SMALLEST_PART if main > _FIGURE * picture.area else max(_SMALLEST_PART, _DOT * main)
    left = [part for part in polygons(picture) if part.area >= min(least, main)]
    for dot in [part for part in polygons(picture) if part not in left and part.area > _SMALLEST_LIMB]:
        host = min(range(len(left)), key=lambda n: round(left[n].distance(dot)))
        tie = shapely.shortest_line(left[host], dot)
        if tie.length < _LONGEST_TIE:
            left[host] = largest(shapely.union_all([left[host], dot, tie.buffer(_TIP)]))
    left = polygons(shapely.union_all(left))
    left = [part for part in left if not any(other is not part and filled(other).contains(part) for other in left)]
    ordered, lines = list[Polygon](), 0
    while left:
        top = Box(*max(left, key=lambda part: round(part.bounds[3])).bounds)
        line = [part for part in left if part.bounds[3] > top.bottom + top.height / 3]
        ordered += sorted(line, key=lambda part: round(part.centroid.x), reverse=lines % 2 == 1)
        left, lines = [part for part in left if part not in line], lines + 1
    return ordered


def _in_steps(area: Polygon, step: float) -> Polygon:
    """An area with whole corners at even steps. Its outer edge is smoothed, since a bump would print as a nick."""
    rings = [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(shapely.orient_polygons(area))]
    outer, *holes = (np.array(evenly(ring, max(int(length_of(ring) / step) + 1, 16))[:-1]) for ring in rings)
    for _ in range(int(2 * _SMOOTH * _SMOOTH / (step * step)) + 1):
        outer = (np.roll(outer, 1, axis=0) + 2 * outer + np.roll(outer, -1, axis=0)) / 4
    return Polygon(outer.round(), [hole.round() for hole in holes])


def parts_of_picture(silhouette: Silhouette, cells: float, step: float) -> list[Polygon]:
    """A posed silhouette of so many cells, as parts in the route's order, with corners at most a `step` apart."""
    return [_in_steps(part, step) for part in _in_reading_order(_bold(silhouette, cells))]
