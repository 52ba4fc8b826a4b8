"""A mesh, and what its shape asks of a route."""

from collections.abc import Callable
from typing import NamedTuple

from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle

LastStep = Callable[[Puzzle], Puzzle | None]
"""It may drop and move a puzzle's cells, or fail."""


class LaidMesh(NamedTuple):
    mesh: Mesh
    starts: tuple[End, ...] = ()  # if not just any opening will do
    finishes: tuple[End, ...] = ()
    stops: tuple[int, ...] = ()  # cells that it must pass, in this order
    last_step: LastStep | None = None
