"""A maze as path data in its grid's units: all of its drawing that no page has a say in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.geometry import Box, Point, along, between, distance
from bookbuilder.layout import paths
from bookbuilder.layout.strokes import stroke, strokes, toward
from bookbuilder.layout.walls import arcs, area, wall_unit, walls
from bookbuilder.maze.grid import Passage
from bookbuilder.maze.maze import End, Maze
from bookbuilder.maze.outline import way_out
from bookbuilder.maze.tilings import UNIT

_FLIP = bytes.maketrans(b"\0\1", b"\1\0")


class Gate(NamedTuple):
    """Where the route meets open paper, or the middle of the room."""

    point: Point
    outward: Point | None
    clearance: float = 0  # in a room, the way to its nearest wall


class Weave(NamedTuple):
    """A woven maze is drawn as lanes: a wide dark stroke under a narrower one of the paper's color."""

    lane: float
    mouths: str  # the lanes' open ends
    bridges: str
    decks: str  # a little longer, so that no seam shows
    route_over: str


@dataclass(frozen=True)
class Figure:
    bounds: Box
    rim: list[Point]  # what markers must keep clear of
    cells: int
    narrowest: float
    walls: str  # or the middles of the lanes
    closed_walls: str  # with no openings; only if asked for
    wall_unit: int  # of those two, in the grid's units
    square_ends: bool
    start: Gate
    finish: Gate
    route: str
    picture: str = ""  # a hidden maze's route, as an area
    outline: str = ""
    floor: str = ""  # the cells as an area: white inside an outline, shaded under lanes
    gaps: str = ""  # the ways through an outline, as areas
    gap_walls: str = ""
    weave: Weave | None = None


def figure(maze: Maze, rounded: bool, closed: bool = False, route_share: float = 1) -> Figure:
    grid = maze.grid
    openings = [end.side for end in (maze.start, maze.finish) if end.side is not None]
    start, finish = _gate(maze, maze.start), _gate(maze, maze.finish)
    route = maze.solution
    rounding = 0.32 * grid.narrowest if rounded else 0
    solid = maze.doors.translate(_FLIP)
    opened = bytearray(solid)
    for side in openings:
        opened[side] = 0
    lines = _lanes(maze, rounded) if maze.tunnels else walls(grid, opened, rounding)
    rim = grid.rim_points + [p for loop in maze.outline for p in _dotted(loop)]
    gaps = [_gap(maze, side) for side in openings] if maze.outline and not maze.tunnels else []
    return Figure(
        bounds=Box.around([*rim, start.point, finish.point]) if maze.outline else grid.bounds,
        rim=rim,
        cells=len(grid),
        narrowest=grid.tiling.lane * UNIT if maze.tunnels else grid.narrowest,
        walls=lines,
        wall_unit=1 if maze.tunnels else wall_unit(grid, rounding),
        closed_walls="" if not closed else lines if maze.tunnels else walls(grid, solid, rounding),
        square_ends=not rounded and (grid.floor.tiling == "square" or (grid.tiling.polar and not maze.tunnels)),
        start=start,
        finish=finish,
        route=_route(maze, route, start, finish, route_share),
        picture=area(grid, set(route)) if maze.hides_picture else "",
        outline=" ".join(stroke([*loop, loop[0]], rounding=grid.bounds.height / 25) + " h" for loop in maze.outline),
        floor=area(grid, range(len(grid)), rounding) if bool(maze.outline) != bool(maze.tunnels) else "",
        gaps="".join(way for way, _ in gaps),
        gap_walls="".join(sides for _, sides in gaps),
        weave=_weave(maze, set(route[: int(len(route) * route_share)]), (start, finish)) if maze.tunnels else None,
    )


def _dotted(loop: tuple[Point, ...]) -> list[Point]:
    return [
        between(a, b, k / n)
        for a, b in pairwise([*loop, loop[0]])
        for n in [1 + int(distance(a, b) / 150)]
        for k in range(n)
    ]


def _gap_length(maze: Maze, side: int) -> float:
    a, b, _, _ = maze.grid.sides[side]
    return max(way_out(maze.outline, between(a, b, k / 6), maze.grid.normal(side)) for k in range(7)) + UNIT / 10


def _gap(maze: Maze, side: int) -> tuple[str, str]:
    """A way from an opening out through the outline, walled so that nobody walks round the maze."""
    (a, b, _, _), outward = maze.grid.sides[side], maze.grid.normal(side)
    length = _gap_length(maze, side) + UNIT / 5  # through the heaviest outline
    way = paths.polygon(
        [along(a, outward, -20), along(a, outward, length), along(b, outward, length), along(b, outward, -20)]
    )
    return way, "".join(paths.line(p, along(p, outward, way_out(maze.outline, p, outward))) for p in (a, b))


