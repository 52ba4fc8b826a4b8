"""The ways to make a mesh: from a grid, with a room for the goal in its middle, or several times over in panels."""

from dataclasses import replace
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Point, distance
from bookbuilder.base.lines import Arc
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout, Outline, merged_cell, packed
from bookbuilder.mesh.grids import GRIDS, Size
from bookbuilder.mesh.mesh import Mesh, Patch, interned

_FRAME_TRIES = 20
_FRAME_CORNER = 0.16  # the radius of a frame's corners, against its shorter side
_ROOM_REACH = 0.095  # of the mesh's shorter side: from the middle of the room to its outermost cells
_ROUNDING = 5  # two distances that differ by less count as equal
_DEEP = 0.8  # of the greatest depth: the room's middle lies at least so far from the rim

_LEAST_GAP = 2  # units: a gap of one would look like a corridor
_GAP, _HEADROOM = 0.055, 0.08  # beside a panel, and above it for its label: shares of the size of the whole


def tiled_mesh(grid: str, patch: Patch, outline: Outline = ()) -> Mesh:
    """Some or all of a tiling. It is stored by its name and size, where any other mesh is stored cell by cell."""
    return interned(Mesh(grid, patch, GRIDS[grid].road, 0, bool(patch.room), bool(patch.omitted), outline))


def grid_mesh(grid: str, size: Size, dice: Dice) -> Mesh:
    """A whole mesh of any grid, with so many columns and rows."""
    if GRIDS[grid].is_tiling:
        return tiled_mesh(grid, Patch(*size))
    if lay := GRIDS[grid].lay:
        return Mesh(grid, packed(lay(*size, dice)), GRIDS[grid].road, GRIDS[grid].least_door)
    for _ in range(_FRAME_TRIES):
        if mesh := framed_mesh(grid, size, dice):
            return mesh
    raise Refusal("this size is too small for this grid", "Choose a larger size.", ("size",))


def stretched_mesh(size: Size, stretch: float) -> Mesh:
    """A whole mesh of squares that are drawn out to so many times their width, to hold words."""
    half = round(stretch * UNIT / 2)

    def moved(p: Corner) -> Corner:
        return 2 * half * p[0] // UNIT, p[1]

    squares = tiled_mesh("square", Patch(*size))
    cells = [Cell(row, moved(center), tuple(map(moved, corners))) for row, center, corners in squares.cells]
    return interned(replace(squares, source=packed(Layout(cells))))


def framed_mesh(grid: str, size: Size, dice: Dice, has_room: bool = False) -> Mesh | None:
    """A mesh of a grid that follows an outline, in a frame with round corners. None if this try fails."""
    from shapely import box

    from bookbuilder.art.artwork import opened
    from bookbuilder.mesh.fitting import fitted_mesh
    from bookbuilder.mesh.sites import Site

    frame = opened(box(0, -UNIT * size[1], UNIT * size[0], 0), _FRAME_CORNER * UNIT * min(size))
    return fitted_mesh(grid, Site(frame), dice, GRIDS[grid].least_fitted[1], frame.centroid if has_room else None)


@lru_cache(maxsize=64)
def with_room(mesh: Mesh) -> Mesh | None:
    """A whole mesh with its middle cells merged into one, the last. None if every cell touches the rim."""
    inner = [cell for cell, depth in enumerate(mesh.depths) if depth]
    if not inner:
        return None
    hub = _middle_of_room(mesh, inner)

    def gap(p: Point) -> float:
        return max(abs(p[0] - hub[0]), abs(p[1] - hub[1])) if mesh.is_ruled else distance(p, hub)

    gaps = [gap(center) for center in mesh.centers]
    nearest = min(inner, key=gaps.__getitem__)
    reach = min(_ROOM_REACH * min(mesh.bounds.width, mesh.bounds.height), min(map(gap, mesh.rim_points)) / 2)
    # Cells equally far from the hub are all in or all out, give or take rounding, so that the room is convex.
    reach = max(g for g in gaps if g <= max(reach, gaps[nearest])) + _ROUNDING
    room = [cell for cell, g in enumerate(gaps) if g <= reach]
    if not all(mesh.depths[cell] for cell in room):
        room = [nearest]
    if isinstance(mesh.source, Patch):
        return tiled_mesh(mesh.grid, mesh.source._replace(room=frozenset(room)))
    others = [mesh.cells[cell] for cell in sorted(set(range(len(mesh))).difference(room))]
    cells = [*others, merged_cell([mesh.cells[cell] for cell in room])]
    return replace(mesh, source=packed(mesh.layout._replace(cells=cells)), has_room=True)


