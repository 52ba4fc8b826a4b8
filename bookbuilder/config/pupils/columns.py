"""Finds a class list's header, and its columns of names and levels. Where that is unclear, the config must say."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple

from bookbuilder.base import limits
from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import Refusal
from bookbuilder.base.words import NUMBER, quoted, squashed, suggestion
from bookbuilder.config.pupils.names import BULLET, is_level, split_remark, without_bullet
from bookbuilder.config.pupils.rows import ListRow, NotText
from bookbuilder.config.pupils.source import NONE, ListChoice, Source, Unclear, without_levels

NEARLY_ALL = 0.8  # of a list's rows
_MOST_SUGGESTED = 30  # headings or values in a message
_MOST_COLUMNS = 4  # that are offered
_FEWEST_TO_TELL = 3  # rows, before a column of words that all differ is taken for names
_SCHOOL_YEAR = re.compile(r"^[A-Z]{1,3}$|\d.*[^\W\d]|[^\W\d].*\d")  # CP, 3B, CE1
_LIKE_A_NAME = re.compile(r"(?:[^\W\d]+[-'’.,]*(?: |$|(?<=[-'’]))){1,6}")
NAME, FIRST, PARTICLE, LAST = "name", "first name", "particle", "last name"
PREFERRED, PREFERRED_LAST = "preferred name", "preferred last name"
LEVEL, LEVEL_OR_YEAR, STATUS = "level", "level or school year", "status"
_LETTERS = re.compile(r"(?i)[a-z]{1,2}")
_A_LEVEL = "a level is a number or a word such as easy"
_LONGEST = 80  # characters of a heading that are read


def _words(text: str) -> list[str]:
    """Splits a heading, less its case, accents and brackets. The Turkish ı stays: Adı is a heading, and Adi a name."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*", "", text[:_LONGEST]))
    lower = (re.sub(r"\b(?:SOY)?ADI\b", lambda found: found[0].replace("I", "ı"), spaced)).lower()
    bare = "".join(c for c in unicodedata.normalize("NFKD", lower) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare)


@cache
def known_words(kind: str) -> set[str]:
    """Returns the words for a "pupil" or an "adult", or the "small" ones, as `_words` spells them."""
    return {"".join(_words(word)) for word in toml("config/class-lists")[kind]}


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
    named = [*source.name, *source.preferred, source.level, *(column for column, _ in source.only)]
    known, wanted = _known(rows), {squashed(typed) for typed in named if not _LETTERS.fullmatch(typed)} - {"", NONE}
    best = max(rows, key=lambda row: len(wanted & {*map(squashed, row.cells)}), default=None) if wanted else None
    return Header([best]) if best and wanted & {*map(squashed, best.cells)} and best not in known.rows else known


def _most(truths: Iterable[object]) -> bool:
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

    @cached_property
    def filled(self) -> dict[int, list[str]]:
        """The cells that are not empty, by column."""
        found = dict[int, list[str]]()
        for row in self.rows:
            for column in row.filled:
                found.setdefault(column, []).append(row.cells[column])
        return dict(sorted(found.items()))

    def cells(self, column: int) -> list[str]:
        return self.filled.get(column, [])

    def column(self, typed: str, key: str) -> int:
        """Finds the column that the config names under a key, by its heading or letter. Raises Refusal."""
        lettered = [n for n in range(26 * 27) if letter_of(n) == typed.upper()] if _LETTERS.fullmatch(typed) else []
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
        return _most(not isinstance(c, NotText) and re.match(r"\W*[^\W\d][^@]*$", without_bullet(c)) for c in cells)

    def has_names(self, column: int) -> bool:
        """Whether most of a column looks like names, and they are nearly all different."""
        cells = self.cells(column)
        is_varied = len(set(cells)) >= NEARLY_ALL * len(cells)
        return is_varied and _most(map(is_like_a_name, cells)) and not self.has_levels(column)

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
        return _most(map(BULLET.fullmatch, cells)) or (column == 0 and (is_count or is_sign))


class Columns(NamedTuple):
    name: tuple[int, ...] = ()  # the first name's first
    preferred: tuple[int, ...] = ()
    level: int | None = None


def _unclear(row: ListRow, cause: str, choices: Sequence[ListChoice], advice: str = "") -> Unclear:
    return Unclear(row.place, f"row {row.number} {cause}", choices, advice)


