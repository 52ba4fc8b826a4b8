"""Cells on a square lattice, for views whose ways are straight. Only the lattice says which cells are neighbours.

A *site* is a column and a row, which counts upward. The view says where each is printed, so it may slant or lift them.
"""

from collections.abc import Callable, Container, Mapping
from itertools import product
from typing import NamedTuple

from bookbuilder.base.geometry import Point, between
from bookbuilder.mesh.cells import UNIT, Cell, Layout, cell_at, corner_at, edges
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.puzzle import End
from bookbuilder.views.scenic.land import Land

Site = tuple[int, int]
CanJoin = Callable[[Site, Site], bool]
STEPS: tuple[Site, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
_CORNERS = ((500, 500), (-500, 500), (-500, -500), (500, -500))  # from the center; the nth side faces STEPS[n + 1]


def any_two(_one: Site, _other: Site) -> bool:
    """Lets a way join any two neighbours."""
    return True


def beside(site: Site, step: Site) -> Site:
    return site[0] + step[0], site[1] + step[1]


def site_of(mesh: Mesh, cell: int) -> Site:
    x, y = mesh.cells[cell].corners[2]
    return x // UNIT, y // UNIT


class SiteBlock(NamedTuple):
    """A rectangle of sites, from its lower left one."""

    column: int
    row: int
    columns: int = 1
    rows: int = 1

    @property
    def sites(self) -> list[Site]:
        return list(product(range(self.column, self.column + self.columns), range(self.row, self.row + self.rows)))

    @property
    def middle(self) -> Point:
        """Its middle, in steps from the lattice's corner."""
        return self.column + self.columns / 2, self.row + self.rows / 2

    @property
    def with_neighbours(self) -> "SiteBlock":
        """The block with one site more on every side."""
        return SiteBlock(self.column - 1, self.row - 1, self.columns + 2, self.rows + 2)

    @property
    def doorsteps(self) -> tuple[Site, Site]:
        """The sites to the left and to the right of its lowest row."""
        return (self.column - 1, self.row), (self.column + self.columns, self.row)


def reachable(first: Site, sites: Container[Site], can_join: CanJoin = any_two) -> set[Site]:
    """Those of the sites that ways could join to one of them."""
    reached = set(queue := [first])
    for site in queue:
        for other in (beside(site, step) for step in STEPS):
            if other in sites and other not in reached and can_join(site, other):
                reached.add(other)
                queue.append(other)
    return reached


def end_at(mesh: Mesh, cell: int) -> End:
    """The end of a maze in a cell that has a mouth."""
    return End(cell, next(side for side in mesh.rim if mesh.sides[side].cell == cell and mesh.can_open(side)))


class Mouth(NamedTuple):
    """Where a way leaves the lattice for a clearing."""

    site: Site
    step: Site  # to a site that has no cell
    point: Point  # on the land


def lattice_mesh(
    land: Land,
    road: float,
    centers: Mapping[Site, Point],
    mouths: tuple[Mouth, Mouth],
    can_join: CanJoin = any_two,
    doorway: Callable[[Point, Point], Point] = lambda one, other: between(one, other, 0.5),
) -> LaidMesh | None:
    """A mesh of those sites that can be reached from the first mouth. None if the second is not among them.

    `doorway` is where the way between two centers leaves one cell for the other, whichever comes first.
    """
    reached = reachable(mouths[0].site, centers, can_join)
    if mouths[1].site not in reached or mouths[0].site == mouths[1].site:
        return None
    cells, doorways, top = [], {}, max(row for _, row in reached)
    openings = {mouth[:2]: mouth.point for mouth in mouths}
    sites = sorted(reached, key=lambda site: (-site[1], site[0]))
    for site in sites:
        corners = cell_at(0, UNIT * site[0] + UNIT // 2, UNIT * site[1] + UNIT // 2, _CORNERS).corners
        cells.append(Cell(top - site[1], corner_at(centers[site]), corners))
        for side, step in zip(edges(corners), STEPS[1:] + STEPS[:1]):
            if (other := beside(site, step)) in reached and can_join(site, other):
                doorways[side] = corner_at(doorway(centers[site], centers[other]))
            elif (site, step) in openings:
                doorways[side] = corner_at(openings[site, step])
    mesh = land.mesh("square", Layout(cells, {}, doorways), road)
    start, finish = (end_at(mesh, sites.index(mouth.site)) for mouth in mouths)
    return LaidMesh(mesh, (start,), (finish,), takes_room=False)
