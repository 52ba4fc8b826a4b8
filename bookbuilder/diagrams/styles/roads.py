"""A maze as its paths: a wide dark stroke under a narrower one of the paper's color."""

from itertools import chain, pairwise
from math import sqrt
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData, Tracer, strokes
from bookbuilder.base.geometry import Box, Point, Transform, along, between, cosine_at, distance
from bookbuilder.base.lines import Curve, Leg, point_along, ways_of
from bookbuilder.carve.maze import Maze, Tunnel
from bookbuilder.diagrams.answer import cells_area, legs_of, route_lines
from bookbuilder.diagrams.backdrop import Backdrop, SteppedBackdrop, backdrop, outline_reach
from bookbuilder.diagrams.style import SEAM, THINNEST, Gate, Pen, Style, StyleInput
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle

_ROUNDING = 0.42 * UNIT
_BRIDGE, _PAST_ROAD = 0.72, 0.09  # in road widths: half a bridge's length at least, and past the road below
_HARDLY = 0.1  # the sine of a slant


class Roads(NamedTuple):
    width: float
    middles: PathData
    mouths: PathData  # the roads' open ends
    bridges: PathData
    decks: PathData
    route: PathData
    route_over: PathData  # the decks on which a route crosses itself or another
    room: Gate | None
    square_ends: bool
    bounds: Box
    backdrop: Backdrop | SteppedBackdrop
    rim: PathData  # of a shape

    def marks(self, at: Transform, pen: Pen, closed: bool) -> list[Mark]:
        road, wall = self.width * at.scale, pen.for_walls(self.square_ends, round_joins=not self.square_ends)
        edges = wall._replace(width=road + pen.weight)
        inside = wall._replace(ink=pen.paper, width=max(road - pen.weight, THINNEST))  # a cover shows tiny mazes
        # Shading keeps a gap from being taken for a road, but in an answer it would drown the route.
        marks = self.backdrop.marks(at, pen, True, shaded=not pen.route)
        marks.append(Path(self.rim, stroke=wall, at=at))
        for line in (edges, inside):
            marks.append(Path(self.middles, stroke=line, at=at, shared=self.bounds.inset(-2 * UNIT)))
            if not closed:  # the inner stroke runs on a little, so that no thread of ink closes a mouth
                marks.append(Path(self.mouths, stroke=line._replace(cap="butt" if line is edges else "round"), at=at))
            if self.room:
                radius = self.room.clearance + (line.width - road) / 2 / at.scale
                marks.append(Path(paths.circle(self.room.point, radius), line.ink, at=at))
        parapets = edges._replace(cap="butt", width=edges.width + min(2 * pen.weight, 0.16 * road))
        deck = inside._replace(cap="butt")
        marks += (Path(self.bridges, stroke=parapets, at=at), Path(self.decks, stroke=deck, at=at))
        if route := pen.for_route(road):  # a gap at every bridge would lose the eye, so it has one only under a route
            marks.append(Path(self.route, stroke=route, at=at))
            marks += (Path(self.route_over, stroke=line, at=at) for line in (deck, route))
        return marks


def _middles(puzzle: Puzzle, rounded: bool) -> PathData:
    mesh, segments, curves = puzzle.mesh, list[tuple[Point, Point]](), dict[tuple[Point, Point], Curve]()
    for cell, legs in legs_of(puzzle.maze, puzzle.maze.passages):
        for (a, _), (b, curve) in pairwise([Leg(mesh.centers[cell]), *legs]):
            segments.append((a, b))
            if curve:
                curves[a, b] = curve
    # A third way out keeps the road at each end from being rounded off its mouth.
    for cell, side in puzzle.ends:
        if side is not None:
            segments.append((mesh.centers[cell], between(mesh.centers[cell], mesh.middle(side), 0.01)))
    # A token's cell gets one too, or its middle would lie off its road.
    onward = ways_of(segments) if rounded and puzzle.tokens else {}
    bends = (hub for token in puzzle.tokens if len(onward.get(hub := mesh.centers[token.cell], ())) == 2)
    segments += ((hub, between(hub, onward[hub][0], 0.01)) for hub in bends)
    return strokes(segments, curves, _ROUNDING * rounded)


def _span(maze: Maze, tunnel: Tunnel, extra: float = 0) -> PathData:
    """The road over a tunnel, as far as it takes to clear the one below."""
    mesh, cell = maze.mesh, tunnel.under
    center = mesh.centers[cell]
    ends = [other for other in mesh.neighbours[cell] if maze.doors[mesh.side_between[cell, other]]]
    cosine = max(cosine_at(center, mesh.centers[a], mesh.centers[b]) for a in ends for b in (tunnel.a, tunnel.b))
    length = mesh.road * max(_BRIDGE, (1 + cosine) / sqrt(1 - cosine * cosine) / 2 + _PAST_ROAD) + extra
    arc = mesh.ring_through(cell, ends[0])
    one, two = (point_along(center, p, arc, length / distance(center, p)) for p in map(mesh.centers.__getitem__, ends))
    (tracer := Tracer()).stroke([one, center, two], [arc, arc])
    return tracer.path()


def _mouth_length(mesh: Mesh, end: End) -> float:
    """How far a road runs on past the rim: one that meets it at a slant turns there, and one must cross an outline."""
    if end.side is None or mesh.is_stepped:
        return 0
    door = mesh.middle(end.side)
    cosine = cosine_at(door, mesh.centers[end.cell], along(door, mesh.normal(end.side), -1))
    slant = sqrt(max(1 - cosine * cosine, 0))
    return outline_reach(mesh) + (slant * mesh.road / 2 + SEAM) * (mesh.is_fitted or slant > _HARDLY)


def linework(given: StyleInput) -> Roads:
    puzzle, maze, mesh = given.puzzle, given.puzzle.maze, given.puzzle.mesh
    decks, passed = {tunnel: _span(maze, tunnel, SEAM) for tunnel in maze.tunnels}, set(chain(*given.routes))
    mouths = (
        paths.line(mesh.centers[end.cell], *[mesh.middle(end.side)] * bool(_mouth_length(mesh, end)), gate.point)
        for end, gate in given.gates.items()
        if end.side is not None
    )
    return Roads(
        width=mesh.road,
        middles=_middles(puzzle, given.rounded),
        mouths=paths.combined(mouths),
        bridges=paths.combined(_span(maze, tunnel) for tunnel in maze.tunnels),
        decks=paths.combined(decks.values()),
        route=route_lines(given, _ROUNDING, squarely=False),
        route_over=paths.combined(deck for tunnel, deck in decks.items() if passed.issuperset(tunnel)),
        room=next((gate for gate in given.gates.values() if not gate.outward), None),
        square_ends=not given.rounded and mesh.is_ruled,
        bounds=mesh.bounds,
        backdrop=backdrop(mesh, given.shape, [], given.rounded),
        rim=cells_area(mesh, range(len(mesh))) if mesh.is_fitted and mesh.outline else PathData(),
    )


def _room(mesh: Mesh, clearance: float) -> float:
    """The radius of a room, which leaves as much ground round it as a road does."""
    return max(clearance - (UNIT - mesh.road) / 2, mesh.road / 2)


STYLE = Style(
    "Each path as a road between two lines.",
    linework,
    opening=lambda mesh: mesh.road,
    elbow_room=lambda mesh: mesh.road,
    room=_room,
    mouth=_mouth_length,
    along_paths=True,
    draws_bridges=True,
)
