"""Makes a cutaway's diagram."""

from functools import partial

from bookbuilder.views.cutaway.section import pad_radius
from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.ways import straight_ways

_ROUNDING = 0.35  # road widths; in a wider one, an answer that goes there and back would pass far from a fork


PLACING = placing_of(partial(straight_ways, pad_radius=pad_radius, rounding=_ROUNDING), pad_radius)
