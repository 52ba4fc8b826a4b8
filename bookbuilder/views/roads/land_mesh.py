"""Marks out a scene's land: the two clearings, plots for landmarks, and cells in what is left.

No wall of a cell is ever drawn, so they are plain Voronoi cells, cut only by the frame. Lengths are millimeters on a
Letter page until they are scaled to the mesh's units.
"""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from math import sqrt

import shapely
from shapely import Polygon

from bookbuilder.art.artwork import largest, opened
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, between, cosine_at, distance, heading
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Cell, Corner, Layout, Side, corner_at, edges, sides_of
from bookbuilder.mesh.fitting import spread_points
from bookbuilder.mesh.sites import enlarged
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views.roads.compositions import (
    HORIZON,
    ISLAND,
    LANDMARK,
    MAP,
    Composition,
    composition_for,
    free_corner,
    is_cramped,
)
from bookbuilder.views.roads.measures import LANDS, SPOUT
from bookbuilder.views.roads.winding import Plot, wound
from bookbuilder.views.scenic.land import CLEARING, Land, anywhere_in, bulge, in_units

_RELAXATIONS = 3  # rounds of evening out the cells
_LEAST_SIDE, _LONGEST_STEP = 0.3 * UNIT, 1.7 * UNIT  # of two cells that a road may join
_ROUND_END = 0.72 * UNIT  # no other center lies so near the cell at a mouth
_MOST_ARMS = 4  # of a fork
_MOST_LOST = 0.1  # of the cells, in corners that no road can reach

_MARGIN = 3.5  # from a clearing to the frame
_LANDMARK = 20  # the radius of the largest landmark's plot
_GREAT, _COMPASS, _LEAST_PLOT = 38, 18, 12  # radii: for a great landmark, for a compass rose, and the least for either
_OF_HEIGHT, _ROUND_GREAT = 0.34, 0.7  # the first is at most that share of the land's height, less so many bypasses
_CAPE, _BAY, _OFFSHORE = (22, 36), (9, 16), 14  # the sea in an island's corner, in its side, and to the middle of that
_WIDEST_BYPASS = 14  # round a plot; a wider road pushes the plot aside
_GIVES_WAY = 0.22  # how far a goal in the middle of a low land moves away, against its distance from the start
_APART = 0.72  # the least distance between the clearings, against the greatest
_LEVEL_ENOUGH = 0.55  # a cosine: a road must leave sideways, for the hero to look along it
_TRIES, _SPOTS = 40, 8  # places tried for a mouth; and for a plot, which takes the best


def _cells(centers: list[Corner], beyond: list[Corner], land: Land) -> list[Cell]:
    """The Voronoi cells of the centers. The points `beyond` take their share of the land, but get no cell."""
    frame = shapely.box(*land.box).buffer(UNIT, join_style="mitre")
    sites = shapely.multipoints(centers + beyond)
    every = shapely.get_parts(shapely.voronoi_polygons(sites, extend_to=frame, ordered=True))
    polygons = shapely.orient_polygons(shapely.clip_by_rect(every[: len(centers)], *frame.bounds))
    points, owners = shapely.get_coordinates(polygons, return_index=True)
    corners: list[dict[Corner, None]] = [{} for _ in centers]
    for (x, y), owner in zip(points.round().astype(int).tolist(), owners.tolist()):
        corners[owner][x, y] = None
    return [Cell(_row(center, land), center, tuple(own)) for center, own in zip(centers, corners)]


def _row(center: Corner, land: Land) -> int:
    return (land.height - center[1]) // UNIT


def _from_mouths(mouths: Sequence[Corner], land: Land, step: float) -> list[Corner]:
    """The points that lie one `step` from each mouth, toward the middle of its clearing."""
    pairs = zip(mouths, land.clearings)
    return [corner_at(between(mouth, middle, step / distance(mouth, middle))) for mouth, middle in pairs]


def _close(ways: list[list[int]], a: int, b: int) -> None:
    ways[a].remove(b)
    ways[b].remove(a)


def _thin_out(ways: list[list[int]], sides: list[Side]) -> None:
    """Closes the earlier sides of any cell where too many ways meet, but never a neighbour's only way."""
    for _, _, a, b, _ in sides:
        fewer, more = sorted((len(ways[a]), len(ways[b])))
        if b in ways[a] and more > _MOST_ARMS and fewer > 1:
            _close(ways, a, b)


