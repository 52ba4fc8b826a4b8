"""One file a kind of puzzle. Each defines KIND, and a config calls it by the file's name."""

from dataclasses import replace

from bookbuilder.base.dice import Dice
from bookbuilder.base.discovery import discovered
from bookbuilder.puzzles.kind import Kind
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import shortest_walk

KINDS: dict[str, Kind] = discovered(__name__, "KIND")


def generate(recipe: Recipe, attempt: int = 0) -> Puzzle:
    """A puzzle that repeats another takes its next `attempt`."""
    return replace(KINDS[recipe.kind].make(recipe, Dice(recipe.key, attempt), attempt), kind=recipe.kind)


def solution(puzzle: Puzzle) -> list[int]:
    rule = KINDS[puzzle.kind].rule
    return shortest_walk(puzzle, rule(puzzle) if rule else None)
