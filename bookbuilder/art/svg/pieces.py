# ruff: noqa
# fmt: off
from bookbuilder.art.svg.flat import TOLERANCE as TOLERANCE  # MOVED
