# ruff: noqa
# fmt: off
from bookbuilder.puzzles.levels.requirements import LEAST_REACH as LEAST_REACH  # MOVED
from bookbuilder.puzzles.levels.requirements import route_share as route_share  # MOVED
