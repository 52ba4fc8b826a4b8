# ruff: noqa
# fmt: off
from bookbuilder.pipeline.shop import as_listing as as_listing  # MOVED
