"""A drill's road as paths, at any width. Where it crosses itself it is open both ways, with no bridge."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import Point, along, direction, distance, turn_at
from bookbuilder.base.lines import cubics_through, on_cubic
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.roads.clearings import clearing_rim
from bookbuilder.views.roads.drills.cells import Drill
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.ways import Ray, Ways, dotted, points_on

_INTO_CLEARING = 0.25 * UNIT  # how far the road runs on past its mouth
_FINE = 4  # points from a center to a doorway, where a curve is measured
_STRAIGHT = 0.05  # a sine: a smaller turn is only the rounding of a straight line


def _points(puzzle: Puzzle, route: list[int], mouths: tuple[Ray, Ray]) -> list[Point]:
    """The doorways and centers along a route, from within the first clearing."""
    way_in, way_out = ([along(*mouth, -_INTO_CLEARING), mouth.point] for mouth in mouths)
    inner = (point for step in pairwise(route) for point in points_on(puzzle, *step)[1:])
    return [*way_in, puzzle.mesh.centers[route[0]], *inner, *way_out[::-1] * (route[-1] == puzzle.finish.cell)]


def _corners(points: list[Point]) -> list[Point]:
    threes = zip(points, points[1:], points[2:])
    turning = (b for a, b, c in threes if abs(turn_at(a, b, c)) > _STRAIGHT * distance(a, b) * distance(b, c))
    return [points[0], *turning, points[-1]]


def _path(points: list[Point], drill: Drill) -> PathData:
    return paths.line(*_corners(points)) if drill.is_sharp else paths.cubics([cubics_through(points)])


def _runs(points: list[Point]) -> Iterator[tuple[Point, ...]]:
    """A smooth line as fine steps, in pieces that end where it crosses itself."""
    cubics, times = cubics_through(points), Counter(points)
    stops = [0, *(n for n, point in enumerate(points) if times[point] > 1), len(cubics)]
    for first, last in pairwise(stops):
        yield *(on_cubic(cubic, n / _FINE) for cubic in cubics[first:last] for n in range(_FINE)), points[last]


def drill_ways(puzzle: Puzzle, drill: Drill, route: list[int], width: float) -> Ways:
    """The road of a drill, so many units wide. `route` is its solution, or the first part of that."""
    mesh, land = puzzle.mesh, land_of(puzzle.mesh)
    doors = [mesh.middle(side or 0) for _, side in puzzle.ends]
    start, finish = (Ray(door, direction(middle, door)) for middle, door in zip(land.clearings, doors))
    points, taken = (_points(puzzle, cells, (start, finish)) for cells in (solution(puzzle), route))
    rims = [clearing_rim(land, middle, mouth, width) for middle, mouth in zip(land.clearings, (start, finish))]
    ways = Ways(
        land=land,
        width=width,
        middles=_path(points, drill),
        clearings=paths.cubics(rims, "h"),
        mouths=(start, finish),
        rims=tuple(map(dotted, rims)),
        route=_path(taken, drill),
    )
    if drill.is_sharp:
        return ways._replace(runs=tuple(pairwise(_corners(points))), join="miter")
    return ways._replace(runs=tuple(_runs(points)))
