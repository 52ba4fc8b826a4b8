# ruff: noqa
# fmt: off
from bookbuilder.pipeline.preview import chart as chart  # MOVED
