"""Reads the pupils in a class list's file."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Place, Refusal, counted
from bookbuilder.base.words import quoted, squashed, suggestion
from bookbuilder.catalog import tables
from bookbuilder.config.pupils import names
from bookbuilder.config.pupils.account import ClassList, passed_in_words
from bookbuilder.config.pupils.columns import Columns, level_column, name_columns, preferred_columns
from bookbuilder.config.pupils.doubts import Reasons, Roster, check_rows, is_adult, is_total_or_stamp
from bookbuilder.config.pupils.group_column import cells_of, group_column, in_no_group, likely_columns
from bookbuilder.config.pupils.groups import distinct, label_as_remark, label_for, line_for, with_label
from bookbuilder.config.pupils.headers import Header, header_of, known_headings
from bookbuilder.config.pupils.rows import ListRow, NotText, is_workbook, text_rows, workbook_rows
from bookbuilder.config.pupils.source import ListChoice, Source, Unclear, leaving_out, without_levels
from bookbuilder.config.pupils.table import ListTable, mostly
from bookbuilder.config.reader import AS_UTF_8, decoded

_MOST_SHEETS = 10  # that are offered
_ABOVE, _NAMELESS, SKIPPED = "above the headings", "no name", "under skip"
# What a letter becomes when it is saved in a code page that lacks it, or is read in the wrong one.
_GARBLED = re.compile(
    r"[?\ufffd\x80-\xa9\xac-\xb3\xb5\xb6\xb8\xb9\xbc-\xbf×÷‚…†‡‰€™ƒˆ˜]|[À-ÿ]{4}|Ã[ª«´º»]|[a-z][ŽŠŒŸ]|‘$"
)


def _likely_sheets(sheets: dict[str, list[ListRow]], source: Source) -> list[str]:
    return [title for title, rows in sheets.items() if header_of(rows, source).rows] or list(sheets)


def _sheet(sheets: dict[str, list[ListRow]], file: str, source: Source) -> str:
    """Returns the title of the sheet that holds the list, or "" if all are empty. Raises Unclear or Refusal."""
    if source.sheet:
        titles = [title for title in sheets if title == source.sheet]
        titles = titles or [title for title in sheets if squashed(title) == squashed(source.sheet)]
        if not titles:
            cause = f"{source.file} shows no sheet {quoted(source.sheet)} with anything in it"
            raise Refusal(cause, suggestion(source.sheet, sheets), ("sheet",))
    else:
        titles = _likely_sheets(sheets, source)
    if titles[1:]:
        each = [source._replace(sheet=title) for title in titles[:_MOST_SHEETS]]
        choices = [
            ListChoice([one], counted(len(sheets[one.sheet]), "row"), f"Use the sheet {one.sheet}") for one in each
        ]
        choices += [ListChoice(each, "the pupils of each", "Use each of these sheets")] * (len(each) == len(titles))
        raise Unclear(Place(file), f"{len(titles)} sheets could be the class list", choices)
    return titles[0] if titles else ""


def _as_one_cell(row: ListRow, labels: Sequence[str]) -> ListRow:
    """Joins a row's cells again where, in a list of one column, its comma is part of a name or of a remark."""
    name = names.split_remark(row.place.text)[0]
    is_name = names.after_the_comma(name) or not names.has_comma(name)
    is_one = ", ".join(row.cells) == row.place.text and is_name and not names.is_level(row.cells[-1])
    return row._replace(cells=[row.place.text]) if is_one and not label_for(row.cells[-1], labels) else row