def _layout(area: Polygon, land: Land, mouths: Sequence[Corner], dice: Dice) -> Layout | None:
    """The cells of an area. One lies before each mouth, with one way on, so that no fork is made at a clearing."""
    ahead, behind = _from_mouths(mouths, land, -UNIT / 2), _from_mouths(mouths, land, UNIT / 2)
    spread = map(corner_at, spread_points(area, dice, _RELAXATIONS).tolist())
    centers = [p for p in spread if all(distance(p, end) > _ROUND_END for end in ahead + behind)] + ahead
    centers.sort(key=lambda center: (_row(center, land), center))
    cells = _cells(centers, behind, land)
    sides = sorted((side for side in sides_of(Layout(cells)) if side.other != OUTSIDE), key=lambda side: side.width)
    doors = {side: corner_at(between(centers[side.cell], centers[side.other], 0.5)) for side in sides}
    in_area = compress(sides, shapely.contains_xy(area, list(doors.values())))
    wide = ((side.cell, side.other) for side in in_area if side.width > _LEAST_SIDE)
    ways = links_of(len(cells), ((a, b) for a, b in wide if distance(centers[a], centers[b]) < _LONGEST_STEP))
    first, last = ends = [centers.index(center) for center in ahead]
    for cell, mouth in zip(ends, mouths):
        for other in sorted(ways[cell], key=lambda other: cosine_at(centers[cell], mouth, centers[other]))[1:]:
            _close(ways, cell, other)
    _thin_out(ways, sides)
    steps = flood(ways, [first])
    if steps[last] < 0 or steps.count(-1) > _MOST_LOST * len(cells):
        return None
    doorways = {side[:2]: doors[side] for side in sides if steps[side.cell] >= 0 and side.other in ways[side.cell]}
    inner = {ends for side in sides for ends in ((side.a, side.b), (side.b, side.a))}
    for cell, mouth in zip(ends, mouths):
        if not (rim := [edge for edge in edges(cells[cell].corners) if edge not in inner]):
            return None
        doorways[min(rim, key=lambda edge: distance(between(edge[0], edge[1], 0.5), mouth))] = mouth
    return Layout([cell for cell, step in zip(cells, steps) if step >= 0], {}, doorways)


def _clearing_middles(room: Box, ends: str, composition: Composition, dice: Dice) -> tuple[Point, Point]:
    """The middles of the two clearings. A reader looks for the start at the top or on the left."""
    (left, bottom, right, top), (x, y) = room, room.center
    if ends == "corners":
        return (left, top), (right, bottom)
    corners = [(left, top), (right, top), (left, bottom), (right, bottom)]
    if ends == "center":
        start = dice.choice(corners)  # a low land has no room for a road between them, unless the goal gives way
        return start, (x + (x - start[0]) * _GIVES_WAY * (room.height < 4 * CLEARING), y)
    has_sides = room.height > 4 * CLEARING and composition != LANDMARK  # there they would crowd the landmark
    sides = [(x, top), (x, bottom), (left, y), (right, y)] if has_sides else []
    start = dice.choice([corners[0], *corners[:3], *sides[::2]])
    least = _APART * distance(room[:2], room[2:])
    return start, dice.choice([place for place in corners + sides if distance(start, place) > least])


def _mouth(place: Point, other: Point, box: Box, fixed: list[Plot], road: float, dice: Dice) -> Point | None:
    """A point where a road can leave the clearing at `place`, clear of the frame, the `other` one and the plots."""
    inner = box.inset(_MARGIN + 0.8 * road + 4)
    for _ in range(_TRIES):
        way = heading(dice.random())
        ahead = along(place, way, (reach := CLEARING * bulge(way) + SPOUT) + road)
        is_free = inner.overlaps(Box.at(ahead, 0)) and distance(ahead, other) > CLEARING + SPOUT + road
        is_free &= all(distance(ahead, at) > radius + road for at, radius, _ in fixed)
        if abs(way[0]) > _LEVEL_ENOUGH and is_free:
            return along(place, way, reach)
    return None


def _plots(box: Box, taken: list[Plot], radii: list[float], bypass: float, dice: Dice) -> list[Plot]:
    """Plots of those radii that find room, spread out, each against the frame or with room for a road all round."""
    plots: list[Plot] = []
    for radius in radii:
        room, spots = box.inset(radius + _MARGIN / 2), []
        for _ in range(_SPOTS):
            x, y = anywhere_in(room, dice)
            x = room.left if x < room.left + bypass else room.right if x > room.right - bypass else x
            y = room.bottom if y < room.bottom + bypass else room.top if y > room.top - bypass else y
            spots.append((min(distance((x, y), at) - size for at, size, _ in taken + plots) - radius, (x, y)))
        if (best := max(spots))[0] > bypass:
            plots.append(Plot(best[1], radius))
    return plots


