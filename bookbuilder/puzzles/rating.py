"""Difficulty: how many cells a pencil is expected to pass through. docs/difficulty.md explains the model."""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from functools import cache
from math import fsum
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Corner
from bookbuilder.mesh.walks import shortest_route

LEVELS = ("beginner", "easy", "medium", "hard", "expert", "extreme")
SIGHT = 3  # cells of a dead end that are seen without entering them
AIM = 0.75  # how often the way nearest the goal is taken on purpose
WALKS = 200  # from each end of a maze with loops

# Decimal's logarithm is correctly rounded, so it is the same on every machine.
_EXACT = Context(prec=12)
_STEP = _EXACT.ln(Decimal("2.5"))


def rating_of(effort: float) -> float:
    return round(1 + float(_EXACT.ln(Decimal(effort / 12))) / float(_STEP), 3)


def effort_of(rating: float) -> float:
    return 12 * float(_EXACT.exp(Decimal((rating - 1) * float(_STEP))))


def level_of(rating: float) -> int:
    """The nearest level, from 1 to 6."""
    return min(max(int(rating + 0.5), 1), len(LEVELS))


class Score(NamedTuple):
    effort: float  # from the easier end
    forks: int  # cells on the route, its ends aside, with a side branch
    deep_forks: int  # those whose branch is too deep to see through


def _gap(p: Corner, q: Corner) -> int:
    return (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2


@cache
def _chance_first(ranks: tuple[int, ...]) -> float:
    """The chance that the first way is taken before the second. A lower rank is nearer the goal."""
    nearest = min(ranks)
    chances = [(1 - AIM) / len(ranks) + AIM * (rank == nearest) / ranks.count(nearest) for rank in ranks]
    after_others = (chances[i] * _chance_first(ranks[:i] + ranks[i + 1 :]) for i in range(2, len(ranks)))
    return chances[0] + fsum(after_others)


def _waste(centers: list[Corner], goal: Corner, onward: int, branches: list[int], unseen: list[int]) -> float:
    """The cells that one fork is expected to cost."""
    way = _gap(centers[onward], goal)
    if len(branches) == 1:
        gap = _gap(centers[branches[0]], goal)
        return unseen[branches[0]] * _chance_first((gap > way, way > gap))
    gaps = [_gap(centers[cell], goal) for cell in branches]
    rank = sorted([way, *gaps]).index
    ranks = tuple(map(rank, gaps))
    return fsum(
        unseen[cell] * _chance_first((ranks[i], rank(way), *ranks[:i], *ranks[i + 1 :]))
        for i, cell in enumerate(branches)
    )


def perfect_scores(
    links: list[list[int]], centers: list[Corner], start: int, finishes: Sequence[int]
) -> Iterator[Score]:
    """The closed form, for one start and each finish: the maze is hung from its start only once."""
    parent = [-1] * len(links)
    order = [start]
    for cell in order:
        above = parent[cell]
        for other in links[cell]:
            if other != above:
                parent[other] = cell
                order.append(other)
    depth, unseen = [1] * len(links), [0] * len(links)
    for cell in order[:0:-1]:
        above, deep = parent[cell], depth[cell]
        if deep > SIGHT:
            unseen[cell] += 1
            unseen[above] += unseen[cell]
        if deep >= depth[above]:
            depth[above] = deep + 1
    for finish in finishes:
        length = forks = deep_forks = 0
        forward = backward = 0.0
        cell, below = finish, -1
        while cell >= 0:
            above, inner = parent[cell], start != cell != finish
            if len(links[cell]) > 1 + inner:
                branches = [other for other in links[cell] if unseen[other] and above != other != below]
                forks += inner
                deep_forks += inner and bool(branches)
                if branches and cell != finish:
                    forward += _waste(centers, centers[finish], below, branches, unseen)
                if branches and cell != start:
                    backward += _waste(centers, centers[start], above, branches, unseen)
            length += 1
            cell, below = above, cell
        yield Score(length + min(forward, backward), forks, deep_forks)


def looped_score(links: list[list[int]], centers: list[Corner], start: int, finish: int, walks: int = WALKS) -> Score:
    """With loops there is no closed form: the mean of seeded walks."""
    ways = links
    for _ in range(SIGHT):
        seen = [len(onward) < 2 and start != cell != finish for cell, onward in enumerate(ways)]
        ways = [[other for other in onward if not seen[other]] for onward in ways]
    effort = min(_mean_walk(ways, centers, a, b, walks) for a, b in ((start, finish), (finish, start)))
    inner = shortest_route(links, start, finish)[1:-1]
    return Score(effort, sum(len(links[c]) > 2 for c in inner), sum(len(ways[c]) > 2 for c in inner))


def _mean_walk(ways: list[list[int]], centers: list[Corner], start: int, goal: int, walks: int) -> float:
    random = Dice("walks").random
    gaps = [_gap(center, centers[goal]) for center in centers]
    last_walk = [-1] * len(ways)
    entered = walks
    for walk in range(walks):
        cell, forks = start, list[int]()
        while cell != goal:
            last_walk[cell] = walk
            options = []
            for other in ways[cell]:
                if last_walk[other] != walk:
                    options.append(other)
            if not options:
                cell = forks.pop()
                continue
            if len(options) == 1:
                cell = options[0]
            else:
                forks.append(cell)
                if random() < AIM:
                    nearest = min([gaps[other] for other in options])
                    options = [other for other in options if gaps[other] == nearest]
                cell = options[int(random() * len(options))]
            entered += 1
    return entered / walks