def _best_cut(text: str, file: str, source: Source, labels: Sequence[str]) -> list[ListRow]:
    """Cuts a text at the separator that brings out a header, or else that parts the most rows."""
    if text.lstrip().startswith("<"):
        raise BadInput.at(file, "this is a web page, not a workbook", "Open it, and save it as .xlsx.")
    cuts, errors = list[tuple[tuple[int, ...], list[ListRow]]](), []
    for separator in [one for one in "\t;," if one in text] or [","]:
        try:
            rows = text_rows(text, file, separator)
        except BadInput as error:
            errors.append(error)
            continue
        header = header_of(rows, source)
        fit = (sum(map(known_headings, header.rows)), len(header.headings), sum(len(row.cells) > 1 for row in rows))
        is_one_column = separator == "," and len(header.headings) <= 1 and not (source.name or source.group)
        cuts.append((fit, [_as_one_cell(row, labels) for row in rows] if is_one_column else rows))
    if not cuts:
        raise max(errors, key=lambda error: error.problems[0].place.line)
    return max(cuts, key=lambda cut: cut[0])[1]


def _why_no_pupil(row: ListRow, source: Source, header: Header) -> str:
    """Says why a row is no pupil, as far as that shows before the columns are known; or "" if it may be one."""
    if row.number in source.keep:
        return ""
    if row.number in source.skip:
        return SKIPPED
    if row.is_hidden:
        return "hidden in the workbook"
    if header.rows and row.number < header.rows[0].number:
        return _ABOVE
    if header.is_repeated_in(row):
        return "the headings again"
    return "a total or a stamp" * is_total_or_stamp(row)


def _nameless_or_adult(table: ListTable, roster: Roster) -> Reasons:
    role = roster.role_column
    is_chosen = any(table.column(typed, "only") == role for typed, _ in table.source.only)
    for row in table.rows:
        if not roster.name(row):
            yield row, _NAMELESS
        elif is_adult(row.cell(role)) and not is_chosen:
            yield row, f"the role is {row.cell(role)}"


def _other_languages(name: str, source: Source, code_page: str) -> Iterator[ListChoice]:
    """Offers each language whose code page makes a garbled name letters of one script."""
    for language in ("pl", "tr", "lt", "ru", "el", "he", "ar", "en") if code_page else ():
        again = name.encode(code_page, "replace").decode(tables.code_page(language), "replace")
        scripts = {unicodedata.name(letter).split()[0] for letter in again if letter.isalpha()}
        if len(scripts) == 1 and not _GARBLED.search(again):
            meaning = f"it was saved in {tables.name_of(language)}, and says {again}"
            yield ListChoice([source._replace(language=language)], meaning, f"Read it as {again}")


def _pupil(row: ListRow, columns: Columns, source: Source, code_page: str) -> names.ListedPupil:
    """Reads a row as a pupil. Raises Unclear, for a name or a level that cannot be used."""
    parts, preferred = ([row.cell(column) for column in some] for some in (columns.name, columns.preferred))
    level = dict(source.levels).get(row.number) or row.shown(columns.level)
    try:
        if odd := next((cell for cell in (*parts, *preferred, level) if isinstance(cell, NotText)), None):
            raise Refusal(f"it has {odd} in place of a name or level", "Type it in as text, and save the workbook.")
        pupil = names.listed_pupil(row.place, [*map(names.without_bullet, parts)], level, preferred)
    except Refusal as refusal:
        skipped, without = leaving_out(source, {row.number}), without_levels(source)
        is_the_level = level and (isinstance(level, NotText) or not (names.is_level(level) or level.isdecimal()))
        choices = [without, skipped] if is_the_level else [skipped]
        unclear = Unclear(row.place, f"row {row.number}: {refusal.cause}", choices, refusal.remedy)
        raise unclear.doubting({row.number: refusal.cause}) from None
    if _GARBLED.search(pupil.name) and row.number not in source.keep:
        cause = f"row {row.number} has {quoted(pupil.name)}, in which letters seem to be lost or misread"
        choices = [*_other_languages(pupil.name, source, code_page)]
        advice = "" if choices else f"It is best to save the list again, in a form that keeps every letter. {AS_UTF_8}"
        choices.append(ListChoice([source.keeping({row.number})], "printed as it is", f"Print {pupil.name} as it is"))
        raise Unclear(row.place, cause, choices, advice).doubting({row.number: "letters seem to be lost or misread"})
    return pupil


