"""Paints a bare maze over its scene. Its answer is the bare one."""

from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import Ink
from bookbuilder.diagrams.backdrop import own_floor
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.cover.samples import walls
from bookbuilder.paint.maze_marks import LayerOptions, marker_marks, pen_for
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.views import Painting, Pictured
from bookbuilder.views.bare.painting import PAINTING as BARE
from bookbuilder.views.scenic.picture import ground_color
from bookbuilder.views.shaped.placing import PLACING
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


_LEAST_FOR_ENDS = 120  # points: in a smaller frame on a cover, markers would dwarf the maze
_ROUND_SMALL = 0.07  # of such a frame: the margin round its maze


def _on_cover(design: Design, entry: Entry, frame: Box, sheet: Box, crayon: Ink | None) -> list[Mark]:
    if (size := min(frame.width, frame.height)) < _LEAST_FOR_ENDS:
        fitted = Fit(Transform.fitting(entry.diagram.bounds, frame.inset(_ROUND_SMALL * size)), (), 0)
    else:
        fitted = PLACING.fit(design, entry, frame)
    slot = Slot(entry, False, frame, (), frame, None, fitted, frame)
    pen = pen_for(design, entry, fitted.at.scale, answer=False)._replace(route=crayon)
    marks = scenery_marks(design, slot, None if sheet == frame else sheet)
    marks += own_floor(entry.puzzle.mesh, fitted.at, pen)
    marks += walls(design, entry, fitted.at, pen)
    return marks + marker_marks(design, fitted, entry.pair, design.inks.accent(entry.chapter))


_PICTURED = Pictured(_on_cover, ground_color, needs_scene=True)
PAINTING = Painting(_marks, _layers, pictured=_PICTURED, off_page=_off_page, seconds=0.02)
