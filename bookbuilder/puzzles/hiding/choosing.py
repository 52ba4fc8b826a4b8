# ruff: noqa
# fmt: off
from bookbuilder.puzzles.hiding.scaling import stencils_for as offer  # MOVED
