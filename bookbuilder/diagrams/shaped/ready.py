# ruff: noqa
# fmt: off
from bookbuilder.diagrams.shape_art import art_of as art_of  # MOVED
from bookbuilder.diagrams.shape_art import is_unlisted as is_unlisted  # MOVED
from bookbuilder.diagrams.shape_art import listed_shapes as listed_shapes  # MOVED
from bookbuilder.diagrams.shape_art import FILE as FILE  # MOVED
from bookbuilder.diagrams.shape_art import drawn as drawn  # MOVED
from bookbuilder.diagrams.shape_art import packed as packed  # MOVED
