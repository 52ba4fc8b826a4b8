"""A finished puzzle, and what the role of each of its tokens means to every stage, as plain values.

The roles that kinds share are here. A kind declares any others in its own file, and `kinds.ROLES` has them all.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

from bookbuilder.base.geometry import KAPPA, Box, Point, Transform
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh

PLAIN = "plain"  # the usual kind
BARE = "bare"  # the usual view
MOST_LETTERS = 7  # a longer text stands in a list under the maze
SIGN_RADIUS = 100  # a sign lies about the origin, with y running up
HUES = ("red", "blue", "green", "purple", "pink", "teal")
T = TypeVar("T")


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


class Outline(NamedTuple):
    """A closed line. Those that run the same way round fill as one area."""

    points: Sequence[Point]
    steps: str = ""  # after the first point: l for a line to the next, c for a cubic through three. Lines if empty

    def placed(self, at: Transform) -> "Outline":
        return Outline(tuple(map(at.point, self.points)), self.steps)


def disc(center: Point, radius: float) -> Outline:
    """A circle that runs anticlockwise."""
    quarters = (1j**n * point for n in range(4) for point in (1 + KAPPA * 1j, KAPPA + 1j, 1j))
    return Outline([(p.real, p.imag) for p in (1, *quarters)], "cccc").placed(Transform(radius, *center))


class Sign(NamedTuple):
    solid: Sequence[Outline]
    holes: Sequence[Outline] = ()  # in the paper's color, over the solid
    corner: Point | None = None  # the top right of a sign that is a box, and so grows into a square cell's corners
    letter: Box | None = None  # where it shows its token's text


class Role(NamedTuple):
    name: str  # in records and in the JSON export, so it never changes
    # A `picture` has a sign for where there is no room. A `plate` is light text on dark. `lettered` is text on a sign.
    # In a scene, a role with signs lies on a white disc, and any other on a pad that fits its text.
    shown: Literal["sign", "picture", "text", "plate", "lettered"]
    signs: Sequence[Sign] = ()  # one for each of `texts`; or if lettered, those that leave more and more for the letter
    texts: Sequence[str] = ()  # if a token's text is not printed, but picks its sign and its color
    colors: Sequence[str] = ()  # on color paper. They only repeat what shapes and letters say
    pictures: str = ""  # the name of their list, in each scene and in data/pictures.toml
    least_radius: float = 0.6  # of a sign or a picture, in sizes of the least type
    largest_type: float = 34  # points
    has_ring: bool = False  # where an answer's line runs through it
    is_numbered: bool = False  # an answer numbers these tokens, in the order that it reaches them
    is_wordy: bool = False  # its text may take two lines, or give way to a mark and be listed under the maze

    def at(self, cell: int, text: str = "") -> Token:
        return Token(cell, self.name, text)

    def texts_in(self, puzzle: Puzzle) -> dict[int, str]:
        """The texts of a puzzle's tokens that have this role, by cell."""
        return {cell: text for cell, role, text in puzzle.tokens if role == self.name}

    def picked(self, choices: Sequence[T], text: str) -> T:
        """Which of its signs or colors a token with that text has."""
        return choices[(self.texts.index(text) if text in self.texts else sum(map(ord, text))) % len(choices)]


LABEL = Role("label", "text", largest_type=52, has_ring=True)  # a letter alone in a large cell would else look lost
QUESTION = Role("question", "plate", is_wordy=True)  # it stands at a fork, and each way on starts with an answer
ANSWER = Role("answer", "text", has_ring=True, is_wordy=True)
TURN = Role("turn", "text", has_ring=True)  # the number that an answer gives a token; no puzzle holds one
