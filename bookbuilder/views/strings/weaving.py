"""Turns lines that cross into a maze: a chain of cells along each, which goes over and under by turns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bookbuilder.base.geometry import Point, along, between, direction, turn_at
from bookbuilder.carve.maze import Maze, Tunnel, doors_of
from bookbuilder.mesh.cells import Cell, Corner, Layout, corner_at
from bookbuilder.puzzles.puzzle import End
from bookbuilder.views.scenic.land import Land
from bookbuilder.views.strings.beads import Beads, points_at

NAME = "tangle"  # it stands for the maze's grid and its algorithm

Door = tuple[Corner, Corner]  # its corners on the left and on the right of a line


class _Stop(NamedTuple):
    """A place on a line: the center of one of its cells, or of one that it passes under."""

    point: Point
    crossing: int | None = None


def _stops(beads: Beads, scale: float) -> Iterator[list[_Stop]]:
    """Those of each line: at its ends and its crossings, and about a bead apart between them."""
    crossings = beads.crossings
    met = sorted(zip((crossings.beads + crossings.shares).ravel().tolist(), [*range(crossings.number)] * 2))
    for line, stop in zip(beads.lines, beads.stops.tolist()):
        first = stop - line.shape[1]
        own = {place - first: crossing for place, crossing in met if first <= place < stop}
        places = [0.0]
        for a, b in pairwise([0, *own, line.shape[1] - 1]):
            count = max(int(b - a), 2)
            places += [*(a + (b - a) * n / count for n in range(1, count)), b]
        points = (scale * points_at(line, np.array(places))).T.tolist()
        yield [_Stop((x, y), own.get(place)) for place, (x, y) in zip(places, points)]


def _goes_over(lines: Sequence[list[_Stop]]) -> list[list[bool]]:
    """For each crossing of each line, whether it is on top there. On flat paper, all can take turns at that."""
    orders = [[stop.crossing for stop in line if stop.crossing is not None] for line in lines]
    is_taken: dict[int, bool] = {}  # whether the first line to come to a crossing went over
    found: dict[int, list[bool]] = {}
    while waiting := [number for number in range(len(lines)) if number not in found]:
        number = next((number for number in waiting if not is_taken.keys().isdisjoint(orders[number])), waiting[0])
        settled = ((n + is_taken[one]) % 2 for n, one in enumerate(orders[number]) if one in is_taken)
        first = next(settled, 0)
        found[number] = [n % 2 == first for n in range(len(orders[number]))]
        is_taken |= zip(orders[number], found[number])
    return [found[number] for number in range(len(lines))]


def _door(middle: Point, way: Point, width: float) -> Door:
    left, right = (corner_at(along(middle, (-way[1], way[0]), side * width / 2)) for side in (1, -1))
    return left, right


def _bridge_doors(center: Point, way: Point, corners: Sequence[Corner]) -> tuple[Door, Door]:
    """The doors by which a line enters and leaves a crossing with those corners."""
    by_side = sorted(corners, key=lambda corner: -turn_at(center, along(center, way, 1), corner))
    left, right = (sorted(two, key=lambda p: p[0] * way[0] + p[1] * way[1]) for two in (by_side[:2], by_side[2:]))
    return (left[0], right[0]), (left[1], right[1])


def _bridge_corners(center: Point, one: Point, other: Point, width: float) -> list[Corner]:
    """Where the sides of two lines meet that head those ways."""
    reach = width / 2 / turn_at((0, 0), one, other)
    return [corner_at(along(along(center, one, a * reach), other, b * reach)) for a in (1, -1) for b in (1, -1)]


def woven(beads: Beads, scale: float, land: Land, width: float) -> tuple[Maze, list[tuple[End, End]]]:
    """The maze of lines so wide, and the ends of each. `scale` takes the beads to the land's units."""
    lines, crossings = list(_stops(beads, scale)), beads.crossings
    centers, ones, others = (list(map(tuple, rows.T.tolist())) for rows in (scale * crossings.points, *crossings.ways))
    corners = [_bridge_corners(*each, width) for each in zip(centers, ones, others)]
    cells, steps, spans = list[Cell](), list[tuple[int, int]](), list[tuple[int, int]]()
    bridges, tunnels = dict[int, int](), dict[int, int]()  # by crossing: its cell, and that before its tunnel
    for line, turns in zip(lines, _goes_over(lines)):
        points, first, is_over = [stop.point for stop in line], len(cells), iter(turns)
        points = [between(points[0], points[1], -1), *points, between(points[-1], points[-2], -1)]
        doors = [_door(between(a, b, 0.5), direction(a, b), width) for a, b in pairwise(points)]
        for n, (point, crossing) in enumerate(line):
            if crossing is not None:
                doors[n : n + 2] = _bridge_doors(point, direction(points[n], points[n + 2]), corners[crossing])
        for (point, crossing), (behind, ahead) in zip(line, pairwise(doors)):
            if crossing is not None and not next(is_over):
                tunnels[crossing] = len(cells) - 1
                continue
            if crossing is not None:
                bridges[crossing], point = len(cells), centers[crossing]
            cells.append(Cell(0, corner_at(point), (*behind, *ahead[::-1])))
        steps += pairwise(range(first, len(cells)))
        spans.append((first, len(cells) - 1))
    mesh = land.mesh(NAME, Layout(cells), width)
    passages = (step for step in steps if step[0] not in tunnels.values())
    under = tuple(sorted(Tunnel(cell, bridges[crossing], cell + 1) for crossing, cell in tunnels.items()))
    ends = [(End(a, mesh.sides_round[a][0]), End(b, mesh.sides_round[b][2])) for a, b in spans]
    return Maze(mesh, doors_of(mesh, passages), under, NAME), ends
