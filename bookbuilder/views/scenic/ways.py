"""A scene's ways as paths in its mesh's units, with the line of its answer."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import KAPPA, Point, Transform, along, between, direction, distance, heading
from bookbuilder.base.lines import Cubic, chains, most_strands, on_cubic, side_by_side
from bookbuilder.catalog.colors import Ink
from bookbuilder.diagrams.answer import strand_gap
from bookbuilder.diagrams.style import SEAM, Pen
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.views.scenic.land import Land, land_of

_EDGE, _EDGE_BY_ROAD = 0.3, 0.05  # millimeters of a Letter page, and road widths
SPAN = 0.82  # in road widths: half the length of a bridge
_INTO_CLEARING = 0.5 * UNIT  # how far a way runs on past its mouth

PadRadius = Callable[[Mesh, Token], float]


class Ray(NamedTuple):
    point: Point
    way: Point  # a unit vector


class Ways(NamedTuple):
    """The linework of a scene's diagram."""

    land: Land
    width: float
    middles: PathData  # the roads' center lines
    clearings: PathData  # with the pads under tokens
    mouths: tuple[Ray, Ray]  # facing out of the clearings
    rims: tuple[tuple[Point, ...], ...]  # points round the clearings and the pads
    runs: tuple[tuple[Point, ...], ...] = ()  # points along the middles, from fork to fork
    tips: tuple[Ray, ...] = ()  # of the dead ends
    fillets: PathData = PathData()  # more middles, that round the corners of forks
    bridges: PathData = PathData()  # the center line of each, for its parapets
    decks: PathData = PathData()  # the same a little longer, for its surface
    route: PathData = PathData()
    route_over: PathData = PathData()  # the decks on which it crosses itself
    has_sky: bool = True  # whether a horizon is to stand over its land, where the frame has room
    join: str = "round"  # or miter, for sharp corners

    @property
    def edge(self) -> float:
        """The usual weight of the line on either side of a road."""
        return _EDGE * self.land.millimeter + _EDGE_BY_ROAD * self.width

    @property
    def seed(self) -> str:
        """A seed for what should differ from maze to maze, and be the same wherever this one is printed."""
        return str(self.middles.numbers[:8])

    def band(self, at: Transform, ink: Ink, further: float) -> list[Mark]:
        """All the roads and clearings in one ink, so many points wider on each side."""
        line, bounds = Stroke(ink, self.width * at.scale + 2 * further, join=self.join), self.land.box
        return [
            Path(self.middles, stroke=line, at=at, shared=bounds),
            Path(self.fillets, stroke=line, at=at, shared=bounds),
            Path(self.clearings, ink, Stroke(ink, 2 * further) if further else None, at),
        ]

    def crossings(self, at: Transform, pen: Pen, deck: Ink) -> list[Mark]:
        road = self.width * at.scale
        parapets = Stroke(pen.wall, road + 2 * pen.weight + min(2.4 * pen.weight, 0.3 * road), "butt")
        return [Path(self.bridges, stroke=parapets, at=at), Path(self.decks, stroke=Stroke(deck, road, "butt"), at=at)]

    def answer(self, at: Transform, pen: Pen) -> list[Mark]:
        if not (route := pen.for_route(self.width * at.scale + pen.weight)):
            return []
        over = Stroke(pen.paper, self.width * at.scale, "butt"), route
        return [Path(self.route, stroke=route, at=at), *(Path(self.route_over, stroke=line, at=at) for line in over)]

    def marks(self, at: Transform, pen: Pen, closed: bool) -> list[Mark]:
        """The roads, and any answer, with no scene round them."""
        paved = self.band(at, pen.wall, pen.weight) + self.band(at, pen.paper, 0)
        return paved + self.crossings(at, pen, pen.paper) + self.answer(at, pen)


