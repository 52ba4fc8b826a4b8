"""Makes a cutaway's diagram."""

from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.cutaway.section import pad_radius
from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.ways import Ways, straight_ways

_BEND = 0.35  # road widths; in a wider one, an answer that goes there and back would pass far from a fork


def _ways(puzzle: Puzzle, route: list[int]) -> Ways:
    return straight_ways(puzzle, route, pad_radius, _BEND * puzzle.mesh.road)


PLACING = placing_of(_ways, pad_radius)
