"""What the role of a token means to every stage, as plain data.

The roles that kinds share are here. A kind declares any others in its own file, and `kinds.ROLES` has them all.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

from bookbuilder.base.geometry import KAPPA, Box, Point, Transform
from bookbuilder.puzzles.puzzle import Puzzle, Token

SIGN_RADIUS = 100  # a sign lies about the origin, with y running up
HUES = ("red", "blue", "green", "purple", "pink", "teal")
T = TypeVar("T")


class SignOutline(NamedTuple):
    """A closed line. Those that run the same way round fill as one area."""

    points: Sequence[Point]
    steps: str = ""  # after the first point: l for a line to the next, c for a cubic through three. Lines if empty

    def placed(self, at: Transform) -> "SignOutline":
        return SignOutline(tuple(map(at.point, self.points)), self.steps)


def disc(center: Point, radius: float) -> SignOutline:
    """A circle that runs anticlockwise."""
    quarters = (1j**n * point for n in range(4) for point in (1 + KAPPA * 1j, KAPPA + 1j, 1j))
    return SignOutline([(p.real, p.imag) for p in (1, *quarters)], "cccc").placed(Transform(radius, *center))


class Sign(NamedTuple):
    """A small flat drawing that stands for a token."""

    solid: Sequence[SignOutline]
    holes: Sequence[SignOutline] = ()  # in the paper's color, over the solid
    corner: Point | None = None  # the top right of a sign that is a box, and so grows into a square cell's corners
    letter: Box | None = None  # where it shows its token's text


class Role(NamedTuple):
    """How the tokens of one sort are shown."""

    name: str  # in records and in the JSON export, so it never changes
    # A `picture` has a sign for where there is no room. A `plate` is light text on dark. `lettered` is text on a sign.
    # One that is `named` is the shape or the picture that its text names.
    # In a scene, a role with signs lies on a white disc, and any other on a pad that fits its text.
    shown: Literal["sign", "picture", "text", "plate", "lettered", "named"]
    signs: Sequence[Sign] = ()  # one for each of `texts`; or if lettered, those that leave more and more for the letter
    texts: Sequence[str] = ()  # if a token's text is not printed, but picks its sign and its color
    colors: Sequence[str] = ()  # on color paper. They only repeat what shapes and letters say
    pictures: str = ""  # the name of their list, in each scene and in data/pictures.toml
    least_radius: float = 0.6  # of a sign or a picture, in sizes of the least type
    largest_type: float = 34  # points
    type_by_room: float = 1.3  # the most for the size of its type, in radii of its room
    is_taught: bool = False  # in any theme, its letters have the forms that children are taught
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
# Two looks that a kind may give its labels.
TAUGHT = LABEL._replace(largest_type=66, type_by_room=1.7, is_taught=True)
PICTURED = Role("label", "named", least_radius=0.75, has_ring=True)
QUESTION = Role("question", "plate", is_wordy=True)  # it stands at a fork, and each way on starts with an answer
ANSWER = Role("answer", "text", has_ring=True, is_wordy=True)
TURN = Role("turn", "text", has_ring=True)  # the number that an answer gives a token; no puzzle holds one
