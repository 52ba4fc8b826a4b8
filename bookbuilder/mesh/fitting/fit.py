"""A mesh of any grid that fills an area to its edge."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import largest, lines_through, polygons
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.base.lines.curves import point_along
from bookbuilder.mesh.cells import UNIT, Outline, corner_at, sides_of
from bookbuilder.mesh.fitting.area import one_piece, room_in
from bookbuilder.mesh.fitting.doorways import VERGE
from bookbuilder.mesh.fitting.layout import Widths, fitted_layout, tolerance_for
from bookbuilder.mesh.fitting.site import Site
from bookbuilder.mesh.grid import Grid
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh, shared
from bookbuilder.mesh.packing import packed

_STEPS = (3, 16)  # the fewest and most that a curved side is cut into
_ASTRAY = 0.25  # how often a grid is not laid evenly about the area's upright axis


def _lines(grid: Grid, area: Polygon, dice: Dice) -> Sequence[LineString]:
    if grid.divide:
        return grid.divide(area, dice)
    assert grid.lay
    bounds = Box(*area.bounds)
    layout = grid.lay(*grid.sizes.covering(bounds.width / UNIT, bounds.height / UNIT), dice)
    sides = sides_of(layout)
    steps = int(clamped(ceil(16 / sqrt(tolerance_for(area))), *_STEPS))
    lines = [
        [point_along(a, b, curve, n / steps) for n in range(steps + 1)] if curve else [a, b]
        for a, b, _, _, curve in sides
    ]
    # The middle cell, or one of its corners, goes to the middle of the area.
    middle = Box.around(cell.center for cell in layout.cells).center
    cell = min(layout.cells, key=lambda cell: abs(cell.center[0] - middle[0]) + abs(cell.center[1] - middle[1]))
    x, y = dice.choice([cell.center, cell.corners[0]])
    x += (dice.random() < _ASTRAY) * (dice.below(UNIT) - UNIT // 2)
    y += dice.below(UNIT) - UNIT // 2
    shift = round(bounds.center[0] - x), round(bounds.center[1] - y)
    return list(shapely.transform(lines_through(lines), lambda points: np.rint(points + shift)))


def _loops(figure: BaseGeometry) -> Outline:
    """With the figure on their left."""
    parts = polygons(shapely.orient_polygons(figure.simplify(tolerance_for(figure)))) if not figure.is_empty else []
    return tuple(
        tuple(map(corner_at, shapely.get_coordinates(ring)[:-1].tolist()))
        for part in parts
        for ring in (part.exterior, *part.interiors)
    )


def fitted(name: str, site: Site, dice: Dice, opening: int, goal: Point | None = None) -> Mesh | None:
    """With a room near the `goal`, if there is one. None where the cells are too large for the site."""
    try:
        return _fitted(name, site, dice, opening, goal)
    except shapely.GEOSException:  # its overlays can fail where points nearly coincide, and another try will not
        return None


class _Ground(NamedTuple):
    area: Polygon
    disc: Polygon | None  # for the room
    drawn: BaseGeometry
    outline: Outline


@lru_cache(maxsize=32)
def _ground(site: Site, opening: int, goal: Point | None) -> _Ground:
    """All that the dice have no say in, since a search lays cells over one site again and again."""
    area = one_piece(site.body, site.figure, opening)
    if disc := room_in(area, opening, goal) if goal else None:
        [area] = polygons(area.union(disc))
    area = largest(shapely.set_precision(area.simplify(tolerance_for(area) / 2), 1))
    area = shapely.set_precision(area, 0)
    return _Ground(area, disc, shapely.union_all([area, site.figure, site.whiskers]), _loops(site.figure))


def _fitted(name: str, site: Site, dice: Dice, opening: int, goal: Point | None) -> Mesh | None:
    grid = GRIDS[name]
    widths = Widths(opening, min(grid.road, grid.fitted_road, opening - 2 * VERGE))
    area, disc, drawn, outline = _ground(site, opening, goal)
    area, drawn = copy(area), copy(drawn)  # they will be prepared, and then no two threads may share them
    if not (layout := fitted_layout(area, _lines(grid, area, dice), widths, drawn, disc)):
        return None
    return shared(Mesh(name, packed(layout), widths.road, opening, bool(disc), bool(outline), outline, site.canvas))
