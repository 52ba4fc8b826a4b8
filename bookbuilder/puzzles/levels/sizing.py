# ruff: noqa
# fmt: off
from bookbuilder.puzzles.levels.requirements import usual_cells as usual_cells  # MOVED
from bookbuilder.puzzles.levels.requirements import rating_for as rating_for  # MOVED
from bookbuilder.puzzles.levels.requirements import level_size as level_size  # MOVED
