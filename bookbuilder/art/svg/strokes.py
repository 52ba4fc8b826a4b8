# ruff: noqa
# fmt: off
from bookbuilder.art.svg.raster import BOLDEST as BOLDEST  # MOVED
