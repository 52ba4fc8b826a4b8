"""Cells on a square lattice, for views whose ways are straight. Only the lattice says which cells are neighbours.

A *site* is a column and a row, which counts upward. The view says where each is printed, so it may slant or lift them.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bookbuilder.base.geometry import Point, between
from bookbuilder.mesh.cells import UNIT, Cell, Layout, cell_at, corner_at, edges
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.puzzle import End
from bookbuilder.views.scenic.land import Land

Site = tuple[int, int]
STEPS: tuple[Site, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
_CORNERS = ((500, 500), (-500, 500), (-500, -500), (500, -500))  # from the center; the nth side faces STEPS[n + 1]


def beside(site: Site, step: Site) -> Site:
    return site[0] + step[0], site[1] + step[1]


def site_of(mesh: Mesh, cell: int) -> Site:
    x, y = mesh.cells[cell].corners[2]
    return x // UNIT, y // UNIT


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
    can_join: Callable[[Site, Site], bool] = lambda _one, _other: True,
    doorway: Callable[[Point, Point], Point] = lambda one, other: between(one, other, 0.5),
) -> LaidMesh | None:
    """A mesh of those sites that can be reached from the first mouth. None if the second is not among them.

    `doorway` is where the way between two centers leaves one cell for the other, whichever comes first.
    """
    reached = {mouths[0].site: None}
    for site in (queue := list(reached)):
        for other in (beside(site, step) for step in STEPS):
            if other in centers and other not in reached and can_join(site, other):
                reached[other] = None
                queue.append(other)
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
    rim = {mesh.sides[side].cell: side for side in mesh.rim if mesh.can_open(side)}
    start, finish = (End(cell, rim[cell]) for cell in (sites.index(mouth.site) for mouth in mouths))
    return LaidMesh(mesh, (start,), (finish,), takes_room=False)
