# ruff: noqa
# fmt: off
from bookbuilder.config.keys.appearance import LAYOUTS as LAYOUTS  # MOVED
from bookbuilder.config.keys.appearance import Cover as Cover  # MOVED
