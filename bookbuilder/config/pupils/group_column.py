"""Finds the column of a class list that has the pupils' groups, and refuses the rows that are in none."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from bookbuilder.base.errors import Place
from bookbuilder.base.words import quoted
from bookbuilder.config.pupils.doubts import MOST_SHOWN
from bookbuilder.config.pupils.groups import distinct, folded, label_for
from bookbuilder.config.pupils.headers import LEVEL, LEVEL_OR_YEAR, has_word, is_known_word, role_of
from bookbuilder.config.pupils.names import ListedPupil
from bookbuilder.config.pupils.rows import NotText
from bookbuilder.config.pupils.source import NONE, ListChoice, Source, Unclear, leaving_out, rows_in_words, runs
from bookbuilder.config.pupils.table import ListTable, mostly
from bookbuilder.config.writing import one_line

_MOST_GROUPS, _MOST_COLUMNS, _LONGEST_LABEL = 8, 4, 30
_FEWEST_TO_TELL = 4  # pupils, before a column is taken for groups by its repeats alone
_A_SLIP = 0.6  # how alike a mistyped label is to the right one, at the least


def cells_of(table: ListTable, column: int) -> list[str]:
    """Returns what each row has in a column, if anything. A merged cell counts for all its rows."""
    return [cell for row in table.rows if (cell := row.shown(column))]


def _has_labels(table: ListTable, column: int) -> bool:
    """Whether a column has a few short labels that repeat, and says nothing else that we know of, such as an age."""
    cells, heading = cells_of(table, column), table.header.heading(column)
    labels = distinct(cells)
    if not 1 < len(labels) <= _MOST_GROUPS or 2 * len(cells) <= len(table.rows):
        return False
    is_other = has_word("not_group", heading) or all(is_known_word("not_label", label) for label in labels)
    if is_other or role_of(heading) not in ("", LEVEL, LEVEL_OR_YEAR):
        return False
    repeat = len(cells) >= _FEWEST_TO_TELL and mostly(times > 1 for times in Counter(map(folded, cells)).values())
    are_short = not any(isinstance(cell, NotText) or len(cell) > _LONGEST_LABEL for cell in cells)
    return are_short and (repeat or has_word("group", heading))


def likely_columns(table: ListTable, taken: Collection[int | None] = ()) -> list[int]:
    """Returns the columns that could hold groups, first those whose heading says so."""
    found = [column for column in table.filled if column not in taken and _has_labels(table, column)]
    return sorted(found, key=lambda column: not has_word("group", table.header.heading(column)))[:_MOST_COLUMNS]


def _from_column(table: ListTable, column: int) -> ListChoice:
    header, first = table.header, ", ".join(distinct(cells_of(table, column))[:_MOST_GROUPS])
    source = table.source._replace(group=header.label(column))
    meaning = f"the groups are in {header.in_words(column)}: {first}"
    return ListChoice([source], meaning, f"Take the groups from {header.on_button([column])}")


def group_column(table: ListTable, labels: Sequence[str]) -> int | None:
    """Takes the config's column of groups, or finds the one that has those labels. Raises Unclear or Refusal."""
    if typed := table.source.group:
        return None if typed == NONE else table.column(typed, "group")
    if not labels:
        return None
    header, top = table.header, (table.header.rows or table.rows[:1])[-1]
    found = {n: [label_for(cell, labels, header.heading(n)) for cell in cells_of(table, n)] for n in table.filled}
    # A typo must not hand the choice to another column, so one need not fit in every row.
    fitting = [n for n, own in found.items() if mostly(own) or (any(own) and _has_labels(table, n))]
    varied = [n for n in fitting if distinct(cells_of(table, n))[1:]]  # Year 3 is not Table 3
    if len(fitting := varied or fitting) == 1:
        return fitting[0]
    if fitting:
        cause = f"does not say whether the groups are in {' or '.join(map(header.in_words, fitting[:_MOST_COLUMNS]))}"
    elif table.source.groups or not (fitting := likely_columns(table)):
        return None
    else:
        cause = f"has no column with the labels that groups has: {', '.join(labels)}"
    choices = [_from_column(table, column) for column in fitting[:_MOST_COLUMNS]]
    advice = "" if varied else "Under groups, write the labels as the list has them."
    raise Unclear(top.place, f"row {top.number} {cause}", choices, advice)


def nearest_label(typed: str, labels: Sequence[str]) -> str:
    """Returns the label that a text is a slip for, or "". Table 4 is no slip for Table 1."""
    known = {folded(label): label for label in labels if _digits(label) == _digits(typed)}
    return next((known[close] for close in get_close_matches(folded(typed), known, 1, _A_SLIP)), "")


def _digits(text: str) -> list[str]:
    return [*filter(str.isdecimal, text)]


def why_in_no_group(pupil: ListedPupil) -> str:
    if pupil.group:
        return f"{pupil.name} is in {quoted(pupil.group)}, which is not under groups"
    return f"{pupil.name} is in no group"


def how_to_add(typed: Sequence[str]) -> str:
    """Words the remedy for labels that `groups` lacks; or returns "", if all are empty."""
    new = distinct(typed)[:_MOST_GROUPS]
    lines = ", ".join(f"{one_line(label)}: easy" for label in new)
    return f"If {' or '.join(new)} is a group, add it under groups, with its level: {lines}" * bool(new)


def in_no_group(pupils: Mapping[int, ListedPupil], source: Source, labels: Sequence[str], column: str) -> Unclear:
    """Refuses those pupils, who go by their rows. `column` names that of the groups, if there is one."""
    doubts = {number: why_in_no_group(pupil) for number, pupil in pupils.items()}
    number, first = next(iter(pupils.items()))
    place, cause = first.place, f"row {number}: {doubts[number]}"
    if len(pupils) > 1:
        each = "".join(f"\n    row {number}: {why}" for number, why in [*doubts.items()][:MOST_SHOWN])
        place, cause = Place(place.file, place.line), f"rows {runs(pupils)} are in none of the groups:{each}"
    mend = f"Correct {column} in the list" if column else "Add a column to the list with each pupil's group"
    advice = f"The groups are {', '.join(labels)}. {mend}.\n  {how_to_add([one.group for one in pupils.values()])}"
    guesses = {number: nearest_label(pupil.group, labels) or labels[0] for number, pupil in pupils.items()}
    moved, into = source._replace(groups=tuple(sorted((dict(source.groups) | guesses).items()))), {*guesses.values()}
    where = " and ".join(label for label in labels if label in into)
    put = ListChoice(
        [moved], f"put in {where}; correct that if it is wrong", f"Put {rows_in_words({*pupils})} in {where}"
    )
    return Unclear(place, cause, [put, leaving_out(source, {*pupils})], advice).doubting(doubts)
