# ruff: noqa
# fmt: off
from bookbuilder.paint.maze_pages import maze_marks as maze_marks  # MOVED
