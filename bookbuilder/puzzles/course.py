"""A mesh, and what its shape asks of a route."""

from collections.abc import Callable
from typing import NamedTuple

from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle


class Course(NamedTuple):
    mesh: Mesh
    starts: tuple[End, ...] = ()  # if not just any opening will do
    finishes: tuple[End, ...] = ()
    stops: tuple[int, ...] = ()  # cells that it must pass, in this order
    finished: Callable[[Puzzle], Puzzle | None] | None = None  # a last step, which may move its cells, or fail
