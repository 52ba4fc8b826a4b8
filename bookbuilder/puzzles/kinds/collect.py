"""Pass every item, and no cell twice.

Each item lies on a stretch of the route that one other way goes round. The stretches do not overlap, and whoever goes
round one can never come back for its item, so the maze's own route stays the only way.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from bookbuilder.base.dice import Dice
from bookbuilder.base.words import read_keys, whole
from bookbuilder.puzzles.kind import Kind, Saying, usual_refusals
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule
from bookbuilder.puzzles.twists import (
    Shortcut,
    Twist,
    effort_along,
    hung_from_start,
    places_for_tokens,
    shortcuts,
    twisted,
    with_passages,
)

_USUAL, _MOST = 5, 12
_WORK = 0.5  # cells of effort for each item
_LONGEST = 1.6  # a stretch, against its even share of the route


def _options(typed: dict[str, object]) -> Hashable:
    count: int = read_keys(typed, {"collect": whole(1, _MOST)}).get("collect", _USUAL)
    return count


def _apart(ranked: list[Shortcut], most: int) -> list[Shortcut]:
    """Two that left from one cell could share a branch, and so give a third way."""
    chosen: list[Shortcut] = []
    for cut in ranked:
        if len(chosen) < most and all(cut.rejoins < other.leaves or other.rejoins < cut.leaves for other in chosen):
            chosen.append(cut)
    return chosen


def _twist(count: int, maze: Puzzle, dice: Dice) -> Puzzle | None:
    hung, free = hung_from_start(maze), places_for_tokens(maze)
    places = [place for place, cell in enumerate(hung.route) if cell in free]
    longest = max(_LONGEST * len(hung.route) / count, 6)
    cuts = (cut for cut in shortcuts(maze, hung) if 3 <= cut.rejoins - cut.leaves <= longest)
    far = dice.choice((1, 1, -1))  # an easy maze has little effort to spare for long wrong turns
    ranked = sorted(
        cuts, key=lambda cut: (cut.saving <= 0, -(cut.rejoins - cut.leaves + far * len(cut.cells)) * dice.random())
    )
    chosen, items = _apart(ranked, count), list[int]()
    for cut in chosen:
        if not (inside := [place for place in places if cut.leaves < place < cut.rejoins]):
            return None
        items.append(min(inside, key=lambda place: abs(2 * place - cut.leaves - cut.rejoins)))
    # Where the route is too short for a choice at each, the rest lie where the widest gaps are.
    while places and len(items) < count:
        gaps = {place: min(abs(place - other) for other in (*items, -1, len(hung.route))) for place in places}
        if not gaps[farthest := max(gaps, key=gaps.__getitem__)]:
            return None
        items.append(farthest)
    if len(items) < count or len(chosen) < min((count + 1) // 2, 1 + len(hung.route) // 16):
        return None
    if not any(cut.saving > 0 for cut in chosen):
        return None
    tokens = tuple(Token(hung.route[place], "item", "") for place in sorted(items))
    return replace(with_passages(maze, [cut.wall for cut in chosen]), tokens=tokens)


def rule(puzzle: Puzzle) -> Rule:
    """The state is the items passed, which the puzzle lists in order, and the last two cells: no step may turn back."""
    items = [token.cell for token in puzzle.tokens]

    def enter(state: tuple[int, int, int], cell: int) -> Hashable:
        passed, before, last = state
        return None if cell == before else (passed + (items[passed : passed + 1] == [cell]), last, cell)

    return Rule((0, -1, -1), enter, lambda state: state[0] == len(items))


def effort(puzzle: Puzzle, way: list[int]) -> float:
    return effort_along(puzzle, way) + _WORK * len(puzzle.tokens)


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    count = recipe.puzzle.options
    assert isinstance(count, int)
    twist = Twist(partial(_twist, count), effort, rule, 0.86, "Collect fewer, or use a higher difficulty.")
    return twisted(recipe, twist, dice, repeats)


KIND = Kind(
    f"Pass every item, and use no path twice. {{collect: {_USUAL}}}",
    make,
    _options,
    lambda recipe: usual_refusals(recipe, (2, 4)),
    rule,
    says=lambda puzzle: Saying("rule_collect", {"count": len(puzzle.tokens)}),
)
