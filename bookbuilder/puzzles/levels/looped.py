"""The score of a maze with loops. There is no closed form for it, so it is the mean of seeded walks."""

from functools import cache

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Corner
from bookbuilder.mesh.walks import shortest_route
from bookbuilder.puzzles.rating import AIM, SIGHT, Score, deep_branches, score_of, squared_gap

WALKS = 200  # from each end


def looped_score(links: list[list[int]], centers: list[Corner], start: int, finish: int, walks: int = WALKS) -> Score:
    ways = links
    for _ in range(SIGHT):
        seen = [len(onward) < 2 and start != cell != finish for cell, onward in enumerate(ways)]
        ways = [[other for other in onward if not seen[other]] for onward in ways]
    effort = min(_mean_walk(ways, centers, a, b, walks) for a, b in ((start, finish), (finish, start)))
    route = shortest_route(links, start, finish)
    on_route = set(route)

    def is_deep(first: int) -> bool:
        met = front = {first} - on_route
        for _ in range(SIGHT):
            front = {other for cell in front for other in links[cell]} - met - on_route
            met = met | front
        return bool(front)

    return score_of(links, centers, route, deep_branches(links, route, is_deep), effort)


Corridor = tuple[int, int, int, int, int]
"""Its first cell, and that one's gap to the goal; its last cell; the fork or end that it leads to; the steps there."""


def _corridor(ways: list[list[int]], last: int, cell: int, ends: tuple[int, int]) -> tuple[int, int, int]:
    steps = 1
    while len(onward := ways[cell]) == 2 and cell not in ends:
        last, cell, steps = cell, onward[onward[0] == last], steps + 1
    return last, cell, steps


def _nearest(options: list[Corridor]) -> list[Corridor]:
    found = options[:1]
    for option in options[1:]:
        if option[1] < found[0][1]:
            found = [option]
        elif option[1] == found[0][1]:
            found.append(option)
    return found


def _mean_walk(ways: list[list[int]], centers: list[Corner], start: int, goal: int, walks: int) -> float:
    """A corridor is taken in one stride, and only its two mouths are marked."""
    random = Dice("walks").random

    @cache
    def corridors(fork: int) -> list[Corridor]:
        return [
            (to, squared_gap(centers[to], centers[goal]), *_corridor(ways, fork, to, (start, goal)))
            for to in ways[fork]
        ]

    last_walk = [-1] * len(ways)
    entered = walks
    for walk in range(walks):
        cell, forks = start, list[int]()
        while cell != goal:
            last_walk[cell] = walk
            options = []
            for option in corridors(cell):
                if last_walk[option[0]] != walk:
                    options.append(option)
            if not options:
                cell = forks.pop()
                continue
            chosen = options[0]
            if len(options) > 1:
                forks.append(cell)
                if random() < AIM:
                    options = _nearest(options)
                chosen = options[int(random() * len(options))]
            first, _, last, cell, steps = chosen
            if last_walk[cell] == walk:  # it leads back to where the pencil has been
                cell, steps = forks.pop(), steps - 1
            last_walk[first] = last_walk[last] = walk
            entered += steps
    return entered / walks
