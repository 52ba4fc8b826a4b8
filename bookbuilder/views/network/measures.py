"""The measures of a network that all stages share."""

from bookbuilder.base.geometry import Box, Point, clamped
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.puzzles.puzzle import Token
from bookbuilder.views.scenic.land import Land, land_of

# The radius of a token's pad. Two texts may be neighbours, so theirs keep within their cells.
_PICTURE, _BY_ROAD, _TEXT = 4.5, 0.42, 9  # millimeters of a Letter page; and for a picture, road widths more
_WIDEST_PICTURE, _WIDEST_TEXT = 0.56 * UNIT, 0.43 * UNIT
_LEAST = 0.7  # road widths

YARD_RIM = 0.17 * UNIT  # from a yard's floor to the edge of its block of sites
_WIDEST_WALL = 2.6  # millimeters of a Letter page


def pad_radius(mesh: Mesh, token: Token) -> float:
    mm = land_of(mesh).millimeter
    if ROLES[token.role].signs:
        return min(_PICTURE * mm + _BY_ROAD * mesh.road, _WIDEST_PICTURE)
    return clamped(_TEXT * mm, _LEAST * mesh.road, _WIDEST_TEXT)


def yard_box(land: Land, clearing: Point) -> Box:
    """The pale floor round a clearing. The first of a land's own numbers is its width."""
    return Box.at(clearing, land.own[0], 2 * land.clearing)


def yard_wall(land: Land) -> float:
    """The usual width of the wall round a yard's floor."""
    return min(YARD_RIM, _WIDEST_WALL * land.millimeter)


def lattice_point(land: Land, column: float, row: float) -> Point:
    """Where the middle of a site is printed. The second of a land's own numbers is the margin round its lattice."""
    return land.own[1] + (column + 0.5) * UNIT, land.own[1] + (row + 0.5) * UNIT
