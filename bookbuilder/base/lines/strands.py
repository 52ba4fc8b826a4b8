# ruff: noqa
# fmt: off
from bookbuilder.base.lines import most_strands as most_strands  # MOVED
from bookbuilder.base.lines import side_by_side as side_by_side  # MOVED
