"""At each question, take the way with the right answer.

The number of questions sets the size of the maze, which grows little from level to level, since text needs large cells.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, made_of
from bookbuilder.base.geometry import clamped
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Patch
from bookbuilder.mesh.walks import flood
from bookbuilder.puzzles.kind import Demo, Kind, Locale, Phrase, options_of, usual_refusals
from bookbuilder.puzzles.kinds._quiz_options import Counted, read_quiz
from bookbuilder.puzzles.labels.branches import Wanted, with_wrong_ways
from bookbuilder.puzzles.labels.forks import (
    Fork,
    bent_route,
    chosen_mouths,
    favours_a_habit,
    forks_of,
    ground_of,
    handiest_ends,
)
from bookbuilder.puzzles.labels.mending import with_mended_questions
from bookbuilder.puzzles.labels.quiz_texts import dealt, example_in_words, example_sum, questions, within_range
from bookbuilder.puzzles.labels.quizzes import SIGNS, Quiz, closed_up, is_simple_sum, sum_in
from bookbuilder.puzzles.levels.carving import LaidMesh, carve
from bookbuilder.puzzles.levels.requirements import rating_for
from bookbuilder.puzzles.levels.search import not_made
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import SIGHT, effort_of, level_of, rating_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import ANSWER, QUESTION
from bookbuilder.puzzles.twists import hung_from_start, places_for_tokens

_EXAMPLE_TOKENS = [QUESTION.at(4), ANSWER.at(1), ANSWER.at(5)]
_SIGN_PHRASES = {"×": "sign_times", "÷": "sign_divide"}  # schools differ, so a language has its own
_EASY, _HARD = 2, 4
_USUAL_LEVEL = 3  # of the user's own questions, in a maze with a size and no level
_SUMS = "sums"  # a puzzle's `rule`, unless its questions are the user's own

# Questions on a route.
_USUAL, _IN_A_SCENE, _CRAMPED, _MORE = 6, 4, 3, 2  # at `beginner`; and how many more with each level
_FEWEST, _MOST_UNASKED, _MOST_IN_A_SCENE = 2, 12, 12
_MOST = (10, 12, 16, 20)  # that may be asked for, by level
_LEAST_ASKED = 0.7  # the share of the usual number that will do, in a maze that has no room for all

# The size of the maze.
_CELLS = (30, 400)  # the fewest and the most
_CELLS_FOR_QUESTION, _SNUG = 11.25, 9  # as a rule; and for words, or in a cramped maze
_FOR_LARGE_TYPE = (60, 4)  # a young reader's maze has at most so many cells, and so many more for each question
_CELLS_FOR_EFFORT = 2
_LARGEST_MAZE, _MAZE_FOR_QUESTION = 125, 31  # in effort: beyond either, the questions are lost in the maze
_ASPECTS = {"portrait": 1.22, "square": 1.3, "landscape": 1.7}  # wider than other mazes, since boxes stand under them
_FOR_A_BOOK = 1.03  # the first of those above `easy`, where a narrow page would else have no room for the sums
_CELLS_PER_BRIDGE = 45  # at least, since a bridge takes five cells from the questions

# The length of the route, and the search.
_ROUTE_SHARE = 0.2, 0.5  # the least and the most of the cells
_DETOUR = 1.4  # times the direct way: a shorter route would always head for the finish
_FOR_DEEP_WAYS = 9.5  # cells for a question: with more, no wrong way is only just too long to be seen through
_MESHES, _ROUTES = 32, 15  # tried at most, and on each of those
_ENDS = 8  # pairs to choose from
_PATIENCE = 4  # meshes, after which the maze gets more room, and may have fewer questions and larger nooks
_ROOMIER = (1, 1.1, 1.2, 1.3, 1.45)


class _Spacing(NamedTuple):
    steps: float  # of the route, for a question
    lateness: float  # how strongly the last forks are drawn to the finish


# The less route is left after a fork, the better a wrong way can match it. But close forks often leave no room for
# their wrong ways, so only the first meshes are tried with them.
_CLOSE, _LOOSE = _Spacing(2.4, 8), _Spacing(2.8, 1)
_CLOSE_MESHES, _MOST_CLOSE = 2, 10  # and only with up to so many questions


def _options(recipe: Recipe) -> Counted:
    """The quiz, with 0 questions if it leaves their number to its level."""
    options = recipe.puzzle.options
    return options if isinstance(options, Counted) else Counted(options_of(recipe, Quiz), 0)


def _left_to_maze(quiz: Quiz, asked: int, target: float) -> tuple[int, float]:
    """The fewest questions that make up a level, unless their number is `asked`, and the effort left to the maze.

    Nobody can measure the user's questions, so each counts as what the level allows. So do sums that cost more.
    """
    usual_maze = 18 + (14 if target > _EASY else 8) * (target - _EASY)
    usual = max(round(3 + 3.5 * (target - _EASY)), _FEWEST)
    work, most = effort_of(target) - usual_maze, asked or min(_MOST_UNASKED, quiz.supply)
    if quiz.own or quiz.most_work(quiz.supply) / quiz.supply > work / usual:
        return min(usual, most), effort_of(target) - min(usual, most) * work / usual
    count = asked or next((n for n in range(usual, most) if quiz.most_work(n) >= work), most)
    return count, max(usual_maze, effort_of(target) - quiz.most_work(count))


def _can_reach(recipe: Recipe, target: float) -> bool:
    quiz, asked = _options(recipe)
    count, maze_effort = _left_to_maze(quiz, asked, target)
    has_room = asked <= _MOST[min(int(target), _HARD) - 1]
    return has_room and maze_effort <= min(_LARGEST_MAZE, _MAZE_FOR_QUESTION * count)


class _Plan(NamedTuple):
    quiz: Quiz  # with the numbers that suit its level, where the user set none
    questions: int  # on the route
    is_exact: bool  # the user set that
    cells: float


def _is_cramped(recipe: Recipe) -> bool:
    """Whether its cells have only a part of a page."""
    return recipe.shares_page or bool(recipe.shape)


def _usual_count(recipe: Recipe, fewest: int) -> int:
    if recipe.size:
        cells = GRIDS[recipe.grid].sizes.cells_in(recipe.size)
        return int(clamped(cells // _CELLS_FOR_QUESTION, _FEWEST, _MOST_UNASKED))
    first = _IN_A_SCENE if views.laying(recipe.view).sets_size else _USUAL
    return max(round((_CRAMPED if _is_cramped(recipe) else first) + _MORE * ((recipe.target or 1) - 1)), fewest)


def _plan(recipe: Recipe) -> _Plan:
    (quiz, asked), target = _options(recipe), recipe.target
    fewest, maze_effort = _left_to_maze(quiz, asked, target) if target else (0, 0)
    is_for_young = bool(target and level_of(target) <= _EASY)
    if is_for_young and quiz.for_beginners.supply >= asked:
        quiz = quiz.for_beginners
    count = asked or min(_usual_count(recipe, fewest), quiz.supply)
    has_words = not all(is_simple_sum(question.text) for question in quiz.own)
    cells = count * (_SNUG if has_words or _is_cramped(recipe) else _CELLS_FOR_QUESTION)
    if is_for_young:
        cells = min(cells, _FOR_LARGE_TYPE[0] + _FOR_LARGE_TYPE[1] * count)
    return _Plan(quiz, count, bool(asked), max(cells, _CELLS_FOR_EFFORT * maze_effort, _CELLS[0]))


def _sized(recipe: Recipe, cells: float) -> Recipe:
    """The recipe of a plain maze with about so many cells."""
    laying, sizes = views.laying(recipe.view), GRIDS[recipe.grid].sizes
    if recipe.size:
        return recipe
    if recipe.shape or laying.sets_size:
        lowest, highest = max(laying.easiest(recipe), 1), laying.hardest(recipe)
        return replace(recipe, target=clamped(round(rating_for(cells), 1), lowest, highest))
    is_narrow = not recipe.sideways and level_of(recipe.target or 1) > _EASY
    aspect = _FOR_A_BOOK if is_narrow else _ASPECTS[recipe.proportions]

    def misfit(size: tuple[int, int]) -> tuple[bool, float]:
        width, height = sizes.extent(size)
        return bool(sizes.refusal(size)), 2 * abs(sizes.cells_in(size) / cells - 1) + abs(width / height / aspect - 1)

    across, down = ((n, n - 1, n + 1) for n in sizes.size_for(cells, aspect))
    return replace(recipe, size=min(product(across, down), key=misfit))


def _meshes(recipe: Recipe, cells: float, dice: Dice) -> Iterator[tuple[int, Recipe, LaidMesh]]:
    """Meshes of about so many cells, each with how often patience has run out, and the recipe that it was laid by."""
    laying = views.laying(recipe.view)
    for way in range(len(laying.mesh_makers(_sized(recipe, cells)))):
        scale = 1.0  # what it takes to get so many cells from this view or shape
        for tried in range(_MESHES):
            wanted = cells * _ROOMIER[min(tried // _PATIENCE, len(_ROOMIER) - 1)]
            makers = laying.mesh_makers(sized := _sized(recipe, scale * wanted))
            if not (laid := makers[min(way, len(makers) - 1)](1, dice)):
                continue
            if not (tried or sized.size) and len(laid.mesh) * _ROOMIER[1] < wanted:
                scale = wanted / len(laid.mesh)
            else:
                yield tried // _PATIENCE, sized, laid


def _forked(recipe: Recipe, plan: _Plan, laid: LaidMesh, spacing: _Spacing, leniency: int, dice: Dice) -> Puzzle | None:
    """A maze with a fork for each question. None if its route does not lend itself to that."""
    if not (carving := carve(recipe, laid._replace(cells_per_bridge=_CELLS_PER_BRIDGE), dice)):
        return None
    maze = carving.puzzle(*handiest_ends(carving.mesh, [carving.ends(dice) for _ in range(_ENDS)]))
    route, cells = hung_from_start(maze).route, len(maze.mesh)
    if not (ground := ground_of(maze, route, places_for_tokens(maze))):
        return None
    direct = flood(maze.mesh.neighbours, route[:1])[route[-1]]
    length = clamped(
        max(spacing.steps * plan.questions + 2, _DETOUR * direct), *(share * cells for share in _ROUTE_SHARE)
    )
    route = bent_route(ground, route, laid.stops, round(length), dice)
    mouths = chosen_mouths(ground, route, plan.questions, spacing.lateness, dice)
    fewest = plan.questions if plan.is_exact or not leniency else max(ceil(_LEAST_ASKED * plan.questions), _FEWEST)
    if len(mouths) < fewest:
        return None
    if not leniency and favours_a_habit(maze.mesh, route, mouths):
        return None
    # An eased view drops nooks with its other short dead ends.
    largest_nook = SIGHT if views.laying(recipe.view).is_eased else min(leniency, SIGHT)
    firsts = {mouth.first for mouth in mouths}
    if any(len(part) > largest_nook for part in ground.parts_beside(route) if firsts.isdisjoint(part)):
        return None
    least_depth = SIGHT + 1 + (not leniency and cells > _FOR_DEEP_WAYS * plan.questions)
    return with_wrong_ways(
        maze, ground, route, mouths, Wanted(least_depth, forking=plan.quiz.spares(len(mouths))), dice
    )


def _with_questions(recipe: Recipe, quiz: Quiz, maze: Puzzle, is_strict: bool, dice: Dice) -> Puzzle | None:
    """The maze with a question at each fork that has room: first at those on the route, and then at the deepest."""
    forks = forks_of(maze)
    guarded = {fork.cell for fork in forks if fork.is_on_route and fork.matters}
    forks = [fork for fork in forks if fork.turnoff in guarded]
    asked, free = list[Fork](), places_for_tokens(maze)
    for fork in sorted(forks, key=lambda fork: (not fork.is_on_route, -fork.depth)):
        if len(fork.ways) == 2 and free.issuperset(cells := (fork.cell, *fork.ways)):
            free.difference_update(cells)
            asked.append(fork)
    wanted = effort_of(recipe.target) - len(maze.mesh) / _CELLS_FOR_EFFORT if recipe.target else None
    chosen = questions(quiz, len(guarded), len(asked) - len(guarded), wanted, dice)
    tokens = []
    for fork, (text, *answers) in zip(asked, dealt(quiz, chosen, dice)):
        tokens += [QUESTION.at(fork.cell, text), *map(ANSWER.at, fork.ways, answers)]
    puzzle = replace(maze, rule="" if quiz.own else _SUMS, tokens=tuple(sorted(tokens)))
    must_ask = guarded | {fork.cell for fork in forks if fork.matters and is_strict}
    return puzzle if must_ask <= QUESTION.texts_in(puzzle).keys() else None


def _asked(puzzle: Puzzle, way: list[int]) -> list[tuple[str, str]]:
    """The questions on a way, each with the answer that it takes."""
    asked, answers = QUESTION.texts_in(puzzle), ANSWER.texts_in(puzzle)
    return [(asked[a], answers[b]) for a, b in pairwise(way) if a in asked]


def _rating(recipe: Recipe, puzzle: Puzzle) -> float:
    """A quiz counts as no more than its level: its questions were chosen for their reader, who need not search."""
    if puzzle.rule != _SUMS:
        return recipe.target or _USUAL_LEVEL
    work = sum(sum_in(text).work for text, _ in _asked(puzzle, hung_from_start(puzzle).route))
    measured = rating_of(len(puzzle.mesh) / _CELLS_FOR_EFFORT + work)
    return min(measured, recipe.target or measured)


def make(recipe: Recipe, dice: Dice, _repeats: int) -> Puzzle:
    plan = _plan(recipe)
    for tried, (leniency, sized, laid) in enumerate(_meshes(recipe, plan.cells, dice)):
        spacing = _CLOSE if tried < _CLOSE_MESHES and plan.questions <= _MOST_CLOSE else _LOOSE
        mazes = filter(None, (_forked(sized, plan, laid, spacing, leniency, dice) for _ in range(_ROUTES)))
        puzzles = (_with_questions(recipe, plan.quiz, maze, leniency < _PATIENCE, dice) for maze in mazes)
        puzzle = next(filter(None, puzzles), None)
        if final := puzzle and (laid.last_step(puzzle) if laid.last_step else puzzle):
            return replace(final, rating=_rating(recipe, final))
    if recipe.size:
        raise Refusal("no quiz could be made at this size", "Remove size, and let difficulty choose it.", ("size",))
    if plan.is_exact:
        cause = f"no route with {plan.questions} questions could be made with these settings"
        raise Refusal(cause, "Ask for fewer questions, or leave their number to the level.", ("puzzle",))
    raise not_made(recipe)


def mended(puzzle: Puzzle, recipe: Recipe) -> Puzzle | None:
    """Only the user's own questions can be mended. Each counts as the same work, so the rating stays."""
    quiz, asked = _options(recipe)
    if not quiz.own or puzzle.rule == _SUMS or asked not in (0, len(_asked(puzzle, hung_from_start(puzzle).route))):
        return None
    return with_mended_questions(puzzle, quiz.own)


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
    return within_range(puzzle, _options(recipe).quiz).with_texts(texts)


