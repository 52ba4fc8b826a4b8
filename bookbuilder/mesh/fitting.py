"""Makes a mesh of any grid that fills a site to its edge. It needs shapely and numpy, so it is imported late.

The site's body is made one piece, with a way through every neck and a place for the room. The grid's lines then cut it
into pieces, which are merged until all can be reached by ways that are nowhere pinched. The contour and organic grids
have no lines of their own, so theirs are drawn here.
"""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import combinations
from math import ceil, fsum, sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPoint, Point, Polygon, multipoints
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import largest, lines_through, polygons, strands, widest_radius
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, clamped, heading
from bookbuilder.base.lines import Polyline, point_along
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Cell, Corner, Layout, Outline, corner_at, corners_of, packed, sides_of
from bookbuilder.mesh.cutting import VERGE, Doorways, Edge, Pieces, Seam, seams_of, tolerance_for
from bookbuilder.mesh.grids import GRIDS, Grid
from bookbuilder.mesh.mesh import Mesh, interned
from bookbuilder.mesh.sites import Site
from bookbuilder.mesh.walks import links_of, parts_of

_NECK = 0.66  # half a neck's least width, in openings: it needs some to spare, since cells meet it at any angle
_SURELY_WIDE = 1.02  # times that width, for a bar
_LEAST_PART, _LEAST_SHARE = 1.6 * UNIT * UNIT, 0.025  # a smaller part is not worth changing the outline for

_LEAST_ROOM = 0.66 * UNIT  # its radius
_SMALL_ROOM, _LARGE_ROOM = 0.07, 0.1  # its radius at least and at most, against the area's longer and shorter side
_OFF_CENTER, _BULGING = 0.5, 0.8  # what counts against a place, beside the share of the maze that it cuts off

_CURVE_STEPS = (3, 16)  # the fewest and most that a curved side is cut into
_OFF_AXIS = 0.25  # how often a grid is not laid evenly about the area's upright axis
_JOININGS = 8  # rounds of joining up the pieces that are cut off
_FEWEST_CELLS, _FEWEST_OPENINGS = 4, 2

# For the contour grid, and for the organic one.
_BAND_DEPTH, _CELL_LENGTH = 0.88 * UNIT, 1.22 * UNIT
_UNEVEN = 0.4  # of a cell's length: two bands in step could be staggered all the way round, and have no door
_THINNEST = 0.38 * UNIT  # half the width of the least that is left inside a band
_OVERSHOOT = 6  # so that a cut surely meets the line that it ends on
_RELAXATIONS, _STRETCHINGS = 5, 12  # rounds of evening out Voronoi cells, and of lengthening their short sides
_NO_SIDE, _GOOD_SIDE = 0.3 * UNIT, 0.66 * UNIT  # a shorter side shrinks to a point; one between is stretched

Points = NDArray[np.float64]


def contour_lines(area: Polygon, dice: Dice) -> list[LineString]:
    """Peels off one band after another, and cuts each across into cells."""
    lines, tolerance = list[LineString](), tolerance_for(area)
    outer: BaseGeometry = area
    while not outer.is_empty:
        inner = outer.buffer(-_BAND_DEPTH - _THINNEST, 12).buffer(_THINNEST, 12).simplify(tolerance)
        lines += map(LineString, shapely.get_rings(polygons(inner)))
        middles: list[Point] = []  # of the band's cells
        for ring in shapely.get_rings(polygons(outer.buffer(-_THINNEST + UNIT / 30))):
            count, first = max(1, round(ring.length / _CELL_LENGTH)), dice.random()
            shares = [(first + n + _UNEVEN * dice.random()) / count % 1 for n in range(count)]
            middles.extend(shapely.line_interpolate_point(ring, shares, normalized=True))
        if len(middles) > 1:
            cells = shapely.voronoi_polygons(MultiPoint(middles), extend_to=area.envelope.buffer(UNIT))
            cuts = shapely.union_all(shapely.boundary(shapely.get_parts(cells)), grid_size=1)
            lines += strands(cuts.intersection(outer.difference(inner).buffer(_OVERSHOOT, 1)))
        outer = inner
    return lines


def _sorted_unique(points: Points) -> Points:
    """The points in order, each once. They are sorted far more quickly as complex numbers than as rows."""
    return np.unique(points.view(complex)).view(float).reshape(-1, 2)


