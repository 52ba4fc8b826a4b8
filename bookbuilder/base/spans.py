# ruff: noqa
# fmt: off
from bookbuilder.base.words import spans as spans  # MOVED
