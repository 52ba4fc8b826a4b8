# ruff: noqa
# fmt: off
from bookbuilder.config.reading.reader import setting as setting  # MOVED
