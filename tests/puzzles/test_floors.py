import math
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product
from pathlib import Path
from statistics import mean
from string import ascii_uppercase

import pytest
from graphs import dead_ends, links
from making import made
from routes import false_trails, reach

from bookbuilder import BadInput
from bookbuilder.base.geometry import Box
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.kinds import generate, solution
from bookbuilder.puzzles.rating import perfect_score, rating_of, unseen_cells
from bookbuilder.puzzles.recipe import ASPECTS, Choice, Recipe
from bookbuilder.puzzles.twists import hung_from_start


@cache
def sample():
    """Recipes and their puzzles."""
    usual = product(range(7), ["square", "hexagon"], ["backtracker", "wilson"], [2, 3, 4], ["portrait", "landscape"])
    settings = [(*each, 3.0) for each in usual]
    settings += product([0], ["square", "hexagon"], ["backtracker"], range(2, 7), ["portrait", "square"], [4.0])
    settings += product([0], ["square"], ["backtracker", "division"], [3, 6], ["portrait"], [4.5, 5.0])
    settings += product(
        [0], ["triangle", "octagon", "brick", "cairo", "wavy", "organic"], ["prim"], [3], ["square"], [3.3]
    )
    recipes = [
        Recipe(
            str(seed), grid=grid, algorithm=algorithm, puzzle=Choice("floors", floors), proportions=frame, target=level
        )
        for seed, grid, algorithm, floors, frame, level in settings
    ]
    return [(recipe, generate(recipe)) for recipe in recipes]


def floor_of(puzzle, cell):
    return next(int(label) for label, first, last in puzzle.panels if first <= cell <= last)


def boxes(puzzle):
    cells = puzzle.mesh.cells
    return [Box.around(p for cell in cells[first : last + 1] for p in cell.corners) for _, first, last in puzzle.panels]


def marked_stairs(puzzle):
    """As the page shows them."""
    return {a.text: (a.cell, b.cell) for a, b in combinations(puzzle.tokens, 2) if a.text == b.text}


def every_way(puzzle):
    onward = links([*puzzle.maze.passages, *marked_stairs(puzzle).values()])
    ways = [[puzzle.start.cell]]
    for way in ways:
        ways += [[*way, cell] for cell in onward[way[-1]] if cell not in way]
    return [way for way in ways if way[-1] == puzzle.finish.cell]


def test_there_is_one_way_and_it_comes_back_to_a_floor():
    assert len(sample()) >= 200
    for recipe, puzzle in sample():
        [way] = every_way(puzzle)
        assert way == solution(puzzle)
        floors = [floor_of(puzzle, cell) for cell in way]
        assert (floors[0], floors[-1]) == (1, recipe.puzzle.options)
        assert len(set(floors)) == recipe.puzzle.options
        assert sum(a > b for a, b in pairwise(floors)) >= int(recipe.target - 1.5)
        assert sum(a not in way for a, _ in puzzle.stairs) >= 2


@pytest.mark.parametrize(("floors", "level"), [(2, 2), (3, 2), (4, 2.4), (2, 2.5), (3, 2.8)])
def test_easy_floors_have_one_way_and_wrong_stairs(floors, level):
    for seed, grid in product(range(3), ("square", "hexagon")):
        puzzle = made(seed, puzzle={"floors": floors}, difficulty=level, grid=grid)
        [way] = every_way(puzzle)
        assert abs(puzzle.rating - level) < 0.1 and sum(a not in way for a, _ in puzzle.stairs) >= 2
        assert any(floor_of(puzzle, a) > floor_of(puzzle, b) for a, b in pairwise(way)) or level < 2.5


def test_stairs_join_one_place_on_two_floors_and_stand_alone_in_dead_ends():
    for _, puzzle in sample()[::2]:
        marked, at, frames = marked_stairs(puzzle), puzzle.mesh.centers, boxes(puzzle)
        assert sorted(marked.values()) == sorted(puzzle.stairs)
        assert sorted(token.text for token in puzzle.tokens) == sorted(2 * ascii_uppercase[: len(marked)])
        for a, b in marked.values():
            lower, upper = frames[floor_of(puzzle, a) - 1 :][:2]
            assert floor_of(puzzle, b) == floor_of(puzzle, a) + 1
            assert (at[a][0] - lower.left, at[a][1] - lower.top) == (at[b][0] - upper.left, at[b][1] - upper.top)
        cells, doors = [token.cell for token in puzzle.tokens], links(puzzle.maze.passages)
        assert all(len(doors[cell]) == 1 for cell in cells)
        assert all(math.dist(at[a], at[b]) > 1.5 * UNIT for a, b in combinations([*cells, puzzle.start.cell], 2))


