# ruff: noqa
# fmt: off
from bookbuilder.art.sources import wash as wash  # MOVED
