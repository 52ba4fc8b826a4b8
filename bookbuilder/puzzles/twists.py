"""Most kinds are a twist on a designed maze: more passages, tokens or arrows. This finds one that is at its level."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.mesh.reach import surroundings
from bookbuilder.mesh.walks import RootedTree, links_of
from bookbuilder.puzzles.kinds import plain
from bookbuilder.puzzles.levels.course import LastStep
from bookbuilder.puzzles.levels.search import unfinished
from bookbuilder.puzzles.levels.standard import LEAST_REACH
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import effort_of, perfect_score, rating_of, unseen_cells
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule, moves, shortest_walk

_MAZES = 60  # tried at most
_TWISTS = 8  # tried on each of them
_FOR_REACH = 10  # mazes, after which a route that does not tour the page will do
_LARGER_CELLS = 0.25  # of a level: a fine maze has fewer cells than usual, for the sake of its tokens
_LARGER = 1.04  # the next maze's share, after one that was too small for the twist
_SHARES = (0.15, 1.3)  # the least and the most
_LEEWAY = 0.095  # of a level


class Twist(NamedTuple):
    apply: Callable[[Puzzle, Dice], Puzzle | None]  # to a perfect maze; None if that one does not lend itself
    effort: Callable[[Puzzle, list[int]], float]  # of the puzzle, from its solution
    plain_share: float  # of the effort, that the maze usually has before the twist
    rule: Callable[[Puzzle], Rule] | None = None
    remedy: str = "Use another difficulty."


def effort_along(puzzle: Puzzle, way: list[int], barred: Collection[int] = ()) -> float:
    """As for a perfect maze whose route is that way. Only a wall is seen ahead: a wrong turn that ends at a barred
    cell, at an arrow or in another wrong turn is followed to its end."""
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


class _Solved(NamedTuple):
    puzzle: Puzzle  # with its rating
    way: list[int]

    @property
    def reach(self) -> float:
        return surroundings(self.puzzle.mesh).reach(self.way)


def _solved(puzzle: Puzzle | None, twist: Twist) -> _Solved | None:
    if not puzzle or not (way := shortest_walk(puzzle, twist.rule(puzzle) if twist.rule else None)):
        return None
    return _Solved(replace(puzzle, rating=rating_of(twist.effort(puzzle, way))), way)


def _plain(recipe: Recipe, share: float, dice: Dice, repeats: int) -> tuple[Puzzle, LastStep | None]:
    if recipe.target is None:
        return plain.make(recipe, dice, repeats), None
    level = max(rating_of(share * effort_of(recipe.target)), 1)
    # A maze smaller than `easy` has no room for a twist, so only its route is made easier.
    sized_for = max(level - _LARGER_CELLS * (level > 3 and not views.laying(recipe.view).sets_size), 2)
    return unfinished(replace(recipe, target=round(sized_for, 1)), level, dice, repeats)


def is_at_level(rating: float, target: float | None) -> bool:
    return target is None or abs(rating - target) < _LEEWAY


def _twists_of(maze: Puzzle, twist: Twist, target: float | None, dice: Dice) -> list[_Solved]:
    """They stop at the first that is at the level."""
    found = []
    for _ in range(_TWISTS):
        if solved := _solved(twist.apply(maze, dice), twist):
            found.append(solved)
            if is_at_level(solved.puzzle.rating, target):
                break
    return found


def _next_share(share: float, target: float, tried: list[_Solved]) -> float:
    """Halfway to the one that would have brought the nearest of them to the level."""
    if not tried:
        return min(share * _LARGER, 1)
    nearest = min((one.puzzle.rating for one in tried), key=lambda rating: abs(rating - target))
    return clamped(share * (1 + effort_of(target) / effort_of(nearest)) / 2, *_SHARES)


def twisted(recipe: Recipe, twist: Twist, dice: Dice, repeats: int) -> Puzzle:
    """The first that tours its page; or, where none of several does, the one that comes nearest."""
    share, target = twist.plain_share, recipe.target
    patience = 1 if recipe.shape or recipe.size else _FOR_REACH
    best: _Solved | None = None
    for mazes in range(1, _MAZES + 1):
        maze, last_step = _plain(recipe, share, dice, repeats)
        tried = _twists_of(maze, twist, target, dice)
        if tried and is_at_level(tried[-1].puzzle.rating, target):
            final = _solved(last_step(tried[-1].puzzle), twist) if last_step else tried[-1]
            if final and is_at_level(final.puzzle.rating, target) and (not best or final.reach > best.reach):
                best = final
        if best and (best.reach >= LEAST_REACH or mazes >= patience):
            return best.puzzle
        if target:
            share = _next_share(share, target, tried)
    key = "size" if recipe.size else "puzzle"
    cause = f"no {recipe.kind} puzzle could be made with these settings"
    raise Refusal(cause, "Use a larger size, or a difficulty in its place." if recipe.size else twist.remedy, (key,))


def places_for_tokens(puzzle: Puzzle) -> set[int]:
    """The cells that have room for a token in the puzzle's view, and no end or bridge in them."""
    taken = {end.cell for end in puzzle.ends} | {tunnel.under for tunnel in puzzle.maze.tunnels}
    return views.laying(puzzle.view).token_cells(puzzle) - taken
