import tracemalloc
from collections import Counter, deque
from itertools import pairwise
from statistics import fmean

import pytest
from graphs import dead_ends, is_spanning_tree, steps_from
from hypothesis import given, settings
from hypothesis import strategies as st
from making import made

from bookbuilder.base.dice import Dice
from bookbuilder.carve.algorithms import ALGORITHMS, eller_rows, growing_tree, rectangle_rows
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import tiled_mesh
from bookbuilder.mesh.mesh import Patch
from bookbuilder.puzzles.kinds import solution

TILINGS = [name for name, grid in GRIDS.items() if grid.is_tiling]
PAIRS = [(a, g) for a in ALGORITHMS for g in TILINGS if g == "square" or ALGORITHMS[a].any_grid]


@pytest.mark.parametrize(("algorithm", "tiling"), PAIRS)
@settings(max_examples=12)
@given(columns=st.integers(2, 11), rows=st.integers(2, 11), seed=st.integers())
def test_every_algorithm_gives_a_spanning_tree_of_neighbours(algorithm, tiling, columns, rows, seed):
    grid = tiled_mesh(tiling, Patch(columns, rows))
    passages = ALGORITHMS[algorithm].carve(grid, Dice(seed))
    assert is_spanning_tree(len(grid), passages)
    assert all(b in grid.neighbours[a] for a, b in passages)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("size", ["1x2", "2x1", "1x30", "30x1"])
def test_a_single_row_or_column_is_one_corridor(algorithm, size):
    puzzle = made(1, algorithm=algorithm, size=size)
    assert sorted(map(sorted, puzzle.passages)) == [[n, n + 1] for n in range(len(puzzle.mesh) - 1)]
    assert puzzle.start.cell != puzzle.finish.cell


@pytest.mark.parametrize(
    ("algorithm", "published", "route"),
    [  # Walter Pullen's table at 100x100. His division differs from ours, so that row is another run's.
        ("backtracker", 10, 19.0), ("hunt-and-kill", 10, 4.9), ("division", 27, 5.6), ("binary-tree", 25, 2.0),
        ("sidewinder", 27, 2.6), ("eller", 28, 4.2), ("wilson", 29, 4.5), ("aldous-broder", 29, 4.5),
        ("kruskal", 30, 4.1), ("prim", 36, 2.3),
    ],
)  # fmt: skip
def test_texture_agrees_with_published_values(algorithm, published, route):
    grid = tiled_mesh("square", Patch(100, 100))
    mazes = [ALGORITHMS[algorithm].carve(grid, Dice(seed)) for seed in range(5)]
    assert fmean(map(dead_ends, mazes)) / 100 == pytest.approx(published, abs=1.5)
    assert fmean(steps_from(0, passages)[9999] for passages in mazes) / 100 == pytest.approx(route, rel=0.3)


def test_growing_tree_goes_from_bushy_to_winding():
    grid = tiled_mesh("square", Patch(50, 50))
    bushy, mixed, winding = (dead_ends(growing_tree(grid, Dice(1), newest)) / 25 for newest in (0, 0.5, 1))
    assert bushy > mixed + 4 > winding + 8
    assert winding == pytest.approx(10, abs=1.5)
    assert dead_ends(made(1, algorithm="growing tree", size="50x50", newest=1).passages) < 300


@pytest.mark.parametrize(("algorithm", "uniform"), [("wilson", True), ("aldous-broder", True), ("prim", False)])
def test_uniform_over_the_192_mazes_of_3x3(algorithm, uniform):
    grid, dice = tiled_mesh("square", Patch(3, 3)), Dice("uniform")
    counts = Counter(frozenset(map(frozenset, ALGORITHMS[algorithm].carve(grid, dice))) for _ in range(192 * 60))
    chi_square = sum((count - 60) ** 2 / 60 for count in counts.values()) + 60 * (192 - len(counts))
    assert (chi_square < 257) == uniform  # the 99.9% point for 191 degrees of freedom


def test_eller_keeps_one_row_however_many_there_are():
    def peak(rows):
        tracemalloc.start()
        deque(eller_rows(rectangle_rows(30, rows), Dice(1)), maxlen=0)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(3000) < 4 * peak(60)  # Python's free lists sway it by half; keeping rows would make it fifty times


def test_no_size_overflows_the_call_stack():
    puzzle = made(1, size="150x150", ends="corners")
    passages = set(map(frozenset, puzzle.passages))
    assert len(solution(puzzle)) > 1500
    assert all(frozenset(step) in passages for step in pairwise(solution(puzzle)))
