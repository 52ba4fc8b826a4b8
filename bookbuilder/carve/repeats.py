# ruff: noqa
# fmt: off
from bookbuilder.carve.maze import quick_digest as quick_digest  # MOVED
from bookbuilder.carve.maze import SeenMazes as SeenMazes  # MOVED
