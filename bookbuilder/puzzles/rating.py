"""Difficulty: how many cells a pencil is expected to pass through. docs/difficulty.md explains the model."""

from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple

from bookbuilder.mesh.cells import UNIT, Corner
from bookbuilder.mesh.walks import RootedTree

LEVELS = ("beginner", "easy", "medium", "hard", "expert", "extreme")
LEVEL_NAMES = ("first", *LEVELS)  # by number. Under level 1, first.py rates a road by its bends and dead ends
SIGHT = 3  # cells of a dead end that are seen without entering them
AIM = 0.75  # how often the way nearest the goal is taken on purpose
_PLAINLY_NEARER = UNIT * UNIT // 20  # in squared distance: rounded corners must not break a tie

# Decimal's logarithm is correctly rounded, so it is the same on every machine.
_EXACT = Context(prec=12)
_STEP = _EXACT.ln(Decimal("2.5"))


def rating_of(effort: float) -> float:
    return round(1 + float(_EXACT.ln(Decimal(effort / 12))) / float(_STEP), 3)


@lru_cache(maxsize=256)
def effort_of(rating: float) -> float:
    return 12 * float(_EXACT.exp(Decimal((rating - 1) * float(_STEP))))


def level_of(rating: float) -> int:
    """The nearest level, from 1 to 6."""
    return min(max(int(rating + 0.5), 1), len(LEVELS))


def printed_level(rating: float) -> int:
    """The nearest, from 0 to 6."""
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
    chances = [(1 - AIM) / len(ranks) + AIM * (rank == nearest) / ranks.count(nearest) for rank in ranks]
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


def deep_branches(links: list[list[int]], route: list[int], is_deep: Callable[[int], object]) -> dict[int, list[int]]:
    """By their place on the route."""
    found: dict[int, list[int]] = {}
    for place, cell in enumerate(route):
        for other in links[cell]:
            if is_deep(other):
                found.setdefault(place, []).append(other)
    return found


def score_of(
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
    """By the closed form."""
    deep = deep_branches(links, route, unseen.__getitem__)
    wasted = min(
        fsum(_waste(centers, centers[goal], route[at + step], deep[at], unseen) for at in deep if route[at] != goal)
        for step, goal in ((1, route[-1]), (-1, route[0]))
    )
    return score_of(links, centers, route, deep, len(route) + wasted)
