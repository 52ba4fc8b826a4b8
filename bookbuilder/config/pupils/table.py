"""The rows of a class list under its header, and what the cells of each column look like."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bookbuilder.base.errors import Refusal
from bookbuilder.base.words import quoted, squashed, suggestion
from bookbuilder.config.pupils.headers import COLUMN_LETTERS, Header, letter_of
from bookbuilder.config.pupils.names import BULLET, is_level, without_bullet
from bookbuilder.config.pupils.rows import ListRow, NotText
from bookbuilder.config.pupils.source import Source

NEARLY_ALL = 0.8  # of a list's rows
_MOST_SUGGESTED = 30  # headings or values in a message
_LIKE_A_NAME = re.compile(r"(?:[^\W\d]+[-'’.,]*(?: |$|(?<=[-'’]))){1,6}")


def mostly(truths: Iterable[object]) -> bool:
    """Whether more than half are true."""
    return sum(1 if truth else -1 for truth in truths) > 0


def is_like_a_name(cell: str) -> bool:
    name = without_bullet(cell)
    return not isinstance(cell, NotText) and not name[:1].islower() and bool(_LIKE_A_NAME.fullmatch(name))


@dataclass(frozen=True)
class ListTable:
    """The rows of a class list that may be pupils, and what the cells of each column look like."""

    source: Source
    header: Header
    rows: Sequence[ListRow]
    group: int | None = None  # the column of the groups, once it is known. It can be nothing else

    @cached_property
    def filled(self) -> dict[int, list[str]]:
        """The cells that are not empty, by column, but for the groups."""
        found = dict[int, list[str]]()
        for row in self.rows:
            for column in row.filled:
                found.setdefault(column, []).append(row.cells[column])
        return {column: found[column] for column in sorted(found) if column != self.group}

    def cells(self, column: int) -> list[str]:
        return self.filled.get(column, [])

    def column(self, typed: str, key: str) -> int:
        """Finds the column that the config names under a key, by its heading or letter. Raises Refusal."""
        lettered = (
            [n for n in range(26 * 27) if letter_of(n) == typed.upper()] if COLUMN_LETTERS.fullmatch(typed) else []
        )
        found = self.header.headed(typed) or lettered
        if found[1:]:
            remedy = f"Name it by its letter: {' or '.join(map(letter_of, found))}."
            raise Refusal(f"{self.source.file} has several columns headed {quoted(typed)}", remedy, (key,))
        if not found or not (self.header.heading(found[0]) or self.cells(found[0])):
            known = [*filter(None, self.header.headings or self.rows[0].cells)][:_MOST_SUGGESTED]
            remedy = f"Give its heading, or its letter, such as B. {suggestion(typed, known)}"
            raise Refusal(f"{self.source.file} has no column {quoted(typed)}", remedy, (key,))
        return found[0]

    def not_asked_for(self) -> Iterator[tuple[ListRow, str]]:
        """Yields the rows that `only` leaves out, each with the reason. Raises Refusal."""
        for typed, values in self.source.only:
            column, wanted = self.column(typed, "only"), set(map(squashed, values))
            if missing := [value for value in values if squashed(value) not in map(squashed, self.cells(column))]:
                cause = f"no row of {self.source.file} has {quoted(missing[0])} under {self.header.label(column)}"
                known = [*dict.fromkeys(self.cells(column))][:_MOST_SUGGESTED]
                raise Refusal(cause, suggestion(missing[0], known), ("only",))
            reason = f"{self.header.label(column)} is not {' or '.join(values)}"
            yield from ((row, reason) for row in self.rows if squashed(row.shown(column)) not in wanted)

    def has_words(self, column: int) -> bool:
        """Whether most of a column is not numbers, addresses or dates."""
        cells = self.cells(column)
        return mostly(not isinstance(c, NotText) and re.match(r"\W*[^\W\d][^@]*$", without_bullet(c)) for c in cells)

    def has_names(self, column: int) -> bool:
        """Whether most of a column looks like names, and they are nearly all different."""
        cells = self.cells(column)
        is_varied = len(set(cells)) >= NEARLY_ALL * len(cells)
        return is_varied and mostly(map(is_like_a_name, cells)) and not self.has_levels(column)

    def has_levels(self, column: int) -> bool:
        """Whether most of a column is the names of levels. Medium among Small and Large is no sign of them."""
        cells = self.cells(column)
        levels = [squashed(cell) for cell in cells if is_level(cell)]
        return 2 * len(levels) > len(cells) and (len(levels) == len(cells) or len(set(levels)) > 1)

    def has_bullets(self, column: int) -> bool:
        """Whether a column only numbers the rows, or marks each with one sign, as a list pasted from Word does."""
        cells = self.cells(column)
        is_count = cells == [str(number + 1) for number in range(len(cells))]
        is_sign = len(cells) > 1 and len(set(cells)) == len(cells[0]) == 1
        return mostly(map(BULLET.fullmatch, cells)) or (column == 0 and (is_count or is_sign))
