# ruff: noqa
# fmt: off
from bookbuilder.config.tree import members as members  # MOVED
