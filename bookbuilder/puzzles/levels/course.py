"""A mesh, and what its shape asks of a route."""

from collections.abc import Callable
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle

LastStep = Callable[[Puzzle], Puzzle | None]
"""What a view does to a puzzle once it is carved. It may drop and move cells, or fail."""


class LaidMesh(NamedTuple):
    """A mesh, and what its shape or its view asks of a route."""

    mesh: Mesh
    starts: tuple[End, ...] = ()  # if not just any opening will do
    finishes: tuple[End, ...] = ()
    stops: tuple[int, ...] = ()  # cells that it must pass, in this order
    last_step: LastStep | None = None
    takes_room: bool = True  # whether `ends: center` is to clear one in it


MeshMaker = Callable[[float, Dice], LaidMesh | None]
"""Lays out a mesh with so many times the usual cells, if it can."""
