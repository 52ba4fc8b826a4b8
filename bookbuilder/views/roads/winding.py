"""Turns a puzzle that was carved in a scene's cells into winding roads.

Stubs are dropped. Then every road becomes a string of beads, one in each cell and one in each door. They are eased
among the clearings and the plots, and where they come to rest are the cells' centers and doorways from then on.
Easing uses only sums, products and square roots, in a fixed order, so every machine comes to the same roads.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations, pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bookbuilder.base.geometry import Box, Point, between, cosine_at, distance, turn_at
from bookbuilder.carve.maze import Maze, Tunnel, doors_of
from bookbuilder.mesh.cells import UNIT, Corner, Layout, corner_at, packed
from bookbuilder.mesh.walks import links_of, shortest_route
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import level_of
from bookbuilder.views.roads.compositions import room_for_roads
from bookbuilder.views.roads.measures import pad_radius
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.stubs import stubs_of

# For easing.
_FEWEST_ROUNDS, _MOST_ROUNDS, _STEPS = 4, 7, 30  # each round first finds the beads that may come to touch
_SPRING, _BEND, _PUSH, _SQUARING = 0.07, 0.18, 0.25, 0.25  # the share of a fault that one step mends
_GENTLE, _STIFFENING = 0.03, 0.75  # a slight bend is nearly left alone, so that roads go on winding
_MOMENTUM = 0.6
_NEXT_BUT_ONE = 0.8  # how far apart two neighbours of one bead must be, against others; it rounds bends
_IN_REACH = 0.7 * UNIT  # beads with a smaller gap may come to touch within a round
_TIGHTEST, _SHARPEST = 0.86, 0.5  # of the least distance; the cosine of a turn at one bead

# For stringing the beads.
_SLACK = (1.2, 1.18, 1.08, 1)  # by level: a road that is longer than its way has to wind
_SMALL_RING, _IN_A_RING = 5, 0.3  # cells; the radius of the bead that holds it open, in road widths
_MANY_PADS, _CLOSER = 24, 0.14  # in road widths: a pad only touches at one point, so it needs less ground round it
_SPACING = 1.85  # in road widths, between the middles of two roads
_VERGE = 0.09  # from a road to the frame, against half the side of a clearing
_STEP, _LAST_STEP = 0.53 * UNIT, 0.33 * UNIT  # from bead to bead; and to the tip of a dead end
_CORNERS = 0.24  # of a clearing's half side: how far from its middle the discs are that round its corners


Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


class Plot(NamedTuple):
    center: Point
    radius: float  # of the ground that roads leave free for a landmark or a prop
    is_fixed: bool = False  # roads cannot push it aside


@dataclass
class _Beads:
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


def _least_distances(beads: _Beads) -> Floats:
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


def _eased(beads: _Beads, frame: Box) -> list[Corner] | None:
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


def _small_rings(maze: Maze) -> Iterator[list[int]]:
    """Where a road comes back under itself within a few cells. Left alone, such a ring would draw tight."""
    for a, bridge, b in maze.tunnels:
        others = [pair for pair in maze.passages if bridge not in pair and set(pair) != {a, b}]
        links = links_of(len(maze.mesh), others)
        for over, under in product((cell for pair in maze.passages if bridge in pair for cell in pair), (a, b)):
            if over != bridge and 0 < len(way := shortest_route(links, over, under)) <= _SMALL_RING:
                yield [bridge, *way]


def _crookedness(at: list[Point], hub: int, pair: tuple[int, int], doors: list[int]) -> tuple[bool, float]:
    """How crooked a road through two of a fork's doors is. At a crossroads it must leave one on either side."""
    a, b = pair

    def is_left(one: int, other: int) -> bool:
        return turn_at(at[hub], at[one], at[other]) > 0

    are_between = [is_left(a, door) == is_left(door, b) == is_left(a, b) for door in doors if door not in pair]
    return len(are_between) > 1 and sum(are_between) != 1, cosine_at(at[hub], at[a], at[b])


