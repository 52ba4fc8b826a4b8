"""Where a maze must have ink and where it must have none, worked out from its grid alone."""

from collections.abc import Iterator

from bookbuilder.maze.grid import OUTSIDE, Grid
from bookbuilder.maze.maze import End, Maze
from bookbuilder.maze.outline import way_out
from bookbuilder.maze.tilings import UNIT
from bookbuilder.proof.tones import Wall, Way

_SHARES = (0.15, 0.32, 0.5, 0.68, 0.85)  # along a wall; its very ends may be rounded off
_LEEWAY = 0.12  # of the narrowest opening: rounding bends a wall by half that at the first share
_PICTURE = 0.92  # how much of the way to a room's nearest wall its picture may take


def center(grid: Grid, cell: int) -> complex:
    return complex(*grid.centers[cell])


def middle(grid: Grid, side: int) -> complex:
    return complex(*grid.middle(side))


def picture_reach(grid: Grid, room: int) -> float:
    return _PICTURE * clearance(grid, room)


def clearance(grid: Grid, room: int) -> float:
    """From the middle of the room to its nearest wall."""
    hub = center(grid, room)
    return min(abs(middle(grid, n) - hub) for n, side in enumerate(grid.sides) if side.other == room)


def threshold(maze: Maze, side: int, further: float = 0) -> complex:
    """Where the way through an opening reaches open paper."""
    door, outward = maze.grid.middle(side), maze.grid.normal(side)
    gap = way_out(maze.outline, door, outward) + UNIT / 10 if maze.outline else 0
    return complex(*door) + complex(*outward) * (gap + further)


def _straight(a: complex, b: complex, leeway: float) -> Wall:
    run = b - a
    return Wall([a + run * share for share in _SHARES], [run * (1j * leeway / abs(run))] * len(_SHARES))


def walls(maze: Maze, openings: list[End]) -> Iterator[Wall]:
    grid, opened = maze.grid, {end.side for end in openings}
    leeway = _LEEWAY * grid.narrowest
    for number, (a, b, _, _) in enumerate(grid.sides):
        if number in opened:
            # The gap through an outline is walled, so that nobody walks round the maze.
            outward = grid.normal(number)
            for corner in (a, b):
                if length := way_out(maze.outline, corner, outward):
                    yield _straight(complex(*corner), complex(*corner) + complex(*outward) * length, leeway)
        elif not maze.doors[number]:
            wall = _straight(complex(*a), complex(*b), leeway)
            radius = grid.radius(a, b)
            yield Wall([p * (radius / abs(p)) for p in wall.points], wall.leeway) if radius else wall


def _to_door(grid: Grid, cell: int, side: int) -> list[complex]:
    """Where a ring splits, a door is off to one side: step along the ring, to meet it squarely."""
    hub, door = center(grid, cell), middle(grid, side)
    if hub and grid.radius(*grid.sides[side][:2]):
        return [hub, door * (abs(hub) / abs(door)), door]
    return [hub, door]


def ways(maze: Maze, openings: list[End], further: float) -> Iterator[Way]:
    """From center to center, so that a wall anywhere across a passage is met."""
    grid = maze.grid
    centers = [complex(*point) for point in grid.centers]
    for number, (_, _, cell, other) in enumerate(grid.sides):
        if not maze.doors[number]:
            continue
        if other == grid.room:
            door = middle(grid, number)
            depth = min(UNIT / 4, abs(door - centers[other]) - picture_reach(grid, other))
            yield Way(cell, other, [*_to_door(grid, cell, number), door + complex(*grid.normal(number)) * depth])
        elif grid.tiling.polar:
            yield Way(cell, other, [*_to_door(grid, cell, number), centers[other]])
        else:
            yield Way(cell, other, (centers[cell], centers[other]))
    for cell, side in openings:
        if side is not None:
            yield Way(cell, OUTSIDE, [*_to_door(grid, cell, side), threshold(maze, side, further)])
