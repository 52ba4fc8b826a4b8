import math
import random
import re
from itertools import islice, pairwise
from statistics import fmean

import pytest
from graphs import links
from making import made

from bookbuilder import BadInput
from bookbuilder.puzzles.kinds import solution

LEVELS = ["beginner", "easy", "medium", "hard", "expert", "extreme"]
FIRST_SIX = ["backtracker", "eller", "wilson", "kruskal", "hunt-and-kill", "growing-tree"]


class Pencil:
    """A simulated solver that shares no code with the rating."""

    def __init__(self, puzzle):
        self.ways, self.at, self.ends = (
            links(puzzle.passages),
            puzzle.mesh.centers,
            (puzzle.start.cell, puzzle.finish.cell),
        )
        self.open = {a: [b for b in ways if not self.sees_dead_end(a, b, 3)] for a, ways in self.ways.items()}

    def sees_dead_end(self, last, cell, sight):
        onward = (other for other in self.ways[cell] if other != last)
        return sight > 0 and cell not in self.ends and all(self.sees_dead_end(cell, o, sight - 1) for o in onward)

    def walks(self, start, goal, rng):
        """The cells that each one inks. It goes back to its last fork when it is stuck."""
        gaps, ways = [math.dist(p, self.at[goal]) for p in self.at], self.open
        while True:
            cell, forks, inked = start, [], {start}
            while cell != goal:
                options = []
                for other in ways[cell]:
                    if other not in inked:
                        options.append(other)
                if len(options) > 1:
                    forks.append(cell)
                    options.sort(key=lambda _: rng.random())
                    if rng.random() < 0.75:
                        options.sort(key=gaps.__getitem__)
                inked.add(cell := options[0] if options else forks.pop())
            yield len(inked)

    def rating(self, walks):
        rng = random.Random(1)
        effort = min(fmean(islice(self.walks(*ends, rng), walks)) for ends in (self.ends, self.ends[::-1]))
        return 1 + math.log(effort / 12) / math.log(2.5)


def test_every_maze_of_a_level_is_easier_than_every_maze_of_the_next():
    walked = [
        [
            Pencil(made(seed, algorithm=algorithm, difficulty=level)).rating(40)
            for algorithm in FIRST_SIX
            for seed in (1, 2)
        ]
        for level in LEVELS
    ]
    assert all(max(easier) < min(harder) for easier, harder in pairwise(walked))
    assert [fmean(level) for level in walked] == pytest.approx([1, 2, 3, 4, 5, 6], abs=0.1)


@pytest.mark.parametrize(
    "keys",
    [
        *({"grid": grid, "algorithm": "kruskal"} for grid in ("square", "hexagon", "triangle", "circle", "octagon")),
        *({"algorithm": name} for name in ("prim", "aldous-broder", "sidewinder", "binary-tree", "division")),
        *({"ends": ends} for ends in ("corners", "center", "longest")),
        {"shape": "heart"}, {"shape": {"text": "B"}}, {"weave": True}, {"loops": 0.3}, {"loops": 1}, {"size": "16x18"},
    ],
    ids=str,
)  # fmt: skip
def test_a_level_is_the_same_work_on_every_kind_of_maze(keys):
    puzzle = made(7, difficulty=3.2, **keys)
    assert puzzle.rating == pytest.approx(3.2, abs=0.1)
    assert Pencil(puzzle).rating(600) == pytest.approx(puzzle.rating, abs=0.08)


def test_the_rating_of_a_plain_or_hidden_maze_is_measured():
    for puzzle in (made(1, size="20x25", algorithm="prim"), made(1, hidden="heart")):
        assert Pencil(puzzle).rating(400) == pytest.approx(puzzle.rating, abs=0.06)


@pytest.mark.parametrize("grid", ["square", "hexagon", "triangle", "circle", "octagon"])
@pytest.mark.parametrize("ends", ["edges", "corners", "center", "longest"])
def test_even_a_beginners_maze_has_choices(grid, ends):
    for seed in range(4):
        puzzle = made(seed, difficulty="beginner", grid=grid, ends=ends)
        ways = links(puzzle.passages)
        assert sum(len(ways[cell]) > 2 for cell in solution(puzzle)[1:-1]) >= 2
        assert puzzle.rating == pytest.approx(1, abs=0.1)


def test_above_beginner_some_branches_are_too_deep_to_see_through():
    for seed in range(20):
        pencil = Pencil(puzzle := made(seed, difficulty="easy"))
        assert sum(len(pencil.open[cell]) > 2 for cell in solution(puzzle)[1:-1]) >= 2


def test_a_long_chapter_of_the_smallest_mazes_does_not_run_out(exported):
    mazes = exported("title: T\nchapters: [{count: 15, difficulty: beginner, grid: triangle, ends: center}]")
    assert [maze["rating"] for maze in mazes] == pytest.approx([1] * 15, abs=0.1)


def test_a_climb_has_even_steps(exported):
    mazes = exported("title: T\nchapters: [{difficulty: easy to hard, count: 9, algorithm: [prim, backtracker]}]")
    assert [maze["rating"] for maze in mazes] == pytest.approx([2 + n / 4 for n in range(9)], abs=0.1)
    assert [maze["algorithm"] for maze in mazes[:3]] == ["prim", "backtracker", "prim"]


@pytest.mark.parametrize("keys", [{"size": "8x8", "difficulty": "expert"}, {"size": "30x30", "difficulty": "beginner"}])
def test_a_level_out_of_reach_is_refused_with_one_that_works(keys):
    with pytest.raises(BadInput, match="cannot reach") as refusal:
        made(1, **keys)
    nearest = float(re.search(r"difficulty: ([\d.]*\d)", str(refusal.value))[1])
    assert made(1, **keys | {"difficulty": nearest}).rating == pytest.approx(nearest, abs=0.1)


@pytest.mark.parametrize(("size", "level"), [("20x20", 2), ("10x10", 3), ("40x50", 4)])
def test_a_size_that_leaves_no_room_for_a_tour_still_reaches_its_level(size, level):
    assert made(1, size=size, difficulty=level, algorithm="prim").rating == pytest.approx(level, abs=0.1)
