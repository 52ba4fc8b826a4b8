# ruff: noqa
# fmt: off
from bookbuilder.puzzles.kinds.trail import read_trail as read_trail  # MOVED
