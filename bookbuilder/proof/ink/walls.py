"""Where a maze must have ink and where it must have none, worked out from its mesh alone."""

from collections.abc import Iterator

from bookbuilder.base.lines import Arc
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import AMPLE_OPENING, OUTSIDE, UNIT, way_out
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.proof.ink.places import center, middle, picture_reach, threshold
from bookbuilder.proof.ink.tones import WALL, Tones, Wall, Way
from bookbuilder.puzzles.puzzle import End

_SHARES = (0.15, 0.32, 0.5, 0.68, 0.85)  # along a wall; its very ends may be rounded off
_LEEWAY = 0.12  # of the narrowest opening: rounding bends a wall by half that at the first share
_STUB = 0.2 * UNIT  # a shorter wall need not be drawn
_PAST_RIM = 0.3 * UNIT  # how far a way across an outer wall goes on


def _straight(a: complex, b: complex, leeway: float) -> Wall:
    run = b - a
    return Wall([a + run * share for share in _SHARES], [run * (1j * leeway / abs(run))] * len(_SHARES))


def _is_crossed(mesh: Mesh, side: int, point: complex, tones: Tones) -> bool:
    """However a wall is bent or rounded, a way from one cell to the other by any point of their side must meet ink."""
    cell, other = mesh.sides[side][2:4]
    beyond = point + complex(*mesh.normal(side)) * _PAST_RIM if other == OUTSIDE else center(mesh, other)
    return WALL in tones.along([center(mesh, cell), point, beyond])


def _gaps_beside_opening(mesh: Mesh, side: int, leeway: float, tones: Tones) -> Iterator[complex]:
    """Where the outline stands off from the cells, the way through it has a wall on each hand."""
    outward = mesh.normal(side)
    for corner in mesh.sides[side][:2]:
        if length := way_out(mesh.outline, corner, outward):
            wall = _straight(complex(*corner), complex(*corner) + complex(*outward) * length, leeway)
            if gaps := tones.gaps(wall):
                yield wall.points[gaps[0]]


def _widens(maze: Maze, opening: int | None, side: int, point: complex) -> bool:
    """Whether a narrow opening may take in that point of the next side, as no other wall meets their corner."""
    if opening is None:
        return False
    sides = maze.mesh.sides
    return any(
        abs(point - complex(*corner)) < AMPLE_OPENING - sides[opening].width
        and all(maze.doors[n] for n, other in enumerate(sides) if corner in other[:2] and other.other != OUTSIDE)
        for corner in {*sides[opening][:2]} & {*sides[side][:2]}
    )


def missing_walls(maze: Maze, openings: list[End], tones: Tones) -> Iterator[complex]:
    """A point on each."""
    mesh, opened = maze.mesh, {end.side for end in openings}
    leeway, may_stray = _LEEWAY * mesh.narrowest, mesh.is_fitted or mesh.flow != "never"
    for number, side in enumerate(mesh.sides):
        if number in opened and mesh.is_stepped:
            yield from _gaps_beside_opening(mesh, number, leeway, tones)
        if number in opened or maze.doors[number]:
            continue
        wall = _straight(complex(*side.a), complex(*side.b), leeway)
        if side.curve:
            wall = Wall([complex(*side.curve.at(side.a, side.b, share)) for share in _SHARES], wall.leeway)
        missed = [wall.points[n] for n in tones.gaps(wall)]
        if missed and may_stray:
            missed = [p for p in missed if side.width > _STUB and not _is_crossed(mesh, number, p, tones)]
        if missed and mesh.is_fitted and side.other == OUTSIDE:
            missed = [p for p in missed if not any(_widens(maze, end.side, number, p) for end in openings)]
        if missed:
            yield missed[len(missed) // 2]


def _to_door(mesh: Mesh, cell: int, side: int) -> list[complex]:
    """Where a ring splits, a door is off to one side: step along the ring, to meet it squarely."""
    hub, door = center(mesh, cell), middle(mesh, side)
    if isinstance(arc := mesh.sides[side].curve, Arc) and mesh.centers[cell] != arc.center:
        return [hub, complex(*arc.onto(mesh.middle(side), mesh.centers[cell])), door]
    return [hub, door]


def ways_between_walls(maze: Maze, openings: list[End], further: float) -> Iterator[Way]:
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
