"""The cells of the organic grid."""

from math import ceil

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon, multipoints
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import lines_through
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, heading
from bookbuilder.mesh.cells import UNIT

_RELAXATIONS = 5
_NO_SIDE, _GOOD_SIDE = 0.3 * UNIT, 0.66 * UNIT  # a shorter one shrinks to a point; one between is stretched
_STRETCHINGS = 12

Points = NDArray[np.float64]


def _in_order(points: Points) -> Points:
    """Each once. They are sorted far more quickly as complex numbers than as rows."""
    return np.unique(points.view(complex)).view(float).reshape(-1, 2)


def _scattered(area: BaseGeometry, dice: Dice) -> Points:
    """One in each square of a tilted grid, which is nearer to even than chance alone."""
    bounds, (cos, sin) = Box(*area.bounds), heading(dice.random())
    reach = ceil((bounds.width + bounds.height) / UNIT / 2)
    places = range(-reach, reach)
    square = np.array([(x + dice.random(), y + dice.random()) for x in places for y in places]) * UNIT
    points = np.rint(square[:, :1] * (cos, sin) + square[:, 1:] * (-sin, cos) + bounds.center)
    return _in_order(points[shapely.contains_xy(area, points)])


def _relaxed(points: Points, area: BaseGeometry) -> Points:
    """Each moves to the middle of its cell, and a little beyond, which settles them sooner."""
    cells = shapely.get_parts(shapely.voronoi_polygons(multipoints(points), extend_to=area, ordered=True))
    at_edge = ~shapely.contains_properly(area, cells)
    cells[at_edge] = shapely.intersection(cells[at_edge], area)
    kept = ~shapely.is_empty(cells)
    middles = shapely.get_coordinates(shapely.centroid(cells[kept]))
    return _in_order(np.rint(middles + (middles - points[kept]) / 2))


def _fit_for_doors(sides: Points) -> Points:
    """Of the sides of Voronoi cells, a third would be too short."""
    corners, ends = np.unique(np.rint(sides).reshape(-1, 2), axis=0, return_inverse=True)
    ends = ends.reshape(-1, 2)
    lengths = np.sqrt(((corners[ends[:, 0]] - corners[ends[:, 1]]) ** 2).sum(axis=1))
    stands_for, moved = np.arange(len(corners)), set[int]()
    for a, b in ends[np.argsort(lengths, kind="stable")[: (lengths < _NO_SIDE).sum()]].tolist():
        if moved.isdisjoint((a, b)):
            corners[a], stands_for[b] = (corners[a] + corners[b]) / 2, a
            moved |= {a, b}
    ends = stands_for[ends]
    ends = ends[ends[:, 0] != ends[:, 1]]
    for _ in range(_STRETCHINGS):
        runs = corners[ends[:, 1]] - corners[ends[:, 0]]
        lengths = np.sqrt((runs * runs).sum(axis=1))[:, None] + 1
        push = runs / lengths * np.maximum(_GOOD_SIDE - lengths, 0) / 4
        np.add.at(corners, ends[:, 1], push)
        np.add.at(corners, ends[:, 0], -push)
    return np.asarray(np.rint(corners[ends]))


def spread_points(area: Polygon, dice: Dice, relaxations: int = _RELAXATIONS) -> Points:
    """About one unit apart, in no order that the eye can see."""
    rough = area.simplify(UNIT / 15)
    shapely.prepare(rough)
    points = _scattered(rough, dice)
    for _ in range(relaxations * (len(points) > 2)):
        points = _relaxed(points, rough)
    return points


def relaxed_cells(area: Polygon, dice: Dice) -> list[LineString]:
    if len(points := spread_points(area, dice)) < 3:
        return []
    sides = shapely.voronoi_polygons(multipoints(points), extend_to=area.envelope.buffer(UNIT), only_edges=True)
    return list(lines_through(_fit_for_doors(shapely.get_coordinates(sides).reshape(-1, 2, 2)).tolist()))
