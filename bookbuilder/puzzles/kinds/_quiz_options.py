"""Reads what a config asks of a quiz, and refuses questions that could not be answered.

The underscore in its name says that it is a part of quiz.py, and no kind of its own.
"""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.errors import Refusal, Refusals, counted
from bookbuilder.base.words import keyed
from bookbuilder.puzzles.labels.quizzes import SIGNS, Question, Quiz

_FEWEST_SUMS, _LEAST_UP_TO = 5, 5
_HOW_TO_ASK = "Write each as in {question: 'Which is red?', right: cherry, wrong: [lime, lemon]}."
_topic = words.one_of("kind of sum", SIGNS, {
    "add": "addition", "adding": "addition", "plus": "addition",
    "subtract": "subtraction", "subtracting": "subtraction", "minus": "subtraction",
    "multiply": "multiplication", "times": "multiplication", "times table": "multiplication",
    "divide": "division", "dividing": "division",
})  # fmt: skip
_LOOK_ALIKE = str.maketrans("‘’´`“”„‐‑–—−⁄٫", "''''\"\"\"-----/.")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*")
_NUMBER = re.compile(r"[-+]?(?:\d*[.,]?\d+|\d+/\d+)")
_TABLES = re.compile(r"(\d+)(?: ?(?:-|–|to|\.\.) ?(\d+))?")
_ROUND_TABLES = re.compile(r"[\s,;&+x×*]|and|times|tables?")  # what may stand between them


class Counted(NamedTuple):
    """A quiz with `questions`. That is no field of a Quiz, since it would change the recipes of recorded ones."""

    quiz: Quiz
    questions: int


def _as_seen(answer: str) -> str:
    """A form that is equal for answers that print alike. A joiner shows, in the letters or emoji beside it."""
    shown = (c for c in unicodedata.normalize("NFC", answer) if unicodedata.category(c) != "Cf" or c in "\u200c\u200d")
    return " ".join("".join(shown).replace("\ufe0f", "").split())


