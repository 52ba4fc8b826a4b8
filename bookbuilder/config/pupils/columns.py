"""Finds a class list's columns of names and levels. Where that is unclear, the config must say."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from bookbuilder.base import limits
from bookbuilder.base.words import NUMBER, quoted, squashed
from bookbuilder.config.pupils.headers import (
    FIRST,
    LAST,
    LEVEL,
    LEVEL_OR_YEAR,
    NAME,
    PARTICLE,
    PREFERRED,
    PREFERRED_LAST,
    Header,
    role_of,
)
from bookbuilder.config.pupils.names import is_level, split_remark, without_bullet
from bookbuilder.config.pupils.rows import ListRow
from bookbuilder.config.pupils.source import NONE, ListChoice, Unclear, without_levels
from bookbuilder.config.pupils.table import ListTable, is_like_a_name, mostly

_MOST_COLUMNS = 4  # that are offered
_FEWEST_TO_TELL = 3  # rows, before a column of words that all differ is taken for names
_SCHOOL_YEAR = re.compile(r"^[A-Z]{1,3}$|\d.*[^\W\d]|[^\W\d].*\d")  # CP, 3B, CE1
_A_LEVEL = "a level is a number or a word such as easy"


class Columns(NamedTuple):
    name: tuple[int, ...] = ()  # the first name's first
    preferred: tuple[int, ...] = ()
    level: int | None = None
    group: int | None = None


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
    two = sorted(columns[:2], key=lambda column: mostly(map(str.isupper, table.cells(column))))
    are_parts = len(two) == 2 and not all(mostly(" " in cell for cell in table.cells(column)) for column in two)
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
    yield from ((column,) for column in whole if last and not mostly(repeats[column]))  # another person's name


def _could_complete(table: ListTable, name: int, beside: int) -> bool:
    """Whether the column beside one headed Name could be the rest of it: under a merged heading, or an unknown one."""
    heading, cells = table.header.heading(beside), table.cells(beside)
    if not table.has_words(beside) or table.has_levels(beside) or 2 * len(cells) <= len(table.rows):
        return False
    are_single_words = all(mostly(" " not in cell for cell in table.cells(column)) for column in (name, beside))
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
    header = table.header
    sure, maybe = ([n for n in header.with_role(role) if n != table.group] for role in (LEVEL, LEVEL_OR_YEAR))
    maybe = [n for n in maybe if not all(map(_SCHOOL_YEAR.search, table.cells(n)))]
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
