"""A maze of the book, large enough to trace, with the hero at its start and the goal at its finish."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import atan2, degrees
from typing import NamedTuple

from bookbuilder.base.geometry import (
    Box,
    Point,
    Transform,
    along,
    between,
    convex_hull,
    distance,
    heading,
    is_in_convex,
)
from bookbuilder.catalog.colors import COLORS, WHITE
from bookbuilder.catalog.scenes import Colors
from bookbuilder.config.keys.assets import Pair, Picture
from bookbuilder.figures.lanes import Lanes
from bookbuilder.figures.pen import Pen
from bookbuilder.figures.scenery.look import Look
from bookbuilder.figures.scenery.paints import ink_of
from bookbuilder.figures.shaped.backdrop import own_floor
from bookbuilder.marks.marks import Mark, turned
from bookbuilder.mesh.outline import is_inside
from bookbuilder.paint.cover.artist import DEEP, Artist
from bookbuilder.paint.cover.choosing import misfit
from bookbuilder.paint.cover.parts.heroes import Sticker, rim, room_of, standing
from bookbuilder.paint.cover.parts.samples import begun, in_color, walls
from bookbuilder.paint.maze.tokens import token_marks
from bookbuilder.paint.scenes.placing import arranged
from bookbuilder.paint.scenes.roadways import road_marks
from bookbuilder.paint.scenes.things import thing_marks
from bookbuilder.paint.scenes.view import view_of
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import PLAIN

_HERO, _GOAL = 0.66, 0.27  # of the maze's size
_BEGUN = 0.4  # of its route
_WAYS, _STEPS = 12, 12  # the places that are tried for a picture: directions, and distances
_FAR, _HIDING = 1.1, 2  # against a place: its distance from its end, and the share of the roads under it
_CANDIDATES = 5
_DOTS, _ACROSS = 160, 12  # the points that stand for a maze's body: of its cells, and each way over its bounds


class Playfield(NamedTuple):
    marks: list[Mark]
    stickers: tuple[Sticker, Sticker]
    hull: Sequence[Point]  # of the maze
    ends: list[Point]


class _Pose(NamedTuple):
    """In the maze's units, when it has been turned about its middle."""

    entry: Entry
    turn: float  # degrees
    bounds: Box
    ends: list[Point]
    clear: list[Point]  # what no picture may cover: all of a walled maze, and the way through a scene
    roads: Sequence[Point] = ()  # what it should cover little of


