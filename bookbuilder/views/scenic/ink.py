"""Where a scene must have ink and where it must have none, worked out from its mesh alone.

A way is followed in straight steps from each cell's center to a doorway and on to the next. It may be printed as a
curve through those points, if that strays from the steps by less than a quarter of its width.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Box
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.proof.ink.printed import Faults, Printed, center, middle, passage_of
from bookbuilder.proof.ink.tones import IN_A_PICTURE, ROUTE, WALL, Disc, Tones
from bookbuilder.puzzles.kinds import numbered_cells
from bookbuilder.puzzles.puzzle import End, Puzzle, Token
from bookbuilder.views import Proving
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.leaks import Door, Enclosure, leaking

# In road widths.
_TRACKS = (0, 0.22, -0.22)  # the lines along a way that must be clear
_UNDER_BRIDGE = 1.2  # a way that goes under is followed to so near the bridge's middle
_PAST_ARROW = 0.5  # a way into a clearing is followed to so near its mouth
_BY_ROUTE = 0.9  # so near the route's own points, its ink is not astray
_CUT = 0.19  # how far a route may cut a corner, along each of its two steps
_ROUND_NUMBER = 0.8  # an answer's number keeps so near its cell's center, though in a bend it lies off that
_RING = 0.1  # so far beyond its pad, the ring round an obstacle or an item may lie across the way
_BY_TOKEN = 0.2  # so near a token, no route need be found
_OWN_PART = (0, 0.2, 0.4, 0.6)  # shares of a step that are surely its own cell's
_PAST_STEPS = 0.8 * UNIT, 1.2  # a cell's paper reaches so far beyond its steps; or so many road widths or pads' radii
_IN_PAD = 0.85  # of its radius: so much of a pad is surely within its rim
_ROUND_RING = 1.06  # likewise: all of the ring round a picture lies within so much
# In half sides of a clearing.
_TO_ARROW = 0.18  # from the mouth of the way to the ink of the start's arrow
_IN_CLEARING = 1.3  # its paper reaches so far from its middle, and a road width more

Rooms = Callable[[Puzzle], Mapping[int, Box]]
"""For some cells, a room that is open to them."""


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


class _SceneInk:
    def __init__(
        self, puzzle: Puzzle, tones: Tones, inked: Sequence[Disc], pad_radius: Callable[[Mesh, Token], float]
    ) -> None:
        self.puzzle, self.land, self.road, self.tones = puzzle, land_of(puzzle.mesh), puzzle.mesh.road, tones
        self.steps = list(_steps(puzzle))
        self.pads = [Disc(center(puzzle.mesh, token.cell), pad_radius(puzzle.mesh, token)) for token in puzzle.tokens]
        self.pictures = [pad for pad, token in zip(self.pads, puzzle.tokens) if not token.text]
        rings = (Disc(at, radius + _RING * self.road) for at, radius in self.pictures)
        self.tokens = [*self.pads, *rings, *inked]

    def _tracks(self, steps: Sequence[Step]) -> list[Step]:
        return [
            Step(passage, a + aside, b + aside)
            for passage, a, b in steps
            for aside in (1j * (b - a) / abs(b - a) * track * self.road for track in _TRACKS)
        ]

    def gaps(self, rooms: Mapping[int, Box], has_rims: bool, has_spouts: bool) -> list[complex]:
        """A point in each cell whose edge is broken; and in each such clearing, if clearings have rims.

        It erases the tokens, which would pass for edges.
        """
        mesh, maze, steps = self.puzzle.mesh, self.puzzle.maze, dict[complex, list[Step]]()
        for step in self.steps:
            steps.setdefault(step.hub, []).append(step)
        widest = max([self.road, *(pad.radius for pad in self.pads)])
        beyond, enclosures = max(_PAST_STEPS[0], _PAST_STEPS[1] * widest), list[Enclosure]()
        for cell in range(len(mesh)):
            own = steps.get(hub := center(mesh, cell), [])
            points = [a + (b - a) * share for _, a, b in self._tracks(own) for share in _OWN_PART]
            box = Box.around((p.real, p.imag) for p in (hub, *(step.door for step in own))).inset(-beyond)
            enclosures.append(Enclosure(hub, points, Box.around(box.corners + rooms.get(cell, box).corners)))
        joined = list(compress(mesh.parted, maze.doors))
        doors = [Door(middle(mesh, mesh.side_between[a, b]), center(mesh, b) - center(mesh, a)) for a, b in joined]
        for end, at in zip(self.puzzle.ends, self.land.clearings):
            mouth = _mouth(mesh, end)
            doors.append(Door(mouth, inward := mouth - center(mesh, end.cell), may_slant=False))
            if has_rims:
                inward = complex(*at) - mouth if has_spouts else inward
                inward *= self.road / abs(inward)
                points = [mouth + inward * complex(_PAST_ARROW, aside) for aside in (0, 0.42, -0.42)]
                joined.append((end.cell, len(enclosures)))
                enclosures.append(
                    Enclosure(complex(*at), points, Box.at(at, 2 * (_IN_CLEARING * self.land.clearing + self.road)))
                )
        self.tones.clear([Disc(at, _IN_PAD * radius) for at, radius in self.pads])
        rings = [Disc(at, _ROUND_RING * radius) for at, radius in self.pictures]
        return leaking(self.tones, enclosures, joined, doors, (self.road, widest), rings)

    def _is_in(self, discs: Sequence[Disc], p: complex, further: float = 0) -> bool:
        return any(abs(p - at) < radius + further * self.road for at, radius in discs)

    def spots_of(self, tone: int, steps: Sequence[Step]) -> Iterator[tuple[Passage, complex]]:
        """Where those steps have that tone, tokens apart."""
        tracks = self._tracks(steps)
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
        cuts = dict.fromkeys(stations, 0j)
        for _, hub, door in own:
            cuts[hub] += (door - hub) * _CUT * self.road / abs(door - hub)
        near, road = self.tones.near, self.road
        missing = [p for p in in_sight if not (near(p, road / 4, ROUTE) or near(p + cuts[p], road / 8, ROUTE))]
        astray = {
            passage: spot
            for passage, spot in self.spots_of(ROUTE, [step for step in self.steps if step.passage not in taken])
            if all(abs(spot - p) > _BY_ROUTE * self.road for p in (*stations, *crossed))
        }
        return missing, list(astray.values())


def proving_of(
    pad_radius: Callable[[Mesh, Token], float],
    has_rims: bool = True,
    rooms: Rooms = lambda _puzzle: {},
    has_spouts: bool = False,
) -> Proving:
    """The proof of a view whose tokens have such pads. It `has_rims` if an unbroken edge goes round each clearing.

    It `has_spouts` if a way turns at its mouth, to run on toward the middle of its clearing.
    """

    def check(printed: Printed, route: list[int], tones: Tones, inked: Sequence[Disc], faults: Faults) -> None:
        puzzle = printed.puzzle
        numbers = (
            Disc(center(puzzle.mesh, cell), _ROUND_NUMBER * puzzle.mesh.road) for cell in numbered_cells(puzzle, route)
        )
        ink = _SceneInk(puzzle, tones, [*inked, *numbers], pad_radius)
        faults.block(dict(ink.spots_of(WALL, ink.steps)))
        if route:
            missing, astray = ink.route_faults(route)
            faults.add("route-missing", missing)
            faults.add("route-astray", astray)
        else:
            mouth = _mouth(puzzle.mesh, puzzle.start)
            back = mouth - center(puzzle.mesh, puzzle.start.cell)
            arrow = mouth + back * _TO_ARROW * ink.land.clearing / abs(back)
            faults.add("marker-missing", [] if tones.near(arrow, ink.land.clearing / 20, WALL) else [arrow])
        faults.add("wall-missing", ink.gaps(rooms(puzzle), has_rims, has_spouts))

    return Proving(lambda mesh: land_of(mesh).box.inset(-UNIT), IN_A_PICTURE, check, pad_radius)
