"""The long form of `pupils`: a class list's file and how to read it, and the choices for a list that is unclear."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.errors import Edit, Place, Problem, Refusal, Remedy
from bookbuilder.base.files import SPREADSHEETS
from bookbuilder.config.keys import languages, values
from bookbuilder.config.syntax import in_braces
from bookbuilder.config.tree import Node

ENDINGS = (*SPREADSHEETS, ".txt")
NONE = "none"  # in place of a column
_LONGEST_RUNS = 24  # characters
_ROWS = re.compile(r"(\d{1,7})(?: ?(?:-|–|to) ?(\d{1,7}))?")


def runs(rows: Iterable[int]) -> str:
    """Lists row numbers in order, with three or more that follow each other as one item: 1, 2, 4-6."""
    stretches = words.spans(sorted(set(rows)))
    return ", ".join(f"{a}-{b}" if b > a + 1 else f"{a}, {b}" if b > a else str(a) for a, b in stretches)


def rows_in_words(rows: Set[int]) -> str:
    """Names some rows on a button, or counts them if there are too many."""
    numbers = runs(rows)
    return f"row{'s' * (len(rows) > 1)} {numbers}" if len(numbers) <= _LONGEST_RUNS else f"these {len(rows)} rows"


def _plain(value: object) -> object:
    """Returns a Source's keys, or the value of one, as lists, dicts and texts."""
    if isinstance(value, frozenset):
        return runs(value).split(", ")
    if not isinstance(value, tuple):
        return str(value)
    if isinstance(value[0], tuple):
        return {str(key): _plain(item) for key, item in value if item}
    return [*map(_plain, value)] if value[1:] else _plain(value[0])


def _written(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{in_braces(key)}: {_written(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(_written, value))}]" if isinstance(value, list) else in_braces(str(value))


class Source(NamedTuple):
    """A class list's file and how to read it. A column is its heading or letter; the headings settle what is empty."""

    file: str
    sheet: str = ""
    language: str = ""  # it names the code page; empty for the book's
    name: tuple[str, ...] = ()  # the columns that make up a name, the first name's first
    preferred: tuple[str, ...] = ()  # columns that take the place of the first of those, and of the last
    level: str = ""
    group: str = ""
    only: tuple[tuple[str, tuple[str, ...]], ...] = ()  # columns, each with the values that a pupil's row has there
    skip: frozenset[int] = frozenset()
    keep: frozenset[int] = frozenset()
    levels: tuple[tuple[int, str], ...] = ()  # rows, each with a level in place of any that the file gives it
    groups: tuple[tuple[int, str], ...] = ()  # and with a group

    def skipping(self, rows: Set[int]) -> "Source":
        return self._replace(skip=self.skip | rows, keep=self.keep - rows)

    def keeping(self, rows: Set[int]) -> "Source":
        return self._replace(skip=self.skip - rows, keep=self.keep | rows)

    def written(self) -> str:
        return _written(_plain(tuple(self._asdict().items())))


class TypedSource(NamedTuple):
    """A class list's source, with where the config has it."""

    source: Source
    node: Node
    pupils: Node  # the value of `pupils`: that node, or the list that it is an item of

    @property
    def file(self) -> str:
        """The file's name as typed, with any {volume} still in it."""
        return str(self.node.at(("file",)).value)

    def _changes(self, new: Source) -> dict[str, object]:
        """Returns the keys in which another source differs, with None for those that it lacks."""
        fields = zip(Source._fields, self.source, new)
        return {key: _plain(value) if value else None for key, old, value in fields if value != old}

    def _long_form(self, new: Source) -> dict[str, object]:
        typed = self.node.plain()
        keys = (typed if isinstance(typed, dict) else {"file": self.file}) | self._changes(new)
        return {key: value for key, value in keys.items() if value is not None}

    def edits(self, sources: Sequence[Source], names: Sequence[str] = ()) -> tuple[Edit, ...]:
        """Returns the edits that put some sources and names in its place."""
        items = [*map(self._long_form, sources), *names]
        if names or sources[1:]:
            siblings = self.pupils.value if isinstance(self.pupils.value, list) else [self.node]
            each = [item for one in siblings for item in (items if one is self.node else [one.plain()])]
            return (Edit(self.pupils.key, each),)
        changes = self._changes(sources[0])
        if changes and not isinstance(self.node.value, dict):
            return (Edit(self.node.key, items[0]),)
        return tuple(Edit(self.node.typed_key((key,)), value) for key, value in changes.items())

    def remedies(self, choices: Sequence["ListChoice"]) -> tuple[Remedy, ...]:
        """Turns choices into remedies. There are none for a source that a command's words give."""
        return tuple(Remedy(one.label, self.edits(one.sources, one.names)) for one in choices if self.node.key)


class ListChoice(NamedTuple):
    """One way to read a list that can mean several things."""

    sources: Sequence[Source]  # more than one for lists that stand side by side
    meaning: str  # a comment on its line of YAML
    label: str  # of its button
    names: Sequence[str] = ()  # to be typed in the file's place


