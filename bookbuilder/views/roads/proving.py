"""Proves roads as any scene is proved. A drill's road must also have its true width."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise

from bookbuilder.base.geometry import MM
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.proof.ink.printed import Faults, Printed, center, middle
from bookbuilder.proof.ink.tones import WALL, Disc, Tones
from bookbuilder.views.roads.drills.cells import drill_of
from bookbuilder.views.roads.measures import guide_dot, pad_radius
from bookbuilder.views.scenic.ink import proving_of
from bookbuilder.views.scenic.leaks import clear_dots

_LEEWAY = 0.35 * MM  # two pixels, at the least that a page is read at
_AS_A_SCENE = proving_of(pad_radius, has_spouts=True)


def _width(mesh: Mesh, tones: Tones) -> float:
    """The paper from edge to edge. It is wider by a corner or a bridge, so this is the lower quartile."""
    widths = []
    for cell, other in mesh.pairs:
        hub, door = center(mesh, cell), middle(mesh, mesh.side_between[cell, other])
        for at in (hub, door):
            halves = [tones.line(at, at + side * mesh.road * (door - hub) / abs(door - hub)) for side in (1j, -1j)]
            widths.append(mesh.road * sum((half + bytes([WALL])).index(WALL) / len(half) for half in halves))
    return sorted(widths)[len(widths) // 4]


def _with_open_crossings(maze: Maze, route: list[int]) -> tuple[Maze, list[int]]:
    """A drill and its route as they print: each tunnel is two doors, into the cell that it crosses and out again."""
    bridges, cells = maze.bridges, route[:1]
    for step in pairwise(route):
        cells += [bridges[step], step[1]] if step in bridges else [step[1]]
    through = ((end, under) for a, under, b in maze.tunnels for end in (a, b))
    doors = doors_of(maze.mesh, [*compress(maze.mesh.parted, maze.doors), *through])
    return replace(maze, doors=doors, tunnels=()), cells


def _check(printed: Printed, route: list[int], tones: Tones, inked: Sequence[Disc], faults: Faults) -> None:
    puzzle, scale = printed.puzzle, printed.at.scale
    drill = drill_of(puzzle.mesh)
    if printed.has_guide:
        clear_dots(tones, (guide_dot(drill.points if drill else puzzle.mesh.road * scale) + _LEEWAY) / scale)
    if drill:
        maze, route = _with_open_crossings(puzzle.maze, route)
        mesh = puzzle.mesh if printed.answer else replace(puzzle.mesh, road=round(drill.points / scale))
        printed = printed._replace(puzzle=replace(puzzle, maze=replace(maze, mesh=mesh)))
        if not printed.answer and abs(_width(mesh, tones) * scale - drill.points) > _LEEWAY:
            faults.add("road-width", [center(mesh, len(mesh) // 2)])
    _AS_A_SCENE.check(printed, route, tones, inked, faults)


PROVING = _AS_A_SCENE._replace(check=_check)
