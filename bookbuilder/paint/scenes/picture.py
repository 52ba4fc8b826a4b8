"""One maze's scene, from the ground up."""

from bookbuilder.figures.pen import Pen
from bookbuilder.marks.marks import Mark
from bookbuilder.plan.design import Design
from bookbuilder.plan.slots import Slot


def scene_marks(design: Design, slot: Slot, pen: Pen) -> list[Mark]:
    return slot.entry.figure.marks(slot.fitted.at, pen)
