"""Rules and emblems."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Type
from bookbuilder.paint.furniture import rule
from bookbuilder.paint.manner import Manner
from bookbuilder.paint.ornament import emblem
from bookbuilder.paint.stack import Stack
from bookbuilder.plan.placing.slots import Slot

_EMBLEM_SHARE = 0.13  # of an opener's height


class Formal(Manner):
    def page_heading(self, body: Box) -> tuple[list[Mark], Box]:
        size = self.design.type.heading.size
        x, y = body.center[0], body.top - 2.15 * size
        return [rule(x - size, x + size, y, self.design.inks.accent(), weight=1.2)], body.less(top=3 * size)

    def maze_number(self, slot: Slot, kind: Type) -> tuple[list[Mark], Box]:
        design, head, number = self.design, slot.head, slot.entry.number
        name = design.words.numbered("maze", number)
        name = name if kind.width(name) < 0.62 * head.width else str(number)
        first, rest = design.page.split(head.less(bottom=3), kind.width(name) + 1, gap=8)
        label = kind.label(name, first, design.page.start, design.inks.accent(slot.entry.chapter))
        return [*label, rule(head.left, head.right, head.bottom)], rest

    def list_number(self, text: str, kind: Type, box: Box, ink: Ink) -> list[Mark]:
        return kind.label(text, box, self.design.page.end, ink)

    def opening(self, live: Box, index: int, label: str) -> tuple[list[Mark], Stack]:
        stack = Stack(live.inset(0.04 * live.width, 0.02 * live.height))
        stack.marks.append(emblem(self.design, stack.take(_EMBLEM_SHARE, gap=0), index))
        stack.text(self.design.type.aside.times(1.1), label, most=0.08, gap=0.04)
        return [], stack


MANNER = Formal
