"""One mesh several times over, as panels that stand apart on a page."""

from dataclasses import replace
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, distance
from bookbuilder.base.lines import Arc
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout
from bookbuilder.mesh.mesh import Mesh, interned
from bookbuilder.mesh.packing import packed
from bookbuilder.mesh.reach import NEAR, Surroundings, surroundings

_LEAST_GAP = 2  # units: a gap of one would look like a corridor
_GAP, _HEADROOM = 0.055, 0.08  # beside a panel, and above it for its label: shares of the size of the whole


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


@lru_cache(maxsize=12)
def panel_surroundings(panel: Mesh, whole: Mesh) -> Surroundings:
    """The surroundings of every cell of the `whole`, in which nothing is near across a gap."""
    box, panels = Box.around(whole.centers), len(whole) // len(panel)
    near, counted, at_wall = surroundings(panel, int(NEAR * distance(box[:2], box[2:])))
    every = [bits << number * counted for number in range(panels) for bits in near]
    return Surroundings(every, panels * counted, panels * at_wall)
