# ruff: noqa
# fmt: off
from bookbuilder.paint.maze_marks import Trimmings as Trimmings  # MOVED
from bookbuilder.paint.maze_marks import layers as layers  # MOVED
