# ruff: noqa
# fmt: off
from bookbuilder.puzzles.levels.carving import LastStep as LastStep  # MOVED
from bookbuilder.puzzles.levels.carving import MeshMaker as MeshMaker  # MOVED
