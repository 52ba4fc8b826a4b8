"""Bare walls with a hero and a goal beside their ends, turned in the way that leaves them largest."""

from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist, sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, along, between, heading, is_in_convex
from bookbuilder.mesh.cells import is_inside
from bookbuilder.paint.cover.illustration import sticker_hull
from bookbuilder.paint.cover.plan import CoverPlan
from bookbuilder.plan.entries import Entry

_HERO, _GOAL, _LEAST_PICTURE = 0.66, 0.27, 0.15  # of the maze's size
_START_ANGLES = (100, 40)  # degrees back from straight up, in which the start is tried
_WAYS, _STEPS, _REACH = 12, 12, 0.8  # the places tried for a picture: directions, and distances up to so many sizes
_FAR = 1.1  # against a place: its distance from its end
_DOTS, _ACROSS = 160, 12  # the points that stand for a maze's body: of its cells, and each way over its bounds


class TurnedMaze(NamedTuple):
    """A maze that has been turned about its middle, in its own units."""

    entry: Entry
    turn: float  # degrees
    bounds: Box
    ends: list[Point]
    clear: list[Point]  # all of it, which no picture may cover

    @property
    def size(self) -> float:
        return sqrt(self.bounds.width * self.bounds.height)


class MazeWithPictures(NamedTuple):
    maze: TurnedMaze
    at: Transform
    places: list[tuple[Box, int]]  # of hero and goal on the sheet, and the way that each faces


def _edge(entry: Entry) -> list[Point]:
    """Points round a walled maze, on its outline or just inside its bounds."""
    bounds, outline = entry.diagram.bounds, entry.puzzle.mesh.outline
    if outline:
        return [p for loop in outline for p in loop[:: 1 + 3 * len(loop) // _DOTS]]
    inner = bounds.inset(0.02 * bounds.width)
    if entry.diagram.is_disc:
        return [along(inner.center, heading(n / 4 / _ACROSS), inner.width / 2) for n in range(4 * _ACROSS)]
    corners = inner.corners
    return [between(corners[n - 1], corner, k / _ACROSS) for n, corner in enumerate(corners) for k in range(_ACROSS)]


def _walled_maze(entry: Entry, turn: float) -> TurnedMaze:
    drawn, mesh = entry.diagram, entry.puzzle.mesh
    (x, y), spin = drawn.bounds.center, complex(*heading(turn / 360))

    def spun(points: Sequence[Point]) -> list[Point]:
        return [(x + z.real, y + z.imag) for z in (complex(a - x, b - y) * spin for a, b in points)]

    dots = (tile.center for tile in drawn.bounds.tiles(_ACROSS, _ACROSS, 0))
    body = [p for p in dots if is_inside(mesh.outline, p)] if mesh.outline else []  # a figure's head has no cells
    bounds = drawn.bounds if drawn.is_disc else Box.around(spun(drawn.bounds.corners))
    clear = spun([*mesh.centers[:: 1 + len(mesh) // _DOTS], *_edge(entry), *body])
    return TurnedMaze(entry, turn, bounds, spun([gate.point for gate in drawn.gates[:2]]), clear)


def _turns(cover: CoverPlan, entry: Entry) -> Iterator[TurnedMaze]:
    """Plain walls may be turned, so that the start is at the side or on top."""
    drawn = entry.diagram
    if drawn.shape or drawn.tokens.are_any or not (outward := drawn.gates[0].outward):
        yield _walled_maze(entry, 0)
        return
    for angle in _START_ANGLES:
        turn = 90 + angle * cover.forward - degrees(atan2(*outward[::-1]))
        yield _walled_maze(entry, turn if drawn.is_disc else 90 * round(turn / 90))


def _covers(hull: Sequence[Point], center: Point, points: Sequence[Point]) -> Iterator[bool]:
    """For each of the points that is within its bounds, whether the hull covers it when it stands there."""
    (left, bottom, right, top), (x, y) = Box.around(hull), center
    return (is_in_convex((a - x, b - y), hull) for a, b in points if left < a - x < right and bottom < b - y < top)


def _places(end: Point, hull: Sequence[Point], size: float, clear: Sequence[Point]) -> Iterator[Point]:
    """In each direction, the place nearest to the end where the hull covers none of the points."""
    for way in range(_WAYS):
        for step in range(_STEPS):
            center = along(end, heading(way / _WAYS), _REACH * size * step / _STEPS)
            if not any(_covers(hull, center, clear)):
                yield center
                break


def _best_place(
    maze: TurnedMaze, end: Point, hull: Sequence[Point], places: Iterator[Point], taken: Box, art: Box
) -> Point:
    """The place near the end where the hull and all that is `taken` shrink least to fit `art`."""
    bounds = Box.around(hull)

    def cost(center: Point) -> float:
        scale = Transform.fitting(Box.around([*taken.corners, *bounds.moved(*center).corners]), art).scale
        return (1 + _FAR * dist(center, end) / maze.size) / scale

    return min(places, key=cost, default=end)


def _with_pictures(cover: CoverPlan, maze: TurnedMaze, art: Box) -> MazeWithPictures:
    """Places the hero and the goal at the maze's ends, and fits all three into `art`."""
    drawn, taken, placed = maze.entry.diagram, maze.bounds, list[tuple[Box, int]]()
    scale = Transform.fitting(maze.bounds, art).scale
    round_goal = [along(maze.ends[1], heading(n / 8), _GOAL * maze.size / 2) for n in range(8)]
    hero = cover.adventure.hero, _GOAL if cover.adventure.is_group else _HERO, drawn.gates[0], maze.clear + round_goal
    goal = cover.adventure.goal, _GOAL, drawn.gates[1], maze.clear
    for (what, share, gate, clear), end in zip((hero, goal), maze.ends):
        size_inside = max(2.2 * gate.clearance, _LEAST_PICTURE * maze.size)
        size, facing = share * maze.size if gate.outward else size_inside, 1 if end[0] < maze.bounds.center[0] else -1
        hull = [(x / scale, y / scale) for x, y in sticker_hull(cover, what, size * scale, facing)]
        center = _best_place(maze, end, hull, _places(end, hull, size, clear), taken, art) if gate.outward else end
        placed.append((box := Box.around(hull).moved(*center), facing))
        taken = Box.around([*taken.corners, *box.corners])
    at = Transform.fitting(taken, art)
    return MazeWithPictures(maze, at, [(at.box(box), facing) for box, facing in placed])


def largest_in(cover: CoverPlan, art: Box) -> MazeWithPictures:
    """The cover's first maze with its pictures, as large as fits."""
    tries = (_with_pictures(cover, maze, art) for maze in _turns(cover, cover.mazes[0]))
    return max(tries, key=lambda one: one.at.scale**2 * one.maze.bounds.width * one.maze.bounds.height)
