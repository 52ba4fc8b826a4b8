# ruff: noqa
# fmt: off
from bookbuilder.carve.alterations import extra_passages as extra_passages  # MOVED
