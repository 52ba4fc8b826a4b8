# ruff: noqa
# fmt: off
from bookbuilder.puzzles.labels.trails import read_trail as read_trail  # MOVED
