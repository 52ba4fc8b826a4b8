"""What a kind of puzzle must say of itself. Each kind is a file in kinds/."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.words import keyed, whole
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Patch
from bookbuilder.puzzles.puzzle import Panel, Puzzle, Token
from bookbuilder.puzzles.rating import LEVELS
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import Role
from bookbuilder.puzzles.solver import Rule

T = TypeVar("T")


class Phrase(NamedTuple):
    """A phrase of every language, and what goes into its braces."""

    phrase: str
    values: Mapping[str, object] = {}


class Locale(NamedTuple):
    """The language that a book prints its puzzles in."""

    language: str
    phrase: Callable[[str], str]  # by its name, as the book has it


class WordList(NamedTuple):
    """Words that the solver writes down, each on numbered blanks of its own."""

    words: tuple[str, ...]
    has_bank: bool = True  # they are printed too, to choose from


class Demo(NamedTuple):
    """A tiny solved puzzle on squares, which are numbered row by row from the top. It runs from left to right."""

    patch: Patch
    route: Sequence[int]
    corridors: Sequence[Sequence[int]]  # all that are off the route
    tokens: Sequence[Token] = ()
    # Texts for its tokens that suit the page's own puzzle, and any word that they spell, for the example's title.
    texts: Callable[[Puzzle, Locale], tuple[Sequence[str], str]] = lambda _puzzle, _locale: ((), "")
    arrows: Sequence[Passage] = ()
    stairs: tuple[Passage, ...] = ()
    panels: tuple[Panel, ...] = ()
    roomy_cells: tuple[int, ...] = ()  # points: sizes to try before the usual, where young readers must read it


class Kind(NamedTuple):
    """All that is particular to a kind. The tokens and arrows of its puzzles are what the proof must find in ink."""

    about: str
    make: Callable[[Recipe, Dice, int], Puzzle]  # the number is how many of its attempts repeated other mazes
    options: Callable[[dict[str, object]], Hashable] | None = None  # reads `puzzle: {NAME: ...}`, or raises Refusal
    # The keys of its options for a form, each with values to offer. A new puzzle takes the first, if there is one.
    offers: Mapping[str, Sequence[object]] = {}
    text_keys: Collection[str] = ()  # the keys of its options that hold the user's own words, and so take `{name}`
    refusals: Callable[[Recipe], list[Refusal]] = lambda _recipe: []  # the other keys that it has no meaning with
    levels: tuple[float, float] = (0, len(LEVELS))  # the lowest and the highest; its view may allow fewer
    suits: Callable[[Recipe, float], bool] = lambda _recipe, _level: True  # whether its options can have such a level
    # Its puzzle with the text of a recipe and the same walls, ends and route. None if that is no mend, or cannot fit.
    mended: Callable[[Puzzle, Recipe], Puzzle | None] = lambda _puzzle, _recipe: None
    rule: Callable[[Puzzle], Rule] | None = None  # for the solver, if the walls and arrows are not all
    roles: Sequence[Role] = ()  # those of its tokens that it brings itself
    says: Callable[[Puzzle], Phrase] | None = None  # its rule, in a line
    shows: Callable[[Puzzle], str] | None = None  # the text of the token that is shown large after that line
    look: Callable[[Puzzle], Role | None] = lambda _puzzle: None  # of all its tokens, if not that of their role
    english: str = ""  # the words of that phrase, for a language whose file lacks it
    example: Demo | None = None
    blanks: Callable[[Puzzle], str] | None = None  # the text that the solver writes down, a letter to a blank
    word_list: Callable[[Puzzle], WordList] | None = None
    boxes: Callable[[Puzzle, list[int]], list[str]] | None = None  # it has numbered boxes, which its answer fills so
    written: Callable[[Puzzle, list[int]], str] | None = None  # what its answer writes out, from the solution
    # What the solver must write, one by one, for a key's marking table. Without it, that has what is `written`.
    answers: Callable[[Puzzle, list[int]], Sequence[str]] | None = None
    # With the texts that a book prints in its cells. Its walls, its answer and its record stay as they are.
    as_printed: Callable[[Puzzle, Recipe, Locale], Puzzle] = lambda puzzle, _recipe, _locale: puzzle
    as_compared: Callable[[Puzzle], Maze] = lambda puzzle: puzzle.maze  # the maze by which a repeat of it is known
    usual_rating: Callable[[Puzzle], float] | None = None  # of puzzles like it, if `difficulty` does not decide that
    remedies: Callable[[Recipe], list[str]] = lambda _recipe: []  # its own ways to give a cramped maze more room
    # Options to try for that, as keys with their values, each of which asks for less room than the one before.
    lesser_options: Callable[[Recipe], Sequence[tuple[str, int]]] = lambda _recipe: ()
    is_only_traced: Callable[[Puzzle], bool] = lambda _puzzle: False  # it is for a child too young to write its answers
    large_answers_above: float = inf  # the level beyond which a small page holds only two. This shares out `pages`
    fills_grid: bool = False  # it has a token in every cell, so in a scene it stands on a panel
    shades_answer: bool = False  # its answer is an area, not a line
    has_own_key: bool = False  # a chapter asks for it by a key of that name, not under `puzzle`
    # For the page on how to solve, in a book with no other kind: phrases after `how_to_`.
    steps: Callable[[Puzzle], Sequence[str]] = lambda _puzzle: ()
    view: str = ""  # one that it brings itself. It then has no other, and that view no other kind

    @property
    def has_pictures(self) -> bool:
        """Whether any of its tokens are shown as pictures."""
        return any(role.pictures for role in self.roles)


def count_option(name: str, least: int, most: int, usual: int) -> Callable[[dict[str, object]], int]:
    """The `options` of a kind that takes one number, as in `puzzle: {keys: 2}`."""
    return lambda typed: keyed(typed, {name: whole(least, most)}).get(name, usual)


def options_of(recipe: Recipe, expected: type[T]) -> T:
    assert isinstance(recipe.puzzle.options, expected)
    return recipe.puzzle.options


def usual_refusals(recipe: Recipe, without: Collection[str] = ()) -> list[Refusal]:
    """What has no meaning with a kind that has one answer, and so no loops."""
    name, found = recipe.kind, []
    used = {"loops": recipe.loops, "shape": recipe.shape, "weave": recipe.weave}
    barred = {"loops", *without}
    works = ", ".join(["grid", "algorithm", *(key for key in used if key not in barred)])
    for key, value in used.items():
        if value and key in barred:
            found.append(Refusal(f"puzzle: {name} cannot have {key}", f"Remove it. It works with {works}.", (key,)))
    return found
