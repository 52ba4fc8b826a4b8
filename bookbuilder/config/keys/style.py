# ruff: noqa
# fmt: off
from bookbuilder.config.keys.appearance import StyleKeys as StyleKeys  # MOVED
