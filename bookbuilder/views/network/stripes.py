"""Strokes a material's stripes along the ways and round the yards. Widths are in points."""

from collections.abc import Iterable, Sequence
from math import pi
from typing import NamedTuple

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, WHITE, Ink, grey
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.mesh.cells import UNIT
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.network.material import NetworkMaterial, Stripe
from bookbuilder.views.scenic.page import ScenePage

_IN_BLACK = {"white": WHITE, "grey": grey(0.3), "black": BLACK}
_CLOSEST_DASHES, _LEAST_WHITE = 5.5, 1  # points: from one to the next, and between two black lines
_DOT = 0.001  # the length of a dash that is only its round caps
_YARD_WALL, _WIDEST_YARD_WALL = 0.17 * UNIT, 2.6  # the verge of a yard; the second in millimeters of a Letter page
_YARD_DASH, _YARD_LINE = 2, 0.4  # in such verges: from one dash to the next, and the width of a line


class Lines(NamedTuple):
    """Some ways' center lines."""

    whole: Sequence[PathData]
    measured: Sequence[tuple[PathData, float]]  # those that take dashes, each with its length in one cell, in steps
    pads: PathData = PathData()


class Striper:
    def __init__(self, page: ScenePage, material: NetworkMaterial) -> None:
        self.page, self.material, scale = page, material, page.at.scale
        self.step, self.road, self.edge = UNIT * scale, page.ways.width * scale, page.pen.weight
        self.verge = material.verge * (self.step - self.road - 2 * self.edge)
        self.outer = self.road + 2 * (self.edge + self.verge)  # the width of a way with all that it is built of
        self.in_color = page.look.in_color
        self.surface = page.look.fill(material.surface) if self.in_color or material.white else page.surface

    def ink(self, stripe: Stripe) -> Ink | None:
        return self.page.look.fill(stripe.color) if self.in_color else _IN_BLACK.get(stripe.ink)

    def _solid(self, lines: Lines, ink: Ink, width: float, shift: float = 0) -> list[Mark]:
        at, line = self.page.at.moved(shift, -shift), Stroke(ink, max(width, FINE_LINE), "butt")
        bounds = self.page.ways.land.box
        marks: list[Mark] = [Path(data, stroke=line, at=at, shared=bounds) for data in lines.whole if data]
        if lines.pads and width >= self.road:
            marks.append(Path(lines.pads, ink, Stroke(ink, width - self.road) if width > self.road else None, at))
        return marks

    def _dashed(self, lines: Lines, stripe: Stripe, ink: Ink, width: float, longer: float = 0) -> list[Mark]:
        """Dashes with one on each doorway, so that those of a bend and a straight run meet."""
        marks, shift = list[Mark](), stripe.shift * self.road
        count = max(min(stripe.dashes, int(self.step / _CLOSEST_DASHES)), 1)
        dash = max(stripe.filling * self.step / count, FINE_LINE) + longer
        for data, length in lines.measured:
            period = length * self.step / round(length * count)
            line = Stroke(ink, max(width, FINE_LINE), dash=(_DOT, period - _DOT))
            if stripe.filling:
                line = line._replace(cap="butt", dash=(dash / 2, max(period - dash, _DOT), dash / 2, 0))
            marks += [Path(data, None, line, self.page.at.moved(shift, -shift), self.page.ways.land.box)] * bool(data)
        return marks

    def _stripe(self, lines: Lines, stripe: Stripe, ink: Ink, width: float, longer: float = 0) -> list[Mark]:
        if stripe.dashes:
            return self._dashed(lines, stripe, ink, width, longer)
        return self._solid(lines, ink, width, stripe.shift * self.road)

    def outside(self, lines: Lines, stripes: Iterable[Stripe]) -> list[Mark]:
        """What the ways are built of, and then their dark edge."""
        marks, wall = list[Mark](), self.page.pen.wall
        is_roomy = self.in_color or self.verge > FINE_LINE + _LEAST_WHITE
        for stripe in stripes:
            if not (ink := self.ink(stripe)):
                continue
            width = self.road + 2 * (self.edge + stripe.reach * self.verge)
            if not (stripe.outlined or (stripe.dashes and ink == WHITE)):
                marks += self._stripe(lines, stripe, ink, width)
            elif is_roomy:
                marks += self._stripe(lines, stripe, wall, width + FINE_LINE, FINE_LINE)
                marks += self._stripe(lines, stripe, ink, width - FINE_LINE, -FINE_LINE)
            elif stripe.dashes:
                marks += self._dashed(lines, stripe._replace(filling=_DOT), wall, width)
        return marks + self._solid(lines, wall, self.road + 2 * self.edge)

    def paved(self, lines: Lines) -> list[Mark]:
        return self._solid(lines, self.surface, self.road)

    def inside(self, lines: Lines) -> list[Mark]:
        inked = ((stripe, ink) for stripe in self.material.inside if (ink := self.ink(stripe)))
        return [mark for stripe, ink in inked for mark in self._stripe(lines, stripe, ink, stripe.reach * self.road)]

    def yard(self, floor: Box, is_inside: bool) -> list[Mark]:
        """The walls round a floor, with its dark edge; or else the floor, and the lines on it."""
        page, marks = self.page, list[Mark]()
        verge = min(_YARD_WALL * page.at.scale, _WIDEST_YARD_WALL * page.mm)

        def ring(beyond: float) -> PathData:
            return paths.rounded(floor.inset(-beyond), max(self.material.corner * floor.height / 2 + beyond, 0))

        for stripe in self.material.yard:
            if (stripe.reach < 0) != is_inside or not (ink := self.ink(stripe)):
                continue
            beyond = stripe.reach * verge + self.edge * (not is_inside)
            if not stripe.dashes:
                marks.append(Path(ring(beyond), ink, Stroke(page.pen.wall, FINE_LINE) if stripe.outlined else None))
                continue
            around = 2 * (floor.width + floor.height) - (4 - pi) * self.material.corner * floor.height
            is_across = stripe.filling > 0 and not is_inside  # such as the joints of a wall
            beyond, width = (beyond / 2, beyond) if is_across else (beyond, max(_YARD_LINE * verge, FINE_LINE))
            around += 2 * pi * beyond
            period = around / round(around / max(_YARD_DASH * verge, _CLOSEST_DASHES))
            dash = max(stripe.filling * period, FINE_LINE) if stripe.filling else _DOT
            line = Stroke(ink, width, "butt" if stripe.filling else "round", dash=(dash, period - dash))
            marks.append(Path(ring(beyond), stroke=line))
        return [Path(ring(0), self.surface), *marks] if is_inside else [*marks, Path(ring(self.edge), page.pen.wall)]
