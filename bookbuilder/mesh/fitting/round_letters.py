# ruff: noqa
# fmt: off
from bookbuilder.mesh.fitting.name_sites import round_letters as round_letters  # MOVED
