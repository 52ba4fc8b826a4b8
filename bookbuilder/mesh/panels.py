"""One mesh several times over, as panels that stand apart on a page."""

from dataclasses import replace
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, distance
from bookbuilder.base.lines.curves import Arc, Curve
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout
from bookbuilder.mesh.mesh import Mesh, shared
from bookbuilder.mesh.packing import packed
from bookbuilder.mesh.reach import NEAR, Surroundings, surroundings

_LEAST_GAP = 2  # units: a gap of one would look like a corridor
_GAP, _HEADROOM = 0.055, 0.08  # beside a panel, and above it for its label; of the side of a square as large as all


class Arrangement(NamedTuple):
    """Rows fill from the bottom up, each from the left. A short top row is centered."""

    panels: int
    across: int

    @property
    def rows(self) -> int:
        return ceil(self.panels / self.across)

    @property
    def is_full(self) -> bool:
        return self.panels % self.across == 0

    def gaps(self, width: float, height: float) -> tuple[int, int]:
        """Between panels of that size, in units. They grow with the whole, so that they always print alike."""
        side = sqrt(self.panels * width * height)
        return max(round(_GAP * side), _LEAST_GAP), max(ceil(_HEADROOM * side), _LEAST_GAP)

    def extent(self, width: float, height: float) -> tuple[float, float]:
        """Of the whole, with the top row's labels."""
        beside, above = self.gaps(width, height)
        return self.across * (width + beside) - beside, self.rows * (height + above) - above / 2

    def offsets(self, width: float, height: float) -> list[Corner]:
        """In whole units, so that squares stay on squared paper."""
        beside, above = self.gaps(width, height)
        right, up = round(width) + beside, round(height) + above
        places = (divmod(panel, self.across) for panel in range(self.panels))
        indent = (self.rows * self.across - self.panels) * right // 2
        return [(UNIT * (column * right + indent * (row == self.rows - 1)), UNIT * row * up) for row, column in places]


def _moved(layout: Layout, offset: Corner, rows: int) -> Layout:
    def point(p: Corner) -> Corner:
        return p[0] + offset[0], p[1] + offset[1]

    def curve(old: Curve) -> Curve:
        return Arc(point(old.center)) if isinstance(old, Arc) else type(old)(tuple(map(point, old.points)))

    return Layout(
        [Cell(row + rows, point(center), tuple(map(point, corners))) for row, center, corners in layout.cells],
        {(point(a), point(b)): curve(old) for (a, b), old in layout.curves.items()},
        layout.doorways and {(point(a), point(b)): point(door) for (a, b), door in layout.doorways.items()},
    )


@lru_cache(maxsize=32)
def in_panels(panel: Mesh, arrangement: Arrangement) -> Mesh:
    """Each panel's cells and sides are numbered on from those of the one before, in the same order."""
    offsets, rows = arrangement.offsets(panel.bounds.width / UNIT, panel.bounds.height / UNIT), panel.cells[-1].row + 1
    parts = [_moved(panel.layout, offset, number * rows) for number, offset in enumerate(offsets)]
    whole = Layout(
        [cell for part in parts for cell in part.cells],
        {ends: curve for part in parts for ends, curve in part.curves.items()},
        panel.layout.doorways and {ends: door for part in parts for ends, door in (part.doorways or {}).items()},
    )
    return shared(replace(panel, source=packed(whole)))


@lru_cache(maxsize=12)
def panel_surroundings(panel: Mesh, whole: Mesh) -> Surroundings:
    """Those of the whole, but nothing is near across a gap."""
    box, panels = Box.around(whole.centers), len(whole) // len(panel)
    near, counted, at_wall = surroundings(panel, int(NEAR * distance(box[:2], box[2:])))
    every = [bits << number * counted for number in range(panels) for bits in near]
    return Surroundings(every, panels * counted, panels * at_wall)
