"""A book's phrases: those of its language, with the user's own over them."""

import re
from collections.abc import Iterable, Sequence

from bookbuilder.base.typed import Typed, joined, made_of
from bookbuilder.catalog import tables
from bookbuilder.config.keys.schema import Book
from bookbuilder.puzzles.kind import Phrase
from bookbuilder.puzzles.rating import LEVEL_NAMES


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
        """A user's own phrase may leave any of the braces out."""
        phrase = self[asked.phrase]
        filled = re.sub(r"\{(\w+)\}", lambda name: str(asked.values.get(name[1], name[0])), phrase)
        return made_of(filled, phrase)

    def numbered(self, phrase: str, number: int | str) -> str:
        words = self[phrase] if "{number}" in self[phrase] else f"{self[phrase]} {{number}}"
        return made_of(words.replace("{number}", str(number)), self[phrase])

    def around(self, phrase: str, braces: str) -> tuple[str, str]:
        """The words before a figure, and those after it."""
        before, _, after = self[phrase].partition(braces)
        return made_of(before.strip(), self[phrase]), made_of(after.strip(), self[phrase])

    def mazes_after(self, count: int) -> str:
        """The word that goes under their number."""
        phrase = "cover_maze" if count == 1 else "cover_mazes"
        forms = {} if phrase in self._book.text else self._language.mazes_after
        return next((word for digits, word in forms.items() if re.fullmatch(digits, str(count))), self[phrase])

    def chapter_title(self, index: int) -> str:
        return self._book.all_chapters[index].title or self.numbered("chapter", index + 1)

    def level(self, level: int) -> str:
        return self[LEVEL_NAMES[level]]

    def level_range(self, levels: Sequence[int]) -> str:
        return joined(" – ", *dict.fromkeys(map(self.level, (min(levels), max(levels)))))
