"""One file a kind of puzzle. Each defines KIND, and a config calls it by the file's name."""

from dataclasses import replace

from bookbuilder.base.dice import Dice
from bookbuilder.base.discovery import discovered
from bookbuilder.base.errors import Refusal
from bookbuilder.puzzles.kind import Kind
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import shortest_walk

KINDS: dict[str, Kind] = discovered(__name__, "KIND")


def generate(recipe: Recipe, attempt: int = 0) -> Puzzle:
    """A puzzle that repeats another takes its next `attempt`."""
    puzzle = KINDS[recipe.kind].make(recipe, Dice(recipe.key, attempt), attempt)
    return replace(puzzle, kind=recipe.kind, view=recipe.view)


def solution(puzzle: Puzzle) -> list[int]:
    rule = KINDS[puzzle.kind].rule
    return shortest_walk(puzzle, rule(puzzle) if rule else None)


def refusals_of(recipe: Recipe) -> list[Refusal]:
    """All that has no meaning in a recipe."""
    return recipe.refusals() + KINDS[recipe.kind].refusals(recipe)
