"""A finished maze, as a plain value."""

from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from bookbuilder.maze.grid import Floor, Grid, Passage, grid_of, links_of
from bookbuilder.maze.tilings import Corner
from bookbuilder.maze.walks import only_route, shortest_route

Outline = tuple[tuple[Corner, ...], ...]
"""Closed loops in the grid's units."""


class End(NamedTuple):
    cell: int
    side: int | None  # the opening in the outer wall; a room has none


class Tunnel(NamedTuple):
    a: int
    under: int
    b: int


@dataclass(frozen=True)
class Maze:
    algorithm: str
    floor: Floor
    doors: bytes  # for each side of the grid, 1 where a passage goes through it
    start: End
    finish: End
    rating: float
    tunnels: tuple[Tunnel, ...] = ()
    outline: Outline = ()  # of a shape that has too few cells to show itself
    hides_picture: bool = False

    @property
    def grid(self) -> Grid:
        return grid_of(self.floor)

    @property
    def passages(self) -> list[Passage]:
        """Pairs of joined cells. A tunnel joins the cells at its two mouths."""
        return [side[2:] for side in compress(self.grid.sides, self.doors)] + [(a, b) for a, _, b in self.tunnels]

    @property
    def solution(self) -> list[int]:
        """The cells of a shortest route from start to finish."""
        passages, cells = self.passages, len(self.grid)
        solve = only_route if len(passages) == cells - 1 else shortest_route
        return solve(links_of(cells, passages), self.start.cell, self.finish.cell)


def doors_of(grid: Grid, passages: list[Passage]) -> bytes:
    doors = bytearray(len(grid.sides))
    for side in map(grid.side_between.__getitem__, passages):
        doors[side] = 1
    return bytes(doors)
