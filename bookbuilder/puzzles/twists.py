"""Most kinds are a twist on a designed maze: more passages, tokens or arrows.

This has what a twist works with, and the search for one that is at its level.
"""

from collections.abc import Callable, Collection, Container, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.walks import RootedTree, hang, links_of
from bookbuilder.puzzles.kinds import plain
from bookbuilder.puzzles.levels.carving import LastStep
from bookbuilder.puzzles.levels.requirements import LEAST_REACH, surroundings
from bookbuilder.puzzles.levels.search import not_made, unfinished
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import effort_of, perfect_score, rating_of, unseen_cells
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule, moves, shortest_walk

_SMALLEST_RING = 5  # cells: a shorter loop looks like a hall
_MAZES = 60  # tried at most
_TWISTS = 8  # tried on each of them
_FOR_REACH = 10  # mazes, after which a route that does not tour the page will do
_LARGER_CELLS = 0.25  # of a level: a fine maze has fewer cells than usual, for the sake of its tokens
_ROOMY = 2  # the level whose mazes have room for any twist
_EASIER_ROUTE = 0.5  # of a level: the most that a beginner's route is made easier, before its twist
_LARGER = 1.04  # the next maze's share, after one that was too small for the twist
_SHARES = (0.15, 1.3)  # the least and the most
_WORK = 0.5  # cells of effort for each token or arrow, as a rule
_LEEWAY = 0.095  # of a level


def hung_from_start(puzzle: Puzzle) -> RootedTree:
    return hang(links_of(len(puzzle.mesh), puzzle.passages), puzzle.start.cell, puzzle.finish.cell)


def way_back(hung: RootedTree, cell: int, goals: Container[int]) -> list[int]:
    """The cells from one toward the start, up to and including the first of the goals."""
    cells = [cell]
    while cells[-1] not in goals:
        cells.append(hung.parent[cells[-1]])
    return cells


def totals_beyond(parent: list[int], order: list[int], own: list[int]) -> list[int]:
    """For each cell in the order, its own number and those of all such cells that it leads to."""
    totals = list(own)
    for cell in order[:0:-1]:
        totals[parent[cell]] += totals[cell]
    return totals


def cells_beyond(parent: list[int], order: list[int], first: int) -> set[int]:
    """A cell, and all in the order that it leads to."""
    found = {first}
    for cell in order:
        if parent[cell] in found:
            found.add(cell)
    return found


class Shortcut(NamedTuple):
    """A wall whose opening would give a second way between two places on the route."""

    wall: Passage  # first the cell that is nearer the start
    leaves: int
    rejoins: int
    cells: list[int]  # off the route, in order

    @property
    def saving(self) -> int:
        """The steps that it saves, which are under nought if it is the longer way."""
        return self.rejoins - self.leaves - len(self.cells) - 1


def shortcuts(puzzle: Puzzle, hung: RootedTree) -> Iterator[Shortcut]:
    mesh, place = puzzle.mesh, {cell: n for n, cell in enumerate(hung.route)}
    fixed = {mesh.room, *(tunnel.under for tunnel in puzzle.maze.tunnels)}
    for pair in mesh.pairs:
        if not puzzle.maze.doors[mesh.side_between[pair]] and fixed.isdisjoint(pair):
            out, back = sorted((way_back(hung, cell, place) for cell in pair), key=lambda cells: place[cells[-1]])
            leaves, rejoins, cells = place[out[-1]], place[back[-1]], out[-2::-1] + back[:-1]
            if leaves < rejoins and rejoins - leaves + 1 + len(cells) >= _SMALLEST_RING:
                yield Shortcut((out[0], back[0]), leaves, rejoins, cells)


def with_passages(puzzle: Puzzle, more: Collection[Passage]) -> Puzzle:
    doors = bytearray(puzzle.maze.doors)
    for pair in more:
        doors[puzzle.mesh.side_between[pair]] = 1
    return replace(puzzle, maze=replace(puzzle.maze, doors=bytes(doors)))


def effort_along(puzzle: Puzzle, way: list[int], barred: Collection[int] = ()) -> float:
    """The effort of a perfect maze whose route is that way. Only a wall is seen ahead: a wrong turn that ends at a
    barred cell, at an arrow or in another wrong turn is followed to its end."""
    ways, both_ways = moves(puzzle), links_of(len(puzzle.mesh), puzzle.passages)
    parent, order = [-1] * len(ways), list(way)
    for before, cell in zip([way[0], *way], way):
        parent[cell] = before
    tree = links_of(len(ways), pairwise(way))
    for cell in order:
        for other in ways[cell] if cell not in barred else ():
            if parent[other] < 0:
                parent[other] = cell
                order.append(other)
                tree[cell].append(other)
                tree[other].append(cell)
    unnoticed = [cell for cell in order[len(way) :] if len(tree[cell]) < len(both_ways[cell]) or cell in barred]
    return perfect_score(tree, puzzle.mesh.centers, way, unseen_cells(RootedTree(way, parent, order), unnoticed)).effort


