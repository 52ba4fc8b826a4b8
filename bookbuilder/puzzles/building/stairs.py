# ruff: noqa
# fmt: off
from bookbuilder.puzzles.building import FlightCounts as Flights  # MOVED
from bookbuilder.puzzles.building import StairMaze as Staired  # MOVED
from bookbuilder.puzzles.building import stair_maze as staired  # MOVED