def _fixed_plots(composition: Composition, box: Box, taken: list[Plot], bypass: float, dice: Dice) -> list[Plot]:
    """The ground that a composition needs: for its great landmark, for its compass rose, or for bays of the sea."""

    def fitted(at: Point, most: float, gap: float) -> Plot:
        return Plot(at, min(most, *(distance(at, other) - size - gap for other, size, _ in taken)), is_fixed=True)

    clearings, (x, y) = (taken[0].center, taken[1].center), box.center
    if composition == MAP:
        plots = [fitted(free_corner(box.inset(_COMPASS), clearings), _COMPASS, 0)]
    elif composition == LANDMARK:
        most = min(_GREAT, _OF_HEIGHT * box.height - _ROUND_GREAT * bypass)
        plots = [fitted((x, y), most, bypass)]
        if plots[0].radius < _LEAST_PLOT:  # the goal is there
            plots = [fitted(free_corner(box.inset(most), clearings), most, 0)]
    elif composition == ISLAND:
        share, (left, bottom, right, top) = sqrt(min(box.height / box.width, 1)), box.inset(-_OFFSHORE)
        side = dice.choice([(left, y), (right, y), (x, bottom), (x, top)])
        plots = [fitted(at, share * dice.between(*_CAPE), bypass) for at in box.corners]
        plots.append(fitted(side, _OFFSHORE + dice.between(*_BAY), bypass))
    else:
        plots = []
    return [plot for plot in plots if plot.radius >= _LEAST_PLOT]


def land_mesh(recipe: Recipe, cells: float, road: float, props: list[float], dice: Dice) -> LaidMesh | None:
    """A mesh of about so many cells for a `road` so wide. Some plots of the radii `props` are kept free."""
    shown = composition_for(recipe)
    composition = HORIZON if is_cramped(recipe) else shown  # that shapes the land
    whole = Box(0, 0, *LANDS[recipe.proportions])
    box = whole.inset(composition.shore, 0)
    start, finish = _clearing_middles(box.inset(CLEARING + _MARGIN), recipe.ends, composition, dice)
    bypass, taken = min(1.6 * road, _WIDEST_BYPASS), [Plot(start, CLEARING + 1), Plot(finish, CLEARING + 1)]
    fixed = _fixed_plots(composition, box, taken, bypass, dice)
    first, last = _mouth(start, finish, box, fixed, road, dice), _mouth(finish, start, box, fixed, road, dice)
    if not (first and last):
        return None
    taken += (Plot(first, road), Plot(last, road))
    count = 0 if composition == LANDMARK else (box.height > 150) + (dice.below(2) + 1 if composition == HORIZON else 1)
    landmarks = [_LANDMARK - 1.5 * n for n in range(count)]
    inland = box.inset(bypass * (composition == ISLAND))  # the sea would take a plot at its edge
    plots = fixed + _plots(inland, taken + fixed, landmarks + props, bypass, dice)
    # A road runs through the middle of its cells, so they reach past it into what it must keep out of.
    holes = [shapely.Point(at).buffer(radius - 0.4 * road, 4) for at, radius, _ in plots]
    holes += [shapely.Point(at).buffer(CLEARING + 3 - 0.2 * road, 6) for at in (start, finish)]
    area = shapely.box(*box.inset(_MARGIN - 0.25 * road)).difference(shapely.union_all(holes))
    area = largest(opened(area, 0.55 * road))
    scale = UNIT * sqrt(cells / area.area)
    land = Land(*in_units(whole[2:], scale), in_units(start, scale), in_units(finish, scale), round(CLEARING * scale))
    land = shown._replace(shore=composition.shore).of_land(land)
    mouths = [in_units(first, scale), in_units(last, scale)]
    if not (layout := _layout(largest(enlarged(area, scale)), land, mouths, dice)):
        return None
    mesh = land.mesh("organic", layout, road * scale)
    starts, finishes = (tuple(End(mesh.sides[n].cell, n) for n in mesh.rim if mesh.middle(n) == at) for at in mouths)
    scaled = [Plot(in_units(at, scale), round(size * scale), is_fixed) for at, size, is_fixed in plots]
    last_step = partial(wound, plots=scaled, target=recipe.target or 1)
    return LaidMesh(mesh, starts, finishes, last_step=last_step, takes_room=False)
