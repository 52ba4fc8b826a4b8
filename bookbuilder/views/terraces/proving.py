"""Proves terraces as any scene is proved. A picture stands up from its yard, and so hides part of that one's rim."""

from bookbuilder.views.scenic.ink import proving_of
from bookbuilder.views.terraces.measures import pad_radius

PROVING = proving_of(pad_radius, has_rims=False)
