"""Turns a maze on a front, and finds the hero and the goal their places at its ends."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, degrees, sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import (
    Box,
    Point,
    Transform,
    along,
    between,
    distance,
    heading,
    is_in_convex,
)
from bookbuilder.figures.lanes import Lanes
from bookbuilder.mesh.outline import is_inside
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.cover.parts.heroes import room_of
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.kinds import solution

_HERO, _GOAL = 0.66, 0.27  # of the maze's size
_WAYS, _STEPS = 12, 12  # the places that are tried for a picture: directions, and distances
_FAR, _HIDING = 1.1, 2  # against a place: its distance from its end, and the share of the roads under it
_DOTS, _ACROSS = 160, 12  # the points that stand for a maze's body: of its cells, and each way over its bounds


class Pose(NamedTuple):
    """In the maze's units, when it has been turned about its middle."""

    entry: Entry
    turn: float  # degrees
    bounds: Box
    ends: list[Point]
    clear: list[Point]  # what no picture may cover: all of a walled maze, and the way through a scene
    roads: Sequence[Point] = ()  # what it should cover little of

    @property
    def size(self) -> float:
        return sqrt(self.bounds.width * self.bounds.height)


class Tableau(NamedTuple):
    pose: Pose
    at: Transform
    places: list[tuple[Box, int]]  # of hero and goal on the sheet, and the way that each faces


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
    if drawn.shape or drawn.tokens.are_any or not (outward := drawn.start.outward):
        return [0]
    turns = (90 + wanted * artist.way - degrees(atan2(*outward[::-1])) for wanted in (100, 40))
    return [turn if drawn.is_disc else 90 * round(turn / 90) for turn in turns]


def _scene_pose(entry: Entry, lanes: Lanes) -> Pose:
    land, way = lanes.land, [entry.puzzle.mesh.centers[cell] for cell in solution(entry.puzzle)]
    steps = [between(a, b, n / 3) for a, b in pairwise(way) for n in range(3)] + [p for p, _ in lanes.mouths]
    outside = [p for p in steps if min(distance(p, end) for end in land.clearings) > land.clearing]
    clear = [along(p, heading(n / 4), 0.45 * lanes.width) for p in outside for n in range(4)]
    roads = [p for run in lanes.runs for p in run]
    return Pose(entry, 0, entry.figure.bounds, [land.start, land.finish], clear, roads[:: 1 + len(roads) // _DOTS])


def _walled_pose(entry: Entry, turn: float) -> Pose:
    drawn, mesh = entry.figure, entry.puzzle.mesh
    (x, y), spin = drawn.bounds.center, complex(*heading(turn / 360))

    def spun(points: Sequence[Point]) -> list[Point]:
        return [(x + z.real, y + z.imag) for z in (complex(a - x, b - y) * spin for a, b in points)]

    dots = (tile.center for tile in drawn.bounds.tiles(_ACROSS, _ACROSS, 0))
    body = [p for p in dots if is_inside(mesh.outline, p)] if mesh.outline else []  # a figure's head has no cells
    return Pose(
        entry,
        turn,
        bounds=drawn.bounds if drawn.is_disc else Box.around(spun(drawn.bounds.corners)),
        ends=spun([drawn.start.point, drawn.finish.point]),
        clear=spun([*mesh.centers[:: 1 + len(mesh) // _DOTS], *_edge(entry), *body]),
    )


def _poses(artist: Artist, entry: Entry) -> list[Pose]:
    if isinstance(lanes := entry.figure.drawing, Lanes):
        return [_scene_pose(entry, lanes)]
    return [_walled_pose(entry, turn) for turn in _turns(artist, entry)]


def _covers(shape: Sequence[Point], center: Point, points: Sequence[Point]) -> Iterator[bool]:
    """For each of the points that is within its bounds, whether the convex shape covers it when it stands there."""
    (left, bottom, right, top), (x, y) = Box.around(shape), center
    return (is_in_convex((a - x, b - y), shape) for a, b in points if left < a - x < right and bottom < b - y < top)


def _places(end: Point, shape: Sequence[Point], size: float, clear: Sequence[Point]) -> Iterator[Point]:
    """In each direction, the nearest to the end where it covers none of the points."""
    for way in range(_WAYS):
        for step in range(_STEPS):
            center = along(end, heading(way / _WAYS), 0.8 * size * step / _STEPS)
            if not any(_covers(shape, center, clear)):
                yield center
                break


def _best_place(pose: Pose, end: Point, shape: Sequence[Point], places: Iterable[Point], taken: Box, art: Box) -> Point:
    """Near its end and off the roads, where it makes what has `taken` its room shrink least to fit in `art`."""
    bounds = Box.around(shape)

    def cost(center: Point) -> float:
        hidden = sum(_covers(shape, center, pose.roads)) / max(len(pose.roads), 1)
        scale = Transform.fitting(Box.around([*taken.corners, *bounds.moved(*center).corners]), art).scale
        return (1 + _FAR * distance(center, end) / pose.size + _HIDING * hidden) / scale

    return min(places, key=cost, default=end)


def _tableau(artist: Artist, pose: Pose, art: Box) -> Tableau:
    drawn, taken, placed = pose.entry.figure, pose.bounds, list[tuple[Box, int]]()
    scale = Transform.fitting(pose.bounds, art).scale
    round_goal = [along(pose.ends[1], heading(n / 8), _GOAL * pose.size / 2) for n in range(8)]
    for what, share, gate, end, clear in (
        (artist.star.hero, _HERO, drawn.start, pose.ends[0], pose.clear + round_goal),
        (artist.star.goal, _GOAL, drawn.finish, pose.ends[1], pose.clear),
    ):
        size = share * pose.size if gate.outward else max(2.2 * gate.clearance, 0.15 * pose.size)
        facing = 1 if end[0] < (gate.point if pose.entry.scene else pose.bounds.center)[0] else -1
        shape = [(x / scale, y / scale) for x, y in room_of(artist, what, size * scale, facing)]
        center = _best_place(pose, end, shape, _places(end, shape, size, clear), taken, art) if gate.outward else end
        placed.append((box := Box.around(shape).moved(*center), facing))
        taken = Box.around([*taken.corners, *box.corners])
    at = Transform.fitting(taken, art)
    return Tableau(pose, at, [(at.box(box), facing) for box, facing in placed])


def best_tableau(artist: Artist, entries: Iterable[Entry], art: Box) -> Tableau:
    """The maze, and the turn of it, that is largest once the hero and the goal share the box with it."""
    tableaus = (_tableau(artist, pose, art) for entry in entries for pose in _poses(artist, entry))
    return max(tableaus, key=lambda one: one.at.scale**2 * one.pose.bounds.width * one.pose.bounds.height)
