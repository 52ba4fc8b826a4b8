"""Avoid, collect, one-way and keys, against exhaustive solvers that share no code with the product."""

from collections import Counter
from itertools import pairwise, product

import pytest
from graphs import links, steps_from
from making import made
from routes import reach

from bookbuilder import make_maze, solve
from bookbuilder.edition.records import is_sound, puzzle_of, record_of
from bookbuilder.puzzles.kinds import solution

ALGORITHMS = ["backtracker", "wilson", "prim", "eller", "kruskal"]
ELSEWHERE = [
    {"grid": "circle", "ends": "center"},
    {"grid": "organic"},
    {"shape": "heart"},
    {"weave": True},
    {"per_page": 2},
    {"size": "12x12", "difficulty": None},
]


def puzzles(kind, lowest, in_scenes=True, further=()):
    """Two hundred and more, with their levels: mostly small, since a fault shows as well in those."""
    levels = [lowest] * 12 + [lowest + 0.5] * 5 + [lowest + 1] * 3
    cases = [
        {"difficulty": level, "grid": grid, "algorithm": algorithm}
        for level, grid, algorithm in product(levels, ("square", "hexagon"), ALGORITHMS)
    ]
    cases += [{"difficulty": lowest + 2, "grid": grid} for grid in ("square", "hexagon")]
    cases += [{"difficulty": 3, **keys} for keys in ELSEWHERE]
    cases += [{"difficulty": level, "scene": "sea"} for level in (lowest, 3, 3.5) if in_scenes]
    cases += [{"difficulty": level, "grid": grid} for level in further for grid in ("square", "hexagon")]
    cases += [{"difficulty": level, "scene": "sea"} for level in further[:1] if in_scenes]
    for seed, keys in enumerate(cases):
        puzzle = made(seed, puzzle=kind, **keys)
        assert keys["difficulty"] is None or abs(puzzle.rating - keys["difficulty"]) <= 0.1
        assert keys.get("grid") not in ("square", "hexagon") or keys["difficulty"] < 3 or reach(puzzle) >= 0.78
        yield puzzle
    assert is_sound(back := puzzle_of(record_of("recipe", 0, puzzle))) and back == puzzle


def every_way(puzzle, barred=(), arrows=()):
    """All that visit no cell twice."""
    ways, found, trail, arrows = links(puzzle.passages), [], {}, set(arrows)
    left = [(puzzle.start.cell, 0)]
    while left:
        cell, depth = left.pop()
        while len(trail) > depth:
            trail.popitem()
        trail[cell] = None
        if cell == puzzle.finish.cell:
            found.append(list(trail))
            continue
        onward = (other for other in ways[cell] if other not in trail and other not in barred)
        left += [(other, depth + 1) for other in onward if (other, cell) not in arrows]
    return found


def cells(puzzle, role):
    return {token.cell for token in puzzle.tokens if token.role == role}


def shortest(puzzle, without=()):
    passages = [pair for pair in puzzle.passages if not set(pair) & set(without)]
    return 1 + steps_from(puzzle.start.cell, passages).get(puzzle.finish.cell, 10**6)


def test_one_way_goes_round_the_obstacles_and_a_shorter_one_goes_through():
    for puzzle in puzzles("avoid", 2, further=[1, 1.3, 1.6, 1.8] * 3 + [5]):
        assert every_way(puzzle, barred=cells(puzzle, "obstacle")) == [solution(puzzle)]
        assert shortest(puzzle) < len(solution(puzzle))
        assert len(cells(puzzle, "obstacle")) == len(puzzle.tokens) >= (3 if puzzle.rating > 1.9 else 2)


def test_one_way_passes_every_item_and_the_shortest_misses_one():
    for puzzle in puzzles({"collect": 5}, 2, further=[1, 1.3, 1.6, 1.9] * 3 + [5]):
        items, ways = cells(puzzle, "item"), every_way(puzzle)
        assert len(items) == 5
        assert [way for way in ways if items <= set(way)] == [solution(puzzle)]
        assert min(map(len, ways)) < len(solution(puzzle))


def test_one_way_obeys_the_arrows_and_a_shorter_one_does_not():
    for puzzle in puzzles("one-way", 3, in_scenes=False, further=[2, 2.3, 2.6] * 3):
        assert every_way(puzzle, arrows=puzzle.arrows) == [solution(puzzle)]
        assert shortest(puzzle) < len(solution(puzzle))
        assert set(Counter(cell for arrow in puzzle.arrows for cell in arrow).values()) == {1}


def shortest_walks(puzzle, lost=None):
    """How long, and how many."""
    keys, doors = ({t.cell: t.text for t in puzzle.tokens if t.role == role} for role in ("key", "door"))
    ways, front = links(puzzle.passages), Counter({(puzzle.start.cell, frozenset()): 1})
    met, length = set(front), 1
    while front and not (arrived := sum(n for (cell, _), n in front.items() if cell == puzzle.finish.cell)):
        onward = Counter()
        for (cell, held), count in front.items():
            for other in (other for other in ways[cell] if other not in doors or doors[other] in held):
                onward[other, held | {keys.get(other)} - {None, lost}] += count
        front, length = Counter({state: n for state, n in onward.items() if state not in met}), length + 1
        met.update(front)
    return (length, arrived) if front else None


def test_keys_have_one_shortest_walk_and_each_is_needed_and_off_the_direct_way():
    for puzzle in puzzles({"keys": 3}, 3, further=[2.4, 2.6, 2.8] * 3):
        names = [token.text for token in puzzle.tokens]
        assert sorted(Counter(names).values()) == [2, 2, 2] and len(cells(puzzle, "key")) == 3
        assert shortest_walks(puzzle) == (len(solution(puzzle)), 1)
        assert not any(shortest_walks(puzzle, lost) for lost in set(names))
        [direct] = every_way(puzzle)
        assert cells(puzzle, "key").isdisjoint(direct)


@pytest.mark.parametrize("name", ["avoid", "collect", "keys", "one-way", "floors", "trail", "quiz"])
def test_a_kind_may_be_typed_in_any_case(name):
    assert made(1, puzzle=name.title()) == made(1, puzzle=name)


def test_programs_get_tokens_arrows_and_the_answer():
    keys, streets = (make_maze(1, puzzle=kind) for kind in ("keys", "one-way"))
    assert {token.role for token in keys.tokens} == {"key", "door"} and len(set(solve(keys))) < len(solve(keys))
    assert streets.arrows and set(streets.arrows).isdisjoint(pairwise(solve(streets)[::-1]))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("puzzle: avoid, loops: 0.5", "It works with grid, algorithm, shape, weave"),
        ("puzzle: one-way, scene: farm", "roads cannot have puzzle: one-way"),
        ("puzzle: {collect: 0}", "from 1 to 12"),
        ("puzzle: {keys: 2, doors: 2}", "unknown key"),
        ("puzzle: {avoid: 3}", "has no other options"),
        ("puzzle: avoid, show_ends: false", "Remove show_ends"),
        ("puzzle: avoid, size: 2x2", "Use a larger size"),
        ("puzzle: {message: 你好世界}, count: 1", "no font has the character"),
        ("puzzle: key-and-door", "unknown kind of puzzle"),
    ],
)
def test_what_has_no_meaning_is_refused(make, keys, message):
    error = make(f"title: T\nchapters:\n  - {{{keys}}}", status=2).err
    assert "book.yaml:3" in error and message in error
