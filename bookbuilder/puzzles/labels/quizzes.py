"""What a quiz asks: its sums, their work and the slips that a child makes, and which answer is for which question."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import made_of
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.roles import ANSWER, QUESTION

SIGNS = {"addition": "+", "subtraction": "−", "multiplication": "×", "division": "÷"}
_PLAIN_SUM = re.compile(r"\d+ [-+−–×xX*·⋅∙•÷:∶/] \d+")
_LAST_TABLE = 12  # up to here, `up_to` names a table; beyond it, the largest product
_USUAL_SUM, _USUAL_TABLE = 20, 10  # what `up_to` is unless it is given
_FIRST_SUMS, _FIRST_TABLES = 10, (2, 5, 10)
_MOST_PAIRS = 2500  # where there are more, a sample stands for them
_AS_EASY_AS = {10: 1, 11: 2, 5: 3, 20: 3}  # tables with a trick
_COUNTING_ON, _CARRY, _COUNTING_IN_STEPS, _UNDOING = 2, 4, 3, 1  # cells of effort


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]  # the likelier ones more than once


class Sum(NamedTuple):
    """Two parts and a whole. A subtraction or a division starts from the whole, and asks for the first part."""

    sign: str
    first: int
    second: int

    @property
    def whole(self) -> int:
        return self.first + self.second if self.sign in "+−" else self.first * self.second

    @property
    def step(self) -> int:
        """The smaller part."""
        return min(self.first, self.second)

    @property
    def turned(self) -> "Sum":
        return Sum(self.sign, self.second, self.first)

    @property
    def work(self) -> int:
        """What it costs to work out, in cells of effort."""
        undoing = _UNDOING * (self.sign in "−÷")
        if self.sign in "×÷":
            return _COUNTING_IN_STEPS * min(_AS_EASY_AS.get(n, n) for n in (self.first, self.second)) + undoing
        carries = (_digit_sum(self.first) + _digit_sum(self.second) - _digit_sum(self.whole)) // 9
        return _COUNTING_ON * _digit_sum(self.step) + _CARRY * carries + undoing

    def _slips(self, right: int) -> list[int]:
        """A count that is one or two out, a ten that is lost or gained, the next fact of a table, the wrong sign."""
        first, second = self.first, self.second
        near = [right - 1, right + 1, right - 2, right + 2]
        if self.sign == "×":
            return [right - first, right + first, right - second, right + second] * 2 + near[2:]
        tens = [right - 10, right + 10] * (self.sign != "÷" and self.whole > 20 and right > 10)
        other_sign = {"+": [abs(first - second)], "−": [self.whole + second], "÷": []}[self.sign]
        return near[:2] + near + 2 * tens + [slip for slip in other_sign if 3 * abs(slip - right) <= right]

    def question(self) -> Question:
        shown, right = (self.first, self.whole) if self.sign in "+×" else (self.whole, self.first)
        wrong = tuple(str(slip) for slip in self._slips(right) if slip > 0 and slip != right)
        return Question(f"{shown} {self.sign} {self.second}", str(right), wrong)


def _digit_sum(number: int) -> int:
    return sum(map(int, str(number)))


def _addends(up_to: int) -> Iterator[tuple[int, int]]:
    if up_to * up_to <= 4 * _MOST_PAIRS:
        yield from ((large, small) for small in range(1, up_to) for large in range(small, up_to - small + 1))
        return
    dice = Dice("sums", up_to)
    for _ in range(_MOST_PAIRS):
        small = 1 + dice.below(dice.choice((9, min(99, up_to // 2), up_to // 2)))  # easy levels need easy ones
        yield small + dice.below(up_to - 2 * small + 1), small


def is_simple_sum(text: str) -> bool:
    """Whether it is two numbers with a sign between them, as any language or user writes that."""
    return bool(_PLAIN_SUM.fullmatch(text))


def sum_in(text: str) -> Sum:
    """The sum that the text of a question asks."""
    shown, sign, second = text.split()
    first = {"−": int(shown) - int(second), "÷": int(shown) // int(second)}.get(sign, int(shown))
    return Sum(sign, first, int(second))


class Quiz(NamedTuple):
    """Sums of some kinds, or the user's own questions. It is part of a recipe."""

    topics: tuple[str, ...] = ()
    up_to: int = 0  # for the usual
    tables: tuple[int, ...] = ()
    own: tuple[Question, ...] = ()

    @property
    def sums(self) -> list[tuple[int, Sum]]:
        """Each fact once, whichever way round, after its work. The least work comes first."""
        return _sums(self)

    @property
    def supply(self) -> int:
        """How many different questions it has."""
        return len(self.own or self.sums)

    def spares(self, count: int) -> int:
        """How many questions the wrong ways can have, beside so many on the route. A very short list is asked again."""
        left = self.supply * (1 if self.own or "division" in self.topics else 2) - count  # 3 + 4 is also 4 + 3
        return left if 2 * left >= count else count

    @property
    def for_beginners(self) -> "Quiz":
        """With sums to 10 and the first tables that children learn, unless it has numbers of its own."""
        if self.own or self.up_to or self.tables:
            return self
        has_tables = not {"multiplication", "division"}.isdisjoint(self.topics)
        return self._replace(up_to=_FIRST_SUMS, tables=_FIRST_TABLES * has_tables)

    def most_work(self, count: int) -> int:
        """The most work that so many of its sums can be."""
        return sum(work for work, _ in self.sums[-count:])

    @property
    def last_factor(self) -> int:
        return min(self.up_to or (_LAST_TABLE if self.tables else _USUAL_TABLE), _LAST_TABLE)

    def largest_answer(self, sign: str) -> int:
        """What no answer may exceed, right or wrong: `up_to`, or where that names a table, the end of the tables."""
        if sign in "+−" or self.up_to > _LAST_TABLE:
            return self.up_to or _USUAL_SUM
        return self.last_factor * (max(self.tables, default=self.last_factor) if sign == "×" else 1)


