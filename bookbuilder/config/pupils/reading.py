"""The pupils in a class list's file, with an account of how it was read."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Place, Problem, Refusal
from bookbuilder.base.words import quoted, squashed, suggestion
from bookbuilder.catalog import language_codes
from bookbuilder.config.pupils import doubts
from bookbuilder.config.pupils.account import ClassList, passed_in_words
from bookbuilder.config.pupils.columns import Columns, columns_of
from bookbuilder.config.pupils.headings import Header, header_of, strength
from bookbuilder.config.pupils.levels import is_level
from bookbuilder.config.pupils.names import (
    Listed,
    is_several,
    listed,
    without_bullet,
)
from bookbuilder.config.pupils.opening import opened
from bookbuilder.config.pupils.rows import ListRow, NotText
from bookbuilder.config.pupils.source import NONE, ListChoice, Source, Unclear, runs
from bookbuilder.config.pupils.table import MOST_SUGGESTED, ListTable
from bookbuilder.config.reading.reader import AS_UTF_8

MOST_SHOWN = 10  # rows or names in one message
_ABOVE, _NAMELESS = "above the headings", "no name"
# What a letter becomes when it is saved in a code page that lacks it, or is read in the wrong one.
_GARBLED = re.compile(
    r"[?\ufffd\x80-\xa9\xac-\xb3\xb5\xb6\xb8\xb9\xbc-\xbf×÷‚…†‡‰€™ƒˆ˜]|[À-ÿ]{4}|Ã[ª«´º»]|[a-z][ŽŠŒŸ]|‘$"
)


def _why_no_pupil(row: ListRow, source: Source, header: Header) -> str:
    """What can be told before the columns are known; "" if it may be a pupil."""
    if row.number in source.keep:
        return ""
    if row.number in source.skip:
        return "under skip"
    if row.is_hidden:
        return "hidden in the workbook"
    if header.rows and row.number < header.rows[0].number:
        return _ABOVE
    if header.is_repeated_in(row):
        return "the headings again"
    return "a total or a stamp" * doubts.is_total_or_stamp(row)


def _not_asked_for(table: ListTable) -> Iterator[tuple[ListRow, str]]:
    """The rows that `only` leaves out."""
    for typed, values in table.source.only:
        column, wanted = table.column(typed, "only"), set(map(squashed, values))
        if missing := [value for value in values if squashed(value) not in map(squashed, table.cells(column))]:
            cause = f"no row of {table.source.file} has {quoted(missing[0])} under {table.header.label(column)}"
            raise Refusal(
                cause, suggestion(missing[0], [*dict.fromkeys(table.cells(column))][:MOST_SUGGESTED]), ("only",)
            )
        reason = f"{table.header.label(column)} is not {' or '.join(values)}"
        yield from ((row, reason) for row in table.rows if squashed(row.shown(column)) not in wanted)


def _others(table: ListTable, columns: Columns) -> Iterator[tuple[ListRow, str]]:
    """The rows with no name, and those whose role is an adult's."""
    role = doubts.role_column(table.rows, columns)
    is_chosen = any(table.column(typed, "only") == role for typed, _ in table.source.only)
    for row in table.rows:
        if not doubts.name_in(row, columns):
            yield row, _NAMELESS
        elif doubts.is_adult(row.cell(role)) and not is_chosen:
            yield row, f"the role is {row.cell(role)}"


def _check_doubts(
    found: Sequence[tuple[ListRow, str]], source: Source, header: Header, columns: Columns, nameless: set[int]
) -> None:
    if not found:
        return
    numbers, (first, why) = {row.number for row, _ in found}, found[0]
    if found[1:]:
        each = "".join(f"\n    row {row.number}, {quoted(row.place.text)}: {why}" for row, why in found[:MOST_SHOWN])
        place = Place(first.place.file, first.number)
        cause = f"rows {', '.join(runs(numbers))} may not be pupils:{each}"
    else:
        place, cause = first.place, f"row {first.number} may not be a pupil: {why}"
    choices = [ListChoice([source.skipping(numbers)], "left out")]
    if numbers - nameless:
        kept = source.keeping(numbers).skipping(nameless)
        choices.append(ListChoice([kept], "taken for pupils" if found[1:] else "taken for a pupil"))
    if header.rows and first.number < (own := header.rows[0]).number and strength(own) == 1:
        choices.append(ListChoice([source.keeping({own.number})], f"row {own.number} is a pupil too"))
    advice = "If only some are pupils, put those under keep and the rest under skip. " * (len(found) > 1)
    if nameless or any(is_several(row.cell(column)) for row, _ in found for column in columns.name):
        advice += "To add names of your own, list them after the file: pupils: [{file: ..., skip: ...}, Ava, Ben]"
    raise Unclear(place, cause, choices, advice)


