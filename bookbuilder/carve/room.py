# ruff: noqa
# fmt: off
from bookbuilder.carve.alterations import clear_room as clear_room  # MOVED
