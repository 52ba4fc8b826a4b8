# ruff: noqa
# fmt: off
from bookbuilder.carve.alterations import weave as weave  # MOVED
