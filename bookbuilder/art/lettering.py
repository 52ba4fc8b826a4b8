# ruff: noqa
# fmt: off
from bookbuilder.art.sources import Row as Row  # MOVED
from bookbuilder.art.sources import runs_leftward as runs_leftward  # MOVED
from bookbuilder.art.sources import row_of as row_of  # MOVED
from bookbuilder.art.sources import lines_of as lines_of  # MOVED
