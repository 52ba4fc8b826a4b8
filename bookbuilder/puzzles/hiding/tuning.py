# ruff: noqa
# fmt: off
from bookbuilder.puzzles.hiding.picture_maze import shortfall as shortfall  # MOVED
from bookbuilder.puzzles.hiding.picture_maze import tuned_to_level as tuned  # MOVED
