"""A book's config, theme and language, resolved into what its pages are made with: format, type, phrases and inks."""

import re
from collections.abc import Callable, Iterable, Sequence
from math import ceil, log, sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Typed, joined, made_of
from bookbuilder.base.geometry import INCH, Box, clamped
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import BLACK, COLORS, PALE, Ink, from_rgb, grey
from bookbuilder.catalog.printers import BLEED, PRINTERS, TRIMS, is_color
from bookbuilder.catalog.tables import Theme
from bookbuilder.config.keys.appearance import StyleKeys
from bookbuilder.config.keys.schema import Book
from bookbuilder.marks.text import Type
from bookbuilder.puzzles.kind import Phrase
from bookbuilder.puzzles.rating import LEVEL_NAMES
from bookbuilder.typeset.fonts import Font
from bookbuilder.typeset.lines import Typeface
from bookbuilder.typeset.own_fonts import BOLD, REGULAR, is_faint, is_plain, own_font

_LETTER = 8.5 * 11
_LARGEST_SCALE = 1.15
_ZOOM_STEP = 1.15
# Printers' margins are the least that they take; a hand with a pencil wants more. Lengths are inches.
_OUTER_SHARE, _OUTER_RANGE = 0.07, (0.42, 0.6)
_OVER_LEAST, _OVER_OUTER, _OVER_GUTTER = 0.03, 0.14, 0.12
_NEAREST = 0.3  # for a border; nearer the edge, a slip of the knife would show
_SHADE = 0.28  # of the accent
_FOR_PENCIL = grey(0.12)  # an office printer holds a lighter tint than a service promises, and a pencil shows on it


def enlargements(book: Book) -> list[float]:
    """How many times a book's pages may be enlarged, the most first. A page of a usual size has none.

    Type and margins grow with a page only up to a little over Letter. A larger sheet is such a page, enlarged.
    """
    most = sqrt(book.trim[0] * book.trim[1] / _LETTER) / _LARGEST_SCALE
    steps = 0 if PRINTERS[book.printer].is_service else ceil(log(most, _ZOOM_STEP))
    return [most / _ZOOM_STEP**step for step in range(steps)]


class PageFormat:
    """The measures of a page as it is laid out. It is printed `zoom` times as large."""

    def __init__(self, book: Book, zoom: float = 1) -> None:
        self.zoom, self._is_bare = zoom, book.is_bare
        self.printer = PRINTERS[book.printer]
        self.right_to_left = tables.language(book.language).right_to_left
        self.bleeds = book.bleed and self.printer.is_service
        width, height = (side / zoom for side in book.trim)
        # Two wide pages fit on a sheet only one above the other.
        self.folds_at_top = book.binding == "booklet" and width > height
        is_loose = book.is_tiled or (book.is_worksheets and not self.printer.is_service)
        self._has_no_gutter = self.folds_at_top or is_loose
        if book.binding == "booklet" and min(book.trim) > 8:  # the trim names the sheet that is folded
            width, height = (height, width / 2) if self.folds_at_top else (height / 2, width)
        self.box = Box(0, 0, width * INCH, height * INCH)
        self.scale = min(sqrt(width * height / _LETTER), _LARGEST_SCALE)

    def binds_left(self, number: int) -> bool:
        return (number % 2 == 1) != self.right_to_left

    def margins(self, pages: int) -> tuple[float, float]:
        """The outer and the inner margin of a book of so many pages, in points."""
        least = self.printer.margin_with_bleed if self.bleeds else self.printer.margin
        usual = clamped(_OUTER_SHARE * min(self.box.width, self.box.height) / INCH, *_OUTER_RANGE)
        usual = _OUTER_RANGE[0] if self._is_bare else usual
        outer = max(usual, least + _OVER_LEAST)
        inner = outer if self._has_no_gutter else max(outer + _OVER_OUTER, self.printer.gutter(pages) + _OVER_GUTTER)
        return outer * INCH, inner * INCH

    def live(self, number: int, pages: int) -> Box:
        """The live area of the page with that number, in a book of so many pages: the box inside its margins."""
        outer, inner = self.margins(pages)
        return self._less_at_binding(self.box.inset(outer), number, inner - outer)

    def printable(self, number: int, pages: int) -> Box:
        """The box within which the printer takes art that does not bleed."""
        outer = max(self.printer.margin_with_bleed if self.bleeds else self.printer.margin, _NEAREST) + _OVER_LEAST
        inner = outer if self._has_no_gutter else max(outer + _OVER_OUTER, self.printer.gutter(pages) + _OVER_LEAST)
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


