"""Most kinds are a twist on a designed maze: more passages, tokens or arrows. This finds one that is at its level."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.reach import surroundings
from bookbuilder.mesh.walks import Hung, hang, links_of
from bookbuilder.puzzles.kinds import plain
from bookbuilder.puzzles.levels.course import LastStep
from bookbuilder.puzzles.levels.search import unfinished
from bookbuilder.puzzles.levels.standard import LEAST_REACH
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import effort_of, perfect_score, rating_of, unseen_cells
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.solver import Rule, moves, shortest_walk

_MAZES, _TWISTS = 60, 8  # tried at most; on each of them
_FOR_REACH = 10  # mazes, after which a route that does not tour the page will do
_LARGER_CELLS = 0.25  # of a level: a fine maze has fewer cells than usual, for the sake of its tokens
_LARGER = 1.04
_LEEWAY = 0.095  # of a level
_ROOMY = 0.88  # of the clearance of the usual cell
_SMALLEST_RING = 5  # cells: a shorter loop looks like a hall


class Twist(NamedTuple):
    apply: Callable[[Puzzle, Dice], Puzzle | None]  # to a perfect maze; None if that one does not lend itself
    effort: Callable[[Puzzle, list[int]], float]  # of the puzzle, from its solution
    rule: Callable[[Puzzle], Rule] | None = None
    plain_share: float = 0.85  # of the effort, that the maze usually has before the twist
    remedy: str = "Use another difficulty."


class Shortcut(NamedTuple):
    """A wall whose opening would give a second way between two places on the route."""

    wall: Passage  # first the cell that is nearer the start
    leaves: int
    rejoins: int
    cells: list[int]  # off the route, in order

    @property
    def saving(self) -> int:
        """In steps. It may be the longer way."""
        return self.rejoins - self.leaves - len(self.cells) - 1


def hung_from_start(puzzle: Puzzle) -> Hung:
    return hang(links_of(len(puzzle.mesh), puzzle.passages), puzzle.start.cell, puzzle.finish.cell)


def places_for_tokens(puzzle: Puzzle) -> set[int]:
    """The cells that are not cramped, and have no end or bridge in them."""
    mesh = puzzle.mesh
    taken = {end.cell for end in puzzle.ends} | {tunnel.under for tunnel in puzzle.maze.tunnels}
    if mesh.land:  # a token's pad would run into a bridge, or a clearing
        taken.update(cell for tunnel in puzzle.maze.tunnels for cell in mesh.neighbours[tunnel.under])
        return set(range(len(mesh))) - taken
    least = _ROOMY * median(mesh.clearances)
    return {cell for cell, clearance in enumerate(mesh.clearances) if clearance >= least} - taken


def shortcuts(puzzle: Puzzle, hung: Hung) -> Iterator[Shortcut]:
    """Of a perfect maze."""
    mesh, place = puzzle.mesh, {cell: n for n, cell in enumerate(hung.route)}
    fixed = {mesh.room, *(tunnel.under for tunnel in puzzle.maze.tunnels)}

    def to_route(cell: int) -> list[int]:
        cells = [cell]
        while cells[-1] not in place:
            cells.append(hung.parent[cells[-1]])
        return cells

    for pair in mesh.pairs:
        if not puzzle.maze.doors[mesh.side_between[pair]] and fixed.isdisjoint(pair):
            out, back = sorted(map(to_route, pair), key=lambda cells: place[cells[-1]])
            leaves, rejoins, cells = place[out[-1]], place[back[-1]], out[-2::-1] + back[:-1]
            if leaves < rejoins and rejoins - leaves + 1 + len(cells) >= _SMALLEST_RING:
                yield Shortcut((out[0], back[0]), leaves, rejoins, cells)


def with_passages(puzzle: Puzzle, more: Collection[Passage]) -> Puzzle:
    doors = bytearray(puzzle.maze.doors)
    for pair in more:
        doors[puzzle.mesh.side_between[pair]] = 1
    return replace(puzzle, maze=replace(puzzle.maze, doors=bytes(doors)))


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
    return perfect_score(tree, puzzle.mesh.centers, way, unseen_cells(Hung(way, parent, order), unnoticed)).effort


def _rated(puzzle: Puzzle | None, twist: Twist) -> tuple[Puzzle, list[int]] | None:
    if not puzzle or not (way := shortest_walk(puzzle, twist.rule(puzzle) if twist.rule else None)):
        return None
    return replace(puzzle, rating=rating_of(twist.effort(puzzle, way))), way


def _plain(recipe: Recipe, share: float, dice: Dice, repeats: int) -> tuple[Puzzle, LastStep | None]:
    if recipe.target is None:
        return plain.make(recipe, dice, repeats), None
    level = max(rating_of(share * effort_of(recipe.target)), 1)
    # A maze smaller than `easy` has no room for a twist, so only its route is made easier.
    sized_for = max(level - _LARGER_CELLS * (level > 3 and not recipe.in_scene), 2)
    return unfinished(replace(recipe, target=round(sized_for, 1)), level, dice, repeats)


def _is_at(target: float | None, puzzle: Puzzle) -> bool:
    return target is None or abs(puzzle.rating - target) < _LEEWAY


def _reach(puzzle: Puzzle, way: list[int]) -> float:
    return surroundings(puzzle.mesh).reach(way)


def twisted(recipe: Recipe, twist: Twist, dice: Dice, repeats: int) -> Puzzle:
    """The first that tours its page; or, where none of several does, the one that comes nearest."""
    share, target, found = twist.plain_share, recipe.target, list[tuple[float, Puzzle]]()
    for tried in range(1, _MAZES + 1):
        maze, last_step = _plain(recipe, share, dice, repeats)
        ratings = []
        for puzzle, way in filter(None, (_rated(twist.apply(maze, dice), twist) for _ in range(_TWISTS))):
            ratings.append(puzzle.rating)
            if _is_at(target, puzzle):
                final = _rated(last_step(puzzle), twist) if last_step else (puzzle, way)
                found += [(_reach(*final), final[0])] if final and _is_at(target, final[0]) else []
                break
        reach, best = max(found, key=lambda one: one[0], default=(0, None))
        if best and (reach >= LEAST_REACH or tried >= (1 if recipe.shape or recipe.size else _FOR_REACH)):
            return best
        if target and ratings:
            nearest = min(ratings, key=lambda rating: abs(rating - target))
            share = clamped(share * (1 + effort_of(target) / effort_of(nearest)) / 2, 0.15, 1.3)
        elif target:  # the maze was too small for the twist
            share = min(share * _LARGER, 1)
    key = "size" if recipe.size else "puzzle"
    cause = f"no {recipe.kind} puzzle could be made with these settings"
    raise Refusal(cause, "Use a larger size, or a difficulty in its place." if recipe.size else twist.remedy, (key,))
