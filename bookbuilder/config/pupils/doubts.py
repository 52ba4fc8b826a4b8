"""Tells pupils from the other rows of a class list. A row that could be either is doubtful, and the config must say."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from operator import not_

from bookbuilder.base.errors import Place
from bookbuilder.base.words import quoted, squashed
from bookbuilder.config.pupils.columns import Columns
from bookbuilder.config.pupils.headers import STATUS, Header, known_headings, known_words, role_of, says_pupil
from bookbuilder.config.pupils.names import BULLET, has_comma, is_level, is_several, split_remark, without_bullet
from bookbuilder.config.pupils.rows import ListRow, NotText
from bookbuilder.config.pupils.source import ListChoice, Source, Unclear, leaving_out, rows_in_words, runs
from bookbuilder.config.pupils.table import NEARLY_ALL, is_like_a_name

MOST_SHOWN = 10  # rows or problems in one message
_WHO = r"(?:pupils|students|children|boys|girls|males?|females?|records|rows)"
_TOTAL = rf"(?:(?:grand |sub)?totals?(?: [a-z]+){{0,3}}|(?:(?:pupil|student) )?count(?: of)?(?: {_WHO})?)"
_COUNT = rf"(?:{_TOTAL}|(?:(?:number|no\.) of )?{_WHO}(?: [a-z]+){{0,2}}|number on roll) ?[:=]? ?\d++|\d++ {_WHO}"
_TOTAL_OR_STAMP = re.compile(
    rf"(?i)(?:(?:{_COUNT})[ ,;/]*+)+|{_TOTAL}:?|page \d+(?: ?(?:of|/) ?\d+)?|\W*end of (?:report|list)\W*"
    r"|(?:report |date )?(?:printed|generated|exported|created|updated)\b.*(?:\d|\bby\b).*"
)
_LONGEST_STAMP = 80  # characters
_GROUP = r"(?:class|grade|year|room|group|table|set|form|team)"
_NO_NAME = re.compile(
    rf"(?i)[\d:@#=/]|^(?:mrs?|ms|miss|dr)\.? |^{_GROUP} \S+$| {_GROUP}$"
    rf"|\b(?:roster|register|school)\b|^(?:{_WHO}|absent|teachers?|staff|notes?|confidential|class list)$"
)
_FEWEST_FOR_A_RULE = 4  # rows that must agree before another is odd for its looks alone
_NAMELESS = "it has no name"

Reasons = Iterator[tuple[ListRow, str]]
"""Rows, each with why it is, or may be, no pupil."""


def is_total_or_stamp(row: ListRow) -> bool:
    cells = ["0" if isinstance(cell, NotText) else cell for cell in row.cells if cell]  # a sum, or a date
    is_total = re.fullmatch(rf"(?i){_TOTAL}:? ?\d*", cells[0])  # whatever stands beside it
    return bool(is_total or (len(text := " ".join(cells)) <= _LONGEST_STAMP and _TOTAL_OR_STAMP.fullmatch(text)))


def is_adult(role: str) -> bool:
    return squashed(role) in known_words("adult")


def is_no_name(name: str) -> bool:
    """Whether what stands in a name's place looks like a title, an adult, a group or a level."""
    return bool(_NO_NAME.search(name)) or (name.islower() and is_level(name))


def _ends_as_a_name(name: str) -> bool:
    """Whether a name's last word has a capital. One that is typed all in small letters passes too."""
    return has_comma(name) or " " not in name or name.islower() or not name.split()[-1][0].islower()


