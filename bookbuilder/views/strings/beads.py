"""Lines as strings of beads: where they cross, what is wrong with them, and the easing that mends it.

Lengths are *spacings*: one is how far apart two crossings should lie. All of it uses only sums, products and square
roots of real numbers, in a fixed order, so every machine comes to the same lines.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bookbuilder.base.geometry import Box

Floats = NDArray[np.float64]  # points are two rows, of x and of y
Indexes = NDArray[np.intp]

STEP = 0.5  # from bead to bead
_LEAD = 3  # beads at each end of a line, which lie outside the field

# What a tangle must keep to, and what easing aims for.
_SHALLOWEST, _SQUARE_ENOUGH = 0.62, 0.47  # the cosine of the angle at a crossing
_CLOSEST_CROSSINGS, _CROSSINGS_APART = 1, 1.3
_CLOSEST_LINES, _LINES_APART = 0.7, 1.2
_TIGHTEST, _ROUND_ENOUGH = 0.62, 1  # the radius of a bend
OVER_EDGE = 0.25  # of the field, which a line may be

_TWIST, _TWISTED = 6, 0.62  # beads; and the share of their distance that counts for two such crossings
_BY_CROSSING = 2  # beads on either side of it, which are near the other line with good reason
_SAME_BEND = 3  # beads of one line that are no further apart are neighbours
_IN_REACH = 1.35  # beads that are further apart do not come to touch within a round
_STEPS = 6  # in a round
# How much of each fault a step mends: lines side by side, crossings too close, and not evenly spread; a shallow
# crossing, a line outside the field, a tight bend, and a dent.
_PUSH, _PART, _SPREAD, _TURN, _WALL, _OPEN, _SMOOTH = 0.3, 1.1, 0.3, 1.8, 0.9, 0.8, 0.085
_DENT, _SWEEP = 2, 5  # beads to either side, whose curvature a bead's is to be like
_FASTEST = 0.12  # that a bead moves in a step
_TINY = 1e-9


def dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[0] * b[0] + a[1] * b[1])


def cross(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[0] * b[1] - a[1] * b[0])


def units(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.sqrt(dot(vectors, vectors) + _TINY))


def squared_gaps(a: NDArray[np.floating[Any]], b: NDArray[np.floating[Any]]) -> Floats:
    """From each point of `a` to each of `b`."""
    across, up = a[0][:, None] - b[0], a[1][:, None] - b[1]
    across *= across
    up *= up
    across += up
    return np.asarray(across)


def lengths_along(line: Floats) -> Floats:
    steps = line[:, 1:] - line[:, :-1]
    return np.concatenate([[0], np.sqrt(dot(steps, steps)).cumsum()])


def points_at(line: Floats, places: Floats) -> Floats:
    """The points of a smooth curve through the beads. Bead 3 is at place 3."""
    ends = 2 * line[:, :1] - line[:, 1:2], 2 * line[:, -1:] - line[:, -2:-1]
    padded, first = np.concatenate([ends[0], line, ends[1]], axis=1), np.minimum(places.astype(int), line.shape[1] - 2)
    a, b, c, d = (padded.take(first + n, axis=1) for n in range(4))
    share = places - first
    return np.asarray(b + share / 2 * (c - a + share * (2 * a - 5 * b + 4 * c - d + share * (3 * (b - c) + d - a))))


def restrung(line: Floats) -> Floats:
    """The same line with its beads a step apart."""
    along = lengths_along(line)
    count = round(along[-1] / STEP)
    wanted = along[-1] / count * np.arange(1, count)
    before = along.searchsorted(wanted) - 1
    places = before + (wanted - along[before]) / (along[before + 1] - along[before])
    return np.concatenate([line[:, :1], points_at(line, places), line[:, -1:]], axis=1)


class Crossings(NamedTuple):
    beads: Indexes  # two rows: the bead before each crossing, on either line
    shares: Floats  # likewise: how far on it lies, toward the next bead
    points: Floats
    ways: tuple[Floats, Floats]  # unit vectors along either line

    @property
    def number(self) -> int:
        return len(self.beads[0])

    def squared_gaps(self) -> Floats:
        """Between each two. Those that both their lines join count as nearer, for the lines run close all the way."""
        one, other = (abs(row[:, None] - row) <= _TWIST for row in self.beads)
        return squared_gaps(self.points, self.points) * np.where(one & other, _TWISTED * _TWISTED, 1)

    @property
    def cosines(self) -> Floats:
        return dot(*self.ways)


class Field(NamedTuple):
    """Where lines may run."""

    box: Box
    round_ends: float  # the radius that stays free round each end of a line


class Easing(NamedTuple):
    """How the beads are moved in one round."""

    blur: int  # beads to either side that share a push, so that a line gives way in a long curve
    sweeping: float  # how strongly each stretch is drawn toward an arc
    room: float = _CROSSINGS_APART  # that each crossing would like to have to itself


class Beads:
    """All the beads of some lines, end to end, and which of them are near each other."""

    def __init__(self, lines: Sequence[Floats], first: int = 0) -> None:
        """Lines before the `first` are compared only with those from there on."""
        sizes = [line.shape[1] for line in lines]
        self.points, self.stops = np.concatenate(lines, axis=1), np.cumsum(sizes)
        self.owner = np.repeat(np.arange(len(lines)), sizes)
        self.to_end = self.stops[self.owner] - 1 - np.arange(len(self.owner))
        from_ends = np.minimum(self.to_end, np.array(sizes)[self.owner] - 1 - self.to_end)
        self._is_inner, self._is_in_field = from_ends > 0, from_ends >= _LEAD
        skipped = sum(sizes[:first])
        rough = self.points.astype(np.float32)  # which is quicker
        gaps = squared_gaps(rough, rough[:, skipped:])
        one, other = np.divmod(np.flatnonzero(gaps < _IN_REACH * _IN_REACH), gaps.shape[1])
        other += skipped
        apart = other - one > _SAME_BEND * (self.owner[one] == self.owner[other])
        near = np.array([one[apart], other[apart]])
        self._steps = near[:, (self.to_end[near] > 0).all(axis=0)]
        self.crossings = self._crossings()
        is_excused, around = np.zeros((len(self.owner),) * 2, bool), np.arange(1 - _BY_CROSSING, 1 + _BY_CROSSING)
        one, other = ((row[:, None] + around).clip(0, len(self.owner) - 1) for row in self.crossings.beads)
        is_excused[one[:, :, None], other[:, None, :]] = True
        self._beside = near[:, ~is_excused[near[0], near[1]]]

    @property
    def lines(self) -> list[Floats]:
        return np.split(self.points, self.stops[:-1], axis=1)

    def _crossings(self) -> Crossings:
        steps = self.points[:, 1:] - self.points[:, :-1]
        one: Indexes = self._steps[0]
        other: Indexes = self._steps[1]
        p, q = np.take(self.points, one, axis=1), np.take(self.points, other, axis=1)
        u, v = np.take(steps, one, axis=1), np.take(steps, other, axis=1)
        apart, turn = q - p, cross(u, v) + _TINY
        s, t = cross(apart, v) / turn, cross(apart, u) / turn
        met = np.flatnonzero((s >= 0) & (s < 1) & (t >= 0) & (t < 1))
        beads, shares = self._steps.take(met, axis=1), np.array([s[met], t[met]])
        # The curve that is printed heads a little off each step, toward the step before it or the one after.
        before, after = steps.take(beads - 1, axis=1, mode="clip"), steps.take(beads + 1, axis=1, mode="clip")
        ways = units(steps.take(beads, axis=1) + (1 - shares) * before + shares * after)
        return Crossings(beads, shares, (p + s * u).take(met, axis=1), (ways[:, 0], ways[:, 1]))

    def _gaps_beside(self) -> tuple[Floats, Floats]:
        """The way and the distance between each two beads that are near, and at no crossing."""
        apart = self.points.take(self._beside[0], axis=1) - self.points.take(self._beside[1], axis=1)
        return apart, np.sqrt(dot(apart, apart)) + _TINY

    def _turns(self) -> tuple[Floats, Floats]:
        """For each bead, the unit vector to its left, and the curvature toward that."""
        steps = self.points[:, 1:] - self.points[:, :-1]
        chords = steps[:, 1:] + steps[:, :-1]
        ways, ahead, found = units(steps), units(chords), np.zeros((3, len(self.owner)))
        found[:, 1:-1] = -ahead[1], ahead[0], cross(ahead, ways[:, 1:] - ways[:, :-1]) / STEP
        found *= self._is_inner
        return found[:2], found[2]

    def _outside(self, field: Field) -> Floats:
        """For each bead, the way back into the field, and away from any end that it is too near."""
        (left, bottom, right, top), points = field.box, self.points
        inside, ends = np.minimum(np.maximum(points, [[left], [bottom]]), [[right], [top]]), points[:, ~self._is_inner]
        end, bead = np.nonzero(squared_gaps(ends, points) < field.round_ends * field.round_ends)
        apart = points.take(bead, axis=1) - ends.take(end, axis=1)
        away = summed(bead, field.round_ends * units(apart) - apart, len(self.owner))
        return np.asarray((inside - points + away) * self._is_in_field)

    def faults(self, field: Field) -> Indexes:
        """A bead at each place that could mislead a pencil, or that is not fair to see."""
        crossings, turns, outside = self.crossings, self._turns()[1], self._outside(field)
        is_crowded = (crossings.squared_gaps() < _CLOSEST_CROSSINGS * _CLOSEST_CROSSINGS).sum(0)
        found = (
            crossings.beads[:, (abs(crossings.cosines) > _SHALLOWEST) | (is_crowded > 1)].ravel(),
            self._beside[:, self._gaps_beside()[1] < _CLOSEST_LINES].ravel(),
            np.flatnonzero(abs(turns) * _TIGHTEST > 1),
            np.flatnonzero(dot(outside, outside) > OVER_EDGE * OVER_EDGE),
        )
        return np.concatenate(found)

    def _pushes(self, room: float) -> tuple[Indexes, Floats]:
        """Beads, and a push for each: from a line beside it, from the next crossing, or to cross more squarely."""
        apart, gaps = self._gaps_beside()
        aside = apart * (_PUSH * np.maximum(_LINES_APART - gaps, 0) / gaps)
        beads, pushes = [*self._beside], [aside, -aside]
        crossings, count = self.crossings, self.crossings.number
        one, other = np.nonzero((squares := crossings.squared_gaps()) < room * room)
        apart = crossings.points.take(one, axis=1) - crossings.points.take(other, axis=1)
        gaps = np.sqrt(squares[one, other]) + _TINY
        away = summed(
            one, apart * ((_PART * np.maximum(_CROSSINGS_APART - gaps, 0) + _SPREAD * (1 - gaps / room)) / gaps), count
        )
        cosines = crossings.cosines
        twist = _TURN * (cosines - cosines.clip(-_SQUARE_ENOUGH, _SQUARE_ENOUGH)) * np.sign(cross(*crossings.ways))
        for bead, way, turn in zip(crossings.beads, crossings.ways, (-twist, twist)):
            left = np.array([-way[1], way[0]])
            shift, spin = left * (dot(left, away) / 2), left * turn
            beads += (bead, bead + 1, np.maximum(bead - 1, 0), np.minimum(bead + 2, len(self.owner) - 1))
            pushes += (shift, shift, -spin, spin)
        return np.concatenate(beads), np.concatenate(pushes, axis=1)

    def ease(self, field: Field, easing: Easing, pull: Floats) -> None:
        """Moves the beads a little, to where they have fewer faults. Each is also drawn along by its `pull`."""
        blur, sweeping, room = easing
        for step in range(_STEPS):
            if step:
                self.crossings = self._crossings()
            left, turns = self._turns()
            too_tight = turns - np.minimum(np.maximum(turns, -1 / _ROUND_ENOUGH), 1 / _ROUND_ENOUGH)
            sweep = left * (sweeping * (turns - _blurred(turns, _SWEEP)) - _OPEN * too_tight)
            pushes = summed(*self._pushes(room), len(self.owner)) + _WALL * self._outside(field) + pull + sweep
            moves = _blurred(_blurred(pushes * self._is_inner, blur), blur)
            self.points += moves * (self._is_inner * _FASTEST / np.maximum(np.sqrt(dot(moves, moves)), _FASTEST))
            left, turns = self._turns()
            self.points += left * (_SMOOTH * (turns - _blurred(turns, _DENT)) * self._is_inner)


def summed(owners: Indexes, vectors: Floats, count: int) -> Floats:
    """For each of so many owners, the sum of its vectors."""
    return np.array([np.bincount(owners, row, count) for row in vectors], float)


def _blurred(values: Floats, reach: int) -> Floats:
    """The mean of each bead's value and those of so many to either side."""
    width = 2 * reach + 1
    sums = np.zeros((*values.shape[:-1], values.shape[-1] + width))
    sums[..., reach + 1 : -reach] = values
    sums = sums.cumsum(axis=-1)
    return np.asarray((sums[..., width:] - sums[..., :-width]) / width)
