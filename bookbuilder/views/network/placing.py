"""Makes a network's diagram."""

from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.network.lines import middles
from bookbuilder.views.network.measures import pad_radius
from bookbuilder.views.network.pieces import pieces_of
from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.ways import Ways, straight_ways

_ROUNDING = 0.45  # road widths before a corner, from where an answer's line bends


def _ways(puzzle: Puzzle, route: list[int]) -> Ways:
    ways = straight_ways(puzzle, route, pad_radius, _ROUNDING)
    return ways._replace(middles=middles(pieces_of(puzzle), ways.mouths, ways.land.clearing))


PLACING = placing_of(_ways, pad_radius)
