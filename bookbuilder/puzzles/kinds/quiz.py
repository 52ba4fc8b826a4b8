"""At each question, take the way with the right answer.

Text needs large cells, so the maze grows little from level to level. There are more questions, and harder ones.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.base.typed import made_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.kind import Kind, Phrase, options_of, usual_refusals
from bookbuilder.puzzles.labels.forks import Fork, forks_of, rebranched
from bookbuilder.puzzles.labels.quizzes import (
    SIGN_PHRASES,
    Question,
    Quiz,
    answers_by_question,
    is_sum,
    mean_work,
    most_work,
    questions,
    read_quiz,
    sum_in,
)
from bookbuilder.puzzles.levels.sizing import level_size
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.rating import SIGHT, effort_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.trees import hung_from_start
from bookbuilder.puzzles.twists import Twist, places_for_tokens, twisted

_LEVELS = (2, 4)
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


def _usual_maze(target: float) -> float:
    """Its effort."""
    return 18 + 14 * (target - _LEVELS[0])


def _usual_count(target: float) -> int:
    return round(3 + 3.5 * (target - _LEVELS[0]))


def _flat_work(quiz: Quiz, target: float | None) -> float | None:
    """What a level allows for a question, if each is to count as that and not as its own work.

    Nobody can measure the user's questions. And sums that are too hard for the level were chosen for their reader:
    to measure those would leave only the easiest of them.
    """
    level = target or _USUAL_LEVEL
    allowed = (effort_of(level) - _usual_maze(level)) / _usual_count(level)
    return allowed if quiz.own or (target and mean_work(quiz) > allowed) else None


def _plan(recipe: Recipe, target: float) -> tuple[int, float]:
    """How many questions the route has, and the effort that they leave to the maze."""
    quiz, count, effort = options_of(recipe, Quiz), _usual_count(target), effort_of(target)
    if flat := _flat_work(quiz, target):
        count = min(count, len(quiz.own or quiz.sums))
        return count, effort - count * flat
    most = min(_MOST, len(quiz.sums))
    count = next((n for n in range(count, most) if most_work(quiz, n) >= effort - _usual_maze(target)), most)
    return count, max(_usual_maze(target), effort - most_work(quiz, count))


def _walking(maze: Puzzle, route: list[int]) -> float:
    return len(route) + _ASTRAY * (len(maze.mesh) - len(route))


def _askable(forks: Iterable[Fork], places: set[int]) -> list[Fork]:
    """In turn, those whose cells are still free."""
    found, free = [], set(places)
    for fork in forks:
        if free.issuperset(cells := (fork.cell, *fork.ways)):
            free.difference_update(cells)
            found.append(fork)
    return found


def _tokens(fork: Fork, question: Question, dice: Dice) -> list[Token]:
    """Empty if the question has too few wrong answers for the fork."""
    answers = [question.right, *dict.fromkeys(dice.shuffled(question.wrong))]
    if len(answers) < len(fork.ways):
        return []
    return [Token(fork.cell, "question", question.text), *(Token(c, "answer", a) for c, a in zip(fork.ways, answers))]


def _with_questions(recipe: Recipe, maze: Puzzle, forks: list[Fork], dice: Dice) -> Puzzle:
    """At as many of the forks as have room: first those on the route, and then the deepest."""
    quiz, on_route = options_of(recipe, Quiz), sum(fork.is_on_route for fork in forks)
    asked = _askable(sorted(forks, key=lambda fork: (not fork.is_on_route, -fork.depth)), places_for_tokens(maze))
    wanted = None
    if recipe.target and not _flat_work(quiz, recipe.target):
        wanted = effort_of(recipe.target) - _walking(maze, hung_from_start(maze).route)
    chosen = questions(quiz, on_route, max(len(asked) - on_route, 0), wanted, dice)
    tokens = sorted(token for fork, question in zip(asked, chosen) for token in _tokens(fork, question, dice))
    return replace(maze, rule="" if quiz.own else _SUMS, tokens=tuple(tokens))


def _past_nooks(forks: list[Fork], deepest: int) -> list[Fork] | None:
    """Without the route's nooks and the forks in them. None if a nook is deeper than that."""
    nooks = {fork.cell: fork.depth for fork in forks if fork.is_on_route and not fork.matters}
    if max(nooks.values(), default=0) > deepest:
        return None
    return [fork for fork in forks if fork.turnoff not in nooks]


