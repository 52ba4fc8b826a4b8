# ruff: noqa
# fmt: off
from bookbuilder.art.profiles import color_of as color_of  # MOVED
from bookbuilder.art.profiles import black_for_greys as black_for_greys  # MOVED
