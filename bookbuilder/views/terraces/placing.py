"""Makes the diagram of terraces. They paint their own sky, since their towers rise into it."""

from bookbuilder.art import paths
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.ways import Ways, straight_ways
from bookbuilder.views.terraces.measures import pad_radius

_ROUNDING = 0.4  # of the answer's line, in widths of a way


def _ways(puzzle: Puzzle, route: list[int]) -> Ways:
    """Only the answer's line is rounded. The ways turn sharply, so a number on one lies in the middle of a platform."""
    ways = straight_ways(puzzle, route, pad_radius, _ROUNDING)
    return ways._replace(middles=paths.traced(ways.runs), has_sky=False)


PLACING = placing_of(_ways, pad_radius)
