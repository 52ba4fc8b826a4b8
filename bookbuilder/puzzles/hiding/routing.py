"""Makes a mesh of a mosaic, with a route that passes through every cell of its picture.

The route is made as long as it can be. A piece of the picture that it still misses, such as the tip of an ear, becomes
part of a cell that it does pass. So the shaded answer always has the whole outline.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import largest, polygons
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import distance
from bookbuilder.base.lines import length_of
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, Passage, packed
from bookbuilder.mesh.cutting import VERGE, Doorways, Edge, Pieces, Seam, seams_of, tolerance_for
from bookbuilder.mesh.fitting import layout_of
from bookbuilder.mesh.mesh import MOSAIC, Mesh
from bookbuilder.mesh.walks import downhill, flood, links_of, shortest_route
from bookbuilder.puzzles.hiding.framing import Setting, setting_of
from bookbuilder.puzzles.hiding.mosaic import Cutter
from bookbuilder.puzzles.hiding.parts import DOOR, posed
from bookbuilder.puzzles.hiding.scaling import scale_for
from bookbuilder.puzzles.hiding.silhouettes import Silhouette
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.recipe import Recipe

_ROAD = DOOR - 2 * VERGE
_STRAIGHT_WAY = 450  # the least width of the straight line from a center to a door, which the proof follows
_LUMP = 2.7 * UNIT * UNIT  # the area of a cell that draws the eye
_SHUT = 3  # times its area counts against a window with no door, since the ground has none like it
_RECUTS, _CELLS_TO_RECUT, _WELL_FILLED = 6, 260, 0.87  # the most tries at a part, and cells in them; a share
_DETOURS = 40  # tried for each piece of the picture
_LONGEST_DETOUR, _SETBACK = 8, 0.1  # its pieces; how often one is taken that is a piece shorter than what it replaces


class PictureRoute(NamedTuple):
    mesh: Mesh
    route: list[int]
    picture: frozenset[int]  # the route's other cells lead from one part to the next
    ends: tuple[End, End]
    lines: dict[Passage, float]  # for each door, the length of the cut or outline that it would break
    lumpiness: float  # the area by which its cells are too large or shut, against that of the picture. It is mostly 0


class _Pieces(Pieces):
    def _is_sliver(self, _piece: int) -> bool:
        """None is merged here, where it might be across the picture's edge."""
        return False


def _doors(seams: Sequence[Seam], pieces: Pieces) -> dict[int, Corner]:
    """The doorways, by their seams. Where a straight way is a little tight, a disc must be able to slide through."""
    doors = Doorways(seams, pieces.centers, DOOR, _ROAD).doors()
    for n, doorway in Doorways(seams, pieces.centers, _STRAIGHT_WAY, _STRAIGHT_WAY).doors().items():
        points, *two = seams[n]
        if n not in doors and distance(points[0], points[-1]) >= DOOR:
            both = pieces.polygons[two[0]].union(pieces.polygons[two[1]])
            hubs = [shapely.Point(point) for point in (doorway, *map(pieces.centers.__getitem__, two))]
            if any(shapely.dwithin(core, hubs, VERGE).all() for core in polygons(both.buffer(-DOOR / 2, 3))):
                doors[n] = doorway
    return doors


def _first_route(ways: list[list[int]], parts: list[set[int]], start: int, finish: int) -> list[int]:
    """The shortest way through each part in turn, which leaves a part where the next is nearest. Empty if none."""
    route, picture = [start], set[int]().union(*parts)

    def go_on(goals: Collection[int], through: Collection[int]) -> bool:
        free = {*through, *goals}.difference(route[:-1]).union(route[-1:])
        open_ways = [[other for other in around if other in free] for around in ways]
        steps = flood(open_ways, sorted(free.intersection(goals)))
        route.extend(downhill(open_ways, steps, here := route[-1])[1:])
        return steps[here] >= 0

    ground = set(range(len(ways))) - picture
    for part, following in pairwise(parts):
        within = [[other for other in around if other in part] for around in ways]
        inside = flood(within, route[-1:])
        near = flood([[other for other in around if other not in following] for around in ways], sorted(following))
        exits = [piece for piece in sorted(part) if inside[piece] >= 0 and near[piece] >= 0]
        if not exits:
            return []
        leaves = min(exits, key=lambda piece: (near[piece], -inside[piece]))
        if not (go_on([leaves], part) and go_on(following, ground)):
            return []
    return route if go_on([finish], parts[-1]) else []


