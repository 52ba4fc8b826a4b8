"""Sketches one line as a belt round some wheels, which gives it long sweeps and round loops. Lengths are spacings."""

from collections.abc import Iterable
from itertools import chain, islice
from math import sqrt
from typing import NamedTuple

import numpy as np

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, distance
from bookbuilder.views.strings.beads import STEP, Floats, dot, squared_gaps, units

_STRIDE = 0.8  # from point to point
_LOOP = (1.05, 1.6)  # the radius of a loop
_SWEEP = (0.16, 0.38)  # that of a sweep, in shorter sides of the field
_END_BEND = (1.1, 2.4)  # that of the bend at either end
_LOOPS = 0.45  # the share of wheels that are of a loop's size
_LONGEST_RUN = 0.62  # from wheel to wheel, against the size of the field
_CHOICES, _TRIES = 7, 100  # for each wheel
_BEHIND = 2  # of a line's latest points, which do not crowd the next
_REACH = 2.1  # lines that are further apart do not crowd each other
_ALONGSIDE = 4  # how much worse it is to run beside a line than to cross it
_FOR_A_LOOP, _OUTSIDE = 0.4, 30  # what a loop is worth, and what a spacing outside the field costs, against crowding
# After more than half a turn round a wheel: the cosine between the ways in and out from which a line crosses itself,
# and from which it does so at a shallow angle.
_LOOPED, _OVERWOUND = -0.7, 0.45


class Wheel(NamedTuple):
    center: Point
    radius: float  # positive if the line goes round it anticlockwise

    def rim(self, way: Point) -> Point:
        """Where a line that heads that way touches it."""
        return along(self.center, (way[1], -way[0]), self.radius)

    def inward(self, way: Point) -> Point:
        """The heading after a quarter turn round it."""
        return (-way[1], way[0]) if self.radius > 0 else (way[1], -way[0])

    def way_to(self, other: "Wheel", longest: float) -> Point | None:
        """The heading of the belt from this wheel to the other, unless they are too close or too far apart."""
        x, y, wider = other.center[0] - self.center[0], other.center[1] - self.center[1], other.radius - self.radius
        square = x * x + y * y
        if not _STRIDE < square - wider * wider < longest * longest:
            return None
        run = sqrt(square - wider * wider)
        return (x * run + y * wider) / square, (y * run - x * wider) / square

    def arc(self, way: Point, out: Point) -> list[Point]:
        """Points round it, from where a line comes in heading one way to where it leaves."""
        (x, y), (dx, dy), radius, half, points = self.center, way, self.radius, _STRIDE / self.radius / 2, []
        cosine, sine = (1 - half * half) / (1 + half * half), 2 * half / (1 + half * half)
        while dx * out[0] + dy * out[1] < cosine:
            points.append((x + dy * radius, y - dx * radius))
            dx, dy = dx * cosine - dy * sine, dx * sine + dy * cosine
        return points

    def cosine_round(self, way: Point, out: Point) -> float:
        """The cosine between those ways in and out, if the line goes more than half way round it; or else -1."""
        is_far = (way[0] * out[1] - way[1] * out[0]) * self.radius < 0
        return way[0] * out[0] + way[1] * out[1] if is_far else -1


class _Stretch(NamedTuple):
    """A line from where it comes to one wheel, round that, to where it comes to the next."""

    here: Wheel
    way: Point  # that it heads at first
    there: Wheel
    out: Point  # and at last

    @property
    def loops(self) -> bool:
        return self.here.cosine_round(self.way, self.out) > _LOOPED

    @property
    def points(self) -> list[Point]:
        (x, y), (to_x, to_y) = a, b = self.here.rim(self.out), self.there.rim(self.out)
        count = 1 + int(distance(a, b) / _STRIDE)
        dx, dy = (to_x - x) / count, (to_y - y) / count
        return self.here.arc(self.way, self.out) + [(x + n * dx, y + n * dy) for n in range(count)]


def _stretch(here: Wheel, way: Point, there: Wheel, longest: float) -> _Stretch | None:
    if not (out := here.way_to(there, longest)) or here.cosine_round(way, out) > _OVERWOUND:
        return None
    return _Stretch(here, way, there, out)


def _rows(points: Iterable[Point]) -> Floats:
    return np.fromiter(chain.from_iterable(points), float).reshape(-1, 2).T


def _with_ways(points: Floats) -> Floats:
    """Points, and under them two rows of unit vectors along their line."""
    steps = points[:, 1:] - points[:, :-1]
    steps = np.concatenate([steps, steps[:, -1:]], axis=1)
    return np.concatenate([points, units(steps)])


