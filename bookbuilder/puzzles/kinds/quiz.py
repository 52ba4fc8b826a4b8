"""At each question, take the way with the right answer.

Text needs large cells, so the maze grows little from level to level. There are more questions, and harder ones.
"""

import itertools
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import ceil

from bookbuilder import views
from bookbuilder.base import limits, words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, Refusals, counted, made_of
from bookbuilder.base.geometry import clamped
from bookbuilder.base.words import keyed
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Patch
from bookbuilder.puzzles.kind import Demo, Kind, Locale, Phrase, options_of, usual_refusals
from bookbuilder.puzzles.labels import quizzes
from bookbuilder.puzzles.labels.forks import Fork, forks_of, rebranched
from bookbuilder.puzzles.labels.mending import with_mended_questions
from bookbuilder.puzzles.labels.quizzes import SIGNS, Question, Quiz, closed_up, is_simple_sum, questions, sum_in
from bookbuilder.puzzles.levels.requirements import level_size
from bookbuilder.puzzles.levels.search import not_made
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import SIGHT, effort_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import ANSWER, QUESTION
from bookbuilder.puzzles.twists import Twist, hung_from_start, places_for_tokens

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
# For the worked example: a question, its right answer and a wrong one. The page's own puzzle may use some of them.
_EXAMPLE_SUMS = {
    "+": (("1 + 2", "3", "4"), ("2 + 2", "4", "5"), ("3 + 2", "5", "6"), ("1 + 1", "2", "3")),
    "−": (("3 − 1", "2", "1"), ("4 − 1", "3", "2"), ("5 − 2", "3", "4"), ("2 − 1", "1", "3")),
    "×": (("2 × 3", "6", "5"), ("2 × 4", "8", "6"), ("3 × 3", "9", "6"), ("1 × 2", "2", "3")),
    "÷": (("6 ÷ 2", "3", "4"), ("8 ÷ 2", "4", "6"), ("9 ÷ 3", "3", "6"), ("2 ÷ 1", "2", "1")),
}
_EXAMPLE_TOKENS = [QUESTION.at(4), ANSWER.at(1), ANSWER.at(5)]
_SIGN_PHRASES = {"×": "sign_times", "÷": "sign_divide"}  # schools differ, so a language has its own
_EASY = 2
_USUAL_LEVEL = 3  # of the user's own questions, in a maze with a size and no level
_SUMS = "sums"  # a puzzle's `rule`, unless its questions are the user's own
_ASTRAY = 0.1  # the share of the cells off the route that slips lead into
_FEWEST, _MOST = 2, 12  # questions on a route
_LEAST_ASKED = 0.7  # the share of the planned questions that a route must have
_LARGEST_MAZE, _MAZE_FOR_QUESTION = 125, 31  # in effort: beyond either, the questions are lost in the maze
_CELLS = (30, 400)  # the fewest and the most, in a maze of a given size
_ROUNDS = 4  # of the whole search for the user's own questions: few routes suit a very short list
_PATIENCE = 40  # tries, after which the wrong ways of a short list may fork with no question
_AMPLE_SPARES = 10  # questions that the route does not need: a list with so many is not short
_TRIES_FOR_NOOKS = 80  # after each so many, a nook may be one cell deeper
_ROOMIER = 1.08  # than a plain maze of that effort, since its wrong ways must be deep
_CELLS_FOR_QUESTION = 14  # in a maze with a size and no level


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


