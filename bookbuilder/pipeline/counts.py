# ruff: noqa
# fmt: off
from bookbuilder.pipeline.mazes.request import with_counts as with_counts  # MOVED
