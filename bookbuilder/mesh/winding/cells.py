"""The cells of a scene. No wall of theirs is ever drawn, so they are plain Voronoi cells, cut only by the frame."""

from collections.abc import Sequence
from itertools import compress

import shapely
from shapely import Polygon

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import between, cosine_at, distance
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Cell, Corner, Layout, Side, corner_at, edges, sides_of
from bookbuilder.mesh.fitting.dividing import spread_points
from bookbuilder.mesh.land import Land
from bookbuilder.mesh.walks import flood, links_of

_RELAXATIONS = 3
_LEAST_SIDE, _LONGEST_STEP, _ROUND_END = 0.3 * UNIT, 1.7 * UNIT, 0.72 * UNIT
_MOST_ARMS = 4
_MOST_LOST = 0.1  # of the cells, in corners that no road can reach


def _cells(centers: list[Corner], beyond: list[Corner], land: Land) -> list[Cell]:
    """The cells of the points `beyond` are left out."""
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
    """So far from each toward the middle of its clearing."""
    pairs = zip(mouths, land.clearings)
    return [corner_at(between(mouth, middle, step / distance(mouth, middle))) for mouth, middle in pairs]


def _ways(area: Polygon, centers: list[Corner], doors: dict[Side, Corner]) -> list[list[int]]:
    """For each cell, those that a road could lead to."""
    in_area = compress(doors.items(), shapely.contains_xy(area, list(doors.values())))
    passages = (
        (side.cell, side.other)
        for side, door in in_area
        if side.width > _LEAST_SIDE and 2 * distance(door, centers[side.cell]) < _LONGEST_STEP
    )
    return links_of(len(centers), passages)


def _close(ways: list[list[int]], a: int, b: int) -> None:
    ways[a].remove(b)
    ways[b].remove(a)


def _thin_out(ways: list[list[int]], sides: list[Side]) -> None:
    """Where too many meet, the earlier sides are closed, unless one is a cell's only way."""
    for _, _, a, b, _ in sides:
        fewer, more = sorted((len(ways[a]), len(ways[b])))
        if b in ways[a] and more > _MOST_ARMS and fewer > 1:
            _close(ways, a, b)


def scene_cells(area: Polygon, land: Land, mouths: Sequence[Corner], dice: Dice) -> Layout | None:
    """A cell lies before each mouth, with one way on, so that no fork is made at a clearing."""
    ahead, behind = _from_mouths(mouths, land, -UNIT / 2), _from_mouths(mouths, land, UNIT / 2)
    spread = map(corner_at, spread_points(area, dice, _RELAXATIONS).tolist())
    centers = [p for p in spread if all(distance(p, end) > _ROUND_END for end in ahead + behind)] + ahead
    centers.sort(key=lambda center: (_row(center, land), center))
    cells = _cells(centers, behind, land)
    sides = sorted((side for side in sides_of(Layout(cells)) if side.other != OUTSIDE), key=lambda side: side.width)
    doors = {side: corner_at(between(centers[side.cell], centers[side.other], 0.5)) for side in sides}
    ways = _ways(area, centers, doors)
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