class Typography(NamedTuple):
    title: Type
    heading: Type
    label: Type
    task: Type  # where it is a maze's headline
    tag: Type  # a small label
    body: Type
    aside: Type  # the size of the body, in the face of notes
    small: Type
    note: Type
    token: Type  # in a cell, and about it. It runs its own way: a sum is left to right in any book
    listed: Type  # the same, in the face of the body
    school: Type  # the same, in the forms of letters that children are taught

    def for_cover(self) -> "Typography":
        """The types without a ruled or faint font of the user's, which could not be read in a shop's thumbnail."""
        return Typography(*(_standing_in(kind, lambda font: font.is_ruled or is_faint(font)) for kind in self))


def _standing_in(kind: Type, is_unfit: Callable[[Font], bool]) -> Type:
    """A type in the theme's font, if the user's is unfit."""
    return kind._replace(face=kind.face.with_own_last) if kind.face.own and is_unfit(kind.face.own) else kind


def typography(book: Book, theme: Theme, page: PageFormat) -> Typography:
    def face(names: list[str], bold: bool, right_to_left: bool = page.right_to_left) -> Typeface:
        file, for_both = book.fonts.heading if bold else book.fonts.body, book.fonts.heading == book.fonts.body
        own = [own_font(file, BOLD if bold else REGULAR, book.language, for_both)] if file else []
        return Typeface((*own, *names), bold, book.language, right_to_left)

    def kind(typeface: Typeface, size: str, leading: float) -> Type:
        # Headings follow the page's size; type for reading, only halfway.
        scale = page.scale if size in ("title", "heading") else sqrt(page.scale)
        points = max(round(theme.sizes[size] * scale, 1), theme.smallest_type)
        found = Type(typeface, points, theme.smallest_type, leading)
        if size in ("title", "heading"):
            return found
        return _standing_in(found, lambda font: is_faint(font) or (font.is_ruled and size in ("label", "small")))

    def in_puzzles(names: list[str], bold: bool) -> Type:
        return _standing_in(kind(face(names, bold, False), "small", leading=1.2), lambda font: not is_plain(font))

    headings, labels = face(theme.heading_fonts, True), face(theme.label_fonts, True)
    body, notes = face(theme.body_fonts, False), face(theme.note_fonts, False)
    return Typography(
        title=kind(headings, "title", leading=1.08),
        heading=kind(headings, "heading", leading=1.12),
        label=kind(labels, "label", leading=1.25),
        task=kind(headings, "task", leading=1.08),
        tag=kind(labels, "small", leading=1.25),
        body=kind(body, "body", leading=1.42),
        aside=kind(notes, "body", leading=1.42),
        small=kind(body, "small", leading=1.4),
        note=kind(notes, "small", leading=1.3),
        token=in_puzzles(theme.token_fonts, True),
        listed=in_puzzles(theme.body_fonts, False),
        school=in_puzzles(theme.school_fonts, True),
    )


