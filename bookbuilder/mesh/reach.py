# ruff: noqa
# fmt: off
from bookbuilder.puzzles.levels.requirements import NEXT_CELL as NEXT_CELL  # MOVED
from bookbuilder.puzzles.levels.requirements import surroundings as surroundings  # MOVED
