# ruff: noqa
# fmt: off
from bookbuilder.puzzles.building import Building as Building  # MOVED
from bookbuilder.puzzles.building import building_for as building  # MOVED