@lru_cache(maxsize=32)
def _sums(quiz: Quiz) -> list[tuple[int, Sum]]:
    found: dict[tuple[str, int, int], Sum] = {}
    factors, most = range(1, quiz.last_factor + 1), quiz.largest_answer("×")
    products = [(n, table) for table in quiz.tables or factors[1:] for n in factors if n * table <= most]
    for sign in map(SIGNS.__getitem__, quiz.topics):
        for pair in _addends(quiz.largest_answer(sign)) if sign in "+−" else products:
            found.setdefault((sign, min(pair), max(pair)), Sum(sign, *pair))
    return sorted((one.work, one) for one in found.values())


def answers_by_question(puzzle: Puzzle) -> dict[int, list[int]]:
    """The cells of the answers that are nearest to each question, in the mesh's order, which gives nothing away."""
    found = {cell: list[int]() for cell in sorted(QUESTION.texts_in(puzzle))}
    links = links_of(len(puzzle.mesh), puzzle.passages)
    steps, from_start = {cell: flood(links, [cell]) for cell in found}, flood(links, [puzzle.start.cell])
    for cell in sorted(ANSWER.texts_in(puzzle)) if found else ():
        found[min(found, key=lambda asked: (steps[asked][cell], from_start[asked]))].append(cell)
    return found


def marks_for(puzzle: Puzzle, too_long: set[int]) -> dict[int, str]:
    """What stands in a cell for a text that is too long for it: a capital for a question, a small letter for an answer.

    The longest texts have the first letters, so that a text has the same mark on every page, and few are skipped.
    """
    marks = dict[int, str]()
    for role, letters in ((QUESTION, ascii_uppercase), (ANSWER, ascii_lowercase.replace("l", ""))):
        texts = role.texts_in(puzzle)
        order = sorted(set(texts.values()), key=lambda text: (-len(text), text))
        listed = {texts[cell] for cell in too_long.intersection(texts)}
        places = {cell: order.index(text) for cell, text in texts.items() if text in listed}
        marks |= {cell: letters[n % len(letters)] * (1 + n // len(letters)) for cell, n in places.items()}
    return marks


def closed_up(text: str) -> str:
    """A sum without its spaces. A dot or a colon keeps thin ones, or 2·3 would be taken for a decimal."""
    return made_of(text.replace(" ", "" if set(text).isdisjoint("·⋅∙:∶") else "\u2009"), text)
