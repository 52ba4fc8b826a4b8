"""Makes a mesh of any grid that fills a site to its edge.

The site's body is made one piece, with a way through every neck and a place for the room. The grid's lines then cut it
into pieces, which are merged until all can be reached by ways that are nowhere pinched.
"""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import combinations
from math import ceil, fsum, sqrt

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import closed, largest, lines_through, polygons, widest_radius
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.base.lines import Polyline, point_along
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Cell, Corner, Layout, Outline, corner_at, corners_of, packed, sides_of
from bookbuilder.mesh.fitting.cutting import VERGE, Doorways, Edge, Pieces, Seam, seams_of, tolerance_for
from bookbuilder.mesh.fitting.sites import Site
from bookbuilder.mesh.grid import Grid
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh, interned
from bookbuilder.mesh.walks import links_of, parts_of

_NECK = 0.66  # half a neck's least width, in openings: it needs some to spare, since cells meet it at any angle
_THINNESS = (0.8, 0.6, 0.4, 0.2, 0.08, 0.01)  # of the necks that are widened in turn, against the width that they need
_SURELY_WIDE = 1.02  # times that width, for what is added
_LEAST_PART, _LEAST_SHARE = 1.6 * UNIT * UNIT, 0.025  # a smaller part is not worth changing the outline for

_LEAST_ROOM = 0.66 * UNIT  # its radius
_SMALL_ROOM, _LARGE_ROOM = 0.07, 0.1  # its radius at least and at most, against the area's longer and shorter side
_ROOM_PLACES = 24  # so many are tried round the edge
_OFF_CENTER, _BULGING = 0.5, 0.8  # what counts against a place, beside the share of the maze that it cuts off

_CURVE_STEPS = (3, 16)  # the fewest and most that a curved side is cut into
_OFF_AXIS = 0.25  # how often a grid is not laid evenly about the area's upright axis
_JOININGS = 8  # rounds of joining up the pieces that are cut off
_FEWEST_CELLS, _FEWEST_OPENINGS = 4, 2


def _cores(body: BaseGeometry, radius: float) -> list[Polygon]:
    """For each part of a body that deserves cells, the area where a path's middle can run."""
    least = max(_LEAST_PART, _LEAST_SHARE * body.area)
    return [core for core in polygons(body.buffer(-radius)) if core.buffer(radius).area >= least]


def _with_necks_widened(body: BaseGeometry, radius: float) -> BaseGeometry:
    for share in _THINNESS:
        if len(cores := _cores(body, radius)) < 2:
            break
        reach = (1 - share) * radius + UNIT / 20
        near = [core.buffer(reach) for core in cores]
        thin = polygons(body.buffer(-share * radius).difference(shapely.union_all(near)))
        necks = [part for part in thin if shapely.dwithin(part, near, 2).sum() > 1]
        pinches = [one.intersection(other) for one, other in combinations(near, 2)]
        middles = shapely.union_all([*necks, *pinches]).intersection(body.buffer(-share * radius))
        body = _smoothly_joined(body, middles.buffer(_SURELY_WIDE * radius), radius)
    return body


def _smoothly_joined(body: BaseGeometry, more: BaseGeometry, radius: float) -> BaseGeometry:
    """The union of two areas, with the corners where they meet filled in."""
    whole = body.union(more)
    return whole if more.is_empty else whole.union(closed(whole, radius / 2).intersection(more.buffer(radius / 2)))


def _with_parts_joined(body: BaseGeometry, kept: BaseGeometry, radius: float) -> BaseGeometry:
    """Joins the parts of a body by the shortest bars that cross nothing that is `kept` to be drawn."""
    cores = _cores(body, radius)
    groups = list(range(len(cores)))
    bars = [(shapely.shortest_line(cores[a], cores[b]), a, b) for a, b in combinations(groups, 2)]
    for bar, a, b in sorted(bars, key=lambda each: each[0].length):
        if groups[a] != groups[b] and bar.intersection(kept).length < radius:
            groups = [groups[a] if group == groups[b] else group for group in groups]
            body = body.union(bar.buffer(_SURELY_WIDE * radius))
    return body


