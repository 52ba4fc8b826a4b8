"""Shows a config's class lists as tables, and writes what is chosen in a table into the config's text."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Key, Refusal
from bookbuilder.base.words import quoted
from bookbuilder.config.editing import applied, set_value, unset, value_at
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.keys.languages import language_of
from bookbuilder.config.pupils.class_book import list_bytes, names_a_file
from bookbuilder.config.pupils.class_list import SKIPPED, ListReading
from bookbuilder.config.pupils.groups import distinct, label_for, labels_of
from bookbuilder.config.pupils.headers import letter_of
from bookbuilder.config.pupils.pasted import pasted_pupils
from bookbuilder.config.pupils.rows import ListRow
from bookbuilder.config.pupils.source import NONE, Source, TypedSource, source_of
from bookbuilder.config.reader import read
from bookbuilder.config.tree import Node, members

__all__ = [
    "ShownList",
    "ShownRow",
    "pasted_pupils",
    "shown_lists",
    "with_columns",
    "with_group",
    "with_groups_from",
    "with_level",
    "with_row",
    "with_sheet",
]
_GROUPS = ("groups",)
_CHANGED = "The list may have been changed. Look at it again."


class ShownRow(NamedTuple):
    number: int
    cells: list[str]
    is_pupil: bool
    name: str  # whole, as the name line has it
    level: str
    reason: str  # why it is passed over, or what is doubted
    is_doubted: bool  # whether the build stops for it
    group: str = ""


class ShownList(NamedTuple):
    key: Key  # where its source is typed
    file: str
    sheets: list[str]
    sheet: str  # the one that is shown: while that is unclear, the likeliest
    headings: list[str]  # for each column, its heading or else its letter
    name: list[int]  # empty while that is unclear
    level: int | None
    group: int | None
    likely_groups: list[tuple[int, list[str]]]  # unused columns that look like groups, each with its labels
    rows: list[ShownRow]  # all but those of the headings


class _NamedList(NamedTuple):
    """A class list that a config names, with all that is needed to read it in another way."""

    typed: TypedSource
    data: bytes
    language: str
    labels: tuple[str, ...]  # of the config's groups

    def reading(self, source: Source) -> ListReading:
        return ListReading(self.data, source.file, source, source.language or self.language, self.labels)

    def as_shown(self) -> tuple[Source, ListReading]:
        """Returns the source that a choice in its table starts from, which has the sheet shown, and its reading."""
        source, reading = self.typed.source, self.reading(self.typed.source)
        return source._replace(sheet=reading.sheet) if "sheet" in reading.stops else source, reading

    def written(self, text: str, source: Source) -> str:
        return applied(text, self.typed.edits([source]))


def _sound_source(typed: object) -> Source:
    """Parses a source, less any keys that have a slip in them. Raises Refusal, if it names no class list."""
    try:
        return source_of(typed)
    except Refusal as refusal:
        slips = {one.key[0] for one in refusal.all if one.key}
        if not slips or not isinstance(typed, dict):
            raise
        return _sound_source({key: value for key, value in typed.items() if key not in slips})


def _books(text: str) -> list[tuple[Node, int]]:
    """Returns the tree and the number of each volume and variant, as far as they can be told."""
    books = []
    with suppress(BadInput):
        tree, _ = read(text, "config")
        books = [(tree, 1)]
        books = [(own, volume or 1) for _, own, volume, *_ in members("", tree)]
    return books


def _named_lists(text: str, folder: Path) -> Iterator[_NamedList]:
    """Yields the class lists whose files can be opened. One that volumes share is as the first of them has it."""
    seen = set[Key]()
    for tree, volume in _books(text):
        pupils = tree.get("pupils") or Node(None, tree.place)
        for node in pupils.value if isinstance(pupils.value, list) else [pupils]:
            if names_a_file(node) and node.key not in seen:
                seen.add(node.key)
                with suppress(Refusal, OSError):
                    source = _sound_source(node.plain(volume))
                    data = list_bytes(source, Assets(folder))
                    yield _NamedList(TypedSource(source, node, pupils), data, language_of(tree), labels_of(tree))


def _named_at(text: str, folder: Path, key: Key) -> _NamedList:
    for named in _named_lists(text, folder):
        if named.typed.node.key == tuple(key):
            return named
    raise Refusal("there is no class list here that can be opened", "Add the list again.", tuple(key))


def _shown_row(row: ListRow, reading: ListReading, width: int) -> ShownRow:
    pupil, doubt = reading.pupils.get(row.number), reading.doubts.get(row.number, "")
    _, passed = reading.passed.get(row.number, (row, ""))
    name, level, group = map(str, (pupil.name, pupil.level, pupil.group)) if pupil else ("", "", "")
    reason = doubt or ("left out" if passed == SKIPPED else passed)
    cells = [str(row.shown(column)) for column in range(width)]
    return ShownRow(row.number, cells, not passed, name, level, reason, bool(doubt), group)


def _shown(key: Key, reading: ListReading) -> ShownList:
    header, (name, _, level, group) = reading.likely_header, reading.columns
    # One stray cell far to the right must not make every row that long.
    width = min(max(row.filled[-1] for row in reading.rows) + 1, limits.CLASS_LIST_CELLS // len(reading.rows))
    width = max(width, *(column + 1 for column in (*name, level or 0, group or 0)))
    headings = [str(header.heading(column)) or letter_of(column) for column in range(width)]
    rows = [_shown_row(row, reading, width) for row in reading.rows if row not in header.rows]
    likely = [(column, [*labels]) for column, labels in reading.likely_groups.items() if column < width]
    file, sheets, sheet = str(reading.file), reading.sheets, reading.sheet
    return ShownList(key, file, sheets, sheet, headings, [*name], level, group, likely, rows)


def shown_lists(text: str, folder: Path) -> list[ShownList]:
    """Returns a table for each class list that a config's text names, whatever its problems, if the file has rows."""
    readings = {named.typed.node.key: named.reading(named.typed.source) for named in _named_lists(text, folder)}
    return [_shown(key, reading) for key, reading in readings.items() if reading.rows]


