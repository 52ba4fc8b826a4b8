"""A book's config, theme and language, resolved into the parts that pages are made from."""

from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.catalog import tables
from bookbuilder.catalog.tables import Theme
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.keys.style import StyleKeys
from bookbuilder.plan.page_format import PageFormat
from bookbuilder.plan.palette import Palette
from bookbuilder.plan.typography import Typography, typography
from bookbuilder.plan.wording import Wording


class Design(NamedTuple):
    book: Book
    theme: Theme
    page: PageFormat
    type: Typography
    words: Wording
    inks: Palette
    volume: int | None  # in a series
    numbered_in: tuple[str, ...]  # of title and subtitle, those that give its number themselves
    flavor: int  # from the seed, for choices that should differ from book to book

    def for_pupil(self, chapter: int) -> "Design":
        """The design for the pages of one chapter, with its pupil's name in the book's own texts."""
        if not (pupil := self.book.pupil_of(chapter)):
            return self
        book = self.book.model_copy(update=pupil.texts)
        return self._replace(book=book, words=Wording(book, None if self.numbered_in else self.volume))

    def is_rounded(self, style: StyleKeys) -> bool:
        """Whether walls in that style have round corners."""
        return (style.corners or self.theme.walls.corners) == "rounded"


def design_of(book: Book, volume: int | None = None, seed: str = "", numbered_in: tuple[str, ...] = ()) -> Design:
    theme, page, words = tables.theme(book.theme), PageFormat(book), Wording(book, None if numbered_in else volume)
    flavor = Dice(seed, "cover").below(1000)
    return Design(
        book, theme, page, typography(book, theme, page), words, Palette(book, theme), volume, numbered_in, flavor
    )
