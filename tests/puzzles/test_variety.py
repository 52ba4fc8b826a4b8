import math
from itertools import permutations

import pytest
from graphs import dead_ends, is_spanning_tree, links, steps_from
from making import made

from bookbuilder import BadInput
from bookbuilder.puzzles.kinds import solution

GRIDS = ["square", "hexagon", "triangle", "circle", "octagon"]


@pytest.mark.parametrize("grid", GRIDS)
def test_suggested_ends_are_openings_well_apart_that_vary(grid):
    mazes = [made(seed, grid=grid, size=12) for seed in range(12)]
    for puzzle in mazes:
        start, finish = (puzzle.mesh.sides[end.side] for end in (puzzle.start, puzzle.finish))
        assert (start.cell, start.other, finish.cell, finish.other) == (puzzle.start.cell, -1, puzzle.finish.cell, -1)
        assert math.dist(start.a, finish.a) > 0.7 * puzzle.mesh.bounds.height
    assert len({puzzle.start for puzzle in mazes}) > 3


def test_corners():
    puzzle = made(1, size="7x9", ends="corners")
    assert (solution(puzzle)[0], solution(puzzle)[-1]) == (0, 62)


@pytest.mark.parametrize("loops", [0, 0.3, 1])
@pytest.mark.parametrize("keys", [{"size": "9x9"}, {"difficulty": "easy"}, {"difficulty": "medium"}], ids=str)
def test_longest_is_the_longest_route_between_openings_that_are_well_apart(keys, loops):
    for seed in range(4):
        puzzle = made(seed, ends="longest", algorithm=["wilson", "backtracker"][seed % 2], loops=loops, **keys)
        mesh = puzzle.mesh
        half = math.hypot(mesh.bounds.width, mesh.bounds.height) / 2
        doors = [(mesh.sides[side].cell, mesh.normal(side)) for side in mesh.rim]
        steps = {cell: steps_from(cell, puzzle.passages) for cell, _ in doors}
        apart = [
            (a, b)
            for (a, one), (b, other) in permutations(doors, 2)
            if one != other and math.dist(mesh.centers[a], mesh.centers[b]) >= half
        ]
        assert (puzzle.start.cell, puzzle.finish.cell) in apart
        assert len(solution(puzzle)) == 1 + max(steps[a][b] for a, b in apart)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("ends", ["edges", "corners", "longest"])
def test_a_child_cannot_step_round_from_start_to_finish(grid, ends):
    for seed in range(10):
        puzzle = made(seed, grid=grid, ends=ends, difficulty=["beginner", "easy"][seed % 2])
        start, finish = (puzzle.mesh.middle(end.side) for end in (puzzle.start, puzzle.finish))
        assert math.dist(start, finish) > 0.6 * min(puzzle.mesh.bounds.width, puzzle.mesh.bounds.height)


def test_a_few_triangles_with_no_level_side_still_have_ends():
    puzzle = made(1, grid="triangle", size="2x1")
    assert (puzzle.start.cell, puzzle.finish.cell) == (0, 1)


@pytest.mark.parametrize("size", range(4, 13))
def test_a_room_among_octagons_is_never_one_of_the_small_squares(size):
    mesh = made(1, grid="octagon", ends="center", size=f"{size}x{size + 1}").mesh
    assert mesh.clearance(mesh.room) > 480


@pytest.mark.parametrize(
    "keys",
    [
        *({"grid": grid} for grid in GRIDS),
        {"algorithm": "division"},
        {"shape": "heart"},
        {"grid": "organic"},
        {"grid": "cairo"},
    ],
    ids=str,
)
def test_center_is_a_room_with_one_door(keys):
    puzzle = made(1, ends="center", difficulty="hard", **keys)
    assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert puzzle.mesh.clearance(puzzle.finish.cell) > 700
    assert len(links(puzzle.passages)[puzzle.finish.cell]) == 1
    assert (
        math.dist(puzzle.mesh.centers[puzzle.finish.cell], puzzle.mesh.bounds.center) < 0.15 * puzzle.mesh.bounds.width
    )


def test_rings_split_so_that_cells_stay_even():
    grid = made(1, grid="circle", size=30).mesh
    widths = [math.dist(tile.corners[0], tile.corners[-1]) for tile in grid.cells[1:]]
    assert 700 < min(widths) < max(widths) < 1460


@pytest.mark.parametrize("grid", ["square", "hexagon", "circle", "octagon"])
@pytest.mark.parametrize("more", [{}, {"algorithm": "prim"}, {"shape": "ring"}, {"ends": "center"}], ids=str)
def test_a_woven_maze_is_perfect_and_its_bridges_run_straight_over(grid, more):
    puzzle = made(2, grid=grid, weave=True, difficulty=3.5, **more)
    assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert puzzle.maze.tunnels
    ways = links(puzzle.passages)
    for a, under, b in puzzle.maze.tunnels:
        assert b in ways[a]
        assert {a, b} <= set(puzzle.mesh.neighbours[under]) - set(ways[under])
        assert len(ways[under]) == 2


@pytest.mark.parametrize("share", [0.3, 1])
@pytest.mark.parametrize("grid", ["square", "hexagon", "circle"])
def test_loops_open_their_share_of_dead_ends_and_the_answer_is_shortest(grid, share):
    plain, looped = (made(1, algorithm="wilson", size=30, grid=grid, loops=loops) for loops in (0, share))
    assert dead_ends(looped.passages) / dead_ends(plain.passages) == pytest.approx(1 - share, abs=0.07)
    assert len(solution(looped)) == 1 + steps_from(looped.start.cell, looped.passages)[looped.finish.cell]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"algorithm": "sidewinder", "grid": "hexagon"}, "use one of: backtracker, eller"),
        ({"algorithm": "division", "shape": "heart"}, "use one of: backtracker, eller"),
        ({"weave": True, "grid": "triangle"}, "square, hexagon, circle, octagon"),
        ({"grid": "circle", "size": "5x7"}, "number of rings"),
        ({"ends": "center", "size": "2x2"}, "too small for a room"),
        ({"weave": True, "size": "2x5"}, "too small for a bridge"),
    ],
)
def test_what_has_no_meaning_is_refused(keys, message):
    with pytest.raises(BadInput, match=message):
        made(1, **keys)


@pytest.mark.parametrize(("grid", "size"), [("cairo", "1x30"), ("organic", "30x2"), ("contour", "2x2")])
def test_a_size_that_a_grid_cannot_fill_is_refused(grid, size):
    with pytest.raises(BadInput, match="too small to be a maze"):
        made(1, grid=grid, size=size)
