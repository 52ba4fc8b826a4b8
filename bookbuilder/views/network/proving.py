"""Proves a network as any scene is proved."""

from bookbuilder.views.network.measures import pad_radius
from bookbuilder.views.scenic.ink import proving_of

PROVING = proving_of(pad_radius)