def _named_by(table: ListTable, columns: Sequence[int], level: str) -> ListChoice:
    """Offers these columns for the names, explained by the first pupil that it gives."""
    row = next((row for row in table.rows if all(map(row.cell, columns))), table.rows[0])
    parts = [split_remark(without_bullet(row.cell(column)))[0][: limits.NAME_CHARACTERS] for column in columns]
    meaning = f"the first pupil is {' '.join(parts)}" + f", called {parts[0]}" * (len(parts) > 1)
    source = table.source._replace(name=tuple(map(table.header.label, columns)), level=level)
    return ListChoice([source], meaning, f"Take the names from {table.header.on_button(columns)} ({' '.join(parts)})")


def _side_by_side(table: ListTable, lists: Sequence[Sequence[int]]) -> list[ListChoice]:
    """Offers each set of columns, and then all of them. Each takes the levels that stand just after it."""
    header, afters = table.header, [max(columns) + 1 for columns in lists]
    levels = {n: header.label(n) for n in afters if table.has_levels(n) or role_of(header.heading(n)) == LEVEL}
    otherwise = NONE if levels else table.source.level
    choices = [_named_by(table, columns, levels.get(after, otherwise)) for columns, after in zip(lists, afters)]
    sources = [choice.sources[0] for choice in choices]
    both = ListChoice(sources, "they are lists side by side", f"Read it as {len(lists)} lists side by side")
    return choices[:_MOST_COLUMNS] + [both] * (len(choices) > 1)


def _any_of(table: ListTable, columns: Sequence[int]) -> list[ListChoice]:
    """Offers two columns as one name in either order, and then each alone. Capitals suggest the family's name."""
    two = sorted(columns[:2], key=lambda column: _most(map(str.isupper, table.cells(column))))
    are_parts = len(two) == 2 and not all(_most(" " in cell for cell in table.cells(column)) for column in two)
    orders = [_named_by(table, order, table.source.level) for order in permutations(two) if are_parts]
    return orders + _side_by_side(table, [[column] for column in columns])


def _holds_headings(row: ListRow, below: ListTable) -> bool:
    """Whether a row has a heading that we know, or a word where those below have numbers or addresses."""
    over_numbers = (n for n in row.filled if below.cells(n) and not (below.has_words(n) or below.has_levels(n)))
    is_known = any(map(role_of, row.cells)) or all(is_level(row.cells[n]) for n in row.filled)
    return is_known or any(not re.search(r"[\d@]", row.cells[n]) for n in over_numbers)


def _without_headings(table: ListTable) -> tuple[int, ...]:
    """Finds the one column of names, in a list that has nothing else but numbering and levels. Raises Unclear."""

    def likeliest(table: ListTable) -> list[int]:
        wordy = [n for n in table.filled if table.has_words(n) and not (table.has_levels(n) or table.has_bullets(n))]
        return list(filter(table.has_names, wordy)) or wordy or [*table.filled]

    others = [n for n in table.filled if not table.has_bullets(n) and not table.has_levels(n)]
    if len(others) == 1:
        return (others[0],)
    first = next((row for row in table.rows if len(row.filled) > 1), table.rows[0])
    below = ListTable(table.source, Header([first]), [row for row in table.rows if row.number > first.number])
    choices = _any_of(table, likeliest(table))
    if not below.rows and len(first.filled) > 2 and all(is_like_a_name(first.cells[n]) for n in first.filled):
        cells = [first.cells[n] for n in first.filled]
        choices = [ListChoice([], "each cell is a pupil", "Take each cell for a pupil", cells), *choices[:2]]
    elif below.rows and not table.header.rows:
        headed = _any_of(below, likeliest(below))
        if _holds_headings(first, below):
            choices = headed
        else:
            for one in headed:
                meaning = f"row {first.number} holds headings, and {one.meaning}"
                choices.append(one._replace(meaning=meaning, label=f"{one.label}, with row {first.number} as headings"))
    raise _unclear(first, "has several cells, and no heading that we know says which is the name", choices)


def _by_headings(table: ListTable) -> Iterator[tuple[int, ...]]:
    """Yields each set of columns that the headings give for a name."""
    with_role = table.header.with_role
    roles = (NAME, FIRST, LAST, PREFERRED)
    whole, first, last, preferred = (list(filter(table.has_words, with_role(role))) for role in roles)
    if not (last or whole):
        last = list(filter(table.cells, with_role(PREFERRED_LAST)))
    if not first and last:  # beside a family name, Name is the first name
        first, whole = whole or preferred, []
    if not first:
        yield from ((column,) for column in whole or preferred or with_role(NAME))
        return
    repeats = {n: [squashed(row.cell(first[0])) in squashed(row.cell(n)) for row in table.rows] for n in whole}
    family = [column for column in whole if all(repeats[column])][:1] or last or whole
    for at, column in enumerate(first):
        yield (column, *with_role(PARTICLE)[at : at + 1], *family[at : at + 1])
    yield from ((first[0], column) for column in family[len(first) :])
    yield from ((column,) for column in whole if last and not _most(repeats[column]))  # another person's name


