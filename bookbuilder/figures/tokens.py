"""What a puzzle prints beside its walls: tokens in cells, arrows in doors, labels over panels."""

from typing import NamedTuple

from bookbuilder.base.geometry import Box, Transform, along
from bookbuilder.figures.pen import Pen
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.marks.paths import PathData
from bookbuilder.marks.text import Type
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.puzzle import Puzzle

_TOKEN = 0.9  # a token's width, as a share of the way from its cell's center to the nearest wall
_IN_OPENING, _ARROW = 0.7, 0.4  # of the narrowest opening: the most for a token, and an arrow's length
_LABEL = 0.8 * UNIT  # its height


class Tokens(NamedTuple):
    texts: tuple[tuple[str, Box], ...]
    arrows: PathData

    def marks(self, at: Transform, pen: Pen, kind: Type) -> list[Mark]:
        marks: list[Mark] = [Path(self.arrows, pen.wall, at=at)]
        for text, box in self.texts:
            marks += kind._replace(size=max(at.box(box).height, kind.smallest)).label(text, at.box(box), ink=pen.wall)
        return marks


def tokens_of(puzzle: Puzzle, opening: float) -> Tokens:
    mesh = puzzle.mesh
    texts = [
        (text, Box.at(mesh.centers[cell], min(_TOKEN * mesh.clearance(cell), _IN_OPENING * opening)))
        for cell, _, text in puzzle.tokens
    ]
    for label, first, last in puzzle.panels:
        panel = Box.around(corner for cell in mesh.cells[first : last + 1] for corner in cell.corners)
        texts.append((label, panel.moved(0, 1.25 * _LABEL).head(_LABEL)))
    arrows = []
    for tail, head in puzzle.arrows:
        side = mesh.side_between[tail, head]
        ahead = along((0, 0), mesh.normal(side), 1 if mesh.sides[side].cell == tail else -1)
        arrows.append(paths.arrowhead(along(mesh.middle(side), ahead, _ARROW * opening / 2), ahead, _ARROW * opening))
    return Tokens(tuple(texts), paths.combined(arrows))
