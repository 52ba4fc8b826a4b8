"""A maze away from its page, for export: its puzzle and its answer as layers that line up."""

from typing import NamedTuple

from bookbuilder import views
from bookbuilder.art import paths
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import WHITE
from bookbuilder.diagrams.style import Pen
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.paint.token_marks import legend_marks, token_marks, turn_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.legend import legend_for
from bookbuilder.plan.placing.slots import Slot

_LAYER_MARGIN = 4  # points
_ROOMY = 100  # times its scale: a maze so large has every text in its cell, and lists none


class LayerOptions(NamedTuple):
    """What is drawn besides the maze and its tokens."""

    ground: bool = True
    markers: bool = True


class Layers(NamedTuple):
    box: Box  # on the maze's page
    puzzle: list[Mark]
    answer: list[Mark]
    written: list[Mark]  # what the answer spells out, under all the rest


def layer_tokens(design: Design, slot: Slot, pen: Pen) -> list[Mark]:
    """A maze's tokens at the puzzle's sizes, for its answer too."""
    marks = token_marks(design, slot.entry, slot.fitted.at, pen, answer=False)
    return marks + turn_marks(design, slot.entry, slot.fitted.at, pen) if pen.route else marks


def layers(design: Design, slot: Slot, options: LayerOptions) -> Layers:
    """The puzzle of a slot and its answer, each alone. They are in one place, to be laid over each other."""
    written = legend_for(design, slot.entry, slot.frame, _ROOMY * slot.fitted.at.scale, answer=True)
    written = written.under(slot.whole.bottom)
    sheet = slot.whole.less(bottom=-written.depth).inset(-_LAYER_MARGIN)
    puzzle, answer = views.painting(slot.entry.puzzle.view).layers(design, slot, options, sheet)
    legend = legend_marks(design, slot)
    return Layers(sheet, puzzle + legend, answer + legend, legend_marks(design, slot._replace(legend=written)))


def answer_over(design: Design, slot: Slot) -> list[Mark]:
    """A puzzle with its answer, to be painted over it on its page."""
    return [Path(paths.polygon(slot.frame.corners), WHITE), *layers(design, slot, LayerOptions(True, True)).answer]
