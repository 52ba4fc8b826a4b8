"""One file a kind of puzzle. Each defines KIND, and a config calls it by the file's name."""

from contextlib import suppress
from dataclasses import replace
from math import ceil

from bookbuilder import views
from bookbuilder.base.bundled import discovered
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.carve.maze import Maze
from bookbuilder.puzzles.kind import Kind
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import ANSWER, LABEL, QUESTION, TURN, Role
from bookbuilder.puzzles.solver import shortest_walk

_OTHER_LEVELS = (0.5, -0.5, 1, -1, 1.5, 2)  # tried in turn, from one that is out of reach. Most mazes lack room
_OFF_LEVEL = 0.2  # a rating may miss its target by a tenth, and a mended text adds a little

KINDS: dict[str, Kind] = discovered(__name__, "KIND")
KINDS_TEXT_KEYS = frozenset(key for kind in KINDS.values() for key in kind.text_keys)
ROLES: dict[str, Role] = {}
for _role in (LABEL, QUESTION, ANSWER, TURN, *(role for kind in KINDS.values() for role in kind.roles)):
    if ROLES.setdefault(_role.name, _role) != _role:
        raise ValueError(f'two different roles are called "{_role.name}". Rename the new one.')


def _at_or_near_level(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    """A puzzle at its level; or, where its shape, grid or bridges leave none there, at the nearest that has one."""
    kind = KINDS[recipe.kind]
    try:
        return kind.make(recipe, dice, repeats)
    except Refusal:
        # A size that does not go with its level is the user's to settle.
        if recipe.target is None or recipe.size or not _is_made_to_level(recipe):
            raise
        others = (at_nearest_level(replace(recipe, target=max(recipe.target + step, 1))) for step in _OTHER_LEVELS)
        for other in dict.fromkeys(other for other in others if other != recipe):
            with suppress(Refusal):
                return kind.make(other, dice, repeats)
        raise


def _is_made_to_level(recipe: Recipe) -> bool:
    """Whether its maze is made to have its target as a rating. A first maze and a trail are not."""
    return not (recipe.is_first or KINDS[recipe.kind].usual_rating)


def generate(recipe: Recipe, attempt: int = 0) -> Puzzle:
    """The puzzle of a recipe. One that repeats another takes its next `attempt`."""
    puzzle = _at_or_near_level(recipe, Dice(recipe.key, attempt), attempt)
    if unknown := {token.role for token in puzzle.tokens} - ROLES.keys():
        raise ValueError(f'the kind {recipe.kind} has a token of the role "{min(unknown)}". Add that to its `roles`.')
    return replace(puzzle, kind=recipe.kind, view=recipe.view, is_off_level=misses(puzzle.rating, recipe.target))


def solution(puzzle: Puzzle) -> list[int]:
    rule = KINDS[puzzle.kind].rule
    return shortest_walk(puzzle, rule(puzzle) if rule else None)


def answers_to(puzzle: Puzzle) -> tuple[str, ...]:
    """What the solver must write down, in order."""
    kind = KINDS[puzzle.kind]
    if kind.answers:
        return tuple(kind.answers(puzzle, solution(puzzle)))
    return (text,) if kind.written and (text := kind.written(puzzle, solution(puzzle))) else ()


def compared_maze(puzzle: Puzzle) -> Maze:
    """The maze by which a repeat of a puzzle is known."""
    return KINDS[puzzle.kind].as_compared(puzzle)


def numbered_cells(puzzle: Puzzle, route: list[int]) -> list[int]:
    """Where an answer prints 1, 2, 3 and so on: in the last free cell before each token that it numbers."""
    taken, found = {token.cell for token in puzzle.tokens}, list[int]()
    numbered = {token.cell for token in puzzle.tokens if ROLES[token.role].is_numbered}
    for goal in sorted(numbered.intersection(route), key=route.index):
        way_back = route[route.index(goal) :: -1]
        found.append(next((cell for cell in way_back if cell not in taken and cell not in found), goal))
    return found


def refusals_of(recipe: Recipe) -> list[Refusal]:
    """All that has no meaning in a recipe, at any level."""
    return recipe.refusals() + KINDS[recipe.kind].refusals(recipe)


def at_nearest_level(recipe: Recipe) -> Recipe:
    """The recipe with the nearest target that its kind, its options and its view can have."""
    if (target := recipe.target) is None:
        return recipe
    kind, laying = KINDS[recipe.kind], views.laying(recipe.view)
    lowest, highest = max(kind.levels[0], laying.easiest(recipe)), min(kind.levels[1], laying.hardest(recipe))
    if lowest <= target <= highest and kind.suits(recipe, target):
        return recipe
    tenths = (tenth / 10 for tenth in range(ceil(10 * lowest), ceil(10 * highest)))
    nearest_first = sorted([*tenths, float(highest)], key=lambda level: abs(level - target))
    return replace(recipe, target=next((level for level in nearest_first if kind.suits(recipe, level)), target))


def misses(rating: float, target: float | None) -> bool:
    """Whether a maze that was drawn for a target is not at that level. A first maze is not made to a rating."""
    return target is not None and target >= 1 and round(abs(rating - target), 3) > _OFF_LEVEL


def level_given(recipe: Recipe, puzzle: Puzzle) -> float | None:
    """The level that a maze has: its recipe's target, or its own rating if the target proved to be out of reach."""
    return round(puzzle.rating, 1) if puzzle.is_off_level and _is_made_to_level(recipe) else recipe.target


def mended(puzzle: Puzzle, recipe: Recipe) -> Puzzle | None:
    """A puzzle with the text of a recipe that differs from its own only in its kind's options.

    Its maze, ends and route stay as they are. None if the new text is no mend of the old one, or does not fit.
    """
    return KINDS[recipe.kind].mended(puzzle, recipe) if puzzle.kind == recipe.kind else None
