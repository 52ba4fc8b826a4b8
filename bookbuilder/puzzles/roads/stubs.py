"""The short dead ends that a scene is better without."""

from bookbuilder.mesh.walks import links_of, shortest_route
from bookbuilder.puzzles.levels.standard import route_share
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import SIGHT, level_of

_FEWEST_FORKS = 3


def stubs_of(puzzle: Puzzle, target: float) -> list[list[int]] | None:
    """Dead ends so short that they fool nobody, each from its tip. Without them the effort is the same.

    Longer ones go too where forks would crowd. None if the route would be left with too few forks.
    """
    maze = puzzle.maze
    links = links_of(len(maze.mesh), maze.passages)
    route = set(shortest_route(links, puzzle.start.cell, puzzle.finish.cell))
    kept = route | {cell for tunnel in maze.tunnels for cell in tunnel} | {token.cell for token in puzzle.tokens}
    forks, found = sum(len(links[cell]) > 2 for cell in route), []
    spare = len(links) - len(route) / route_share(target)
    deepest = 2 if level_of(target) > 3 else 1
    for depth in range(1, SIGHT + 1):
        for tip in (cell for cell, ways in enumerate(links) if len(ways) == 1):
            stub = [tip, links[tip][0]]
            while len(links[stub[-1]]) == 2 and len(stub) <= depth:
                stub += (cell for cell in links[stub[-1]] if cell != stub[-2])
            if (arms := len(links[fork := stub.pop()])) < 3 or not kept.isdisjoint(stub) or len(stub) > spare:
                continue
            is_crowded = arms > 3 or (depth < SIGHT and any(len(links[cell]) > 2 for cell in links[fork]))
            is_choice = fork in route and arms == 3
            if (is_crowded or depth <= deepest) and not (is_choice and forks <= _FEWEST_FORKS + (not is_crowded)):
                links[fork].remove(stub[-1])
                links[tip], forks = [], forks - is_choice
                spare -= len(stub)
                found.append(stub)
    return found if forks >= _FEWEST_FORKS else None
