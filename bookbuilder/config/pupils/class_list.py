"""Who is in the class, from the config's own list or from a file as a school has it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.errors import BadInput, Place, Problem, Refusal
from bookbuilder.config.keys import values
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.pupils.headings import Header, header_of
from bookbuilder.config.pupils.levels import is_level, level_column
from bookbuilder.config.pupils.remarks import check_no_remarks, is_no_pupil, is_remark
from bookbuilder.config.pupils.rows import SMALLER, ListRow, NotText, decoded, text_rows, workbook_rows
from bookbuilder.config.reading.tree import Node

_ENDINGS = (".xlsx", ".csv", ".txt", ".tsv")
_FORMS = "Write pupils: [Ava, Ben], or name a .xlsx, .csv or .txt file."
_ADD_HEADER = "Put a row above the names that heads their column Name, and any column of levels Level."
_MOST_TITLES = 3  # rows above a header of one cell; more are likelier to be names
_MOST_PROBLEMS = 10
_LAST_FIRST = re.compile(r"([^,;\d]+), (?!(?i:jr|sr|ii|iii|iv)\b)([^,;\d]+)")
_BULLET = re.compile(r"(?:\d{1,3}[.)] ?|[-*•–] )(?=\S)")


class Listed(NamedTuple):
    place: Place
    name: str  # whole
    first_name: str  # or the whole, where the list does not tell them apart
    level: str


def _checked(place: Place, name: str, first_name: str, level: str) -> Listed:
    row = f"row {place.line}: " * place.file.lower().endswith(_ENDINGS)
    try:
        name, first_name = (" ".join(words.text(part).split()) for part in (name, first_name))
    except Refusal as refusal:
        raise BadInput(Problem(place, row + refusal.cause, "Type the name again.")) from None
    if not name:
        raise BadInput(Problem(place, f"{row}this pupil has no name", "Put the name in, or take the pupil out."))
    if len(name) > limits.NAME_CHARACTERS:
        cause = f"{row}{words.quoted(name)} is over the limit of {limits.NAME_CHARACTERS} characters in a name"
        raise BadInput(Problem(place, cause, "Shorten it; or remove it, if it is not a name."))
    try:
        if level:
            values.difficulty(level)
    except Refusal as refusal:
        remedy = f"{refusal.remedy} With no level, a pupil gets the chapter's difficulty."
        raise BadInput(Problem(place, f"{row}the level of {name}: {refusal.cause}", remedy)) from None
    return Listed(place, name, first_name, level)


def _all(place: Place, pupils: Sequence[Callable[[], Listed]]) -> tuple[Listed, ...]:
    """With the problems of several at once."""
    if not pupils:
        raise BadInput(Problem(place, "this class list has no names", "Put in one for each pupil."))
    if len(pupils) > limits.PUPILS:
        cause = f"{len(pupils):,} pupils are over the limit of {limits.PUPILS:,}"
        raise BadInput(Problem(place, cause, "Make a list for each class."))
    found, problems = [], list[Problem]()
    for pupil in pupils:
        try:
            found.append(pupil())
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems[:_MOST_PROBLEMS])
    return _with_first_names(found)


def _with_first_names(pupils: list[Listed]) -> tuple[Listed, ...]:
    """Of those who are listed as Last, First."""
    parts = (_LAST_FIRST.fullmatch(pupil.first_name) for pupil in pupils)
    return tuple(pupil._replace(first_name=both[2]) if both else pupil for pupil, both in zip(pupils, parts))


def _typed(item: Node) -> Listed:
    keys = item.value if isinstance(item.value, dict) else {"name": item}
    try:
        texts = words.keyed(
            {"level" if key == "difficulty" else key: node.plain() for key, node in keys.items()},
            {"name": words.single, "level": words.single},
        )
    except Refusal as refusal:
        remedy = "A pupil is a name, or {name: Ava, level: easy}."
        raise BadInput(Problem(item.place, f"pupils: {refusal.cause}", remedy)) from None
    return _checked(item.place, texts.get("name", ""), texts.get("name", ""), texts.get("level", ""))


class _Columns(NamedTuple):
    name: int | None
    first_name: int | None = None
    last_name: int | None = None
    level: int | None = None

    @property
    def names(self) -> tuple[int | None, ...]:
        return self.name, self.first_name, self.last_name


def _in_row(columns: _Columns, row: ListRow) -> Listed:
    name, first, last, level = cells = [row.cell(column) for column in columns]
    if odd := next((cell for cell in cells if isinstance(cell, NotText)), None):
        raise row.refused(f"has {odd} in place of a name or level", "Type it in as text, and save the workbook.")
    if not first:
        first, name = name, ""
    # Beside a first name, a column headed Name may hold the whole name, or only the family's.
    is_whole = first != name and {*first.casefold().split()} <= {*name.casefold().replace(",", " ").split()}
    whole = name if is_whole else f"{first} {last or name}"
    return _checked(row.place, whole, first or last, level)


def _one_cell(row: ListRow, separator: str) -> ListRow:
    """In a list of one column, the comma of Last, First parts no cells."""
    both = separator == "," and len(row.cells) == 2 and _LAST_FIRST.fullmatch(row.place.text)
    return row._replace(cells=[", ".join(row.cells)]) if both and not is_level(row.cells[1]) else row


def _with_no_header(rows: list[ListRow]) -> tuple[_Columns, list[ListRow]]:
    """It is clear only with nothing but names, or names and then the names of levels."""
    name = min(row.filled[0] for row in rows)
    for row in rows:
        if row.filled != [name] and not (row.filled == [name, name + 1] and is_level(row.cells[name + 1])):
            raise row.refused("has several cells, and no header says which is the name", _ADD_HEADER)
    if is_remark(rows[0].cells[name]) and not all(is_remark(row.cells[name]) for row in rows):
        raise rows[0].refused("could be a title or a pupil", "Put a row that says Name just above the first pupil.")
    if all(_BULLET.match(row.cells[name]) for row in rows):
        rows = [row._replace(cells=[_BULLET.sub("", cell, count=1) for cell in row.cells]) for row in rows]
    return _Columns(name, level=name + 1), rows


def _under(header: Header, rows: list[ListRow], separator: str) -> tuple[_Columns, list[ListRow]]:
    if header.at > _MOST_TITLES and all(len(row.filled) == 1 for row in rows[: header.at + 1]):
        raise header.row.refused("could be the header or a pupil", "Make the first row one that says Name.")
    columns = _Columns(*map(header.column, ("name", "first name", "last name", "level")))
    rows = [row for row in rows[header.at + 1 :] if not header.is_repeated_in(row)]
    for row in rows:
        if header.has_rival_in(row):
            remedy = "Keep one header, with all the pupils under it in the same columns."
            raise row.refused(f"could be a second header, after that in row {header.row.place.line}", remedy)
        if separator and row.filled[-1] >= len(header.row.cells):
            remedy = f'Head every column. Put "quotes" round a cell that holds a {separator.strip() or "tab"} itself.'
            raise row.refused(f"has more cells than the header in row {header.row.place.line}", remedy)
        unheaded = [column for column in row.filled if not header.row.cell(column)]
        if any(column - 1 in unheaded and is_level(row.cells[column]) for column in unheaded):
            raise row.refused("could have a second pupil, in columns with no heading", "Put each in a row of its own.")
    if columns.level is None:
        columns = columns._replace(level=level_column(header.row, rows, columns.names))
    return columns, rows


def _pupils(file: str, rows: list[ListRow], separator: str = "") -> tuple[Listed, ...]:
    heading = header_of(rows)  # whose first column may be headed Count
    rows = [row for row in rows if (heading and row is heading.row) or not is_no_pupil(row)]
    header = header_of(rows)
    if not header or len(header.row.cells) == 1:
        rows = [_one_cell(row, separator) for row in rows]
    if not rows:
        return _all(Place(file), [])
    columns, rows = _under(header, rows, separator) if header else _with_no_header(rows)
    rows = [row for row in rows if any(map(row.cell, columns))]
    check_no_remarks(rows, columns.names)
    return _all(Place(file), [partial(_in_row, columns, row) for row in rows])


def _readings(text: str, file: str) -> Iterator[tuple[list[ListRow], str]]:
    """With each separator that the text can be read by."""
    separators, errors = [one for one in "\t;," if one in text] or [","], []
    for separator in separators:
        try:
            yield text_rows(text, file, separator), separator
        except BadInput as error:
            errors.append(error)
    if len(errors) == len(separators):
        raise max(errors, key=lambda error: error.problems[0].place.line)


def _fit(reading: tuple[list[ListRow], str]) -> tuple[int, int, int]:
    """The right separator brings out the header, or else parts the most rows."""
    rows, header = reading[0], header_of(reading[0])
    parted = sum(len(row.cells) > 1 for row in rows)
    return (header.strength, len(header.row.cells), parted) if header else (0, 0, parted)


def _in_workbook(data: bytes, file: str) -> tuple[Listed, ...]:
    sheets = workbook_rows(data, file)
    titles = [title for title, rows in sheets.items() if header_of(rows)] or list(sheets)
    if titles[1:]:
        first, second = (f"{words.quoted(title)}, from row {sheets[title][0].place.line}" for title in titles[:2])
        cause = f"two sheets could be the class list: {first}, and {second}"
        raise BadInput(Problem(Place(file), cause, "Hide the other sheets, or copy this class to a new workbook."))
    return _pupils(file, sheets[titles[0]] if titles else [])


@lru_cache(maxsize=2)  # each volume and variant asks again
def _in_file(data: bytes, file: str) -> tuple[Listed, ...]:
    if file.lower().endswith(".xlsx"):
        return _in_workbook(data, file)
    return _pupils(file, *max(_readings(decoded(data, file), file), key=_fit))


def class_list(node: Node, volume: int | None, assets: Assets) -> tuple[Listed, ...]:
    """From the value of `pupils`. Raises BadInput."""
    if isinstance(node.value, list):
        return _all(node.place, [partial(_typed, item) for item in node.value])
    typed = node.plain(volume, ("pupils",))
    if not isinstance(typed, str) or not typed.strip().lower().endswith(_ENDINGS):
        is_file = isinstance(typed, str) and re.search(r"\.\w{3,7}$", typed)
        remedy = "Open it, and save it as .xlsx or as CSV UTF-8." if is_file else _FORMS
        raise BadInput(Problem(node.place, "pupils is a list of names, or a .xlsx, .csv or .txt file", remedy))
    try:
        path = assets.file(typed)
    except Refusal as refusal:
        raise BadInput(Problem(node.place, f"pupils: {refusal.cause}", refusal.remedy)) from None
    if path.stat().st_size > limits.CLASS_LIST_BYTES:
        cause = f"{path.name} is over the limit of {limits.CLASS_LIST_BYTES:,} bytes for a class list"
        raise BadInput(Problem(node.place, cause, SMALLER))
    return _in_file(path.read_bytes(), str(assets.folder / typed.strip()))
