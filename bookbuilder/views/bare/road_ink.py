"""Where a bare maze in the *style* `roads` must have ink and where it must have none. A scene has its own proof.

Its roads are cut halfway between cells, which leaves each cell a hub with arms. An edge runs along both
sides of every arm and round the hub, except where it would lie in another road.
"""

from cmath import phase, pi, rect
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, islice, pairwise
from math import ceil
from typing import NamedTuple

from bookbuilder.mesh.cells import OUTSIDE, UNIT
from bookbuilder.proof.ink.printed import center, distance_to_step, halfway, middle, picture_reach, threshold
from bookbuilder.proof.ink.tones import ROUTE, WALL, Tones, Wall, Way
from bookbuilder.puzzles.puzzle import End, Puzzle

_ROUNDINGS = (0, 420, 340, 500, 250)  # how far before a bend its curve may start; the page shows which
_SPACING = 170  # between the points at which an edge is looked for
_LEEWAY = 0.45  # of half a road
_AT_MOUTH = 1.5  # half roads from an opening, where a road may turn as it leaves
_BENDS_TRIED = 60  # to tell which rounding the page has
_NEARLY_STRAIGHT = 0.8 * pi

Track = Sequence[complex]


class Arm(NamedTuple):
    other: int  # the cell that it leads to
    end: complex
    bridge: complex | None = None  # the middle of the one that it goes under


def _on_road(point: complex, leeway: complex, lines: Iterable[Track], half: float) -> bool:
    """Whether an edge lies in a road. Judged from just outside, its own road does not count and a near miss does."""
    outside = point + leeway * (0.3 / _LEEWAY)
    return any(distance_to_step(outside, a, b) < 1.25 * half for line in lines for a, b in pairwise(line))


def _ring(radius: float, half: float) -> list[tuple[complex, complex]]:
    """Points on a round edge about the origin, each with its leeway."""
    count = 8 * ceil(radius / (UNIT / 2))
    outward = (rect(1, 2 * pi * (n + 0.5) / count) for n in range(count))
    return [(way * radius, way * _LEEWAY * half) for way in outward]


def _bend(one: complex, two: complex, rounding: float) -> list[Track]:
    """The middles of two arms that meet in the middle of a parabola."""
    reach = min(rounding, abs(one), abs(two))
    lines: list[Track] = []
    for own, other in ((one, two), (two, one)):
        p, q = own * (reach / abs(own)), other * (reach / abs(other))
        curve = [p * t * t + q * (1 - t) ** 2 for t in (3 / 6, 4 / 6, 5 / 6, 1)]
        lines.append([*curve, own] if abs(own) > reach + 1 else curve)
    return lines


@lru_cache(maxsize=4096)
def _pattern(ends: tuple[complex, ...], half: float, rounding: float) -> tuple[list[Track], Wall]:
    """The middles of the arms of a hub at the origin, and their edges."""
    if rounding and len(ends) == 2 and abs(phase(ends[0] / ends[1])) < _NEARLY_STRAIGHT:
        lines, edges = _bend(ends[0], ends[1], rounding), []
    else:
        lines, edges = [(0, end) for end in ends], _ring(half, half)
    for a, b in (step for line in lines for step in pairwise(line)):
        count, left = ceil(abs(b - a) / _SPACING), (b - a) * (1j * half / abs(b - a))
        spots = (a + (b - a) * ((n + 0.5) / count) for n in range(count))
        edges += [(spot + aside, aside * _LEEWAY) for spot in spots for aside in (left, -left)]
    edges = [edge for edge in edges if not _on_road(*edge, lines, half)]
    return lines, Wall([point for point, _ in edges], [leeway for _, leeway in edges])


@dataclass
class Hub:
    """A place where roads meet, bend or end."""

    cell: int
    at: complex
    arms: list[Arm]
    may_bend: bool = True
    turn: complex = 1  # puts its pattern in place, so that all cells of a ring share one

    @cached_property
    def _ends(self) -> tuple[complex, ...]:
        ends = [(arm.end - self.at) / self.turn / 8 for arm in self.arms]  # rounded, so that like hubs share a pattern
        return tuple([8 * complex(round(end.real), round(end.imag)) for end in ends])

    def middles(self, half: float, rounding: float) -> list[list[complex]]:
        lines, _ = _pattern(self._ends, half, rounding * self.may_bend)
        return [[self.at + p * self.turn for p in line] for line in lines]

    def edges(self, half: float, rounding: float) -> Wall:
        _, (points, leeway) = _pattern(self._ends, half, rounding * self.may_bend)
        return Wall([self.at + p * self.turn for p in points], [way * self.turn for way in leeway])


