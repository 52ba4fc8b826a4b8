"""What a quiz asks: sums of some kinds, or the user's own questions."""

import re
import unicodedata
from collections.abc import Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, Refusals, counted
from bookbuilder.base.words import read_keys
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.labels.alphabets import one_line
from bookbuilder.puzzles.puzzle import Puzzle

SIGNS = {"addition": "+", "subtraction": "−", "multiplication": "×", "division": "÷"}
SIGN_PHRASES = {"×": "sign_times", "÷": "sign_divide"}  # schools differ, so a language has its own
_PLAIN_SUM = re.compile(r"\d+ [-+−–×xX*·⋅∙•÷:∶/] \d+")
_LAST_TABLE = 12  # up to here, `up_to` names a table; beyond it, the largest product
_USUAL_SUM, _USUAL_TABLE = 20, 10  # what `up_to` is unless it is given
_MOST_PAIRS = 2500  # where there are more, a sample stands for them
_AS_EASY_AS = {10: 1, 11: 2, 5: 3, 20: 3}  # tables with a trick
_COUNTING_ON, _CARRY, _COUNTING_IN_STEPS, _UNDOING = 2, 4, 3, 1  # cells of effort


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]  # the likelier ones more than once


class Sum(NamedTuple):
    """Of two parts and a whole. A subtraction or a division starts from the whole, and asks for the first part."""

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
        """In cells of effort."""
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