def _twist(recipe: Recipe, planned: int, tries: Iterator[int], maze: Puzzle, dice: Dice) -> Puzzle | None:
    """If no questions are `planned`, the maze's size says how many. `tries` counts the calls."""
    quiz, tried = options_of(recipe, Quiz), next(tries)
    supply = len(quiz.own or quiz.sums)
    count = min(planned or int(clamped(len(maze.mesh) // _CELLS_FOR_QUESTION, _FEWEST, _MOST)), supply)
    spares = supply * (1 if quiz.own else 2) - count  # a sum can be turned round
    is_strict = tried < _PATIENCE or not quiz.own or spares >= _AMPLE_SPARES
    if not (carved := rebranched(maze, places_for_tokens(maze), count, spares, dice)):
        return None
    # An eased view drops them with its other short dead ends.
    deepest_nook = SIGHT if views.laying(recipe.view).is_eased else tried // _TRIES_FOR_NOOKS
    if (forks := _past_nooks(forks_of(carved), deepest_nook)) is None:
        return None
    if not max(_FEWEST, ceil(_LEAST_ASKED * count)) <= sum(fork.is_on_route for fork in forks) <= supply:
        return None
    puzzle = _with_questions(recipe, carved, forks, dice)
    must_ask = {fork.cell for fork in forks if fork.is_on_route or (fork.matters and is_strict)}
    return puzzle if must_ask <= {token.cell for token in puzzle.tokens if token.role == "question"} else None


def _asked(puzzle: Puzzle, way: list[int]) -> list[tuple[str, str]]:
    """The questions on a way, each with the answer that it takes."""
    at = {token.cell: token for token in puzzle.tokens}
    return [(at[a].text, at[b].text) for a, b in itertools.pairwise(way) if a in at and at[a].role == "question"]


def _effort(flat_work: float | None, puzzle: Puzzle, way: list[int]) -> float:
    asked = _asked(puzzle, way)
    work = flat_work * len(asked) if flat_work else sum(sum_in(text).work for text, _ in asked)
    return _walking(puzzle, way) + work


def _rounds(recipe: Recipe, maze_effort: float) -> Iterator[tuple[Recipe, float | None]]:
    """The searches to try in turn, each with its flat work."""
    quiz = options_of(recipe, Quiz)
    flat = _flat_work(quiz, recipe.target)
    if maze_effort < effort_of(2) and not (recipe.size or recipe.shape or views.laying(recipe.view).sets_size):
        # Smaller than a twist usually gets, or its route alone would be all the work that the level allows.
        size = level_size(recipe.grid, recipe.proportions, 2, _ROOMIER * maze_effort / effort_of(2))
        yield replace(recipe, size=size), flat
    yield from [(recipe, flat)] * (_ROUNDS if quiz.own else 1)
    if flat and not quiz.own:  # a shape or a bridge may leave no route that is short enough
        yield recipe, flat / 2


def _within_range(puzzle: Puzzle, quiz: Quiz) -> Puzzle:
    """The puzzle with another slip in place of each wrong answer that is too large."""
    if puzzle.rule != _SUMS:
        return puzzle
    texts = {token.cell: token.text for token in puzzle.tokens}
    for asked, answers in answers_by_question(puzzle).items():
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
    apply = partial(_twist, recipe, planned, itertools.count())
    plain_share = maze_effort / effort_of(recipe.target or 1)
    for variant, flat_work in _rounds(recipe, maze_effort):
        with suppress(Refusal):
            puzzle = twisted(variant, Twist(apply, partial(_effort, flat_work), plain_share), dice, repeats)
            return _within_range(puzzle, options_of(recipe, Quiz))
    if recipe.size:
        raise Refusal("no quiz could be made at this size", "Remove size, and let difficulty choose it.", ("size",))
    other = "add questions" if options_of(recipe, Quiz).own else "another shape or grid"
    raise Refusal("no quiz could be made with these settings", f"Use another difficulty, or {other}.", ("puzzle",))


def as_printed(puzzle: Puzzle, recipe: Recipe, phrase: Callable[[str], str]) -> Puzzle:
    """With the signs of the book's language. A recorded puzzle may also have wrong answers that are too large."""
    if puzzle.rule != _SUMS:
        return puzzle
    puzzle, texts = _within_range(puzzle, options_of(recipe, Quiz)), {}
    for cell, role, text in puzzle.tokens:
        if role == "question" and (sign := sum_in(text).sign) in SIGN_PHRASES:
            texts[cell] = made_of(text.replace(sign, own := phrase(SIGN_PHRASES[sign]) or sign), own)
    return puzzle.with_texts(texts)


def written(puzzle: Puzzle, way: list[int]) -> str:
    if puzzle.rule == _SUMS:
        return ", ".join(f"{text} = {answer}" for text, answer in _asked(puzzle, way))
    asked = ((text, " =" if is_sum(text) else ":" * text[-1].isalnum(), answer) for text, answer in _asked(puzzle, way))
    return "; ".join(f"{text}{link} {answer}" for text, link, answer in asked)


def _can_reach(recipe: Recipe, target: float) -> bool:
    count, maze_effort = _plan(recipe, target)
    return maze_effort <= min(_LARGEST_MAZE, _MAZE_FOR_QUESTION * count)


def refusals(recipe: Recipe) -> list[Refusal]:
    found = usual_refusals(recipe, _LEVELS)
    if recipe.size and not _CELLS[0] <= GRIDS[recipe.grid].sizes.cells_in(recipe.size) <= _CELLS[1]:
        cause = "a quiz needs from {} to {} cells, to hold its questions and print them large".format(*_CELLS)
        found.append(Refusal(cause, "Remove size, or choose one in that range.", ("size",)))
    if not found and recipe.target and not _can_reach(recipe, recipe.target):
        tenths = range(10 * _LEVELS[0], 10 * _LEVELS[1])
        most = max(tenth / 10 for tenth in tenths if _can_reach(recipe, tenth / 10))
        own = len(options_of(recipe, Quiz).own)
        cause = f"{own} questions are too few" if own else "these sums are too easy"
        other = "add questions" if own else "ask harder sums with up_to or table"
        remedy = f"Use a difficulty of {most:g} or less, or {other}."
        found.append(Refusal(f"{cause} for so hard a quiz", remedy, ("difficulty",)))
    return found


KIND = Kind(
    "At each fork, take the way with the right answer: to a sum, or to your own question.",
    make,
    options=read_quiz,
    refusals=refusals,
    says=lambda _puzzle: Phrase("rule_quiz"),
    written=written,
    as_printed=as_printed,
)
