"""Reads the rows of a class list: from a text, or from the visible sheets of an .xlsx, .xls or .ods workbook."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from datetime import date, time, timedelta
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Place

SMALLER = "Copy just the names and levels into a new file."
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_NO_WIDTH = re.compile("[\ufeff\u200b]")
_NOTHING = re.compile(r"[-–—=_`. ]+|\*{2,}|[Nn]/[Aa]|NULL")


class NotText(str):
    """Stands for a cell of a workbook that has no text to give, and says what it holds."""


_A_DATE, _AN_ERROR = NotText("a date or time"), NotText("an error")


class ListRow(NamedTuple):
    place: Place
    cells: list[str]
    is_hidden: bool = False  # in its workbook, by a filter or by hand
    merged: Mapping[int, str] = {}  # by column, the text of each merged cell that reaches down into this row
    is_line: bool = False  # of a text file, where a stray separator moves the cells after it

    @property
    def number(self) -> int:
        """The row's number, as a spreadsheet shows it."""
        return self.place.line

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def shown(self, column: int | None) -> str:
        """Returns its own cell, or the merged one that it shares with the rows above."""
        return "" if column is None else self.cell(column) or self.merged.get(column, "")

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


def _tidy(cell: str) -> str:
    """Puts a cell on one line, without the unseen characters that web pages leave. A dash or N/A becomes empty."""
    lines = [" ".join(line.split()) for line in _NO_WIDTH.sub("", cell).splitlines() if line.strip()]
    text = ("; " if all(" " in line for line in lines) else " ").join(lines)  # each line may be a whole name
    return "" if _NOTHING.fullmatch(text) else text


def _too_large(file: str, limit: str = f"{limits.CLASS_LIST_CELLS:,} cells") -> BadInput:
    return BadInput.at(file, f"this class list is over the limit of {limit}", SMALLER)


def text_rows(text: str, file: str, separator: str) -> list[ListRow]:
    """Cuts a text into its rows that are not empty. Raises BadInput."""
    lines, rows, number, count = io.StringIO(text, newline="").readlines(), [], 0, 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if (count := count + max(len(cells), 1)) > limits.CLASS_LIST_CELLS:
                raise _too_large(file)
            if any(tidied := list(map(_tidy, cells))):
                rows.append(ListRow(Place(file, number, _tidy(lines[reader.line_num - 1])), tidied, is_line=True))
    except csv.Error:
        cause = f"row {number + 1} has a quotation mark that is out of place"
        remedy = "Remove the quotation mark, or put a pair of them round the whole cell."
        raise BadInput.at(file, cause, remedy, line=number + 1) from None
    return rows


class _Worksheet(NamedTuple):
    """A sheet of a workbook in any format. Its rows and columns count from 0."""

    title: str
    rows: Iterable[list[str]]
    hidden: set[int]
    merged: dict[tuple[int, int], int]  # by the row and column where a merged cell starts, its last row


def _cell_text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return _A_DATE
    return _tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def _xlsx_cell(cell: Any, formula: object) -> str:
    from openpyxl.utils.escape import unescape

    if cell.value is None:
        return "" if formula is None or cell.data_type == "str" else NotText("a formula that was never worked out")
    if cell.data_type == "e":
        return NotText(f"the error {cell.value}")
    return _cell_text(unescape(cell.value) if isinstance(cell.value, str) else cell.value)


def _xlsx(data: bytes) -> Iterator[_Worksheet]:
    """Reads each sheet as a stream, so that a stray cell far down costs nothing.

    Only a second reading tells a formula with no stored result from an empty cell.
    """
    from openpyxl import load_workbook
    from openpyxl.worksheet.cell_range import CellRange

    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as results,
        closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as formulas,
    ):
        for sheet, twin in zip(results.worksheets, formulas.worksheets):
            if sheet.sheet_state != "visible":
                continue
            for one in (sheet, twin):  # some programs state them wrongly
                one.reset_dimensions()
            # As a stream, openpyxl tells nothing of hidden rows or merged cells.
            with sheet._get_source() as stream:  # type: ignore[attr-defined]
                xml = ElementTree.parse(stream)
            numbered = ((int(row.get("r", n)), row) for n, row in enumerate(xml.iterfind(".//{*}row"), 1))
            ranges = (CellRange(merge.get("ref", "")) for merge in xml.iterfind(".//{*}mergeCell"))
            hidden = {number - 1 for number, row in numbered if row.get("hidden") in ("1", "true")}
            merged = {(cells.min_row - 1, cells.min_col - 1): cells.max_row - 1 for cells in ranges}
            rows = (list(map(_xlsx_cell, row, typed)) for row, typed in zip(sheet.rows, twin.values))
            yield _Worksheet(sheet.title, rows, hidden, merged)


