"""A book's kinds of type."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from bookbuilder.catalog.tables import Theme
from bookbuilder.config.keys.schema import Book
from bookbuilder.marks.text import Type
from bookbuilder.plan.page_format import PageFormat
from bookbuilder.typeset.fonts import Font
from bookbuilder.typeset.lines import Typeface
from bookbuilder.typeset.own_fonts import BOLD, REGULAR, is_faint, is_plain, own_font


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

    def for_cover(self) -> "Typography":
        """In a shop's thumbnail, writing lines would hide the letters, and fine dots would vanish."""
        return Typography(*(_standing_in(kind, lambda font: font.is_ruled or is_faint(font)) for kind in self))


def _standing_in(kind: Type, is_unfit: Callable[[Font], bool]) -> Type:
    """In the theme's font, if the user's is unfit."""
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
    )
