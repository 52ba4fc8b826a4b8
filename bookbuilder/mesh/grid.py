# ruff: noqa
# fmt: off
from bookbuilder.mesh.grids import Size as Size  # MOVED
from bookbuilder.mesh.grids import RowSizes as RowSizes  # MOVED
from bookbuilder.mesh.grids import RingSizes as RingSizes  # MOVED
from bookbuilder.mesh.grids import Grid as Grid  # MOVED
