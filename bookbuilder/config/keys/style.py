# ruff: noqa
# fmt: off
from bookbuilder.config.keys.section import StyleKeys as StyleKeys  # MOVED
