"""No passage against its arrow.

Every passage that is added has an arrow back toward the start, so the maze's own route stays the only way. More
arrows on the route and in its branches keep those from standing out.
"""

from dataclasses import replace

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Patch
from bookbuilder.puzzles.kind import Demo, Kind, Phrase, usual_refusals
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.twists import Twist, hung_from_start, places_for_tokens, shortcuts, with_passages

_FEWEST, _CELLS_FOR_EACH = 4, 24  # passages that are added
_OTHERS = 1.4  # arrows, for each of those


def _twist(_recipe: Recipe, maze: Puzzle, dice: Dice) -> Puzzle | None:
    hung, mesh = hung_from_start(maze), maze.mesh
    free, arrows, wanted = places_for_tokens(maze), list[Passage](), _FEWEST + len(mesh) // _CELLS_FOR_EACH

    def add(tail: int, head: int) -> bool:
        """Adds an arrow, unless either of its cells has one or has no room."""
        if fits := free.issuperset((tail, head)):
            arrows.append((tail, head))
            free.difference_update((tail, head))
        return fits

    # The best lead far before their arrow is met, and would have saved many steps.
    ranked = sorted(shortcuts(maze, hung), key=lambda cut: -(len(cut.cells) + cut.saving / 4) * dice.random())
    joined, saves = set[tuple[int, int]](), False
    for cut in ranked:
        if len(arrows) < wanted and (cut.leaves, cut.rejoins) not in joined and add(cut.wall[1], cut.wall[0]):
            joined.add((cut.leaves, cut.rejoins))
            saves |= cut.saving > 0
    if len(arrows) < _FEWEST or not saves:
        return None
    puzzle, most = with_passages(maze, arrows), round((1 + _OTHERS) * len(arrows))
    over_ground = {frozenset(pair) for pair in mesh.pairs if maze.maze.doors[mesh.side_between[pair]]}
    for cell in dice.shuffled(hung.order[1:]):
        step = hung.parent[cell], cell
        if len(arrows) < most and frozenset(step) in over_ground:
            add(*step)
    return replace(puzzle, arrows=tuple(sorted(arrows)))


KIND = Kind(
    "Never go against an arrow.",
    Twist(_twist, plain_share=0.72).make,
    refusals=usual_refusals,
    levels=(2, 5),
    says=lambda _puzzle: Phrase("rule_one_way"),
    example=Demo(Patch(4, 3), (0, 4, 8, 9, 5, 6, 10, 11), [(0, 1, 2, 3, 7, 11)], arrows=[(2, 1), (8, 9), (5, 6)]),
)
