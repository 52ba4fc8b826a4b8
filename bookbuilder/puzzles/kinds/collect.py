"""Pass every item, and no cell twice.

Each item lies on a stretch of the route that one other way goes round. The stretches do not overlap, and whoever goes
round one can never come back for its item, so the maze's own route stays the only way.
"""

from collections.abc import Hashable
from dataclasses import replace

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.mesh import Patch
from bookbuilder.mesh.walks import RootedTree
from bookbuilder.puzzles.kind import Demo, Kind, Phrase, count_option, options_of, usual_refusals
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import Role, Sign, SignOutline
from bookbuilder.puzzles.solver import Rule
from bookbuilder.puzzles.twists import Shortcut, Twist, hung_from_start, places_for_tokens, shortcuts, with_passages

_USUAL, _MOST = 5, 12
_ITEMS_FOR_EFFORT = 0.42  # at most, or they would mark out the whole route
_LONGEST = 1.6  # a stretch, against its even share of the route
_SHORTEST, _NEVER_TOO_LONG = 3, 6  # steps of a stretch
_LIKING_FOR_FAR = (1, 1, -1)  # an easy maze has little effort to spare for long wrong turns
_STEPS_FOR_CHOICE = 16  # a short route need have no more stretches than one for so many


_FACET = ((0, -80), (44, 22), (22, 74), (12, 74), (33, 22))
_CUTS = [((-92, 17), (92, 17), (92, 27), (-92, 27)), _FACET, [(-x, y) for x, y in _FACET[::-1]]]
_GEM = Sign([SignOutline([(0, -92), (96, 22), (54, 74), (-54, 74), (-96, 22)])], [SignOutline(cut) for cut in _CUTS])
ITEM = Role("item", "picture", [_GEM], colors=["blue"], pictures="items", least_radius=0.45, has_ring=True)


def _stretches(maze: Puzzle, hung: RootedTree, count: int, dice: Dice) -> list[Shortcut]:
    """Up to so many ways round the route. Those round a long stretch are preferred, and those that save steps."""
    longest = max(_LONGEST * len(hung.route) / count, _NEVER_TOO_LONG)
    cuts = (cut for cut in shortcuts(maze, hung) if _SHORTEST <= cut.rejoins - cut.leaves <= longest)
    liking, chosen = dice.choice(_LIKING_FOR_FAR), list[Shortcut]()

    def rank(cut: Shortcut) -> tuple[bool, float]:
        return cut.saving <= 0, -(cut.rejoins - cut.leaves + liking * len(cut.cells)) * dice.random()

    for cut in sorted(cuts, key=rank):
        # Two that left from one cell could share a branch, and so give a third way.
        if all(cut.rejoins < other.leaves or other.rejoins < cut.leaves for other in chosen):
            chosen.append(cut)
    return chosen[:count]


def _items(count: int, cuts: list[Shortcut], places: list[int], length: int) -> list[int] | None:
    """The items' places on a route of that length: one amid each stretch, and the rest in the widest gaps."""
    items = []
    for cut in cuts:
        if not (inside := [place for place in places if cut.leaves < place < cut.rejoins]):
            return None
        items.append(min(inside, key=lambda place: abs(2 * place - cut.leaves - cut.rejoins)))
    while len(items) < count:
        if not (left := [place for place in places if place not in items]):
            return None
        items.append(max(left, key=lambda place: min(abs(place - other) for other in (*items, -1, length))))
    return items


def _twist(recipe: Recipe, maze: Puzzle, dice: Dice) -> Puzzle | None:
    count, hung, free = options_of(recipe, int), hung_from_start(maze), places_for_tokens(maze)
    chosen = _stretches(maze, hung, count, dice)
    fewest = min((count + 1) // 2, 1 + len(hung.route) // _STEPS_FOR_CHOICE)
    if len(chosen) < fewest or not any(cut.saving > 0 for cut in chosen):
        return None
    places = [place for place, cell in enumerate(hung.route) if cell in free]
    if not (items := _items(count, chosen, places, len(hung.route))):
        return None
    tokens = tuple(ITEM.at(hung.route[place]) for place in sorted(items))
    return replace(with_passages(maze, [cut.wall for cut in chosen]), tokens=tokens)


def rule(puzzle: Puzzle) -> Rule:
    """The state is the items passed, which the puzzle lists in order, and the last two cells: no step may turn back."""
    items = [token.cell for token in puzzle.tokens]

    def enter(state: tuple[int, int, int], cell: int) -> Hashable:
        passed, before, last = state
        return None if cell == before else (passed + (items[passed : passed + 1] == [cell]), last, cell)

    return Rule((0, -1, -1), enter, lambda state: state[0] == len(items))


KIND = Kind(
    f"Pass every item, and use no path twice. {{collect: {_USUAL}}}",
    Twist(_twist, plain_share=0.86, rule=rule).make,
    options=count_option("collect", 1, _MOST, _USUAL),
    offers={"collect": [_USUAL]},
    refusals=usual_refusals,
    levels=(1, 5),
    suits=lambda recipe, level: options_of(recipe, int) <= _ITEMS_FOR_EFFORT * effort_of(level),
    rule=rule,
    says=lambda puzzle: Phrase("rule_collect", {"count": len(puzzle.tokens)}),
    roles=[ITEM],
    example=Demo(Patch(4, 3), (0, 4, 8, 9, 10, 6, 2, 3), [(0, 1, 2), (1, 5), (10, 11, 7)], [ITEM.at(8), ITEM.at(6)]),
)
