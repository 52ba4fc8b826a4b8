"""A cover's colors and its ground."""

from collections.abc import Callable

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import COLORS, Ink
from bookbuilder.config.cover import Cover
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.ornament import pattern
from bookbuilder.plan.plan import Plan

CREAM = COLORS["cream"]
DEEP = Ink(0.92, 0.84, 0.1, 0.46)
_LIGHT, _TOO_LIGHT_TO_TINT = 0.68, 0.9


class Artist:
    def __init__(self, plan: Plan, dark_on: Callable[[Ink], Ink]) -> None:
        """`dark_on` gives the ink for shadows on a dark ground."""
        self.plan, self.design = plan, plan.design
        design, measures, colors = plan.design, plan.design.theme.cover, plan.design.theme.colors
        self.cover = design.book.cover or Cover()
        self.turn = design.flavor + (design.volume or 1) - 1  # the next volume takes the next color and pattern
        self.ground = ground = self.cover.color or COLORS[colors[self.turn % len(colors)]]
        self.is_light = ground.lightness > _LIGHT
        too_pale_to_tint = ground.lightness > _TOO_LIGHT_TO_TINT or (ground.is_grey and ground.black < 0.3)
        self.tone = CREAM.tint(2) if too_pale_to_tint else ground.tint(0.84)
        self.lettering = DEEP if self.is_light else COLORS[measures.lettering]
        self.highlight = COLORS["red" if self.is_light else measures.highlight]
        self.card = COLORS[measures.card]
        self.dark = DEEP if self.is_light else dark_on(ground)
        self._cell, self._weight = measures.cell * design.page.scale, measures.weight
        self._rounded = design.theme.ornament.rounded

    def background(self, sheet: Box) -> list[Mark]:
        lines = pattern(sheet.inset(-self._cell), self._cell, self.tone, self._rounded, self.turn, weight=self._weight)
        return [Path(paths.polygon(sheet.corners), self.ground), lines]

    def clearing(self, box: Box) -> Mark:
        """Plain ground, walled off from the pattern."""
        wall = Stroke(self.tone, self._weight * self._cell)
        return Path(paths.rounded(box, 0.4 * self._cell * self._rounded), self.ground, wall)
