"""A drill's road as paths, at any width."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import Point, along, direction, distance, turn_at
from bookbuilder.base.lines import cubics_through, on_cubic
from bookbuilder.diagrams.style import SEAM
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.roads.clearings import clearing_rim
from bookbuilder.views.roads.drills.cells import Drill
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.ways import Ray, Ways, dotted, points_on

_INTO_CLEARING = 0.25 * UNIT  # how far the road runs on past its mouth
_FINE = 12  # points from a center to a doorway, where a curve is measured
_STRAIGHT = 0.05  # a sine: a smaller turn is only the rounding of a straight line
_SPAN, _UNDER = 0.85, 1.02  # in road widths: half the length of a bridge, and of the road that it hides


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


class _Curve:
    """A smooth line as fine steps, which knows where it crosses itself."""

    def __init__(self, points: list[Point]) -> None:
        self.fine = [on_cubic(cubic, n / _FINE) for cubic in cubics_through(points) for n in range(_FINE)] + points[-1:]
        self.gone = [0, *accumulate(distance(a, b) for a, b in pairwise(self.fine))]
        last = {point: n for n, point in enumerate(points)}
        # How far along it each crossing is: on the way under, and on the way over.
        passes = ((n, last[point]) for n, point in enumerate(points) if last[point] != n)
        self.crossings = [(self.gone[_FINE * under], self.gone[_FINE * over]) for under, over in passes]

    def part(self, start: float, end: float) -> list[Point]:
        """Its points between two distances along it."""
        first, last = bisect_right(self.gone, start), bisect_left(self.gone, end)
        before = along(self.fine[first], direction(*self.fine[first - 1 : first + 1]), start - self.gone[first])
        after = along(self.fine[last], direction(*self.fine[last - 1 : last + 1]), end - self.gone[last])
        return [before, *self.fine[first + 1 : last - 1], after]

    def bridges(self, reach: float) -> PathData:
        return paths.lines(self.part(over - reach, over + reach) for _, over in self.crossings)

    def in_sight(self, hidden: float) -> Iterator[list[Point]]:
        """Its parts from each bridge that it goes under to the next."""
        cuts = [0, *(under + side * hidden for under, _ in self.crossings for side in (-1, 1)), self.gone[-1]]
        return map(self.part, cuts[::2], cuts[1::2])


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
    curve = _Curve(points)
    decks = curve.bridges(_SPAN * width + SEAM)
    return ways._replace(
        runs=tuple((*run[:-1:3], run[-1]) for run in curve.in_sight(_UNDER * width)),
        bridges=curve.bridges(_SPAN * width),
        decks=decks,
        route_over=decks if taken == points else PathData(),
    )
