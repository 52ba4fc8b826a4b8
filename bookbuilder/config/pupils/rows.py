"""A class list's file as rows of text."""

import csv
import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from typing import NamedTuple
from zipfile import ZipFile

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Place, Problem

SMALLER = "Copy just the names and levels into a new file."
_AS_UTF_8 = "In Excel, save it as .xlsx or as CSV UTF-8. In Notepad: File, Save As, Encoding: UTF-8."


class NotText(str):
    """Stands for a cell of a workbook that has no text to give, and says what it holds."""


class ListRow(NamedTuple):
    place: Place
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    def refused(self, cause: str, remedy: str) -> BadInput:
        return BadInput(Problem(self.place, f"row {self.place.line} {cause}", remedy))


def _tidy(cell: str) -> str:
    """Web pages and joined files leave characters of no width behind."""
    return " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())


def _has_content(cells: list[str]) -> bool:
    """A rule of dashes is as good as an empty row."""
    return any(cell.strip("-–—=_*`. ") for cell in cells)


def _too_large(file: str, limit: str) -> BadInput:
    return BadInput(Problem(Place(file), f"this class list is over the limit of {limit}", SMALLER))


def decoded(data: bytes, file: str) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = ListRow(Place(file, len((error.object[: error.start] + b".").splitlines())), [])
        raise row.refused("is not UTF-8 text", _AS_UTF_8) from None
    if "\0" in text:
        row = ListRow(Place(file, text.count("\n", 0, text.index("\0")) + 1), [])
        raise row.refused("is not UTF-8 text", _AS_UTF_8)
    return text


def text_rows(text: str, file: str, separator: str) -> list[ListRow]:
    """Those that are not empty, numbered as a spreadsheet would."""
    lines, rows, number, count = io.StringIO(text, newline="").readlines(), [], 0, 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if (count := count + max(len(cells), 1)) > limits.CLASS_LIST_CELLS:
                raise _too_large(file, f"{limits.CLASS_LIST_CELLS:,} cells")
            if _has_content(tidied := list(map(_tidy, cells))):
                rows.append(ListRow(Place(file, number, _tidy(lines[reader.line_num - 1])), tidied))
    except csv.Error:
        remedy = "Remove the quotation mark, or put a pair of them round the whole cell."
        row = ListRow(Place(file, number + 1), [])
        raise row.refused("has a quotation mark that is out of place", remedy) from None
    return rows


def _shown(value: object, kind: str, formula: object) -> str:
    if value is None:
        return "" if formula is None or kind == "str" else NotText("a formula that was never worked out")
    if kind == "e":
        return NotText(f"the error {value}")
    return NotText("a date or time") if isinstance(value, date | time | timedelta) else _tidy(str(value))


def _cells(data: bytes) -> Iterator[tuple[str, int, list[str]]]:
    """Of each visible sheet. Only a second reading tells a formula with no stored result from an empty cell."""
    from openpyxl import load_workbook

    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as results,
        closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as formulas,
    ):
        for sheet, twin in zip(results.worksheets, formulas.worksheets):
            if sheet.sheet_state == "visible":
                for one in (sheet, twin):  # some programs state them wrongly
                    one.reset_dimensions()
                for number, (row, typed) in enumerate(zip(sheet.rows, twin.values), 1):
                    yield sheet.title, number, [_shown(c.value, c.data_type, f) for c, f in zip(row, typed)]


def workbook_rows(data: bytes, file: str) -> dict[str, list[ListRow]]:
    """By sheet, for those that are not empty."""
    sheets, count = dict[str, list[ListRow]](), 0
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > limits.CLASS_LIST_UNPACKED:
            raise _too_large(file, f"{limits.CLASS_LIST_UNPACKED:,} bytes when unpacked")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which we do not read
            for title, number, cells in _cells(data):
                if (count := count + max(len(cells), 1)) > limits.CLASS_LIST_CELLS:
                    raise _too_large(file, f"{limits.CLASS_LIST_CELLS:,} cells")
                if _has_content(cells):
                    shown = ", ".join(cell for cell in cells if cell and not isinstance(cell, NotText))
                    sheets.setdefault(title, []).append(ListRow(Place(file, number, shown), cells))
    except BadInput:
        raise
    except Exception:  # a damaged workbook makes openpyxl raise errors of every kind
        cause = "this is not an .xlsx workbook, or is damaged, or has a password"
        raise BadInput(Problem(Place(file), cause, "Open it, and save it as .xlsx with no password.")) from None
    return sheets
