"""A finished puzzle, as a plain value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh

PLAIN = "plain"  # the usual kind
BARE = "bare"  # the usual view
MOST_LETTERS = 7  # a longer text stands in a list under the maze


class End(NamedTuple):
    cell: int
    side: int | None  # the opening in the outer wall; a room has none


class Token(NamedTuple):
    """Something that is printed in a cell."""

    cell: int
    role: str
    text: str


class Panel(NamedTuple):
    """A part of the mesh that stands apart from the rest, under a label."""

    label: str
    first: int  # cell
    last: int


@dataclass(frozen=True)
class Puzzle:
    maze: Maze
    start: End
    finish: End
    rating: float
    kind: str = PLAIN
    rule: str = ""  # whatever else its kind must remember
    tokens: tuple[Token, ...] = ()
    arrows: tuple[Passage, ...] = ()  # passages that may be taken only this way
    stairs: tuple[Passage, ...] = ()  # passages between cells that do not touch
    panels: tuple[Panel, ...] = ()
    view: str = BARE

    @property
    def mesh(self) -> Mesh:
        return self.maze.mesh

    @property
    def ends(self) -> tuple[End, End]:
        return self.start, self.finish

    @property
    def passages(self) -> list[Passage]:
        return self.maze.passages + list(self.stairs)

    def with_texts(self, texts: Mapping[int, str]) -> "Puzzle":
        """The puzzle with other texts on the tokens of those cells."""
        return replace(self, tokens=tuple(one._replace(text=texts.get(one.cell, one.text)) for one in self.tokens))
