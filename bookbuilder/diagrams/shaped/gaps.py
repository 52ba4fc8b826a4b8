"""The gaps in a shape's outline. Where it cuts a cell's side short, the gap takes in some of the next cell's."""

from itertools import pairwise
from math import fsum
from typing import NamedTuple

from bookbuilder.base.geometry import Point, between, cosine_at, distance
from bookbuilder.base.lines import Polyline
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import AMPLE_OPENING, OUTSIDE, Corner, Side, corner_at

_MOST_TAKEN = 0.45  # of a side, so that some is left between two gaps
_STRAIGHT_ON = -0.8  # a cosine: round a sharper corner, a gap would eat the figure and get no wider


class Gap(NamedTuple):
    side: int
    line: list[Corner]  # along the outline, from one post to the other
    posts: dict[Corner, Corner]  # where the outer wall stops, for each corner that it no longer reaches


def _length(line: list[Corner]) -> float:
    return fsum(distance(p, q) for p, q in pairwise(line))


def _first(line: list[Corner], length: float) -> list[Corner]:
    """The start of a line, up to that length."""
    for count, (p, q) in enumerate(pairwise(line), 1):
        if length < (step := distance(p, q)):
            return [*line[:count], corner_at(between(p, q, length / step))]
        length -= step
    return line


def _rim_beyond(maze: Maze, opening: int, corner: Corner, other_end: Point) -> list[Corner]:
    """What a gap may take past that corner: nothing where a wall stands there, so it opens no new way."""
    walls = [
        side for n, side in enumerate(maze.mesh.sides) if corner in side[:2] and n != opening and not maze.doors[n]
    ]
    if len(walls) != 1 or walls[0].other != OUTSIDE:
        return [corner]
    line = walls[0].points[:: 1 if walls[0].a == corner else -1]
    line = _first(line, min(_MOST_TAKEN * _length(line), AMPLE_OPENING - distance(corner, other_end)))
    return line if line[-1] != corner and cosine_at(corner, other_end, line[-1]) < _STRAIGHT_ON else [corner]


def gap_at(maze: Maze, opening: int) -> Gap:
    side = maze.mesh.sides[opening]
    if not maze.mesh.is_fitted or (lacking := AMPLE_OPENING - side.width) <= 0:
        return Gap(opening, side.points, {})
    before, after = _rim_beyond(maze, opening, side.a, side.b), _rim_beyond(maze, opening, side.b, side.a)
    before = _first(before, max(lacking / 2, lacking - _length(after)))
    after = _first(after, max(lacking - _length(before), 0))
    posts = {line[0]: line[-1] for line in (before, after) if line[0] != line[-1]}
    return Gap(opening, [*before[:0:-1], *side.points, *after[1:]], posts)


def outer_wall(rim: list[Side], gaps: list[Gap]) -> list[Side]:
    """The sides of the rim, shortened where a gap takes part of one."""
    posts = {corner: post for gap in gaps for corner, post in gap.posts.items()}
    taken = {point for gap in gaps for point in gap.line}

    def shortened(side: Side) -> Side:
        inner = tuple(point for point in side.points[1:-1] if point not in taken)
        return side._replace(
            a=posts.get(side.a, side.a), b=posts.get(side.b, side.b), curve=Polyline(inner) if inner else None
        )

    return [shortened(side) if side.a in posts or side.b in posts else side for side in rim]
