# ruff: noqa
# fmt: off
from bookbuilder.paint.maze.tokens import sign_after as sign_after  # MOVED
from bookbuilder.paint.maze.tokens import example_marks as example_marks  # MOVED
from bookbuilder.paint.maze.tokens import legend_marks as legend_marks  # MOVED