def _edge(entry: Entry) -> list[Point]:
    """Points round a walled maze."""
    bounds, outline = entry.figure.bounds, entry.puzzle.mesh.outline
    if outline:
        return [p for loop in outline for p in loop[:: 1 + 3 * len(loop) // _DOTS]]
    if entry.figure.is_disc:
        return [along(bounds.center, heading(n / 4 / _ACROSS), 0.48 * bounds.width) for n in range(4 * _ACROSS)]
    corners = bounds.inset(0.02 * bounds.width).corners
    return [between(corners[n - 1], corner, k / _ACROSS) for n, corner in enumerate(corners) for k in range(_ACROSS)]


def _turns(artist: Artist, entry: Entry) -> list[float]:
    """Bare walls may be turned so that the start is at the side or on top, whichever gives the hero more room."""
    drawn = entry.figure
    if entry.scene or drawn.shape or drawn.tokens.are_any or not (outward := drawn.starts[0].outward):
        return [0]
    turns = (90 + wanted * artist.way - degrees(atan2(*outward[::-1])) for wanted in (100, 40))
    return [turn if drawn.is_disc else 90 * round(turn / 90) for turn in turns]


def _pose(entry: Entry, turn: float) -> _Pose:
    drawn, mesh = entry.figure, entry.puzzle.mesh
    if isinstance(lanes := drawn.drawing, Lanes):
        way = [mesh.centers[cell] for cell in solution(entry.puzzle)]
        steps = [between(a, b, n / 3) for a, b in pairwise(way) for n in range(3)] + [p for p, _ in lanes.mouths]
        outside = [p for p in steps if min(distance(p, end) for end in lanes.land.clearings) > lanes.land.clearing]
        clear = [along(p, heading(n / 4), 0.45 * lanes.width) for p in outside for n in range(4)]
        roads = [p for run in lanes.runs for p in run]
        return _Pose(
            entry, 0, drawn.bounds, [lanes.land.start, lanes.land.finish], clear, roads[:: 1 + len(roads) // _DOTS]
        )
    x, y = drawn.bounds.center
    spin = complex(*heading(turn / 360))

    def spun(points: Sequence[Point]) -> list[Point]:
        return [(x + z.real, y + z.imag) for z in (complex(a - x, b - y) * spin for a, b in points)]

    edge = _edge(entry)
    dots = (tile.center for tile in drawn.bounds.tiles(_ACROSS, _ACROSS, 0))
    body = [p for p in dots if is_inside(mesh.outline, p)] if mesh.outline else []  # a figure's head has no cells
    return _Pose(
        entry,
        turn,
        drawn.bounds if drawn.is_disc else Box.around(spun(drawn.bounds.corners)),
        spun([drawn.starts[0].point, drawn.finishes[0].point]),
        spun([*mesh.centers[:: 1 + len(mesh) // _DOTS], *edge, *body]),
    )


def _covered(points: Sequence[Point], shape: Sequence[Point], center: Point) -> Iterator[Point]:
    (left, bottom, right, top), (x, y) = Box.around(shape), center
    near = ((a - x, b - y) for a, b in points if left < a - x < right and bottom < b - y < top)
    return (p for p in near if is_in_convex(p, shape))


def _places(end: Point, shape: Sequence[Point], size: float, clear: Sequence[Point]) -> Iterator[Point]:
    """In each direction, the nearest to the end where it covers none of the points."""
    for way in range(_WAYS):
        centers = (along(end, heading(way / _WAYS), 0.8 * size * step / _STEPS) for step in range(_STEPS))
        yield from islice((center for center in centers if not any(_covered(clear, shape, center))), 1)


class _Staging(NamedTuple):
    pose: _Pose
    at: Transform
    places: list[tuple[Box, int]]  # of hero and goal, and the way that each faces


def _staged(artist: Artist, pose: _Pose, pictures: Sequence[Picture], art: Box) -> _Staging:
    """So that all is as large as can be, and each picture near its end."""
    bounds, drawn, places = pose.bounds, pose.entry.figure, list[tuple[Box, int]]()
    side, whole, points = (bounds.width * bounds.height) ** 0.5, bounds, Transform.fitting(bounds, art).scale
    round_goal = [along(pose.ends[1], heading(n / 8), _GOAL * side / 2) for n in range(8)]
    for what, end, share, gate in zip(pictures, pose.ends, (_HERO, _GOAL), (drawn.starts[0], drawn.finishes[0])):
        size = share * side if gate.outward else max(2.2 * gate.clearance, 0.15 * side)
        facing = 1 if end[0] < (gate.point if pose.entry.scene else bounds.center)[0] else -1
        shape = [(x / points, y / points) for x, y in room_of(artist, what, size * points, facing)]
        box, costs = Box.around(shape), dict[Point, float]()
        for center in (
            _places(end, shape, size, pose.clear if places else [*pose.clear, *round_goal]) if gate.outward else ()
        ):
            both = Box.around([*whole.corners, *box.moved(*center).corners])
            hidden = len(list(_covered(pose.roads, shape, center))) / max(len(pose.roads), 1)
            costs[center] = (1 + _FAR * distance(center, end) / side + _HIDING * hidden) / Transform.fitting(
                both, art
            ).scale
        places.append((box.moved(*min(costs, key=costs.__getitem__, default=end)), facing))
        whole = Box.around([*whole.corners, *places[-1][0].corners])
    at = Transform.fitting(whole, art)
    return _Staging(pose, at, [(at.box(box), facing) for box, facing in places])


def _candidates(artist: Artist) -> list[Entry]:
    """Roads if the book has any, since they can lie in the hero's own scene."""
    first, cells = artist.mazes[0], artist.design.theme.cover.hero_cells
    roads = [entry for entry in artist.plan.entries if entry.scene and entry.puzzle.kind == PLAIN]
    if artist.cover.maze or not roads:
        return [first]
    return sorted(roads, key=lambda entry: misfit(entry, cells))[:_CANDIDATES]


def _roads(artist: Artist, entry: Entry, colors: Colors, at: Transform) -> list[Mark]:
    design = in_color(artist.design)
    view = view_of(design, entry._replace(scene=artist.star.scene), at.box(entry.figure.bounds).inset(-1))
    pen = view.pen._replace(wall=ink_of(colors.edge), weight=1.4 * view.pen.weight, paper=ink_of(colors.road))
    view = view._replace(look=Look(colors, True), pen=pen)
    marks = road_marks(view)
    if entry.puzzle.kind == PLAIN:
        marks += view.lanes.answer(
            view.at, pen._replace(route=COLORS["red"], route_weight=0.26 * view.lanes.width * at.scale)
        )
    marks += (mark for placed in arranged(view) for mark in thing_marks(design, view.look, placed, view.at))
    return marks + token_marks(design, entry._replace(is_example=True), view.at, pen._replace(wall=DEEP), False)


def _walled(artist: Artist, entry: Entry, at: Transform) -> list[Mark]:
    design, side = in_color(artist.design), at.scale * entry.figure.bounds.width
    accent = COLORS["yellow"]
    pen = Pen(side / 48, design.rounded_walls, COLORS["red"], accent.tint(0.45), DEEP, accent=accent)
    marks = own_floor(entry.puzzle.mesh, at, Pen(0, pen.rounded, own_fill=WHITE)) + walls(design, entry, at, pen)
    return [*rim(marks[:2], WHITE, side / 45), *marks]


def playfield(artist: Artist, colors: Colors, art: Box) -> Playfield:
    hero, goal = pictures = artist.star[:2]
    poses = (_pose(entry, turn) for entry in _candidates(artist) for turn in _turns(artist, entry))
    stagings = (_staged(artist, pose, pictures, art) for pose in poses)
    pose, at, places = max(stagings, key=lambda one: one.at.scale**2 * one.pose.bounds.width * one.pose.bounds.height)
    entry, box = begun(artist.design, pose.entry, _BEGUN)._replace(pair=Pair(hero, goal)), at.box(pose.bounds)
    stickers = standing(artist, hero, *places[0], on_floor=False), standing(artist, goal, *places[1], on_floor=False)
    ends = list(map(at.point, pose.ends))
    if entry.scene:
        return Playfield(_roads(artist, entry, colors, at), stickers, box.corners, ends)
    marks = turned(_walled(artist, entry, at), pose.turn, box.center)
    return Playfield([marks], stickers, convex_hull(map(at.point, pose.clear)), ends)
