"""The inks of a book's pages."""

from bookbuilder.catalog.colors import BLACK, COLORS, PALE, Ink, grey
from bookbuilder.catalog.print_rules import is_color
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.catalog.tables import Theme
from bookbuilder.config.keys.schema import Book

_SHADE = 0.28  # of the accent
_FOR_PENCIL = grey(0.12)  # an office printer holds a lighter tint than a service promises, and a pencil shows on it


class Palette:
    def __init__(self, book: Book, theme: Theme) -> None:
        self.in_color = is_color(book.paper)
        self._grey = PALE if PRINTERS[book.printer].is_service else _FOR_PENCIL
        # On worksheets that hide their levels, a color for each chapter would show who got the easy one.
        self._colors = theme.colors[:1] if book.is_worksheets and not book.shows_difficulty else theme.colors
        # A chapter's heading, arrows and answers go with the color that it gives its walls.
        walls = enumerate(chapter.style.wall_color for chapter in book.all_chapters)
        self._own = {index: ink for index, ink in walls if ink and not ink.is_grey}

    def accent(self, index: int = 0) -> Ink:
        return self._own.get(index, COLORS[self._colors[index % len(self._colors)]]) if self.in_color else BLACK

    def shade(self, index: int = 0) -> Ink:
        return self.accent(index).tint(_SHADE) if self.in_color else self._grey
