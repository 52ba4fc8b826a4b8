# ruff: noqa
# fmt: off
from bookbuilder.puzzles.hiding.picture_maze import PictureRoute as PictureRoute  # MOVED
from bookbuilder.puzzles.hiding.picture_maze import Stencil as Stencil  # MOVED
from bookbuilder.puzzles.hiding.picture_maze import carve_round_route as hide  # MOVED
from bookbuilder.puzzles.hiding.picture_maze import route_through as route_through  # MOVED
