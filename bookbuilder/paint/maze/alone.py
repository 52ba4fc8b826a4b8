"""A maze away from its page. Its answer is drawn in the very same place, so that one can be laid over the other."""

from typing import NamedTuple

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, COLORS, WHITE, Ink
from bookbuilder.diagrams.pen import Pen
from bookbuilder.marks.marks import Group, Mark, Path
from bookbuilder.paint.maze.explaining import legend_marks
from bookbuilder.paint.maze.markers import answer_marks, marker_marks
from bookbuilder.paint.maze.pens import pen_for
from bookbuilder.paint.maze.tokens import token_marks, turn_marks
from bookbuilder.paint.pages.mazes import maze_marks
from bookbuilder.paint.scenes.ends import end_marks
from bookbuilder.paint.scenes.ground import ground_marks
from bookbuilder.paint.scenes.picture import scene_marks
from bookbuilder.paint.scenes.view import view_of
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.legend import Legend, legend_for
from bookbuilder.plan.placing.slots import Slot, answer_slot

_HOLE = Ink(-1, -1, -1, -1)  # stands for bare paper until it is cut out: a picture's own white must stay
_MARGIN = 4  # points
_OF_ROAD, _BOLDEST = 0.42, 12  # a route through a scene: its share of the road, and points at most
_ROOMY = 100  # times its scale: a maze so large has every text in its cell, and lists none


class Trimmings(NamedTuple):
    """What is drawn besides the maze and its tokens."""

    ground: bool = True
    markers: bool = True


class Layers(NamedTuple):
    box: Box  # on the maze's page
    puzzle: list[Mark]
    answer: list[Mark]
    written: list[Mark]  # what the answer spells out, under all the rest


def _diagram(slot: Slot, pen: Pen, sheet: Box, has_ground: bool) -> list[Mark]:
    if not has_ground:
        pen = pen._replace(paper=_HOLE, shade=_HOLE if pen.shade == WHITE else pen.shade)
        pen = pen._replace(own_fill=_HOLE) if pen.own_fill == WHITE else pen
    marks: list[Mark] = []
    for mark in maze_marks(slot, pen):
        if not (isinstance(mark, Path) and _HOLE in (mark.fill, mark.stroke and mark.stroke.ink)):
            marks.append(mark)
        elif mark.data and marks:
            from bookbuilder.paint.maze.erasing import cut_from

            marks = [cut_from(marks, mark, sheet)]
    return marks


def _walled(design: Design, slot: Slot, pen: Pen, sheet: Box, trimmings: Trimmings) -> list[Mark]:
    entry, fitted = slot.entry, slot.fitted
    marks = _diagram(slot, pen, sheet, trimmings.ground) + _tokens(design, slot, pen)
    if trimmings.markers and entry.show_ends:
        marks += marker_marks(design, fitted, entry.pair, design.inks.accent(entry.chapter))
    elif trimmings.markers and (route := pen.for_route(slot.opening)):
        marks += answer_marks(design, fitted, route)
    return marks


def _tokens(design: Design, slot: Slot, pen: Pen) -> list[Mark]:
    """At the puzzle's sizes in both."""
    marks = token_marks(design, slot.entry, slot.fitted.at, pen, answer=False)
    return marks + turn_marks(design, slot.entry, slot.fitted.at, pen) if pen.route else marks


def _without_ground(marks: list[Mark], ground: list[Mark]) -> list[Mark]:
    """And without the line round it."""
    framed, *rest = marks
    assert isinstance(framed, Group)
    roads = [mark for mark in framed.marks if mark not in ground]
    return roads + [mark for mark in rest if not (isinstance(mark, Path) and mark.data == framed.clip)]


def _scenes(design: Design, slot: Slot, solving: Pen, trimmings: Trimmings) -> tuple[list[Mark], list[Mark]]:
    """The answer is the whole picture again. The book's own is cropped, and has its landmarks in other places."""
    view = view_of(design, slot.entry, slot.frame)
    pen, ends = view.pen._replace(wall=BLACK), end_marks(view)
    tokens = _tokens(design, slot, pen)
    place = [mark for mark in scene_marks(design, slot.entry, slot.frame) if mark not in ends + tokens]
    place = place if trimmings.ground else _without_ground(place, ground_marks(view))
    ends = ends if trimmings.markers else []
    style, road = slot.entry.order.style, view.lanes.width * view.at.scale
    ink = style.route_color or (COLORS["red"] if design.inks.in_color else BLACK)  # the chapter's may be the ground's
    solving = pen._replace(route=ink, route_weight=solving.route_weight if tokens else min(_OF_ROAD * road, _BOLDEST))
    return place + ends + tokens, place + view.lanes.answer(view.at, solving) + ends + _tokens(design, slot, solving)


def _written(design: Design, slot: Slot) -> Legend:
    """What an answer writes out, under all that its puzzle has."""
    legend = legend_for(design, slot.entry, slot.frame, _ROOMY * slot.fitted.at.scale, answer=True)
    return legend.under(slot.whole.bottom)


def layers(design: Design, slot: Slot, trimmings: Trimmings) -> Layers:
    """For a puzzle's slot."""
    entry, written = slot.entry, _written(design, slot)
    sheet = slot.whole.less(bottom=-written.depth).inset(-_MARGIN)
    if not entry.show_ends:  # its answer needs room for the ends
        slot = slot._replace(fitted=answer_slot(design, entry, slot.frame).fitted)
    plain, solving = (pen_for(design, entry, slot.fitted.at.scale, a) for a in (False, True))
    if entry.scene:
        puzzle, answer = _scenes(design, slot, solving, trimmings)
    else:
        pens = plain, solving._replace(weight=plain.weight)
        puzzle, answer = (_walled(design, slot, pen, sheet, trimmings) for pen in pens)
    legend = legend_marks(design, slot)
    return Layers(sheet, puzzle + legend, answer + legend, legend_marks(design, slot._replace(legend=written)))
