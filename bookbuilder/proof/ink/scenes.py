"""Where a scene must have ink and where it must have none, worked out from its mesh alone.

A road is followed in straight steps from each cell's center to a doorway and on to the next. It is printed as a curve
through those points, which strays from the steps by less than a fifth of its width.
"""

from cmath import phase, pi, rect
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from math import ceil
from typing import NamedTuple

from bookbuilder.mesh.cells import OUTSIDE, Passage
from bookbuilder.proof.ink.tokens import Disc
from bookbuilder.proof.ink.tones import PAPER, ROUTE, WALL, Tones, distance_to_step
from bookbuilder.proof.ink.walls import center, middle
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.roads.pads import pad_radius

# A road is pale, and whatever is darker is ink: its edges, a thing on it, or a dark ground.
IN_A_SCENE = [WALL if grey < 160 else PAPER for grey in range(256)]

# In road widths.
_TRACKS = (0, 0.22, -0.22)  # the lines along a road that must be clear
_EDGE, _SPACING = (0.25, 0.85), 0.2  # where its edge is looked for, and how often
_AT_FORK, _IN_BEND = 0.81, 0.68  # from the middle of a road: so near, no edge need be found
_UNDER_BRIDGE, _PAST_ARROW, _BY_ROUTE = 1.2, 0.5, 0.9
_PAD_RIM = (-0.1, 0.25)
# Against half the side of a clearing.
_RIM, _TO_ARROW = (0.98, 1.22), 0.18
_SPOUT = 0.8  # radians of its rim, to either side of its road


class Step(NamedTuple):
    passage: Passage
    cell: int
    a: complex  # that cell's center, unless the step starts under a bridge
    b: complex


def _steps(puzzle: Puzzle) -> Iterator[Step]:
    maze, mesh = puzzle.maze, puzzle.mesh
    for side, (_, _, cell, other, _) in enumerate(mesh.sides):
        for end in (cell, other) if maze.doors[side] else ():
            yield Step((min(cell, other), max(cell, other)), end, center(mesh, end), middle(mesh, side))
    for a, bridge, b in maze.tunnels:
        for end in (a, b):
            here, door = center(mesh, end), middle(mesh, mesh.side_between[end, bridge])
            short = max(_UNDER_BRIDGE * mesh.road - abs(door - center(mesh, bridge)), 0)
            yield Step((min(a, b), max(a, b)), end, here, door + (here - door) * min(short / abs(here - door), 0.9))
    for cell, opening in puzzle.ends:
        here, mouth = center(mesh, cell), middle(mesh, opening or 0)
        clear = min(_PAST_ARROW * mesh.road / abs(here - mouth), 0.9)
        yield Step((OUTSIDE, cell), cell, here, mouth + (here - mouth) * clear)


def _fan(first: complex, last: complex) -> Iterator[complex]:
    """Directions from one, anticlockwise, to another."""
    turn = phase(last / first) % (2 * pi)
    count = ceil(turn / 2 / _SPACING)
    return (first * rect(1, turn * (n + 0.5) / count) for n in range(count))


