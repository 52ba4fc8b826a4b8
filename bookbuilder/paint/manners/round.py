"""A playful manner: numbers in round badges, and bands of pattern over and under each opener."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Type
from bookbuilder.paint.furniture import Stack, TextMeasures, badge, badge_width, ornament_ink, pattern
from bookbuilder.paint.manners import Manner
from bookbuilder.plan.placing.slots import Slot

_HEADING_HEIGHT = 2.2  # in ems of a page's heading
_BAND_CELL = 1.25  # times the cell of the theme's ornament


class Round(Manner):
    @property
    def pattern_shift(self) -> int:
        return self.design.flavor

    def page_heading(self, body: Box) -> tuple[list[Mark], Box]:
        return [], body.less(top=_HEADING_HEIGHT * self.design.type.heading.size)

    def maze_number(self, slot: Slot, font: Type) -> tuple[list[Mark], Box]:
        number, larger, head = str(slot.entry.number), font.times(1.1), slot.head
        first, rest = self.design.page.split(head, badge_width(larger, number, head.height), gap=8)
        return badge(larger, number, first.center, head.height, self.design.inks.accent(slot.entry.chapter)), rest

    def list_number(self, text: str, font: Type, box: Box, ink: Ink) -> list[Mark]:
        return badge(font, text, box.center, diameter=1.8 * font.size, ink=ink)

    def opening(self, live: Box, index: int, label: str) -> tuple[list[Mark], Stack]:
        design = self.design
        cell = _BAND_CELL * (design.theme.ornament.cell * design.page.scale)
        depth = cell * (3 if live.height > live.width else 2)
        bands = enumerate((live.head(depth), live.foot(depth)), 2 * index + 1 + self.pattern_shift)
        stack = Stack(live.inset(cell / 2, depth + cell / 2))
        stack.text(design.type.label, label, TextMeasures(gap=0, height=0.08))
        return [pattern(band, cell, ornament_ink(design, index), True, shift) for shift, band in bands], stack


MANNER = Round
