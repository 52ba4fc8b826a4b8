# ruff: noqa
# fmt: off
from bookbuilder.mesh.cells import is_inside as is_inside  # MOVED
from bookbuilder.mesh.cells import way_out as way_out  # MOVED
