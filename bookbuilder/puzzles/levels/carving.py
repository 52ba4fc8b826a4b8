"""Carves a recipe's maze on a mesh that its view has laid, with its room, its bridges and its loops."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.carve.algorithms import ALGORITHMS, growing_tree
from bookbuilder.carve.alterations import clear_room, through_stops, weave, with_loops
from bookbuilder.carve.maze import Maze, Tunnel, doors_of
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.making import with_room
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of
from bookbuilder.puzzles.ends import chosen_ends
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import Score, rating_of, score_between
from bookbuilder.puzzles.recipe import Recipe

LastStep = Callable[[Puzzle], Puzzle | None]
"""What a view does to a puzzle once it is carved. It may drop and move cells, or fail."""


class LaidMesh(NamedTuple):
    """A mesh, and what its shape or its view asks of a route."""

    mesh: Mesh
    starts: tuple[End, ...] = ()  # the openings to choose from; empty if any will do
    finishes: tuple[End, ...] = ()
    stops: tuple[int, ...] = ()  # cells that it must pass, in this order
    last_step: LastStep | None = None
    takes_room: bool = True  # whether `ends: center` is to clear one in it
    cells_per_bridge: int = 0  # if it is woven, and its view wants more or fewer bridges than usual


MeshMaker = Callable[[float, Dice], LaidMesh | None]
"""Lays out a mesh with so many times the usual cells, if it can."""


@dataclass(frozen=True)
class Carving:
    """A maze in the making."""

    recipe: Recipe
    mesh: Mesh
    links: list[list[int]]  # for each cell, those that a passage or a tunnel joins it to
    tunnels: tuple[Tunnel, ...] = ()
    set_ends: tuple[End, End] | None = None  # if its shape or its view decides them
    as_carved: Sequence[Passage] = ()  # its passages, until it is relinked; they spare a search of the links

    def relinked(self, links: list[list[int]]) -> "Carving":
        return replace(self, links=links, as_carved=())

    @property
    def has_loops(self) -> bool:
        return sum(map(len, self.links)) >= 2 * len(self.mesh)

    @property
    def fixed_cells(self) -> set[int]:
        """The cells whose sides must stay as they are: the bridges, and the room with its one door."""
        return {tunnel.under for tunnel in self.tunnels} | ({len(self.mesh) - 1} if self.mesh.has_room else set())

    def with_its_loops(self, dice: Dice, keeping: tuple[int, int] | None = None) -> "Carving":
        """The maze with its recipe's loops, which spare the route between the cells that it is `keeping`."""
        if not (share := self.recipe.loops):
            return self
        is_eased = views.laying(self.recipe.view).is_eased
        return self.relinked(with_loops(self.mesh, self.links, self.fixed_cells, share, dice, keeping, is_eased))

    def ends(self, dice: Dice) -> tuple[End, End]:
        return self.set_ends or chosen_ends(self.recipe, self.mesh, self.links, dice)

    def puzzle(self, start: End, finish: End, score: Score | None = None) -> Puzzle:
        score = score or score_between(self.links, self.mesh.centers, start.cell, finish.cell)
        doors = doors_of(self.mesh, self.as_carved or [(a, b) for a, b in self.mesh.pairs if b in self.links[a]])
        maze = Maze(self.mesh, doors, self.tunnels, self.recipe.algorithm)
        return Puzzle(maze, start, finish, rating_of(score.effort), view=self.recipe.view)


def plain_passages(recipe: Recipe, mesh: Mesh, dice: Dice) -> list[Passage]:
    """The passages that the recipe's algorithm carves, with nothing altered."""
    if recipe.algorithm == "growing-tree":
        return growing_tree(mesh, dice, recipe.newest)
    return ALGORITHMS[recipe.algorithm].carve(mesh, dice)


def carve(recipe: Recipe, laid: LaidMesh, dice: Dice) -> Carving | None:
    """A perfect maze. None where the mesh is too small for its room, its stops or one bridge."""
    plain = laid.mesh
    if not (mesh := with_room(plain) if recipe.ends == "center" and laid.takes_room and not plain.has_room else plain):
        return None
    passages = plain_passages(recipe, plain, dice)
    if mesh.has_room:
        passages = clear_room(plain, passages, mesh, dice)
    tunnels: tuple[Tunnel, ...] = ()
    if recipe.weave:
        is_eased = views.laying(recipe.view).is_eased
        passages, tunnels = weave(mesh, passages, dice, laid.stops, is_eased, laid.cells_per_bridge)
        if not tunnels:
            return None
    ends = None
    if laid.starts:
        ends = dice.choice(laid.starts), dice.choice(laid.finishes) if mesh.room is None else End(mesh.room, None)
        stops = list(dict.fromkeys([ends[0].cell, *laid.stops, ends[1].cell]))
        if ends[0].cell == ends[1].cell or stops[-1] != ends[1].cell:
            return None
        if laid.stops and not (passages := through_stops(mesh, stops, passages, tunnels, dice)):
            return None
    return Carving(
        recipe, mesh, links_of(len(mesh), passages + [(a, b) for a, _, b in tunnels]), tunnels, ends, passages
    )
