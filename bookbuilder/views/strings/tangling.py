"""Tangles some lines until they cross so many times, fill their field and have no fault. Lengths are spacings."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import fsum, pi, sqrt
from typing import NamedTuple

import numpy as np

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, clamped, distance
from bookbuilder.carve.maze import Forest
from bookbuilder.views.strings.beads import (
    STEP,
    Beads,
    Easing,
    Field,
    Floats,
    lengths_along,
    restrung,
    squared_gaps,
    summed,
)
from bookbuilder.views.strings.sweeps import Sketcher

_SKETCHES, _TRIES = 3, 60  # of a line: so many are long enough to be judged, and so many are begun at most
_REDRAWS, _FOR_THE_COUNT = 5, 8  # of single lines: after easing, and before each easing
_SHAPING, _MENDING = 4, 6  # rounds of easing; the second at most
_MENDED_IN_A_ROUND = 4  # faults, at best: with more, it is quicker to draw a line again
_SHAPED, _MENDED = Easing(blur=3, sweeping=0.5), Easing(blur=2, sweeping=0.3)
_ROOM, _BARE_FROM, _PULL = (
    2.4,
    0.45,
    0.2,
)  # in usual gaps between lines: round a crossing, and from a line. Its strength
_PROBES = 12  # along the field's longer side, where it is looked at for bare ground
_LONGER = 1.08  # than lines that cross as often when they are strewn at random
_DETOUR = 1.6  # in shorter sides of the field: the least that all the lines together add to the straight ways
_LENGTHS, _SHORTEST = (0.8, 1.25), 0.78  # of the usual length: those to aim for, and the least of a sketch
_LEAST_LENGTH = 0.62  # and of a finished line
_FOR_A_LOOP = 0.6  # crossings of each line with each other, in a square field: with fewer, there need be no loop
_LEAST_SHARE = 0.5  # of the crossings that a line has on average: with fewer, its answer would be seen at once
# What counts against a sketch: a bead with a fault, bare ground, the wrong number of crossings, and having no loop.
_FAULT, _BARE, _MISCOUNT, _NO_LOOP = 0.25, 40, 3, 6
_HUDDLE = 1.2  # and against finished lines, crossings that are a usual gap apart


class Tangle(NamedTuple):
    """What is asked for."""

    ends: Sequence[tuple[Point, Point]]
    way: Point  # from the side of the starts to that of the finishes
    field: Field
    crossings: range


def _bareness(squares: Floats, usual_gap: float) -> float:
    """What bare ground counts for, from the square of each probe's distance to a line."""
    shares = squares / (usual_gap * usual_gap)
    return _BARE * fsum((shares * shares).tolist()) / len(shares)