def _one_piece(body: BaseGeometry, outlined: BaseGeometry, opening: int) -> Polygon:
    """Joins a body's parts by widening its necks or by bars alone, whichever changes its outline less."""
    radius = _NECK * opening
    if len(_cores(body, radius)) > 1:
        kept = outlined.difference(body)
        ways = [_with_parts_joined(start, kept, radius) for start in (_with_necks_widened(body, radius), body)]
        body = min(ways, key=lambda way: (len(_cores(way, radius)), way.area))
    return largest(body)


def _room_in(area: Polygon, opening: int, toward: Point) -> Polygon:
    """A disc near `toward` that leaves a way past it if it can. In a thin shape it bulges out."""
    bounds, widest = Box(*area.bounds), widest_radius(area)
    least = max(_SMALL_ROOM * bounds.longer_side, _LEAST_ROOM)
    radius = clamped(widest.length - 2 * UNIT, least, max(_LARGE_ROOM * min(bounds.width, bounds.height), least))
    places = [Point(widest.coords[0])]
    # The nearest place that leaves two rows of cells between the room and the edge, then one row, then none.
    for depth in (radius + 1.7 * UNIT, radius + 0.95 * UNIT, min(radius - 2, 0.92 * widest.length)):
        if not (inner := area.buffer(-depth)).is_empty:
            places.append(Point(shapely.shortest_line(inner, toward).coords[0]))
    places += (inner.boundary.interpolate(n / _ROOM_PLACES, normalized=True) for n in range(_ROOM_PLACES))
    paths, edge = area.buffer(-opening / 2).simplify(UNIT / 30), area.boundary

    def loss(place: Point) -> float:
        parts = [part.area for part in polygons(paths.difference(place.buffer(radius + opening / 2, 6)))]
        cut_off = 1 - max(parts, default=0) / (fsum(parts) or 1)
        bulge = max(1 - edge.distance(place) / radius, 0)
        return cut_off + _OFF_CENTER * place.distance(toward) / bounds.longer_side + _BULGING * bulge

    return min(places, key=loss).buffer(radius, 24)


def _outline_of(outlined: BaseGeometry) -> Outline:
    """The loops round an area, with the area on their left."""
    if outlined.is_empty:
        return ()
    rings = shapely.get_rings(polygons(shapely.orient_polygons(outlined.simplify(tolerance_for(outlined)))))
    return tuple(tuple(map(corner_at, shapely.get_coordinates(ring)[:-1].tolist())) for ring in rings)


@lru_cache(maxsize=32)
def _ground(site: Site, opening: int, goal: Point | None) -> tuple[Polygon, Polygon | None, BaseGeometry, Outline]:
    """The area for cells, the room's disc, all that is on the paper, and the outline.

    The dice have no say in these, and a search lays cells over one site again and again.
    """
    area = _one_piece(site.body, site.outlined, opening)
    if disc := _room_in(area, opening, goal) if goal else None:
        [area] = polygons(area.union(disc))
    area = largest(shapely.set_precision(area.simplify(tolerance_for(area) / 2), 1))
    area = shapely.set_precision(area, 0)
    return area, disc, shapely.union_all([area, site.outlined, site.details]), _outline_of(site.outlined)


