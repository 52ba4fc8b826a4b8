"""One carving of a recipe on a given floor, and the ways to rate it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bookbuilder.maze.algorithms import ALGORITHMS, growing_tree
from bookbuilder.maze.cut import Cut
from bookbuilder.maze.dice import Dice
from bookbuilder.maze.ends import Offer, offers
from bookbuilder.maze.grid import Grid, Passage, grid_of, links_of
from bookbuilder.maze.loops import extra_passages
from bookbuilder.maze.maze import End, Maze, Outline, Tunnel, doors_of
from bookbuilder.maze.rating import WALKS, Score, looped_score, perfect_scores, rating_of
from bookbuilder.maze.recipe import Recipe
from bookbuilder.maze.room import clear_room, with_room
from bookbuilder.maze.weave import weave


@dataclass
class Carving:
    recipe: Recipe
    grid: Grid
    passages: list[Passage]
    tunnels: tuple[Tunnel, ...] = ()
    outline: Outline = ()

    def __post_init__(self) -> None:
        self.links = links_of(len(self.grid), self.passages + [(a, b) for a, _, b in self.tunnels])

    @property
    def has_loops(self) -> bool:
        return len(self.passages) + len(self.tunnels) >= len(self.grid)

    def offers(self, dice: Dice) -> list[Offer]:
        return offers(self.recipe.ends, self.grid, self.outline, self.links, self.recipe.sideways, dice)

    def scores(self, start: End, finishes: list[End], walks: int = WALKS) -> Iterator[Score]:
        cells, centers = [finish.cell for finish in finishes], self.grid.centers
        if self.has_loops:
            return (looped_score(self.links, centers, start.cell, cell, walks) for cell in cells)
        return perfect_scores(self.links, centers, start.cell, cells)

    def maze(self, start: End, finish: End, score: Score | None = None) -> Maze:
        effort = (score or next(self.scores(start, [finish]))).effort
        doors = doors_of(self.grid, self.passages)
        return Maze(
            self.recipe.algorithm,
            self.grid.floor,
            doors,
            start,
            finish,
            rating_of(effort),
            self.tunnels,
            self.outline,
            hides_picture=bool(self.recipe.hidden),
        )


def plain_passages(recipe: Recipe, grid: Grid, dice: Dice) -> list[Passage]:
    if recipe.algorithm == "growing-tree":
        return growing_tree(grid, dice, recipe.newest)
    return ALGORITHMS[recipe.algorithm].carve(grid, dice)


def carve(recipe: Recipe, cut: Cut | None, dice: Dice) -> Carving | None:
    """None where the floor is too small for its shape, its room or one bridge."""
    floor = cut and (with_room(cut.floor) if recipe.ends == "center" else cut.floor)
    if not cut or not floor:
        return None
    plain, grid = grid_of(cut.floor), grid_of(floor)
    passages = plain_passages(recipe, plain, dice)
    if floor.room:
        passages = clear_room(plain, passages, grid, dice)
    tunnels: tuple[Tunnel, ...] = ()
    if recipe.weave:
        passages, tunnels = weave(grid, passages, dice)
        if not tunnels:
            return None
    if recipe.loops:
        passages += extra_passages(grid, passages, tunnels, recipe.loops, dice)
    return Carving(recipe, grid, passages, tunnels, cut.outline)