def usual_effort(puzzle: Puzzle, way: list[int], barred: Collection[int] = ()) -> float:
    """The effort along a way, and that of heeding each token and arrow."""
    return effort_along(puzzle, way, barred) + _WORK * (len(puzzle.tokens) + len(puzzle.arrows))


def is_at_level(rating: float, target: float | None) -> bool:
    return target is None or abs(rating - target) < _LEEWAY


def places_for_tokens(puzzle: Puzzle) -> set[int]:
    """The cells that have room for a token in the puzzle's view, and no end or bridge in them."""
    taken = {end.cell for end in puzzle.ends} | {tunnel.under for tunnel in puzzle.maze.tunnels}
    return views.laying(puzzle.view).token_cells(puzzle) - taken


def _plain(recipe: Recipe, share: float, smaller: float, dice: Dice, repeats: int) -> tuple[Puzzle, LastStep | None]:
    """A perfect maze with that share of the recipe's effort, and what its view does to it after the twist."""
    if recipe.target is None:
        return plain.make(recipe, dice, repeats), None
    level = max(rating_of(share * effort_of(recipe.target)), min(recipe.target - _EASIER_ROUTE, 1))
    # A small maze would have no room for its twist, so only its route is made easier.
    larger_cells = _LARGER_CELLS * (level > 3 and not views.laying(recipe.view).sets_size)
    sized_for = max(level - larger_cells, min(recipe.target - smaller, _ROOMY))
    return unfinished(replace(recipe, target=round(sized_for, 1)), level, dice, repeats)


def _next_share(share: float, target: float, ratings: list[float]) -> float:
    """Halfway to the share that would have brought the nearest of those ratings to the level."""
    if not ratings:
        return min(share * _LARGER, 1)
    nearest = min(ratings, key=lambda rating: abs(rating - target))
    return clamped(share * (1 + effort_of(target) / effort_of(nearest)) / 2, *_SHARES)


class Twist(NamedTuple):
    apply: Callable[[Recipe, Puzzle, Dice], Puzzle | None]  # to a perfect maze; None if that one does not lend itself
    plain_share: float  # of the effort, that the maze usually has before the twist
    effort: Callable[[Puzzle, list[int]], float] = usual_effort  # of the puzzle, from its solution
    rule: Callable[[Puzzle], Rule] | None = None
    smaller: float = 0  # by so many levels is an easy one's mesh smaller than usual, if every cell adds to its effort

    def _solved(self, puzzle: Puzzle | None) -> tuple[Puzzle, list[int]] | None:
        """The puzzle with its rating, and its solution."""
        if not puzzle or not (way := shortest_walk(puzzle, self.rule(puzzle) if self.rule else None)):
            return None
        return replace(puzzle, rating=rating_of(self.effort(puzzle, way))), way

    def make(self, recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
        """The first puzzle at the level that tours its page; or, where none of several does, the nearest to that."""
        share, target = self.plain_share, recipe.target
        patience = 1 if recipe.shape or recipe.size else _FOR_REACH
        best, best_reach = None, -1.0
        for mazes in range(1, _MAZES + 1):
            maze, last_step = _plain(recipe, share, self.smaller, dice, repeats)
            ratings, final = [], None
            for solved in filter(None, (self._solved(self.apply(recipe, maze, dice)) for _ in range(_TWISTS))):
                ratings.append(solved[0].rating)
                if is_at_level(ratings[-1], target):
                    final = self._solved(last_step(solved[0])) if last_step else solved
                    break
            if final and is_at_level(final[0].rating, target):
                puzzle, way = final
                if (reach := surroundings(puzzle.mesh).reach(way)) > best_reach:
                    best, best_reach = puzzle, reach
            if best and (best_reach >= LEAST_REACH or mazes >= patience):
                return best
            if target:
                share = _next_share(share, target, ratings)
        if not recipe.size:
            raise not_made(recipe)
        cause = f"no {recipe.kind} puzzle could be made with these settings"
        raise Refusal(cause, "Use a larger size, or a difficulty in its place.", ("size",))