def pad_rim(center: Point, radius: float) -> list[Cubic]:
    ways = [heading(n / 4) for n in range(5)]
    return [
        (a := along(center, one, radius), along(a, two, KAPPA * radius), along(b, one, KAPPA * radius), b)
        for one, two in pairwise(ways)
        for b in [along(center, two, radius)]
    ]


def dotted(run: Sequence[Cubic]) -> tuple[Point, ...]:
    """Points along some curves."""
    return (*(on_cubic(cubic, n / 3) for cubic in run for n in range(3)), run[-1][3])


def points_on(puzzle: Puzzle, a: int, b: int) -> list[Point]:
    """The centers and doorways along a passage, from one cell to the other. A tunnel passes its bridge's center."""
    mesh, points = puzzle.mesh, list[Point]([puzzle.mesh.centers[a]])
    is_door = (a, b) in mesh.side_between and puzzle.maze.doors[mesh.side_between[a, b]]
    under = [] if is_door else [puzzle.maze.bridges[a, b]]
    for here, there in pairwise([a, *under, b]):
        points += (mesh.middle(mesh.side_between[here, there]), mesh.centers[there])
    return points


def straight_ways(puzzle: Puzzle, route: list[int], pad_radius: PadRadius, rounding: float) -> Ways:
    """Ways that run straight from each center to a doorway, and bend from `rounding` road widths before a corner.

    `route` is the puzzle's solution, or the first part of that.
    """
    maze, mesh = puzzle.maze, puzzle.mesh
    doors = [(mesh.middle(side or 0), mesh.centers[cell]) for cell, side in puzzle.ends]
    start, finish = (Ray(door, direction(door, center)) for door, center in doors)
    way_in, way_out = ([along(*mouth, -_INTO_CLEARING), *door] for mouth, door in zip((start, finish), doors))
    lines = [points_on(puzzle, *passage) for passage in maze.passages]
    # A tunnel is one step from doorway to doorway, so that it makes no fork with its bridge.
    lines = [line[:2] + line[-2:] if len(line) > 3 else line for line in lines]
    runs = chains([step for line in (*lines, way_in, way_out) for step in pairwise(line)])
    links, ends = links_of(len(mesh), maze.passages), {end.cell for end in puzzle.ends}
    pads = {token.cell: pad_radius(mesh, token) for token in puzzle.tokens}
    rims = [pad_rim(mesh.centers[cell], radius) for cell, radius in pads.items()]
    dead_ends = (
        cell for cell, others in enumerate(links) if len(others) == 1 and cell not in ends and cell not in pads
    )
    last_steps = (points_on(puzzle, cell, links[cell][0]) for cell in dead_ends)

    def spans(cells: Sequence[int], extra: float) -> PathData:
        length = SPAN * mesh.road + extra
        arms = ([points_on(puzzle, cell, other)[:2] for other in links[cell]] for cell in cells)
        ends = ([between(hub, door, length / distance(hub, door)) for hub, door in two] for two in arms)
        return paths.traced(ends)

    line = way_in + [point for step in pairwise(route) for point in points_on(puzzle, *step)[1:]]
    line += way_out[-2::-1] if route[-1] == puzzle.finish.cell else []
    strands = side_by_side(line, strand_gap(route, mesh.road)) if most_strands(route) > 1 else line
    bridges = [tunnel.under for tunnel in maze.tunnels]
    return Ways(
        land=land_of(mesh),
        width=mesh.road,
        middles=paths.traced(runs, rounding * mesh.road),
        clearings=paths.cubics(rims, "h"),
        bridges=spans(bridges, 0),
        decks=spans(bridges, SEAM),
        route=paths.traced([strands], rounding * mesh.road),
        route_over=spans([tunnel.under for tunnel in maze.tunnels if set(route).issuperset(tunnel)], SEAM),
        mouths=(start, finish),
        tips=tuple(Ray(center, direction(door, center)) for center, door, *_ in last_steps),
        runs=tuple(map(tuple, runs)),
        rims=tuple(map(dotted, rims)),
    )
