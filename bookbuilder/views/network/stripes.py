"""Strokes a material's stripes along the ways and round the yards. Widths are in points."""

from collections.abc import Sequence
from math import pi
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, WHITE, Ink
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.mesh.cells import UNIT
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.network.lines import arcs, bars, straights, ties
from bookbuilder.views.network.material import NetworkMaterial, Stripe
from bookbuilder.views.network.measures import yard_wall
from bookbuilder.views.network.pieces import WayPiece
from bookbuilder.views.scenic.page import DOT, ScenePage

_IN_BLACK = {"white": WHITE, "black": BLACK}
_CLOSEST, _LEAST_WHITE = 6, 1  # points: from one dash or tie to the next, and between two black lines
_YARD_DASH, _YARD_LINE = 2, 0.4  # in widths of a yard's wall: from one dash to the next, and the width of a line
_PAVING = 1.08  # of a floor's width: the drawing on it, which it clips


class WayStretch(NamedTuple):
    """Some of a network's ways."""

    middles: Sequence[PathData]
    pieces: Sequence[WayPiece] = ()  # those that take dashes and ties
    pads: PathData = PathData()


class Striper:
    def __init__(self, page: ScenePage, material: NetworkMaterial) -> None:
        self.page, self.material, self.in_color = page, material, page.look.in_color
        self.step, self.road, self.edge = UNIT * page.at.scale, page.ways.width * page.at.scale, page.pen.weight
        self.verge = material.verge * (self.step - self.road - 2 * self.edge)
        self.outer = self.road + 2 * (self.edge + self.verge)  # the width of a way with all that it is built of
        is_tinted = not self.in_color and not (material.hatched and page.is_line_drawing)
        self.surface = page.surface if is_tinted else page.look.fill(material.surface)
        has_own_edge = self.in_color and material.edge and not page.pen.own_wall
        self.edge_ink = page.look.fill(material.edge) if has_own_edge else page.pen.wall

    def ink(self, stripe: Stripe) -> Ink | None:
        return self.page.look.fill(stripe.color) if self.in_color else _IN_BLACK.get(stripe.ink)

    def solid(self, stretch: WayStretch, ink: Ink, width: float, shift: float = 0) -> list[Mark]:
        at, line = self.page.at.moved(shift, -shift), Stroke(ink, max(width, FINE_LINE), "butt")
        marks: list[Mark] = [Path(data, None, line, at, self.page.land.box) for data in stretch.middles if data]
        if stretch.pads and width >= self.road:
            rim = Stroke(ink, max(width - self.road, FINE_LINE)) if width > self.road else None
            marks.append(Path(stretch.pads, ink, rim, at))
        return marks

    def _stripe(self, stretch: WayStretch, stripe: Stripe, ink: Ink, width: float, more: float = 0) -> list[Mark]:
        """A stripe of that width, with so much `more` ink all round it as would make half of an outline."""
        at, shift = self.page.at, stripe.shift * self.road
        if not (count := stripe.dashes or stripe.ties):
            return self.solid(stretch, ink, width + more, shift)
        count = max(min(count, int(self.step / _CLOSEST)), 1)
        length = max(stripe.filling * self.step / count + more, FINE_LINE)
        if stripe.ties:
            half = (width + more) / 2 / at.scale
            across = bars(ties(stretch.pieces, count, width > self.road), half, half)
            return [Path(across, stroke=Stroke(ink, length, "butt"), at=at)]
        marks = list[Mark]()
        for data, steps in ((straights(stretch.pieces), 1), (arcs(stretch.pieces, "bend"), pi / 4)):
            period = steps * self.step / round(steps * count)
            # One lies on each doorway, so that those of a bend and a straight run meet.
            dashes = (length / 2, period - length, length / 2, 0) if stripe.filling else (DOT, period - DOT)
            line = Stroke(ink, max(width, FINE_LINE), dash=dashes)
            marks += [Path(data, None, line, at.moved(shift, -shift), self.page.land.box)] * bool(data)
        return marks

    def outside(self, stretch: WayStretch, stripes: Sequence[Stripe]) -> list[Mark]:
        """What the ways are built of. In black ink, what has no room to be colored in is left out or made plain."""
        marks, wall = list[Mark](), self.page.pen.wall
        for stripe in stripes:
            if not (ink := self.ink(stripe)):
                continue
            width = self.road + 2 * (self.edge + stripe.reach * self.verge)
            if not stripe.outlined and ink != WHITE:
                marks += self._stripe(stretch, stripe, ink, width)
            elif self.in_color or self.verge > FINE_LINE + _LEAST_WHITE:
                marks += self._stripe(stretch, stripe, wall, width, FINE_LINE)
                marks += self._stripe(stretch, stripe, ink, width, -FINE_LINE)
            elif stripe.ties:
                marks += self._stripe(stretch, stripe._replace(filling=0), wall, width)
        return marks

    def edged(self, stretch: WayStretch) -> list[Mark]:
        return self.solid(stretch, self.edge_ink, self.road + 2 * self.edge)

    def paved(self, stretch: WayStretch) -> list[Mark]:
        """The ways' surface, and the stripes on it. A pad has none.

        Where four ways meet there are no dashes or ties, which would seem to lead only straight on.
        """
        marks = self.solid(stretch, self.surface, self.road)
        striped = WayStretch(stretch.middles, [piece for piece in stretch.pieces if len(piece.arms) < 4])
        for stripe in self.material.inside:
            if ink := self.ink(stripe):
                marks += self._stripe(striped, stripe, ink, stripe.reach * self.road)
        return marks

    def round_floor(self, floor: Box, beyond: float) -> PathData:
        """A line so far outside a yard's floor."""
        return paths.rounded(floor.inset(-beyond), max(self.material.corner * floor.height / 2 + beyond, 0))

    def _yard_stripe(self, floor: Box, stripe: Stripe) -> list[Mark]:
        if not (ink := self.ink(stripe)):
            return []
        wall = yard_wall(self.page.land) * self.page.at.scale
        beyond, width = stripe.reach * wall + self.edge * (stripe.reach > 0), max(_YARD_LINE * wall, FINE_LINE)
        if not (stripe.dashes or stripe.ties):
            rim = Stroke(self.page.pen.wall, FINE_LINE) if stripe.outlined else None
            return [Path(self.round_floor(floor, beyond), ink, rim)]
        if stripe.ties:
            beyond, width = beyond / 2, beyond
        around = 2 * (floor.width + floor.height + pi * beyond) - (4 - pi) * self.material.corner * floor.height
        period = around / round(around / max(_YARD_DASH * wall, _CLOSEST))
        dash = FINE_LINE if stripe.ties else max(stripe.filling * period, DOT)
        line = Stroke(ink, width, "butt" if stripe.ties else "round", dash=(dash, period - dash))
        return [Path(self.round_floor(floor, beyond), stroke=line)]

    def yard_walls(self, floor: Box) -> list[Mark]:
        return [mark for stripe in self.material.yard if stripe.reach > 0 for mark in self._yard_stripe(floor, stripe)]

    def yard_floor(self, floor: Box) -> list[Mark]:
        page, outline, name = self.page, self.round_floor(floor, 0), self.material.paving
        paving = (
            drawing_marks(DRAWINGS[name], page.look, Box.at(floor.center, _PAVING * floor.width), 0) if name else []
        )
        lines = (mark for stripe in self.material.yard if stripe.reach < 0 for mark in self._yard_stripe(floor, stripe))
        return [Path(outline, page.look.fill(self.material.surface)), Group(paving, clip=outline), *lines]
