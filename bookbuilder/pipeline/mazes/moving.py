"""Shares out a chapter's recorded mazes among its new places, after an edit of its lists, count or climb."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

LEEWAY = 0.25  # of a level: a recorded maze serves any step of a climb that is so near
_ROUNDING = 1e-4  # that of a recipe's target


class Standing(NamedTuple):
    """A place in a chapter, and the level of the maze that is wanted there or stood there."""

    level: float
    place: int
    is_named: bool = False  # something was typed for that very place


class _Cost(NamedTuple):
    """How poor a sharing out is. Each field counts for more than all after it."""

    gained: int = 0  # the mazes that are kept, as a negative number
    named: int = 0  # those that stay at a named place, likewise
    stretched: int = 0  # those that are further from their step than the usual leeway
    moved: int = 0  # those that have another place
    levels: int = 0  # between them and their steps, in all, in units of the rounding
    places: int = 0  # between where they were and where they are, in all

    def with_kept(self, wanted: Standing, had: Standing) -> "_Cost":
        off, way = abs(wanted.level - had.level), abs(wanted.place - had.place)
        is_stretched = not is_near(wanted.level, had.level, LEEWAY)
        own = -1, -(wanted.is_named and not way), is_stretched, way > 0, round(off / _ROUNDING), way
        return _Cost(*map(sum, zip(self, own)))


def is_near(level: float, other: float, leeway: float) -> bool:
    return abs(level - other) <= leeway + _ROUNDING / 2


def shared_out(wanted: Sequence[Standing], had: Sequence[Standing], leeway: float) -> dict[int, int]:
    """For as many wanted places as can have one, the earlier place of a maze that is near enough. Both lists rise.

    The mazes stay in their order, so a climb does not fall back. As few as can be change their place.
    """
    levels = {step.place: step.level for step in had}
    staying = [step.place for step in wanted if is_near(step.level, levels.get(step.place, inf), min(leeway, LEEWAY))]
    if len(staying) == min(len(wanted), len(had)):  # two usual cases spare a long chapter the table
        return dict(zip(staying, staying))
    if len(wanted) == len(had) and all(is_near(one.level, other.level, leeway) for one, other in zip(wanted, had)):
        return {one.place: other.place for one, other in zip(wanted, had)}
    costs = [[_Cost()] * (len(had) + 1)]  # of the best sharing out of so many of each
    for step in wanted:
        above, row = costs[-1], [_Cost()]
        for index, maze in enumerate(had):
            kept = [above[index].with_kept(step, maze)] if is_near(step.level, maze.level, leeway) else []
            row.append(min(row[-1], above[index + 1], *kept))
        costs.append(row)
    found, steps, mazes = {}, len(wanted), len(had)
    while steps and mazes:
        if costs[steps][mazes] == costs[steps - 1][mazes]:
            steps -= 1
        elif costs[steps][mazes] == costs[steps][mazes - 1]:
            mazes -= 1
        else:
            steps, mazes = steps - 1, mazes - 1
            found[wanted[steps].place] = had[mazes].place
    return found
