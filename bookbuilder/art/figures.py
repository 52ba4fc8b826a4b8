# ruff: noqa
# fmt: off
from bookbuilder.art.shapes import GEOMETRIC_SHAPES as FIGURES  # MOVED
