"""Makes a network's diagram."""

from bookbuilder.views.network.laying import pad_radius
from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.ways import straight_ways

PLACING = placing_of(lambda puzzle, route: straight_ways(puzzle, route, pad_radius, 0.7 * puzzle.mesh.road), pad_radius)