class Sketcher:
    """Sketches lines among those that are there. Of some wheels, it takes the one with the freest way to it."""

    def __init__(self, field: Box, way: Point, others: list[Floats], dice: Dice) -> None:
        """Every line heads that `way` at both its ends."""
        self.field, self.way, self.dice, self.side = field, way, dice, min(field.width, field.height)
        self.size = sqrt(field.width * field.height)
        self.others = np.concatenate([np.zeros((4, 0)), *(_with_ways(line[:, ::2]) for line in others)], axis=1)

    def _at_end(self, end: Point) -> Wheel:
        radius = self.dice.between(*_END_BEND) * self.dice.choice((1, -1))
        return Wheel(along(end, (-self.way[1], self.way[0]), radius), radius)

    def _any_wheel(self) -> Wheel:
        dice, (left, bottom, right, top) = self.dice, self.field
        radius = dice.between(*_LOOP) if dice.random() < _LOOPS else max(self.side * dice.between(*_SWEEP), _LOOP[0])
        center = dice.between(left + radius, right - radius), dice.between(bottom + radius, top - radius)
        return Wheel(center, radius if dice.below(2) else -radius)

    def _onward(self, so_far: _Stretch | None, first: Point, last: Point | None) -> list[_Stretch]:
        """A stretch to any wheel; and one from there to the `last` point, if that is given. Or none, if they fail."""
        here, way = (so_far.there, so_far.out) if so_far else (self._at_end(first), self.way)
        if not (found := _stretch(here, way, self._any_wheel(), _LONGEST_RUN * self.size)):
            return []
        if not last:
            return [found]
        home = _stretch(found.there, found.out, self._at_end(last), self.size)
        return [found, home] if home and home.there.cosine_round(home.out, self.way) == -1 else []

    def _freest(self, choices: list[list[_Stretch]], taken: Floats, is_last: bool) -> tuple[_Stretch, list[Point]]:
        """The last stretch of the choice that least crowds what is taken, and all its points."""
        runs = [[point for one in choice for point in one.points] for choice in choices]
        # Any way on goes round some of the next wheel, so that is judged too.
        ends = (choice[-1] for choice in choices)
        ahead = [end.there.arc(end.out, self.way if is_last else end.there.inward(end.out)) for end in ends]
        judged = [run + more for run, more in zip(runs, ahead)]
        sizes, own = np.array(list(map(len, judged))), _with_ways(_rows(chain(*judged)))
        gaps = squared_gaps(own, taken)
        near = np.flatnonzero(gaps < _REACH * _REACH)
        mine, theirs = np.divmod(near, max(taken.shape[1], 1))
        cosines = dot(own[2:].take(mine, axis=1), taken[2:].take(theirs, axis=1))
        cosines *= cosines
        weights = (1 - gaps.ravel()[near] / (_REACH * _REACH)) * (1 + _ALONGSIDE * cosines * cosines) / _ALONGSIDE
        crowding, (left, bottom, right, top) = np.bincount(mine, weights, own.shape[1]), self.field
        beyond = np.maximum(np.maximum(left - own[0], own[0] - right), np.maximum(bottom - own[1], own[1] - top))
        costs = crowding * (1 + crowding) + _OUTSIDE * np.maximum(beyond - STEP / 2, 0)
        means = np.bincount(np.repeat(np.arange(len(sizes)), sizes), costs) / sizes
        best = int((means - [_FOR_A_LOOP * any(one.loops for one in choice) for choice in choices]).argmin())
        return choices[best][-1], (judged if is_last else runs)[best]

    def sketch(self, start: Point, finish: Point, length: float) -> Floats | None:
        """A line of about that length. None if its wheels led nowhere."""
        first, last = along(start, self.way, STEP), along(finish, self.way, -STEP)
        so_far: _Stretch | None = None
        points, is_last = [start], False
        while not is_last:
            is_last = _STRIDE * len(points) + distance(points[-1], last) + self.side > length
            tries = (self._onward(so_far, first, last if is_last else None) for _ in range(_TRIES))
            if not (choices := list(islice(filter(None, tries), _CHOICES))):
                return None
            own = [_with_ways(_rows(points[:-_BEHIND]))] if len(points) > 2 * _BEHIND else []
            so_far, more = self._freest(choices, np.concatenate([self.others, *own], axis=1), is_last)
            points += more
        return _rows([*points, last, finish])
