"""Turns what a teacher types or pastes into items for `pupils`. It is read as a class list's file would be."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from bookbuilder.base import limits
from bookbuilder.base.errors import Place, Refusal
from bookbuilder.base.words import quoted
from bookbuilder.config.pupils import names
from bookbuilder.config.pupils.class_book import names_a_file, typed_pupil
from bookbuilder.config.pupils.class_list import ListReading
from bookbuilder.config.pupils.doubts import is_no_name
from bookbuilder.config.pupils.groups import label_for
from bookbuilder.config.pupils.headers import has_word
from bookbuilder.config.pupils.rows import ListRow
from bookbuilder.config.pupils.source import Source, Unclear
from bookbuilder.config.pupils.table import ListTable, is_like_a_name, mostly
from bookbuilder.config.tree import Node

_PASTED = Source("pasted.txt")
_A_LINE_EACH = "Put each pupil on a line of their own."
_ONLY_NAMES = (
    "Paste only the names, or add a first line that heads the columns, such as First name, Last name and Level."
)
_OUTSIDE_BRACKETS = r"(?![^(\[]{0,200}[)\]])"
_BETWEEN_NAMES = re.compile(rf"(?:[,;\t&、，،]|\band ){_OUTSIDE_BRACKETS}")
_FULL_STOP = re.compile(r"(?<=\w\w)(?<![JS]r)\.$")  # not that of Jr. or of an initial
_MOST_LINES = 2 * limits.PUPILS  # which leaves room for titles and totals
_LONGEST_LINE = 20 * limits.PUPILS  # characters
_FEWEST_IN_A_RUN = 3  # names on a line, before it cannot be the parts of one name


def _read(text: str, source: Source = _PASTED) -> ListReading:
    return ListReading(text.encode("utf-8-sig", "replace"), source.file, source, "en")


def _bare(typed: str) -> str:
    return names.split_remark(names.without_bullet(typed.strip()))[0]


def _pupils_on(line: str) -> list[str]:
    """Cuts a line that runs on from pupil to pupil. A level or a Jr. stays with the name before it."""
    parts = re.split(f";{_OUTSIDE_BRACKETS}", line := _FULL_STOP.sub("", line.strip()))
    if not (parts[1:] and all(names.after_the_comma(_bare(part)) for part in parts if part.strip())):
        parts = _BETWEEN_NAMES.split(line)
    found = list[str]()
    for part in filter(None, map(str.strip, parts)):
        if found and (names.is_meant_as_level(part) or not names.has_comma(f", {part}")):
            found[-1] += f", {part}"
        else:
            found.append(part)
    return found


def _one_to_a_line(lines: list[str]) -> list[str] | None:
    """Returns each pupil of a text that has no headings as a line; or None, if the text is a table."""
    runs = [_pupils_on(line) for line in lines if line.strip()]
    each, longest = [typed for run in runs for typed in run], max(map(len, runs))
    is_table = any("\t" in line for line in lines)
    if runs[1:] or is_table:
        are_names = longest >= _FEWEST_IN_A_RUN and all(is_like_a_name(_bare(typed).title()) for typed in each)
        is_run = are_names and not (runs[1:] and (is_table or len(set(each)) < len(each)))  # columns repeat themselves
    else:
        is_run = not any(typed[0].isdecimal() for typed in map(names.without_bullet, each) if typed)
    if is_run:
        return each
    is_table = is_table or any(re.search(r";|,\S|, \d", _bare(line)) for line in lines)
    return None if is_table else lines


def _with_names_found(text: str, reading: ListReading) -> ListReading:
    """Takes the one column that looks like names, or the two that look like parts of them. Raises Refusal."""
    if not isinstance(stop := reading.stops.get("name"), Unclear):
        return reading
    header, sources = reading.likely_header, stop.choices[0].sources
    table = ListTable(_PASTED, header, [row for row in reading.rows if row not in header.rows])
    chosen = _read(text, sources[0]) if sources else reading
    name = chosen.columns.name
    has_others = any(table.has_names(column) for column in table.filled if column not in name)
    is_whole_already = name[1:] and all(" " in cell for cell in table.cells(name[0]))
    if not name or has_others or is_whole_already or not all(map(table.has_words, name)):
        raise Refusal("it is not clear which column has the pupils' names", _ONLY_NAMES)
    after = table.cells(max(name) + 1)
    if not header.rows and chosen.columns.level is None and after and all(map(names.is_difficulty, after)):
        raise Refusal("it is not clear whether the numbers after the names are levels", _ONLY_NAMES)
    return chosen


def _with_levels_found(text: str, reading: ListReading) -> ListReading:
    """Takes the one column of levels, unless it has a heading that may mean something else. Raises Refusal."""
    if not isinstance(stop := reading.stops.get("level"), Unclear):
        return reading
    *columns, without = stop.choices
    if columns[1:] or (columns and reading.header.rows):
        raise Refusal("it is not clear which column, if any, has the levels of the mazes", _ONLY_NAMES)
    return _read(text, [*columns, without][0].sources[0])


def _doubts(reading: ListReading) -> Iterator[tuple[ListRow, str]]:
    """Yields the rows that need a word. In a plain list, a name is wanted even if it is unlike the others."""
    is_plain = len(reading.header.headings) <= 1 and not reading.source.name
    bulleted = [row.number for row in reading.rows if names.BULLET.match(row.place.text)]
    for row in reading.rows:
        if doubt := reading.doubts.get(row.number):
            pupil = reading.pupils.get(row.number)
            is_name = pupil and not (
                is_no_name(pupil.name) or names.is_several(pupil.name) or pupil.remark == "teacher"
            )
            is_title = bulleted[1:] and row.number < bulleted[0]
            if is_title or not (is_plain and is_name):
                yield row, doubt


def _check_commas(pupils: list[names.ListedPupil]) -> None:
    """Refuses a comma that could as well part two pupils as a last name from a first."""
    turned = [pupil.name for pupil in pupils if names.has_comma(pupil.name)]
    are_whole = all(" " in half.strip() for name in turned for half in name.split(",", 1))
    if turned and (are_whole or 2 * len(turned) <= len(pupils)):
        raise Refusal(f"{quoted(turned[0])} could be one pupil or two", f"{_A_LINE_EACH} Write the first name first.")


def _groups(reading: ListReading, labels: Sequence[str]) -> dict[int, str]:
    """Returns each row's group, from a column that has the book's labels, or whose heading says that it has groups."""
    rows, header = [row for row in reading.rows if row.number in reading.pupils], reading.header
    others = sorted({column for row in rows for column in row.filled} - {*reading.columns.name})
    known = (n for n in others if mostly(label_for(row.cell(n), labels, header.heading(n)) for row in rows))
    likely = (n for n in reading.likely_groups if not header.rows or has_word("group", header.heading(n)))
    if (column := next(chain(known, likely), None)) is None:
        return {}
    return {row.number: label_for(row.cell(column), labels, header.heading(column)) or row.cell(column) for row in rows}


def _item(pupil: names.ListedPupil, group: str) -> str | dict[str, str]:
    """Returns the plainest item that a config reads as this pupil. Raises Refusal."""
    name, level, place = str(pupil.name), str(pupil.level), Place(_PASTED.file)
    keys = {key: value for key, value in {"name": name, "level": level, "group": group}.items() if value}
    nodes = Node(name, place), Node({key: Node(value, place) for key, value in keys.items()}, place)
    for node in nodes[bool(group) :]:
        with suppress(Refusal):
            if not names_a_file(node) and (found := typed_pupil(node)).name == name and found.level == level:
                return name if node is nodes[0] else keys
    raise Refusal(f"{quoted(name)} would not be printed as it is", "Write only the name.")


def pasted_pupils(text: str, labels: Sequence[str] = ()) -> list[str | dict[str, str]]:
    """Returns the pupils in a text, each as a name or with a level and a group. Raises Refusal.

    `labels` are those of the book's groups.
    """
    too_many = Refusal(f"this is over the limit of {limits.PUPILS:,} pupils", "Paste one class at a time.")
    if not (filled := [line for line in text.splitlines() if line.strip()]):
        return []
    if len(text) > limits.CLASS_LIST_BYTES or len(filled) > _MOST_LINES or max(map(len, filled)) > _LONGEST_LINE:
        raise Refusal("this is too much text for one class", too_many.remedy)
    reading = _read(text)
    if len(reading.header.headings) <= 1 and (lines := _one_to_a_line(text.splitlines())):
        reading = _read(text := "".join(f"{line}\t\n" for line in lines))  # with a tab, no comma cuts a line
    reading = _with_levels_found(text, _with_names_found(text, reading))
    for row, doubt in _doubts(reading):
        what = "may not be a pupil" if row.number in reading.pupils else "cannot be used"
        raise Refusal(f"{quoted(row.place.text)} {what}: {doubt}", "Correct that line, or take it out.")
    if len(reading.rows) - len(reading.passed) - len(reading.header.rows) > limits.PUPILS:
        raise too_many
    if not reading.pupils:
        raise Refusal("no names can be read in this", f"{_A_LINE_EACH} Leave out any quotation marks.")
    _check_commas([*reading.pupils.values()])
    groups = _groups(reading, labels)
    return [_item(pupil, groups.get(number, "")) for number, pupil in reading.pupils.items()]
