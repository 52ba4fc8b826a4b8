"""A first maze with a crayon's line along it, to show how they are done."""

from collections.abc import Sequence

from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import COLORS, MID
from bookbuilder.figures.figure import figure
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.first.ribbon import ROAD
from bookbuilder.paint.scenes.ends import end_marks
from bookbuilder.paint.scenes.picture import scene_marks
from bookbuilder.paint.scenes.view import view_of
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.kinds import generate, solution
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roads.first import FIRST_DEAD_END

_CRAYON = 0.22  # of the road's width
_BENDS_ONLY = 0.1  # a level


def has_dead_ends(entries: Sequence[Entry]) -> bool:
    return any(one.puzzle.mesh.grid != ROAD or one.puzzle.rating >= FIRST_DEAD_END for one in entries)


def worked_road(design: Design, entries: Sequence[Entry], room: Box) -> list[Mark]:
    """With the pictures of the book's first maze. Nothing, unless that is under level 1."""
    if entries[0].puzzle.mesh.grid != ROAD:
        return []
    puzzle = generate(
        Recipe("how", proportions="square", target=FIRST_DEAD_END if has_dead_ends(entries) else _BENDS_ONLY)
    )
    shown = entries[0]._replace(puzzle=puzzle, figure=figure(puzzle, solution(puzzle), "roads", True))
    frame = Transform.fitting(shown.figure.bounds, room).box(shown.figure.bounds)
    view = view_of(design, shown, frame)
    crayon = Stroke(COLORS["blue"] if design.inks.in_color else MID, _CRAYON * view.lanes.width * view.at.scale)
    return [*scene_marks(design, shown, frame), Path(view.lanes.route, stroke=crayon, at=view.at), *end_marks(view)]
