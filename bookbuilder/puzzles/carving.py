"""One carving of a recipe on a given mesh, and the ways to rate it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bookbuilder.base.dice import Dice
from bookbuilder.carve.algorithms import ALGORITHMS, growing_tree
from bookbuilder.carve.bridges import weave
from bookbuilder.carve.loops import extra_passages
from bookbuilder.carve.maze import Maze, Tunnel, doors_of
from bookbuilder.carve.room import clear_room
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.room import with_room
from bookbuilder.mesh.walks import links_of
from bookbuilder.puzzles.ends import Offer, offers
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import WALKS, Score, looped_score, perfect_scores, rating_of
from bookbuilder.puzzles.recipe import Recipe


@dataclass
class Carving:
    recipe: Recipe
    mesh: Mesh
    passages: list[Passage]
    tunnels: tuple[Tunnel, ...] = ()

    def __post_init__(self) -> None:
        self.links = links_of(len(self.mesh), self.passages + [(a, b) for a, _, b in self.tunnels])

    @property
    def has_loops(self) -> bool:
        return len(self.passages) + len(self.tunnels) >= len(self.mesh)

    def offers(self, dice: Dice) -> list[Offer]:
        return offers(self.recipe.ends, self.mesh, self.links, self.recipe.sideways, dice)

    def scores(self, start: End, finishes: list[End], walks: int = WALKS) -> Iterator[Score]:
        cells, centers = [finish.cell for finish in finishes], self.mesh.centers
        if self.has_loops:
            return (looped_score(self.links, centers, start.cell, cell, walks) for cell in cells)
        return perfect_scores(self.links, centers, start.cell, cells)

    def puzzle(self, start: End, finish: End, score: Score | None = None) -> Puzzle:
        effort = (score or next(self.scores(start, [finish]))).effort
        maze = Maze(self.mesh, doors_of(self.mesh, self.passages), self.tunnels, self.recipe.algorithm)
        return Puzzle(maze, start, finish, rating_of(effort))


def plain_passages(recipe: Recipe, mesh: Mesh, dice: Dice) -> list[Passage]:
    if recipe.algorithm == "growing-tree":
        return growing_tree(mesh, dice, recipe.newest)
    return ALGORITHMS[recipe.algorithm].carve(mesh, dice)


def carve(recipe: Recipe, plain: Mesh | None, dice: Dice) -> Carving | None:
    """None where the mesh is too small for its shape, its room or one bridge."""
    mesh = with_room(plain) if plain and recipe.ends == "center" else plain
    if not plain or not mesh:
        return None
    passages = plain_passages(recipe, plain, dice)
    if mesh.has_room:
        passages = clear_room(plain, passages, mesh, dice)
    tunnels: tuple[Tunnel, ...] = ()
    if recipe.weave:
        passages, tunnels = weave(mesh, passages, dice)
        if not tunnels:
            return None
    if recipe.loops:
        passages += extra_passages(mesh, passages, tunnels, recipe.loops, dice)
    return Carving(recipe, mesh, passages, tunnels)