class SceneInk:
    def __init__(self, puzzle: Puzzle, tones: Tones, inked: Sequence[Disc]) -> None:
        """Ink belongs in the way at the `inked` places."""
        assert puzzle.mesh.land
        self.puzzle, self.land, self.road, self.tones = puzzle, puzzle.mesh.land, puzzle.mesh.road, tones
        self.inked = inked
        self.steps = list(_steps(puzzle))
        self.pads = [(center(puzzle.mesh, token.cell), pad_radius(puzzle.mesh, token)) for token in puzzle.tokens]
        self.meeting: dict[complex, list[complex]] = {}
        for _, _, a, b in self.steps:
            self.meeting.setdefault(a, []).append(b)
            self.meeting.setdefault(b, []).append(a)

    def _probes(self) -> Iterator[tuple[complex, complex, complex]]:
        """Points in the middle of a road, each with a way to its edge and the nearest cell's center."""
        for _, _, a, b in self.steps:
            count, left = ceil(abs(b - a) / self.road / _SPACING), 1j * (b - a) / abs(b - a)
            yield from ((a + (b - a) * (n + 0.5) / count, way, a) for n in range(count) for way in (left, -left))
        hubs = {step.a for step in self.steps}
        for point, others in self.meeting.items():
            ways = sorted(((other - point) / abs(other - point) for other in others), key=phase)
            for one, other in pairwise([*ways, ways[0]]) if len(ways) > 1 or point in hubs else ():
                if not phase(other / one) > 0:  # the outside of a bend, or the end of a dead end
                    hub = point if point in hubs else others[0]
                    yield from ((point, way, hub) for way in _fan(one * 1j, other * -1j))

    def _is_on_road(self, p: complex, hub: complex) -> bool:
        """By that center or the next: on the inside of a bend, or on a fork, whose corners are filled in."""
        near = {far for door in self.meeting[hub] for far in self.meeting[door]}
        return any(
            distance_to_step(p, door, end) < (_AT_FORK if len(self.meeting[cell]) > 2 else _IN_BEND) * self.road
            for cell in near
            for door in self.meeting[cell]
            for end in self.meeting[door]
        )

    def _is_on_pad(self, p: complex, further: float = 0) -> bool:
        return any(abs(p - at) < radius + further * self.road for at, radius in self.pads)

    def _is_in_token(self, p: complex, further: float = 0) -> bool:
        return self._is_on_pad(p, further) or any(
            abs(p - at) < radius + further * self.road for at, radius in self.inked
        )

    def _broken_pads(self) -> Iterator[tuple[complex, complex]]:
        for at, radius in self.pads:
            count = ceil(2 * pi * radius / self.road / _SPACING)
            for way in (rect(1, 2 * pi * n / count) for n in range(count)):
                near, far = (at + way * (radius + reach * self.road) for reach in _PAD_RIM)
                if set(self.tones.line(near, far)) == {PAPER} and not self._is_on_road(far, at):
                    yield at, far

    def gaps(self) -> Iterator[complex]:
        """A point by each cell where an edge is missing, and on each clearing whose rim is broken."""
        broken = dict(self._broken_pads())
        probes, (least, most) = list(self._probes()), (reach * self.road for reach in _EDGE)
        lines = [(point + way * least, point + way * most) for point, way, _ in probes]
        for (near, far), (_, _, hub) in compress(zip(lines, probes), self.tones.lacking((WALL, ROUTE), lines)):
            if not (self._is_on_road(far, hub) or self._is_on_pad(far, 0.2)):
                broken.setdefault(hub, (near + far) / 2)
        for place, (_, side) in zip(self.land.clearings, self.puzzle.ends):
            at, half = complex(*place), self.land.clearing
            facing, count = phase(middle(self.puzzle.mesh, side or 0) - at), ceil(2 * pi * half / self.road / _SPACING)
            for way in (rect(half, facing + _SPOUT + 2 * (pi - _SPOUT) * n / count) for n in range(count)):
                if WALL not in self.tones.line(at + way * _RIM[0], at + way * _RIM[1]):
                    broken.setdefault(at, at + way)
        return iter(broken.values())

    def _with(self, tone: int, steps: Sequence[Step]) -> Iterator[tuple[Passage, complex]]:
        """Where those steps have that tone."""
        tracks = [
            (passage, a + aside, b + aside)
            for passage, _, a, b in steps
            for aside in (1j * (b - a) / abs(b - a) * track * self.road for track in _TRACKS)
        ]
        for (passage, a, b), is_clear in zip(tracks, self.tones.lacking([tone], [track[1:] for track in tracks])):
            if not is_clear:
                seen = self.tones.line(a, b)
                spots = (a + (b - a) * n / len(seen) for n, its in enumerate(seen) if its == tone)
                yield from ((passage, spot) for spot in spots if not self._is_in_token(spot))

    def blocked(self) -> dict[Passage, complex]:
        return dict(self._with(WALL, self.steps))

    def missing_arrow(self) -> Iterator[complex]:
        mouth, start = middle(self.puzzle.mesh, self.puzzle.start.side or 0), complex(*self.land.start)
        spot = mouth + (start - mouth) * _TO_ARROW * self.land.clearing / abs(start - mouth)
        return iter([spot] * (not self.tones.near(spot, self.land.clearing / 100, WALL)))

    def route_faults(self, route: list[int]) -> tuple[list[complex], list[complex]]:
        """Where an answer's line is missing, and where it is astray."""
        mesh, taken = self.puzzle.mesh, {(min(step), max(step)) for step in pairwise([OUTSIDE, *route, OUTSIDE])}
        own = [step for step in self.steps if step.passage in taken]
        crossed = [center(mesh, bridge) for a, bridge, b in self.puzzle.maze.tunnels if (min(a, b), max(a, b)) in taken]
        stations = dict.fromkeys(p for _, _, a, b in own for p in (a, (a + b) / 2, b))
        missing = [p for p in stations if not (self._is_in_token(p, 0.2) or self.tones.near(p, self.road / 4, ROUTE))]
        astray = {
            passage: spot
            for passage, spot in self._with(ROUTE, [step for step in self.steps if step.passage not in taken])
            if all(abs(spot - p) > _BY_ROUTE * self.road for p in (*stations, *crossed))
        }
        return missing, list(astray.values())