def test_the_marks_give_nothing_away():
    firsts = Counter(
        next(marks[cell] for cell in solution(puzzle) if cell in marks)
        for _, puzzle in sample()
        if (marks := {cell: text for cell, _, text in puzzle.tokens})
    )
    assert max(firsts.values()) < len(sample()) / 3


def test_routes_are_designed_and_the_stairs_count_toward_the_level():
    for recipe, puzzle in sample()[::3]:
        assert abs(puzzle.rating - recipe.target) < 0.1
        assert reach(puzzle) >= 0.8
        assert false_trails(puzzle) >= {3: 1, 4: 3, 5: 6}[int(recipe.target + 0.5)]
        hung, ways = hung_from_start(puzzle), links(puzzle.passages)
        walking = perfect_score(ways, puzzle.mesh.centers, hung.route, unseen_cells(hung)).effort
        assert puzzle.rating >= rating_of(walking + 3 * (len(puzzle.panels) + 1))


def test_panels_stand_apart_fill_the_frame_and_are_entered_from_outside():
    for recipe, puzzle in sample()[:12] + sample()[168:]:  # the rest repeat those sizes
        frames, mesh = boxes(puzzle), puzzle.mesh
        assert [panel.label for panel in puzzle.panels] == [str(n + 1) for n in range(len(frames))]
        assert all(a.bottom <= b.bottom for a, b in pairwise(frames))
        assert not any(a.inset(-1.4 * UNIT).overlaps(b) for a, b in combinations(frames, 2))
        wide = mesh.bounds.width / mesh.bounds.height / ASPECTS[recipe.proportions]
        assert 0.7 < wide < 1.4 or recipe.grid not in ("square", "hexagon")
        for _, side in (puzzle.start, puzzle.finish):
            (x, y), (dx, dy) = mesh.middle(side), mesh.normal(side)
            assert not mesh.bounds.overlaps(Box.at((x + 2 * UNIT * dx, y + 2 * UNIT * dy), 1))


def test_the_algorithm_shows():
    def share(algorithm):
        puzzles = [puzzle for recipe, puzzle in sample() if recipe.algorithm == algorithm]
        return mean(dead_ends(puzzle.passages) / len(puzzle.mesh) for puzzle in puzzles)

    assert share("wilson") > 1.5 * share("backtracker")


def test_size_is_that_of_one_floor_and_there_are_three_unless_told():
    puzzle = made(1, puzzle="floors", size="8x6", ends="corners")
    assert [(box.width, box.height) for box in boxes(puzzle)] == 3 * [(8 * UNIT, 6 * UNIT)]
    assert (puzzle.start.cell, puzzle.finish.cell) == (5 * 8, 2 * 48 + 7)
    assert len(every_way(puzzle)) == 1


@pytest.mark.parametrize(
    ("chapter", "says"),
    [
        ({"puzzle": {"floors": 1}}, "from 2 to 6"),
        ({"puzzle": {"floors": "many"}}, "from 2 to 6"),
        ({"puzzle": {"floors": 3, "stairs": 2}}, 'unknown key "stairs"'),
        ({"scene": "garden"}, "roads cannot have puzzle: floors"),
        ({"shape": "heart"}, "cannot have shape"),
        ({"loops": 0.2}, "cannot have loops"),
        ({"weave": True}, "cannot have weave"),
        ({"ends": "center"}, "Use edges or corners"),
        ({"grid": "circle"}, "Use one of: square, hexagon"),
        ({"size": "4x4"}, "no room for its stairs"),
        ({"size": "8x8", "difficulty": "expert"}, "cannot reach difficulty 5"),
    ],
)
def test_what_has_no_meaning_is_refused(chapter, says):
    with pytest.raises(BadInput, match=says):
        made(1, **{"puzzle": "floors", **chapter})


def test_expert_fits_a_small_book_with_legible_marks(make):
    make("{title: T, trim: 6x9, chapters: [{puzzle: floors, difficulty: expert, count: 1}]}")


def test_a_book_of_them_is_proved_and_comes_back_from_its_edition(make, run):
    make("{title: Towers, seed: 1, chapters: [{puzzle: [floors, {floors: 2}], grid: [square, hexagon], count: 2}]}")
    assert run("check", "book.yaml", "--jobs", "1").status == 0
    first = Path("output/book.pdf").read_bytes()
    assert "Recorded" not in run("book.yaml", "--jobs", "1").out
    assert Path("output/book.pdf").read_bytes() == first
