# ruff: noqa
# fmt: off
from bookbuilder.carve.alterations import through_stops as threaded  # MOVED
