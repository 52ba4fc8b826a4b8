# ruff: noqa
# fmt: off
from bookbuilder.art.subjects import INVERTED as INVERTED  # MOVED
from bookbuilder.art.subjects import Shape as Shape  # MOVED
from bookbuilder.art.subjects import GEOMETRIC_SHAPES as GEOMETRIC_SHAPES  # MOVED
