# ruff: noqa
# fmt: off
from bookbuilder.config.keys.section import LAYOUTS as LAYOUTS  # MOVED
from bookbuilder.config.keys.section import Cover as Cover  # MOVED
