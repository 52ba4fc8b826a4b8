"""Proves a bare maze from its mesh alone: every wall is whole, every way is clear, and only an answer has routes."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

from bookbuilder.base.geometry import Box
from bookbuilder.base.lines import Arc
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import AMPLE_OPENING, OUTSIDE, UNIT, way_out
from bookbuilder.mesh.mesh import MOSAIC, Mesh
from bookbuilder.proof.ink.printed import Faults, Printed, center, halfway, middle, passage_of, picture_reach, threshold
from bookbuilder.proof.ink.tones import IN_A_PUZZLE, PAPER, ROUTE, WALL, Disc, Tones, Wall, Way
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import End
from bookbuilder.views import Proving
from bookbuilder.views.bare.road_ink import RoadInk

_SHARES = (0.15, 0.32, 0.5, 0.68, 0.85)  # along a wall; its very ends may be rounded off
_LEEWAY = 0.12  # of the narrowest opening: rounding bends a wall by half that at the first share
_STUB = 0.2 * UNIT  # a shorter wall need not be drawn
_PAST_RIM = 0.3 * UNIT  # how far a way across an outer wall goes on
_PAST_OPENING = 0.5  # points: a puzzle's arrow starts twice as far out, but an answer's hardly further
_ROUTE_LEEWAY = 0.16 * UNIT
_ACROSS_CELL = 0.36 * UNIT  # to either side of a route: the line that it must cross between two doors
# A slanting line can leave an edge for a pixel and touch it again.
_STROKE = re.compile(b"%c(?:.?%c)*" % (WALL, WALL))


def _straight(a: complex, b: complex, leeway: float) -> Wall:
    run = b - a
    return Wall([a + run * share for share in _SHARES], [run * (1j * leeway / abs(run))] * len(_SHARES))


def _is_crossed(mesh: Mesh, side: int, point: complex, tones: Tones) -> bool:
    """Whether a way through that point of a side meets ink, as it must however a wall is bent or rounded."""
    cell, other = mesh.sides[side][2:4]
    beyond = point + complex(*mesh.normal(side)) * _PAST_RIM if other == OUTSIDE else center(mesh, other)
    return WALL in tones.along([center(mesh, cell), point, beyond])


def _widens(maze: Maze, opening: int, side: int, point: complex) -> bool:
    """Whether a narrow opening may take in that point of the next side, as no other wall meets their corner."""
    sides = maze.mesh.sides
    return any(
        abs(point - complex(*corner)) < AMPLE_OPENING - sides[opening].width
        and all(maze.doors[n] for n, other in enumerate(sides) if corner in other[:2] and other.other != OUTSIDE)
        for corner in {*sides[opening][:2]} & {*sides[side][:2]}
    )


def _missing_walls(maze: Maze, openings: list[End], tones: Tones) -> Iterator[complex]:
    """A point on each wall that is missing or broken."""
    mesh, opened = maze.mesh, {end.side for end in openings if end.side is not None}
    leeway, may_stray = _LEEWAY * mesh.narrowest, mesh.is_fitted or mesh.flow != "never"
    for number, side in enumerate(mesh.sides):
        if number in opened and mesh.is_stepped:  # the way through the outline has a wall on each hand
            for corner in side[:2]:
                if out := complex(*mesh.normal(number)) * way_out(mesh.outline, corner, mesh.normal(number)):
                    wall = _straight(complex(*corner), complex(*corner) + out, leeway)
                    yield from (wall.points[n] for n in tones.gaps(wall)[:1])
        if number in opened or maze.doors[number]:
            continue
        wall = _straight(complex(*side.a), complex(*side.b), leeway)
        if side.curve:
            wall = Wall([complex(*side.curve.at(side.a, side.b, share)) for share in _SHARES], wall.leeway)
        missed = [wall.points[n] for n in tones.gaps(wall)]
        if missed and may_stray:
            missed = [p for p in missed if side.width > _STUB and not _is_crossed(mesh, number, p, tones)]
        if missed and mesh.is_fitted and side.other == OUTSIDE:
            missed = [p for p in missed if not any(_widens(maze, opening, number, p) for opening in opened)]
        if missed:
            yield missed[len(missed) // 2]


def _to_door(mesh: Mesh, cell: int, side: int) -> list[complex]:
    """The line from a center to a door. Where a ring splits, it steps along the ring, to meet the door squarely."""
    hub, door = center(mesh, cell), middle(mesh, side)
    if isinstance(arc := mesh.sides[side].curve, Arc) and mesh.centers[cell] != arc.center:
        return [hub, complex(*arc.onto(mesh.middle(side), mesh.centers[cell])), door]
    return [hub, door]


def _ways_between_walls(maze: Maze, openings: list[End], further: float) -> Iterator[Way]:
    """Each passage from center to center, so that a wall anywhere across a passage is met."""
    mesh = maze.mesh
    centers = [complex(*point) for point in mesh.centers]
    for number, (cell, other) in compress(enumerate(mesh.parted), maze.doors):
        if other == mesh.room:
            door = middle(mesh, number)
            depth = min(UNIT / 4, abs(door - centers[other]) - picture_reach(mesh, other))
            yield Way(cell, other, [*_to_door(mesh, cell, number), door + complex(*mesh.normal(number)) * depth])
        elif mesh.pivots or mesh.grid == MOSAIC or number in mesh.crooked:
            yield Way(cell, other, [*_to_door(mesh, cell, number), centers[other]])
        else:
            yield Way(cell, other, (centers[cell], centers[other]))
    for cell, side in openings:
        if side is not None:
            yield Way(cell, OUTSIDE, [*_to_door(mesh, cell, side), threshold(maze, side, further)])


def _stray(way: Way, seen: bytes, on_route: set[int]) -> int:
    """The first pixel of route where there should be none, or -1."""
    clear_here, clear_there = way.cell not in on_route, way.other not in on_route and not way.tunnel
    if clear_here and clear_there:
        return seen.find(ROUTE)
    # The route may fill its own cells to their sides, and may cross the bridge over a tunnel.
    hub, end = way.points[:2] if clear_here else way.points[:-3:-1]
    own = abs(end - hub) / sum(abs(b - a) for a, b in pairwise(way.points))  # one cell may be far the larger
    tip = int(len(seen) * (min(own / 3, 0.2) if len(way.points) == 3 else 0.2)) + 1
    if clear_here:
        return seen.find(ROUTE, 0, tip)
    return seen.find(ROUTE, -tip) if clear_there else -1


def _point_along(points: Sequence[complex], share: float) -> complex:
    """The point at that share of a line, measured by steps across and down, as pixels are counted."""
    steps = [(a, b, abs((b - a).real) + abs((b - a).imag)) for a, b in pairwise(points)]
    left = share * sum(length for _, _, length in steps)
    for a, b, length in steps:
        if left < length:
            return a + (b - a) * (left / length)
        left -= length
    return points[-1]


def _gaps_in_route(
    printed: Printed, route: list[int], ends: Sequence[End], tones: Tones, inked: Sequence[Disc]
) -> list[complex]:
    """Where a route is missing as it enters, crosses or leaves a cell. The `inked` places may hide it."""
    maze, mesh, under = printed.puzzle.maze, printed.puzzle.mesh, printed.puzzle.maze.bridges

    def door(cell: int, other: int | End) -> complex:
        hub = center(mesh, cell)
        if isinstance(other, End):
            out = threshold(maze, other.side or 0) - hub
            return hub + out * min(1, UNIT / 2 / abs(out))
        if (cell, other) in under:
            return (hub + 3 * halfway(mesh, cell, under[cell, other])) / 4
        if (side := mesh.side_between.get((cell, other))) is None:  # stairs
            return hub
        return halfway(mesh, cell, other) if printed.as_roads and side not in mesh.crooked else middle(mesh, side)

    def is_hidden(p: complex, further: float = 0) -> bool:
        return any(abs(p - disc.middle) <= disc.radius + further for disc in inked)

    doors, gaps = [threshold(maze, side) for _, side in ends if side is not None], []
    walk: list[int | End] = [ends[0], *route, ends[1]]
    for before, cell, after in zip(walk, route, walk[2:]):
        if cell == mesh.room:  # the route stops short of its middle
            continue
        hub, enters, leaves = center(mesh, cell), door(cell, before), door(cell, after)
        doors += (enters, leaves)
        bend, chord = (enters + 2 * hub + leaves) / 4, leaves - enters
        if not (is_hidden(bend) or tones.near(bend, _ROUTE_LEEWAY, ROUTE) or tones.near(hub, _ROUTE_LEEWAY, ROUTE)):
            gaps.append(bend)
        elif abs(chord) > _ROUTE_LEEWAY and not is_hidden(bend, _ACROSS_CELL):
            across = 1j * chord / abs(chord) * _ACROSS_CELL  # a route that is cut in a bend still comes near it
            gaps += [] if ROUTE in tones.line(bend - across, bend + across) else [bend]
    gaps += (p for p in dict.fromkeys(doors) if not (is_hidden(p) or tones.near(p, _ROUTE_LEEWAY, ROUTE)))
    return list(dict.fromkeys(gaps))


def _check(printed: Printed, route: list[int], tones: Tones, inked: Sequence[Disc], faults: Faults) -> None:
    """Proves a maze. `route` is its first, or empty for a puzzle. Ink belongs in the way at the `inked` places."""
    puzzle, openings = printed.puzzle, [] if printed.closed else list(printed.puzzle.ends)
    further = 0 if printed.answer else _PAST_OPENING / printed.at.scale
    routes, under = [route, *map(solution, puzzle.by_pair[1:])] if route else [], puzzle.maze.bridges
    # A route is drawn straight across the bridges that it passes under.
    on_route = {under[step] for cells in routes for step in pairwise(cells) if step in under}
    on_route.update(*routes, [OUTSIDE] if route else [])
    if printed.as_roads:
        roads = RoadInk(puzzle, openings, tones)
        faults.add("wall-missing", roads.gaps(on_route))
        ways = roads.ways(further)
    else:
        faults.add("wall-missing", _missing_walls(puzzle.maze, openings, tones))
        ways = _ways_between_walls(puzzle.maze, openings, further)

    tones.clear(inked)
    blocked, strays = {}, {}
    for way in ways:
        seen = tones.along(way.points)
        if seen.count(PAPER) == len(seen):
            continue
        strokes = [stroke.start() for stroke in _STROKE.finditer(seen)]
        if len(strokes) > (1 if way.tunnel else 0):
            blocked[passage_of(way.cell, way.other)] = _point_along(way.points, strokes[0] / len(seen))
        is_covered = printed.as_roads and way.cell in on_route  # an arm may be shorter than the route is wide
        if not is_covered and (stray := _stray(way, seen, on_route)) >= 0:
            strays[passage_of(way.cell, way.other)] = _point_along(way.points, stray / len(seen))
    faults.block(blocked)
    faults.add("route-astray" if route else "route-shown", strays.values())
    for cells, ends in zip(routes, puzzle.end_pairs):
        faults.add("route-missing", _gaps_in_route(printed, cells, ends, tones, inked))


def _area(mesh: Mesh) -> Box:
    return Box.around([*mesh.bounds.corners, *(point for loop in mesh.outline for point in loop)]).inset(-0.7 * UNIT)


PROVING = Proving(_area, IN_A_PUZZLE, _check)