class _Tangler:
    def __init__(self, asked: Tangle, dice: Dice) -> None:
        self.asked, self.dice, field = asked, dice, asked.field.box
        self.crossings, area = (asked.crossings[0] + asked.crossings[-1]) / 2, field.width * field.height
        detour = _DETOUR * min(field.width, field.height)
        length = max(_LONGER * sqrt(pi * area * self.crossings), fsum(distance(*two) for two in asked.ends) + detour)
        self.usual_length, self.usual_gap = length / len(asked.ends), area / length
        slimness = field.width / field.height if asked.way[0] else field.height / field.width
        self.is_full = self.crossings < _FOR_A_LOOP * slimness * len(asked.ends) * (len(asked.ends) - 1)
        pitch = field.longer_side / _PROBES
        tiles = field.tiles(round(field.width / pitch), round(field.height / pitch), 0)
        self.probes = np.array([tile.center for tile in tiles]).T
        self.lines: dict[int, Floats] = {}  # by number

    def _sketches(self, number: int, usual: float) -> Iterator[Floats]:
        (x, y), step = self.asked.way, self.dice.choice((1, -1))  # from either end, for loops come early in a sketch
        sketcher = Sketcher(self.asked.field.box, (step * x, step * y), list(self.lines.values()), self.dice)
        first, last = self.asked.ends[number][::step]
        for tried in range(_TRIES):
            line = sketcher.sketch(first, last, usual * self.dice.between(*_LENGTHS))
            # A line between near ends may never be as long as the others, so less and less is asked.
            if line is not None and lengths_along(line)[-1] > _SHORTEST * usual * (1 - tried / _TRIES):
                yield restrung(line[:, ::step])

    def redraw(self, number: int, aim: float = 1) -> None:
        """Gives a line the best of some sketches, of about `aim` times the usual length."""
        earlier = self.lines.pop(number, None)
        others = list(self.lines.values())
        share = (len(others) + 1) / len(self.asked.ends)
        wanted = self.crossings * share * share - (Beads(others).crossings.number if others else 0)
        bare = squared_gaps(self.probes, np.concatenate(others, axis=1)).min(axis=1) if others else np.inf

        def flaw(line: Floats) -> float:
            beads = Beads([*others, line], first=len(others))
            gaps = np.minimum(bare, squared_gaps(self.probes, line).min(axis=1))
            (one, other), miss = beads.owner[beads.crossings.beads], beads.crossings.number - wanted
            return (
                _FAULT * len(beads.faults(self.asked.field))
                + _bareness(gaps, self.usual_gap / share)
                + _MISCOUNT * share * miss * miss / sqrt(self.crossings)
                + _NO_LOOP * (not (one == other).any())
            )

        if (
            best := min(islice(self._sketches(number, aim * self.usual_length), _SKETCHES), key=flaw, default=earlier)
        ) is not None:
            self.lines[number] = best

    def recount(self) -> None:
        """Draws long lines again, or short ones, until they cross as often as was asked."""
        for _ in range(_FOR_THE_COUNT):
            if (number := Beads(list(self.lines.values())).crossings.number) in self.asked.crossings:
                return
            by_length = sorted(self.lines, key=lambda line: self.lines[line].shape[1], reverse=number > self.crossings)
            aim = clamped(sqrt(self.crossings / (number + 1)), *_LENGTHS)
            self.redraw(by_length[self.dice.below(2)], aim)

    def _pull(self, beads: Beads) -> Floats:
        """Bare ground draws the bead that is nearest to it."""
        gaps = squared_gaps(self.probes, beads.points)
        nearest, least = gaps.argmin(axis=1), _BARE_FROM * self.usual_gap
        strength = _PULL * (1 - least / np.maximum(np.sqrt(gaps.min(axis=1)), least))
        return summed(nearest, (self.probes - beads.points[:, nearest]) * strength, len(beads.owner))

    def eased(self) -> Beads:
        """The lines in the order of their numbers, spread over the field and then mended as far as they can be."""
        field, beads = self.asked.field, Beads([self.lines[number] for number in sorted(self.lines)])
        for _ in range(_SHAPING):
            beads.ease(field, _SHAPED._replace(room=_ROOM * self.usual_gap), self._pull(beads))
            beads = Beads(list(map(restrung, beads.lines)))
        for left in range(_MENDING, 0, -1):
            if not 0 < len(beads.faults(field)) <= _MENDED_IN_A_ROUND * left:
                break
            beads.ease(field, _MENDED, np.zeros_like(beads.points))
            beads = Beads(list(map(restrung, beads.lines)))
        self.lines |= dict(enumerate(beads.lines))
        return beads

    def to_blame(self, beads: Beads) -> list[int]:
        """The number of a line for each reason to draw it again."""
        count, (ones, others) = len(self.lines), (crossed := beads.owner[beads.crossings.beads])
        is_clear = np.bincount(crossed.ravel(), minlength=count) * count < _LEAST_SHARE * 2 * self.crossings
        is_short = STEP * np.bincount(beads.owner) < _LEAST_LENGTH * self.usual_length
        found = [*beads.owner[beads.faults(self.asked.field)], *np.flatnonzero(is_clear | is_short)]
        is_one_knot = len(Forest(count).grow(zip(ones.tolist(), others.tolist())).passages) == count - 1
        is_right = (
            is_one_knot and beads.crossings.number in self.asked.crossings and (self.is_full or any(ones == others))
        )
        return list(map(int, found)) or ([] if is_right else list(range(count)))

    def plainness(self, beads: Beads) -> float:
        """What counts against finished lines: bare ground, crossings that huddle, and each line with no loop."""
        ones, others = beads.owner[beads.crossings.beads]
        plain = 1 - len(set(ones[ones == others].tolist())) / len(self.lines)
        nearest = np.sort(beads.crossings.squared_gaps())[:, 1]
        huddle = fsum((self.usual_gap * self.usual_gap / nearest).tolist()) / len(nearest)
        bare = _bareness(squared_gaps(self.probes, beads.points).min(axis=1), self.usual_gap)
        return bare + _HUDDLE * huddle + _NO_LOOP * plain


def tangled(asked: Tangle, dice: Dice) -> tuple[float, Beads] | None:
    """Lines between those ends, after how plain they look. None if these dice gave none."""
    tangler = _Tangler(asked, dice)
    for number in dice.shuffled(range(len(asked.ends))):
        tangler.redraw(number)
    for _ in range(_REDRAWS * (len(tangler.lines) == len(asked.ends))):
        tangler.recount()
        if not (blamed := tangler.to_blame(beads := tangler.eased())):
            return tangler.plainness(beads), beads
        tangler.redraw(dice.choice(blamed))
    return None
