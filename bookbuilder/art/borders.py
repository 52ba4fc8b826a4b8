# ruff: noqa
# fmt: off
from bookbuilder.art.margins import Border as Border  # MOVED
from bookbuilder.art.margins import border_of as border_of  # MOVED
