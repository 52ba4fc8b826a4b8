# ruff: noqa
# fmt: off
from bookbuilder.base.lines import Cubic as Cubic  # MOVED
from bookbuilder.base.lines import cubics_through as cubics_through  # MOVED
