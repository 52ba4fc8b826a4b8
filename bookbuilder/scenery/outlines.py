# ruff: noqa
# fmt: off
from bookbuilder.scenery.drawing import land_under as land_under  # MOVED
