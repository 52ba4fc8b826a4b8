# ruff: noqa
# fmt: off
from bookbuilder.art.emoji import is_bust as is_bust  # MOVED
