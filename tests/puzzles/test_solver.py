from dataclasses import replace

from making import made

from bookbuilder.carve.maze import doors_of
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.solver import Rule, shortest_walk


def ring():
    """Cells 0 1 2 over 3 4 5, joined all round the edge; from 0 to 1."""
    puzzle = made(1, size="3x2")
    doors = doors_of(puzzle.mesh, [(0, 1), (1, 2), (2, 5), (5, 4), (4, 3), (3, 0)])
    return replace(puzzle, maze=replace(puzzle.maze, doors=doors), start=End(0, 0), finish=End(1, 4))


def test_arrows_and_stairs():
    assert shortest_walk(ring(), None) == [0, 1]
    assert shortest_walk(replace(ring(), arrows=((1, 0),)), None) == [0, 3, 4, 5, 2, 1]
    assert shortest_walk(replace(ring(), arrows=((1, 0),), stairs=((2, 3),)), None) == [0, 3, 2, 1]
    assert shortest_walk(replace(ring(), arrows=((1, 0), (1, 2))), None) == []


def test_a_rule_can_bar_a_cell_until_a_key_is_fetched():
    def enter(has_key, cell):
        return None if cell == 1 and not has_key else has_key or cell == 3

    assert shortest_walk(ring(), Rule(False, enter, bool)) == [0, 3, 0, 1]
