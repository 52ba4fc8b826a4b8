"""The size of a book's pages, their margins, and the way that they are read."""

from math import sqrt

from bookbuilder.base.geometry import INCH, Box, clamped
from bookbuilder.catalog import tables
from bookbuilder.catalog.print_rules import BLEED
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.config.keys.schema import Book

_LETTER = 8.5 * 11
_LARGEST_SCALE = 1.15
# Printers' margins are the least that they take; a hand with a pencil wants more. Lengths are inches.
_OUTER_SHARE, _OUTER_RANGE = 0.07, (0.42, 0.6)
_OVER_LEAST, _OVER_OUTER, _OVER_GUTTER = 0.03, 0.14, 0.12
_NEAREST = 0.3  # for a border; nearer the edge, a slip of the knife would show


class PageFormat:
    def __init__(self, book: Book) -> None:
        self.printer = PRINTERS[book.printer]
        self.right_to_left = tables.language(book.language).right_to_left
        self.bleeds = book.bleed and self.printer.is_service
        self._is_loose = book.is_worksheets and not self.printer.is_service
        width, height = book.trim
        if book.binding == "booklet" and width > 8:  # the trim names the sheet that is folded
            width, height = height / 2, width
        self.box = Box(0, 0, width * INCH, height * INCH)
        self.scale = min(sqrt(width * height / _LETTER), _LARGEST_SCALE)

    def binds_left(self, number: int) -> bool:
        return (number % 2 == 1) != self.right_to_left

    def margins(self, pages: int) -> tuple[float, float]:
        """Outer and inner."""
        least = self.printer.margin_with_bleed if self.bleeds else self.printer.margin
        usual = clamped(_OUTER_SHARE * min(self.box.width, self.box.height) / INCH, *_OUTER_RANGE)
        outer = max(usual, least + _OVER_LEAST)
        inner = outer if self._is_loose else max(outer + _OVER_OUTER, self.printer.gutter(pages) + _OVER_GUTTER)
        return outer * INCH, inner * INCH

    def live(self, number: int, pages: int) -> Box:
        """Where a page may have ink."""
        outer, inner = self.margins(pages)
        return self._less_at_binding(self.box.inset(outer), number, inner - outer)

    def printable(self, number: int, pages: int) -> Box:
        """As near the edges as the printer lets art come that does not bleed."""
        outer = max(self.printer.margin_with_bleed if self.bleeds else self.printer.margin, _NEAREST) + _OVER_LEAST
        inner = outer if self._is_loose else max(outer + _OVER_OUTER, self.printer.gutter(pages) + _OVER_LEAST)
        return self._less_at_binding(self.box.inset(outer * INCH), number, (inner - outer) * INCH)

    def with_bleed(self, number: int) -> Box:
        """The whole sheet of a page, in the coordinates of its trim."""
        if not self.bleeds:
            return self.box
        inner = 0 if self.printer.bleeds_at_binding else BLEED * INCH
        return self._less_at_binding(self.box.inset(-BLEED * INCH), number, inner)

    def _less_at_binding(self, box: Box, number: int, width: float) -> Box:
        return box.less(left=width) if self.binds_left(number) else box.less(right=width)

    def split(self, box: Box, first: float, gap: float = 0) -> tuple[Box, Box]:
        """The part of that width where reading starts, and the rest."""
        if self.right_to_left:
            return box._replace(left=box.right - first), box.less(right=first + gap)
        return box._replace(right=box.left + first), box.less(left=first + gap)

    @property
    def start(self) -> str:
        return "right" if self.right_to_left else "left"

    @property
    def end(self) -> str:
        return "left" if self.right_to_left else "right"