def read_quiz(typed: dict[str, object]) -> Quiz:
    up_to = words.whole(_LEAST_UP_TO, limits.QUIZ_NUMBER)
    tables = partial(words.in_turn, parse=words.whole(1, limits.QUIZ_TABLE))
    found = keyed(typed, {"quiz": _subject, "up_to": up_to, "table": tables, "exact": words.flag})
    is_exact = found.pop("exact", False)  # no part of the quiz, so that to add it changes no maze
    quiz: Quiz = found.pop("quiz", Quiz(("multiplication" if "table" in found else "addition",)))
    if quiz.own and found:
        raise Refusal(f"{min(found)} is for sums, not for your own questions", "Remove it.", (min(found),))
    if is_exact and not quiz.own:
        raise Refusal("exact is for your own questions, not for sums", "Remove it.", ("exact",))
    key = next((key for key in typed if words.squashed(key) == "quiz"), "quiz")
    if clashes := [one.under(key, n, "wrong") for n, asked in enumerate(quiz.own) for one in _clashes(asked, is_exact)]:
        raise Refusals(clashes)
    quiz = quiz._replace(up_to=found.get("up_to", 0), tables=tuple(sorted(set(found.get("table", ())))))
    if quiz.tables and not {"multiplication", "division"}.intersection(quiz.topics):
        raise Refusal("table is for multiplication and division", "Remove it, or use one of those.", ("table",))
    if not quiz.own and len(quiz.sums) < _FEWEST_SUMS:
        cause = f"these settings leave {counted(len(quiz.sums), 'sum')}, and a quiz needs {_FEWEST_SUMS}"
        raise Refusal(cause, "Raise up_to, or remove it.", ("up_to",))
    return quiz


def _usual_maze(target: float) -> float:
    """The effort of the maze alone, in a quiz at that level."""
    return 18 + (14 if target > _EASY else 8) * (target - _EASY)


def _usual_count(target: float) -> int:
    return max(round(3 + 3.5 * (target - _EASY)), _FEWEST)


def _flat_work(quiz: Quiz, target: float | None) -> float | None:
    """What a level allows for a question, if each is to count as that and not as its own work.

    Nobody can measure the user's questions. And sums that are too hard for the level were chosen for their reader:
    to measure those would leave only the easiest of them.
    """
    level = target or _USUAL_LEVEL
    allowed = (effort_of(level) - _usual_maze(level)) / _usual_count(level)
    return allowed if quiz.own or (target and quiz.most_work(len(quiz.sums)) / len(quiz.sums) > allowed) else None


def _plan(recipe: Recipe, target: float) -> tuple[int, float]:
    """How many questions the route has, and the effort that they leave to the maze."""
    quiz, count, effort = options_of(recipe, Quiz), _usual_count(target), effort_of(target)
    if flat := _flat_work(quiz, target):
        count = min(count, len(quiz.own or quiz.sums))
        return count, effort - count * flat
    most = min(_MOST, len(quiz.sums))
    count = next((n for n in range(count, most) if quiz.most_work(n) >= effort - _usual_maze(target)), most)
    return count, max(_usual_maze(target), effort - quiz.most_work(count))


def _walking(maze: Puzzle, route: list[int]) -> float:
    return len(route) + _ASTRAY * (len(maze.mesh) - len(route))


def _with_questions(recipe: Recipe, maze: Puzzle, forks: list[Fork], dice: Dice) -> Puzzle:
    """The maze with a question at each fork that has room: first at those on the route, and then at the deepest."""
    quiz, on_route = options_of(recipe, Quiz), sum(fork.is_on_route for fork in forks)
    asked, free, tokens, wanted = [], places_for_tokens(maze), [], None
    for fork in sorted(forks, key=lambda fork: (not fork.is_on_route, -fork.depth)):
        if free.issuperset(cells := (fork.cell, *fork.ways)):
            free.difference_update(cells)
            asked.append(fork)
    if recipe.target and not _flat_work(quiz, recipe.target):
        wanted = effort_of(recipe.target) - _walking(maze, hung_from_start(maze).route)
    for fork, question in zip(asked, questions(quiz, on_route, max(len(asked) - on_route, 0), wanted, dice)):
        answers = [question.right, *dict.fromkeys(dice.shuffled(question.wrong))]
        if len(answers) >= len(fork.ways):
            tokens += [QUESTION.at(fork.cell, question.text), *map(ANSWER.at, fork.ways, answers)]
    return replace(maze, rule="" if quiz.own else _SUMS, tokens=tuple(sorted(tokens)))


