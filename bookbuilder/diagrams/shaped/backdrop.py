# ruff: noqa
# fmt: off
from bookbuilder.diagrams.backdrop import own_floor as own_floor  # MOVED
