"""Sets the rows of a key's marking table: from the left, in strips that hang from a height of nought."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from math import ceil
from typing import NamedTuple

from bookbuilder.base.errors import joined, made_of
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, level_name, level_range
from bookbuilder.plan.paging.marking import Exercise, Party, group_of, which_of
from bookbuilder.plan.placing.heading import measured
from bookbuilder.plan.placing.table import Table, TableCell
from bookbuilder.typeset.breaks import SOFT_HYPHEN
from bookbuilder.typeset.lines import quiz_text

# In ems.
_LINE, _LEADING = 1.35, 1.15  # the height of one line, and of each more
_EDGE, _GAP, _SLACK = 0.4, 0.8, 0.1  # inside the table; between columns; round a text, so that it surely fits
_SCORE, _SCORE_INSET = 3.8, 0.02  # the width of the box for a score, and how much lower it is than its line
_NARROW_SCORE = 2.9  # where several stand side by side
_AFTER_NUMBER, _BETWEEN_ANSWERS, _WIDEST_PITCH = 0.25, 0.75, 3.4
_NARROWEST_NAME = 8  # with less room, a name takes that of the group or level
_LEAST_ANSWERS = 14  # with less room beside a name, its answers go under it
_UNDER_NUMBER = 1.5  # from a number's line to its answer's under it, in sizes of the number
_HINT = 0.72  # the size of an answer's number, and of the most that can be scored
# Of the table's width; a longer text takes more lines. Names get more than the first if the answers can spare it.
_NAME_SHARES, _MOST_LEVEL, _MOST_TITLE = (0.24, 0.45), 0.18, 0.25
_MOST_SCORES, _LEAST_NAME = 0.19, 0.18  # by a name in a party, all its boxes; and what that name is sure to get
_MOST_COLUMNS = 4  # of those names


class _Span(NamedTuple):
    left: float
    right: float

    @property
    def width(self) -> float:
        return self.right - self.left


def _numbers(sheets: Sequence[Entry]) -> tuple[int, ...]:
    return tuple(entry.number for entry in sheets)


def _from_to(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def _sheet_numbers(sheets: Sequence[Entry]) -> str:
    return _from_to(sheets[0].number, sheets[-1].number)


class Setter:
    """Sets the table in type of one size, with `pad` ems over and under each row.

    `pages` has the page of each sheet's solved maze, by its number.
    """

    def __init__(
        self, design: Design, parties: Sequence[Party], pages: Mapping[int, int], width: float, size: float, pad: float
    ) -> None:
        self.design, self.parties, self.pages, self.width = design, parties, pages, width
        self.em, self.pad, self.line = size, pad * size, _LINE * size
        kinds = design.type.small, design.type.tag, design.type.token, design.type.listed
        self.plain, self.bold, self.answer, listed = (kind._replace(size=size, leading=_LEADING) for kind in kinds)
        self.hint = listed.times(_HINT)
        self.singles = [(party, exercise) for party in parties if not party.is_shared for exercise in party.exercises]
        self.inner = _Span(_EDGE * size, width - _EDGE * size)
        self._lay_columns()

    def _lay_columns(self) -> None:
        sheets, words = [party.sheets_of(exercise) for party, exercise in self.singles], self.design.words
        has_groups = any(group_of(some[0]) for some in sheets)
        labels = [group_of(some[0]) if has_groups else self._level(some) for some in sheets]
        names = [some[0].pupil for some in sheets]
        self.headings = words["name"] * any(names), words["group" if has_groups else "level"] * any(labels)
        self.has_groups = has_groups
        self.number = self._column(self.inner.left, [_sheet_numbers(some) for some in sheets], 1)
        needed = max((self._flow_width(exercise) for _, exercise in self.singles), default=0)
        label = self._column(0, [*labels, self.headings[1]], _MOST_LEVEL)
        spare = self.inner.right - self.number.right - label.width - needed - (_SCORE + 4 * _GAP) * self.em
        most = clamped(spare / self.width, *_NAME_SHARES)
        self.name = self._column(self._after(self.number), [*names, self.headings[0]], most)
        self.label = self._column(self._after(self.name), [*labels, self.headings[1]], _MOST_LEVEL)
        self.score = _Span(self.inner.right - _SCORE * self.em, self.inner.right)
        self.answers = _Span(self._after(self.label), self.score.left - _GAP * self.em)
        exercises, under = [exercise for _, exercise in self.singles], _Span(self.name.left, self.inner.right)
        gains_columns = self._columns_for(exercises, under) and not self._columns_for(exercises, self.answers)
        self.is_stacked = bool(gains_columns) or self.answers.width < min(_LEAST_ANSWERS * self.em, needed)
        if self.is_stacked:
            room = _Span(self.name.left, self.answers.right)
            self.label = _Span(room.right - min(self._widest([*labels, self.headings[1]]), room.width / 2), room.right)
            self.name = _Span(room.left, self.label.left - _GAP * self.em)
            self.answers = under
            if self.name.width < min(_NARROWEST_NAME * self.em, self._widest(names)):
                self.name, self.headings = room, (self.headings[0], "")  # the solved mazes have the levels too

    def _widest(self, texts: Sequence[str]) -> float:
        return max((self.bold.width(text) + _SLACK * self.em for text in texts if text), default=0)

    def _column(self, left: float, texts: Sequence[str], most: float) -> _Span:
        return _Span(left, left + min(self._widest(texts), most * self.width))

    def _after(self, column: _Span) -> float:
        return column.right + _GAP * self.em * bool(column.width)

    @cached_property
    def shared_level(self) -> str:
        return shared_level(self.design, self.parties)

    def _level(self, sheets: Sequence[Entry]) -> str:
        return "" if self.shared_level else level_range(self.design, sheets)

    def _width(self, answer: str) -> float:
        return self.answer.width(_as_set(answer)) + _SLACK * self.em

    def _flow_width(self, exercise: Exercise) -> float:
        """The width of an exercise's answers on one line, or of the place of its solved maze."""
        texts = exercise.answers or [self.design.words.numbered("page", "00–00")]
        return len(texts) * (max(map(self._width, texts)) + _BETWEEN_ANSWERS * self.em)

    def _columns_for(self, exercises: Sequence[Exercise], span: _Span) -> list[_Span]:
        """A column for each answer of those exercises. There are none if they would not fit side by side."""
        if not (lists := [exercise.answers for exercise in exercises if len(exercise.answers) > 1]):
            return []
        most, widest = max(map(len, lists)), max(self._width(answer) for some in lists for answer in some)
        least = max(widest, self._width(str(most))) + _BETWEEN_ANSWERS * self.em / 2
        pitch = min(span.width / most, max(least + self.em, _WIDEST_PITCH * self.em))
        return [_Span(span.left + n * pitch, span.left + (n + 1) * pitch) for n in range(most) if pitch >= least]

    @cached_property
    def columns(self) -> list[_Span]:
        """Those that the heading numbers."""
        return self._columns_for([exercise for _, exercise in self.singles], self.answers)

    def _cell(self, kind: Type, text: str, span: _Span, top: float, align: str = "start") -> TableCell:
        lines, height = measured(kind, text, span.width) if text else (1, 0)
        height = max(height, self.line + (lines - 1) * _LEADING * self.em)
        return TableCell(kind, text, Box(span.left, top - height, span.right, top), align)

    def _in_columns(self, kind: Type, texts: Iterable[str], columns: Sequence[_Span], top: float) -> list[TableCell]:
        return [self._cell(kind, text, column, top, "center") for text, column in zip(texts, columns)]

    def _flowed(self, answers: Sequence[str], span: _Span, top: float) -> Iterator[TableCell]:
        """Answers that run on from line to line, each after its number. They line up if that takes no more lines."""
        em, apart = self.em, _BETWEEN_ANSWERS * self.em
        marks = [str(n) * (len(answers) > 1) for n in range(1, len(answers) + 1)]
        indents = [(self.hint.width(mark) + (_SLACK + _AFTER_NUMBER) * em) * bool(mark) for mark in marks]
        widths = [min(indent + self._width(answer), span.width) for indent, answer in zip(indents, answers)]
        even = min(max(indents) + max(map(self._width, answers)) + apart, span.width)
        if len(_lines([even] * len(answers), span.width, apart)) <= len(lines := _lines(widths, span.width, apart)):
            indents, widths = [max(indents)] * len(answers), [even] * len(answers)
            lines = _lines(widths, span.width, apart)
        for line in lines:
            left, cells = span.left, []
            for n in line:
                if marks[n]:
                    mark = self._cell(self.hint, marks[n], _Span(left, left + indents[n] - _AFTER_NUMBER * em), top)
                    cells.append(mark._replace(is_hint=True, align="end"))
                cells.append(self._cell(self.answer, answers[n], _Span(left + indents[n], left + widths[n]), top))
                left += widths[n] + apart
            yield from cells
            top = min(cell.box.bottom for cell in cells)

    def _answers(self, party: Party, exercise: Exercise, span: _Span, top: float) -> list[TableCell]:
        """What is to be written on an exercise's sheets; or if nothing is, where their solved mazes are."""
        sheets, answers = party.sheets_of(exercise), list(map(_as_set, exercise.answers))
        if not answers:
            pages = [self.pages[entry.number] for entry in sheets]
            where = self.design.words.numbered("page", _from_to(min(pages), max(pages)))
            heading = self.design.words["answers"] if party.is_shared or self.is_stacked else ""
            return [self._cell(self.plain, joined(": ", heading, where), span, top)]
        if party.is_shared and (columns := self._columns_for([exercise], span)):
            marks = self._in_columns(self.hint, map(str, count(1)), columns, top + self.pad / 2)
            cells = [cell._replace(is_hint=True) for cell in marks]
            cells += self._in_columns(self.answer, answers, columns, top - _UNDER_NUMBER * self.hint.size)
        elif not party.is_shared and self.columns and len(answers) > 1:
            cells = self._in_columns(self.answer, answers, self.columns, top)
        else:
            cells = list(self._flowed(answers, span, top))
        return [cell if cell.is_hint else cell._replace(answer_of=_numbers(sheets)) for cell in cells]

    def _score(self, span: _Span, most: int) -> tuple[Box, TableCell]:
        """A box to write in, and in it the most that can be scored."""
        box = Box(span.left, -self.pad - self.line, span.right, -self.pad).inset(0, _SCORE_INSET * self.em)
        text = f"/{most}" * (most > 1)
        return box, TableCell(self.hint, text, box.inset(_AFTER_NUMBER * self.em, 0), "right", is_hint=True)

    def _strip(
        self, cells: Sequence[TableCell], scores: Sequence[tuple[Box, TableCell]] = (), rule_from: float = -1
    ) -> Table:
        height = max(self.line + self.pad, *(-cell.box.bottom for cell in cells)) + self.pad
        rules = (Box(rule_from, -height, self.width, -height),) * (rule_from >= 0)
        cells = [*cells, *(cell for _, cell in scores)]
        return Table(height, tuple(c for c in cells if c.text), tuple(box for box, _ in scores), rules=rules)

    def _band(self, cells: Sequence[TableCell]) -> Table:
        strip = self._strip(cells)
        return strip._replace(bands=(Box(0, -strip.height, self.width, 0),))

    @cached_property
    def heading(self) -> Table:
        """The headings of the columns. Answers that stand in columns have their numbers in place of one."""
        top = -self.pad
        cells = [self._cell(self.bold, text, span, top) for text, span in zip(self.headings, (self.name, self.label))]
        if self.columns:
            cells += self._in_columns(self.bold, map(str, count(1)), self.columns, top - self.line * self.is_stacked)
        elif not self.is_stacked:
            cells.append(self._cell(self.bold, self.design.words["answers"], self.answers, top))
        return self._band(cells)

    def _row(self, party: Party, exercise: Exercise) -> Table:
        """A pupil's line. Only the first has the name and the group."""
        sheets, top, is_first = party.sheets_of(exercise), -self.pad, exercise is party.exercises[0]
        label = group_of(sheets[0]) * is_first if self.has_groups else self._level(sheets)
        name = self._cell(self.plain, party.name if is_first else "", self.name, top)
        cells = [
            self._cell(self.plain, _sheet_numbers(sheets), self.number, top, "end"),
            name._replace(name_of=_numbers(party.pupils[0])),
            self._cell(self.plain, label if self.headings[1] else "", self.label, top),
        ]
        if self.is_stacked and not (name.text or exercise.answers):
            cells += self._answers(party, exercise, self.name, top)
        else:
            top = min(cell.box.bottom for cell in cells) - self.pad / 2 if self.is_stacked else top
            cells += self._answers(party, exercise, self.answers, top)
        is_last = exercise is party.exercises[-1] or not party.name
        rule_from = 0 if is_last else self.name.right if not self.is_stacked else self.name.left
        return self._strip(cells, [self._score(self.score, len(exercise.answers) or len(sheets))], rule_from)

    def _shared_exercises(self, party: Party) -> Iterator[Table]:
        """A party's name and level, and then its answers, once."""
        level, top = self._level(party.pupils[0]), -self.pad
        title = joined(" · ", *dict.fromkeys((party.name, level)))
        yield self._band([self._cell(self.bold, title, self.inner, top)])
        marks = [which_of(self.design, party.pupils[0], exercise.turns) for exercise in party.exercises]
        column = self._column(self.inner.left, marks, _MOST_TITLE)
        for mark, exercise in zip(marks, party.exercises):
            answers = self._answers(party, exercise, _Span(self._after(column), self.inner.right), top)
            level_with = max(cell.box.top for cell in answers if not cell.is_hint)
            yield self._strip([self._cell(self.plain, mark, column, level_with), *answers], rule_from=0)

    def _roster(self, party: Party) -> Iterator[Table]:
        """A party's pupils in columns, which are read downward. Each has a box for each exercise, or one for all."""
        em, top, apart = self.em, -self.pad, 2 * _GAP * self.em
        mosts = [len(exercise.answers) or len(exercise.turns) for exercise in party.exercises]
        mosts = mosts if len(mosts) * _NARROW_SCORE * em < _MOST_SCORES * self.width else [sum(mosts)]
        score = (_SCORE if len(mosts) == 1 else _NARROW_SCORE) * em
        step = score + _AFTER_NUMBER * em
        everyone = [sheets for one in self.parties if one.is_shared for sheets in one.pupils]
        number = self._widest([_sheet_numbers(sheets) for sheets in everyone])
        name = min(self._widest([sheets[0].pupil for sheets in everyone]), _LEAST_NAME * self.width)
        wanted = number + _GAP * em + name + len(mosts) * step
        columns = min(max(int((self.inner.width + apart) / (wanted + apart)), 1), _MOST_COLUMNS)
        pitch, rows = (self.inner.width + apart) / columns, ceil(len(party.pupils) / columns)
        for row in range(rows):
            cells, scores = list[TableCell](), list[tuple[Box, TableCell]]()
            for column, sheets in enumerate(party.pupils[row::rows]):
                left = self.inner.left + column * pitch
                first = left + pitch - apart - len(mosts) * step + _AFTER_NUMBER * em
                span = _Span(left + number + _GAP * em / 2, first - _AFTER_NUMBER * em)
                cells.append(self._cell(self.plain, _sheet_numbers(sheets), _Span(left, left + number), top, "end"))
                cells.append(self._cell(self.plain, sheets[0].pupil, span, top)._replace(name_of=_numbers(sheets)))
                lefts = (first + n * step for n in range(len(mosts)))
                scores += (self._score(_Span(x, x + score), most) for x, most in zip(lefts, mosts))
            yield self._strip(cells, scores, 0 if row == rows - 1 or columns == 1 else -1)

    def strips(self, party: Party) -> list[Table]:
        if party.is_shared:
            return [*self._shared_exercises(party), *self._roster(party)]
        return [self._row(party, exercise) for exercise in party.exercises]


def _as_set(answer: str) -> str:
    return quiz_text(made_of(answer.replace(SOFT_HYPHEN, ""), answer))


def _lines(widths: Sequence[float], room: float, apart: float) -> list[list[int]]:
    """The indexes of the things on each line."""
    lines, used = [list[int]()], 0.0
    for n, width in enumerate(widths):
        if lines[-1] and used + width > room:
            lines.append([])
            used = 0
        lines[-1].append(n)
        used += width + apart
    return lines


def shared_level(design: Design, parties: Sequence[Party]) -> str:
    """The level of every sheet, which is then said once. Empty if they differ."""
    levels = {level_name(design, entry) for party in parties for entry in party.pupils[0]}
    return levels.pop() if len(levels) == 1 else ""
