"""A book's theme, language and overrides, resolved: the type, words, inks and margins of its pages."""

from math import sqrt

from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import BLACK, COLORS, MID, PALE, Ink
from bookbuilder.catalog.printers import PRINTERS, is_color
from bookbuilder.config.schema import Book
from bookbuilder.errors import made_of
from bookbuilder.geometry import INCH, MM, Box
from bookbuilder.layout.figure import Figure
from bookbuilder.layout.maze_marks import THINNEST, Pen
from bookbuilder.layout.text import Type
from bookbuilder.maze.dice import Dice
from bookbuilder.maze.tilings import UNIT
from bookbuilder.typeset.fonts import own_font
from bookbuilder.typeset.lines import Typeface


class Look:
    def __init__(self, book: Book, volume: int | None = None, seed: str = "") -> None:
        self.book, self.volume = book, volume
        self.flavor = Dice(seed, "cover").below(1000)
        self.theme = theme = tables.theme(book.theme)
        self.language = tables.language(book.language)
        self.printer = PRINTERS[book.printer]
        self.words = {**self.language.phrases, **book.text}
        self.right_to_left = self.language.right_to_left
        self.is_round = theme.manner == "round"
        self.rounded_walls = (book.style.corners or theme.corners) == "rounded"
        self.color = is_color(book.paper)
        self.bleeds = book.bleed and self.printer.is_service
        self.worksheets = book.layout == "worksheets"
        self.shows_difficulty = not self.worksheets if book.show_difficulty is None else book.show_difficulty

        width, height = book.trim
        if book.binding == "booklet" and width > 8:  # the trim names the sheet that is folded
            width, height = height / 2, width
        self.page = Box(0, 0, width * INCH, height * INCH)
        self.scale = min(sqrt(width * height / (8.5 * 11)), 1.15)

        def face(names: list[str], bold: bool) -> Typeface:
            own = book.fonts.heading if bold else book.fonts.body
            return Typeface((*([own_font(own)] if own else []), *names), bold, book.language, self.right_to_left)

        def kind(typeface: Typeface, size: str, leading: float) -> Type:
            # Headings follow the page's size; type for reading, only halfway.
            scale = self.scale if size in ("title", "heading") else sqrt(self.scale)
            points = max(round(theme.sizes[size] * scale, 1), theme.smallest_type)
            return Type(typeface, points, theme.smallest_type, leading)

        headings, labels = face(theme.heading_fonts, True), face(theme.label_fonts, True)
        body, notes = face(theme.body_fonts, False), face(theme.note_fonts, False)
        self.title, self.heading = kind(headings, "title", 1.08), kind(headings, "heading", 1.12)
        self.label, self.tag = kind(labels, "label", 1.25), kind(labels, "small", 1.25)
        self.body, self.aside = kind(body, "body", 1.42), kind(notes, "body", 1.42)
        self.small, self.note = kind(body, "small", 1.4), kind(notes, "small", 1.3)

    def numbered(self, phrase: str, number: int | str) -> str:
        return made_of(f"{self.words[phrase]} {number}", self.words[phrase])

    def chapter_title(self, index: int) -> str:
        return self.book.all_chapters[index].title or self.numbered("chapter", index + 1)

    @property
    def volume_label(self) -> str:
        """Tells the books of a series apart, unless their titles already do."""
        named = str(self.volume) in self.book.title + self.book.subtitle
        return self.numbered("volume", self.volume) if self.volume and not named else ""

    def accent(self, index: int = 0) -> Ink:
        if self.worksheets and not self.shows_difficulty:
            index = 0  # a color for each chapter would show who got the easy one
        return COLORS[self.theme.colors[index % len(self.theme.colors)]] if self.color else BLACK

    def shade(self, index: int = 0) -> Ink:
        return self.accent(index).tint(0.28) if self.color else PALE

    def binds_left(self, number: int) -> bool:
        return (number % 2 == 1) != self.right_to_left

    def margins(self, pages: int) -> tuple[float, float]:
        """Outer and inner. Printers' figures are the least they take; a hand with a pencil wants more."""
        least = self.printer.margin_with_bleed if self.bleeds else self.printer.margin
        outer = max(min(max(0.07 * min(self.page.width, self.page.height) / INCH, 0.42), 0.6), least + 0.03)
        loose = self.worksheets and not self.printer.is_service
        return outer * INCH, (outer if loose else max(outer + 0.14, self.printer.gutter(pages) + 0.12)) * INCH

    def live(self, number: int, pages: int) -> Box:
        """Where a page may have ink."""
        outer, inner = self.margins(pages)
        box, extra = self.page.inset(outer), inner - outer
        return box.less(left=extra) if self.binds_left(number) else box.less(right=extra)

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

    def smallest_opening(self, answer: bool) -> float:
        return MM * (self.theme.smallest_answer_cell if answer else self.theme.smallest_cell)

    def pen(self, figure: Figure, scale: float, chapter: int, answer: bool) -> Pen:
        # Hexagons and octagons are roomier than their openings; lanes have a wall each side.
        opening = scale * (
            figure.narrowest if figure.weave else sqrt(figure.narrowest * min(UNIT, 1.7 * figure.narrowest))
        )
        least, most = self.theme.wall_weight
        weight = self.book.style.wall_weight or min(max((0.125 if self.is_round else 0.1) * opening, least), most)
        if answer:
            weight = min(weight, max(0.075 * opening, least / 2))
        route = (self.accent(chapter) if self.color else MID) if answer else None
        if route and route.lightness < 0.3:  # a route must not be taken for a wall
            route = COLORS["red"]
        return Pen(max(weight, THINNEST), self.rounded_walls, route, self.shade(chapter))