def _gate(maze: Maze, end: End) -> Gate:
    grid = maze.grid
    if end.side is None:
        center = grid.centers[end.cell]
        walls = (grid.middle(n) for n, side in enumerate(grid.sides) if side.other == end.cell)
        between_lanes = UNIT * (1 - grid.tiling.lane) / 2 if maze.tunnels else 0
        return Gate(center, None, min(distance(center, wall) for wall in walls) - between_lanes)
    outward = grid.normal(end.side)
    return Gate(along(grid.middle(end.side), outward, _gap_length(maze, end.side) if maze.outline else 0), outward)


def _ways(maze: Maze, steps: Iterable[Passage]) -> Iterator[tuple[int, list[Point]]]:
    """For each step, its first cell, and the points that a line from there passes on its way to the second."""
    centers = maze.grid.centers
    under = {ends: cell for a, cell, b in maze.tunnels for ends in ((a, b), (b, a))}
    for a, b in steps:
        yield a, [centers[under[a, b]], centers[b]] if (a, b) in under else _way(maze, a, b)


def _way(maze: Maze, a: int, b: int) -> list[Point]:
    grid = maze.grid
    here, there = grid.centers[a], grid.centers[b]
    if grid.room in (a, b):
        return [grid.middle(grid.side_between[a, b]), there]
    if grid.tiling.polar and not maze.tunnels and a and b and not grid.radius(here, there):
        inner, outer = (here, there) if a < b else (there, here)  # where a ring splits, step along it first
        turn = toward(outer, outer, 0, distance(inner, (0, 0)))
        return [turn, there] if distance(turn, inner) > 10 else [there]
    return [there]


def _mouth(maze: Maze, end: End, gate: Gate) -> list[Point]:
    """From an end's cell out to its gate."""
    through = [maze.grid.middle(end.side)] if maze.outline and not maze.tunnels and end.side is not None else []
    return [maze.grid.centers[end.cell], *through, gate.point]


def _route(maze: Maze, route: list[int], start: Gate, finish: Gate, share: float) -> str:
    grid = maze.grid
    route = route[: max(2, int(len(route) * share))]
    points = _mouth(maze, maze.start, start)[::-1]
    if maze.tunnels or grid.tiling.polar or grid.room is not None:
        for point in (p for _, way in _ways(maze, pairwise(route)) for p in way):
            if (
                grid.radius(points[-1], point)
                and grid.radius(*points[-2:])
                and _turns_back(points[-2], points[-1], point)
            ):
                points.pop()
            points.append(point)
    else:
        points += [grid.centers[cell] for cell in route[1:]]
    if share == 1 and finish.outward:
        points += _mouth(maze, maze.finish, finish)[1:]
    elif share == 1:  # stop short of what is drawn in the room
        points[-1] = between(points[-1], points[-2], 0.8 * finish.clearance / distance(*points[-2:]))
    return stroke(points, arcs(grid), UNIT * (0.42 if maze.tunnels else 0.5), pull=0.85)


def _turns_back(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) < 0


def _lanes(maze: Maze, rounded: bool) -> str:
    grid = maze.grid
    segments = [s for a, way in _ways(maze, maze.passages) for s in pairwise([grid.centers[a], *way])]
    # A third way out keeps the lane at each end from being rounded off its mouth.
    for end in (maze.start, maze.finish):
        if end.side is not None:
            center = grid.centers[end.cell]
            segments.append((center, between(center, grid.middle(end.side), 0.01)))
    return strokes(segments, arcs(grid), 0.42 * UNIT if rounded else 0)


def _weave(maze: Maze, route: set[int], gates: tuple[Gate, Gate]) -> Weave:
    grid = maze.grid
    lane = grid.tiling.lane * UNIT
    reach = lane * (0.92 if grid.floor.tiling == "hexagon" else 0.72)  # a slanting crossing is longer

    def span(cell: int, length: float) -> str:
        center = grid.centers[cell]
        ends = (grid.centers[n] for n in grid.neighbours[cell] if maze.doors[grid.side_between[cell, n]])
        one, two = (toward(center, p, length / distance(center, p), grid.radius(center, p)) for p in ends)
        return stroke([one, center, two], arcs(grid))

    cells = [tunnel.under for tunnel in maze.tunnels]
    decks = {cell: span(cell, reach + 25) for cell in cells}
    ends = zip((maze.start, maze.finish), gates)
    return Weave(
        lane,
        mouths="".join(paths.line(grid.centers[end.cell], gate.point) for end, gate in ends if gate.outward),
        bridges=" ".join(span(cell, reach) for cell in cells),
        decks=" ".join(decks.values()),
        route_over=" ".join(deck for cell, deck in decks.items() if cell in route),
    )
