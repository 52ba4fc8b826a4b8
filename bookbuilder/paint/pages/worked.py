"""A small maze with a crayon's line along it, to show how they are done."""

from collections.abc import Sequence
from itertools import pairwise

from bookbuilder import views
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.diagrams.diagram import Dress, diagram_of
from bookbuilder.diagrams.ends.markers import Fit, fit
from bookbuilder.diagrams.pen import THINNEST
from bookbuilder.marks.marks import Mark
from bookbuilder.mesh.making import tiled_mesh
from bookbuilder.mesh.mesh import Patch
from bookbuilder.paint.maze.markers import marker_marks
from bookbuilder.paint.maze.pens import crayon_ink, pen_for
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import End, Puzzle


def worked_maze(design: Design, entries: Sequence[Entry], room: Box) -> list[Mark]:
    """One like the book's first maze, if its view has such a one; or else one of walls."""
    return views.painting(entries[0].puzzle.view).worked(design, entries, room) or _walls(design, entries[0], room)


def _walled_puzzle() -> Puzzle:
    mesh = tiled_mesh("square", Patch(6, 4))
    corridors = ("0 6 7 1 2 3 9 15 16 10 4 5 11 17 23", "7 13 12 18 19", "9 8 14 20 21 22")
    passages = [(int(a), int(b)) for cells in map(str.split, corridors) for a, b in pairwise(cells)]
    start, finish = (
        End(cell, next(n for n in mesh.rim if mesh.sides[n].cell == cell and mesh.normal(n) == (0, way)))
        for cell, way in ((0, 1), (23, -1))
    )
    return Puzzle(Maze(mesh, doors_of(mesh, passages)), start, finish, rating=1)


def _walls(design: Design, first: Entry, room: Box) -> list[Mark]:
    puzzle = _walled_puzzle()
    drawn = diagram_of(puzzle, solution(puzzle), Dress(design.book.style.paths, design.is_rounded(design.book.style)))
    fitted = fit(drawn, room.inset(0, design.type.tag.size / 3), arrow=clamped(room.height / 22, 3, 11))
    pen = pen_for(design, first._replace(diagram=drawn), fitted.at.scale, answer=False)
    weight = max(min(pen.weight, drawn.opening * fitted.at.scale / 6), THINNEST)
    marks = drawn.marks(fitted.at, pen._replace(weight=weight, route=crayon_ink(design)))
    marks += marker_marks(design, fitted, None, design.inks.accent())
    return marks + _end_words(design, fitted, fitted.at.box(drawn.bounds), room)


def _end_words(design: Design, fitted: Fit, maze: Box, room: Box) -> list[Mark]:
    """Beside the dot and the star, if those are far enough from the maze."""
    start, finish = (marker.box.moved(fitted.at.dx, fitted.at.dy) for marker in fitted.markers)
    kind, words = design.type.label.times(0.85), design.words
    if start.bottom - maze.top <= 0.4 * kind.size:
        return []
    first = Box(start.right + 4, -kind.size, room.right, kind.size).moved(0, start.center[1])
    last = Box(room.left, -kind.size, finish.left - 4, kind.size).moved(0, finish.center[1])
    kind = kind.for_all([(words["start"], first), (words["finish"], last)])
    return kind.block(words["start"], first, "left").marks + kind.block(words["finish"], last, "right").marks
