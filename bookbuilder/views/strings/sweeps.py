"""Sketches one line as a belt round some wheels, which gives it long sweeps and round loops. Lengths are spacings."""

from collections.abc import Iterator
from itertools import islice
from math import sqrt
from typing import NamedTuple

import numpy as np

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, between, distance, turn_at
from bookbuilder.views.strings.beads import STEP, Floats, dot, squared_gaps, units

_STRIDE = 0.8  # from point to point
_LOOP = (1.05, 1.6)  # the radius of a loop
_SWEEP = (0.16, 0.38)  # that of a sweep, in shorter sides of the field
_END_BEND = (1.1, 2.4)  # that of the bend at either end
_LOOPS = 0.45  # the share of wheels that are of a loop's size
_LONGEST_RUN = 0.62  # from wheel to wheel, in shorter sides of the field
_CHOICES, _TRIES = 7, 100  # for each wheel
_AHEAD = 5  # points of a wheel's rim that are judged with the way to it
_REACH = 2.1  # lines that are further apart do not crowd each other
_ALONGSIDE = 4  # how much worse it is to run beside a line than to cross it
_FOR_A_LOOP, _OUTSIDE = 0.4, 30  # what a loop is worth, and what a spacing outside the field costs, against crowding
# After more than half a turn round a wheel: the cosine between the ways in and out from which a line crosses itself,
# and from which it does so at a shallow angle.
_LOOPED, _OVERWOUND = -0.7, 0.45
_ORIGIN = (0, 0)


class Wheel(NamedTuple):
    center: Point
    radius: float  # positive if the line goes round it anticlockwise

    def rim(self, way: Point) -> Point:
        """Where a line that heads that way touches it."""
        return along(self.center, (way[1], -way[0]), self.radius)

    def way_to(self, other: "Wheel") -> Point | None:
        """The heading of the belt from this wheel to the other, unless they are too close for one."""
        x, y, wider = other.center[0] - self.center[0], other.center[1] - self.center[1], other.radius - self.radius
        square = x * x + y * y
        if square <= wider * wider + _STRIDE:
            return None
        run = sqrt(square - wider * wider)
        return (x * run + y * wider) / square, (y * run - x * wider) / square

    def arc(self, way: Point, out: Point) -> Iterator[Point]:
        """Points round it, from where a line comes in heading one way to where it leaves."""
        half = _STRIDE / self.radius / 2
        cosine, sine = (1 - half * half) / (1 + half * half), 2 * half / (1 + half * half)
        while distance(way, out) > abs(sine):
            yield self.rim(way)
            way = way[0] * cosine - way[1] * sine, way[0] * sine + way[1] * cosine

    def is_overwound(self, way: Point, out: Point) -> bool:
        """Whether a line would go so nearly all round it as to cross itself at a shallow angle."""
        return turn_at(_ORIGIN, way, out) * self.radius < 0 and way[0] * out[0] + way[1] * out[1] > _OVERWOUND


class _Stretch(NamedTuple):
    """A line from where it comes to one wheel to where it comes to the next."""

    points: list[Point]
    wheel: Wheel  # the next
    way: Point  # that it then heads
    loops: bool

    @property
    def ahead(self) -> list[Point]:
        """The first points round its wheel, which any way on must take."""
        return [*islice(self.wheel.arc(self.way, (-self.way[0], -self.way[1])), _AHEAD)]


def _stretch(here: Wheel, way: Point, there: Wheel, longest: float) -> _Stretch | None:
    if not (out := here.way_to(there)) or here.is_overwound(way, out):
        return None
    a, b = here.rim(out), there.rim(out)
    if (run := distance(a, b)) > longest:
        return None
    count = 1 + int(run / _STRIDE)
    points = [*here.arc(way, out), *(between(a, b, n / count) for n in range(count))]
    loops = turn_at(_ORIGIN, way, out) * here.radius < 0 and way[0] * out[0] + way[1] * out[1] > _LOOPED
    return _Stretch(points, there, out, loops)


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
        self.others = np.concatenate([np.zeros((4, 0)), *(_with_ways(line[:, ::2]) for line in others)], axis=1)

    def _at_end(self, end: Point) -> Wheel:
        radius = self.dice.between(*_END_BEND) * self.dice.choice((1, -1))
        return Wheel(along(end, (-self.way[1], self.way[0]), radius), radius)

    def _any_wheel(self) -> Wheel:
        dice, field = self.dice, self.field
        radius = dice.between(*_LOOP) if dice.random() < _LOOPS else max(self.side * dice.between(*_SWEEP), _LOOP[0])
        x, y = (dice.between(low + radius, high - radius) for low, high in (field[::2], field[1::2]))
        return Wheel((x, y), radius * dice.choice((1, -1)))

    def _onward(self, so_far: _Stretch | None, first: Point, last: Point | None) -> _Stretch | None:
        """A stretch to any wheel; and on from there to the `last` point, if that is given."""
        here, way = (so_far.wheel, so_far.way) if so_far else (self._at_end(first), self.way)
        if not (found := _stretch(here, way, self._any_wheel(), _LONGEST_RUN * self.side)) or not last:
            return found
        home = _stretch(found.wheel, found.way, self._at_end(last), self.side)
        if not home or turn_at(_ORIGIN, home.way, self.way) * home.wheel.radius < 0:
            return None
        return found._replace(
            points=[*found.points, *home.points, *home.wheel.arc(home.way, self.way)], loops=found.loops or home.loops
        )

    def _freest(self, choices: list[_Stretch], taken: Floats, is_last: bool) -> _Stretch:
        """The stretch that least crowds what is taken, which has points with their ways."""
        judged = [one.points if is_last else one.points + one.ahead for one in choices]
        sizes, own = np.array(list(map(len, judged))), _with_ways(np.array([p for run in judged for p in run]).T)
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
        return choices[int((means - _FOR_A_LOOP * np.array([one.loops for one in choices])).argmin())]

    def sketch(self, start: Point, finish: Point, length: float) -> Floats | None:
        """A line of about that length. None if its wheels led nowhere."""
        first, last = along(start, self.way, STEP), along(finish, self.way, -STEP)
        so_far: _Stretch | None = None
        points, is_last = [start], False
        while not is_last:
            to_go = distance(points[-1], last) + self.side
            is_last = _STRIDE * len(points) + to_go > length
            tries = (self._onward(so_far, first, last if is_last else None) for _ in range(_TRIES))
            if not (choices := list(islice(filter(None, tries), _CHOICES))):
                return None
            own = [_with_ways(np.array(points[:-2]).T)] if len(points) > 4 else []
            so_far = self._freest(choices, np.concatenate([self.others, *own], axis=1), is_last)
            points += so_far.points
        return np.array([*points, last, finish]).T
