"""Difficulty: how many cells a pencil is expected to pass through. docs/difficulty.md explains the model."""

from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import UNIT, Corner
from bookbuilder.mesh.walks import RootedTree, hang, shortest_route

LEVELS = ("beginner", "easy", "medium", "hard", "expert", "extreme")
LEVEL_NAMES = ("first", *LEVELS)  # by number. Under level 1, a road is rated by its bends and dead ends
SIGHT = 3  # cells of a dead end that are seen without entering them
_WALKS = 200  # from each end of a maze with loops, whose effort has no closed form
_AIM = 0.75  # how often the way nearest the goal is taken on purpose
_PLAINLY_NEARER = UNIT * UNIT // 20  # in squared distance: rounded corners must not break a tie

# Decimal's logarithm is correctly rounded, so it is the same on every machine.
_EXACT = Context(prec=12)
_STEP = _EXACT.ln(Decimal("2.5"))


@lru_cache(maxsize=1024)  # small mazes have few efforts, and the logarithm is slow
def rating_of(effort: float) -> float:
    return round(1 + float(_EXACT.ln(Decimal(effort / 12))) / float(_STEP), 3)


@lru_cache(maxsize=256)
def effort_of(rating: float) -> float:
    return 12 * float(_EXACT.exp(Decimal((rating - 1) * float(_STEP))))


def level_of(rating: float) -> int:
    """The nearest level, from 1 to 6."""
    return min(max(int(rating + 0.5), 1), len(LEVELS))


def printed_level(rating: float) -> int:
    """The nearest level, from 0 to 6."""
    return level_of(rating) if rating >= 0.5 else 0


class Score(NamedTuple):
    route: list[int]
    effort: float  # from the easier end
    forks: int  # cells on the route, its ends aside, with a side branch
    deep_forks: int  # those whose branch is too deep to see through
    false_trails: int  # such branches that set off nearer the goal than the route does, from the end that has fewer


def squared_gap(p: Corner, q: Corner) -> int:
    dx, dy = p[0] - q[0], p[1] - q[1]
    return dx * dx + dy * dy


@cache
def _chance_first(ranks: tuple[int, ...]) -> float:
    """The chance that the first way is taken before the second. A lower rank is nearer the goal."""
    nearest = min(ranks)
    chances = [(1 - _AIM) / len(ranks) + _AIM * (rank == nearest) / ranks.count(nearest) for rank in ranks]
    after_others = (chances[i] * _chance_first(ranks[:i] + ranks[i + 1 :]) for i in range(2, len(ranks)))
    return chances[0] + fsum(after_others)


def _waste(centers: list[Corner], goal: Corner, onward: int, branches: list[int], unseen: list[int]) -> float:
    """The cells that one fork is expected to cost."""
    way = squared_gap(centers[onward], goal)
    if len(branches) == 1:
        gap = squared_gap(centers[branches[0]], goal)
        return unseen[branches[0]] * _chance_first((gap > way, way > gap))
    gaps = [squared_gap(centers[cell], goal) for cell in branches]
    rank = sorted([way, *gaps]).index
    ranks = tuple(map(rank, gaps))
    return fsum(
        unseen[cell] * _chance_first((ranks[i], rank(way), *ranks[:i], *ranks[i + 1 :]))
        for i, cell in enumerate(branches)
    )


def unseen_cells(hung: RootedTree, unnoticed: Iterable[int] = ()) -> list[int]:
    """For each cell off the route, how many from there on a pencil may enter. It goes right up to the `unnoticed`."""
    parent = hung.parent
    depth, unseen = [1] * len(parent), [0] * len(parent)
    for cell in unnoticed:
        depth[cell] = SIGHT + 1
    for cell in hung.order[:0:-1]:
        above, deep = parent[cell], depth[cell]
        if deep > SIGHT:
            unseen[cell] += 1
            unseen[above] += unseen[cell]
        if deep >= depth[above]:
            depth[above] = deep + 1
    for cell in hung.route:
        unseen[cell] = 0
    return unseen


