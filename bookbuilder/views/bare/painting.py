"""Paints a bare maze: on its page, or alone with its answer to lay over it."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import PALE, WHITE, Ink, grey
from bookbuilder.diagrams.backdrop import own_floor
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.diagrams.styles import STYLES
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.layers import LayerOptions, layer_tokens
from bookbuilder.paint.maze_marks import answer_marks, marker_marks, pen_for
from bookbuilder.paint.token_marks import token_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.slots import Slot, answer_slot
from bookbuilder.views import Painting

_UNDER_ROUTE = grey(0.14)  # guide lines in an answer that has no tokens to count cells by; darker would be a wall
_HOLE = Ink(-1, -1, -1, -1)  # stands for bare paper until it is cut out: a picture's own white must stay


def _maze_marks(slot: Slot, pen: Pen) -> list[Mark]:
    """The floor, guide lines and walls of a maze; and its route, if the pen has an ink for that."""
    entry, at = slot.entry, slot.fitted.at
    marks = [] if STYLES[entry.diagram.style].along_paths else own_floor(entry.puzzle.mesh, at, pen)
    if (guides := entry.diagram.tokens.guides) and (entry.is_route_only or not slot.answer):
        marks.append(Path(guides, stroke=Stroke(_UNDER_ROUTE if slot.answer else PALE, THINNEST), at=at))
    return marks + entry.diagram.marks(at, pen, closed=not (pen.route or entry.show_ends))


def _marks(design: Design, slot: Slot) -> list[Mark]:
    entry, at = slot.entry, slot.fitted.at
    pen = pen_for(design, entry, at.scale, slot.answer)
    marks = _maze_marks(slot, pen) + token_marks(design, entry, at, pen, slot.answer)
    if route := pen.for_route(slot.opening):
        return marks + answer_marks(design, slot.fitted, route)
    return marks + marker_marks(design, slot.fitted, entry.shown_pair, design.inks.accent(entry.chapter))


def _layer(design: Design, slot: Slot, pen: Pen, sheet: Box, options: LayerOptions) -> list[Mark]:
    """A maze alone on a sheet. With no ground, all that would be painted in the paper's color is cut out."""
    entry, marks, maze_pen = slot.entry, list[Mark](), pen
    if not options.ground:
        shade, fill = _HOLE if pen.shade == WHITE else pen.shade, _HOLE if pen.own_fill == WHITE else pen.own_fill
        maze_pen = pen._replace(paper=_HOLE, shade=shade, own_fill=fill)
    for mark in _maze_marks(slot, maze_pen):
        if not (isinstance(mark, Path) and _HOLE in (mark.fill, mark.stroke and mark.stroke.ink)):
            marks.append(mark)
        elif mark.data and marks:
            from bookbuilder.views.bare.erasing import cut_from

            marks = [cut_from(marks, mark, sheet)]
    marks += layer_tokens(design, slot, pen)
    if options.markers and entry.show_ends:
        marks += marker_marks(design, slot.fitted, entry.shown_pair, design.inks.accent(entry.chapter))
    elif options.markers and (route := pen.for_route(slot.opening)):
        marks += answer_marks(design, slot.fitted, route)
    return marks


def _layers(design: Design, slot: Slot, options: LayerOptions, sheet: Box) -> tuple[list[Mark], list[Mark]]:
    entry = slot.entry
    if not entry.show_ends:  # its answer needs room for the ends
        slot = slot._replace(fitted=answer_slot(design, entry, slot.frame).fitted)
    plain, solving = (pen_for(design, entry, slot.fitted.at.scale, answer) for answer in (False, True))
    solving = solving._replace(weight=plain.weight)
    return _layer(design, slot, plain, sheet, options), _layer(design, slot, solving, sheet, options)


PAINTING = Painting(_marks, _layers)
