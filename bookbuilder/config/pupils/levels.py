"""Pupils' levels: the column that holds them under some other heading, and the nearest that a chapter can have."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from bookbuilder.base.errors import Refusal
from bookbuilder.base.words import quoted, squashed
from bookbuilder.config.keys import values
from bookbuilder.config.pupils.rows import ListRow
from bookbuilder.puzzles.rating import LEVEL_NAMES

Climb = tuple[float, float]

_FOR_NO_LEVELS = "For no levels, add an empty column headed Level."


def is_level(text: str) -> bool:
    """By its name: a number could as well be an age."""
    if not squashed(text).startswith(LEVEL_NAMES):  # a refusal is slow to word, and a list has many cells
        return False
    with suppress(Refusal):
        return bool(values.difficulty(text)) and not re.search(r"\d", text)
    return False


def _heading(header: ListRow, column: int) -> str:
    return quoted(header.cell(column)) if header.cell(column) else f"column {column + 1}"


def _check_not_nearly_levels(header: ListRow, rows: Sequence[ListRow], column: int) -> None:
    """One slip must not cost a class its levels. Medium among Small and Large is no sign of them."""
    filled = [row for row in rows if row.cell(column)]
    levels = [squashed(row.cell(column)) for row in filled if is_level(row.cell(column))]
    if len(set(levels)) > 1 and 2 * len(levels) > len(filled):
        odd = next(row for row in filled if not is_level(row.cell(column)))
        cause = f"has {quoted(odd.cell(column))} under {_heading(header, column)}, where most rows have a level"
        raise odd.refused(cause, f"Write one of: {', '.join(LEVEL_NAMES)}. {_FOR_NO_LEVELS}")


def level_column(header: ListRow, rows: Sequence[ListRow], names: Collection[int | None]) -> int | None:
    """Where none is headed Level: the one that holds nothing but levels. `names` are the columns of those."""
    rows = [row for row in rows if any(map(row.cell, names))]
    others = sorted({column for row in rows for column in row.filled if column not in names})
    found = [column for column in others if all(is_level(row.cell(column)) for row in rows if row.cell(column))]
    if found[1:]:
        both = " and ".join(_heading(header, column) for column in found[:2])
        remedy = f"Head the one that is for the mazes Level. {_FOR_NO_LEVELS}"
        raise header.refused(f"has two columns that could be the level: {both}", remedy)
    if found:
        return found[0]
    for column in others:
        _check_not_nearly_levels(header, rows, column)
    return None


def nearest_climb(wanted: Climb, chapters_own: Sequence[float], suits: Callable[[Climb], bool]) -> Climb:
    """Each end goes to the nearest named level that suits, or to the chapter's own. If none does, it stays."""

    def nearest(end: float) -> float:
        levels = {end, *chapters_own, *map(float, range(len(LEVEL_NAMES)))}
        by_nearness = sorted(levels, key=lambda level: (abs(level - end), level))
        return next((level for level in by_nearness if suits((level, level))), end)

    if suits(wanted):
        return wanted
    moved = {end: nearest(end) for end in set(wanted)}
    return moved[wanted[0]], moved[wanted[1]]


def in_words(climb: Climb) -> str:
    """As `difficulty` takes it."""
    ends = dict.fromkeys(climb)
    return " to ".join(LEVEL_NAMES[int(end)] if end.is_integer() else str(end) for end in ends)
