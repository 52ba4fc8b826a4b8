# ruff: noqa
# fmt: off
from bookbuilder.art.images import Border as Border  # MOVED
from bookbuilder.art.images import border_of as border_of  # MOVED
