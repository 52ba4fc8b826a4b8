"""Which questions a quiz asks: from the whole of its range, or so that they come to the work that its level wants."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.puzzles.labels.quizzes import Quiz
from bookbuilder.puzzles.labels.sums import Question, Sum

_SWAPS = 150  # tried at most
_FOR_A_MIX = 5  # more picks, so that every kind of sum that is asked for turns up
_FOR_A_STEP = 8  # picks in a band, for a sum whose step is new
_SAMPLE = 40  # sums at most, of a group that spare ones are taken from
_NEAR_ENOUGH = 0.04  # of the work


@lru_cache(maxsize=32)
def _by_work(quiz: Quiz) -> list[tuple[int, Sum]]:
    return sorted((one.work, one) for one in quiz.sums)


def most_work(quiz: Quiz, count: int) -> int:
    """Of so many of its sums."""
    return sum(work for work, _ in _by_work(quiz)[-count:])


def mean_work(quiz: Quiz) -> float:
    return sum(work for work, _ in _by_work(quiz)) / len(quiz.sums)


@lru_cache(maxsize=32)
def _by_size(quiz: Quiz) -> list[int]:
    """Places in `_by_work`, the smallest sum's first."""
    pool = _by_work(quiz)
    return sorted(range(len(pool)), key=lambda n: pool[n][1].whole)


def _spread(quiz: Quiz, count: int, dice: Dice) -> list[int]:
    """One from each band of sizes, as places in `_by_work`. Their steps differ, or most would be + 1 and + 2."""
    pool, order, chosen = _by_work(quiz), _by_size(quiz), list[int]()
    for first, last in pairwise(band * len(order) // count for band in range(count + 1)):
        steps = {pool[n][1].step for n in chosen}
        tries = [dice.choice(order[first:last]) for _ in range(_FOR_A_STEP)]
        chosen.append(min(tries, key=lambda n: pool[n][1].step in steps))
    return dice.shuffled(chosen)


def _picked(quiz: Quiz, count: int, wanted: float | None, dice: Dice) -> list[Sum]:
    """Sums of every size, of which one after another is swapped while that brings their work nearer what is wanted."""
    pool, chosen = _by_work(quiz), _spread(quiz, count, dice)
    excess = sum(pool[n][0] for n in chosen) - wanted if wanted is not None else 0
    for _ in range(_SWAPS):
        if abs(excess) <= max(_NEAR_ENOUGH * (wanted or 0), 1):
            break
        at = dice.below(count)
        other = dice.choice(range(chosen[at] + 1) if excess > 0 else range(chosen[at], len(pool)))
        after = excess + pool[other][0] - pool[chosen[at]][0]
        if other not in chosen and abs(after) < abs(excess):
            chosen[at], excess = other, after
    return [pool[n][1] for n in chosen]


def _spares(quiz: Quiz, asked: list[Sum], dice: Dice) -> Iterator[Sum]:
    """For the wrong ways. They are about as hard as those on the route, or their ease would give them away."""
    works = [one.work for one in asked]
    least, most, pool = min(works), max(works), _by_work(quiz)
    alike = [one for work, one in pool if least <= work <= most]
    seen = set(asked)
    for group in (alike, [one for _, one in pool]):
        first = dice.below(len(group))
        for one in dice.shuffled((group[first:] + group[:first])[:: 1 + len(group) // _SAMPLE]):
            if one not in seen:
                seen.add(one)
                yield one


def _either_way(quiz: Quiz, one: Sum, dice: Dice) -> Sum:
    """A table is the divisor."""
    return one if (one.sign == "÷" and (quiz.tables or one.first == 1)) or dice.below(2) else one.turned


def questions(quiz: Quiz, count: int, spare: int, wanted: float | None, dice: Dice) -> list[Question]:
    """So many for the route, and then as many of the spare ones as there are. None comes twice."""
    if quiz.own:
        return dice.shuffled(quiz.own)[: count + spare]
    picks = (_picked(quiz, count, wanted, dice) for _ in range(1 + _FOR_A_MIX * (len(quiz.topics) > 1)))
    asked = max(picks, key=lambda some: len({one.sign for one in some}))
    more = list(islice(_spares(quiz, asked, dice), spare))
    chosen = [_either_way(quiz, one, dice) for one in asked + more]
    chosen += [one.turned for one in dice.shuffled(chosen) if one.first != one.second]  # a table has only twelve facts
    return [one.question() for one in chosen[: count + spare]]