def _twist(planned: int, tries: Iterator[int], recipe: Recipe, maze: Puzzle, dice: Dice) -> Puzzle | None:
    """Lays a quiz in a maze. If no questions are `planned`, its size says how many. `tries` counts the calls."""
    quiz, tried = options_of(recipe, Quiz), next(tries)
    supply = len(quiz.own or quiz.sums)
    count = min(planned or int(clamped(len(maze.mesh) // _CELLS_FOR_QUESTION, _FEWEST, _MOST)), supply)
    spares = supply * (1 if quiz.own else 2) - count  # a sum can be turned round
    is_strict = tried < _PATIENCE or not quiz.own or spares >= _AMPLE_SPARES
    if not (carved := rebranched(maze, places_for_tokens(maze), count, spares, dice)):
        return None
    # An eased view drops nooks with its other short dead ends.
    deepest_nook = SIGHT if views.laying(recipe.view).is_eased else tried // _TRIES_FOR_NOOKS
    forks = forks_of(carved)
    nooks = {fork.cell: fork.depth for fork in forks if fork.is_on_route and not fork.matters}
    if max(nooks.values(), default=0) > deepest_nook:
        return None
    forks = [fork for fork in forks if fork.turnoff not in nooks]
    if not max(_FEWEST, ceil(_LEAST_ASKED * count)) <= sum(fork.is_on_route for fork in forks) <= supply:
        return None
    puzzle = _with_questions(recipe, carved, forks, dice)
    must_ask = {fork.cell for fork in forks if fork.is_on_route or (fork.matters and is_strict)}
    return puzzle if must_ask <= QUESTION.texts_in(puzzle).keys() else None


def _asked(puzzle: Puzzle, way: list[int]) -> list[tuple[str, str]]:
    """The questions on a way, each with the answer that it takes."""
    asked, answers = QUESTION.texts_in(puzzle), ANSWER.texts_in(puzzle)
    return [(asked[a], answers[b]) for a, b in itertools.pairwise(way) if a in asked]


def _effort(flat_work: float | None, puzzle: Puzzle, way: list[int]) -> float:
    asked = _asked(puzzle, way)
    work = flat_work * len(asked) if flat_work else sum(sum_in(text).work for text, _ in asked)
    return _walking(puzzle, way) + work


def _rounds(recipe: Recipe, maze_effort: float) -> Iterator[tuple[Recipe, float | None]]:
    """The searches to try in turn, each with its flat work."""
    quiz = options_of(recipe, Quiz)
    flat = _flat_work(quiz, recipe.target)
    if maze_effort < effort_of(_EASY) and not (recipe.size or recipe.shape or views.laying(recipe.view).sets_size):
        # Smaller than a twist usually gets, or its route alone would be all the work that the level allows.
        level = min(recipe.target or _EASY, _EASY)
        size = level_size(recipe.grid, recipe.proportions, level, _ROOMIER * maze_effort / effort_of(level))
        yield replace(recipe, size=size), flat
    yield from [(recipe, flat)] * (_ROUNDS if quiz.own else 1)
    if flat and not quiz.own:  # a shape or a bridge may leave no route that is short enough
        yield recipe, flat / 2


def _within_range(puzzle: Puzzle, quiz: Quiz) -> Puzzle:
    """The puzzle with another slip in place of each wrong answer that is too large."""
    if puzzle.rule != _SUMS:
        return puzzle
    texts = {token.cell: token.text for token in puzzle.tokens}
    for asked, answers in quizzes.answers_by_question(puzzle).items():
        one = sum_in(texts[asked])
        question, most = one.question(), quiz.largest_answer(one.sign)
        right, offered = int(question.right), {int(texts[cell]) for cell in answers}
        most = max(most, right)  # 35 ÷ 5 is of the table of 7, turned round
        slips = [*map(int, Dice(question.text).shuffled(question.wrong)), *range(right - 1, 0, -1), *range(most + 1)]
        spare = iter(dict.fromkeys(slip for slip in slips if slip <= most and slip not in offered))
        texts |= {cell: str(next(spare)) for cell in answers if int(texts[cell]) > most}
    return puzzle.with_texts(texts)


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    planned, maze_effort = _plan(recipe, recipe.target) if recipe.target else (0, 0)
    apply = partial(_twist, planned, itertools.count())
    plain_share = maze_effort / effort_of(recipe.target or 1)
    for variant, flat_work in _rounds(recipe, maze_effort):
        with suppress(Refusal):
            puzzle = Twist(apply, plain_share, partial(_effort, flat_work)).make(variant, dice, repeats)
            return _within_range(puzzle, options_of(recipe, Quiz))
    if recipe.size:
        raise Refusal("no quiz could be made at this size", "Remove size, and let difficulty choose it.", ("size",))
    raise not_made(recipe)


def mended(puzzle: Puzzle, recipe: Recipe) -> Puzzle | None:
    """Only the user's own questions can be mended. Each counts as the same work, so the rating stays."""
    own = options_of(recipe, Quiz).own
    return with_mended_questions(puzzle, own) if own and puzzle.rule != _SUMS else None


def _in_language(text: str, locale: Locale) -> str:
    """A sum with the sign that the book's schools write."""
    if (sign := sum_in(text).sign) not in _SIGN_PHRASES:
        return text
    own = locale.phrase(_SIGN_PHRASES[sign]) or sign
    return made_of(text.replace(sign, own), own)


def as_printed(puzzle: Puzzle, recipe: Recipe, locale: Locale) -> Puzzle:
    """The puzzle in the book's signs. One that an older release recorded may also have answers out of range."""
    if puzzle.rule != _SUMS:
        return puzzle
    texts = {cell: _in_language(text, locale) for cell, text in QUESTION.texts_in(puzzle).items()}
    return _within_range(puzzle, options_of(recipe, Quiz)).with_texts(texts)


def _example_texts(puzzle: Puzzle, locale: Locale) -> tuple[list[str], str]:
    """A sum that the page does not ask, with the page's sign."""
    on_page = [token.text for token in puzzle.tokens]
    signs = {sign: _in_language(sums[0][0], locale).split()[1] for sign, sums in _EXAMPLE_SUMS.items()}
    sign = next((sign for sign in signs if any(f" {signs[sign]} " in text for text in on_page)), "+")
    used = {text for asked in on_page for text in (asked, asked[::-1])}
    question, *answers = min(_EXAMPLE_SUMS[sign], key=lambda asked: _in_language(asked[0], locale) in used)
    return [closed_up(_in_language(question, locale)), *answers], ""


def written(puzzle: Puzzle, way: list[int]) -> str:
    if puzzle.rule == _SUMS:
        return ", ".join(f"{text} = {answer}" for text, answer in _asked(puzzle, way))
    links = {text: " =" if is_simple_sum(text) else ":" * text[-1].isalnum() for text, _ in _asked(puzzle, way)}
    return "; ".join(f"{text}{links[text]} {answer}" for text, answer in _asked(puzzle, way))


def _can_reach(recipe: Recipe, target: float) -> bool:
    count, maze_effort = _plan(recipe, target)
    return maze_effort <= min(_LARGEST_MAZE, _MAZE_FOR_QUESTION * count)


def refusals(recipe: Recipe) -> list[Refusal]:
    found = usual_refusals(recipe)
    if recipe.size and not _CELLS[0] <= GRIDS[recipe.grid].sizes.cells_in(recipe.size) <= _CELLS[1]:
        cause = "a quiz needs from {} to {} cells, to hold its questions and print them large".format(*_CELLS)
        found.append(Refusal(cause, "Remove size, or choose one in that range.", ("size",)))
    return found


KIND = Kind(
    "At each fork, take the way with the right answer: to a sum, or to your own question.",
    make,
    options=read_quiz,
    offers={"quiz": ["addition", "subtraction", "multiplication", "division"], "up_to": [], "table": []},
    refusals=refusals,
    levels=(1, 4),
    mended=mended,
    suits=_can_reach,
    says=lambda _puzzle: Phrase("rule_quiz"),
    written=written,
    answers=lambda puzzle, way: [answer for _, answer in _asked(puzzle, way)],
    text_keys=["question"],
    example=Demo(Patch(3, 2), (3, 4, 1, 2), [(3, 0), (4, 5)], _EXAMPLE_TOKENS, _example_texts),
    as_printed=as_printed,
    large_answers_above=0,
)
