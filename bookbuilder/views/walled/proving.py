"""Proves a walled maze as any scene is proved. Its ways end at its gates, so its clearings need no rims."""

from bookbuilder.base.geometry import Box
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.scenic.ink import proving_of
from bookbuilder.views.walled.measures import pad_radius


def _floors(puzzle: Puzzle) -> dict[int, Box]:
    """A way is as wide as its cell, which in a ring may reach far from its center."""
    return {number: Box.around(cell.corners) for number, cell in enumerate(puzzle.mesh.cells)}


PROVING = proving_of(pad_radius, has_rims=False, rooms=_floors)
