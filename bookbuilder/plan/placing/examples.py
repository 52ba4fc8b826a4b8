"""A tiny solved puzzle of each kind, which stands beside the heading of a book's first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point
from bookbuilder.base.typed import joined
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.diagrams.diagram import Dress, diagram_of
from bookbuilder.diagrams.ends.markers import Fit, fit_answer
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.making import tiled_mesh
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, locale_of
from bookbuilder.plan.placing.tokens import least_type, token_sizes
from bookbuilder.puzzles.kind import Sketch
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.labels.rude import with_clean_decoys
from bookbuilder.puzzles.puzzle import End, Puzzle

# Lengths are points.
_LEAST_CELLS, _LARGEST_CELL = (19, 16, 14), 90
_MOST = (0.37, 0.22)  # of the width and height of its maze's part of the page, unless it is the smallest
_PADDING, _END, _WALL = 5, 10, 2


class Example(NamedTuple):
    entry: Entry
    title: str
    box: Box
    title_box: Box
    fitted: Fit

    def hung_from(self, top: Point) -> "Example":
        """The example, moved so that the middle of its top edge is there."""
        dx, dy = top[0] - self.box.center[0], top[1] - self.box.top
        fitted = self.fitted._replace(at=self.fitted.at.moved(dx, dy))
        return self._replace(box=self.box.moved(dx, dy), title_box=self.title_box.moved(dx, dy), fitted=fitted)


def sketched(sketch: Sketch, texts: Sequence[str], mirrored: bool) -> tuple[Puzzle, list[int]]:
    """The puzzle of a sketch, with those texts on its first tokens, and its route."""
    mesh, way = tiled_mesh("square", sketch.patch), -1 if mirrored and not sketch.panels else 1
    across = len(mesh) // sketch.patch.rows
    place = [row * across + column for row in range(sketch.patch.rows) for column in range(across)[::way]]
    route, *others = ([place[n] for n in cells] for cells in (sketch.route, *sketch.corridors))
    passages = {(min(step), max(step)) for cells in (route, *others) for step in pairwise(cells)} - {*sketch.stairs}
    start, finish = (
        End(cell, next(n for n in mesh.rim if mesh.sides[n].cell == cell and mesh.normal(n) == (side, 0)))
        for cell, side in ((route[0], -way), (route[-1], way))
    )
    tokens = tuple(token._replace(cell=place[token.cell]) for token in sketch.tokens)
    arrows = tuple((place[tail], place[head]) for tail, head in sketch.arrows)
    maze = Maze(mesh, doors_of(mesh, sorted(passages)))
    puzzle = Puzzle(maze, start, finish, 1, tokens=tokens, arrows=arrows, stairs=sketch.stairs, panels=sketch.panels)
    return puzzle.with_texts({token.cell: text for token, text in zip(tokens, texts)}), route


def _framed(design: Design, entry: Entry, title: str, cell: float) -> Example:
    bounds, kind = entry.diagram.bounds, design.type.tag
    above = kind.size * 0.2 * bool(entry.puzzle.panels)  # their labels may be taller than the room that they have
    width, height = bounds.width * cell / UNIT + 2.15 * _END + 2 * _WALL, bounds.height * cell / UNIT + _WALL
    box = Box(0, 0, max(width, kind.width(title) + 1) + 2 * _PADDING, height + above + 1.3 * kind.size + 2 * _PADDING)
    frame = Box.at((box.center[0], _PADDING + height / 2), width, height)
    title_box = box.inset(_PADDING, 0.6 * _PADDING).head(1.4 * kind.size)
    return Example(entry, title, box, title_box, fit_answer(entry.diagram, frame, _END, _WALL))


def examples(design: Design, entry: Entry, box: Box) -> Iterator[Example]:
    """The examples that suit a maze in that box, from type as large as a puzzle's down to an answer's."""
    if not (sketch := KINDS[entry.puzzle.kind].example):
        return
    texts, word = sketch.texts(entry.puzzle, locale_of(design))
    puzzle, route = sketched(sketch, texts, design.page.right_to_left)
    puzzle = with_clean_decoys(replace(puzzle, kind=entry.puzzle.kind), route, design.book.language)
    drawn = diagram_of(puzzle, route, Dress("walls", entry.rounded))
    shown, title = entry._replace(puzzle=puzzle, diagram=drawn, is_example=True), design.words["example"]
    ratio = least_type(design, answer=False) / least_type(design, answer=True)

    def will_do(cell: int, wanted: float) -> bool:
        sizes = token_sizes(design, shown, cell / UNIT, answer=True)
        return sizes.legibility >= wanted and not sizes.marks

    for least, wanted in zip(_LEAST_CELLS, (ratio, sqrt(ratio), 1)):
        if cell := next((cell for cell in range(least, _LARGEST_CELL) if will_do(cell, wanted)), None):
            example = _framed(design, shown, joined(": ", title, word), cell)
            is_modest = example.box.width < _MOST[0] * box.width and example.box.height < _MOST[1] * box.height
            if is_modest or (least == _LEAST_CELLS[-1] and example.box.width < box.width):
                yield example
