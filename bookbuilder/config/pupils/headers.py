"""Finds a class list's header, and tells from a heading what its column holds."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.bundled import toml
from bookbuilder.base.words import quoted, squashed
from bookbuilder.config.pupils.rows import ListRow
from bookbuilder.config.pupils.source import NONE, Source

NAME, FIRST, PARTICLE, LAST = "name", "first name", "particle", "last name"
PREFERRED, PREFERRED_LAST = "preferred name", "preferred last name"
LEVEL, LEVEL_OR_YEAR, STATUS = "level", "level or school year", "status"
COLUMN_LETTERS = re.compile(r"(?i)[a-z]{1,2}")
_LONGEST = 80  # characters of a heading that are read


def _words(text: str) -> list[str]:
    """Splits a heading, less its case, accents and brackets. The Turkish ı stays: Adı is a heading, and Adi a name."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*", "", text[:_LONGEST]))
    lower = (re.sub(r"\b(?:SOY)?ADI\b", lambda found: found[0].replace("I", "ı"), spaced)).lower()
    bare = "".join(c for c in unicodedata.normalize("NFKD", lower) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare)


@cache
def known_words(kind: str) -> set[str]:
    """Returns one of the lists of words, such as "pupil" or "adult", as `_words` spells them."""
    return {"".join(_words(word)) for word in toml("config/class-lists")[kind]}


def has_word(kind: str, text: str) -> bool:
    return not known_words(kind).isdisjoint(_words(text))


def is_known_word(kind: str, text: str) -> bool:
    return "".join(_words(text)) in known_words(kind)


@cache
def _roles() -> dict[str, str]:
    """Returns what the column under each known heading holds."""
    known = toml("config/class-lists")["headings"]
    return {"".join(_words(heading)): role for role, headings in known.items() for heading in headings}


def says_pupil(text: str) -> bool:
    """Whether a text is just a word for pupil."""
    found = [word for word in _words(text) if word not in known_words("small")]
    return len(found) == 1 and found[0] in known_words("pupil")


@lru_cache(maxsize=1024)
def role_of(heading: str) -> str:
    """Says what a column holds, or "". Name of the Student is a name, and Name of the Parent is not."""
    rest = [word for word in _words(heading) if word not in known_words("small") | known_words("pupil")]
    if role := _roles().get(re.sub(r"^(?:pupil|student|child)", "", "".join(rest))):
        return role
    is_both_names = len(rest) > 1 and all(_roles().get(word) in (NAME, FIRST, LAST) for word in rest)
    return NAME if is_both_names or says_pupil(heading) else ""


def letter_of(column: int) -> str:
    """Names a column as a spreadsheet does: A for 0, and AA for 26."""
    return (letter_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Header(NamedTuple):
    rows: Sequence[ListRow] = ()  # none in a list with no header, and two where one divides a heading of the other

    @property
    def headings(self) -> list[str]:
        return [self.heading(column) for column in range(max((len(row.cells) for row in self.rows), default=0))]

    def heading(self, column: int) -> str:
        return next(filter(None, (row.cell(column) for row in reversed(self.rows))), "")

    def with_role(self, role: str) -> list[int]:
        return [column for column, heading in enumerate(self.headings) if heading and role_of(heading) == role]

    def in_words(self, column: int) -> str:
        """Names a column for a message."""
        return quoted(self.heading(column)) if self.heading(column) else f"column {letter_of(column)}"

    def on_button(self, columns: Sequence[int]) -> str:
        """Names the columns of a name or a level for a button."""
        labels = ((self.label(column), letter_of(column)) for column in columns)
        return " + ".join(f"column {letter}" if label == letter else label for label, letter in labels)

    def headed(self, typed: str) -> list[int]:
        """Returns the columns that have this heading."""
        return [n for n, heading in enumerate(self.headings) if squashed(heading) == squashed(typed) != ""]

    def label(self, column: int) -> str:
        """Names a column for a config: by its heading if that is clear, and else by its letter."""
        heading = self.heading(column)
        is_clear = self.headed(heading) == [column] and len(heading) <= _LONGEST and squashed(heading) != NONE
        return heading if is_clear and not heading.isdecimal() else letter_of(column)

    def is_repeated_in(self, row: ListRow) -> bool:
        """Whether a row is the header again, as at the top of each printed page."""
        cells, *headings = ({n: squashed(one.cells[n]) for n in one.filled} for one in (row, *self.rows))
        return cells in headings


def _is_form(row: ListRow) -> bool:
    """Whether a row is a label and what was filled in, such as "Name: | Mrs Jones" or "Pupils | 28"."""
    cells = [row.cells[column] for column in row.filled]
    if len(cells) == 2 and cells[1].isdecimal():
        return True
    filled_in = (label for label, value in pairwise(cells) if not (role_of(value) or value.endswith(":")))
    return any(label.endswith(":") and role_of(label) for label in filled_in)


def known_headings(row: ListRow) -> int:
    """Counts a row's known headings, if one is of names. Alone, First is a level, and Student a pupil's role."""
    known = [cell for cell in row.cells if cell and role_of(cell)]
    if {NAME, FIRST, PREFERRED}.isdisjoint(map(role_of, known)) or _is_form(row):
        return 0
    return 0 if len(known) == 1 and squashed(known[0]) == "first" else len(known)


def _is_role_of_a_pupil(row: ListRow, rows: Sequence[ListRow]) -> bool:
    """Whether a row's one known heading is a word such as student that other rows have in the same column."""
    columns = [column for column in row.filled if says_pupil(row.cells[column])]
    others = (other for other in rows if other.cells != row.cells)
    return known_headings(row) == len(columns) == 1 and any(says_pupil(other.cell(columns[0])) for other in others)


def _known(rows: Sequence[ListRow]) -> Header:
    """Finds the header by the headings that we know."""
    found: list[ListRow] = []
    for above, row in zip([None, *rows], rows):
        if not found:
            found = [row] if known_headings(row) and not _is_role_of_a_pupil(row, rows) else []
            continue
        is_just_below, is_lone_word = above is found[-1], len(found[-1].filled) == 1
        if not (is_just_below or is_lone_word) or not known_headings(row):
            continue
        if is_just_below and {LAST, PREFERRED_LAST} & set(map(role_of, row.cells)):  # it divides a heading above
            found = [found[-1], row]
        elif is_lone_word and (is_just_below or known_headings(row) > 1):  # a word such as Pupils was a title
            found = [row]
    return Header(found)


def header_of(rows: Sequence[ListRow], source: Source) -> Header:
    """Finds the row of headings that we know, unless another has more of those that the config names."""
    rows = [row for row in rows if row.number not in source.keep]
    named = [*source.name, *source.preferred, source.level, source.group, *(column for column, _ in source.only)]
    known, wanted = (
        _known(rows),
        {squashed(typed) for typed in named if not COLUMN_LETTERS.fullmatch(typed)} - {"", NONE},
    )
    best = max(rows, key=lambda row: len(wanted & {*map(squashed, row.cells)}), default=None) if wanted else None
    return Header([best]) if best and wanted & {*map(squashed, best.cells)} and best not in known.rows else known
