# ruff: noqa
# fmt: off
from bookbuilder.scenery.paints import is_night as is_night  # MOVED
from bookbuilder.scenery.paints import Look as Look  # MOVED
