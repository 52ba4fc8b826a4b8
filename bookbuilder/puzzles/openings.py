# ruff: noqa
# fmt: off
from bookbuilder.puzzles.ends import openings as openings  # MOVED
from bookbuilder.puzzles.ends import facings as facings  # MOVED
