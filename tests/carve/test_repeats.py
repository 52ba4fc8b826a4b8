"""Mazes that are the same, mirrored or turned."""

from dataclasses import replace

import pytest
from making import made

from bookbuilder.base.dice import Dice
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.carve.maze import doors_of, fingerprint, quick_digest
from bookbuilder.mesh.making import tiled_mesh


@pytest.mark.parametrize(
    ("grid", "size", "flips"),
    [
        ("square", 6, (1, -1)),
        ("octagon", 4, (-1, 1)),
        ("hexagon", 5, (-1, 1)),
        ("triangle", 7, (-1, 1)),
        ("circle", 5, (1, -1)),
        ("circle", 5, (-1, -1)),
    ],
)
def test_a_mirror_image_is_a_repeat_on_every_grid(grid, size, flips):
    maze, other = (made(seed, grid=grid, size=size).maze for seed in (1, 2))
    at, middle = maze.mesh.centers, maze.mesh.bounds.center

    def image(cell):
        x, y = (m + flip * (n - m) for n, m, flip in zip(at[cell], middle, flips))
        return min(range(len(at)), key=lambda n: abs(at[n][0] - x) + abs(at[n][1] - y))

    doors = doors_of(maze.mesh, [(image(a), image(b)) for a, b in maze.passages])
    mirrored = replace(maze, doors=doors)
    assert doors != maze.doors
    assert quick_digest(mirrored) == quick_digest(maze)
    assert fingerprint(mirrored) == fingerprint(maze) != fingerprint(other)


@pytest.mark.parametrize(
    ("grid", "size"), [("hexagon", "7x7"), ("triangle", "11x6"), ("square", "5x5"), ("octagon", 4)]
)
def test_a_turned_maze_is_a_repeat(grid, size):
    """On a patch that a turn maps onto itself, by the least turn that there is."""
    whole = made(1, grid=grid, size=size).maze
    corners = grid == "triangle"
    hubs = [complex(*p) for tile in whole.mesh.cells for p in (tile.corners if corners else [tile.center])]
    middle = complex(*whole.mesh.bounds.center)
    hub = min(hubs, key=lambda p: abs(p - middle))
    far = frozenset(n for n, p in enumerate(whole.mesh.centers) if abs(complex(*p) - hub) > 1650)
    patch = tiled_mesh(grid, whole.mesh.source._replace(omitted=far))
    at, turn = [complex(*p) - hub for p in patch.centers], 1j ** (4 / (6 if grid in ("hexagon", "triangle") else 4))
    image = [min(range(len(at)), key=lambda n: abs(at[n] - p * turn)) for p in at]
    passages, others = (ALGORITHMS["wilson"].carve(patch, Dice(seed)) for seed in (1, 2))
    maze, turned, other = (
        replace(whole, mesh=patch, doors=doors_of(patch, each))
        for each in (passages, [(image[a], image[b]) for a, b in passages], others)
    )
    assert turned.doors != maze.doors
    assert quick_digest(turned) == quick_digest(maze)
    assert fingerprint(turned) == fingerprint(maze) != fingerprint(other)
