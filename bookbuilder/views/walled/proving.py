"""Proves a walled maze as any scene is proved. Its ways end at its gates, so its clearings need no rims."""

from bookbuilder.views.scenic.ink import proving_of
from bookbuilder.views.walled.measures import pad_radius

PROVING = proving_of(pad_radius, has_rims=False)
