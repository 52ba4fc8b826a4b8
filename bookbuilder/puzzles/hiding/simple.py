# ruff: noqa
# fmt: off
from bookbuilder.puzzles.hiding.stencils import simple_pictures as simple_pictures  # MOVED
