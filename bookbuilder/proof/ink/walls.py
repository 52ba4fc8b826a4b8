"""Where a maze must have ink and where it must have none, worked out from its mesh alone."""

from collections.abc import Iterator

from bookbuilder.base.curves import Arc
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import OUTSIDE, UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.outline import way_out
from bookbuilder.proof.ink.tones import WALL, Tones, Wall, Way
from bookbuilder.puzzles.puzzle import End

_SHARES = (0.15, 0.32, 0.5, 0.68, 0.85)  # along a wall; its very ends may be rounded off
_LEEWAY = 0.12  # of the narrowest opening: rounding bends a wall by half that at the first share
_FLOWING_LEEWAY = 0.26 * UNIT  # such a wall cuts its corners by far more
_AT_ODD_CORNERS = 0.18 * UNIT  # a very short wall may be rounded off whole
_PICTURE = 0.92  # how much of the way to a room's nearest wall its picture may take


def center(mesh: Mesh, cell: int) -> complex:
    return complex(*mesh.centers[cell])


def middle(mesh: Mesh, side: int) -> complex:
    return complex(*mesh.middle(side))


def picture_reach(mesh: Mesh, room: int) -> float:
    return _PICTURE * mesh.clearance(room)


def threshold(maze: Maze, side: int, further: float = 0) -> complex:
    """Where the way through an opening reaches open paper."""
    door, outward = maze.mesh.middle(side), maze.mesh.normal(side)
    gap = way_out(maze.mesh.outline, door, outward) + UNIT / 10 if maze.mesh.is_stepped else 0
    return complex(*door) + complex(*outward) * (gap + further)


def _straight(a: complex, b: complex, leeway: float) -> Wall:
    run = b - a
    return Wall([a + run * share for share in _SHARES], [run * (1j * leeway / abs(run))] * len(_SHARES))


def _walls(maze: Maze, openings: list[End]) -> Iterator[Wall]:
    mesh, opened = maze.mesh, {end.side for end in openings}
    leeway = _LEEWAY * mesh.narrowest if mesh.flow == "never" else _FLOWING_LEEWAY
    for number, (a, b, _, _, curve) in enumerate(mesh.sides):
        if number in opened:
            # The gap through an outline is walled, so that nobody walks round the maze.
            outward = mesh.normal(number)
            for corner in (a, b) if mesh.is_stepped else ():
                if length := way_out(maze.mesh.outline, corner, outward):
                    yield _straight(complex(*corner), complex(*corner) + complex(*outward) * length, leeway)
        elif not maze.doors[number]:
            wall = _straight(complex(*a), complex(*b), leeway)
            yield Wall([complex(*curve.at(a, b, share)) for share in _SHARES], wall.leeway) if curve else wall


def missing_walls(maze: Maze, openings: list[End], tones: Tones) -> Iterator[complex]:
    """A point on each."""
    mesh = maze.mesh
    astray = _FLOWING_LEEWAY if mesh.flow != "never" else _AT_ODD_CORNERS * mesh.is_fitted
    for wall in _walls(maze, openings):
        gaps = [wall.points[n] for n in tones.gaps(wall)]
        if gaps := [p for p in gaps if not (astray and tones.near(p, astray, WALL))]:
            yield gaps[len(gaps) // 2]


def _to_door(mesh: Mesh, cell: int, side: int) -> list[complex]:
    """Where a ring splits, a door is off to one side: step along the ring, to meet it squarely."""
    hub, door = center(mesh, cell), middle(mesh, side)
    if isinstance(arc := mesh.sides[side].curve, Arc) and mesh.centers[cell] != arc.center:
        return [hub, complex(*arc.onto(mesh.middle(side), mesh.centers[cell])), door]
    return [hub, door]


def ways(maze: Maze, openings: list[End], further: float) -> Iterator[Way]:
    """From center to center, so that a wall anywhere across a passage is met."""
    mesh = maze.mesh
    centers = [complex(*point) for point in mesh.centers]
    for number, (_, _, cell, other, _) in enumerate(mesh.sides):
        if not maze.doors[number]:
            continue
        if other == mesh.room:
            door = middle(mesh, number)
            depth = min(UNIT / 4, abs(door - centers[other]) - picture_reach(mesh, other))
            yield Way(cell, other, [*_to_door(mesh, cell, number), door + complex(*mesh.normal(number)) * depth])
        elif mesh.pivots or number in mesh.crooked:
            yield Way(cell, other, [*_to_door(mesh, cell, number), centers[other]])
        else:
            yield Way(cell, other, (centers[cell], centers[other]))
    for cell, side in openings:
        if side is not None:
            yield Way(cell, OUTSIDE, [*_to_door(mesh, cell, side), threshold(maze, side, further)])
