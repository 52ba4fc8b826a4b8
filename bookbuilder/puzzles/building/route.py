# ruff: noqa
# fmt: off
from bookbuilder.puzzles.building import effort_through as effort  # MOVED
from bookbuilder.puzzles.building import uses_its_stairs as uses_its_stairs  # MOVED
from bookbuilder.puzzles.building import with_designed_route as designed  # MOVED
