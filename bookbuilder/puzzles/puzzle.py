"""A finished puzzle, as a plain value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh

PLAIN = "plain"  # the usual kind
BARE = "bare"  # the usual view
MOST_LETTERS = 7  # a longer text stands in a list under the maze


class End(NamedTuple):
    """A start or a finish."""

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
    more_ends: tuple[tuple[End, End], ...] = ()  # further pairs of a start and a finish, each with a route of its own
    is_off_level: bool = field(
        default=False, compare=False
    )  # the level that it was drawn for proved to be out of reach

    @property
    def mesh(self) -> Mesh:
        return self.maze.mesh

    @property
    def end_pairs(self) -> tuple[tuple[End, End], ...]:
        return (self.start, self.finish), *self.more_ends

    @property
    def ends(self) -> tuple[End, ...]:
        """Each start, followed by its finish."""
        return tuple(end for pair in self.end_pairs for end in pair)

    @property
    def end_labels(self) -> list[str]:
        """What is printed to tell `ends` apart, if there are several pairs.

        Starts are numbered in turn. Finishes are lettered in the order of their cells, which gives no answer away.
        """
        finishes = sorted({finish.cell for _, finish in self.end_pairs})
        pairs = ((str(n), chr(ord("A") + finishes.index(end.cell))) for n, (_, end) in enumerate(self.end_pairs, 1))
        return [label if self.more_ends else "" for pair in pairs for label in pair]

    @property
    def by_pair(self) -> list["Puzzle"]:
        """The puzzle with each pair of ends alone, which is how the solver and a kind's rule take it."""
        return [replace(self, start=start, finish=finish, more_ends=()) for start, finish in self.end_pairs]

    @property
    def passages(self) -> list[Passage]:
        return self.maze.passages + list(self.stairs)

    def with_texts(self, texts: Mapping[int, str]) -> "Puzzle":
        """The puzzle with other texts on the tokens of those cells."""
        return replace(self, tokens=tuple(one._replace(text=texts.get(one.cell, one.text)) for one in self.tokens))
