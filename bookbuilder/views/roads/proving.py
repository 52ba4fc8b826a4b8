"""Where a scene must have ink and where it must have none, worked out from its mesh alone.

A road is followed in straight steps from each cell's center to a doorway and on to the next. It is printed as a curve
through those points, which strays from the steps by less than a fifth of its width.
"""

from cmath import phase, pi, rect
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise, starmap
from math import ceil
from typing import NamedTuple

from bookbuilder.base.lines import ways_of
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.proof.ink.printed import Faults, Printed, center, distance_to_step, middle, passage_of
from bookbuilder.proof.ink.tones import IN_A_PICTURE, PAPER, ROUTE, WALL, Disc, Tones
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.views import Proving
from bookbuilder.views.roads.land import land_of, pad_radius

# In road widths.
_TRACKS = (0, 0.22, -0.22)  # the lines along a road that must be clear
_EDGE = (0.25, 0.85)  # from its middle, where its edge is looked for
_SPACING = 0.2  # between the points at which it is looked for
_AT_FORK, _IN_BEND = 0.81, 0.68  # from the middle of a road: so near, no edge need be found
_UNDER_BRIDGE = 1.2  # a road that goes under is followed to so near the bridge's middle
_PAST_ARROW = 0.5  # a road into a clearing is followed to so near its mouth
_BY_ROUTE = 0.9  # so near the route's own points, its ink is not astray
_PAD_RIM = (-0.1, 0.25)  # from the radius of a token's pad, where its rim is looked for
_RING = 0.1  # so far beyond its pad, the ring round an obstacle or an item may lie across the road
_BY_TOKEN = 0.2  # so near a token, no edge or route need be found
# In radii of a clearing.
_RIM = (0.98, 1.22)  # where the clearing's rim is looked for
_TO_ARROW = 0.18  # from the mouth of the road to the ink of the start's arrow
_SPOUT = 0.8  # radians of its rim that are open, to either side of its road


class Step(NamedTuple):
    """Half of a passage."""

    passage: Passage
    hub: complex  # a cell's center
    door: complex  # or as near to it as the road is followed


def _mouth(mesh: Mesh, end: End) -> complex:
    assert end.side is not None, "a scene has no room"
    return middle(mesh, end.side)


def _steps(puzzle: Puzzle) -> Iterator[Step]:
    maze, mesh = puzzle.maze, puzzle.mesh
    for side, cells in compress(enumerate(mesh.parted), maze.doors):
        yield from (Step(passage_of(*cells), center(mesh, cell), middle(mesh, side)) for cell in cells)
    for a, bridge, b in maze.tunnels:
        for end in (a, b):
            here, door = center(mesh, end), middle(mesh, mesh.side_between[end, bridge])
            short = max(_UNDER_BRIDGE * mesh.road - abs(door - center(mesh, bridge)), 0)
            yield Step(passage_of(a, b), here, door + (here - door) * min(short / abs(here - door), 0.9))
    for opening in puzzle.ends:
        here, mouth = center(mesh, opening.cell), _mouth(mesh, opening)
        clear = min(_PAST_ARROW * mesh.road / abs(here - mouth), 0.9)
        yield Step((OUTSIDE, opening.cell), here, mouth + (here - mouth) * clear)


def _fan(first: complex, last: complex) -> Iterator[complex]:
    """Directions from one, anticlockwise, to another."""
    turn = phase(last / first) % (2 * pi)
    count = ceil(turn / 2 / _SPACING)
    return (first * rect(1, turn * (n + 0.5) / count) for n in range(count))