def with_columns(text: str, folder: Path, key: Key, name: list[int], level: int | None) -> str:
    """Takes a list's names and levels from these columns. With none for the names, the headings decide.

    Raises Refusal.
    """
    named = _named_at(text, folder, key)
    source, reading = named.as_shown()
    header, chosen = reading.likely_header, [*name, *([] if level is None else [level])]
    filled = {column for row in reading.rows for column in row.filled}
    if not filled.issuperset(chosen):
        raise Refusal("this column has nothing in it", "Choose another.", key)
    if len(set(chosen)) < len(chosen):
        raise Refusal("one column is chosen twice", "Take the names and the levels from different columns.", key)
    # A key that is right already stays. A heading is better than a letter, since it outlasts a change of the file.
    names = [source.name, tuple(map(header.label, name)), tuple(map(letter_of, name))] if name else [()]
    levels = [source.level, NONE] if level is None else [source.level, header.label(level), letter_of(level)]
    tried = (named.reading(source._replace(name=a, level=b)) for a, b in dict.fromkeys(product(names, levels)))
    fitting = [one for one in tried if (not name or [*one.columns.name] == name) and one.columns.level == level]
    if not (fitting := [one for one in fitting if "level" not in one.stops]):
        raise Refusal("no pupil has anything in this column", "Choose another, or tick more rows.", key)
    best = min(fitting, key=lambda one: one.likely_header != header)
    # Headings that we do not know are told from pupils only while the source names one of them.
    unknown = {row.number for row in header.rows if row not in best.likely_header.rows}
    return named.written(text, best.source.skipping(unknown))