class RoadInk:
    """The edges and the ways of a maze of roads, rounded as its page shows them to be."""

    def __init__(self, puzzle: Puzzle, openings: list[End], tones: Tones) -> None:
        self.mesh, self.tones, self.half, room = puzzle.mesh, tones, puzzle.mesh.road / 2, puzzle.mesh.room
        self.bridges = {tunnel.under for tunnel in puzzle.maze.tunnels}
        self.at_cell = _hubs(puzzle, openings)
        self.hubs = [hub for hubs in self.at_cell for hub in hubs]
        # A room is a disc that leaves as much paper round it as a road does.
        self._room_radius = 0 if room is None else max(self.half, self.mesh.clearance(room) - (UNIT / 2 - self.half))
        misfits = {}
        for rounding in _ROUNDINGS:
            misfits[rounding] = self._misfit(rounding)
            if not misfits[rounding]:
                break
        self.rounding = min(misfits, key=misfits.__getitem__)

    def _misfit(self, rounding: float) -> float:
        """How badly a rounding fits the page. Heavy edges fit several, so the middles of the roads have a say too."""
        bends = list(islice((hub for hub in self.hubs if len(hub.arms) == 2), _BENDS_TRIED))
        edges = [p for hub in bends for p in hub.edges(self.half, rounding).points]
        middles = (line[0] for hub in bends for line in hub.middles(self.half, rounding))
        inked = sum(self.tones.near(p, self.half / 4, WALL) for p in middles)
        return (len(self.tones.not_wall(edges)) + inked) / (1 + len(edges))

    def gaps(self, on_route: Collection[int]) -> Iterator[complex]:
        """A point in each cell where an edge is missing."""
        for hub in self.hubs:
            points, leeway = map(list, hub.edges(self.half, self.rounding))
            if hub.cell == self.mesh.room:
                for point, way in _ring(self._room_radius, self.half):
                    points.append(hub.at + point)
                    leeway.append(way)
            gaps = [n for n in self.tones.gaps(Wall(points, leeway)) if not self._is_open_ground(hub, points[n])]
            if hub.cell in on_route:  # which may hide an edge
                gaps = [n for n in gaps if not self.tones.near(points[n], abs(leeway[n]), ROUTE)]
            roads = self._lines_round(hub) if gaps else []
            gaps = [n for n in gaps if not _on_road(points[n], leeway[n], roads, self.half)]
            if gaps:
                yield points[gaps[0]]

    def _is_open_ground(self, hub: Hub, point: complex) -> bool:
        """Whether a point is in the room or by an opening, where a road needs no edge."""
        if (room := self.mesh.room) is not None:
            reach = self._room_radius - 1 if hub.cell == room else self._room_radius + self.half / 4
            if abs(point - center(self.mesh, room)) <= reach:
                return True
        return any(arm.other == OUTSIDE and abs(point - arm.end) <= _AT_MOUTH * self.half for arm in hub.arms)

    def _lines_round(self, hub: Hub) -> list[list[complex]]:
        """The roads that may run into a hub's edges. One that goes under a bridge does not."""
        neighbours = self.mesh.neighbours
        return [
            line
            for cell in {hub.cell, *(far for near in neighbours[hub.cell] for far in (near, *neighbours[near]))}
            for near in self.at_cell[cell]
            for arm, line in zip(near.arms, near.middles(self.half, self.rounding))
            if arm.bridge is None or hub.cell not in self.bridges
        ]

    def ways(self, further: float) -> Iterator[Way]:
        """The middle of each arm. One through an opening runs so much `further` out."""
        room = self.mesh.room
        for hub in self.hubs:
            for arm, line in zip(hub.arms, hub.middles(self.half, self.rounding)):
                if arm.bridge is not None:
                    line.append(arm.bridge)
                elif arm.other == OUTSIDE:
                    line[-1] = arm.end + (arm.end - hub.at) * (further / abs(arm.end - hub.at))
                if room is not None and room in (hub.cell, arm.other):
                    fine = (a + (b - a) * (n / 16) for a, b in pairwise(line) for n in range(17))
                    line = [p for p in fine if abs(p - center(self.mesh, room)) > picture_reach(self.mesh, room)]
                if line:
                    yield Way(hub.cell, arm.other, line, arm.bridge is not None)


def _hubs(puzzle: Puzzle, openings: list[End]) -> list[list[Hub]]:
    """For each cell its own hub, and those in its doorways."""
    maze, mesh = puzzle.maze, puzzle.mesh
    junctions = {end.cell for end in puzzle.ends} | {token.cell for token in puzzle.tokens}  # never drawn as bends
    hubs = [Hub(cell, center(mesh, cell), [], may_bend=cell not in junctions) for cell in range(len(mesh))]
    at_cell = [[hub] for hub in hubs]
    for number, (cell, other) in compress(enumerate(mesh.parted), maze.doors):
        here, there = hubs[cell].at, hubs[other].at
        out = back = halfway(mesh, cell, other)
        if number in mesh.crooked:
            door = middle(mesh, number)
            out = back = (here + there) / 2
            if distance_to_step(door, here, there) > 2:  # the road turns in the doorway
                out, back = (here + door) / 2, (door + there) / 2
                at_cell[cell].append(Hub(cell, door, [Arm(other, out), Arm(other, back)]))
        hubs[cell].arms.append(Arm(other, out))
        hubs[other].arms.append(Arm(cell, back))
    for a, under, b in maze.tunnels:
        for cell, other in ((a, b), (b, a)):
            hubs[cell].arms.append(Arm(other, halfway(mesh, cell, under), hubs[under].at))
    for cell, side in openings:
        if side is not None:
            hubs[cell].arms.append(Arm(OUTSIDE, threshold(maze, side)))
    for cell, arc in mesh.pivots.items():
        for hub in at_cell[cell] if cell != OUTSIDE else ():
            hub.turn = outward / abs(outward) if (outward := hub.at - complex(*arc.center)) else 1
    return at_cell
