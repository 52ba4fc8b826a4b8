"""One file a grid. Each defines GRID, and a config calls it by the file's name."""

from bookbuilder.base.discovery import discovered
from bookbuilder.mesh.grid import Grid

GRIDS: dict[str, Grid] = dict(sorted(discovered(__name__, "GRID").items(), key=lambda named: named[1].rank))
