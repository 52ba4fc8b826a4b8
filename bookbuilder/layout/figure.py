"""A maze as path data in its grid's units: all of its drawing that no page has a say in."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, pairwise
from operator import itemgetter
from typing import NamedTuple

from bookbuilder.geometry import Box, Point, along, between, distance
from bookbuilder.layout import paths
from bookbuilder.layout.strokes import stroke, strokes, toward
from bookbuilder.maze.grid import Floor, Grid, grid_of
from bookbuilder.maze.maze import End, Maze
from bookbuilder.maze.tilings import UNIT

_FLIP = bytes.maketrans(b"\0\1", b"\1\0")
_RUN = re.compile(b"\1+")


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
    ends = [end for end in (maze.start, maze.finish) if end.side is not None]
    start, finish = _gate(maze, maze.start), _gate(maze, maze.finish)
    route = maze.solution
    rounding = 0.32 * grid.narrowest if rounded else 0
    solid = maze.doors.translate(_FLIP)
    opened = bytearray(solid)
    for end in ends:
        opened[end.side or 0] = 0
    walls = _lanes(maze, rounded) if maze.tunnels else _walls(grid, opened, rounding)
    rim = grid.rim_points + [p for loop in maze.outline for p in _dotted(loop)]
    gaps = [_gap(maze, end.side or 0) for end in ends] if maze.outline else []
    return Figure(
        bounds=Box.around([*rim, start.point, finish.point]) if maze.outline else grid.bounds,
        rim=rim,
        cells=len(grid),
        narrowest=grid.tiling.lane * UNIT if maze.tunnels else grid.narrowest,
        walls=walls,
        closed_walls="" if not closed else walls if maze.tunnels else _walls(grid, solid, rounding),
        square_ends=not rounded
        and (grid.floor.tiling == "square" or (grid.tiling.polar and not maze.tunnels)),
        start=start,
        finish=finish,
        route=_route(maze, route, start, finish, route_share),
        picture=_area(grid, set(route)) if maze.hides_picture else "",
        outline=" ".join(
            stroke([*loop, loop[0]], rounding=grid.bounds.height / 25) + " h" for loop in maze.outline
        ),
        floor=_area(grid, range(len(grid)), rounding) if bool(maze.outline) != bool(maze.tunnels) else "",
        gaps="".join(area for area, _ in gaps),
        gap_walls="".join(sides for _, sides in gaps),
        weave=_weave(maze, set(route[: int(len(route) * route_share)]), (start, finish))
        if maze.tunnels
        else None,
    )


def _dotted(loop: tuple[Point, ...]) -> list[Point]:
    return [
        between(a, b, k / n)
        for a, b in pairwise([*loop, loop[0]])
        for n in [1 + int(distance(a, b) / 150)]
        for k in range(n)
    ]


@lru_cache(maxsize=12)
def _ruled(floor: Floor) -> tuple[Callable[[bytes], tuple[int, ...]], list[Point], list[Point]]:
    """A square grid's sides line by line, with a break between lines: how to reorder them, and their two ends."""
    sides = grid_of(floor).sides
    spans = [(min(side.a, side.b), max(side.a, side.b), number) for number, side in enumerate(sides)]
    spans.sort(key=lambda span: (0, *span[0]) if span[0][0] == span[1][0] else (1, *span[0][::-1]))
    ruled = spans[:1]
    for last, span in pairwise(spans):
        follows = last[1] == span[0] and (last[0][0] == span[1][0] or last[0][1] == span[1][1])
        ruled += [span] if follows else [(span[0], span[0], len(sides)), span]
    return itemgetter(*(span[2] for span in ruled)), [span[0] for span in ruled], [span[1] for span in ruled]


def _walls(grid: Grid, solid: bytes | bytearray, rounding: float) -> str:
    if grid.floor.tiling != "square":
        return strokes([side[:2] for side in compress(grid.sides, solid)], grid.radius, rounding)
    # Most books are of squares, whose walls merge into long lines at little cost.
    reorder, starts, ends = _ruled(grid.floor)
    runs = [
        (starts[run.start()], ends[run.end() - 1])
        for run in _RUN.finditer(bytes(reorder(bytes(solid) + b"\0")))
    ]
    if rounding:
        return strokes(runs, rounding=rounding)
    return " ".join([f"{x0} {y0} m {x1} {y1} l" for (x0, y0), (x1, y1) in runs])


def _area(grid: Grid, cells: Collection[int], rounding: float = 0) -> str:
    onward: dict[Point, list[Point]] = {}
    for a, b, cell, other in grid.sides:
        if (cell in cells) != (other in cells):
            onward.setdefault(a if cell in cells else b, []).append(b if cell in cells else a)
    loops = []
    for first in onward:
        while onward[first]:
            loop = [first, onward[first].pop()]
            while loop[-1] != first:
                loop.append(onward[loop[-1]].pop())
            loops.append(stroke(loop, grid.radius, rounding / 2) + " h")
    return " ".join(loops)


