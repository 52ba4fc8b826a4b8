"""The measures of a walled maze that all stages share: its walls, its plots and the pads under its tokens."""

from collections.abc import Iterable
from itertools import compress, count
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, distance
from bookbuilder.base.lines import point_along
from bookbuilder.mesh.cells import Layout, Side
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.typeset.breaks import clusters
from bookbuilder.views.scenic.land import land_of, text_radius

FACE = 0.8  # the height of a wall's front face, against the width of its top
_FINE = 230  # cells
# Millimeters of a Letter page.
_PICTURE = 5.6  # the radius that a token's picture would like
PAD_RIM = 0.45


class Measures(NamedTuple):
    """What a walled maze keeps in `Land.own`: these two lengths, then the left, bottom, right and top of each plot."""

    top: int  # the width of a wall's top, with its outline
    face: int  # the height of its front face
    plots: tuple[Box, ...] = ()  # the bounds of each, to the middle of its walls

    @property
    def own(self) -> tuple[int, ...]:
        return self.top, self.face, *(round(edge) for plot in self.plots for edge in plot)

    @property
    def depth(self) -> int:
        """The height on the page of a wall that runs across it."""
        return self.top + self.face


def measures_of(mesh: Mesh) -> Measures:
    top, face, *edges = land_of(mesh).own
    return Measures(top, face, tuple(Box(*edges[n : n + 4]) for n in range(0, len(edges), 4)))


def open_sides(puzzle: Puzzle) -> set[int]:
    """The sides that have no wall: the doors and the two gates."""
    return {*compress(count(), puzzle.maze.doors), *(end.side or 0 for end in puzzle.ends)}


class WayGap(NamedTuple):
    """A line from the middle of one wall to that of another, with a way between them."""

    length: float
    walled: float  # how much of it the walls take, in widths of their tops


def _gap_between(a: Point, b: Point) -> WayGap:
    length = distance(a, b)
    return WayGap(length, 1 + FACE * abs(a[1] - b[1]) / length)


def gaps_of(layout: Layout, sides: Iterable[Side], doors: Iterable[Side]) -> set[WayGap]:
    """The gaps of those doors, and those across each cell from each of its sides."""
    found = {_gap_between(door.a, door.b) for door in doors}
    for a, b, cell, other, curve in sides:
        middle, centers = point_along(a, b, curve, 0.5), (layout.cells[one].center for one in (cell, other) if one >= 0)
        # The line across a cell is square to the side that it starts from.
        found.add(
            WayGap(2 * min(distance(center, middle) for center in centers), _gap_between(a[::-1], b[::-1]).walled)
        )
    return found


def floor_radius(mesh: Mesh, cell: int) -> float:
    """The radius of a disc round a cell's center that no wall reaches into."""
    return mesh.clearance(cell) - measures_of(mesh).depth / 2


def is_fine(mesh: Mesh) -> bool:
    """Whether a token in one of its cells would be too small to be found."""
    return len(mesh) > _FINE


def widest_pad(mesh: Mesh, cell: int) -> float:
    """A pad may take its own half of the walls round it; and in a fine mesh, all of them."""
    return mesh.clearance(cell) + measures_of(mesh).top / 2 * is_fine(mesh) - PAD_RIM * land_of(mesh).millimeter


def pad_radius(mesh: Mesh, token: Token) -> float:
    """A pad fills its way. Where that is too narrow for its token, it makes a bay in the walls."""
    liked = _PICTURE if ROLES[token.role].signs else text_radius(len(clusters(token.text)))
    return max(floor_radius(mesh, token.cell), min(liked * land_of(mesh).millimeter, widest_pad(mesh, token.cell)))
