# ruff: noqa
# fmt: off
from bookbuilder.mesh.fitting.site import round_figure as round_figure  # MOVED