def leaving_out(source: Source, rows: Set[int]) -> ListChoice:
    return ListChoice([source.skipping(rows)], "left out", f"Leave out {rows_in_words(rows)}")


def without_levels(source: Source) -> ListChoice:
    meaning = "each chapter's difficulty holds for all"
    return ListChoice([source._replace(level=NONE)], meaning, "Take no levels from the list")


class Unclear(Exception):
    """A class list can mean several things. Its catcher knows where in the config a choice is to be written."""

    doubts: Mapping[int, str] = {}  # by a row's number, what is doubted of it

    def __init__(self, place: Place, cause: str, choices: Sequence[ListChoice], advice: str = "") -> None:
        super().__init__(place, cause, choices, advice)
        self.place, self.cause, self.choices, self.advice = place, cause, choices, advice

    def doubting(self, doubts: Mapping[int, str]) -> "Unclear":
        self.doubts = doubts
        return self

    def problem(self, typed: TypedSource) -> Problem:
        """Gives each choice as a line to paste, and as a remedy."""
        file, typed_at, is_item, lines = typed.file, typed.node.place, typed.node is not typed.pupils, []
        for sources, meaning, _, names in self.choices:
            each = ", ".join([*(source._replace(file=file).written() for source in sources), *map(in_braces, names)])
            value = f"[{each}]" if sources[1:] or names else each
            line = each if is_item else f"pupils: {value}" if typed_at.line else f'"pupils={value}"'
            lines.append(f"\n    {line}  # {meaning}")
        which = "one of these" if lines[1:] else "this"
        old = f"the pupils line ({typed_at})" if typed_at.line else "pupils=... in the command"
        old = f"this file's item under pupils ({typed_at})" if is_item else old
        remedy = f"{self.advice.strip()}\n  Put {which} in place of {old}:{''.join(lines)}"
        return Problem(self.place, self.cause, remedy.lstrip(), remedies=typed.remedies(self.choices))


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(str, words.each(value, words.text)))


def _rows(value: object) -> frozenset[int]:
    found = set[int]()
    for item in (item for typed in _texts(value) for item in typed.split(",")):
        run = _ROWS.fullmatch(item.strip())
        if not run or not 0 < int(run[1]) <= int(run[2] or run[1]) <= limits.CLASS_LIST_CELLS:
            raise Refusal(f"{words.quoted(item)} is not a row", "Give the rows' numbers, as in [2, 3] or [5-9].")
        found.update(range(int(run[1]), int(run[2] or run[1]) + 1))
    return frozenset(found)


def _only(value: object) -> tuple[tuple[str, tuple[str, ...]], ...]:
    if not isinstance(value, dict):
        raise Refusal("only names a column, and what a pupil has there", "Write, for example: only: {Class: 3B}")
    return tuple((column, _texts(wanted)) for column, wanted in value.items())


def _levels(value: object) -> tuple[tuple[int, str], ...]:
    if not isinstance(value, dict):
        raise Refusal("levels gives rows a level of their own", "Write, for example: levels: {4: easy}")
    for level in value.values():
        values.difficulty(level)
    return tuple({row: str(words.single(level)) for rows, level in value.items() for row in _rows(rows)}.items())


def _groups(value: object) -> tuple[tuple[int, str], ...]:
    if not isinstance(value, dict) or not all(rows[:1].isdecimal() for rows in value):
        remedy = "For the groups' levels, start a line with groups: at the left edge. For a column, write group."
        raise Refusal("here, groups gives rows a group of their own, as in {4: Red}", remedy)
    return tuple({row: str(words.text(label)) for rows, label in value.items() for row in _rows(rows)}.items())


def _column(value: object) -> str:
    return NONE if words.says_no(value) else words.text(value)


def source_of(typed: object) -> Source:
    """Parses a file's name, or the long form. Raises Refusal."""
    parsers = {
        "file": words.text,
        "sheet": words.text,
        "language": languages.language,
        "name": _texts,
        "preferred": _texts,
        "level": _column,
        "group": _column,
        "only": _only,
        "skip": _rows,
        "keep": _rows,
        "levels": _levels,
        "groups": _groups,
    }
    found = words.keyed(typed if isinstance(typed, dict) else {"file": typed}, parsers)
    if not found.get("file", "").lower().endswith(ENDINGS):
        is_file = re.search(r"\.\w{3,7}$", found.get("file", ""))
        remedy = "Open it, and save it as .xlsx." if is_file else "Write pupils: [Ava, Ben], or pupils: class.xlsx"
        raise Refusal("this is a list of names, or names a .xlsx, .xls, .ods, .csv or .txt file", remedy)
    source = Source(**found)
    if both := source.skip & source.keep:
        raise Refusal(f"row {min(both)} is under both skip and keep", "Take it out of one.", ("keep",))
    return source
