"""A table as plain values: its texts, boxes and rules, each in its place."""

from collections.abc import Sequence
from typing import NamedTuple

from bookbuilder.base.geometry import Box
from bookbuilder.marks.text import Type


class TableCell(NamedTuple):
    kind: Type
    text: str
    box: Box
    align: str = "start"  # or center or end
    is_hint: bool = False  # it is printed in grey
    name_of: tuple[int, ...] = ()  # the numbers of the sheets whose pupil it names
    answer_of: tuple[int, ...] = ()  # those of the sheets that it is the next answer to


class Table(NamedTuple):
    """One page of the table, or a strip of it."""

    height: float = 0
    cells: tuple[TableCell, ...] = ()
    scores: tuple[Box, ...] = ()  # to write in
    bands: tuple[Box, ...] = ()  # shaded, behind headings
    rules: tuple[Box, ...] = ()  # with no height

    def moved(self, dx: float, dy: float, mirrored: bool = False) -> "Table":
        def placed(box: Box) -> Box:
            return (box._replace(left=-box.right, right=-box.left) if mirrored else box).moved(dx, dy)

        cells = tuple(cell._replace(box=placed(cell.box)) for cell in self.cells)
        return Table(self.height, cells, *(tuple(map(placed, some)) for some in (self.scores, self.bands, self.rules)))


def stacked(strips: Sequence[Table]) -> Table:
    """The strips, each under the last."""
    whole = Table()
    for strip in strips:
        _, cells, scores, bands, rules = strip.moved(0, -whole.height)
        parts = whole.cells + cells, whole.scores + scores, whole.bands + bands, whole.rules + rules
        whole = Table(whole.height + strip.height, *parts)
    return whole
