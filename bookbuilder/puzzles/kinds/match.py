"""Follow each of some tangled lines from its number to its letter. No line forks, so each has one answer.

A pencil can go wrong only where lines cross, so the crossings are what is rated.
"""

from dataclasses import replace
from math import sqrt

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.puzzles.kind import Kind, Locale, Phrase, count_option, options_of
from bookbuilder.puzzles.labels.alphabets import alphabet_with
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import Role

_FEWEST, _MOST = 2, 6  # lines
_LINES = (2, 3, 3, 4, 5)  # by level from 0, where no number is given
_AT_FIRST, _A_LEVEL = 1.8, 1.2  # the square root of the crossings at level 0, and what each level adds to it
_LEEWAY, _LEEWAY_AT_FIRST = 0.19, 0.37  # in levels. Few crossings come in large steps
_CROSSINGS = range(3, 100)  # two lines that change sides, with a loop in each, have three
_LOWEST_LEVELS = {3: 0.3, 4: 0.9, 5: 1.4, 6: 1.9}  # by the number of lines: below it, they would hardly cross
_WRITES_FROM = 7  # crossings: with fewer, a child is only asked to trace
_LETTERS = {"he": "אבגדהו", "ar": "أبجدهو"}  # as the languages that are read from the right letter a list

TAG = Role("tag", "text", largest_type=26)


def rating_with(crossings: int) -> float:
    return round(max(sqrt(crossings) - _AT_FIRST, 0) / _A_LEVEL, 3)


def lines_for(level: float) -> int:
    return _LINES[int(level + 0.5)]


def crossings_for(level: float) -> range:
    """The numbers of crossings that are at a level."""
    leeway = _LEEWAY if level >= 1 else _LEEWAY_AT_FIRST
    near = [count for count in _CROSSINGS if abs(rating_with(count) - level) <= leeway]
    return range(near[0], near[-1] + 1)


def _is_only_traced(puzzle: Puzzle) -> bool:
    return len(puzzle.maze.tunnels) < _WRITES_FROM


def refusals(recipe: Recipe) -> list[Refusal]:
    asked = {"loops": recipe.loops, "road": recipe.road, "ends": recipe.ends != "edges"}
    return [Refusal(f"puzzle: match cannot have {key}", "Remove it.", (key,)) for key, value in asked.items() if value]


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    puzzle = views.laying(recipe.view).without_search(recipe, dice, repeats)
    assert puzzle, "its own view lays the lines"
    centers = puzzle.mesh.centers
    finishes = sorted((end.cell for _, end in puzzle.end_pairs), key=lambda cell: (centers[cell][0], -centers[cell][1]))
    numbers = (TAG.at(start.cell, str(number)) for number, (start, _) in enumerate(puzzle.end_pairs, 1))
    return replace(puzzle, tokens=(*numbers, *map(TAG.at, finishes, alphabet_with("A"))))


def as_printed(puzzle: Puzzle, recipe: Recipe, locale: Locale) -> Puzzle:
    """With the letters that the book's readers write, and each row in the order that they read."""
    if not (own := _LETTERS.get(locale.language)):
        return puzzle
    count, step = len(puzzle.end_pairs), 1 if recipe.sideways else -1
    numbers = [token.text for token in puzzle.tokens[:count]]
    texts = [*numbers[::step], *own[:count][::step]]
    return puzzle.with_texts({token.cell: text for token, text in zip(puzzle.tokens, texts)})


def _matches(puzzle: Puzzle) -> list[tuple[str, str]]:
    """Each number in turn, with its letter."""
    tags = TAG.texts_in(puzzle)
    return sorted((tags[start.cell], tags[finish.cell]) for start, finish in puzzle.end_pairs)


KIND = Kind(
    "Tangled kite strings, leads or fishing lines. Follow each to its end.",
    make,
    options=count_option("match", _FEWEST, _MOST, 0),
    offers={"match": [3]},
    refusals=refusals,
    levels=(0, len(_LINES) - 1),
    suits=lambda recipe, level: level >= _LOWEST_LEVELS.get(options_of(recipe, int), 0),
    roles=[TAG],
    says=lambda puzzle: Phrase("rule_match_trace" if _is_only_traced(puzzle) else "rule_match"),
    written=lambda puzzle, _route: ", ".join(map("–".join, _matches(puzzle))),
    answers=lambda puzzle, _route: [letter for _, letter in _matches(puzzle)],
    as_printed=as_printed,
    steps=lambda puzzle: ["match_start", "match_cross", *["match_write"] * (not _is_only_traced(puzzle))],
    is_only_traced=_is_only_traced,
    view="strings",
)
