"""What the marking table says: who has which sheets, and what should be written on them."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from bookbuilder.base.errors import joined, made_of
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, level_name
from bookbuilder.puzzles.kinds import answers_to

T = TypeVar("T")
Sheets = tuple[Entry, ...]  # those of one pupil, in order
_LONGEST_TITLE = 9  # ems


class Exercise(NamedTuple):
    """One line of the table: a maze with its answers, or a run of mazes that have nothing to write."""

    turns: range  # which of a pupil's sheets, from 0
    answers: tuple[str, ...]


class Party(NamedTuple):
    """A pupil; or several who are marked alike, since they have the same mazes or the same answers."""

    pupils: tuple[Sheets, ...]
    exercises: tuple[Exercise, ...]
    name: str

    @property
    def is_shared(self) -> bool:
        return len(self.pupils) > 1

    def sheets_of(self, exercise: Exercise) -> list[Entry]:
        return [sheets[turn] for sheets in self.pupils for turn in exercise.turns]


def answers_on(entry: Entry) -> tuple[str, ...]:
    return () if entry.failure else answers_to(entry.puzzle)


def group_of(entry: Entry) -> str:
    return entry.order.pupil.group if entry.order.pupil else ""


def _sorted_by(key: Callable[[T], Hashable], items: Iterable[T]) -> list[list[T]]:
    """The items in sets that have the same key, each in the order of its first."""
    sets: dict[Hashable, list[T]] = {}
    for item in items:
        sets.setdefault(key(item), []).append(item)
    return list(sets.values())


def _exercises(answers: Sequence[tuple[str, ...]]) -> Iterable[Exercise]:
    for is_written, run in groupby(range(len(answers)), lambda turn: bool(answers[turn])):
        turns = list(run)
        if is_written:
            yield from (Exercise(range(turn, turn + 1), answers[turn]) for turn in turns)
        else:
            yield Exercise(range(turns[0], turns[-1] + 1), ())


def name_for(design: Design, firsts: Sequence[Entry]) -> str:
    """What to call the pupils who have those sheets, one each."""
    if len(firsts) == 1:
        return firsts[0].pupil
    groups = dict.fromkeys(map(group_of, firsts))
    if len(firsts) == len(design.book.pupils) and not (len(groups) == 1 and any(groups)):
        return design.words["whole_class"]
    return joined(", ", *groups) or level_name(design, firsts[0])


def _title(design: Design, entry: Entry) -> str:
    """The title of a sheet's chapter, short and without the pupil's name."""
    title, pupil, kind = design.book.all_chapters[entry.chapter].title, entry.order.pupil, design.type.small
    text = " ".join(title.split())
    if pupil:
        name = re.compile(rf"(?<!\w){re.escape(pupil.first_name)}(?:['’]?s|['’])?(?!\w)", re.IGNORECASE)
        text = re.sub(r"^\W*…\W*", "", name.sub("…", text))
    return kind.shortened(made_of(text, title), _LONGEST_TITLE * kind.size)


def which_of(design: Design, sheets: Sequence[Entry], turns: range) -> str:
    """What to call some of a pupil's sheets: by their title if that tells them apart. Empty if they are all."""
    if len(turns) == len(sheets):
        return ""

    def numbers(first: int, last: int) -> str:
        return str(first + 1) if first == last else f"{first + 1}–{last + 1}"

    titles = [_title(design, entry) for entry in sheets]
    title, alike = titles[turns[0]], [turn for turn, one in enumerate(titles) if one == titles[turns[0]]]
    if not title or len(alike) == len(sheets) or not set(turns) <= set(alike):
        return design.words.numbered("sheet", numbers(turns[0], turns[-1]))
    return joined(" ", title, numbers(alike.index(turns[0]), alike.index(turns[-1])) * (len(turns) < len(alike)))


def parties_of(design: Design, entries: Sequence[Entry]) -> list[Party]:
    """The parties in the order of their first sheets. With no pupils, all the sheets are those of one."""
    answers = {entry.number: answers_on(entry) for entry in entries}

    def mazes(sheets: Sheets) -> Hashable:
        return tuple(entry.order.original for entry in sheets)

    def marked_by(sheets: Sheets) -> Hashable:
        return tuple(answers[entry.number] or entry.order.original for entry in sheets)

    def sort(sheets: Sheets) -> Hashable:
        return group_of(sheets[0]), *(level_name(design, entry) for entry in sheets)

    pupils = map(tuple, _sorted_by(lambda entry: entry.order.reader, entries))
    found: list[list[Sheets]] = []
    for peers in _sorted_by(sort, pupils):
        # Answers that only some of them have in common are chance, and no reason to take those out of their order.
        found += [peers] if len(set(map(marked_by, peers))) == 1 else _sorted_by(mazes, peers)
    return [
        Party(
            tuple(some),
            tuple(_exercises([answers[entry.number] for entry in some[0]])),
            name_for(design, [sheets[0] for sheets in some]),
        )
        for some in sorted(found, key=lambda some: some[0][0].number)
    ]
