"""A sober manner: rules under headings, and an emblem over each opener."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Type
from bookbuilder.paint.furniture import HEAVY_RULE, Stack, TextMeasures, emblem, rule
from bookbuilder.paint.manners import Manner
from bookbuilder.plan.placing.slots import Slot

_RULE_DROP, _HEADING_HEIGHT = 2.15, 3  # in ems of a page's heading, from the top
_WIDEST_NAME = 0.62  # of a maze's heading: where "Maze 12" is wider, the number stands alone
_OPENER_SIDES, _OPENER_ENDS, _EMBLEM_HEIGHT = 0.04, 0.02, 0.13  # shares of an opener: its margins, and its emblem
_LABEL = TextMeasures(gap=0.04, height=0.08, scale=1.1)


class Formal(Manner):
    def page_heading(self, body: Box) -> tuple[list[Mark], Box]:
        em, ink = self.design.type.heading.size, self.design.inks.accent()
        x, y = body.center[0], body.top - _RULE_DROP * em
        return [rule(x - em, x + em, y, ink, HEAVY_RULE)], body.less(top=_HEADING_HEIGHT * em)

    def maze_number(self, slot: Slot, font: Type) -> tuple[list[Mark], Box]:
        design, head, number = self.design, slot.head, slot.entry.number
        name = design.words.numbered("maze", number)
        name = name if font.width(name) < _WIDEST_NAME * head.width else str(number)
        first, rest = design.page.split(head.less(bottom=3), font.width(name) + 1, gap=8)
        label = font.label(name, first, design.page.start, design.inks.accent(slot.entry.chapter))
        return [*label, rule(head.left, head.right, head.bottom)], rest

    def list_number(self, text: str, font: Type, box: Box, ink: Ink) -> list[Mark]:
        return font.label(text, box, self.design.page.end, ink)

    def opening(self, live: Box, index: int, label: str) -> tuple[list[Mark], Stack]:
        stack = Stack(live.inset(_OPENER_SIDES * live.width, _OPENER_ENDS * live.height))
        stack.marks.append(emblem(self.design, stack.take(_EMBLEM_HEIGHT), index))
        stack.text(self.design.type.aside, label, _LABEL)
        return [], stack


MANNER = Formal
