"""Places in a mesh, as complex numbers in its own units, so that they can be added and turned."""

from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import UNIT, Passage, way_out
from bookbuilder.mesh.mesh import Mesh

_PICTURE = 0.92  # how much of the way to a room's nearest wall its picture may take


def center(mesh: Mesh, cell: int) -> complex:
    return complex(*mesh.centers[cell])


def middle(mesh: Mesh, side: int) -> complex:
    return complex(*mesh.middle(side))


def halfway(mesh: Mesh, cell: int, other: int) -> complex:
    """On the road between two neighbours, which follows the ring if they share one."""
    if arc := mesh.ring_through(cell, other):
        return complex(*arc.at(mesh.centers[cell], mesh.centers[other], 0.5))
    return (center(mesh, cell) + center(mesh, other)) / 2


def threshold(maze: Maze, side: int, further: float = 0) -> complex:
    """Where the way through an opening reaches open paper."""
    door, outward = maze.mesh.middle(side), maze.mesh.normal(side)
    gap = way_out(maze.mesh.outline, door, outward) + UNIT / 10 if maze.mesh.is_stepped else 0
    return complex(*door) + complex(*outward) * (gap + further)


def picture_reach(mesh: Mesh, room: int) -> float:
    return _PICTURE * mesh.clearance(room)


def passage_of(cell: int, other: int) -> Passage:
    """The same pair, whichever way it is walked."""
    return (cell, other) if cell < other else (other, cell)


def distance_to_step(p: complex, a: complex, b: complex) -> float:
    share = min(max(((p - a) / (b - a)).real, 0), 1)
    return abs(p - a - (b - a) * share)