@dataclass(frozen=True)
class Roster:
    """The rows that are taken for pupils so far. Each is judged by how it differs from the others."""

    rows: Sequence[ListRow]
    columns: Columns
    header: Header

    def name(self, row: ListRow) -> str:
        """Returns all that a row has for a name, without a bullet or a remark."""
        cells = [*filter(None, map(row.cell, self.columns.name))] or filter(None, map(row.cell, self.columns.preferred))
        return " ".join(split_remark(without_bullet(cell))[0] for cell in cells).strip()

    def others(self, row: ListRow) -> set[int]:
        """Returns the columns in which a row has something other than a name, a level or a group."""
        name, preferred, level, group = self.columns
        return {*row.filled, *row.merged} - {*name, *preferred, level, group}

    @cached_property
    def role_column(self) -> int | None:
        """The column that says who is a pupil. It is known by holding a word for pupil, whatever its heading."""
        found = Counter(
            n for row in self.rows for n in row.filled if n not in self.columns.name and says_pupil(row.cells[n])
        )
        for column, pupils in found.most_common(1):
            if 2 * (pupils + sum(is_adult(row.cell(column)) for row in self.rows)) > len(self.rows):
                return column
        return None

    @cached_property
    def id_columns(self) -> list[int]:
        """The columns that tell pupils apart without naming them: numbers, addresses or dates, nearly all different."""
        cells = dict[int, list[str]]()
        for row in {self.name(row): row for row in self.rows}.values():
            for column in self.others(row).intersection(row.filled):
                cell = row.cells[column]
                cells.setdefault(column, []).append(str(row.number) if isinstance(cell, NotText) else cell)
        return [
            column
            for column, own in sorted(cells.items())
            if len(set(own)) >= NEARLY_ALL * len(own)
            and all(re.search(r"[\d@]", cell) for cell in own)
            and (len(own) >= _FEWEST_FOR_A_RULE or max(map(len, own)) > 1)  # in a small group, ages can all differ
        ]

    def lacking(self, has: Iterable[object], reason: str, fewest: int = _FEWEST_FOR_A_RULE) -> Reasons:
        """Yields the rows that lack what nearly every other has, if at least `fewest` have it. `has` is by row."""
        lacking = [row for row, own in zip(self.rows, has) if not own]
        if len(self.rows) - len(lacking) >= max(fewest, NEARLY_ALL * (len(self.rows) - 1)):
            yield from ((row, reason) for row in lacking)

    def out_of_place(self) -> Reasons:
        """Yields the rows that say themselves that they are something else."""
        role, width = self.role_column, max(len(self.header.headings), max(self.columns.name) + 1)
        for row in self.rows:
            parts = [row.cell(column) for column in self.columns.name]
            remarks = [remark for part in parts for remark in split_remark(part)[1]]
            if odd := next((part for part in parts if isinstance(part, NotText)), None):
                yield row, f"it has {odd} in place of a name"
            elif known_headings(row) > 1 or (role is None and any(map(role_of, parts))):
                yield row, "it could be a row of headings"
            elif role is not None and not says_pupil(row.cell(role)):
                yield row, f"its role is {quoted(row.cell(role))}"
            elif "teacher" in map(squashed, (*row.cells, *remarks)):
                yield row, "it says teacher"
            elif self.header.rows and row.is_line and row.filled[-1] >= width:
                yield row, "it has more cells than the headings, so its name may be cut at a comma"
        for n in self.header.with_role(STATUS):
            [(usual, _)] = Counter(row.cell(n) for row in self.rows).most_common(1)
            yield from ((row, f"its status is {quoted(row.cell(n))}") for row in self.rows if row.cell(n) != usual)

    def with_odd_names(self) -> Reasons:
        """Yields the rows whose name is unlike the others'. A list all of one sort, as Table 1 to Table 6, has none."""
        names = [*map(self.name, self.rows)]
        named = [*zip(self.rows, names)]
        odd = [row for row, name in named if is_no_name(name)]
        if len(odd) < len(names) or len(names) == 1:
            yield from ((row, "it does not look like a name") for row in odd)
        yield from ((row, "it seems to hold more than one name") for row, name in named if is_several(name))
        bullets, commas = [BULLET.match(row.cell(self.columns.name[0])) for row in self.rows], [*map(has_comma, names)]
        yield from self.lacking(bullets, "the others are numbered or bulleted", fewest=2)
        yield from self.lacking(map(not_, bullets), "only it is numbered", fewest=2)
        yield from self.lacking(commas, "the others are written as Last, First", fewest=2)
        yield from self.lacking(map(not_, commas), "only it has a comma")
        yield from self.lacking(map(_ends_as_a_name, names), "the others end in a capitalised word")
        yield from self.lacking((" " in name for name in names), "the others have two names or more")

    def with_gaps(self) -> Reasons:
        """Yields the rows that have no first name, or lack a cell that the others have."""
        first, last = self.columns.name[0], self.columns.name[-1]
        for row in self.rows:
            if not any(map(row.cell, (first, *self.columns.preferred[:1]))):
                yield row, f"it has nothing in {self.header.in_words(first)}"
        for column in [last] * (last != first) + self.id_columns:
            cells = [row.shown(column) for row in self.rows]
            yield from self.lacking(cells, f"it has nothing in {self.header.in_words(column)}", fewest=1)
        yield from self.lacking(map(self.others, self.rows), "it has nothing beside the name")

    def repeated(self) -> Reasons:
        """Yields the rows that repeat a pupil's name and ID, as in a list with a row for each parent or subject."""
        first_seen = dict[tuple[str, int, str], int]()
        for column, row in product(self.id_columns, self.rows):
            cell = row.cell(column)
            first = first_seen.setdefault((self.name(row), column, cell), row.number)
            if cell and not isinstance(cell, NotText) and first != row.number:
                yield row, f"it repeats the pupil of row {first}"

    def apart(self, empty: Sequence[int]) -> Reasons:
        """Yields a title, a greeting or a footer that empty rows part from the block with nearly all the names."""
        blocks = [bisect(empty, row.number) for row in self.rows]
        [(main, _)] = Counter(blocks).most_common(1)
        found = self.lacking((block == main for block in blocks), "it stands apart from the others")
        return ((row, reason) for row, reason in found if {*row.filled} <= {*self.columns.name})

    def sorted_above(self, above: Sequence[ListRow]) -> Reasons:
        """Yields the pupils that sorting has put above the header. A title has one cell, and is no name like theirs."""
        top, most_words = self.header.rows[0], max(len(self.name(row).split()) for row in self.rows)
        touching = (row for distance, row in enumerate(reversed(above), 1) if row.number + distance == top.number)
        named = [row for row in touching if (name := self.name(row)) and not (_NO_NAME.search(name) or role_of(name))]
        if any(row.filled[1:] if top.filled[1:] else len(self.name(row).split()) <= most_words for row in named):
            yield from ((row, f"it stands above the headings in row {top.number}") for row in named)

    def lacking_only_a_name(self, nameless: Sequence[ListRow]) -> Reasons:
        """Yields the rows with no name that seem to be pupils. A lone ID may be just a row's number."""
        for row in nameless:
            is_shifted = any(is_like_a_name(row.cell(n)) for n in self.id_columns if n < min(self.columns.name))
            if is_shifted or is_level(row.cell(self.columns.level)) or len({*row.filled} & {*self.id_columns}) > 1:
                yield row, _NAMELESS


