"""What explains a puzzle on its page: the picture in its rule, a solved example, and the notes under it."""

from bookbuilder import views
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import BLACK, LIGHT, WHITE
from bookbuilder.diagrams.pen import THINNEST, Pen
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.maze.markers import answer_marks
from bookbuilder.paint.maze.pens import crayon_ink, pen_for
from bookbuilder.paint.maze.tokens import centered, plain_sign, plate, token_marks
from bookbuilder.paint.pictures import picture
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.heading import SIGN_GAP
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.placing.tokens import text_corner

_WALL, _ROUTE = 0.065, 0.13  # of an example's cell
_CORNER, _BLANK, _BOLDEST = 6, 1.4, 2.8  # points
_PICTURE, _PLAIN_SIGN = 0.8, 0.36  # against the size of the frame round it: one's size, and the other's radius


def _pen(design: Design, slot: Slot) -> Pen:
    return pen_for(design, slot.entry, slot.fitted.at.scale, answer=False)


def _frame(box: Box, pen: Pen) -> Mark:
    return Path(paths.rounded(box.inset(0.5), _CORNER if pen.rounded else 1), stroke=Stroke(LIGHT, THINNEST))


def sign_after(design: Design, slot: Slot, words: Box, paragraph: Box, size: float) -> list[Mark]:
    """What the maze has in its cells. A frame sets it apart from the page's other pictures."""
    further = (SIGN_GAP + 0.5) * size
    center = words.left - further if design.page.right_to_left else words.right + further, paragraph.center[1]
    center = clamped(center[0], paragraph.left + size / 2, paragraph.right - size / 2), center[1]
    pen = _pen(design, slot)
    cell = _frame(Box.at(center, size), pen)
    if what := views.placing(slot.entry.puzzle.view).token_picture(
        design, slot.entry, slot.entry.pictured_role, size / 2
    ):
        return [cell, *picture(design, what, Box.at(center, _PICTURE * size))]
    return [cell, *plain_sign(slot.entry.pictured_role, center, _PLAIN_SIGN * size, pen)]


def example_marks(design: Design, slot: Slot) -> list[Mark]:
    if not (example := slot.example):
        return []
    entry, at = example.entry, example.fitted.at
    cell, ink = entry.diagram.opening * at.scale, crayon_ink(design)
    pen = _pen(design, slot)._replace(
        weight=clamped(_WALL * cell, THINNEST, 2), route=ink, route_weight=min(_ROUTE * cell, _BOLDEST)
    )
    marks = [
        _frame(example.box, pen),
        *design.type.tag.label(example.title, example.title_box),
        *entry.diagram.marks(at, pen),
    ]
    marks += answer_marks(design, example.fitted, Stroke(ink, pen.route_weight))
    return marks + token_marks(design, entry, at, pen, answer=True)


def legend_marks(design: Design, slot: Slot) -> list[Mark]:
    marks: list[Mark] = [Path(paths.line(*box.corners[:2]), stroke=Stroke(BLACK, _BLANK)) for box in slot.legend.blanks]
    for kind, text, box, align, is_on_plate in slot.legend.texts:
        if is_on_plate:
            ground = plate(text_corner(kind.face, [text]), box.center, kind.size)
            marks += (Path(ground, BLACK), *centered(kind.face, [text], box.center, kind.size, WHITE))
        else:
            marks += kind.block(text, box, align).marks
    return marks
