# ruff: noqa
# fmt: off
from bookbuilder.mesh.fitting.dividing import spread_points as spread_points  # MOVED
