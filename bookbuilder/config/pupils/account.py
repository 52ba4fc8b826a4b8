"""The pupils of a class list, and the account that every command gives of how they were read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookbuilder.base.errors import counted
from bookbuilder.base.words import quoted
from bookbuilder.config.pupils import names
from bookbuilder.config.pupils.groups import distinct, folded, line_for
from bookbuilder.config.pupils.rows import ListRow
from bookbuilder.config.pupils.source import runs

_MOST_QUOTED, _MOST_NAMED = 3, 12  # rows that were passed over for one reason; names on one line


def _some(texts: Sequence[str], most: int = _MOST_NAMED, separator: str = "; ") -> str:
    return separator.join(texts[:most]) + f" and {len(texts) - most} more" * (len(texts) > most)


def passed_in_words(passed_over: Sequence[tuple[ListRow, str]]) -> Iterator[str]:
    """Yields a sentence for each reason that rows were passed over."""
    for reason in dict.fromkeys(reason for _, reason in passed_over):
        rows = [row for row, own in passed_over if own == reason]
        numbers = runs(row.number for row in rows)
        texts = _some([quoted(row.place.text) for row in rows], _MOST_QUOTED, ", ")
        yield f"Passed over row{'s' * (len(rows) > 1)} {numbers} ({reason}): {texts}."


class ClassList(NamedTuple):
    """The pupils of one file, or of the config's own list, and how they were found."""

    where: str
    pupils: Sequence[names.ListedPupil]
    names_from: str = ""  # the columns, in words; empty for the config's own list
    levels_from: str = ""
    passed_over: Sequence[tuple[ListRow, str]] = ()  # each with the reason
    is_unicode: bool = True
    groups_from: str = ""
    likely_groups: Sequence[tuple[str, tuple[str, ...]]] = ()  # unused columns, each with its labels
    labels: Sequence[str] = ()  # that the config's `groups` has

    @property
    def how_to_group(self) -> str:
        """Names the columns that look like groups, with the line that would use them; or is empty."""
        if not self.likely_groups:
            return ""
        lines = "".join(dict.fromkeys(f"\n    {line_for(labels)}" for _, labels in self.likely_groups))
        columns = " and ".join(column for column, _ in self.likely_groups)
        which = "one of these lines" if lines.count("\n") > 1 else "this line"
        return f"Not used: {columns}. If those are groups, add {which} to the config, and put in their levels:{lines}"

    def _groups(self) -> Iterator[str]:
        sizes = Counter(folded(pupil.group) for pupil in self.pupils)
        if labels := distinct([*self.labels, *(pupil.group for pupil in self.pupils)]):
            each = _some([f"{label} ({sizes[folded(label)]})" for label in labels], separator=", ")
            yield f"Groups are from {self.groups_from}: {each}." if self.groups_from else f"Groups: {each}."
        if labels and not self.labels:
            yield f"To give each its level, add this line to the config, and put in the levels: {line_for(labels)}"
        if self.labels and (own := [pupil.name for pupil in self.pupils if pupil.level]):
            way_out = " To go by the groups alone, add level: none beside file." * bool(self.levels_from)
            yield f"A pupil's own level wins over the group's, for {_some(own, 3)}.{way_out}"
        if self.how_to_group:
            yield self.how_to_group

    def _columns(self) -> str:
        with_level = sum(bool(pupil.level) for pupil in self.pupils)
        levels = f"Levels are from {self.levels_from}, for" if self.levels_from else "Levels are given for"
        levels = f"{levels} {counted(with_level, 'pupil')}." if with_level else "No pupil has a level."
        levels = levels if with_level or not self.labels else ""
        return (f"Names are from {self.names_from}. " * bool(self.names_from) + levels).strip()

    def _lines(self) -> Iterator[str]:
        first, last = self.pupils[0].name, self.pupils[-1].name
        who = f"the first is {quoted(first)} and the last {quoted(last)}" if self.pupils[1:] else quoted(first)
        yield f"Read {counted(len(self.pupils), 'pupil')} from {self.where}: {who}."
        yield from filter(None, [self._columns(), *self._groups()])
        if turned := [pupil for pupil in self.pupils if names.after_the_comma(pupil.name)]:
            yield f"Read as Last, First: {_some([f'{quoted(one.name)} is {one.first_name}' for one in turned], 3)}."
        if remarks := [f"{quoted(pupil.remark)} after {pupil.name}" for pupil in self.pupils if pupil.remark]:
            yield f"Not printed: {_some(remarks)}."
        if twice := [name for name, times in Counter(pupil.name for pupil in self.pupils).items() if times > 1]:
            yield f"Listed more than once, with sheets for each: {_some(twice)}."
        if not self.is_unicode and (accented := [pupil.name for pupil in self.pupils if not pupil.name.isascii()]):
            yield f"The file is not in Unicode, so check the letters of: {_some(accented)}."
        yield from passed_in_words(self.passed_over)

    def __str__(self) -> str:
        return "\n  ".join(self._lines())
