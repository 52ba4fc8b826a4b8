"""Follows the paths of a maze of walls or roads, for ink across them and for a route where there should be none."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bookbuilder.base.geometry import Box
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.proof.ink.faults import Faults
from bookbuilder.proof.ink.places import center, halfway, middle, passage_of, threshold
from bookbuilder.proof.ink.printed import Printed
from bookbuilder.proof.ink.roads import RoadInk
from bookbuilder.proof.ink.tones import IN_A_PUZZLE, PAPER, ROUTE, WALL, Disc, Tones, Way
from bookbuilder.proof.ink.walls import missing_walls, ways_between_walls
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views import Proving

_PAST_OPENING = 0.5  # points: a puzzle's arrow starts twice as far out, but an answer's hardly further
_ROUTE_LEEWAY = 0.16 * UNIT
# A slanting line can leave an edge for a pixel and touch it again.
_STROKE = re.compile(b"%c(?:.?%c)*" % (WALL, WALL))


def check_paths(printed: Printed, route: list[int], tones: Tones, inked: Sequence[Disc], faults: Faults) -> None:
    """`route` is empty for a puzzle. Ink belongs in the way at the `inked` places."""
    puzzle = printed.puzzle
    openings = [] if printed.closed else list(puzzle.ends)
    further = 0 if printed.answer else _PAST_OPENING / printed.at.scale
    on_route = {*route, *_bridges_over(puzzle, route), OUTSIDE} if route else set()
    if printed.as_roads:
        roads = RoadInk(puzzle, openings, further, tones)
        faults.add("wall-missing", roads.gaps(on_route))
        ways = roads.ways()
    else:
        faults.add("wall-missing", missing_walls(puzzle.maze, openings, tones))
        ways = ways_between_walls(puzzle.maze, openings, further)

    tones.clear(inked)
    blocked, strays = _ink_on(ways, tones, on_route, printed.as_roads)
    faults.block(blocked)
    faults.add("route-astray" if route else "route-shown", strays.values())
    if route:
        faults.add("route-missing", _gaps_in_route(printed, route, tones, inked))


def _bridges_over(puzzle: Puzzle, route: list[int]) -> set[int]:
    """The route is drawn straight across those that it passes under."""
    steps = {passage_of(*step) for step in pairwise(route)}
    return {under for a, under, b in puzzle.maze.tunnels if passage_of(a, b) in steps}


def _ink_on(
    ways: Iterable[Way], tones: Tones, on_route: set[int], as_roads: bool
) -> tuple[dict[Passage, complex], dict[Passage, complex]]:
    """Where a wall crosses each passage, and where a route strays into it."""
    blocked, strays = {}, {}
    for way in ways:
        seen = tones.along(way.points)
        if seen.count(PAPER) == len(seen):
            continue
        passage = passage_of(way.cell, way.other)
        strokes = [stroke.start() for stroke in _STROKE.finditer(seen)]
        if len(strokes) > (1 if way.tunnel else 0):
            blocked[passage] = _point_along(way.points, strokes[0] / len(seen))
        if as_roads and way.cell in on_route:  # an arm that branches off may be shorter than the route is wide
            continue
        if (stray := _stray(way, seen, on_route)) >= 0:
            strays[passage] = _point_along(way.points, stray / len(seen))
    return blocked, strays


def _stray(way: Way, seen: bytes, on_route: set[int]) -> int:
    """The first pixel of route where there should be none, or -1."""
    clear_here, clear_there = way.cell not in on_route, way.other not in on_route and not way.tunnel
    if clear_here and clear_there:
        return seen.find(ROUTE)
    # The route may fill its own cells to their sides, and may cross the bridge over a tunnel.
    tip = len(seen) // 5 + 1
    if clear_here:
        return seen.find(ROUTE, 0, tip)
    return seen.find(ROUTE, -tip) if clear_there else -1


def _point_along(points: Sequence[complex], share: float) -> complex:
    """By steps across and down, as pixels are counted."""
    steps = [(a, b, abs((b - a).real) + abs((b - a).imag)) for a, b in pairwise(points)]
    left = share * sum(length for _, _, length in steps)
    for a, b, length in steps:
        if left < length:
            return a + (b - a) * (left / length)
        left -= length
    return points[-1]


def _gaps_in_route(printed: Printed, route: list[int], tones: Tones, inked: Sequence[Disc]) -> list[complex]:
    return [
        station[0]
        for station in _stations(printed, route)
        if all(abs(station[0] - disc.middle) > disc.radius for disc in inked)
        and not any(tones.near(point, _ROUTE_LEEWAY, ROUTE) for point in station)
    ]


def _stations(printed: Printed, route: list[int]) -> list[tuple[complex, ...]]:
    """Where the route enters, crosses and leaves each cell. It passes near one of each station's points."""
    puzzle, maze, mesh = printed.puzzle, printed.puzzle.maze, printed.puzzle.mesh
    under = {passage_of(a, b): cell for a, cell, b in maze.tunnels}

    def door(cell: int, other: int) -> complex:
        if (bridge := under.get(passage_of(cell, other))) is not None:
            return (center(mesh, cell) + 3 * halfway(mesh, cell, bridge)) / 4
        if (cell, other) not in mesh.side_between:  # stairs
            return center(mesh, cell)
        if printed.as_roads and mesh.side_between[cell, other] not in mesh.crooked:
            return halfway(mesh, cell, other)
        return middle(mesh, mesh.side_between[cell, other])

    # A room has no opening, and the route stops short of its middle.
    outside = {cell: threshold(maze, side) for cell, side in (puzzle.start, puzzle.finish) if side is not None}
    stations: list[tuple[complex, ...]] = [(p,) for p in outside.values()]
    for before, cell, after in zip([OUTSIDE, *route], route, [*route[1:], OUTSIDE]):
        if cell != mesh.room:
            hub = center(mesh, cell)
            enters, leaves = (
                _toward(hub, outside[cell], UNIT / 2) if other == OUTSIDE else door(cell, other)
                for other in (before, after)
            )
            stations += [(enters,), ((enters + 2 * hub + leaves) / 4, hub), (leaves,)]
    return list(dict.fromkeys(stations))


def _toward(start: complex, end: complex, most: float) -> complex:
    return start + (end - start) * min(1, most / abs(end - start))


def _area(mesh: Mesh) -> Box:
    outline = (point for loop in mesh.outline for point in loop)
    return Box.around([*mesh.bounds.corners, *outline]).inset(-0.7 * UNIT)


PROVING = Proving(_area, IN_A_PUZZLE, check_paths)