class _RoadBeads:
    """The beads of a puzzle's roads, with the bead that each of its cells and open sides has."""

    def __init__(self, puzzle: Puzzle, plots: Sequence[Plot], stubs: list[list[int]], slack: float) -> None:
        maze, mesh = puzzle.maze, puzzle.mesh
        self.mesh, self.land, self.road, self.slack = mesh, land_of(mesh), mesh.road, slack
        self.beads = _Beads()
        dropped = {cell for stub in stubs for cell in stub}
        self.passages = [pair for pair in filter(dropped.isdisjoint, mesh.pairs) if maze.doors[mesh.side_between[pair]]]
        self.cells = {cell: self._bead(at) for cell, at in enumerate(mesh.centers) if cell not in dropped}
        self.doors: dict[int, int] = {}  # the bead in each open side
        arms, bridges = self._arms(puzzle), {tunnel.under for tunnel in maze.tunnels}
        # Roads leave a fork or a bridge straight, before they bend.
        hubs = {self.cells[cell] for cell, doors in arms.items() if len(doors) > 2}
        self.beads.bends += [bend for bend in self.beads.bends if not hubs.isdisjoint(bend)]
        pads = {token.cell: pad_radius(mesh, token) for token in puzzle.tokens}
        for cell, doors in arms.items():
            self._hub(self.cells[cell], doors, cell in bridges, pads.get(cell, 0))
        for ring in _small_rings(maze):
            self.beads.add(Box.around(mesh.centers[cell] for cell in ring).center, _IN_A_RING * self.road, firmness=0.9)
        if len(pads) <= _MANY_PADS:  # more need the ground more than landmarks and props do
            self._keep_ground(plots, stubs)

    def _arms(self, puzzle: Puzzle) -> dict[int, list[int]]:
        """Sets a bead in every open side, and returns those round each cell."""
        arms: dict[int, list[int]] = {cell: [] for cell in self.cells}
        under = [(end, bridge) for a, bridge, b in puzzle.maze.tunnels for end in (a, b)]
        for a, b in self.passages + under:
            side = self.mesh.side_between[a, b]
            self.doors[side] = door = self._bead(self.mesh.middle(side))
            self.beads.bends.append((self.cells[a], door, self.cells[b]))
            arms[a].append(door)
            arms[b].append(door)
        for end, middle in zip(puzzle.ends, self.land.clearings):
            arms[end.cell].append(self._clearing(end, middle))
        return arms

    def _keep_ground(self, plots: Sequence[Plot], stubs: list[list[int]]) -> None:
        """Adds soft beads that keep roads off the plots, and off the places where stubs were."""
        for center, radius, is_fixed in plots:
            freedom, firmness = (0, 0.9) if is_fixed else (0.6, 0.25)
            self.beads.add(center, radius - 0.3 * self.road, radius + 0.2 * self.road, freedom, firmness)
        for stub in stubs:
            at = between(self.mesh.centers[stub[0]], self.mesh.centers[stub[-1]], 0.5)
            self.beads.add(at, (0.25 + 0.25 * len(stub)) * UNIT, 0.4 * UNIT, firmness=0.03)

    def _bead(self, at: Point, freedom: float = 1) -> int:
        verge = _VERGE * self.land.clearing + 0.2 * self.road
        return self.beads.add(at, _SPACING * self.road / 2, self.road / 2 + verge, freedom)

    def _clearing(self, end: End, middle: Point) -> int:
        """Pins a clearing where it is, so that the road leaves it squarely, and returns the bead in its mouth."""
        assert end.side is not None
        mouth, half = self.mesh.middle(end.side), self.land.clearing
        self.doors[end.side] = door = self._bead(mouth, freedom=0)
        inside = self._bead(between(mouth, middle, _STEP / distance(mouth, middle)), freedom=0)
        self.beads.strings.append((inside, door, _STEP))
        self.beads.bends += [(inside, door, self.cells[end.cell])] * 2
        for corner in Box.at(middle, 2 * _CORNERS * half).corners:
            self.beads.add(corner, (1 - _CORNERS) * half + 0.45 * self.road, freedom=0)
        return door

    def _hub(self, hub: int, doors: list[int], is_bridge: bool, pad: float) -> None:
        """Strings a cell's bead to those of its doors. What is listed several times pulls so much harder."""
        beads = self.beads
        step = {1: _LAST_STEP, 2: _STEP * self.slack}.get(len(doors), _STEP)
        if pad:
            wider, step = pad - self.road / 2, max(_STEP, pad)
            beads.radii[hub] += wider - _CLOSER * self.road
            beads.margins[hub] += wider
        beads.strings += [(hub, door, step) for door in doors]
        if is_bridge:
            beads.bends += [(doors[0], hub, doors[1]), (doors[2], hub, doors[3])] * 2
            beads.branches += [(doors[0], doors[1], hub, door) for door in doors[2:]]
            beads.strings += [(hub, door, _STEP) for door in doors] * 2
        elif len(doors) == 2:
            beads.bends.append((doors[0], hub, doors[1]))
        elif len(doors) > 2:  # the straightest two run through, and the others leave them squarely
            at = beads.places
            a, b = min(combinations(doors, 2), key=lambda pair: _crookedness(at, hub, pair, doors))
            beads.bends += [(a, hub, b)] * 2
            beads.branches += [(a, b, hub, door) for door in doors if door not in (a, b)]
            beads.strings += [(hub, door, step) for door in doors] * 2
        elif not pad:  # a dead end, which needs a blocker
            tip, door = beads.places[hub], beads.places[doors[0]]
            beads.places[hub] = between(door, tip, 0.3)
            radius = self.land.blocker(self.road) / 2
            blocker = beads.add(between(door, tip, 1.4), radius - 0.1 * self.road, radius + 2 * self.land.millimeter)
            beads.strings += [(hub, blocker, radius + self.road / 2)] * 4
            beads.bends.append((doors[0], hub, blocker))


def wound(puzzle: Puzzle, plots: Sequence[Plot], target: float) -> Puzzle | None:
    """The puzzle with its roads eased into curves. None where they could not be kept apart."""
    old, maze = puzzle.mesh, puzzle.maze
    if (stubs := stubs_of(puzzle, target)) is None:
        return None
    roads = _RoadBeads(puzzle, plots, stubs, _SLACK[level_of(target) - 1])
    if not (places := _eased(roads.beads, room_for_roads(land_of(old)))):
        return None
    number = {cell: n for n, cell in enumerate(roads.cells)}
    cells = [old.cells[cell]._replace(center=places[bead]) for cell, bead in roads.cells.items()]
    doorways = {old.sides[side][:2]: places[bead] for side, bead in roads.doors.items()}
    mesh = replace(old, source=packed(Layout(cells, {}, doorways)))
    sides = {frozenset(side[:2]): n for n, side in enumerate(mesh.sides)}
    start, finish = (End(number[cell], sides[frozenset(old.sides[side or 0][:2])]) for cell, side in puzzle.ends)
    doors = doors_of(mesh, ((number[a], number[b]) for a, b in roads.passages))
    tunnels = tuple(Tunnel(*map(number.__getitem__, tunnel)) for tunnel in maze.tunnels)
    tokens = tuple(token._replace(cell=number[token.cell]) for token in puzzle.tokens)
    return replace(puzzle, maze=Maze(mesh, doors, tunnels, maze.algorithm), start=start, finish=finish, tokens=tokens)