class _SceneInk:
    def __init__(self, puzzle: Puzzle, tones: Tones, inked: Sequence[Disc]) -> None:
        self.puzzle, self.land, self.road, self.tones = puzzle, land_of(puzzle.mesh), puzzle.mesh.road, tones
        self.steps = list(_steps(puzzle))
        self.pads = [Disc(center(puzzle.mesh, token.cell), pad_radius(puzzle.mesh, token)) for token in puzzle.tokens]
        pictures = (pad for pad, token in zip(self.pads, puzzle.tokens) if not token.text)
        rings = (Disc(at, radius + _RING * self.road) for at, radius in pictures)
        self.tokens = [*self.pads, *rings, *inked]
        self.meeting = ways_of((step.hub, step.door) for step in self.steps)

    def _probes(self) -> Iterator[tuple[complex, complex, complex]]:
        """Points in the middle of a road, each with a way to its edge and the nearest cell's center."""
        for _, a, b in self.steps:
            count, left = ceil(abs(b - a) / self.road / _SPACING), 1j * (b - a) / abs(b - a)
            yield from ((a + (b - a) * (n + 0.5) / count, way, a) for n in range(count) for way in (left, -left))
        hubs = {step.hub for step in self.steps}
        for point, others in self.meeting.items():
            ways = sorted(((other - point) / abs(other - point) for other in others), key=phase)
            for one, other in pairwise([*ways, ways[0]]) if len(ways) > 1 or point in hubs else ():
                if not phase(other / one) > 0:  # the outside of a bend, or the end of a dead end
                    hub = point if point in hubs else others[0]
                    yield from ((point, way, hub) for way in _fan(one * 1j, other * -1j))

    def _is_on_road(self, p: complex, hub: complex) -> bool:
        """Whether a point is on a road by that center or the next: inside a bend, or in a fork's filled corners."""
        near = {far for door in self.meeting[hub] for far in self.meeting[door]}
        return any(
            distance_to_step(p, door, end) < (_AT_FORK if len(self.meeting[cell]) > 2 else _IN_BEND) * self.road
            for cell in near
            for door in self.meeting[cell]
            for end in self.meeting[door]
        )

    def _is_in(self, discs: Sequence[Disc], p: complex, further: float = 0) -> bool:
        return any(abs(p - at) < radius + further * self.road for at, radius in discs)

    def gaps(self) -> list[complex]:
        """A point by each cell where an edge is missing, and on each pad or clearing whose rim is broken."""
        broken: dict[complex, complex] = {}
        for at, radius in self.pads:
            count = ceil(2 * pi * radius / self.road / _SPACING)
            for way in (rect(1, 2 * pi * n / count) for n in range(count)):
                near, far = (at + way * (radius + reach * self.road) for reach in _PAD_RIM)
                if set(self.tones.line(near, far)) == {PAPER} and not self._is_on_road(far, at):
                    broken[at] = far
        probes, (least, most) = list(self._probes()), (reach * self.road for reach in _EDGE)
        lines = [(point + way * least, point + way * most) for point, way, _ in probes]
        for (near, far), (_, _, hub) in compress(zip(lines, probes), self.tones.lacking((WALL, ROUTE), lines)):
            if not (self._is_on_road(far, hub) or self._is_in(self.pads, far, _BY_TOKEN)):
                broken.setdefault(hub, (near + far) / 2)
        count = ceil(2 * pi * self.land.clearing / self.road / _SPACING)
        for at, end in zip(starmap(complex, self.land.clearings), self.puzzle.ends):
            first = phase(_mouth(self.puzzle.mesh, end) - at) + _SPOUT
            for way in (rect(self.land.clearing, first + 2 * (pi - _SPOUT) * n / count) for n in range(count)):
                if WALL not in self.tones.line(at + way * _RIM[0], at + way * _RIM[1]):
                    broken.setdefault(at, at + way)
        return list(broken.values())

    def spots_of(self, tone: int, steps: Sequence[Step]) -> Iterator[tuple[Passage, complex]]:
        """Where those steps have that tone, tokens apart."""
        tracks = [
            (passage, a + aside, b + aside)
            for passage, a, b in steps
            for aside in (1j * (b - a) / abs(b - a) * track * self.road for track in _TRACKS)
        ]
        for (passage, a, b), is_clear in zip(tracks, self.tones.lacking([tone], [track[1:] for track in tracks])):
            if not is_clear:
                seen = self.tones.line(a, b)
                spots = (a + (b - a) * n / len(seen) for n, its in enumerate(seen) if its == tone)
                yield from ((passage, spot) for spot in spots if not self._is_in(self.tokens, spot))

    def route_faults(self, route: list[int]) -> tuple[list[complex], list[complex]]:
        """Where an answer's line is missing, and where it is astray."""
        mesh, taken = self.puzzle.mesh, {passage_of(*step) for step in pairwise([OUTSIDE, *route, OUTSIDE])}
        own = [step for step in self.steps if step.passage in taken]
        crossed = [center(mesh, bridge) for a, bridge, b in self.puzzle.maze.tunnels if passage_of(a, b) in taken]
        stations = dict.fromkeys(p for _, a, b in own for p in (a, (a + b) / 2, b))
        in_sight = (p for p in stations if not self._is_in(self.tokens, p, _BY_TOKEN))
        missing = [p for p in in_sight if not self.tones.near(p, self.road / 4, ROUTE)]
        astray = {
            passage: spot
            for passage, spot in self.spots_of(ROUTE, [step for step in self.steps if step.passage not in taken])
            if all(abs(spot - p) > _BY_ROUTE * self.road for p in (*stations, *crossed))
        }
        return missing, list(astray.values())


def _check(printed: Printed, route: list[int], tones: Tones, inked: Sequence[Disc], faults: Faults) -> None:
    """Proves a scene. `route` is empty for a puzzle. Ink belongs in the way at the `inked` places."""
    ink = _SceneInk(printed.puzzle, tones, inked)
    faults.add("wall-missing", ink.gaps())
    faults.block(dict(ink.spots_of(WALL, ink.steps)))
    if route:
        missing, astray = ink.route_faults(route)
        faults.add("route-missing", missing)
        faults.add("route-astray", astray)
    else:
        mouth, start = _mouth(printed.puzzle.mesh, printed.puzzle.start), complex(*ink.land.start)
        arrow = mouth + (start - mouth) * _TO_ARROW * ink.land.clearing / abs(start - mouth)
        faults.add("marker-missing", [] if tones.near(arrow, ink.land.clearing / 100, WALL) else [arrow])


PROVING = Proving(lambda mesh: land_of(mesh).box.inset(-UNIT), IN_A_PICTURE, _check, pad_radius)
