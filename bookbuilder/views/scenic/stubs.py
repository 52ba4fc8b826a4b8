"""Finds the dead ends that a scene can do without, which leaves their ground to its scenery."""

from bookbuilder.mesh.walks import links_of, parts_of, shortest_route
from bookbuilder.puzzles.levels.requirements import route_share
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import SIGHT, level_of
from bookbuilder.puzzles.roles import QUESTION

_FEWEST_FORKS = 3  # on the route


def stub_from(links: list[list[int]], tip: int, depth: int) -> tuple[list[int], int]:
    """Up to `depth` cells of a dead end, from its tip, and the cell after them."""
    cells = [tip, links[tip][0]]
    while len(cells) <= depth and len(ways := links[cells[-1]]) == 2:
        cells.append(ways[1] if ways[0] == cells[-2] else ways[0])
    return cells[:-1], cells[-1]


def stubs_of(puzzle: Puzzle, target: float) -> list[list[int]] | None:
    """Dead ends so short that they fool nobody, each from its tip. Without them the effort is the same.

    Longer ones go too where forks would crowd. None if the route would be left with too few forks.
    """
    maze = puzzle.maze
    links = links_of(len(maze.mesh), maze.passages)
    route = set(shortest_route(links, puzzle.start.cell, puzzle.finish.cell))
    kept = route | {cell for tunnel in maze.tunnels for cell in tunnel} | {token.cell for token in puzzle.tokens}
    kept.update(cell for arrow in puzzle.arrows for cell in arrow)
    # Where there are questions, no way may leave the route without one. Even a short road looks like a way on.
    asking = route.intersection(QUESTION.texts_in(puzzle))
    wrong_ways = parts_of(links, set(range(len(links))) - route) if asking else []
    found = [way for way in wrong_ways if not any(other in asking for cell in way for other in links[cell])]
    if not kept.isdisjoint(gone := {cell for way in found for cell in way}):
        return None
    links = links_of(len(links), filter(gone.isdisjoint, maze.passages))
    forks = sum(len(links[cell]) > 2 for cell in route)
    spare = len(links) - len(gone) - len(route) / route_share(target)  # may go before the route is too much of the maze
    deepest = 2 if level_of(target) > 3 else 1
    for depth in range(1, SIGHT + 1):
        for tip in (cell for cell, ways in enumerate(links) if len(ways) == 1):
            stub, fork = stub_from(links, tip, depth)
            if (arms := len(links[fork])) < 3 or not kept.isdisjoint(stub) or len(stub) > spare:
                continue
            is_crowded = arms > 3 or (depth < SIGHT and any(len(links[cell]) > 2 for cell in links[fork]))
            is_choice = fork in route and arms == 3
            is_needed = is_choice and forks <= (_FEWEST_FORKS if is_crowded else _FEWEST_FORKS + 1)
            if (is_crowded or depth <= deepest) and not is_needed:
                links[fork].remove(stub[-1])
                links[tip] = []
                forks -= is_choice
                spare -= len(stub)
                found.append(stub)
    return found if asking or forks >= _FEWEST_FORKS else None
