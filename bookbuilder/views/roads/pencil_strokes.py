"""The pencil strokes that a small child practises. The road of a first maze follows one of them.

Angles are in whole turns. A stroke has no particular size.
"""

from collections.abc import Callable
from itertools import accumulate
from math import fsum, pi
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, along, heading

_STEPS = 48  # along a stroke


class Stretch(NamedTuple):
    length: float
    turn: float = 0  # to the left


def _bend(turn: float, radius: float) -> Stretch:
    return Stretch(2 * pi * abs(turn) * radius, turn)


def _divided(total: float, shares: list[float]) -> list[float]:
    whole = fsum(map(abs, shares))
    return [total * share / whole for share in shares]


def _joined(turns: list[float], dice: Dice, straight: tuple[float, float]) -> list[Stretch]:
    """Bends of one radius, with a straight before and after each."""
    found = [Stretch(dice.between(*straight))]
    for turn in turns:
        found += (_bend(turn, 1), Stretch(dice.between(*straight)))
    return found


def _arc(total: float, dice: Dice) -> list[Stretch]:
    return [_bend(total / 2, 1), _bend(total / 2, dice.between(0.6, 1))]


def _hook(total: float, dice: Dice) -> list[Stretch]:
    lean, curl = _divided(total, [dice.between(-0.3, 0.2), 1])
    return [Stretch(dice.between(2, 4), lean), _bend(curl, 1), Stretch(dice.between(0, 1))]


def _corners(total: float, dice: Dice) -> list[Stretch]:
    """Right angles, mostly to the side of the last. What they leave of the turning is a bend at the end."""
    turns = [0.25]
    while len(turns) < int(4 * total):
        turns.append(turns[-1] * dice.choice((1, 1, -1)))
    return [*_joined(turns, dice, (0, 2.6)), _bend(dice.choice((-1, 1)) * (total - len(turns) / 4), 1.2)]


def _horseshoe(total: float, dice: Dice) -> list[Stretch]:
    before, dome, after = _divided(total, [-dice.between(0.1, 0.6), 1, -dice.between(0.1, 0.6)])
    leg, radius = Stretch(dice.between(0, 2)), dice.between(1.5, 3)
    return [_bend(before, 1), leg, _bend(dome, radius), leg, _bend(after, 1)]


def _s_bend(total: float, dice: Dice) -> list[Stretch]:
    first, second = _divided(total, [1, -dice.between(0.5, 1)])
    return [_bend(first, 1), Stretch(dice.between(0, 1)), _bend(second, dice.between(0.7, 1.3))]


def _zigzag(total: float, dice: Dice) -> list[Stretch]:
    count, reach = max(round(total / dice.between(0.26, 0.44)), 1), dice.between(1, 4)
    turns = _divided(total, [(-1) ** n for n in range(count)])
    first, *middle, last = _joined(turns, dice, (reach, 1.1 * reach))
    return [Stretch(first.length * dice.random()), *middle, Stretch(last.length * dice.random())]


def _wave(total: float, dice: Dice) -> list[Stretch]:
    count = max(round(total / dice.between(0.25, 0.55) + 0.5), 2)
    shares = [dice.between(0.3, 1), *[1.0] * (count - 2), dice.between(0.3, 1)]
    turns, rise = (
        _divided(total, [share * (-1) ** n for n, share in enumerate(shares)]),
        Stretch(dice.between(0, 1.2)),
    )
    return [part for turn in turns for part in (rise, _bend(turn, 1))][1:]


def _switchback(total: float, dice: Dice) -> list[Stretch]:
    """Rows joined by hairpins. What those leave of the turning is a bend at the end."""
    hairpins, reach = int(2 * total), dice.between(0.2, 3.5)
    rows = [stretch for n in range(hairpins) for stretch in (Stretch(reach), _bend((-1) ** n / 2, 1))]
    rows[0], rest = Stretch(reach * dice.random()), (-1) ** hairpins * (total - hairpins / 2)
    return [*rows, Stretch(reach * dice.between(0.3, 1)), _bend(rest, 1)]


def _spiral(total: float, dice: Dice) -> list[Stretch]:
    """A spiral from the inside: it turns sharply out of its clearing, goes round it, and may turn away at last."""
    out = dice.between(0.22, 0.36)
    ring = min(total - out, dice.between(0.6, 0.9))
    rings = (_bend(ring / 3, radius * dice.between(0.9, 1.1)) for radius in (0.9, 1, 1.15))
    away = _bend(out + ring - total, dice.between(0.35, 0.6))
    return [_bend(out, dice.between(0.3, 0.45)), *rings, Stretch(dice.between(0, 0.8)), away]


def _ramble(total: float, dice: Dice) -> list[Stretch]:
    count = max(round(total / dice.between(0.25, 0.5)), 2)
    turns = _divided(total, [(-1) ** n * dice.between(0.25, 1) for n in range(count)])
    return [part for turn in turns for part in (_bend(turn, dice.between(1, 1.7)), Stretch(dice.between(0, 1.5)))]


class PencilStroke(NamedTuple):
    stretches: Callable[[float, Dice], list[Stretch]]  # makes a stroke with so much turning in all
    least: float  # of that turning
    most: float


STROKES = {
    "arc": PencilStroke(_arc, 0, 0.7),
    "hook": PencilStroke(_hook, 0.35, 0.95),
    "corners": PencilStroke(_corners, 0.25, 1.6),
    "horseshoe": PencilStroke(_horseshoe, 0.55, 1.5),
    "s-bend": PencilStroke(_s_bend, 0.4, 1.3),
    "zigzag": PencilStroke(_zigzag, 0.3, 2),
    "wave": PencilStroke(_wave, 0.5, 2),
    "switchback": PencilStroke(_switchback, 0.5, 2),
    "spiral": PencilStroke(_spiral, 0.7, 1.35),
    "ramble": PencilStroke(_ramble, 0.6, 2),
}


def line_of(stretches: list[Stretch]) -> list[Point]:
    """A stroke as even steps. Each takes some of its neighbours' headings, so that a straight eases into a bend."""
    ends = list(accumulate(stretch.length for stretch in stretches))
    headings, turned, at = [], 0.0, 0
    for step in range(_STEPS):
        gone = ends[-1] * (step + 0.5) / _STEPS
        while ends[at] <= gone:
            turned, at = turned + stretches[at].turn, at + 1
        headings.append(turned + stretches[at].turn * (1 - (ends[at] - gone) / stretches[at].length))
    line = [(0.0, 0.0)]
    for before, own, after in zip([headings[0], *headings], headings, [*headings[1:], headings[-1]]):
        line.append(along(line[-1], heading((before + 2 * own + after) / 4), 1))
    return line
