"""Designed routes, measured with none of the product's code."""

from collections import Counter
from itertools import groupby
from statistics import median

import pytest
from graphs import dead_ends, is_spanning_tree, steps_from
from making import made
from routes import false_trails, reach

from bookbuilder.base.dice import Dice
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.puzzles.kinds import solution

GRIDS = ["square", "hexagon", "triangle", "circle", "octagon", "brick", "cairo"]
PAIRS = [(name, grid) for name, one in ALGORITHMS.items() for grid in GRIDS if one.any_grid or grid == "square"]
EXTRAS = [{"weave": True}, {"loops": 0.3}, {"loops": 1}, *({"ends": ends} for ends in ("center", "corners", "longest"))]
FALSE_TRAILS = {2: 0, 3: 1, 4: 3, 5: 6, 6: 6}


def assert_designed(puzzle, level):
    assert puzzle.rating == pytest.approx(level, abs=0.1)
    assert reach(puzzle) >= 0.8
    assert false_trails(puzzle) >= FALSE_TRAILS[level]
    assert level == 2 or len(solution(puzzle)) <= len(puzzle.mesh) / 2


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_every_algorithm_on_every_grid_tours_the_page(level):
    puzzles = [made(level, algorithm=algorithm, grid=grid, difficulty=level) for algorithm, grid in PAIRS]
    for puzzle in puzzles:
        assert_designed(puzzle, level)
        assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert median(map(reach, puzzles)) >= 0.88
    for grid in GRIDS:  # a level looks like itself
        assert len({len(puzzle.mesh) for puzzle in puzzles if puzzle.mesh.grid == grid}) == 1


@pytest.mark.parametrize("grid", ["wavy", "organic", "contour"])
def test_so_they_do_where_each_maze_has_cells_of_its_own(grid):
    general = [name for name, one in ALGORITHMS.items() if one.any_grid]
    puzzles = {name: made(1, algorithm=name, grid=grid, difficulty=2 + n % 3) for n, name in enumerate(general)}
    for n, puzzle in enumerate(puzzles.values()):
        assert_designed(puzzle, 2 + n % 3)
        assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert len({puzzle.mesh for puzzle in puzzles.values()}) == len(general)


def test_ellers_rows_close_no_loop_among_uneven_cells():
    mesh = made(1, grid="contour", size="12x12").mesh
    assert all(is_spanning_tree(len(mesh), ALGORITHMS["eller"].carve(mesh, Dice(seed))) for seed in range(30))


@pytest.mark.parametrize(("algorithm", "grid"), [("prim", "octagon"), ("backtracker", "circle"), ("eller", "hexagon")])
def test_extreme(algorithm, grid):
    assert_designed(made(1, algorithm=algorithm, grid=grid, difficulty=6), 6)


@pytest.mark.parametrize("keys", EXTRAS, ids=str)
@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_with_bridges_loops_or_other_ends(keys, level):
    """Large mazes are slow, so each extra meets a grid at hard or at expert, in turn."""
    for seed, grid in enumerate(grid for grid in GRIDS if grid not in ("triangle", "cairo") or "weave" not in keys):
        algorithm = ["backtracker", "prim", "eller"][(seed + level) % 3]
        if level < 4 or (seed + level + EXTRAS.index(keys)) % 2:
            assert_designed(made(seed, algorithm=algorithm, grid=grid, difficulty=level, **keys), level)


@pytest.mark.parametrize("algorithm", ["binary-tree", "sidewinder", "eller", "backtracker"])
def test_routes_do_not_creep_along_the_outer_wall(algorithm):
    for seed in range(12):
        puzzle = made(seed, algorithm=algorithm, difficulty="hard")
        rim = {puzzle.mesh.sides[side].cell for side in puzzle.mesh.rim}
        runs = [len(list(cells)) for at_wall, cells in groupby(solution(puzzle), rim.__contains__) if at_wall]
        assert max(runs) <= 12
        assert sum(runs) < 0.3 * len(solution(puzzle))


def test_routes_do_not_all_make_the_same_figure():
    def figure(puzzle):
        """The order in which it first enters the ninths of the maze, whichever way round it is."""
        columns, rows = puzzle.mesh.rectangle
        ninths = dict.fromkeys(
            (3 * (cell % columns) // columns, 3 * cell // columns // rows) for cell in solution(puzzle)
        )
        return min(tuple(ninths), tuple((2 - x, y) for x, y in ninths))

    figures = Counter(figure(made(seed, difficulty="medium", algorithm="wilson")) for seed in range(60))
    assert len(figures) > 35
    assert max(figures.values()) <= 8


@pytest.mark.parametrize("algorithm", list(ALGORITHMS))
def test_an_algorithm_keeps_its_texture(algorithm):
    puzzles = [made(seed, algorithm=algorithm, difficulty="expert") for seed in range(3)]
    plain = [ALGORITHMS[algorithm].carve(puzzles[0].mesh, Dice(seed)) for seed in range(9)]
    designed = median(dead_ends(puzzle.passages) for puzzle in puzzles)
    assert designed == pytest.approx(median(map(dead_ends, plain)), abs=0.025 * len(puzzles[0].mesh))


def test_few_walls_are_moved():
    """In a plain binary tree, each cell but the first opens north or west: any other was changed."""
    for seed in range(5):
        puzzle = made(seed, algorithm="binary-tree", difficulty="expert")
        openings = Counter(max(passage) for passage in puzzle.passages)
        assert 0 < list(openings.values()).count(2) < 0.025 * len(puzzle.mesh)


def test_a_size_alone_gives_the_plain_output():
    puzzle = made(1, algorithm="binary-tree", size="20x24")
    assert sorted(map(max, puzzle.passages)) == list(range(1, 480))


def test_loops_open_their_share_and_the_answer_is_still_the_shortest_way():
    plain, half, whole = (made(1, algorithm="wilson", difficulty="hard", loops=loops) for loops in (0, 0.5, 1))
    share = [dead_ends(puzzle.passages) / len(puzzle.mesh) for puzzle in (plain, half, whole)]
    assert [one / share[0] for one in share] == pytest.approx([1, 0.5, 0], abs=0.12)
    assert len(solution(half)) == 1 + steps_from(half.start.cell, half.passages)[half.finish.cell]
