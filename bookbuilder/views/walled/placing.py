"""Makes a walled maze's diagram. Its `Ways` hold the answer and the gates; its walls are worked out when painted."""

from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.ways import Ways, straight_ways
from bookbuilder.views.walled.measures import pad_radius

# In widths of a way: so far before a corner does the answer's line bend. Numbers on that line must stay in mid-cell.
_ROUNDING, _ROUNDING_IF_TOKENS = 0.7, 0.2


def _ways(puzzle: Puzzle, route: list[int]) -> Ways:
    rounding = _ROUNDING_IF_TOKENS if puzzle.tokens else _ROUNDING
    return straight_ways(puzzle, route, pad_radius, rounding)


PLACING = placing_of(_ways, pad_radius)