def _unclear(doubts: Sequence[tuple[ListRow, str]], source: Source, roster: Roster) -> Unclear:
    """Says why each row is doubtful, and offers to skip them or to keep them."""
    numbers, nameless = {row.number for row, _ in doubts}, {row.number for row, why in doubts if why == _NAMELESS}
    first, why = doubts[0]
    place, cause, advice = first.place, f"row {first.number} may not be a pupil: {why}", ""
    if doubts[1:]:
        each = "".join(f"\n    row {row.number}, {quoted(row.place.text)}: {why}" for row, why in doubts[:MOST_SHOWN])
        place, cause = Place(place.file, place.line), f"rows {runs(numbers)} may not be pupils:{each}"
        advice = "If only some are pupils, put those under keep and the rest under skip. "
    if nameless or any(is_several(row.cell(column)) for row, _ in doubts for column in roster.columns.name):
        advice += "To add names of your own, list them after the file: pupils: [{file: ..., skip: ...}, Ava, Ben]"
    choices = [leaving_out(source, numbers)]
    if named := numbers - nameless:
        kept = source.keeping(numbers).skipping(nameless)
        label = f"Keep {rows_in_words(named)} as {'pupils' if len(named) > 1 else 'a pupil'}"
        choices.append(ListChoice([kept], "taken for pupils" if doubts[1:] else "taken for a pupil", label))
    for top in roster.header.rows[:1]:
        if first.number < top.number and known_headings(top) == 1:
            label = f"Take row {top.number} for a pupil, not for headings"
            choices.append(ListChoice([source.keeping({top.number})], f"row {top.number} is a pupil too", label))
    return Unclear(place, cause, choices, advice).doubting({row.number: why for row, why in doubts})


def check_rows(roster: Roster, source: Source, above: list[ListRow], nameless: list[ListRow], empty: list[int]) -> None:
    """Raises Unclear if a row may be no pupil; or if one that is above the header, or has no name, may be one.

    It looks again without the rows that it found, so that skipping them brings up no new ones.
    """
    found, left = {row.number: (row, why) for row, why in roster.lacking_only_a_name(nameless)}, roster
    while left.rows:
        rules = (left.out_of_place(), left.with_odd_names(), left.with_gaps(), left.repeated(), left.apart(empty))
        for row, why in chain(*rules, left.sorted_above(above) if above else ()):
            found.setdefault(row.number, (row, why))
        rows = [row for row in left.rows if row.number not in found]
        if rows == left.rows:
            break
        left = replace(left, rows=rows)
    if doubts := [found[number] for number in sorted(found.keys() - source.keep)]:
        raise _unclear(doubts, source, roster)