def _lengthened(route: list[int], ways: list[list[int]], picture: set[int], dice: Dice) -> list[int]:
    """The route after many random detours through the pieces that it misses. Its steps outside the picture stay."""
    place, longest = {piece: n for n, piece in enumerate(route)}, route
    missed = sorted(picture - place.keys())
    for _ in range(_DETOURS * len(picture)):
        if not missed:
            break
        detour, posts = [dice.choice(missed)], list[int]()
        while len(posts) < 2 and len(detour) <= _LONGEST_DETOUR:
            onward = [one for one in ways[detour[-1]] if one in picture and one not in detour and one not in posts]
            if not onward:
                break
            if (piece := dice.choice(onward)) in place:
                posts.append(piece)
                detour.reverse()
            else:
                detour.append(piece)
        if len(posts) < 2:
            continue
        last, first = place[posts[0]], place[posts[1]]
        if first > last:
            first, last, detour = last, first, detour[::-1]
        dropped = route[first + 1 : last]
        if len(dropped) <= len(detour) + (dice.random() < _SETBACK) and picture.issuperset(dropped):
            route = route[: first + 1] + detour + route[last:]
            place = {piece: n for n, piece in enumerate(route)}
            missed = [piece for piece in missed if piece not in detour] + dropped
            longest = max(longest, route, key=len)
    return longest


def _filled_share(part: Polygon, cuts: list[LineString], posts: Sequence[BaseGeometry], dice: Dice) -> float:
    """The share of a part that a route could pass through, between the pieces that are nearest two posts."""
    pieces = _Pieces(part, cuts, DOOR, None)
    seams, shapes = seams_of(pieces, VERGE / 5), list(pieces.polygons.values())
    ways = links_of(len(shapes), dict.fromkeys(seams[n][1:] for n in _doors(seams, pieces)))
    start, finish = (int(shapely.distance(post, shapes).round().argmin()) for post in posts)
    if not (route := shortest_route(ways, start, finish)):
        return 0
    return sum(round(shapes[n].area) for n in _lengthened(route, ways, set(pieces.polygons), dice)) / round(part.area)