def _grid_lines(grid: Grid, area: Polygon, dice: Dice) -> Sequence[LineString]:
    """The lines of a grid, laid over all of an area."""
    if grid.divide:
        return grid.divide(area, dice)
    assert grid.lay
    bounds = Box(*area.bounds)
    layout = grid.lay(*grid.sizes.covering(bounds.width / UNIT, bounds.height / UNIT), dice)
    steps = int(clamped(ceil(16 / sqrt(tolerance_for(area))), *_CURVE_STEPS))
    lines = [
        [point_along(a, b, curve, n / steps) for n in range(steps + 1)] if curve else [a, b]
        for a, b, _, _, curve in sides_of(layout)
    ]
    # The middle cell, or one of its corners, goes to the middle of the area.
    middle = Box.around(cell.center for cell in layout.cells).center
    cell = min(layout.cells, key=lambda cell: abs(cell.center[0] - middle[0]) + abs(cell.center[1] - middle[1]))
    x, y = dice.choice([cell.center, cell.corners[0]])
    x += (dice.random() < _OFF_AXIS) * (dice.below(UNIT) - UNIT // 2)
    y += dice.below(UNIT) - UNIT // 2
    shift = round(bounds.center[0] - x), round(bounds.center[1] - y)
    return list(shapely.transform(lines_through(lines), lambda points: np.rint(points + shift)))


def _connected(pieces: Pieces, opening: int, road: int, tolerance: float) -> tuple[Doorways, dict[int, Corner]] | None:
    """Merges pieces until doors join them all, and gives those doors. None if some stay out of reach."""
    for _ in range(_JOININGS):
        seams = seams_of(pieces, tolerance)
        doorways = Doorways(seams, pieces.centers, opening, road)
        doors = doorways.doors()
        ways = links_of(max(pieces.polygons) + 1, ((seams[door].left, seams[door].right) for door in doors))
        _, *cut_off = sorted(parts_of(ways, pieces.polygons), key=len, reverse=True)
        if not cut_off:
            return doorways, doors
        pieces.join_up(cut_off)
    return None


def _layout(pieces: Pieces, seams: Sequence[Seam], ways: dict[int, Corner]) -> Layout:
    """The pieces as cells, row by row from the top, with the room last."""
    edges: dict[int, list[Edge]] = {piece: [] for piece in (*pieces.polygons, OUTSIDE)}
    for seam in seams:
        edges[seam.left].append(seam.ends)
        edges[seam.right].append(seam.ends[::-1])
    top = max(pieces.centers[piece][1] for piece in pieces.polygons)
    rows = {piece: (top - pieces.centers[piece][1] + UNIT // 2) // UNIT for piece in pieces.polygons}
    if pieces.room is not None:
        rows[pieces.room] = max(rows.values()) + 1
    order = sorted(rows, key=lambda piece: (rows[piece], pieces.centers[piece]))
    return Layout(
        [Cell(rows[piece], pieces.centers[piece], corners_of(sorted(edges[piece]))) for piece in order],
        {seam.ends: Polyline(tuple(seam.points[1:-1])) for seam in seams if len(seam.points) > 2},
        {seams[side].ends: point for side, point in ways.items()},
    )


def fitted_mesh(name: str, site: Site, dice: Dice, opening: int, goal: Point | None = None) -> Mesh | None:
    """A mesh of the named grid, with a room near the `goal` if there is one. None if the cells are too large."""
    grid = GRIDS[name]
    road = min(grid.road, grid.fitted_road, opening - 2 * VERGE)
    try:
        area, disc, drawn, outline = _ground(site, opening, goal)
        area, drawn = copy(area), copy(drawn)  # they will be prepared, and then no two threads may share them
        pieces = Pieces(area, _grid_lines(grid, area, dice), opening, disc)
        found = _connected(pieces, opening, road, tolerance_for(area))
        if not found or len(pieces.polygons) < _FEWEST_CELLS:
            return None
        doorways, doors = found
        openings = {n: at for n, at in doorways.openings(drawn).items() if doorways.seams[n].left != pieces.room}
    except shapely.GEOSException:  # its overlays can fail where points nearly coincide, and another try will not
        return None
    if len({doorways.seams[n].left for n in openings}) < _FEWEST_OPENINGS:
        return None
    cells = packed(_layout(pieces, doorways.seams, doors | openings))
    return interned(Mesh(name, cells, road, opening, bool(disc), bool(outline), outline, site.canvas))