class Wording:
    def __init__(self, book: Book, volume: int | None) -> None:
        self._book = book
        self._language = tables.language(book.language)
        self._phrases = {**self._language.phrases, **book.text}
        self.in_english: dict[str, None] = {}  # of a language that is not built in: those painted so far, in order
        self.volume_label = self.numbered("volume", volume) if volume else ""

    def __getitem__(self, phrase: str) -> str:
        return self._phrases[phrase]

    def note_printed(self, texts: Iterable[str]) -> None:
        if self._book.language not in tables.LANGUAGES:
            keys = (key for text in texts if isinstance(text, Typed) for _, key in text.parts)
            names = (str(key[1]) for key in keys if key[:1] == ("text",))
            self.in_english |= dict.fromkeys(name for name in names if name not in self._book.text)

    def said(self, asked: Phrase) -> str:
        """A phrase with its braces filled in. A user's own may leave any of them out."""
        phrase = self[asked.phrase]
        filled = re.sub(r"\{(\w+)\}", lambda name: str(asked.values.get(name[1], name[0])), phrase)
        return made_of(filled, phrase)

    def numbered(self, phrase: str, number: int | str) -> str:
        words = self[phrase] if "{number}" in self[phrase] else f"{self[phrase]} {{number}}"
        return made_of(words.replace("{number}", str(number)), self[phrase])

    def around(self, phrase: str, braces: str) -> tuple[str, str]:
        """The words before a number, and those after it."""
        before, _, after = self[phrase].partition(braces)
        return made_of(before.strip(), self[phrase]), made_of(after.strip(), self[phrase])

    def mazes_after(self, count: int) -> str:
        """The word for mazes that goes under their number on a cover."""
        phrase = "cover_maze" if count == 1 else "cover_mazes"
        forms = {} if phrase in self._book.text else self._language.mazes_after
        return next((word for digits, word in forms.items() if re.fullmatch(digits, str(count))), self[phrase])

    def chapter_title(self, index: int) -> str:
        return self._book.all_chapters[index].title or self.numbered("chapter", index + 1)

    def level(self, level: int) -> str:
        is_for_adults = tables.theme(self._book.theme).pictures == "none" and "first" not in self._book.text
        return self["first_for_adults" if is_for_adults and not level else LEVEL_NAMES[level]]

    def millimeters(self, length: float) -> str:
        return self.said(Phrase("listing_millimeters", {"size": f"{length:g}".replace(".", self["sign_decimal"])}))

    def level_range(self, levels: Sequence[int]) -> str:
        return joined(" – ", *dict.fromkeys(map(self.level, (min(levels), max(levels)))))


class Palette:
    def __init__(self, book: Book, theme: Theme) -> None:
        self.in_color = is_color(book.paper)
        self._grey = PALE if PRINTERS[book.printer].is_service else _FOR_PENCIL
        colors, subject = [COLORS[name] for name in theme.colors], book.subject_scene
        colors = [from_rgb(*color) for color in subject.cover_colors] if subject and self.in_color else colors
        # On worksheets that hide their levels, a color for each chapter would show who got the easy one.
        self._colors = colors[:1] if book.is_worksheets and not book.shows_difficulty else colors
        # A chapter's heading, arrows and answers go with the color that it gives its walls.
        walls = enumerate(chapter.style.wall_color for chapter in book.all_chapters)
        self._own = {index: ink for index, ink in walls if ink and not ink.is_grey}

    def accent(self, index: int = 0) -> Ink:
        return self._own.get(index, self._colors[index % len(self._colors)]) if self.in_color else BLACK

    def shade(self, index: int = 0) -> Ink:
        return self.accent(index).tint(_SHADE) if self.in_color else self._grey


class Design(NamedTuple):
    book: Book
    theme: Theme
    page: PageFormat
    type: Typography
    words: Wording
    inks: Palette
    volume: int | None  # in a series
    numbered_in: tuple[str, ...]  # of title and subtitle, those that give its number themselves
    flavor: int  # from 0 to 999 by the seed, for choices that should differ from book to book

    def for_pupil(self, chapter: int) -> "Design":
        """The design for the pages of one chapter, with its pupil's name in the book's own texts."""
        if not (pupil := self.book.pupil_of(chapter)):
            return self
        book = self.book.model_copy(update=pupil.texts)
        return self._replace(book=book, words=Wording(book, None if self.numbered_in else self.volume))

    def enlarged(self, zoom: float) -> "Design":
        """The design whose pages are laid out so many times smaller than they print."""
        page = PageFormat(self.book, zoom)
        return self._replace(page=page, type=typography(self.book, self.theme, page))

    def for_key(self) -> "Design":
        """The design of a separate key. That of tiles is on single sheets, the same way up as the poster."""
        if not (book := self.book).is_tiled:
            return self
        trim = sorted(TRIMS[book.tiles], reverse=book.trim[0] > book.trim[1])
        answers = book.answers.model_copy(update={"place": book.answers_place})
        return self._replace(book=book.model_copy(update={"trim": tuple(trim), "answers": answers})).enlarged(1)

    def is_rounded(self, style: StyleKeys) -> bool:
        """Whether walls in that style have round corners."""
        return (style.corners or self.theme.walls.corners) == "rounded"


def design_of(book: Book, volume: int | None = None, seed: str = "", numbered_in: tuple[str, ...] = ()) -> Design:
    theme, page, words = tables.theme(book.theme), PageFormat(book), Wording(book, None if numbered_in else volume)
    flavor = (Dice(seed, "cover").below(1000) + book.week - 1) % 1000
    return Design(
        book, theme, page, typography(book, theme, page), words, Palette(book, theme), volume, numbered_in, flavor
    )
