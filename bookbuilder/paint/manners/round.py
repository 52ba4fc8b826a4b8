"""Badges and bands."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Type
from bookbuilder.paint.furniture import badge, badge_width
from bookbuilder.paint.manner import Manner
from bookbuilder.paint.ornament import ornament_ink, pattern
from bookbuilder.paint.stack import Stack
from bookbuilder.plan.placing.slots import Slot

_BAND_CELL = 1.25  # times the ornament's


class Round(Manner):
    @property
    def turn(self) -> int:
        return self.design.flavor

    def page_heading(self, body: Box) -> tuple[list[Mark], Box]:
        return [], body.less(top=2.2 * self.design.type.heading.size)

    def maze_number(self, slot: Slot, kind: Type) -> tuple[list[Mark], Box]:
        number, figures, head = str(slot.entry.number), kind.times(1.1), slot.head
        first, rest = self.design.page.split(head, badge_width(figures, number, head.height), gap=8)
        return badge(figures, number, first.center, head.height, self.design.inks.accent(slot.entry.chapter)), rest

    def list_number(self, text: str, kind: Type, box: Box, ink: Ink) -> list[Mark]:
        return badge(kind, text, box.center, 1.8 * kind.size, ink)

    def opening(self, live: Box, index: int, label: str) -> tuple[list[Mark], Stack]:
        design = self.design
        cell = _BAND_CELL * (design.theme.ornament.cell * design.page.scale)
        deep = cell * (3 if live.height > live.width else 2)
        bands = enumerate((live.head(deep), live.foot(deep)), 2 * index + 1 + self.turn)
        stack = Stack(live.inset(cell / 2, deep + cell / 2))
        stack.text(design.type.label, label, most=0.08, gap=0)
        return [pattern(band, cell, ornament_ink(design, index), True, shift) for shift, band in bands], stack


MANNER = Round
