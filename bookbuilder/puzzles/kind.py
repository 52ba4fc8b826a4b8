"""A kind of puzzle. Each is a file in kinds/."""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import NamedTuple, TypeVar

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.words import read_keys, whole
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import LEVELS
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule

T = TypeVar("T")


class Phrase(NamedTuple):
    """A phrase of every language, and what goes into its braces."""

    phrase: str
    values: Mapping[str, object] = {}


class Kind(NamedTuple):
    """The tokens and arrows of its puzzles are what the proof must find in ink."""

    about: str
    make: Callable[[Recipe, Dice, int], Puzzle]  # the number is how many of its attempts repeated other mazes
    options: Callable[[dict[str, object]], Hashable] | None = None  # reads `puzzle: {NAME: ...}`, or raises Refusal
    refusals: Callable[[Recipe], list[Refusal]] = lambda _recipe: []  # the other keys that it has no meaning with
    rule: Callable[[Puzzle], Rule] | None = None  # for the solver, if the walls and arrows are not all
    says: Callable[[Puzzle], Phrase] | None = None  # its rule, in a line
    blanks: Callable[[Puzzle], str] | None = None  # the text that the solver writes down, a letter to a blank
    written: Callable[[Puzzle, list[int]], str] | None = None  # what its answer writes out, from the solution
    # with the texts that a book prints in its cells, given that book's phrases by name
    as_printed: Callable[[Puzzle, Recipe, Callable[[str], str]], Puzzle] | None = None
    usual_rating: Callable[[Puzzle], float] | None = None  # of puzzles like it, if `difficulty` does not decide that
    shades_answer: bool = False  # its answer is an area, not a line
    has_own_key: bool = False  # a chapter asks for it by a key of that name, not under `puzzle`


def count_option(name: str, least: int, most: int, usual: int) -> Callable[[dict[str, object]], int]:
    """The `options` of a kind that takes one number, as in `puzzle: {keys: 2}`."""
    return lambda typed: read_keys(typed, {name: whole(least, most)}).get(name, usual)


def options_of(recipe: Recipe, expected: type[T]) -> T:
    assert isinstance(recipe.puzzle.options, expected)
    return recipe.puzzle.options


def usual_refusals(recipe: Recipe, levels: tuple[int, int] | None, without: Collection[str] = ()) -> list[Refusal]:
    """For a kind with one answer, and so no loops, that runs over these levels."""
    name, found = recipe.kind, []
    used = {"loops": recipe.loops, "shape": recipe.shape, "weave": recipe.weave}
    barred = {"loops", *without}
    works = ", ".join(["grid", "algorithm", *(key for key in used if key not in barred)])
    for key, value in used.items():
        if value and key in barred:
            found.append(Refusal(f"puzzle: {name} cannot have {key}", f"Remove it. It works with {works}.", (key,)))
    if levels and recipe.target is not None and not levels[0] <= recipe.target <= levels[1]:
        lowest, highest = (LEVELS[level - 1] for level in levels)
        remedy = f"Use a difficulty from {lowest} ({levels[0]}) to {highest} ({levels[1]})."
        found.append(Refusal(f"puzzle: {name} cannot have difficulty {recipe.target:g}", remedy, ("difficulty",)))
    return found
