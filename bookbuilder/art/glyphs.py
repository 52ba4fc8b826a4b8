# ruff: noqa
# fmt: off
from bookbuilder.art.artwork import enclosed as enclosed  # MOVED
