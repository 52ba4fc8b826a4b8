# ruff: noqa
# fmt: off
from bookbuilder.art.emoji import facing_direction as direction  # MOVED
