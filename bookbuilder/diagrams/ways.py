"""How a line runs through a maze: from the center of one cell to the next, and out to open paper."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bookbuilder.base.geometry import Point, along, between, distance
from bookbuilder.base.lines import Arc, Leg
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import UNIT, Passage, way_out
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End


class Gate(NamedTuple):
    """Where the route meets open paper, or the middle of the room."""

    point: Point
    outward: Point | None
    clearance: float = 0  # in a room, the way to its nearest wall
    beyond: tuple[Point, ...] = ()  # the points of all that is drawn further out than it


def gap_length(mesh: Mesh, side: int) -> float:
    """From an opening out through the outline round a stepped mesh."""
    a, b, *_ = mesh.sides[side]
    return max(way_out(mesh.outline, between(a, b, k / 6), mesh.normal(side)) for k in range(7)) + UNIT / 10


def gate_of(mesh: Mesh, end: End, mouth: float) -> Gate:
    if end.side is None:
        return Gate(mesh.centers[end.cell], None, mesh.clearance(end.cell))
    outward = mesh.normal(end.side)
    return Gate(
        along(mesh.middle(end.side), outward, gap_length(mesh, end.side) if mesh.is_stepped else mouth), outward
    )


def with_rim_beyond(gate: Gate, rim: list[Point]) -> Gate:
    if not gate.outward:
        return gate
    (x, y), (dx, dy) = gate.point, gate.outward
    return gate._replace(beyond=tuple([(a, b) for a, b in rim if (a - x) * dx + (b - y) * dy > 1]))


def way(mesh: Mesh, a: int, b: int, squarely: bool = False) -> list[Leg]:
    """From one center to a neighbour's. Where a ring splits, a way that goes `squarely` steps along the ring."""
    here, there, side = mesh.centers[a], mesh.centers[b], mesh.side_between[a, b]
    if side in mesh.crooked:
        return [Leg(mesh.middle(side)), Leg(there)]
    arc = mesh.sides[side].curve
    if not isinstance(arc, Arc):
        return [Leg(there, mesh.ring_through(a, b))]
    inner, outer = sorted((here, there), key=lambda p: distance(p, arc.center))
    if not squarely or inner == arc.center or distance(turn := arc.onto(outer, inner), inner) <= UNIT / 100:
        return [Leg(there)]
    return [Leg(turn, arc), Leg(there)] if inner == here else [Leg(turn), Leg(there, arc)]


def ways(maze: Maze, steps: Iterable[Passage], squarely: bool = False) -> Iterator[tuple[int, list[Leg]]]:
    """For each step its first cell, and the way on from there: under a bridge, if need be."""
    mesh, under = maze.mesh, maze.bridges
    for a, b in steps:
        if (bridge := under.get((a, b))) is None:
            yield a, way(mesh, a, b, squarely)
        else:
            yield a, way(mesh, a, bridge) + way(mesh, bridge, b)