def _to_outline(maze: Maze, p: Point, outward: Point) -> float:
    """How far a ray goes before it leaves the outline."""
    hits = []
    for loop in maze.outline:
        sideways = [(x - p[0]) * outward[1] - (y - p[1]) * outward[0] for x, y in loop]
        for i, (a, b) in enumerate(pairwise([loop[-1], *loop])):
            if (sideways[i - 1] > 0) != (sideways[i] > 0):
                x, y = between(a, b, sideways[i - 1] / (sideways[i - 1] - sideways[i]))
                hits.append((x - p[0]) * outward[0] + (y - p[1]) * outward[1])
    ahead = sorted(hit for hit in hits if hit > 0)
    return ahead[0] if len(ahead) % 2 else 0


def _gap_length(maze: Maze, side: int) -> float:
    a, b, _, _ = maze.grid.sides[side]
    return max(_to_outline(maze, between(a, b, k / 6), maze.grid.normal(side)) for k in range(7)) + UNIT / 10


def _gap(maze: Maze, side: int) -> tuple[str, str]:
    """A way from an opening out through the outline, walled so that nobody walks round the maze."""
    (a, b, _, _), outward = maze.grid.sides[side], maze.grid.normal(side)
    if maze.tunnels:
        return "", ""
    length = _gap_length(maze, side)
    area = paths.polygon(
        [along(a, outward, -20), along(a, outward, length), along(b, outward, length), along(b, outward, -20)]
    )
    return area, "".join(paths.line(p, along(p, outward, _to_outline(maze, p, outward))) for p in (a, b))


def _gate(maze: Maze, end: End) -> Gate:
    grid = maze.grid
    if end.side is None:
        center = grid.centers[end.cell]
        walls = (grid.middle(n) for n, side in enumerate(grid.sides) if side.other == end.cell)
        return Gate(center, None, min(distance(center, wall) for wall in walls))
    outward = grid.normal(end.side)
    return Gate(
        along(grid.middle(end.side), outward, _gap_length(maze, end.side) if maze.outline else 0), outward
    )


def _way(maze: Maze, a: int, b: int) -> list[Point]:
    """The points that a line from one cell's center passes on its way to the next one's."""
    grid = maze.grid
    here, there = grid.centers[a], grid.centers[b]
    side = grid.side_between.get((a, b))
    if side is None:  # a tunnel
        return [
            next(grid.centers[under] for one, under, other in maze.tunnels if {one, other} == {a, b}),
            there,
        ]
    if grid.room in (a, b):
        return [grid.middle(side), there]
    if grid.tiling.polar and not maze.tunnels and a and b and not grid.radius(here, there):
        inner, outer = (here, there) if a < b else (there, here)  # where a ring splits, step along it first
        turn = toward(outer, outer, 0, distance(inner, (0, 0)))
        return [turn, there] if distance(turn, inner) > 10 else [there]
    return [there]


def _route(maze: Maze, route: list[int], start: Gate, finish: Gate, share: float) -> str:
    grid = maze.grid
    route = route[: max(2, int(len(route) * share))]
    points = [start.point, grid.centers[route[0]]]
    if maze.tunnels or grid.tiling.polar or grid.room is not None:
        for point in (p for a, b in pairwise(route) for p in _way(maze, a, b)):
            if (
                grid.radius(points[-1], point)
                and grid.radius(*points[-2:])
                and _turns_back(*points[-2:], point)
            ):
                points.pop()
            points.append(point)
    else:
        points += [grid.centers[cell] for cell in route[1:]]
    if share == 1 and finish.outward:
        points.append(finish.point)
    elif share == 1:  # stop short of what is drawn in the room
        points[-1] = between(points[-1], points[-2], 0.8 * finish.clearance / distance(*points[-2:]))
    return stroke(points, grid.radius, UNIT * (0.42 if maze.tunnels else 0.5), pull=0.85)


def _turns_back(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) < 0


def _lanes(maze: Maze, rounded: bool) -> str:
    grid = maze.grid
    segments = [s for a, b in maze.passages for s in pairwise([grid.centers[a], *_way(maze, a, b)])]
    # A third way out keeps the lane at each end from being rounded off its mouth.
    for end in (maze.start, maze.finish):
        if end.side is not None:
            center = grid.centers[end.cell]
            segments.append((center, between(center, grid.middle(end.side), 0.01)))
    return strokes(segments, grid.radius, 0.42 * UNIT if rounded else 0)


def _weave(maze: Maze, route: set[int], gates: tuple[Gate, Gate]) -> Weave:
    grid = maze.grid
    lane = grid.tiling.lane * UNIT
    reach = lane * (0.92 if grid.floor.tiling == "hexagon" else 0.72)  # a slanting crossing is longer

    def span(cell: int, length: float) -> str:
        center = grid.centers[cell]
        ends = (grid.centers[n] for n in grid.neighbours[cell] if maze.doors[grid.side_between[cell, n]])
        one, two = (toward(center, p, length / distance(center, p), grid.radius(center, p)) for p in ends)
        return stroke([one, center, two], grid.radius)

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
