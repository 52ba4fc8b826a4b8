"""The stepped line round all the cells and rooms of a cutaway, which its building or its hill is drawn round."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point
from bookbuilder.views.cutaway.section import CrossSection
from bookbuilder.views.scenic.lattice import Site, SiteBlock


class Ledge(NamedTuple):
    """A step in one side of the outline."""

    outer: float  # the x of its free end
    inner: float
    y: float
    rise: float  # from there to the next step, or to the top

    @property
    def outward(self) -> int:
        return 1 if self.outer > self.inner else -1

    @property
    def width(self) -> float:
        return abs(self.outer - self.inner)


class Outline(NamedTuple):
    """The corners of the line round all cells and rooms. Each side runs upward, and its first step is the keel's."""

    left: list[Point]
    right: list[Point]

    @property
    def ring(self) -> list[Point]:
        return self.left + self.right[::-1]

    @property
    def box(self) -> Box:
        return Box.around(self.ring)

    @property
    def top(self) -> Box:
        return Box(*self.left[-1], *self.right[-1])

    @property
    def ledges(self) -> list[Ledge]:
        steps = (step for side in self for step in zip(side[3::2], side[4::2], side[5::2]))
        return [Ledge(outer, inner, y, above - y) for (outer, y), (inner, _), (_, above) in steps]

    @property
    def tiers(self) -> list[Box]:
        """Boxes that together cover it."""
        middle = self.top.center[0]
        return [Box.around([low, (middle, high[1])]) for side in self for low, high in zip(side[::2], side[1::2])]

    @property
    def notches(self) -> list[Box]:
        """The notches on either side of the keel."""
        return [Box.around(side[:3]) for side in self]


def _side(reaches: list[float], heights: list[float], outward: int, margin: float) -> list[Point]:
    """One side of the outline, given how far out each row reaches and the height of each floor."""
    corners = [(reaches[0] + outward * margin, heights[0] - margin)]
    for (below, above), y in zip(pairwise(reaches), heights[1:]):
        if below != above:
            y += margin if (below - above) * outward > 0 else -margin
            corners += ((below + outward * margin, y), (above + outward * margin, y))
    return [*corners, (reaches[-1] + outward * margin, heights[-1] + margin)]


def outline_of(section: CrossSection, sites: Sequence[Site], margin: float) -> Outline:
    """The outline that lies so far outside the cells on those sites, and outside the rooms."""
    rows: dict[int, list[int]] = {}
    for column, row in (*sites, *(site for room in section.rooms for site in room.sites)):
        rows.setdefault(row, []).append(column)
    floors = [section.box(SiteBlock(min(own), row, max(own) + 1 - min(own))) for row, own in sorted(rows.items())]
    heights = [*(floor.bottom for floor in floors), floors[-1].top]
    lefts, rights = [round(floor.left, 2) for floor in floors], [round(floor.right, 2) for floor in floors]
    return Outline(_side(lefts, heights, -1, margin), _side(rights, heights, 1, margin))
