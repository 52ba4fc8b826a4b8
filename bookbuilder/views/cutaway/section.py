"""Where the floors and rooms of a cutaway lie, as every stage reads them from its mesh."""

from collections.abc import Sequence
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.lattice import Site, SiteBlock, site_of


class CrossSection(NamedTuple):
    """The measures of a lattice. `Land.own` holds them in this order, and then the four numbers of each room."""

    left: float  # the corner of site (0, 0)
    bottom: float
    across: float  # from one column to the next
    up: float  # from one row to the next
    wall: float  # the least between two halls or rooms
    lift: float  # from the bottom of a row to the middle of its way
    pad: float = 0  # the radius under a token
    plate: float = 0  # and under a question, which needs more
    rooms: tuple[SiteBlock, ...] = ()  # the hero's, the goal's, and then the furnished ones

    @property
    def own(self) -> tuple[int, ...]:
        return *map(round, self[:-1]), *(number for room in self.rooms for number in room)

    @property
    def drop(self) -> float:
        """From the middle of a way to the floor of its hall."""
        return self.lift - self.wall / 2

    @property
    def ceiling(self) -> float:
        """From the middle of a way to the ceiling of its hall."""
        return self.up - self.wall - self.drop

    def scaled(self, scale: float) -> "CrossSection":
        return CrossSection._make((*(length * scale for length in self[:-1]), self.rooms))

    def center(self, site: Site) -> Point:
        return self.left + (site[0] + 0.5) * self.across, self.bottom + site[1] * self.up + self.lift

    def box(self, block: SiteBlock) -> Box:
        """The box round a block, out to the middle of its walls."""
        corner = self.left + block.column * self.across, self.bottom + block.row * self.up
        return Box(0, 0, block.columns * self.across, block.rows * self.up).moved(*corner)

    def inside(self, block: SiteBlock) -> Box:
        return self.box(block).inset(self.wall / 2)


def section_from(own: Sequence[int]) -> CrossSection:
    count = len(CrossSection._fields) - 1
    return CrossSection._make(
        (*own[:count], tuple(SiteBlock(*own[first : first + 4]) for first in range(count, len(own), 4)))
    )


def section_of(mesh: Mesh) -> CrossSection:
    return section_from(land_of(mesh).own)


def pad_radius(mesh: Mesh, token: Token) -> float:
    section = section_of(mesh)
    return section.plate if ROLES[token.role].shown == "plate" else section.pad


def open_rooms(puzzle: Puzzle) -> dict[int, SiteBlock]:
    """The furnished rooms that are dead ends, each by the cell at its one door. The others are closed off.

    A room prefers a cell that is a dead end already. Among tokens it takes no other: a quiz must ask at each fork.
    """
    mesh, found = puzzle.mesh, dict[int, SiteBlock]()
    cells, links = {site_of(mesh, cell): cell for cell in range(len(mesh))}, links_of(len(mesh), puzzle.passages)
    taken = {end.cell for end in puzzle.ends} | {token.cell for token in puzzle.tokens}
    for room in section_of(mesh).rooms[2:]:
        beside = (cells[site] for site in room.doorsteps if site in cells)
        free = [(len(links[cell]), cell) for cell in beside if cell not in taken and cell not in found]
        if free and (min(free)[0] == 1 or not puzzle.tokens):
            found[min(free)[1]] = room
    return found