def _as_meant(answer: str) -> Hashable:
    """A form that is equal for answers that differ only in case, spaces, a full stop or how a number is written."""
    # A power stays one, since 2² is not 22; and 1½ is not 11/2.
    spelled_out = re.sub("(?=[⁰¹²³⁴-⁹])", "^", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", _as_seen(answer)))
    text = unicodedata.normalize("NFKC", spelled_out.translate(_LOOK_ALIKE)).translate(_LOOK_ALIKE)
    text = text.casefold().replace("i\u0307", "i").removesuffix(".")
    if (grouped := _THOUSANDS.fullmatch(text)) and text.endswith("000" if grouped[1] in ",." else ""):
        text = text.replace(grouped[1], "")  # but 1,250 may be a thousand times 1.250
    elif grouped:
        return text
    with suppress(ZeroDivisionError):
        if _NUMBER.fullmatch(text):
            return Fraction(text.replace(",", "."))
    return re.sub(r"(?<!\d) | (?!\d)", "", text)


def _short(what: str, most: int, value: object) -> str:
    if not (typed := " ".join(words.text(value).split())):
        raise Refusal(f"this {what} is empty", "Give it a text.")
    if len(typed) > most:
        raise Refusal(f"this {what} is over the limit of {most} characters", "Shorten it.")
    return typed


def _question(value: object) -> Question:
    if not isinstance(value, dict):
        raise Refusal("this question has no answers", _HOW_TO_ASK)
    question, answer = (partial(_short, *limit) for limit in zip(("question", "answer"), limits.QUIZ_CHARACTERS))
    parsers: dict[str, Callable[[object], object]] = {"question": question, "right": answer}
    parsers["wrong"] = lambda answers: words.each(answers, answer)
    found = keyed(value, parsers)
    if missing := [name for name in parsers if not found.get(name)]:
        raise Refusal(f"this question lacks the key {missing[0]}, or its value", _HOW_TO_ASK)
    return Question(found["question"], found["right"], tuple(dict.fromkeys(found["wrong"])))


def _clashes(question: Question, is_exact: bool) -> Iterator[Refusal]:
    """The answers of a question that are one and the same, which two ways of a fork must not bear."""
    alike = _as_seen if is_exact else _as_meant
    earlier = {alike(question.right): question.right}
    for wrong in question.wrong:
        if (first := earlier.get(alike(wrong))) is None:
            earlier[alike(wrong)] = wrong
        elif _as_seen(first) != _as_seen(wrong):
            cause = f"{words.quoted(first)} and {words.quoted(wrong)} are the same answer, written two ways"
            yield Refusal(cause, "Change one. If the quiz asks how it is written, put exact: true beside quiz.")
        elif first == question.right:
            yield Refusal(f"{words.quoted(first)} is both the right answer and a wrong one", "Change one of them.")
        else:
            yield Refusal(f"{words.quoted(first)} is a wrong answer twice", "Remove one of them.")


def _subject(value: object) -> Quiz:
    items = value if isinstance(value, list) else [value]
    if items and not any(isinstance(item, dict) for item in items):
        topics = words.each(value, _topic)
        return Quiz(tuple(topic for topic in SIGNS if topic in topics))
    own, (fewest, most) = words.each(value, _question), limits.QUIZ_QUESTIONS
    if not fewest <= len(own) <= most:
        remedy = f"List from {fewest} to {most}. {_HOW_TO_ASK}"
        raise Refusal(f"this quiz has {counted(len(own), 'question')}", remedy)
    texts = [question.text for question in own]
    if again := [at for at, text in enumerate(texts) if text in texts[:at]]:
        raise Refusal(f"{words.quoted(texts[again[0]])} is asked twice", "Remove one, or reword it.", (again[0],))
    return Quiz(own=own)


def _tables_in(value: object) -> list[int]:
    """The tables that are named as in `7`, `3, 4 and 8`, `2-5` or `3x`."""
    typed, table = words.single(value).lower().removesuffix(".0"), words.whole(1, limits.QUIZ_TABLE)
    spans = [sorted(map(table, filter(None, span))) for span in _TABLES.findall(typed)]
    if not spans or _ROUND_TABLES.sub("", _TABLES.sub("", typed)):
        remedy = f"Write one or more from 1 to {limits.QUIZ_TABLE}, as in 7, or 3, 4, 8, or 2-5."
        raise Refusal(f"{words.quoted(words.single(value))} is not a times table", remedy)
    return [one for span in spans for one in range(span[0], span[-1] + 1)]


def _tables(value: object) -> tuple[int, ...]:
    if value == []:
        raise Refusal("this list is empty", "Put something in it, or remove the line.")
    return tuple(sorted({table for some in words.each(value, _tables_in) for table in some}))


def read_quiz(typed: dict[str, object]) -> Quiz | Counted:
    up_to, count = words.whole(_LEAST_UP_TO, limits.QUIZ_NUMBER), words.whole(*limits.QUIZ_ROUTE)
    parsers = {"quiz": _subject, "up_to": up_to, "table": _tables, "questions": count, "exact": words.flag}
    found = keyed(typed, parsers)
    asked = found.pop("questions", 0)
    is_exact = found.pop("exact", False)  # no part of the quiz, so that to add it changes no maze
    quiz: Quiz = found.pop("quiz", Quiz(("multiplication" if "table" in found else "addition",)))
    if quiz.own and found:
        raise Refusal(f"{min(found)} is for sums, not for your own questions", "Remove it.", (min(found),))
    if is_exact and not quiz.own:
        raise Refusal("exact is for your own questions, not for sums", "Remove it.", ("exact",))
    key = next((key for key in typed if words.squashed(key) == "quiz"), "quiz")
    if clashes := [one.under(key, n, "wrong") for n, asked in enumerate(quiz.own) for one in _clashes(asked, is_exact)]:
        raise Refusals(clashes)
    quiz = quiz._replace(up_to=found.get("up_to", 0), tables=found.get("table", ()))
    if quiz.tables and not {"multiplication", "division"}.intersection(quiz.topics):
        raise Refusal("table is for multiplication and division", "Remove it, or use one of those.", ("table",))
    if not quiz.own and len(quiz.sums) < _FEWEST_SUMS:
        cause = f"these settings leave {counted(len(quiz.sums), 'sum')}, and a quiz needs {_FEWEST_SUMS}"
        raise Refusal(cause, "Raise up_to, or remove it.", ("up_to",))
    if asked > quiz.supply:
        has = f"this list has only {quiz.supply}" if quiz.own else f"these settings leave only {quiz.supply} sums"
        remedy = f"Write questions: {quiz.supply}, or {'add more' if quiz.own else 'allow more numbers or tables'}."
        raise Refusal(f"the route is to have {asked} questions, but {has}", remedy, ("questions",))
    return Counted(quiz, asked) if asked else quiz