def _deep_branches(links: list[list[int]], route: list[int], is_deep: Callable[[int], object]) -> dict[int, list[int]]:
    """The first cells of the branches that are too deep to see through, by their place on the route."""
    found: dict[int, list[int]] = {}
    for place, cell in enumerate(route):
        for other in links[cell]:
            if is_deep(other):
                found.setdefault(place, []).append(other)
    return found


def _score(
    links: list[list[int]], centers: list[Corner], route: list[int], deep: dict[int, list[int]], effort: float
) -> Score:
    inner = [(place, branches) for place, branches in deep.items() if 0 < place < len(route) - 1]
    false_trails = min(
        sum(
            squared_gap(centers[cell], goal) + _PLAINLY_NEARER < squared_gap(centers[route[place + step]], goal)
            for place, branches in inner
            for cell in branches
        )
        for step, goal in ((1, centers[route[-1]]), (-1, centers[route[0]]))
    )
    return Score(route, effort, sum([len(links[cell]) > 2 for cell in route[1:-1]]), len(inner), false_trails)


def perfect_score(links: list[list[int]], centers: list[Corner], route: list[int], unseen: list[int]) -> Score:
    """The score of a maze with no loops, whose effort is exact."""
    deep = _deep_branches(links, route, unseen.__getitem__)
    wasted = min(
        fsum(_waste(centers, centers[goal], route[at + step], deep[at], unseen) for at in deep if route[at] != goal)
        for step, goal in ((1, route[-1]), (-1, route[0]))
    )
    return _score(links, centers, route, deep, len(route) + wasted)


def _mean_walk(ways: list[list[int]], centers: list[Corner], start: int, goal: int, walks: int) -> float:
    """The mean of the cells that seeded walks enter. A corridor is taken in one stride, and only its mouths marked."""
    random = Dice("walks").random

    def corridor(fork: int, first: int) -> tuple[int, int, int, int, int]:
        """Its first cell's gap to the goal, its first and last cells, the fork or end beyond, and the steps there."""
        last, cell, steps = fork, first, 1
        while len(onward := ways[cell]) == 2 and cell not in (start, goal):
            last, cell, steps = cell, onward[onward[0] == last], steps + 1
        return squared_gap(centers[first], centers[goal]), first, last, cell, steps

    corridors = cache(lambda fork: sorted(corridor(fork, first) for first in ways[fork]))
    last_walk = [-1] * len(ways)  # that entered each cell
    entered = walks
    for walk in range(walks):
        cell, forks = start, list[int]()
        while cell != goal:
            last_walk[cell] = walk
            options = []
            for option in corridors(cell):
                if last_walk[option[1]] != walk:
                    options.append(option)
            if not options:
                cell = forks.pop()
                continue
            if len(options) > 1:
                forks.append(cell)
                if random() < _AIM:
                    while options[-1][0] != options[0][0]:  # they are sorted, so the nearest stay
                        options.pop()
            _, first, last, cell, steps = options[int(random() * len(options))]
            if last_walk[cell] == walk:  # it leads back to where the pencil has been
                cell, steps = forks.pop(), steps - 1
            last_walk[first] = last_walk[last] = walk
            entered += steps
    return entered / walks


def score_between(links: list[list[int]], centers: list[Corner], start: int, finish: int, walks: int = _WALKS) -> Score:
    """The score of any maze. With loops, its effort is the mean of so many `walks` from each end."""
    if sum(map(len, links)) < 2 * len(links):
        hung = hang(links, start, finish)
        return perfect_score(links, centers, hung.route, unseen_cells(hung))
    ways = links
    for _ in range(SIGHT):  # takes away the dead ends that are seen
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

    return _score(links, centers, route, _deep_branches(links, route, is_deep), effort)
