# ruff: noqa
# fmt: off
from bookbuilder.mesh.fitting.name_sites import in_letters as in_letters  # MOVED
