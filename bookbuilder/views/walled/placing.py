"""Makes a walled maze's diagram. Its `Ways` hold the answer and the gates; its walls are worked out when painted."""

from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.ways import straight_ways
from bookbuilder.views.walled.measures import pad_radius

_ROUNDING = 0.6  # of a way's width: so far before a corner does the answer's line bend

PLACING = placing_of(
    lambda puzzle, route: straight_ways(puzzle, route, pad_radius, _ROUNDING * puzzle.mesh.road), pad_radius
)