def _scattered(area: BaseGeometry, dice: Dice) -> Points:
    """A random point in each square of a tilted grid, which is nearer to even than chance alone."""
    bounds, (cos, sin) = Box(*area.bounds), heading(dice.random())
    reach = ceil((bounds.width + bounds.height) / UNIT / 2)
    places = range(-reach, reach)
    square = np.array([(x + dice.random(), y + dice.random()) for x in places for y in places]) * UNIT
    points = np.rint(square[:, :1] * (cos, sin) + square[:, 1:] * (-sin, cos) + bounds.center)
    return _sorted_unique(points[shapely.contains_xy(area, points)])


def _relaxed(points: Points, area: BaseGeometry) -> Points:
    """Moves each point to the middle of its Voronoi cell and a little beyond, which settles them sooner."""
    cells = shapely.get_parts(shapely.voronoi_polygons(multipoints(points), extend_to=area, ordered=True))
    at_edge = ~shapely.contains_properly(area, cells)
    cells[at_edge] = shapely.intersection(cells[at_edge], area)
    kept = ~shapely.is_empty(cells)
    middles = shapely.get_coordinates(shapely.centroid(cells[kept]))
    return _sorted_unique(np.rint(middles + (middles - points[kept]) / 2))


def _fit_for_doors(sides: Points) -> Points:
    """Shrinks away or stretches the short sides of Voronoi cells, of which a third would be too short for a door."""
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
    """Points about one unit apart, in no order that the eye can see."""
    rough = area.simplify(UNIT / 15)
    shapely.prepare(rough)
    points = _scattered(rough, dice)
    for _ in range(relaxations * (len(points) > 2)):
        points = _relaxed(points, rough)
    return points


def organic_lines(area: Polygon, dice: Dice) -> list[LineString]:
    if len(points := spread_points(area, dice)) < 3:
        return []
    sides = shapely.voronoi_polygons(multipoints(points), extend_to=area.envelope.buffer(UNIT), only_edges=True)
    return list(lines_through(_fit_for_doors(shapely.get_coordinates(sides).reshape(-1, 2, 2)).tolist()))


def one_piece(body: BaseGeometry, outlined: BaseGeometry, opening: int) -> Polygon:
    """Joins a body's parts, and widens its necks, by the shortest bars that cross nothing that is to be drawn."""
    radius, least = _NECK * opening, max(_LEAST_PART, _LEAST_SHARE * body.area)
    # For each part that deserves cells, the area where a path's middle can run.
    cores = [core for core in polygons(body.buffer(-radius)) if core.buffer(radius).area >= least]
    groups, joined = list(range(len(cores))), body
    bars = [(shapely.shortest_line(cores[a], cores[b]), a, b) for a, b in combinations(groups, 2)]
    for bar, a, b in sorted(bars, key=lambda each: each[0].length):
        if groups[a] != groups[b] and bar.intersection(outlined).difference(body).length < radius:
            groups = [groups[a] if group == groups[b] else group for group in groups]
            joined = joined.union(bar.buffer(_SURELY_WIDE * radius))
    return largest(joined)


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
    area = one_piece(site.body, site.outlined, opening)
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


def layout_of(centers: dict[int, Corner], room: int | None, seams: Sequence[Seam], ways: dict[int, Corner]) -> Layout:
    """The pieces that have those centers as cells, row by row from the top, with the room last."""
    edges: dict[int, list[Edge]] = {piece: [] for piece in (*centers, OUTSIDE)}
    for seam in seams:
        edges[seam.left].append(seam.ends)
        edges[seam.right].append(seam.ends[::-1])
    top = max(centers[piece][1] for piece in centers)
    rows = {piece: (top - centers[piece][1] + UNIT // 2) // UNIT for piece in centers}
    if room is not None:
        rows[room] = max(rows.values()) + 1
    order = sorted(rows, key=lambda piece: (rows[piece], centers[piece]))
    return Layout(
        [Cell(rows[piece], centers[piece], corners_of(sorted(edges[piece]))) for piece in order],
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
    centers = {piece: pieces.centers[piece] for piece in pieces.polygons}
    cells = packed(layout_of(centers, pieces.room, doorways.seams, doors | openings))
    return interned(Mesh(name, cells, road, opening, bool(disc), bool(outline), outline, site.canvas))
