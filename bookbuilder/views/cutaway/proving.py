"""Proves a cutaway as any scene is proved. A furnished room may be open to one cell."""

from bookbuilder.base.geometry import Box
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.cutaway.section import open_rooms, pad_radius, section_of
from bookbuilder.views.scenic.ink import proving_of


def _rooms(puzzle: Puzzle) -> dict[int, Box]:
    section = section_of(puzzle.mesh)
    return {cell: section.box(room) for cell, room in open_rooms(puzzle).items()}


PROVING = proving_of(pad_radius, rooms=_rooms)
