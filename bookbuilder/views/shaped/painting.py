"""Paints a bare maze over its scene. Its answer is the bare one, and so is its picture on a cover."""

from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.maze_marks import LayerOptions
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.views import Painting
from bookbuilder.views.bare.painting import PAINTING as BARE
from bookbuilder.views.shaped.scenery import scenery_marks


def _marks(design: Design, slot: Slot) -> list[Mark]:
    has_scene = slot.entry.order.scene and not slot.answer
    return (scenery_marks(design, slot) if has_scene else []) + BARE.marks(design, slot)


def _off_page(design: Design, slot: Slot, sheet: Box) -> list[Mark]:
    return scenery_marks(design, slot, sheet) + BARE.marks(design, slot) if slot.entry.order.scene else []


def _layers(design: Design, slot: Slot, options: LayerOptions, sheet: Box) -> tuple[list[Mark], list[Mark]]:
    shown = slot if options.markers else slot._replace(fitted=slot.fitted._replace(markers=()))
    scenery = scenery_marks(design, shown) if slot.entry.order.scene and options.ground else []
    puzzle, answer = BARE.layers(design, slot, options, sheet)
    return scenery + puzzle, scenery + answer


PAINTING = Painting(_marks, _layers, off_page=_off_page, seconds=0.02)
