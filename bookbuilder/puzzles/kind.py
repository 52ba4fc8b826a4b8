"""A kind of puzzle. Each is a file in kinds/."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule


class Kind(NamedTuple):
    """The tokens and arrows of its puzzles are what the proof must find in ink."""

    about: str
    make: Callable[[Recipe, Dice, int], Puzzle]  # the number is how many of its draws were repeats of other mazes
    options: Callable[[dict[str, object]], Hashable] | None = None  # reads `puzzle: {NAME: ...}`, or raises Refusal
    refusals: Callable[[Recipe], list[Refusal]] = lambda _recipe: []  # the other keys that it has no meaning with
    rule: Callable[[Puzzle], Rule] | None = None  # for the solver, if the walls and arrows are not all
    task: str = ""  # the phrase that says its rule
    shades_answer: bool = False  # its answer is an area, not a line
    has_own_key: bool = False  # a chapter asks for it by a key of that name, not under `puzzle`