def _example_texts(puzzle: Puzzle, locale: Locale) -> tuple[list[str], str]:
    """A question like the page's own, which gives none of their answers away."""
    asked = list(QUESTION.texts_in(puzzle).values())
    if puzzle.rule == _SUMS or all(map(is_simple_sum, asked)):
        signs = {locale.phrase(phrase): sign for sign, phrase in _SIGN_PHRASES.items() if puzzle.rule == _SUMS}
        question, *answers = example_sum(asked, signs)
        return [closed_up(question), *answers], ""
    return example_in_words(puzzle, locale.phrase("example_quiz")), ""


def _in_boxes(puzzle: Puzzle, way: list[int]) -> list[str]:
    """What an answer page writes in the boxes: each answer, after its question if that is a sum."""
    are_sums = puzzle.rule == _SUMS
    return [f"{text} = {answer}" if are_sums or is_simple_sum(text) else answer for text, answer in _asked(puzzle, way)]


def written(puzzle: Puzzle, way: list[int]) -> str:
    if puzzle.rule == _SUMS:
        return ", ".join(f"{text} = {answer}" for text, answer in _asked(puzzle, way))
    links = {text: " =" if is_simple_sum(text) else ":" * text[-1].isalnum() for text, _ in _asked(puzzle, way)}
    return "; ".join(f"{text}{links[text]} {answer}" for text, answer in _asked(puzzle, way))


