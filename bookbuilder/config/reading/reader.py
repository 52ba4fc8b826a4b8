# ruff: noqa
# fmt: off
from bookbuilder.config.reader import first_bytes as first_bytes  # MOVED
from bookbuilder.config.reader import decoded as decoded  # MOVED
from bookbuilder.config.reader import read as read  # MOVED
from bookbuilder.config.reader import setting as setting  # MOVED
