"""Cuts a page that is too large for an office printer into pieces, one to a sheet. Lengths are points.

Each sheet has its piece at the upper left. The picture runs on past the piece's right and lower edges, for the next
sheets to be glued on. Round all that is a lane for the marks, and at the foot a strip for the label and the map.
"""

from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from bookbuilder.base.geometry import INCH, MM, Box, Point
from bookbuilder.catalog.printers import HOME, Size

OVERLAP = 10 * MM
LANE = 3.5 * MM
PAST_SEAM = 0.4 * MM  # of each overlap, which no mark touches
_STRIP = 10 * MM
_MARGIN = HOME.margin * INCH + 1


class Cutting(NamedTuple):
    """How a poster is cut into pieces."""

    poster: Box
    sheet: Box
    columns: int
    rows: int

    @property
    def pieces(self) -> list["Tile"]:
        """Row by row from the upper left, in any language."""
        return [Tile(self, column, row) for row in range(self.rows) for column in range(self.columns)]

    @property
    def strip(self) -> Box:
        return self.sheet.inset(_MARGIN).foot(_STRIP)


class Tile(NamedTuple):
    cutting: Cutting
    column: int  # from 0, on the left
    row: int  # from 0, at the top

    @property
    def label(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    @property
    def on_poster(self) -> Box:
        poster, _, columns, rows = self.cutting
        (left, right), (upper, lower) = _span(poster.width, columns, self.column), _span(poster.height, rows, self.row)
        return Box(left, poster.top - lower, right, poster.top - upper)

    @property
    def origin(self) -> Point:
        """Where the poster's lower left corner would be on its sheet."""
        room, own = _room(self.cutting.sheet), self.on_poster
        return room.left - own.left, room.top - own.top

    @property
    def on_sheet(self) -> Box:
        return self.on_poster.moved(*self.origin)

    @property
    def with_overlaps(self) -> Box:
        """All of its sheet that shows the poster."""
        has_right, has_lower = self.column + 1 < self.cutting.columns, self.row + 1 < self.cutting.rows
        return self.on_sheet.less(right=-OVERLAP * has_right, bottom=-OVERLAP * has_lower)


def _room(sheet: Box) -> Box:
    """The part of a sheet that a piece and its overlaps may take."""
    return sheet.inset(_MARGIN + LANE).less(bottom=_STRIP)


def _span(length: float, count: int, index: int) -> tuple[float, float]:
    """Where one of so many pieces begins and ends. The last has no overlap, and so is that much longer."""
    pitch = (length - OVERLAP) / count
    return index * pitch, (index + 1) * pitch if index + 1 < count else length


def _pieces_along(length: float, room: float) -> int:
    return ceil((length - OVERLAP) / (room - OVERLAP))


def cutting_of(poster: Size, paper: Size) -> Cutting:
    """The cutting that takes the fewest sheets of that paper, upright if that is as good. Both sizes are inches."""
    whole, cuttings = Box(0, 0, poster[0] * INCH, poster[1] * INCH), []
    for width, height in (paper, paper[::-1]):
        room = _room(sheet := Box(0, 0, width * INCH, height * INCH))
        columns, rows = _pieces_along(whole.width, room.width), _pieces_along(whole.height, room.height)
        cuttings.append(Cutting(whole, sheet, columns, rows))
    return min(cuttings, key=lambda one: one.columns * one.rows)