def with_sheet(text: str, folder: Path, key: Key, sheet: str) -> str:
    """Reads a workbook from this sheet. The rows chosen on another are forgotten, and the columns that it lacks.

    Raises Refusal.
    """
    named = _named_at(text, folder, key)
    source, reading = named.as_shown()
    if sheet not in reading.sheets:
        raise Refusal(f"{source.file} has no sheet {quoted(sheet)}", _CHANGED, key)
    if sheet != reading.sheet:
        source = source._replace(sheet=sheet, skip=frozenset(), keep=frozenset(), levels=(), groups=())
        while unfit := [step for step, stop in named.reading(source).stops.items() if isinstance(stop, Refusal)]:
            source = source._replace(**{step: Source._field_defaults[step] for step in unfit})
    return named.written(text, source)


def with_row(text: str, folder: Path, key: Key, number: int, is_pupil: bool) -> str:
    """Takes a row for a pupil or leaves it out, and lists it only if it would not be read so anyway. Raises Refusal."""
    named = _named_at(text, folder, key)
    source, reading = named.as_shown()
    if not any(row.number == number for row in reading.rows if row not in reading.header.rows):
        raise Refusal(f"{source.file} has no row {number}", _CHANGED, key)
    unlisted = named.reading(source._replace(skip=source.skip - {number}, keep=source.keep - {number}))
    is_heading = any(row.number == number for row in unlisted.header.rows)
    if not is_heading and number not in unlisted.doubts and (number not in unlisted.passed) == is_pupil:
        return named.written(text, unlisted.source)
    if not is_pupil:
        return named.written(text, source.skipping({number}))
    kept = named.reading(source.keeping({number}))
    if kept.has_no_name(number):
        raise Refusal(f"row {number} has no name", "Choose the column that has it, or type the name in.", key)
    is_no_help = number in kept.doubts and not is_heading and kept.doubts[number] == unlisted.doubts.get(number)
    return named.written(text, unlisted.source if is_no_help else kept.source)


def with_level(text: str, folder: Path, key: Key, number: int, level: str) -> str:
    """Gives the pupil of a row a level, or with "" the one that the file has. Raises Refusal."""
    named = _named_at(text, folder, key)
    source, _ = named.as_shown()
    levels = dict(source.levels) | {number: level}
    return named.written(text, source._replace(levels=tuple(sorted(pair for pair in levels.items() if pair[1]))))


def with_group(text: str, folder: Path, key: Key, number: int, label: str) -> str:
    """Puts the pupil of a row in a group, or with "" in the one that the file has. Raises Refusal."""
    named = _named_at(text, folder, key)
    source, _ = named.as_shown()
    others = source._replace(groups=tuple(pair for pair in source.groups if pair[0] != number))
    pupil = named.reading(others).pupils.get(number)
    if not label or (pupil and pupil.group == label):
        return named.written(text, others)
    return named.written(text, others._replace(groups=tuple(sorted([*others.groups, (number, label)]))))


def with_groups_from(text: str, folder: Path, key: Key, column: int | None) -> str:
    """Takes the groups from a column, or from none. Those that the book had keep their keys. Raises Refusal."""
    named = _named_at(text, folder, key)
    source, reading = named.as_shown()
    if column is None:
        return unset(named.written(text, source._replace(group=NONE, groups=())), _GROUPS)
    if column in reading.columns.name:
        raise Refusal("this column has the names", "Choose another for the groups.", key)
    header = reading.likely_header
    source = source._replace(group=header.label(column) if reading.header.rows else letter_of(column), groups=())
    found = named.reading(source)
    rows = (row for row in found.rows if row.number not in found.passed and row not in header.rows)
    cells = (row.shown(column) for row in rows)
    if not (labels := distinct(label_for(cell, named.labels, header.heading(column)) or cell for cell in cells)):
        raise Refusal("no pupil has anything in this column", "Choose another, or tick more rows.", key)
    had = value_at(text, _GROUPS)
    had = had if isinstance(had, dict) else {}
    # Another list of the class may have the groups that this one lacks.
    kept = had if named.typed.node is not named.typed.pupils else {}
    return set_value(named.written(text, source), _GROUPS, kept | {label: had.get(label) or {} for label in labels})
