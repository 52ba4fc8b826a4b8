"""Eases strings of beads into even curves that keep their distance.

Only sums, products and square roots are used, in a fixed order, so every machine comes to the same roads.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from bookbuilder.base.geometry import Box, Point
from bookbuilder.mesh.cells import Corner

_ROUNDS, _STEPS = 5, 32  # each round first finds the beads that may come to touch
_SPRING, _BEND, _PUSH, _SQUARING = 0.07, 0.18, 0.25, 0.25  # the share of a fault that one step mends
_GENTLE, _STIFFENING = 0.03, 0.75  # a slight bend is nearly left alone, so that roads go on winding
_MOMENTUM = 0.6
_NEXT_BUT_ONE = 0.8  # how far apart those must be, against any others; it rounds bends and opens forks
_IN_REACH = 1.5
_TIGHTEST, _SHARPEST = 0.86, 0.5  # of the least distance; the cosine of a turn at one bead

Floats = NDArray[np.float64]
Numbers = NDArray[np.intp]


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
    strung: list[list[int]] = [[] for _ in beads.places]
    for a, b, _ in dict.fromkeys(beads.strings):
        strung[a].append(b)
        strung[b].append(a)
    near = np.array([(a, b) for others in strung for a in others for b in others])
    least[near[:, 0], near[:, 1]] *= _NEXT_BUT_ONE
    for a, b, _ in beads.strings:
        least[a, b] = least[b, a] = 0
    least[np.ix_(fixed, fixed)] = 0
    return np.asarray(np.triu(least, 1))


def _lengths(runs: Floats) -> Floats:
    return np.asarray(np.sqrt(runs[0] * runs[0] + runs[1] * runs[1]) + 1e-9)


def _close_pairs(at: Floats, least: Floats, reach: float) -> tuple[Numbers, Numbers]:
    across, down = at[0][:, None] - at[0], at[1][:, None] - at[1]
    one, other = np.nonzero((across * across + down * down < (least + reach) * (least + reach)) & (least > 0))
    return one, other


def eased(beads: Beads, frame: Box) -> list[Corner] | None:
    """None where the firm ones stay too close, or a bend too sharp."""
    at, least = np.array(beads.places, float).T, _least_distances(beads)
    count, freedom, margins = at.shape[1], np.array(beads.freedom), np.array(beads.margins)
    tails, heads = np.array([string[:2] for string in beads.strings]).T
    lengths = np.array([string[2] for string in beads.strings])
    before, middle, after = np.array(beads.bends).T
    left, right, fork, branch = np.array(beads.branches, np.intp).reshape(-1, 4).T
    lowest, highest = np.array(frame[:2])[:, None] + margins, np.array(frame[2:])[:, None] - margins
    # A bead that many bends and strings pull at would overshoot, were it as light as the others.
    load = np.bincount(np.concatenate([middle, middle, before, after]), minlength=count)
    freedom = freedom / np.maximum(load / 4, 1)
    firmness, step = np.array(beads.firmness), np.zeros_like(at)
    for _ in range(_ROUNDS):
        one, other = _close_pairs(at, least, _IN_REACH * float(lengths.max()))
        apart, moved = (
            least[one, other],
            np.concatenate([tails, heads, one, other, middle, before, after, branch, fork, left, right]),
        )
        firm = _PUSH * np.minimum(firmness[one], firmness[other])
        for _ in range(_STEPS):
            runs, gaps = at[:, heads] - at[:, tails], at[:, other] - at[:, one]
            pull = runs * (_SPRING * (1 - lengths / _lengths(runs)))
            push = gaps * (firm * np.minimum(1 - apart / _lengths(gaps), 0))
            sag, chord = (at[:, before] + at[:, after]) / 2 - at[:, middle], at[:, after] - at[:, before]
            bend = sag * np.minimum(_GENTLE + _STIFFENING * _lengths(sag) / _lengths(chord), _BEND)
            through, aside = at[:, right] - at[:, left], at[:, branch] - at[:, fork]
            lean = _SQUARING * (through * aside).sum(axis=0) / (through * through).sum(axis=0)
            swing, tilt = lean * through, lean * aside
            forces = np.concatenate(
                [pull, -pull, push, -push, 2 * bend, -bend, -bend, -swing, swing, tilt, -tilt], axis=1
            )
            step = _MOMENTUM * step + np.array([np.bincount(moved, axis, count) for axis in forces]) * freedom
            at = np.where(freedom > 0, np.clip(at + step, lowest, highest), at)
    squeezed = (_lengths(at[:, other] - at[:, one]) / apart)[firm == _PUSH].min(initial=1)
    into, out = at[:, middle] - at[:, before], at[:, after] - at[:, middle]
    sharpest = ((into * out).sum(axis=0) / _lengths(into) / _lengths(out)).min()
    if squeezed < _TIGHTEST or sharpest < _SHARPEST:
        return None
    return [(round(x), round(y)) for x, y in at.T.tolist()]
