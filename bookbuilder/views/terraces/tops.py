"""The outlines of all that is walked on, and the edges from which walls hang. Lengths are the mesh's units."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from bookbuilder.base.geometry import between
from bookbuilder.mesh.cells import Corner, corner_at, edges
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.terraces.measures import ACROSS, SLANT, UP, YARD, diamond, reach_of, reach_to, yard_under

Edge = tuple[Corner, Corner]
"""An edge has a top on its left. So a front edge runs to the right, and a back edge to the left."""


class Walkway(NamedTuple):
    """What joins two platforms. It runs away from the viewer, and it is a stair if it climbs."""

    near: Corner  # the ends of its front edge
    far: Corner
    across: Corner  # from its front edge to its back edge

    @property
    def rise(self) -> int:
        return rise_of(self.near, self.far)

    def behind(self, p: Corner) -> Corner:
        return p[0] + self.across[0], p[1] + self.across[1]

    @property
    def corners(self) -> list[Corner]:
        """Its corners, anticlockwise."""
        ring = [self.near, self.far, self.behind(self.far), self.behind(self.near)]
        return ring if self.across[0] < 0 else ring[::-1]

    def part(self, first: float, last: float) -> "Walkway":
        """What lies between two shares of its length."""
        near, far = (corner_at(between(self.near, self.far, share)) for share in (first, last))
        return Walkway(near, far, self.across)

    def steps(self, count: int) -> list[Corner]:
        """The corners along a stair's front edge, from its foot: a tread, a riser, a tread, and so on."""
        noses = [corner_at(between(self.near, self.far, n / count)) for n in range(count + 1)]
        return [self.near, *(p for x, y in noses[1:] for p in ((x, y - self.rise // count), (x, y)))]

    def back_steps(self, count: int) -> list[Corner]:
        """The corners along a stair's back edge. They jut out, so that no step is narrower than the way."""
        steepness = 2 * SLANT + self.rise / abs(self.far[0] - self.near[0])
        wider = 1 + self.rise / count / steepness / abs(self.across[0])
        dx, dy = (round(wider * length) for length in self.across)
        return [self.behind(self.near), *((x + dx, y + dy) for x, y in self.steps(count)[1:]), self.behind(self.far)]


def rise_of(near: Corner, far: Corner) -> int:
    """How far an edge climbs above the level. What is only rounding counts as nothing."""
    rise = round(far[1] - near[1] - SLANT * abs(far[0] - near[0]))
    return rise if rise > UP / 10 else 0


def _walkway(one: Corner, other: Corner, reach: int) -> Walkway:
    """The walkway between the platforms with those centers."""
    (x0, y0), (x1, y1) = sorted((one, other), key=lambda p: p[1])
    aside, up = reach if x1 > x0 else -reach, round(SLANT * reach)
    return Walkway((x0 + aside, y0), (x1, y1 - up), (-aside, up))


def _outline(shapes: Iterable[Sequence[Corner]]) -> list[Edge]:
    """The edges of polygons, but those that two share."""
    every = dict.fromkeys(edge for shape in shapes for edge in edges(tuple(shape)))
    return [(a, b) for a, b in every if (b, a) not in every]


def _yard(puzzle: Puzzle, end: End, clearing: Corner, reach: int) -> tuple[list[Corner], Walkway]:
    """A yard's corners, with those of its gate among them, and the walkway from there to the first platform."""
    half_side, first = land_of(puzzle.mesh).clearing, puzzle.mesh.centers[end.cell]
    middle, mouth = yard_under(clearing, half_side), puzzle.mesh.middle(end.side or 0)
    right, up = mouth[0] < first[0], mouth[1] < first[1]
    out = (reach_to(middle, first) - YARD * half_side + reach) / 2  # to where a platform would be, inside the gate
    inside = corner_at((first[0] - (out if right else -out), first[1] - SLANT * (out if up else -out)))
    side = (1 if right else 2) if up else (0 if right else 3)
    corners, gate = diamond(middle, YARD * half_side), diamond(inside, reach)
    corners[side + 1 : side + 1] = gate[side], gate[(side + 1) % 4]
    return corners, _walkway(inside, first, reach)


class Tops(NamedTuple):
    reach: int  # of a platform
    walkways: list[Walkway]  # but those that go under
    bridges: list[Walkway]  # each from the platform before it to the one after
    underpasses: list[Walkway]  # likewise
    outline: list[Edge]  # round all but the underpasses
    walled: list[Edge]  # round all but the bridges

    @property
    def gap(self) -> int:
        """How far a walkway runs across the page."""
        return ACROSS - self.reach


def tops_of(puzzle: Puzzle, width: float) -> Tops:
    """The tops of a puzzle whose ways are so wide, between the middles of the lines at their edges."""
    maze, centers = puzzle.maze, puzzle.mesh.centers
    reach = 4 * round(reach_of(width) / 4)  # so that its corners are whole numbers
    over = {tunnel.under for tunnel in maze.tunnels}
    pairs = list(compress(puzzle.mesh.parted, maze.doors))

    def joining(some: Iterable[tuple[int, int]]) -> list[Walkway]:
        return [_walkway(centers[a], centers[b], reach) for a, b in some]

    yards = [_yard(puzzle, *each, reach) for each in zip(puzzle.ends, land_of(puzzle.mesh).clearings)]
    level = joining(pair for pair in pairs if over.isdisjoint(pair)) + [walkway for _, walkway in yards]
    ramps = joining(pair for pair in pairs if not over.isdisjoint(pair))
    under = joining((end, tunnel.under) for tunnel in maze.tunnels for end in (tunnel.a, tunnel.b))
    shared = [diamond(center, reach) for center in centers] + [corners for corners, _ in yards]
    shared += (walkway.corners for walkway in level)
    crossing = ([cell for cell in puzzle.mesh.neighbours[under] if cell not in (a, b)] for a, under, b in maze.tunnels)
    return Tops(
        reach,
        walkways=level + ramps,
        bridges=joining((a, b) for a, b in crossing),
        underpasses=joining((a, b) for a, _, b in maze.tunnels),
        outline=_outline(shared + [walkway.corners for walkway in ramps]),
        walled=_outline(shared + [walkway.corners for walkway in under]),
    )
