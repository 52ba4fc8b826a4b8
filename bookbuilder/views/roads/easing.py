"""Eases strings of beads into even curves that keep their distance.

Only sums, products and square roots are used, in a fixed order, so every machine comes to the same roads.
"""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from bookbuilder.base.geometry import Box, Point
from bookbuilder.mesh.cells import UNIT, Corner, corner_at
from bookbuilder.mesh.walks import links_of

_FEWEST_ROUNDS, _MOST_ROUNDS, _STEPS = 4, 7, 30  # each round first finds the beads that may come to touch
_SPRING, _BEND, _PUSH, _SQUARING = 0.07, 0.18, 0.25, 0.25  # the share of a fault that one step mends
_GENTLE, _STIFFENING = 0.03, 0.75  # a slight bend is nearly left alone, so that roads go on winding
_MOMENTUM = 0.6
_NEXT_BUT_ONE = 0.8  # how far apart those must be, against any others; it rounds bends and opens forks
_IN_REACH = 0.7 * UNIT
_TIGHTEST, _SHARPEST = 0.86, 0.5  # of the least distance; the cosine of a turn at one bead

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


@dataclass
class Beads:
    places: list[Point] = field(default_factory=list)
    radii: list[float] = field(default_factory=list)  # no two may overlap, unless they are strung together
    margins: list[float] = field(default_factory=list)  # from the frame
    freedom: list[float] = field(default_factory=list)  # 0 for one that is fixed
    firmness: list[float] = field(default_factory=list)  # less for one that only wishes for room
    strings: list[tuple[int, int, float]] = field(default_factory=list)  # with their lengths
    bends: list[tuple[int, int, int]] = field(default_factory=list)  # runs of three that would rather be straight
    # Two beads of a through road, the one between them, and a fourth that would leave that one at a right angle.
    branches: list[tuple[int, int, int, int]] = field(default_factory=list)

    def add(self, place: Point, radius: float, margin: float = 0, freedom: float = 1, firmness: float = 1) -> int:
        self.firmness.append(firmness)
        self.places.append(place)
        self.radii.append(radius)
        self.margins.append(margin)
        self.freedom.append(freedom)
        return len(self.places) - 1


def _least_distances(beads: Beads) -> Floats:
    radii, fixed = np.array(beads.radii), np.array(beads.freedom) == 0
    least = radii[:, None] + radii
    strung = links_of(len(beads.places), (string[:2] for string in beads.strings))
    near = np.array([(a, b) for others in strung for a in others for b in others])
    least[near[:, 0], near[:, 1]] *= _NEXT_BUT_ONE
    tails, heads, _ = zip(*beads.strings)
    least[tails + heads, heads + tails] = 0
    least[np.ix_(fixed, fixed)] = 0
    return np.asarray(np.triu(least, 1))


def _dots(one: Floats, other: Floats) -> Floats:
    products = one * other
    return np.asarray(products[0] + products[1])


def _lengths(runs: Floats) -> Floats:
    return np.sqrt(_dots(runs, runs) + 1e-9)


def _close_pairs(at: Floats, reach: Floats) -> tuple[Indexes, Indexes]:
    """The pairs of beads that may come to touch within a round."""
    across = at[0][:, None] - at[0]
    one, other = np.divmod(np.flatnonzero(np.abs(across, out=across) < reach), len(reach))
    is_close = _lengths(at.take(one, axis=1) - at.take(other, axis=1)) < reach[one, other]
    return one[is_close], other[is_close]


def _pulls(tails: Floats, heads: Floats, lengths: Floats) -> list[Floats]:
    runs = heads - tails
    pull = runs * (_SPRING * (1 - lengths / _lengths(runs)))
    return [pull, -pull]


def _pushes(one: Floats, other: Floats, apart: Floats, firmness: Floats) -> list[Floats]:
    gaps = other - one
    push = gaps * (firmness * np.minimum(1 - apart / _lengths(gaps), 0))
    return [push, -push]


def _straightenings(before: Floats, middle: Floats, after: Floats) -> list[Floats]:
    sag = (before + after) / 2 - middle
    bend = sag * np.minimum(_GENTLE + _STIFFENING * _lengths(sag) / _lengths(after - before), _BEND)
    return [-bend, 2 * bend, -bend]


def _squarings(left: Floats, right: Floats, fork: Floats, branch: Floats) -> list[Floats]:
    through, aside = right - left, branch - fork
    lean = _SQUARING * _dots(through, aside) / _dots(through, through)
    swing, tilt = lean * through, lean * aside
    return [tilt, -tilt, swing, -swing]


def eased(beads: Beads, frame: Box) -> list[Corner] | None:
    """The places where the beads come to rest. None if the firm ones stay too close, or a bend too sharp."""
    at, least = np.array(beads.places, float).T.copy(), _least_distances(beads)
    count, margins, firmness = len(beads.places), np.array(beads.margins), np.array(beads.firmness)
    strings, lengths = np.array([string[:2] for string in beads.strings]).T, np.array([s[2] for s in beads.strings])
    bends, branches = np.array(beads.bends).T, np.array(beads.branches, np.intp).reshape(-1, 4).T
    # A bead that many bends pull at would overshoot, were it as light as the others.
    freedom = np.array(beads.freedom) / np.maximum(np.bincount(bends[[0, 1, 1, 2]].ravel(), minlength=count) / 4, 1)
    lowest = np.where(freedom > 0, np.array(frame[:2])[:, None] + margins, at)
    highest = np.where(freedom > 0, np.array(frame[2:])[:, None] - margins, at)
    step, reach = np.zeros_like(at), (least + _IN_REACH) * (least > 0)
    for done in range(1, _MOST_ROUNDS + 1):
        one, other = _close_pairs(at, reach)
        apart, firm = least[one, other], _PUSH * np.minimum(firmness[one], firmness[other])
        groups = [*strings, one, other, *bends, *branches]
        moved = np.concatenate(groups)
        on_both_axes = np.concatenate([moved, moved + count])
        cuts = [np.s_[:, first:last] for first, last in pairwise(accumulate(map(len, groups), initial=0))]
        for _ in range(_STEPS):
            every = at.take(on_both_axes).reshape(2, -1)
            tails, heads, near, far, before, middle, after, *fork = map(every.__getitem__, cuts)
            forces = _pulls(tails, heads, lengths) + _pushes(near, far, apart, firm)
            forces += _straightenings(before, middle, after) + _squarings(*fork)
            sums = np.bincount(on_both_axes, np.concatenate(forces, axis=1).ravel(), 2 * count).reshape(2, count)
            step = _MOMENTUM * step + freedom * sums
            at = np.minimum(np.maximum(at + step, lowest), highest)
        squeezed = (_lengths(far - near) / apart)[firm == _PUSH].min(initial=1)
        sharpest = (_dots(middle - before, after - middle) / _lengths(middle - before) / _lengths(after - middle)).min()
        if done >= _FEWEST_ROUNDS and squeezed > _TIGHTEST and sharpest > _SHARPEST:
            return list(map(corner_at, at.T.tolist()))
    return None