def _other_languages(name: str, source: Source, code_page: str) -> Iterator[ListChoice]:
    """The choice of each language whose code page makes a garbled name letters of one script."""
    for language in ("pl", "tr", "lt", "ru", "el", "he", "ar", "en") if code_page else ():
        again = name.encode(code_page, "replace").decode(language_codes.code_page(language), "replace")
        scripts = {unicodedata.name(letter).split()[0] for letter in again if letter.isalpha()}
        if len(scripts) == 1 and not _GARBLED.search(again):
            meaning = f"it was saved in {language_codes.name_of(language)}, and says {again}"
            yield ListChoice([source._replace(language=language)], meaning)


def _pupil(row: ListRow, columns: Columns, source: Source, code_page: str) -> Listed:
    """Raises Unclear, for a name or a level that cannot be used."""
    parts, preferred = ([row.cell(column) for column in some] for some in (columns.name, columns.preferred))
    level = row.shown(columns.level)
    try:
        if odd := next((cell for cell in (*parts, *preferred, level) if isinstance(cell, NotText)), None):
            raise Refusal(f"it has {odd} in place of a name or level", "Type it in as text, and save the workbook.")
        pupil = listed(row.place, [*map(without_bullet, parts)], level, preferred)
    except Refusal as refusal:
        skipped = ListChoice([source.skipping({row.number})], "left out")
        without = ListChoice([source._replace(level=NONE)], "each chapter's difficulty holds for all")
        is_the_level = level and (isinstance(level, NotText) or not (is_level(level) or level.isdecimal()))
        choices = [without, skipped] if is_the_level else [skipped]
        raise Unclear(row.place, f"row {row.number}: {refusal.cause}", choices, refusal.remedy) from None
    if _GARBLED.search(pupil.name) and row.number not in source.keep:
        cause = f"row {row.number} has {quoted(pupil.name)}, in which letters seem to be lost or misread"
        choices = [*_other_languages(pupil.name, source, code_page)]
        advice = "" if choices else f"It is best to save the list again, in a form that keeps every letter. {AS_UTF_8}"
        raise Unclear(
            row.place, cause, [*choices, ListChoice([source.keeping({row.number})], "printed as it is")], advice
        )
    return pupil


@lru_cache(maxsize=4)  # each volume and variant asks again
def read_list(data: bytes, file: str, source: Source, language: str) -> ClassList:
    """Raises Unclear or BadInput; or a Refusal, of a key of the long form."""
    rows, sheet, is_unicode = opened(data, file, source, language)
    header, passed = header_of(rows, source), dict[int, tuple[ListRow, str]]()
    empty = {*range(1, rows[-1].number if rows else 0)} - {row.number for row in rows}
    rows = [row for row in rows if row not in header.rows]

    def without(others: Iterator[tuple[ListRow, str]]) -> ListTable:
        for row, reason in others:
            if reason and row.number not in source.keep:
                passed.setdefault(row.number, (row, reason))
        left = [row for row in rows if row.number not in passed]
        if not left:
            remedy = " ".join(passed_in_words(list(passed.values()))) or "Put in one for each pupil."
            raise BadInput(Problem(Place(file), "this class list has no names", remedy))
        return ListTable(source, header, left)

    table = without((row, _why_no_pupil(row, source, header)) for row in rows)
    table = without(_not_asked_for(table))
    columns = columns_of(table)
    table = without(_others(table, columns))
    if len(table.rows) > limits.PUPILS:
        cause = f"{len(table.rows):,} pupils are over the limit of {limits.PUPILS:,}"
        raise BadInput(Problem(Place(file), cause, "Choose one class, as in pupils: {file: ..., only: {Class: 3B}}"))
    above, nameless = ([row for row, why in passed.values() if why == one] for one in (_ABOVE, _NAMELESS))
    nameless = doubts.lacking_only_a_name(nameless, table.rows, columns)
    found = doubts.doubtful(table.rows, above, columns, header, empty) + [(row, "it has no name") for row in nameless]
    found = sorted((doubt for doubt in found if doubt[0].number not in source.keep), key=lambda doubt: doubt[0].number)
    _check_doubts(found, source, header, columns, {row.number for row in nameless})

    return ClassList(
        f"{file}, sheet {quoted(sheet)}" if sheet else file,
        [_pupil(row, columns, source, "" if is_unicode else language_codes.code_page(language)) for row in table.rows],
        [header.in_words(column) for column in columns.name],
        [header.in_words(column) for column in columns.preferred if column not in columns.name],
        "" if columns.level is None else header.in_words(columns.level),
        [passed[number] for number in sorted(passed)],
        is_unicode,
    )
