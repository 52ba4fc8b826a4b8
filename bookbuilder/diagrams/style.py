"""A style draws any mesh and puzzle. Each is a file in styles/."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from bookbuilder.art.shapes import Shape
from bookbuilder.base.geometry import Transform
from bookbuilder.diagrams.pen import Pen
from bookbuilder.diagrams.ways import Gate
from bookbuilder.marks.marks import Mark
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle


class StyleInput(NamedTuple):
    """What a style is asked to draw."""

    puzzle: Puzzle
    shape: Shape | None
    start: Gate
    finish: Gate
    route: list[int]
    shades_answer: bool
    rounded: bool
    closed: bool  # whether it will be asked for with no openings, too

    @property
    def is_solved(self) -> bool:
        return self.route[-1] == self.puzzle.finish.cell

    @property
    def openings(self) -> list[int]:
        return [end.side for end in self.puzzle.ends if end.side is not None]

    @property
    def gates(self) -> tuple[Gate, Gate]:
        return self.start, self.finish


class Linework(Protocol):
    """Path data in the mesh's units. Workers make it, so it must be a plain value."""

    def marks(self, at: Transform, pen: Pen, closed: bool) -> list[Mark]: ...


class Style(NamedTuple):
    about: str
    linework: Callable[[StyleInput], Linework]
    opening: Callable[[Mesh], float]  # the width of the narrowest way
    elbow_room: Callable[[Mesh], float]  # how wide the ways feel, which the weight of the walls follows
    room: Callable[[Mesh, float], float] = lambda _mesh, clearance: clearance  # how much of the room is left free
    mouth: Callable[[Mesh, End], float] = lambda _mesh, _end: 0  # how far it draws a way out past the rim
    along_paths: bool = False  # its ink runs along the paths, not along the sides; the proof must know
    draws_bridges: bool = False
