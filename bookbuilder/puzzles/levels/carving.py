"""One carving of a recipe on a given mesh."""

from dataclasses import dataclass, replace
from functools import cached_property

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.carve.algorithms import ALGORITHMS, growing_tree
from bookbuilder.carve.alterations import clear_room, extra_passages, through_stops, weave
from bookbuilder.carve.maze import Maze, Tunnel, doors_of
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.making import with_room
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import hang, links_of
from bookbuilder.puzzles.ends import chosen_ends
from bookbuilder.puzzles.levels.course import LaidMesh
from bookbuilder.puzzles.levels.looped import WALKS, looped_score
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import Score, perfect_score, rating_of, unseen_cells
from bookbuilder.puzzles.recipe import Recipe


@dataclass(frozen=True)
class Carving:
    recipe: Recipe
    mesh: Mesh
    passages: list[Passage]
    tunnels: tuple[Tunnel, ...] = ()
    set_ends: tuple[End, End] | None = None  # where the shape decides them
    stops: tuple[int, ...] = ()  # cells that must stay on the route

    @cached_property
    def links(self) -> list[list[int]]:
        return links_of(len(self.mesh), self.passages + [(a, b) for a, _, b in self.tunnels])

    @property
    def has_loops(self) -> bool:
        return len(self.passages) + len(self.tunnels) >= len(self.mesh)

    @property
    def fixed_cells(self) -> set[int]:
        """Those whose sides must stay as they are: the bridges, and the room with its one door."""
        return {tunnel.under for tunnel in self.tunnels} | ({len(self.mesh) - 1} if self.mesh.has_room else set())

    def relinked(self, links: list[list[int]]) -> "Carving":
        return replace(self, passages=[(a, b) for a, b in self.mesh.pairs if b in links[a]])

    def with_its_loops(self, dice: Dice, keeping: tuple[int, int] | None = None) -> "Carving":
        """They spare the route between the cells that it is `keeping`."""
        if not self.recipe.loops:
            return self
        is_eased = views.laying(self.recipe.view).is_eased
        extra = extra_passages(self.mesh, self.links, self.fixed_cells, self.recipe.loops, dice, keeping, is_eased)
        return replace(self, passages=self.passages + extra)

    def ends(self, dice: Dice) -> tuple[End, End]:
        return self.set_ends or chosen_ends(self.recipe, self.mesh, self.links, dice)

    def score(self, start: End, finish: End, walks: int = WALKS) -> Score:
        if self.has_loops:
            return looped_score(self.links, self.mesh.centers, start.cell, finish.cell, walks)
        hung = hang(self.links, start.cell, finish.cell)
        return perfect_score(self.links, self.mesh.centers, hung.route, unseen_cells(hung))

    def puzzle(self, start: End, finish: End, score: Score | None = None) -> Puzzle:
        effort = (score or self.score(start, finish)).effort
        maze = Maze(self.mesh, doors_of(self.mesh, self.passages), self.tunnels, self.recipe.algorithm)
        return Puzzle(maze, start, finish, rating_of(effort), view=self.recipe.view)


def plain_passages(recipe: Recipe, mesh: Mesh, dice: Dice) -> list[Passage]:
    if recipe.algorithm == "growing-tree":
        return growing_tree(mesh, dice, recipe.newest)
    return ALGORITHMS[recipe.algorithm].carve(mesh, dice)


def _along(laid: LaidMesh, carving: Carving, dice: Dice) -> Carving | None:
    """With the mesh's own ends, and a route that passes its stops."""
    mesh = carving.mesh
    start = dice.choice(laid.starts)
    finish = dice.choice(laid.finishes) if mesh.room is None else End(mesh.room, None)
    cells = list(dict.fromkeys([start.cell, *laid.stops, finish.cell]))
    if start.cell == finish.cell or cells[-1] != finish.cell:
        return None
    carving = replace(carving, set_ends=(start, finish), stops=laid.stops)
    if not laid.stops:
        return carving
    passages = through_stops(mesh, cells, carving.passages, carving.tunnels, dice)
    return replace(carving, passages=passages) if passages else None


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
        passages, tunnels = weave(mesh, passages, dice, laid.stops, views.laying(recipe.view).is_eased)
        if not tunnels:
            return None
    carving = Carving(recipe, mesh, passages, tunnels)
    return _along(laid, carving, dice) if laid.starts else carving
