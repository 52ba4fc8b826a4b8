"""The roads of scenes, measured on the curves that are printed."""

import math
from itertools import pairwise

import pytest
import shapely
from graphs import links, steps_from
from making import made
from routes import false_trails, reach

from bookbuilder.base.lines import cubics_through, on_cubic
from bookbuilder.edition.records import is_sound, puzzle_of, record_of
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.rating import rating_of
from bookbuilder.views.roads.placing import road_lines
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.stubs import stub_from

CASES = {
    "beginner": {"difficulty": 1},
    "beginner with a bridge": {"difficulty": 1, "weave": True, "algorithm": "wilson"},
    "easy eller": {"difficulty": 2, "algorithm": "eller"},
    "easy with loops": {"difficulty": 2, "loops": 1},
    "medium to the center": {"difficulty": 3, "ends": "center", "algorithm": "prim"},
    "medium with bridges": {"difficulty": 3, "weave": True},
    "hard": {"difficulty": 4},
    "hard eller, two to a page": {"difficulty": 4, "algorithm": "eller", "per_page": 2},
}


@pytest.fixture(scope="module", params=CASES.values(), ids=CASES)
def case(request):
    return request.param, made(7, scene="farm", **request.param)


def walked_effort(puzzle):
    """The documented model, by its definition: every order of trying a fork's ways, with its chance."""
    at, ways = puzzle.mesh.centers, links(puzzle.passages)

    def depth_and_unseen(cell, came):
        below = [depth_and_unseen(other, cell) for other in ways[cell] if other != came]
        depth = 1 + max((deep for deep, _ in below), default=0)
        return depth, (depth > 3) + sum(unseen for _, unseen in below)

    def wasted(options, onward, goal):
        nearest = min(options, key=lambda cell: math.dist(at[cell], at[goal]))
        return sum(
            (0.25 / len(options) + 0.75 * (cell == nearest))
            * (cost + wasted({other: n for other, n in options.items() if other != cell}, onward, goal))
            for cell, cost in options.items()
            if cell != onward
        )

    def effort(route):
        total = len(route)
        for cell, onward in pairwise(route):
            branches = {other: depth_and_unseen(other, cell)[1] for other in ways[cell] if other not in route}
            total += wasted({onward: 0} | {other: n for other, n in branches.items() if n}, onward, route[-1])
        return total

    return min(effort(solution(puzzle)), effort(solution(puzzle)[::-1]))


def test_the_rating_and_the_route_hold_for_the_roads_as_they_lie(case):
    keys, puzzle = case
    level, cells = keys["difficulty"], len(puzzle.mesh)
    assert abs(puzzle.rating - level) <= 0.1
    assert len(steps_from(puzzle.start.cell, puzzle.passages)) == cells
    assert (len(puzzle.passages) >= cells) == ("loops" in keys)
    assert bool(puzzle.maze.tunnels) == ("weave" in keys)
    if "loops" not in keys:
        assert rating_of(walked_effort(puzzle)) == pytest.approx(puzzle.rating, abs=0.01)
    assert sum(len(links(puzzle.passages)[cell]) > 2 for cell in solution(puzzle)) >= 3
    assert level < 2 or reach(puzzle) >= 0.8
    assert level < 3 or (false_trails(puzzle) >= 2 * level - 5 and len(solution(puzzle)) <= cells / 2)


def test_roads_have_no_kinks_and_pass_through_every_cell(case):
    _, puzzle = case
    drawn = road_lines(puzzle, solution(puzzle))
    for run in drawn.runs:
        for a, b, c in zip(run, run[1:], run[2:]):
            area = abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
            sides = math.dist(a, b) * math.dist(b, c) * math.dist(a, c)
            assert sides > 4 * area * drawn.width / 2, "the inner edge of a tighter bend would come to a point"
    middles = shapely.MultiLineString(drawn.runs)
    assert shapely.distance(middles, shapely.points(puzzle.mesh.centers)).max() < 1


def test_roads_that_pass_leave_ground_between_them(case):
    _, puzzle = case
    mesh, drawn = puzzle.mesh, road_lines(puzzle, solution(puzzle))
    roads = shapely.MultiLineString(drawn.runs).buffer(drawn.width / 2 + drawn.edge)
    paved = shapely.union_all([roads, *(shapely.Polygon(rim).buffer(drawn.edge) for rim in drawn.rims)])
    # Had any two come within a quarter of a road, widening them would close a ring of ground.
    rings = len(puzzle.passages) - len(mesh) + 1 + len(puzzle.maze.tunnels)
    widened = paved.buffer(drawn.width / 8)
    assert sum(shapely.Polygon(hole).area > drawn.width**2 / 20 for hole in widened.interiors) == rings
    assert shapely.box(*land_of(mesh).box).buffer(-1.5 * land_of(mesh).millimeter).contains(paved)


def test_a_scene_comes_back_from_its_record(case):
    _, puzzle = case
    assert is_sound(back := puzzle_of(record_of("recipe", 0, puzzle)))
    assert back == puzzle and back.mesh.land


def test_which_scene_it_is_does_not_decide_the_maze():
    own = {"ground": "snow", "start": "fox"}
    first, *others = (made(3, scene=scene, difficulty=1) for scene in ("sea", "space", ["city", "farm"], own))
    assert others == [first] * 3
    assert first != made(3, difficulty=1)


def test_the_ends_move_about_and_stay_far_apart():
    lands = [land_of(made(seed, scene="farm", difficulty=1).mesh) for seed in range(10)]
    places = [[(round(2 * x / land.width), round(2 * y / land.height)) for x, y in land.clearings] for land in lands]
    assert len({tuple(pair) for pair in places}) >= 6
    assert all(math.dist(*land.clearings) > 0.6 * land.width for land in lands)


def test_a_spline_passes_its_points_with_no_corner():
    points = [(0, 0), (10, 3), (14, 12), (9, 20), (-6, 21)]
    curves = cubics_through(points)
    assert [curve[0] for curve in curves] + [curves[-1][3]] == points
    for before, after in pairwise(curves):
        (a, b), (c, d) = (on_cubic(before, 0.999), before[3]), (after[0], on_cubic(after, 0.001))
        assert math.atan2(b[1] - a[1], b[0] - a[0]) == pytest.approx(math.atan2(d[1] - c[1], d[0] - c[0]), abs=0.01)


@pytest.mark.parametrize("order", [1, -1])
def test_a_stub_is_followed_whichever_way_its_cells_list_their_neighbours(order):
    ways = [[1], [0, 2], [1, 3], [2, 4, 5], [3], [3]]
    assert stub_from([each[::order] for each in ways], 0, 3) == ([0, 1, 2], 3)
