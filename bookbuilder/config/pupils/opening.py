"""Opens a class list's file as one table: the right sheet of a workbook, or a text cut at the right separator."""

from typing import NamedTuple

from bookbuilder.base.errors import BadInput, Place, Problem, Refusal, counted
from bookbuilder.base.words import quoted, squashed, suggestion
from bookbuilder.config.pupils.headings import header_of, strength
from bookbuilder.config.pupils.levels import is_level
from bookbuilder.config.pupils.names import (
    after_the_comma,
    has_comma,
    split_remark,
)
from bookbuilder.config.pupils.rows import ListRow, text_rows
from bookbuilder.config.pupils.source import ListChoice, Source, Unclear
from bookbuilder.config.pupils.workbooks import is_workbook, workbook_rows
from bookbuilder.config.reading.reader import decoded

_MOST_SHEETS = 10  # that are offered


class Opened(NamedTuple):
    rows: list[ListRow]
    sheet: str = ""  # its title, if the workbook has others
    is_unicode: bool = True


def _sheet(data: bytes, file: str, source: Source) -> Opened:
    sheets = workbook_rows(data, file)
    if source.sheet:
        titles = [title for title in sheets if title == source.sheet]
        titles = titles or [title for title in sheets if squashed(title) == squashed(source.sheet)]
        if not titles:
            cause = f"{source.file} shows no sheet {quoted(source.sheet)} with anything in it"
            raise Refusal(cause, suggestion(source.sheet, sheets), ("sheet",))
    else:
        titles = [title for title, rows in sheets.items() if header_of(rows, source).rows] or list(sheets)
    if titles[1:]:
        each = [source._replace(sheet=title) for title in titles[:_MOST_SHEETS]]
        choices = [ListChoice([one], counted(len(sheets[one.sheet]), "row")) for one in each]
        choices += [ListChoice(each, "the pupils of each")] * (len(each) == len(titles))
        raise Unclear(Place(file), f"{len(titles)} sheets could be the class list", choices)
    return Opened(sheets[titles[0]], titles[0] * (len(sheets) > 1)) if titles else Opened([])


def _as_one_cell(row: ListRow) -> ListRow:
    """In a list of one column, a comma and a space are part of the name, or of a remark on it."""
    name = split_remark(row.place.text)[0]
    is_name = after_the_comma(name) or not has_comma(name)
    is_one = ", ".join(row.cells) == row.place.text and is_name and not is_level(row.cells[-1])
    return row._replace(cells=[row.place.text]) if is_one else row


def _text(data: bytes, file: str, source: Source, language: str) -> Opened:
    """Cut at the separator that brings out a header, or else that parts the most rows."""
    text, is_unicode = decoded(data, file, language)
    if text.lstrip().startswith("<"):
        raise BadInput(Problem(Place(file), "this is a web page, not a workbook", "Open it, and save it as .xlsx."))
    cuts, errors = list[tuple[tuple[int, ...], list[ListRow]]](), []
    for separator in [one for one in "\t;," if one in text] or [","]:
        try:
            rows = text_rows(text, file, separator)
        except BadInput as error:
            errors.append(error)
            continue
        header = header_of(rows, source)
        fit = (sum(map(strength, header.rows)), len(header.headings), sum(len(row.cells) > 1 for row in rows))
        is_one_column = separator == "," and len(header.headings) <= 1 and not source.name
        cuts.append((fit, list(map(_as_one_cell, rows)) if is_one_column else rows))
    if not cuts:
        raise max(errors, key=lambda error: error.problems[0].place.line)
    return Opened(max(cuts, key=lambda cut: cut[0])[1], is_unicode=is_unicode)


def opened(data: bytes, file: str, source: Source, language: str) -> Opened:
    """Raises Unclear or BadInput; or a Refusal of `sheet`."""
    return _sheet(data, file, source) if is_workbook(data) else _text(data, file, source, language)
