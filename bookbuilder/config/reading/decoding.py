# ruff: noqa
# fmt: off
from bookbuilder.config.reading.reader import decoded as decoded  # MOVED