class ListReading:
    """A class list's file, read as far as it can be. It goes on past what would stop a build, so as to be shown."""

    def __init__(self, data: bytes, file: str, source: Source, language: str, labels: Sequence[str] = ()) -> None:
        self.file, self.source, self.labels = file, source, labels  # those of the config's `groups`
        self.likely_groups = dict[int, tuple[str, ...]]()  # the labels of each unused column that looks like groups
        self.stops = dict[str, Unclear | Refusal | BadInput]()  # the first of each step, in the order of the steps
        self.sheets, self.sheet, self.code_page = list[str](), "", ""
        self.rows, self.header, self.columns = list[ListRow](), Header(), Columns()
        self.passed = dict[int, tuple[ListRow, str]]()  # these three are by a row's number
        self.doubts, self.pupils = dict[int, str](), dict[int, names.ListedPupil]()
        with self._step("file"):
            self._read_rows(data, language)
            self._read_pupils()

    @property
    def likely_header(self) -> Header:
        """The header; or, while the names are unclear, the one that the first choice for them would find."""
        stop = self.stops.get("name")
        sources = stop.choices[0].sources if isinstance(stop, Unclear) and not self.header.rows else ()
        return header_of(self.rows, sources[0]) if sources else self.header

    def has_no_name(self, number: int) -> bool:
        """Whether the columns of the names are known, and a row has nothing in them."""
        roster = Roster(self.rows, self.columns, self.header)
        return bool(self.columns.name) and not any(roster.name(row) for row in self.rows if row.number == number)

    @contextmanager
    def _step(self, name: str) -> Iterator[None]:
        """Notes what stops a step. One that settles a key of the long form has that key's name."""
        try:
            yield
        except (Unclear, Refusal, BadInput) as stop:
            self.stops.setdefault(name, stop)
            for number, doubt in stop.doubts.items() if isinstance(stop, Unclear) else ():
                self.doubts.setdefault(number, doubt)

    def _read_rows(self, data: bytes, language: str) -> None:
        if is_workbook(data):
            sheets = workbook_rows(data, self.file)
            with self._step("sheet"):
                self.sheet = _sheet(sheets, self.file, self.source)
            self.sheets, self.sheet = [*sheets], self.sheet or next(iter(_likely_sheets(sheets, self.source)), "")
            self.rows = sheets.get(self.sheet, [])
        else:
            read = decoded(data, self.file, language)
            self.rows = _best_cut(read.text, self.file, self.source, self.labels)
            self.code_page = "" if read.is_unicode else tables.code_page(language)
        self.header = header_of(self.rows, self.source)

    def _without(self, others: Reasons) -> ListTable:
        """Passes over some more rows, and returns those that are left. Raises BadInput."""
        for row, reason in others:
            if reason and row.number not in self.source.keep:
                self.passed.setdefault(row.number, (row, reason))
        left = [row for row in self.rows if row.number not in self.passed and row not in self.header.rows]
        if not left:
            remedy = " ".join(passed_in_words(list(self.passed.values()))) or "Put in one for each pupil."
            raise BadInput.at(self.file, "this class list has no names", remedy)
        return ListTable(self.source, self.header, left)

    def _find_columns(self, table: ListTable) -> None:
        with self._step("group"):  # first, since its labels tell it from a column of names or levels
            self.columns = Columns(group=group_column(table, self.labels))
            table = replace(table, group=self.columns.group)
        with self._step("name"):
            name = name_columns(table)
            self.columns = self.columns._replace(name=name)
            with self._step("preferred"):
                self.columns = self.columns._replace(preferred=preferred_columns(table, name))
        if self.columns.name or self.source.level:
            with self._step("level"):
                self.columns = self.columns._replace(level=level_column(table, self.columns.name))

    def _read_pupils(self) -> None:
        source, header = self.source, self.header
        table = self._without((row, _why_no_pupil(row, source, header)) for row in self.rows if row not in header.rows)
        with self._step("only"):
            table = self._without(table.not_asked_for())
        self._find_columns(table)
        if not self.columns.name:
            return
        table = self._without(_nameless_or_adult(table, Roster(table.rows, self.columns, header)))
        if self.labels and self.columns.group is None:
            rows = [
                row._replace(cells=[label_as_remark(cell, self.labels) for cell in row.cells]) for row in table.rows
            ]
            table = replace(table, rows=rows)
        if len(table.rows) > limits.PUPILS:
            cause = f"{len(table.rows):,} pupils are over the limit of {limits.PUPILS:,}"
            raise BadInput.at(self.file, cause, "Choose one class, as in pupils: {file: ..., only: {Class: 3B}}")
        above, nameless = ([row for row, why in self.passed.values() if why == one] for one in (_ABOVE, _NAMELESS))
        empty = sorted({*range(1, self.rows[-1].number)} - {row.number for row in self.rows})
        with self._step("rows"):
            check_rows(Roster(table.rows, self.columns, header), source, above, nameless, empty)
        self._find_likely_groups(table)
        for row in table.rows:
            with self._step("pupils"):
                self.pupils[row.number] = self._in_group(row, _pupil(row, self.columns, source, self.code_page))
        if self.labels and "group" not in self.stops:
            with self._step("groups"):
                self._check_groups()

    def _find_likely_groups(self, table: ListTable) -> None:
        """Looks for groups that the config does not use. A column headed Level may have them in place of levels."""
        if self.labels or self.source.group:
            return
        name, preferred, level, _ = self.columns
        is_levels = level is not None and mostly(map(names.is_difficulty, table.cells(level)))
        chosen = [table.column(typed, "only") for typed, _ in self.source.only if "only" not in self.stops]
        found = likely_columns(table, [*name, *preferred, *[level] * is_levels, *chosen])
        self.likely_groups = {column: distinct(cells_of(table, column)) for column in found}

    def _in_group(self, row: ListRow, pupil: names.ListedPupil) -> names.ListedPupil:
        column = self.columns.group
        typed = dict(self.source.groups).get(row.number) or row.shown(column)
        return with_label(pupil, typed, self.labels, "" if column is None else self.header.heading(column))

    def _check_groups(self) -> None:
        """Raises Unclear if a pupil is in none of the config's groups."""
        if strays := {number: one for number, one in self.pupils.items() if one.group not in self.labels}:
            raise in_no_group(strays, self.source, self.labels, self.in_words(self.columns.group))

    def in_words(self, column: int | None) -> str:
        return "" if column is None else self.header.in_words(column)