def _lines(setting: Setting, dice: Dice) -> list[LineString]:
    """The outline and all the cuts. A small part is cut several times over, until a route can fill it well."""
    cutter, lines = Cutter(setting, dice), list(map(LineString, shapely.get_rings(setting.parts)))
    start, finish = (shapely.Point(mouth[len(mouth) // 2]) for mouth in setting.mouths)
    for before, part, after in zip([start, *setting.parts], setting.parts, [*setting.parts[1:], finish]):
        tries, count = [], min(int(_CELLS_TO_RECUT * UNIT * UNIT / part.area / sqrt(len(setting.parts))), _RECUTS)
        for _ in range(max(count, 1)):
            cuts = (trial := cutter.copy()).divide(part, is_white=False)
            tries.append((_filled_share(part, cuts, (before, after), dice) if count > 1 else 1, trial, cuts))
            if tries[-1][0] > _WELL_FILLED:
                break
        _, cutter, cuts = max(tries, key=itemgetter(0))
        lines += cuts
    return lines + [cut for area in setting.ground for cut in cutter.divide(area, is_white=True)]


def _hosts(seams: Sequence[Seam], areas: dict[int, int], kept: Iterable[int], own: set[int]) -> dict[int, int]:
    """For each of some pieces, the one among them that is `kept` and takes it in: a small one, along a long seam."""
    hosts, areas = {piece: piece for piece in kept if piece in own}, dict(areas)
    borders = [(a, b, length_of(points)) for points, *two in seams if own.issuperset(two) for a, b in (two, two[::-1])]
    while borders := [border for border in borders if border[0] not in hosts]:
        if not (offers := [(length / areas[hosts[b]], a, hosts[b]) for a, b, length in borders if b in hosts]):
            break
        _, piece, host = max(offers)
        hosts[piece] = host
        areas[host] += areas[piece]
    return hosts


def _with_mouths(seams: list[Seam], mouths: list[list[Corner]]) -> list[Seam] | None:
    """The seams, with each mouth as one, and those two first. None if a mouth is not on the rim of one piece."""
    found = []
    for mouth in mouths:
        near = LineString(mouth).buffer(VERGE / 5)
        own = [seam for seam in seams if seam.right == OUTSIDE and near.contains(LineString(seam.points))]
        posts = {seam.points[0] for seam in own} ^ {seam.points[-1] for seam in own}
        if posts != {mouth[0], mouth[-1]} or len({seam.left for seam in own}) > 1:
            return None
        found.append(Seam(mouth, own[0].left, OUTSIDE))
        seams = [seam for seam in seams if seam not in own]
    return found + seams


def _doorway(mouth: Seam, seams: Sequence[Seam], center: Corner) -> Corner | None:
    """The point near the middle of a mouth with the clearest way from its cell's center, if that is clear enough."""
    walls = shapely.MultiLineString([seam.points for seam in seams if mouth.left in seam[1:] and seam != mouth])
    third = len(mouth.points) // 3
    ways = (
        (round(walls.distance(LineString([center, point]))), point) for point in mouth.points[third : -third or None]
    )
    clearance, point = max(ways)
    return point if 2 * clearance >= _STRAIGHT_WAY else None


def _between_hosts(seams: Sequence[Seam], hosts: dict[int, int]) -> list[Seam]:
    """The seams that are left once each piece has joined its host. A piece with none is an island."""
    seams = [Seam(points, hosts.get(left, OUTSIDE), hosts.get(right, OUTSIDE)) for points, left, right in seams]
    seams = [Seam(one.points[::-1], one.right, OUTSIDE) if one.left == OUTSIDE else one for one in seams]
    return [seam for seam in seams if seam.left != seam.right]


def _mesh(seams: Sequence[Seam], centers: dict[int, Corner], doors: dict[Edge, Corner]) -> Mesh | None:
    """The mesh with those doors, and any more that its larger cells allow. None if a mouth is pinched."""
    start, finish = (_doorway(mouth, seams, centers[mouth.left]) for mouth in seams[:2])
    if not (start and finish):
        return None
    doorways = Doorways(seams, centers, DOOR, _ROAD).doors() | {0: start, 1: finish}
    doorways |= {n: doors[seam.ends] for n, seam in enumerate(seams) if seam.ends in doors}
    return Mesh(MOSAIC, packed(layout_of(centers, None, seams, doorways)), _ROAD, DOOR)


def _lumpiness(areas: dict[int, int], hosts: dict[int, int], picture: set[int]) -> float:
    sizes = Counter[int]()
    for piece, area in areas.items():
        sizes[hosts.get(piece, OUTSIDE)] += area
    shut = _SHUT * sizes.pop(OUTSIDE, 0)
    return (shut + sum(max(size - _LUMP, 0) for size in sizes.values())) / sum(areas[piece] for piece in picture)


def _route_through(setting: Setting, dice: Dice) -> PictureRoute | None:
    """A setting as a mesh, with its route. None if these cuts leave no way from one mouth to the other."""
    area = largest(shapely.union_all(setting.parts + setting.ground))
    lines = _lines(setting, dice)
    pieces = _Pieces(area, lines, DOOR, None)
    if not (seams := _with_mouths(seams_of(pieces, tolerance_for(area)), setting.mouths)):
        return None
    inner = shapely.point_on_surface(list(pieces.polygons.values()))
    parts = [set(shapely.contains(part, inner).nonzero()[0].tolist()) for part in setting.parts]
    picture, areas = set[int]().union(*parts), {piece: round(one.area) + 1 for piece, one in pieces.polygons.items()}

    doors = {seams[n].ends: doorway for n, doorway in _doors(seams, pieces).items()}
    ways = links_of(len(areas), dict.fromkeys((seam.left, seam.right) for seam in seams if seam.ends in doors))
    if len(route := _first_route(ways, parts, seams[0].left, seams[1].left)) < 2:
        return None
    route = _lengthened(route, ways, picture, dice)

    # A white piece that no door leads to joins its neighbour too, or else is an island.
    missed = picture.difference(route)
    steps = flood([[other for other in around if other not in missed] for around in ways], route)
    reached = [piece for piece in areas if steps[piece] >= 0]
    hosts = _hosts(seams, areas, reached, picture) | _hosts(seams, areas, reached, areas.keys() - picture)
    doors = {one.ends: doors[one.ends] for one in seams if one.ends in doors and min(steps[n] for n in one[1:]) >= 0}
    seams, centers = _between_hosts(seams, hosts), {piece: pieces.centers[piece] for piece in reached}
    if not (mesh := _mesh(seams, centers, doors)):
        return None

    cell_at = {center: cell for cell, center in enumerate(mesh.centers)}
    side_at = {mesh.sides[side][:2]: side for side in mesh.rim}
    first, last = (End(cell_at[centers[mouth.left]], side_at[mouth.ends]) for mouth in seams[:2])
    cells = [cell_at[centers[piece]] for piece in route]
    shaded = frozenset(cell for cell, piece in zip(cells, route) if piece in picture)
    middles = shapely.points([mesh.middle(mesh.side_between[pair]) for pair in mesh.pairs])
    nearest = shapely.STRtree(lines).nearest(middles).tolist()
    lengths = {pair: round(lines[n].length) for pair, n in zip(mesh.pairs, nearest)}
    return PictureRoute(mesh, cells, shaded, (first, last), lengths, _lumpiness(areas, hosts, picture))


def picture_route(recipe: Recipe, silhouette: Silhouette, level: float | None, dice: Dice) -> PictureRoute | None:
    """One try at a mesh and a route for a picture, of a size to suit the level."""
    try:
        picture = posed(silhouette, dice)
        setting = setting_of(picture, *scale_for(recipe, picture, level), recipe.sideways, dice)
        return setting and _route_through(setting, dice)
    except shapely.GEOSException:  # its overlays can fail where points nearly coincide, and another try will not
        return None
