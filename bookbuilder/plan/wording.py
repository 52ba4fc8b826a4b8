"""A book's phrases: those of its language, with the user's own over them."""

import re
from collections.abc import Sequence

from bookbuilder.base.errors import joined, made_of
from bookbuilder.catalog import tables
from bookbuilder.config.schema import Book
from bookbuilder.puzzles.kind import Saying
from bookbuilder.puzzles.rating import LEVEL_NAMES, printed_level


class Wording:
    def __init__(self, book: Book, volume: int | None) -> None:
        self._book = book
        self._phrases = {**tables.language(book.language).phrases, **book.text}
        named = str(volume) in book.title + book.subtitle
        # Tells the books of a series apart, unless their titles already do.
        self.volume_label = self.numbered("volume", volume) if volume and not named else ""

    def __getitem__(self, phrase: str) -> str:
        return self._phrases[phrase]

    def said(self, saying: Saying) -> str:
        """A user's own phrase may leave any of the braces out."""
        phrase = self[saying.phrase]
        filled = re.sub(r"\{(\w+)\}", lambda name: str(saying.values.get(name[1], name[0])), phrase)
        return made_of(filled, phrase)

    def numbered(self, phrase: str, number: int | str) -> str:
        return made_of(f"{self[phrase]} {number}", self[phrase])

    def chapter_title(self, index: int) -> str:
        return self._book.all_chapters[index].title or self.numbered("chapter", index + 1)

    def level(self, rating: float) -> str:
        return self[LEVEL_NAMES[printed_level(rating)]]

    def level_range(self, ratings: Sequence[float]) -> str:
        return joined(" – ", *dict.fromkeys(map(self.level, (min(ratings), max(ratings)))))