def _middle_of_room(mesh: Mesh, inner: list[int]) -> Point:
    """A point near the middle and deep inside: the center of a roomy cell, or a corner where triangles meet."""
    middle = mesh.bounds.center
    if mesh.rectangle:
        return middle
    roomy = [cell for cell in inner if mesh.clearance(cell) > UNIT / 4] or inner
    deepest = max(mesh.depths[cell] for cell in roomy)
    deep = [mesh.cells[cell] for cell in roomy if mesh.depths[cell] >= _DEEP * deepest]
    hubs = [p for cell in deep for p in (cell.corners if len(cell.corners) == 3 else [cell.center])]
    return min(hubs, key=lambda p: distance(p, middle))


def without_nooks(mesh: Mesh) -> Mesh:
    """A fitted mesh in which a route can pass through every inner cell. One with a single door joins the next."""
    cells = dict(enumerate(mesh.cells))
    for nook, (host, *others) in enumerate(mesh.neighbours):
        if not others and mesh.depths[nook]:  # no center moves and a wall only goes, so every door stays as good
            cells[host] = cells[host]._replace(corners=merged_cell([cells[host], cells.pop(nook)]).corners)
    layout = mesh.layout._replace(cells=list(cells.values()))
    return without_nooks(replace(mesh, source=packed(layout))) if len(cells) < len(mesh) else mesh


class PanelRows(NamedTuple):
    """How panels stand on a page: rows fill from the bottom up, each from the left. A short top row is centered."""

    panels: int
    across: int

    @property
    def rows(self) -> int:
        return ceil(self.panels / self.across)

    @property
    def is_full(self) -> bool:
        return self.panels % self.across == 0

    def gaps(self, width: float, height: float) -> tuple[int, int]:
        """The gaps beside and above panels of that size, in units. They grow with the whole, so they print alike."""
        side = sqrt(self.panels * width * height)
        return max(round(_GAP * side), _LEAST_GAP), max(ceil(_HEADROOM * side), _LEAST_GAP)

    def extent(self, width: float, height: float) -> tuple[float, float]:
        """The width and height of all the panels together, with the top row's labels."""
        beside, above = self.gaps(width, height)
        return self.across * (width + beside) - beside, self.rows * (height + above) - above / 2

    def offsets(self, width: float, height: float) -> list[Corner]:
        """How far each panel is moved. It is by whole units, so that squares stay on squared paper."""
        beside, above = self.gaps(width, height)
        right, up = round(width) + beside, round(height) + above
        places = (divmod(panel, self.across) for panel in range(self.panels))
        indent = (self.rows * self.across - self.panels) * right // 2
        return [(UNIT * (column * right + indent * (row == self.rows - 1)), UNIT * row * up) for row, column in places]


@lru_cache(maxsize=32)
def in_panels(panel: Mesh, arrangement: PanelRows) -> Mesh:
    """One mesh of all the panels. Each one's cells and sides are numbered on from the last one's, in the same order."""
    offsets, rows = arrangement.offsets(panel.bounds.width / UNIT, panel.bounds.height / UNIT), panel.cells[-1].row + 1
    cells, curves, doorways = list[Cell](), {}, {}
    for number, (dx, dy) in enumerate(offsets):

        def moved(p: Corner, dx: int = dx, dy: int = dy) -> Corner:
            return p[0] + dx, p[1] + dy

        for row, center, corners in panel.cells:
            cells.append(Cell(row + number * rows, moved(center), tuple(map(moved, corners))))
        for (a, b), old in panel.layout.curves.items():
            curve = Arc(moved(old.center)) if isinstance(old, Arc) else type(old)(tuple(map(moved, old.points)))
            curves[moved(a), moved(b)] = curve
        for (a, b), doorway in (panel.layout.doorways or {}).items():
            doorways[moved(a), moved(b)] = moved(doorway)
    return interned(replace(panel, source=packed(Layout(cells, curves, doorways if panel.is_fitted else None))))
