"""The one solver. It walks over pairs of a cell and a state, and a rule says which steps there are."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from bookbuilder.mesh.walks import hang, links_of, shortest_route
from bookbuilder.puzzles.puzzle import Puzzle


class Rule(NamedTuple):
    state: Hashable  # before the first cell
    enter: Callable[[Any, int], Hashable | None]  # the state after a step into a cell; None if it is barred
    is_met: Callable[[Any], bool]  # by the state in which the finish is reached


def moves(puzzle: Puzzle) -> list[list[int]]:
    """For each cell, the cells that a step leads to."""
    ways = links_of(len(puzzle.mesh), puzzle.passages)
    for tail, head in puzzle.arrows:
        ways[head].remove(tail)
    return ways


def shortest_walk(puzzle: Puzzle, rule: Rule | None) -> list[int]:
    """The cells from `start` to `finish`, retraced steps included, or none. `by_pair` gives further routes."""
    ways, start, finish = moves(puzzle), puzzle.start.cell, puzzle.finish.cell
    if not rule and not puzzle.arrows:  # nearly every maze of a book, so it is worth the quicker ways
        is_perfect = sum(map(len, ways)) < 2 * len(ways)
        return hang(ways, start, finish).route if is_perfect else shortest_route(ways, start, finish)
    state, enter, is_met = rule or Rule((), lambda state, _cell: state, lambda _state: True)
    queue = [(start, first)] if (first := enter(state, start)) is not None else []
    came_from: dict[tuple[int, Hashable], tuple[int, Hashable] | None] = dict.fromkeys(queue)
    for cell, state in queue:
        if cell == finish and is_met(state):
            walk = [(cell, state)]
            while before := came_from[walk[-1]]:
                walk.append(before)
            return [cell for cell, _ in reversed(walk)]
        for other in ways[cell]:
            if (after := enter(state, other)) is not None and (other, after) not in came_from:
                came_from[other, after] = cell, state
                queue.append((other, after))
    return []
