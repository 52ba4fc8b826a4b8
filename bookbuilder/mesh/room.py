# ruff: noqa
# fmt: off
from bookbuilder.mesh.making import with_room as with_room  # MOVED