def _xls(data: bytes) -> Iterator[_Worksheet]:
    import xlrd

    no_text = {xlrd.XL_CELL_DATE: _A_DATE, xlrd.XL_CELL_ERROR: _AN_ERROR}
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    for sheet in book.sheets():
        if not sheet.visibility:
            hidden = {number for number, row in sheet.rowinfo_map.items() if row.hidden}
            merged = {(top, left): below - 1 for top, below, left, _ in sheet.merged_cells}
            rows = ([no_text.get(cell.ctype) or _cell_text(cell.value) for cell in row] for row in sheet.get_rows())
            yield _Worksheet(sheet.name, rows, hidden, merged)


def _ods_layout(table: ElementTree.Element, file: str) -> tuple[set[int], dict[tuple[int, int], int]]:
    """Finds a sheet's hidden rows and merged cells, which calamine does not give, and checks its size."""
    hidden, merged, top, width = set[int](), {}, 0, 0
    for row in table.iter(f"{_TABLE}table-row"):
        height, left = int(row.get(f"{_TABLE}number-rows-repeated", 1)), 0
        for cell in row:
            if span := cell.get(f"{_TABLE}number-rows-spanned"):
                merged[top, left] = top + int(span) - 1
            left += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if len(cell) or any(key.endswith("}value-type") for key in cell.attrib):
                width = max(width, left)
                if (top + height) * width > limits.CLASS_LIST_CELLS:
                    raise _too_large(file)
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            hidden.update(range(top, min(top + height, limits.CLASS_LIST_CELLS)))
        top += height
    return hidden, merged


def _ods(data: bytes, content: bytes, file: str) -> Iterator[_Worksheet]:
    from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

    tables = ElementTree.fromstring(content).iter(f"{_TABLE}table")
    layouts = {table.get(f"{_TABLE}name"): _ods_layout(table, file) for table in tables}
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False, preserve_errors=True)
                texts = ([_AN_ERROR if isinstance(one, CellError) else _cell_text(one) for one in row] for row in rows)
                yield _Worksheet(sheet.name, texts, *layouts[sheet.name])


def _sheets(data: bytes, file: str) -> Iterator[_Worksheet]:
    if data.startswith(_OLD_EXCEL):
        return _xls(data)
    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > limits.CLASS_LIST_UNPACKED:
        raise _too_large(file, f"{limits.CLASS_LIST_UNPACKED:,} bytes when unpacked")
    return _ods(data, archive.read("content.xml"), file) if "content.xml" in archive.namelist() else _xlsx(data)


def is_workbook(data: bytes) -> bool:
    """Tells a workbook by its first bytes, since schools' systems give the ending .xls to plain text too."""
    return data.startswith((_ZIP, _OLD_EXCEL))


@lru_cache(maxsize=4)  # a choice in a list's table is tried with several sources
def workbook_rows(data: bytes, file: str) -> dict[str, list[ListRow]]:
    """Returns each sheet's rows that are not empty. Raises BadInput."""
    found, count = dict[str, list[ListRow]](), 0
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which we do not read
            for sheet in _sheets(data, file):
                reaching = dict[int, tuple[str, int]]()  # by column, a merged cell's text and its last row
                for index, cells in enumerate(sheet.rows):
                    if (count := count + max(len(cells), 1)) > limits.CLASS_LIST_CELLS:
                        raise _too_large(file)
                    if not any(cells):
                        continue
                    merged = {column: text for column, (text, last) in reaching.items() if last >= index}
                    shown = ", ".join(cell for cell in cells if cell and not isinstance(cell, NotText))
                    row = ListRow(Place(file, index + 1, shown), cells, index in sheet.hidden, merged)
                    found.setdefault(sheet.title, []).append(row)
                    for column in row.filled:
                        if last := sheet.merged.get((index, column)):
                            reaching[column] = cells[column], last
    except BadInput:
        raise
    except Exception:  # a damaged workbook makes its reader raise errors of every kind
        cause = "this is not a workbook, or is damaged, or has a password"
        raise BadInput.at(file, cause, "Open it, and save it as .xlsx with no password.") from None
    return found