def refusals(recipe: Recipe) -> list[Refusal]:
    found, asked = usual_refusals(recipe), _options(recipe).questions
    cells = GRIDS[recipe.grid].sizes.cells_in(recipe.size) if recipe.size else 0
    if cells and not _CELLS[0] <= cells <= _CELLS[1]:
        cause = "a quiz needs from {} to {} cells, to hold its questions and print them large".format(*_CELLS)
        found.append(Refusal(cause, "Remove size, or choose one in that range.", ("size",)))
    elif cells and asked > (most := int(cells // _SNUG)):
        cause = f"this size has no room for {asked} questions"
        found.append(Refusal(cause, f"Remove size, or write questions: {most}.", ("size",)))
    if asked > _MOST_IN_A_SCENE and views.laying(recipe.view).sets_size:
        cause = f"a scene has room for {_MOST_IN_A_SCENE} questions, not {asked}"
        found.append(Refusal(cause, "Ask for fewer, or remove the scene and the view.", ("puzzle",)))
    return found


KIND = Kind(
    "At each fork, take the way with the right answer: to a sum, or to your own question.",
    make,
    options=read_quiz,
    offers={"quiz": list(SIGNS), "questions": [], "up_to": [], "table": []},
    refusals=refusals,
    levels=(1, 4),
    mended=mended,
    lesser_options=lambda recipe: [("questions", n) for n in range(_plan(recipe).questions - 1, _FEWEST - 1, -1)],
    suits=_can_reach,
    says=lambda _puzzle: Phrase("rule_quiz"),
    boxes=_in_boxes,
    written=written,
    answers=lambda puzzle, way: [answer for _, answer in _asked(puzzle, way)],
    text_keys=["question"],
    example=Demo(Patch(3, 2), (3, 4, 1, 2), [(3, 0), (4, 5)], _EXAMPLE_TOKENS, _example_texts),
    as_printed=as_printed,
    large_answers_above=0,
)