def _factors(up_to: int, tables: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    last = min(up_to, _LAST_TABLE)
    for table in tables or range(2, last + 1):
        yield from ((n, table) for n in range(1, last + 1) if up_to <= _LAST_TABLE or n * table <= up_to)


@lru_cache(maxsize=32)
def sums(topics: tuple[str, ...], up_to: int, tables: tuple[int, ...]) -> tuple[Sum, ...]:
    """Each fact once, whichever way round. `up_to` is 0 for the usual."""
    found: dict[tuple[str, int, int], Sum] = {}
    for sign in map(SIGNS.__getitem__, topics):
        if sign in "+−":
            pairs = _addends(up_to or _USUAL_SUM)
        else:
            pairs = _factors(up_to or (_LAST_TABLE if tables else _USUAL_TABLE), tables)
        for pair in pairs:
            found.setdefault((sign, min(pair), max(pair)), Sum(sign, *pair))
    return tuple(found.values())


def largest_answer(sign: str, up_to: int, tables: tuple[int, ...]) -> int:
    """What no answer may exceed, right or wrong: `up_to`, or where that names a table, the end of the tables."""
    if sign in "+−" or up_to > _LAST_TABLE:
        return up_to or _USUAL_SUM
    last = up_to or (_LAST_TABLE if tables else _USUAL_TABLE)
    return last * max(tables, default=last) if sign == "×" else last


def is_sum(text: str) -> bool:
    """Whether it is two numbers with a sign between them, as any language or user writes that."""
    return bool(_PLAIN_SUM.fullmatch(text))


def sum_in(text: str) -> Sum:
    """From the text of its question."""
    shown, sign, second = text.split()
    first = {"−": int(shown) - int(second), "÷": int(shown) // int(second)}.get(sign, int(shown))
    return Sum(sign, first, int(second))


_FEWEST_SUMS, _LEAST_UP_TO = 5, 5
_EXAMPLE = "Write each as in {question: 'Which is red?', right: cherry, wrong: [lime, lemon]}."
_topic = words.one_of("kind of sum", SIGNS, {
    "add": "addition", "adding": "addition", "plus": "addition",
    "subtract": "subtraction", "subtracting": "subtraction", "minus": "subtraction",
    "multiply": "multiplication", "times": "multiplication", "times table": "multiplication",
    "divide": "division", "dividing": "division",
})  # fmt: skip


class Quiz(NamedTuple):
    """Part of a recipe."""

    topics: tuple[str, ...] = ()
    up_to: int = 0  # for the usual
    tables: tuple[int, ...] = ()
    own: tuple[Question, ...] = ()

    @property
    def sums(self) -> tuple[Sum, ...]:
        return sums(self.topics, self.up_to, self.tables)

    def largest_answer(self, sign: str) -> int:
        return largest_answer(sign, self.up_to, self.tables)


def _short(what: str, most: int, value: object) -> str:
    if not (typed := one_line(value)):
        raise Refusal(f"this {what} is empty", "Give it a text.")
    if len(typed) > most:
        raise Refusal(f"this {what} is over the limit of {most} characters", "Shorten it.")
    return typed


def _answer(value: object) -> str:
    return _short("answer", limits.QUIZ_CHARACTERS[1], value)


def _question(value: object) -> Question:
    if not isinstance(value, dict):
        raise Refusal("this question has no answers", _EXAMPLE)
    parsers = {
        "question": lambda text: _short("question", limits.QUIZ_CHARACTERS[0], text),
        "right": _answer,
        "wrong": lambda answers: words.each(answers, _answer),
    }
    found = read_keys(value, parsers)
    if missing := [name for name in parsers if not found.get(name)]:
        raise Refusal(f"this question lacks the key {missing[0]}, or its value", _EXAMPLE)
    return Question(found["question"], found["right"], tuple(dict.fromkeys(found["wrong"])))


def _clashes(question: Question, is_exact: bool) -> Iterator[Refusal]:
    """Two ways of a fork must not bear one answer."""
    alike = as_seen if is_exact else as_meant
    earlier = {alike(question.right): question.right}
    for wrong in question.wrong:
        if (first := earlier.get(alike(wrong))) is None:
            earlier[alike(wrong)] = wrong
        elif as_seen(first) != as_seen(wrong):
            cause = f"{words.quoted(first)} and {words.quoted(wrong)} are the same answer, written two ways"
            yield Refusal(cause, "Change one. If the quiz asks how it is written, put exact: true beside quiz.")
        elif first == question.right:
            yield Refusal(f"{words.quoted(first)} is both the right answer and a wrong one", "Change one of them.")
        else:
            yield Refusal(f"{words.quoted(first)} is a wrong answer twice", "Remove one of them.")


def _check_answers(quiz: Quiz, is_exact: bool, key: str) -> None:
    clashes = [one.under(key, n, "wrong") for n, asked in enumerate(quiz.own) for one in _clashes(asked, is_exact)]
    if clashes:
        raise Refusals(clashes)


def _subject(value: object) -> Quiz:
    items = value if isinstance(value, list) else [value]
    if items and not any(isinstance(item, dict) for item in items):
        topics = words.each(value, _topic)
        return Quiz(tuple(topic for topic in SIGNS if topic in topics))
    own, (fewest, most) = words.each(value, _question), limits.QUIZ_QUESTIONS
    if not fewest <= len(own) <= most:
        remedy = f"List from {fewest} to {most}. {_EXAMPLE}"
        raise Refusal(f"this quiz has {counted(len(own), 'question')}", remedy)
    texts = [question.text for question in own]
    if again := [at for at, text in enumerate(texts) if text in texts[:at]]:
        raise Refusal(f"{words.quoted(texts[again[0]])} is asked twice", "Remove one, or reword it.", (again[0],))
    return Quiz(own=own)


def _tables(value: object) -> tuple[int, ...]:
    return tuple(sorted(set(words.in_turn(value, words.whole(1, limits.QUIZ_TABLE)))))


def read_quiz(typed: dict[str, object]) -> Quiz:
    parsers = {"quiz": _subject, "up_to": words.whole(_LEAST_UP_TO, limits.QUIZ_NUMBER), "table": _tables}
    found = read_keys(typed, {**parsers, "exact": words.flag})
    is_exact = found.pop("exact", False)  # no part of the quiz, so that to add it changes no maze
    quiz: Quiz = found.pop("quiz", Quiz(("multiplication" if "table" in found else "addition",)))
    if quiz.own and found:
        raise Refusal(f"{min(found)} is for sums, not for your own questions", "Remove it.", (min(found),))
    if is_exact and not quiz.own:
        raise Refusal("exact is for your own questions, not for sums", "Remove it.", ("exact",))
    _check_answers(quiz, is_exact, next((key for key in typed if words.squashed(key) == "quiz"), "quiz"))
    quiz = quiz._replace(up_to=found.get("up_to", 0), tables=found.get("table", ()))
    if quiz.tables and not {"multiplication", "division"}.intersection(quiz.topics):
        raise Refusal("table is for multiplication and division", "Remove it, or use one of those.", ("table",))
    if not quiz.own and len(quiz.sums) < _FEWEST_SUMS:
        cause = f"these settings leave {counted(len(quiz.sums), 'sum')}, and a quiz needs {_FEWEST_SUMS}"
        raise Refusal(cause, "Raise up_to, or remove it.", ("up_to",))
    return quiz


_SWAPS = 150  # tried at most
_FOR_A_MIX = 5  # more picks, so that every kind of sum that is asked for turns up
_FOR_A_STEP = 8  # picks in a band, for a sum whose step is new
_SAMPLE = 40  # sums at most, of a group that spare ones are taken from
_NEAR_ENOUGH = 0.04  # of the work


@lru_cache(maxsize=32)
def _by_work(quiz: Quiz) -> list[tuple[int, Sum]]:
    return sorted((one.work, one) for one in quiz.sums)


def most_work(quiz: Quiz, count: int) -> int:
    """Of so many of its sums."""
    return sum(work for work, _ in _by_work(quiz)[-count:])


def mean_work(quiz: Quiz) -> float:
    return sum(work for work, _ in _by_work(quiz)) / len(quiz.sums)


@lru_cache(maxsize=32)
def _by_size(quiz: Quiz) -> list[int]:
    """Places in `_by_work`, the smallest sum's first."""
    pool = _by_work(quiz)
    return sorted(range(len(pool)), key=lambda n: pool[n][1].whole)


def _spread(quiz: Quiz, count: int, dice: Dice) -> list[int]:
    """One from each band of sizes, as places in `_by_work`. Their steps differ, or most would be + 1 and + 2."""
    pool, order, chosen = _by_work(quiz), _by_size(quiz), list[int]()
    for first, last in pairwise(band * len(order) // count for band in range(count + 1)):
        steps = {pool[n][1].step for n in chosen}
        tries = [dice.choice(order[first:last]) for _ in range(_FOR_A_STEP)]
        chosen.append(min(tries, key=lambda n: pool[n][1].step in steps))
    return dice.shuffled(chosen)


def _picked(quiz: Quiz, count: int, wanted: float | None, dice: Dice) -> list[Sum]:
    """Sums of every size, of which one after another is swapped while that brings their work nearer what is wanted."""
    pool, chosen = _by_work(quiz), _spread(quiz, count, dice)
    excess = sum(pool[n][0] for n in chosen) - wanted if wanted is not None else 0
    for _ in range(_SWAPS):
        if abs(excess) <= max(_NEAR_ENOUGH * (wanted or 0), 1):
            break
        at = dice.below(count)
        other = dice.choice(range(chosen[at] + 1) if excess > 0 else range(chosen[at], len(pool)))
        after = excess + pool[other][0] - pool[chosen[at]][0]
        if other not in chosen and abs(after) < abs(excess):
            chosen[at], excess = other, after
    return [pool[n][1] for n in chosen]


def _spares(quiz: Quiz, asked: list[Sum], dice: Dice) -> Iterator[Sum]:
    """For the wrong ways. They are about as hard as those on the route, or their ease would give them away."""
    works = [one.work for one in asked]
    least, most, pool = min(works), max(works), _by_work(quiz)
    alike = [one for work, one in pool if least <= work <= most]
    seen = set(asked)
    for group in (alike, [one for _, one in pool]):
        first = dice.below(len(group))
        for one in dice.shuffled((group[first:] + group[:first])[:: 1 + len(group) // _SAMPLE]):
            if one not in seen:
                seen.add(one)
                yield one


def _either_way(quiz: Quiz, one: Sum, dice: Dice) -> Sum:
    """A table is the divisor."""
    return one if (one.sign == "÷" and (quiz.tables or one.first == 1)) or dice.below(2) else one.turned


def questions(quiz: Quiz, count: int, spare: int, wanted: float | None, dice: Dice) -> list[Question]:
    """So many for the route, and then as many of the spare ones as there are. None comes twice."""
    if quiz.own:
        return dice.shuffled(quiz.own)[: count + spare]
    picks = (_picked(quiz, count, wanted, dice) for _ in range(1 + _FOR_A_MIX * (len(quiz.topics) > 1)))
    asked = max(picks, key=lambda some: len({one.sign for one in some}))
    more = list(islice(_spares(quiz, asked, dice), spare))
    chosen = [_either_way(quiz, one, dice) for one in asked + more]
    chosen += [one.turned for one in dice.shuffled(chosen) if one.first != one.second]  # a table has only twelve facts
    return [one.question() for one in chosen[: count + spare]]


_LOOK_ALIKE = str.maketrans("‘’´`“”„‐‑–—−⁄٫", "''''\"\"\"-----/.")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*")
_A_NUMBER = re.compile(r"[-+]?(?:\d*[.,]?\d+|\d+/\d+)")


def answers_by_question(puzzle: Puzzle) -> dict[int, list[int]]:
    """Their cells, in the mesh's order, which gives nothing away. An answer goes with the nearest question."""
    cells = {role: sorted(t.cell for t in puzzle.tokens if t.role == role) for role in ("question", "answer")}
    links, found = links_of(len(puzzle.mesh), puzzle.passages), {cell: list[int]() for cell in cells["question"]}
    steps, from_start = {cell: flood(links, [cell]) for cell in found}, flood(links, [puzzle.start.cell])
    for cell in cells["answer"] if found else ():
        found[min(found, key=lambda asked: (steps[asked][cell], from_start[asked]))].append(cell)
    return found


def as_seen(answer: str) -> str:
    """Equal for answers that print alike. A joiner shows, in the letters or the emoji beside it."""
    shown = (c for c in unicodedata.normalize("NFC", answer) if unicodedata.category(c) != "Cf" or c in "\u200c\u200d")
    return " ".join("".join(shown).replace("\ufe0f", "").split())


def as_meant(answer: str) -> Hashable:
    """Equal for answers that differ only in case, spaces, a last full stop, or how a number is written."""
    # A power stays one, since 2² is not 22; and 1½ is not 11/2.
    spelled_out = re.sub("(?=[⁰¹²³⁴-⁹])", "^", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", as_seen(answer)))
    text = unicodedata.normalize("NFKC", spelled_out.translate(_LOOK_ALIKE)).translate(_LOOK_ALIKE)
    text = text.casefold().replace("i\u0307", "i").removesuffix(".")
    if (grouped := _THOUSANDS.fullmatch(text)) and text.endswith("000" if grouped[1] in ",." else ""):
        text = text.replace(grouped[1], "")  # but 1,250 may be a thousand times 1.250
    elif grouped:
        return text
    with suppress(ZeroDivisionError):
        if _A_NUMBER.fullmatch(text):
            return Fraction(text.replace(",", "."))
    return re.sub(r"(?<!\d) | (?!\d)", "", text)