def _could_complete(table: ListTable, name: int, beside: int) -> bool:
    """Whether the column beside one headed Name could be the rest of it: under a merged heading, or an unknown one."""
    heading, cells = table.header.heading(beside), table.cells(beside)
    if not table.has_words(beside) or table.has_levels(beside) or 2 * len(cells) <= len(table.rows):
        return False
    are_single_words = all(_most(" " not in cell for cell in table.cells(column)) for column in (name, beside))
    is_unknown = len(cells) >= _FEWEST_TO_TELL and are_single_words and table.has_names(beside) and not role_of(heading)
    return is_unknown if heading else beside > name


def _found_names(table: ListTable) -> tuple[int, ...]:
    """Finds the columns of the names. Raises Unclear."""
    header, found = table.header, list(_by_headings(table))
    if not found:
        return _without_headings(table)
    if found[1:]:
        raise _unclear(header.rows[-1], "has several columns that could hold the names", _side_by_side(table, found))
    [columns] = found
    for beside in (columns[0] + 1, columns[0] - 1) if len(columns) == 1 else ():
        if role_of(header.heading(columns[0])) == NAME and _could_complete(table, columns[0], beside):
            cause = f"does not say whether {header.in_words(beside)} is part of the name"
            raise _unclear(header.rows[-1], cause, _any_of(table, [*columns, beside]))
    if others := [[n] for n in table.filled if not header.heading(n) and table.has_names(n)]:
        cause = f"has no heading for {header.in_words(others[0][0])}, which could hold more pupils"
        raise _unclear(header.rows[-1], cause, _side_by_side(table, [columns, *others]))
    return columns


def level_column(table: ListTable, names: Sequence[int]) -> int | None:
    """Takes the config's column of levels; or one headed Level, or with no header the one after the names.

    Raises Unclear or Refusal.
    """
    if typed := table.source.level:
        return None if typed == NONE else table.column(typed, "level")
    header, sure = table.header, table.header.with_role(LEVEL)
    maybe = [n for n in header.with_role(LEVEL_OR_YEAR) if not all(map(_SCHOOL_YEAR.search, table.cells(n)))]
    found = sure or maybe or [n for n in table.filled if n not in names and table.has_levels(n)]
    if not found:
        return None
    is_unheaded_pair = not header.rows and found[0] == max(names) + 1
    if len(found) == 1 and (sure or is_unheaded_pair or (maybe and any(map(is_level, table.cells(found[0]))))):
        return found[0]
    rated = [n for n in found if any(is_level(cell) or re.fullmatch(NUMBER, cell) for cell in table.cells(n))]
    usable = [n for n in found if n in rated or not table.cells(n)]
    choices = []
    for column in usable[:_MOST_COLUMNS]:
        source, meaning = (
            table.source._replace(level=header.label(column)),
            f"the mazes follow {header.in_words(column)}",
        )
        choices.append(ListChoice([source], meaning, f"Take the levels from {header.on_button([column])}"))
    choices.append(without_levels(table.source))
    cause = f"does not say whether the mazes' levels are in {' or '.join(map(header.in_words, found[:_MOST_COLUMNS]))}"
    odd = "" if usable else f"It has {quoted(table.cells(found[0])[0])}, where {_A_LEVEL}."
    raise _unclear((header.rows or table.rows[:1])[-1], cause, choices, odd)


def name_columns(table: ListTable) -> tuple[int, ...]:
    """Takes the config's columns of the names, or finds them. Raises Unclear or Refusal."""
    return tuple(table.column(typed, "name") for typed in table.source.name) or _found_names(table)


def preferred_columns(table: ListTable, name: Sequence[int]) -> tuple[int, ...]:
    """Takes the config's columns of preferred names, or finds them. Raises Refusal."""
    source, header = table.source, table.header
    if source.preferred or role_of(header.heading(name[0])) not in (NAME, FIRST):
        return tuple(table.column(typed, "preferred") for typed in source.preferred if typed != NONE)
    first, last = (header.with_role(role)[:1] for role in (PREFERRED, PREFERRED_LAST))
    return (*(first or name[:1]), *last) if first or last else ()
