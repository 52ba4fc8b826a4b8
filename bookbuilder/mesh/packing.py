# ruff: noqa
# fmt: off
from bookbuilder.mesh.cells import packed as packed  # MOVED