@lru_cache(maxsize=4)  # each volume and variant asks again
def read_list(data: bytes, file: str, source: Source, language: str, labels: tuple[str, ...] = ()) -> ClassList:
    """Reads a class list's file. Raises Unclear or BadInput; or a Refusal, of a key of the long form."""
    reading = ListReading(data, file, source, language, labels)
    if reading.stops:
        step, stop = next(iter(reading.stops.items()))
        is_about_levels = step == "level" or (step == "pupils" and reading.columns.level in reading.likely_groups)
        if isinstance(stop, Unclear) and is_about_levels and reading.likely_groups:
            column, found = next(iter(reading.likely_groups.items()))
            stop.advice += f"\n  If {reading.in_words(column)} has groups, add this line, and put in their levels:"
            stop.advice += f"\n    {line_for(found)}"
        raise stop
    header, columns = reading.header, reading.columns
    where = f"{file}, sheet {quoted(reading.sheet)}" if reading.sheets[1:] else file
    names_from = " + ".join(map(header.in_words, columns.name))
    if preferred := [header.in_words(column) for column in columns.preferred if column not in columns.name]:
        names_from += f", or {' + '.join(preferred)} where that is filled in"
    passed = [reading.passed[number] for number in sorted(reading.passed)]
    return ClassList(
        where,
        [*reading.pupils.values()],
        names_from,
        levels_from=reading.in_words(columns.level),
        passed_over=passed,
        is_unicode=not reading.code_page,
        groups_from=reading.in_words(columns.group),
        likely_groups=[(reading.in_words(column), found) for column, found in reading.likely_groups.items()],
        labels=labels,
    )
