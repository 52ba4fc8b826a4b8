"""The long form of `pupils`: a class list's file and how to read it, and the lines that a message offers to paste."""

import re
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.errors import BadInput, Place, Problem, Refusal
from bookbuilder.base.files import SPREADSHEETS
from bookbuilder.config.keys import languages
from bookbuilder.config.syntax import in_braces

ENDINGS = (*SPREADSHEETS, ".txt")
NONE = "none"  # in place of a column
_ROWS = re.compile(r"(\d{1,7})(?: ?(?:-|–|to) ?(\d{1,7}))?")


def runs(rows: Iterable[int]) -> str:
    """Lists row numbers in order, with three or more that follow each other as one item: 1, 2, 4-6."""
    stretches = words.spans(sorted(set(rows)))
    return ", ".join(f"{a}-{b}" if b > a + 1 else f"{a}, {b}" if b > a else str(a) for a, b in stretches)


def _written(value: object) -> str:
    """Writes a field of a Source as it is typed."""
    if isinstance(value, frozenset):
        return f"[{runs(value)}]"
    if not isinstance(value, tuple):
        return in_braces(str(value))
    if isinstance(value[0], tuple):
        return "{" + ", ".join(f"{_written(key)}: {_written(item)}" for key, item in value if item) + "}"
    return f"[{', '.join(map(_written, value))}]" if value[1:] else _written(value[0])


class Source(NamedTuple):
    """A class list's file and how to read it. A column is its heading or letter; the headings settle what is empty."""

    file: str
    sheet: str = ""
    language: str = ""  # it names the code page; empty for the book's
    name: tuple[str, ...] = ()  # the columns that make up a name, the first name's first
    preferred: tuple[str, ...] = ()  # columns that take the place of the first of those, and of the last
    level: str = ""
    only: tuple[tuple[str, tuple[str, ...]], ...] = ()  # columns, each with the values that a pupil's row has there
    skip: frozenset[int] = frozenset()
    keep: frozenset[int] = frozenset()

    def skipping(self, rows: Set[int]) -> "Source":
        return self._replace(skip=self.skip | rows, keep=self.keep - rows)

    def keeping(self, rows: Set[int]) -> "Source":
        return self._replace(skip=self.skip - rows, keep=self.keep | rows)

    def written(self) -> str:
        return _written(tuple(self._asdict().items()))


class ListChoice(NamedTuple):
    """One way to read a list that can mean several things."""

    sources: Sequence[Source]  # more than one for lists that stand side by side
    meaning: str
    names: Sequence[str] = ()  # to be typed in the file's place


class Unclear(Exception):
    """A class list can mean several things. Its catcher knows where in the config a choice is to be written."""

    def __init__(self, place: Place, cause: str, choices: Sequence[ListChoice], advice: str = "") -> None:
        super().__init__(place, cause, choices, advice)
        self.place, self.cause, self.choices, self.advice = place, cause, choices, advice

    def bad_input(self, file: str, typed_at: Place, is_item: bool) -> BadInput:
        """Words each choice as a line to paste. `file` is as typed, and `is_item` if it is in a list under `pupils`."""
        lines = []
        for sources, meaning, names in self.choices:
            each = ", ".join([*(source._replace(file=file).written() for source in sources), *map(in_braces, names)])
            value = f"[{each}]" if sources[1:] or names else each
            line = each if is_item else f"pupils: {value}" if typed_at.line else f'"pupils={value}"'
            lines.append(f"\n    {line}  # {meaning}")
        which = "one of these" if lines[1:] else "this"
        old = f"the pupils line ({typed_at})" if typed_at.line else "pupils=... in the command"
        old = f"this file's item under pupils ({typed_at})" if is_item else old
        remedy = f"{self.advice.strip()}\n  Put {which} in place of {old}:{''.join(lines)}"
        return BadInput(Problem(self.place, self.cause, remedy.lstrip()))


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
    return tuple((column, _texts(values)) for column, values in value.items())


def source_of(typed: object) -> Source:
    """Parses a file's name, or the long form. Raises Refusal."""
    parsers = {
        "file": words.text,
        "sheet": words.text,
        "language": languages.language,
        "name": _texts,
        "preferred": _texts,
        "level": lambda value: NONE if words.says_no(value) else words.text(value),
        "only": _only,
        "skip": _rows,
        "keep": _rows,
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
