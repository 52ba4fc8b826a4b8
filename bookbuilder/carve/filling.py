# ruff: noqa
# fmt: off
from bookbuilder.puzzles.hiding.lacing import EDGE_WORTH as NOTICED  # MOVED
