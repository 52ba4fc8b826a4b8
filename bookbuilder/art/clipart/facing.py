# ruff: noqa
# fmt: off
from bookbuilder.art.emoji import facing as direction  # MOVED
