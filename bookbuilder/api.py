"""The Python interface. docs/api.md has examples."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from bookbuilder.base.errors import BadInput, BookError, Place, Refusal, WriteError
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.load import Config, Printing, load
from bookbuilder.config.tree import Node
from bookbuilder.config.validate import validated
from bookbuilder.edition.history import Edition
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.pipeline import batch
from bookbuilder.pipeline.build import Built, pdfs
from bookbuilder.pipeline.mazes.new_mazes import puzzle_for
from bookbuilder.pipeline.mazes.request import request_of
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import End, Puzzle, Token


def load_config(path: str | PathLike[str], settings: Sequence[str] = ()) -> Config:
    """Reads and checks a config. `settings` are as for --set. Raises BadInput with every problem."""
    return load(Path(path), settings)


def build_book(config: Config, output: str | PathLike[str] = "output", *, fresh: bool = False, jobs: int = 1) -> Built:
    """Writes a config's PDFs and keeps its edition file, as the command does. Raises BadInput or WriteError."""
    [(_, built)] = batch.run([config], batch.BuildJob(pdfs, Path(output), fresh, jobs=jobs))
    if isinstance(built, BookError):
        raise built
    return built


def _node(value: object) -> Node:
    place = Place("make_maze")
    if isinstance(value, dict):
        return Node({str(key): _node(item) for key, item in value.items()}, place)
    if isinstance(value, list | tuple):
        return Node([_node(item) for item in value], place)
    return Node(None if value is None else str(value), place)


@dataclass(frozen=True)
class Maze:
    """What a program may rely on of a puzzle."""

    _puzzle: Puzzle = field(repr=False)
    grid: Mesh
    passages: list[Passage] = field(compare=False)
    start: End
    finish: End
    tokens: tuple[Token, ...]
    arrows: tuple[Passage, ...]
    rating: float


def make_maze(seed: str | int, **chapter: object) -> Maze:
    """The first maze of a chapter with these keys, in an upright book with this seed. Raises BadInput."""
    tree = _node({"title": "maze", "seed": seed, "chapters": [{**chapter, "count": 1}]})
    book = validated(tree, None, Assets(Path()))
    printing = Printing("", book, tree, 1, False, "", book.trim, _node({}))
    [order] = request_of(Config(Path(), (printing,), book.seed, ""), Edition()).orders[1]
    with printing.raising_problems():
        try:
            one = puzzle_for(order.recipe)
        except Refusal as refusal:
            raise order.with_full_key(refusal) from None
    return Maze(one, one.mesh, one.passages, one.start, one.finish, one.tokens, one.arrows, one.rating)


def solve(maze: Maze) -> list[int]:
    """The cells of its answer from start to finish, as indexes into `maze.grid.centers`."""
    return solution(maze._puzzle)


__all__ = [
    "BadInput",
    "BookError",
    "Built",
    "Config",
    "Maze",
    "WriteError",
    "build_book",
    "load_config",
    "make_maze",
    "solve",
]
