"""Lays the mesh of a bare maze."""

from bookbuilder.views.bare.laying import LAYING as BARE

LAYING = BARE._replace(about="A shape, a name or a whole maze, set in a scene.", has_scene=True, is_mixed=False)
