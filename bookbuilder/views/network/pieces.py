"""Reads a network's maze as pieces on its lattice. An *arm* is a step along which a way leaves a cell."""

from collections.abc import Container, Sequence
from itertools import compress
from typing import NamedTuple

from bookbuilder.base.geometry import Point, along
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.network.measures import lattice_point
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.lattice import Site, site_of

_TIGHT = 0.6  # of a way's width: the radius of a bend beside an arrow, which needs a straight stretch
_SHORT_OF_END = 0.22 * UNIT  # of its site's middle, which leaves room for what closes it


def _step_to(mesh: Mesh, cell: int, other: int) -> Site:
    (column, row), (to_column, to_row) = site_of(mesh, cell), site_of(mesh, other)
    return to_column - column, to_row - row


def arms_of(puzzle: Puzzle, dropped: Container[int] = ()) -> list[list[Site]]:
    """Each cell's arms, but for those to `dropped` cells.

    A bridge has only those of the way over it. The last of an end's leads into its yard.
    """
    mesh, arms = puzzle.mesh, [list[Site]() for _ in range(len(puzzle.mesh))]
    steps = [step for a, b in compress(mesh.parted, puzzle.maze.doors) for step in ((a, b), (b, a))]
    for here, there in steps + [(end, bridge) for a, bridge, b in puzzle.maze.tunnels for end in (a, b)]:
        if there not in dropped:
            arms[here].append(_step_to(mesh, here, there))
    for cell, side in puzzle.ends:
        x, y = mesh.normal(side or 0)
        arms[cell].append((round(x), round(y)))
    return arms


def opposite(arm: Site) -> Site:
    return -arm[0], -arm[1]


def is_bend(arms: Sequence[Site]) -> bool:
    return len(arms) == 2 and arms[0] != opposite(arms[1])


class WayPiece(NamedTuple):
    """The way in one cell."""

    shape: str  # straight, bend, fork, end (a dead one), bridge, or pad (under a token)
    site: Site
    at: Point  # the middle of that site
    arms: Sequence[Site]
    radius: int  # of its curves

    def door(self, arm: Site) -> Point:
        return along(self.at, arm, UNIT / 2)

    @property
    def tip(self) -> tuple[Point, Site]:
        """Where a dead end stops, and the way that it was going."""
        return along(self.at, self.arms[0], _SHORT_OF_END), opposite(self.arms[0])


def pieces_of(puzzle: Puzzle) -> list[WayPiece]:
    mesh, land, found = puzzle.mesh, land_of(puzzle.mesh), []
    special = {tunnel.under: "bridge" for tunnel in puzzle.maze.tunnels} | {one.cell: "pad" for one in puzzle.tokens}
    by_arrows = set[int]().union(*puzzle.arrows)
    for cell, arms in enumerate(arms_of(puzzle)):
        shape = "end" if len(arms) == 1 else "fork" if len(arms) > 2 else "bend" if is_bend(arms) else "straight"
        site = site_of(mesh, cell)
        radius = round(_TIGHT * mesh.road) if shape == "bend" and cell in by_arrows else UNIT // 2
        found.append(WayPiece(special.get(cell, shape), site, lattice_point(land, *site), arms, radius))
    return found
